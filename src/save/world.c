/* Saves of worlds: the entities and their tags, and then a section for each subsystem. */
#include "save/save.h"

#include "base/map.h"

/* Twice the grants, plus 1 if it was added. It is 0 for a tag that is only kept. */
static uint32_t saved_share(const gti_holding *holding) {
    return holding->granted * 2U + holding->added;
}

static void save_holdings(gti_saver *saver, const gti_record *record) {
    size_t held = gti_container_explicit(&record->tags);
    size_t count = 0;
    for (size_t i = 0; i < held; i++) {
        count += saved_share(&gti_holdings(record)[i]) > 0;
    }
    gti_saver_number(saver, count);
    for (size_t i = 0; i < held; i++) {
        if (saved_share(&gti_holdings(record)[i]) > 0) {
            gti_saver_tag(saver, gt_container_at(&record->tags, i));
            gti_saver_number(saver, saved_share(&gti_holdings(record)[i]));
        }
    }
}

static void save_entities(gti_saver *saver, const gt_world *world) {
    gt_entity next = 0;
    GTI_FOR_ENTITIES (world, entity) {
        gti_saver_entity(saver, entity, &next);
        save_holdings(saver, gti_record_of(world, entity));
    }
}

/* As runs of indices. */
static void save_gone(gti_saver *saver, const gt_world *world) {
    gt_entity next = 0;
    for (gt_entity first = 0;
         (first = gti_column_next(&world->index.used, first)) < GT_MAX_ENTITIES;) {
        gt_entity end = first;
        while (end < GT_MAX_ENTITIES && gti_world_is_gone(world, end)) {
            end++;
        }
        if (end > first) {
            gti_saver_entity(saver, first, &next);
            gti_saver_number(saver, end - next);
            next = end;
        }
        first = end + 1;
    }
}

static void save_section(gti_saver *saver, const gt_world *world, uint32_t id,
                         void (*save)(gti_saver *saver, const gt_world *world)) {
    size_t start = gti_saver_begin_section(saver, id);
    save(saver, world);
    gti_saver_end_section(saver, start);
}

static void save_world(gti_saver *saver, const void *subject) {
    const gt_world *world = subject;
    save_section(saver, world, GTI_SECTION_ENTITIES, save_entities);
    save_section(saver, world, GTI_SECTION_GONE, save_gone);
    GTI_FOR_SUBSYSTEMS (world, id, save) {
        save_section(saver, world, world->subsystems[id]->section, world->subsystems[id]->save);
    }
}

size_t gt_world_save(const gt_world *world, void *out, size_t capacity, gt_error *error) {
    return gti_save(world->registry, GTI_SAVE_WORLD, save_world, world, out, capacity, error);
}

/* `added_to` maps a tag to the last entity that it was added to, plus 1. Names that have become one
 * tag sum their grants, but add it only once. */
static void load_holdings(gti_loader *loader, gt_entity entity, gti_map *added_to) {
    gti_in *in = &loader->in;
    gti_loader_begin_list(loader);
    for (size_t left = gti_loader_count(loader); left > 0 && !in->fault; left--) {
        uint16_t id = gti_loader_listed_tag(loader);
        uint32_t share = (uint32_t)gti_loader_number(loader, (uint64_t)GT_MAX_COUNT * 2);
        if (!gti_in_expect(in, share > 0, "a tag is neither added nor granted") || id == 0) {
            continue;
        }
        bool adds = share % 2 == 1 && gti_map_get(added_to, id) != entity + 1;
        gti_loader_check_memory(
            loader, !adds || gti_map_put(&loader->registry->allocator, added_to, id, entity + 1));
        gti_held_tag held = {id, {(uint16_t)(share / 2 + adds), (uint16_t)(share / 2), adds}, 0};
        gti_bytes_add(&loader->staged->scratch, &held, sizeof held);
    }
    gti_loader_put_image(loader, entity, GTI_TAG_SUBSYSTEM);
}

/* An entity that lives now, and in the save, stays the same one. */
static void load_entities(gti_loader *loader, gt_world *world) {
    gti_map added_to = {0};
    for (gt_entity next = 0; gti_loader_has_more(loader);) {
        gt_entity entity = next + (gt_entity)gti_loader_number(loader, GT_MAX_ENTITIES);
        uint32_t birth = gti_reference_to(world, entity).birth;
        if (gti_in_expect(&loader->in, entity < GT_MAX_ENTITIES, "an entity is past the limit") &&
            gti_loader_check_memory(
                loader,
                gti_snapshot_add_entity(loader->staged, entity,
                                        birth != 0 ? birth : gti_world_next_birth(world)))) {
            load_holdings(loader, entity, &added_to);
        }
        next = entity + 1;
    }
    gti_map_free(&world->registry->allocator, &added_to);
}

static void load_gone(gti_loader *loader) {
    for (gt_entity next = 0; gti_loader_has_more(loader);) {
        gt_entity entity = next + (gt_entity)gti_loader_number(loader, GT_MAX_ENTITIES);
        next = entity + 1 + (gt_entity)gti_loader_number(loader, GT_MAX_ENTITIES);
        gti_in_expect(&loader->in, next <= GT_MAX_ENTITIES, "an entity is past the limit");
        gti_in_expect(&loader->in, gti_sparse_next(&loader->staged->images, entity) >= next,
                      "an entity lives, but is gone");
        for (; entity < next && gti_loader_is_ok(loader); entity++) {
            gti_loader_check_memory(loader, gti_snapshot_add_entity(loader->staged, entity, 0));
        }
    }
}

static void load_subsystems(gti_loader *loader, gt_world *world) {
    GTI_FOR_SUBSYSTEMS (world, id, stage_load) {
        uint32_t section = world->subsystems[id]->section;
        bool is_version_1 = loader->section == GTI_SECTION_VERSION_1_EFFECTS;
        if (is_version_1 ? section > GTI_SECTION_EFFECTS : loader->section != section) {
            continue;
        }
        world->subsystems[id]->stage_load(loader, world, loader->staged);
        if (!is_version_1 || section == GTI_SECTION_EFFECTS) {
            gti_loader_next_section(loader);
        }
    }
}

static gt_status stage_world(gti_loader *loader, gt_world *world) {
    gti_loader_check_memory(loader, gti_snapshot_add_entity(loader->staged, GT_ENTITY_NONE, 0));
    gti_loader_next_section(loader);
    if (gti_in_expect(&loader->in, loader->section == GTI_SECTION_ENTITIES,
                      "it has no section of entities")) {
        load_entities(loader, world);
        gti_loader_next_section(loader);
    }
    if (loader->version > 1 && gti_in_expect(&loader->in, loader->section == GTI_SECTION_GONE,
                                             "it has no section of those that are gone")) {
        load_gone(loader);
        gti_loader_next_section(loader);
    }
    loader->clock = world->clock.state;
    load_subsystems(loader, world);
    if (loader->section != UINT32_MAX && gti_loader_is_ok(loader)) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "the save has effects, but this world has none; see "
                        "gt_world_enable_effects");
    }
    return gti_loader_check(loader, &world->error);
}

static gt_status load_world(gti_loader *loader, gt_world *world) {
    loader->staged = gt_snapshot_create(world->registry, &world->error);
    gt_status status = loader->staged ? stage_world(loader, world) : GT_ERROR_MEMORY;
    bool was_replaying = world->rollback.is_replaying;
    world->rollback.is_replaying = false;
    status = status != GT_OK ? status : gti_world_restore(world, loader->staged, false);
    gt_snapshot_destroy(loader->staged);
    if (status != GT_OK) {
        world->rollback.is_replaying = was_replaying;
        return status;
    }
    GTI_FOR_SUBSYSTEMS (world, id, commit_load) {
        world->subsystems[id]->commit_load(world);
    }
    return GT_OK;
}

gt_status gt_world_load(gt_world *world, const void *save, size_t size, const gt_load_desc *desc,
                        gt_error *error) {
    gt_status status =
        world->definitions
            ? gti_check_at_rest(world, "a world with effects cannot load", &world->error)
            : GT_OK;
    if (status == GT_OK) {
        gti_loader loader;
        gti_world_enter(world);
        status = gti_loader_open(&loader, world->registry, GTI_SAVE_WORLD, save, size, desc,
                                 &world->error);
        status = status != GT_OK ? status : load_world(&loader, world);
        status = gti_world_leave(world, gti_loader_close(&loader, status));
    }
    if (status != GT_OK && error) {
        *error = world->error;
    }
    return status;
}
