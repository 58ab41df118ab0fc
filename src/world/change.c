/* The calls that change an entity. Each checks its arguments, lists its steps, and applies them as
 * one change. */
#include "base/error.h"
#include "world/world.h"

gt_status gti_fail_entity(gt_entity entity, gt_error *error) {
    if (entity == GT_ENTITY_NONE || entity == GT_ENTITY_ANY) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "this call needs one entity, not %s",
                        entity == GT_ENTITY_NONE ? "GT_ENTITY_NONE" : "GT_ENTITY_ANY");
    }
    return gti_fail(error, GT_ERROR_LIMIT,
                    "entity %u is past the limit: indices must be below %u (2^26)",
                    (unsigned)entity, GT_MAX_ENTITIES);
}

static inline gt_status check_entity_and_tag(gt_world *world, gt_entity entity, gt_tag tag) {
    gt_status status = gti_check_entity(entity, &world->error);
    if (status == GT_OK && gti_tag_id(world->registry, tag) == 0) {
        return gti_fail_tag(world->registry, tag, &world->error);
    }
    return status;
}

static gt_status change_flag(gt_world *world, gt_entity entity, gt_tag tag, int8_t added) {
    return gti_world_change_one(world, entity, (gti_change){(uint16_t)tag.id, added, 0, added},
                                false);
}

static gt_status change_grants(gt_world *world, gt_entity entity, gt_tag tag, int32_t granted) {
    return gti_world_change_one(world, entity, (gti_change){(uint16_t)tag.id, 0, granted, granted},
                                false);
}

gt_status gt_world_spawn_at(gt_world *world, gt_entity entity) {
    gt_status status = gti_check_entity(entity, &world->error);
    return status != GT_OK || gti_record_of(world, entity)
               ? status
               : gti_world_change(world, entity, NULL, 0);
}

gt_entity gt_world_spawn(gt_world *world, gt_error *error) {
    gt_entity entity = gti_entities_free_index(&world->entities, world->spawns_from_top);
    gt_status status = gt_world_spawn_at(world, entity);
    if (status != GT_OK && error) {
        *error = world->error;
    }
    return status == GT_OK || status == GT_ERROR_LOOP ? entity : GT_ENTITY_NONE;
}

gt_status gt_world_despawn(gt_world *world, gt_entity entity) {
    gt_status status = gti_check_entity(entity, &world->error);
    if (status != GT_OK) {
        return status;
    }
    const gti_record *record = gti_record_of(world, entity);
    gti_edit edit = {.entity = entity, .fate = GTI_DIES};
    /* The steps are only for its events. */
    if (record && gti_listeners_hear_tags(&world->listeners)) {
        for (; edit.count < gti_container_explicit(&record->tags); edit.count++) {
            world->losses.items[edit.count] = gti_record_loss(record, edit.count, true);
        }
    }
    return gti_world_edit(world, (gti_edits){&edit, 1, world->losses.items, false});
}

gt_status gt_world_add(gt_world *world, gt_entity entity, gt_tag tag) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    return status != GT_OK ? status : change_flag(world, entity, tag, 1);
}

gt_status gt_world_remove(gt_world *world, gt_entity entity, gt_tag tag) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    return status != GT_OK ? status : change_flag(world, entity, tag, -1);
}

gt_status gt_world_grant(gt_world *world, gt_entity entity, gt_tag tag, uint32_t count) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    if (status != GT_OK || count == 0) {
        return status;
    }
    return count > GT_MAX_COUNT ? gti_fail_count(world, entity, (uint16_t)tag.id)
                                : change_grants(world, entity, tag, (int32_t)count);
}

gt_status gt_world_revoke(gt_world *world, gt_entity entity, gt_tag tag, uint32_t count) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    if (status != GT_OK || count == 0) {
        return status;
    }
    unsigned granted = gt_world_count_granted(world, entity, tag);
    if (count > granted) {
        return gti_fail(&world->error, GT_ERROR_REFUSED,
                        "cannot revoke %u of %s from entity %u, which was granted %u",
                        (unsigned)count, gti_quote_tag(world->registry, (uint16_t)tag.id).text,
                        (unsigned)entity, granted);
    }
    return change_grants(world, entity, tag, -(int32_t)count);
}

/* Lists a step for each of `tags`, other than those in `except`, that adding or removing would
 * change. The steps are copies, so the containers may be the world's own. */
static gt_status list_changes(gt_world *world, gti_change_list *list, gt_entity entity,
                              const gt_container *tags, const gt_container *except, bool add) {
    for (size_t i = 0; i < gt_container_count(tags); i++) {
        gt_tag tag = gt_container_at(tags, i);
        if (gti_tag_id(world->registry, tag) == 0) {
            return gti_fail_tag(world->registry, tag, &world->error);
        }
        if (gt_world_has_added(world, entity, tag) != add &&
            !(except && gt_container_has_exact(except, tag)) &&
            !GTI_PUSH(&world->registry->allocator, list,
                      (gti_change){(uint16_t)tag.id, (int8_t)(add ? 1 : -1), 0, add ? 1 : -1})) {
            return gti_fail_memory(&world->error);
        }
    }
    return GT_OK;
}

/* Whether a container can be copied into an entity as it is: a new one, that nobody listens to. */
static bool can_fill(const gt_world *world, gt_entity entity, const gt_container *tags) {
    const gti_record *record = gti_record_of(world, entity);
    bool can = record && gti_container_size(&record->tags) == 0 && !record->watched_by;
    for (size_t i = 0; can && i < gti_container_explicit(tags); i++) {
        uint16_t id = gti_tag_id(world->registry, (gt_tag){gti_container_ids(tags)[i]});
        gti_audience audience = gti_listeners_of_step(&world->listeners, world->registry, id, 0);
        can = id != 0 && audience.count == 0 && audience.seats == 0;
    }
    return can && tags != &record->tags;
}

/* Adds the one set, and removes what is only in the other. Either may be NULL. */
static gt_status change_added(gt_world *world, gt_entity entity, const gt_container *add,
                              const gt_container *remove) {
    if (add && (!remove || gt_container_is_empty(remove)) && can_fill(world, entity, add)) {
        gti_world_stamp(world, entity);
        return gti_record_fill(world, entity, add) ? GT_OK : gti_fail_memory(&world->error);
    }
    gti_change_list *list = add ? &world->changes : &world->losses;
    list->count = 0;
    gt_status status = gti_check_entity(entity, &world->error);
    if (status == GT_OK && add) {
        status = list_changes(world, list, entity, add, NULL, true);
    }
    if (status == GT_OK && remove) {
        status = list_changes(world, list, entity, remove, add, false);
    }
    if (status != GT_OK || (list->count == 0 && !(add && remove))) {
        return status;
    }
    return gti_world_change(world, entity, list->items, list->count);
}

gt_status gt_world_add_tags(gt_world *world, gt_entity entity, const gt_container *tags) {
    return change_added(world, entity, tags, NULL);
}

gt_status gt_world_remove_tags(gt_world *world, gt_entity entity, const gt_container *tags) {
    return change_added(world, entity, NULL, tags);
}

gt_status gt_world_set_tags(gt_world *world, gt_entity entity, const gt_container *tags) {
    return change_added(world, entity, tags, gt_world_tags(world, entity));
}

gt_status gt_world_clear(gt_world *world, gt_entity entity) {
    return change_added(world, entity, NULL, gt_world_tags(world, entity));
}
