/* The calls that change an entity. Each checks its arguments, lists its steps, and applies them as
 * one change. */
#include "base/error.h"
#include "world/world.h"

gt_status gti_check_entity(gt_entity entity, gt_error *error) {
    if (entity < GT_MAX_ENTITIES) {
        return GT_OK;
    }
    if (entity == GT_ENTITY_NONE || entity == GT_ENTITY_ANY) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "this call needs one entity, not %s",
                        entity == GT_ENTITY_NONE ? "GT_ENTITY_NONE" : "GT_ENTITY_ANY");
    }
    return gti_fail(error, GT_ERROR_LIMIT,
                    "entity %u is past the limit: indices must be below %u (2^26)",
                    (unsigned)entity, GT_MAX_ENTITIES);
}

static gt_status check_entity_and_tag(gt_world *world, gt_entity entity, gt_tag tag) {
    gt_status status = gti_check_entity(entity, &world->error);
    if (status == GT_OK && gti_tag_id(world->registry, tag) == 0) {
        return gti_fail_tag(tag, &world->error);
    }
    return status;
}

static gt_status fail_count(gt_world *world, gt_entity entity, uint16_t id) {
    return gti_fail(&world->error, GT_ERROR_LIMIT,
                    "the count of %s on entity %u would pass the limit of %u",
                    gti_quote_tag(world->registry, id).text, (unsigned)entity, GT_MAX_COUNT);
}

/* No count under a root can be higher than the root's own. */
static gt_status check_counts(gt_world *world, gt_entity entity, const gti_change *changes,
                              size_t count) {
    const gti_record *record = gti_record_of(world, entity);
    int64_t total = record ? record->total : 0;
    for (size_t i = 0; i < count; i++) {
        total += changes[i].amount;
    }
    const gti_row *rows = world->registry->rows;
    for (size_t i = 0; total > GT_MAX_COUNT && i < count; i++) {
        uint16_t root = rows[changes[i].id].ids[0];
        int64_t after = record ? gti_record_count(world->registry, record, root) : 0;
        for (size_t other = 0; other < count; other++) {
            after += rows[changes[other].id].ids[0] == root ? changes[other].amount : 0;
        }
        if (after > GT_MAX_COUNT) {
            return fail_count(world, entity, root);
        }
    }
    return GT_OK;
}

static void undo_gains(gt_world *world, gt_entity entity, const gti_change *changes, size_t count) {
    while (count-- > 0) {
        gti_change undo = changes[count];
        undo.amount = -undo.amount;
        if (undo.amount < 0) {
            gti_record_change(world, entity, undo);
        }
    }
}

/* Gains go first, because only they can fail and undoing them cannot. */
static bool apply_steps(gt_world *world, gt_entity entity, const gti_change *changes, size_t count,
                        bool is_new) {
    if (is_new && !gti_record_create(world, entity)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (changes[i].amount > 0 && !gti_record_change(world, entity, changes[i])) {
            undo_gains(world, entity, changes, i);
            if (is_new) {
                gti_record_destroy(world, entity);
            }
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (changes[i].amount < 0) {
            gti_record_change(world, entity, changes[i]);
        }
    }
    return true;
}

gt_status gti_world_change(gt_world *world, gt_entity entity, const gti_change *changes,
                           size_t count) {
    gt_status status = check_counts(world, entity, changes, count);
    if (status != GT_OK) {
        return status;
    }
    bool is_new = !gti_record_of(world, entity);
    bool is_heard =
        world->listeners.counts[GTI_TOPIC_TAG] + world->listeners.counts[GTI_TOPIC_WATCH] > 0;
    if ((is_heard && !gti_events_prepare(world, entity, changes, count, is_new)) ||
        !apply_steps(world, entity, changes, count, is_new)) {
        return gti_fail_memory(&world->error);
    }
    if (!is_heard) {
        return GT_OK;
    }
    gti_events_record(world, entity, changes, count);
    gti_world_enter(world);
    return gti_world_leave(world, GT_OK);
}

static gt_status apply_one(gt_world *world, gt_entity entity, gt_tag tag, gti_holder holder,
                           int32_t amount) {
    gti_change change = {(uint16_t)tag.id, (uint8_t)holder, amount};
    return gti_world_change(world, entity, &change, 1);
}

gt_status gt_world_spawn_at(gt_world *world, gt_entity entity) {
    gt_status status = gti_check_entity(entity, &world->error);
    return status != GT_OK ? status : gti_world_change(world, entity, NULL, 0);
}

gt_entity gt_world_spawn(gt_world *world, gt_error *error) {
    gt_entity entity = gti_sparse_lowest_free(&world->records);
    gt_status status = gt_world_spawn_at(world, entity);
    if (status != GT_OK && error) {
        *error = world->error;
    }
    return status == GT_OK || status == GT_ERROR_LOOP ? entity : GT_ENTITY_NONE;
}

/* Lists the steps that take every tag away. There is always room for them. */
static size_t list_all_losses(gt_world *world, const gti_record *record) {
    size_t count = record ? gti_container_explicit(&record->tags) : 0;
    for (size_t i = 0; i < count; i++) {
        world->losses.items[i] =
            (gti_change){gti_container_ids(&record->tags)[i], GTI_KEPT, -record->holdings[i].count};
    }
    return count;
}

gt_status gt_world_despawn(gt_world *world, gt_entity entity) {
    gt_status status = gti_check_entity(entity, &world->error);
    if (status != GT_OK) {
        return status;
    }
    const gti_record *record = gti_record_of(world, entity);
    bool is_heard = world->listeners.by_id.count > 0;
    size_t count = is_heard ? list_all_losses(world, record) : 0;
    if (is_heard &&
        !gti_events_prepare(world, entity, world->losses.items, count, record != NULL)) {
        return gti_fail_memory(&world->error);
    }
    if (record) {
        gti_record_destroy(world, entity);
    }
    if (!is_heard) {
        return GT_OK;
    }
    gti_events_record(world, entity, world->losses.items, count);
    gti_events_forget(world, entity);
    gti_world_enter(world);
    return gti_world_leave(world, GT_OK);
}

gt_status gt_world_add(gt_world *world, gt_entity entity, gt_tag tag) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    if (status != GT_OK || gt_world_has_added(world, entity, tag)) {
        return status;
    }
    return apply_one(world, entity, tag, GTI_ADDED, 1);
}

gt_status gt_world_remove(gt_world *world, gt_entity entity, gt_tag tag) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    if (status != GT_OK || !gt_world_has_added(world, entity, tag)) {
        return status;
    }
    return apply_one(world, entity, tag, GTI_ADDED, -1);
}

gt_status gt_world_grant(gt_world *world, gt_entity entity, gt_tag tag, uint32_t count) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    if (status != GT_OK || count == 0) {
        return status;
    }
    return count > GT_MAX_COUNT ? fail_count(world, entity, (uint16_t)tag.id)
                                : apply_one(world, entity, tag, GTI_GRANTED, (int32_t)count);
}

gt_status gt_world_revoke(gt_world *world, gt_entity entity, gt_tag tag, uint32_t count) {
    gt_status status = check_entity_and_tag(world, entity, tag);
    if (status != GT_OK || count == 0) {
        return status;
    }
    const gti_holding *holding = gti_record_holding(gti_record_of(world, entity), tag);
    unsigned granted = holding ? holding->granted : 0;
    if (count > granted) {
        return gti_fail(&world->error, GT_ERROR_REFUSED,
                        "cannot revoke %u of %s from entity %u, which was granted %u",
                        (unsigned)count, gti_quote_tag(world->registry, (uint16_t)tag.id).text,
                        (unsigned)entity, granted);
    }
    return apply_one(world, entity, tag, GTI_GRANTED, -(int32_t)count);
}

/* Lists a step for each of `tags`, other than those in `except`, that adding or removing would
 * change. The steps are copies, so the containers may be the world's own. */
static gt_status list_changes(gt_world *world, gti_change_list *list, gt_entity entity,
                              const gt_container *tags, const gt_container *except, bool add) {
    for (size_t i = 0; i < gt_container_count(tags); i++) {
        gt_tag tag = gt_container_at(tags, i);
        if (gti_tag_id(world->registry, tag) == 0) {
            return gti_fail_tag(tag, &world->error);
        }
        if (gt_world_has_added(world, entity, tag) != add &&
            !(except && gt_container_has_exact(except, tag)) &&
            !GTI_PUSH(&world->registry->allocator, list,
                      (gti_change){(uint16_t)tag.id, GTI_ADDED, add ? 1 : -1})) {
            return gti_fail_memory(&world->error);
        }
    }
    return GT_OK;
}

/* Adds the one set, and removes what is only in the other. Either may be NULL. */
static gt_status change_added(gt_world *world, gt_entity entity, const gt_container *add,
                              const gt_container *remove) {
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
