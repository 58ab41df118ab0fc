/* Saves of worlds. */
#include "net/save.h"

#include "base/map.h"
#include "world/world.h"

/* Twice the grants, plus 1 if it was added. It is 0 for a tag that is only kept. */
static uint32_t saved_share(const gti_holding *holding) {
    return holding->granted * 2U + holding->added;
}

static void save_holdings(gti_saver *saver, const gti_record *record) {
    size_t held = gti_container_explicit(&record->tags);
    size_t count = 0;
    for (size_t i = 0; i < held; i++) {
        count += saved_share(&record->holdings[i]) > 0;
    }
    gti_saver_number(saver, count);
    for (size_t i = 0; i < held; i++) {
        if (saved_share(&record->holdings[i]) > 0) {
            gti_saver_tag(saver, gt_container_at(&record->tags, i));
            gti_saver_number(saver, saved_share(&record->holdings[i]));
        }
    }
}

static void save_entities(gti_saver *saver, const gt_world *world) {
    gt_entity next = 0;
    for (gt_entity entity = gti_sparse_next(&world->records, 0); entity < GT_MAX_ENTITIES;
         entity = gti_sparse_next(&world->records, next)) {
        gti_saver_number(saver, entity - next);
        save_holdings(saver, gti_record_of(world, entity));
        next = entity + 1;
    }
}

static void save_world(gti_saver *saver, const void *subject) {
    const gt_world *world = subject;
    size_t start = gti_saver_begin_section(saver, GTI_SECTION_ENTITIES);
    save_entities(saver, world);
    gti_saver_end_section(saver, start);
    if (world->module) {
        start = gti_saver_begin_section(saver, GTI_SECTION_EFFECTS);
        world->module->save(saver, world);
        gti_saver_end_section(saver, start);
    }
}

size_t gt_world_save(const gt_world *world, void *out, size_t capacity, gt_error *error) {
    return gti_save(world->registry, GTI_SAVE_WORLD, save_world, world, out, capacity, error);
}

/* `added_to` maps a tag to the last entity that it was added to, plus 1. Names that have become one
 * tag sum their grants, but add it only once. */
static void plan_holdings(gti_loader *loader, const gt_world *world, gti_plan *plan,
                          gt_entity entity, gti_map *added_to) {
    gti_in *in = &loader->in;
    gti_plan_entity(world, plan, entity, GTI_LIVES);
    gti_loader_begin_list(loader);
    for (size_t left = gti_loader_count(loader); left > 0 && !in->fault; left--) {
        uint16_t id = gti_loader_listed_tag(loader);
        int32_t share = (int32_t)gti_loader_number(loader, (uint64_t)GT_MAX_COUNT * 2);
        if (!gti_in_expect(in, share > 0, "a tag is neither added nor granted") || id == 0) {
            continue;
        }
        bool adds = share % 2 == 1 && gti_map_get(added_to, id) != entity + 1;
        if (adds && !gti_map_put(&world->registry->allocator, added_to, id, entity + 1)) {
            plan->failed = true;
        }
        gti_plan_step(world, plan, (gti_change){id, (int8_t)adds, share / 2, share / 2 + adds});
    }
}

/* Plans the saved entities for an empty world. */
static void load_entities(gti_loader *loader, const gt_world *world, gti_plan *wanted) {
    gti_map added_to = {0};
    for (gt_entity next = 0; gti_loader_has_more(loader);) {
        gt_entity entity = next + (gt_entity)gti_loader_number(loader, GT_MAX_ENTITIES);
        if (!gti_in_expect(&loader->in, entity < GT_MAX_ENTITIES, "an entity is past the limit")) {
            break;
        }
        next = entity + 1;
        plan_holdings(loader, world, wanted, entity, &added_to);
    }
    gti_map_free(&world->registry->allocator, &added_to);
}

static gt_status load_tags_alone(gti_loader *loader, gt_world *world, const gti_plan *wanted) {
    if (loader->section == GTI_SECTION_EFFECTS && !loader->in.fault) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "the save has effects, but this world has none; see "
                        "gt_world_enable_effects");
    }
    gt_status status = gti_loader_check(loader, &world->error);
    if (status == GT_OK) {
        gti_plan plan = {0};
        gti_plan_replacement(world, &plan, wanted, NULL, NULL);
        status = gti_plan_apply(world, &plan);
        gti_plan_free(world, &plan);
    }
    return status;
}

static gt_status load_world(gti_loader *loader, gt_world *world) {
    gti_plan wanted = {0};
    if (gti_in_expect(&loader->in,
                      gti_loader_next_section(loader, GTI_SECTION_EFFECTS) == GTI_SECTION_ENTITIES,
                      "it has no section of entities")) {
        load_entities(loader, world, &wanted);
        gti_loader_next_section(loader, GTI_SECTION_EFFECTS);
    }
    gt_status status = wanted.failed   ? gti_fail_memory(&world->error)
                       : world->module ? world->module->load(loader, world, &wanted)
                                       : load_tags_alone(loader, world, &wanted);
    gti_plan_free(world, &wanted);
    return status;
}

gt_status gt_world_load(gt_world *world, const void *save, size_t size, const gt_load_desc *desc,
                        gt_error *error) {
    gt_status status =
        world->module ? gti_check_at_rest(world, "a world with effects cannot load", &world->error)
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
