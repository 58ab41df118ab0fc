/* A world's life, and reading one entity. */
#include "world/world.h"

#include "base/error.h"
#include "query/query.h"

gt_world *gt_world_create(gt_registry *registry, const gt_world_desc *desc, gt_error *error) {
    gt_world_desc options;
    if (GTI_DESC_READ(gt_world_desc, &options, desc, error) != GT_OK) {
        return NULL;
    }
    if (!registry) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "a world needs a registry, but it is NULL");
        return NULL;
    }
    gt_world *world = gti_alloc_zeroed(&registry->allocator, sizeof *world);
    if (!world) {
        gti_fail_memory(error);
        return NULL;
    }
    world->pool.allocator = &registry->allocator;
    world->pooled = gti_pool_allocator(&world->pool);
    world->listeners.pool = &world->pool;
    world->bus.type_names.match_case = true;
    world->registry = registry;
    world->kernels = GTI_SIMD_CHOOSE(gti_index);
    world->user = options.user;
    world->release = options.release;
    return world;
}

void gt_world_destroy(gt_world *world) {
    if (!world) {
        return;
    }
    const gt_allocator *allocator = &world->registry->allocator;
    /* A release may still call in. Nothing is delivered from here on. */
    gti_world_enter(world);
    world->events.has_run_away = true;
    gt_world_set_hierarchy(world, NULL);
    gti_listeners_free(&world->listeners);
    if (world->module) {
        world->module->destroy(world);
    }
    gti_bus_free(world);
    GTI_ARRAY_FREE(allocator, &world->events.queue);
    GTI_ARRAY_FREE(allocator, &world->events.woken);
    GTI_ARRAY_FREE(allocator, &world->losses);
    gti_plan_free(world, &world->restoring);
    GTI_ARRAY_FREE(allocator, &world->changes);
    gti_pool_free(&world->pool);
    if (world->release) {
        world->release(world->user);
    }
    gti_free(allocator, world, sizeof *world);
}

gt_registry *gt_world_registry(const gt_world *world) {
    return world->registry;
}

void *gt_world_user(const gt_world *world) {
    return world->user;
}

const gt_error *gt_world_error(const gt_world *world) {
    return &world->error;
}

bool gt_world_is_alive(const gt_world *world, gt_entity entity) {
    return gti_record_of(world, entity) != NULL;
}

const gt_container *gt_world_tags(const gt_world *world, gt_entity entity) {
    static const gt_container no_tags = {0};
    const gti_record *record = gti_record_of(world, entity);
    return record ? &record->tags : &no_tags;
}

bool gt_world_has(const gt_world *world, gt_entity entity, gt_tag tag) {
    return gt_container_has(gt_world_tags(world, entity),
                            (gt_tag){gti_tag_id(world->registry, tag)});
}

bool gt_world_has_exact(const gt_world *world, gt_entity entity, gt_tag tag) {
    return gt_container_has_exact(gt_world_tags(world, entity), tag);
}

bool gt_world_has_added(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_holding *holding = gti_record_holding(gti_record_of(world, entity), tag);
    return holding && holding->added;
}

uint32_t gt_world_count(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_record *record = gti_record_of(world, entity);
    return record ? gti_record_count(world->registry, record, gti_tag_id(world->registry, tag)) : 0;
}

uint32_t gt_world_count_exact(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_holding *holding = gti_record_holding(gti_record_of(world, entity), tag);
    return holding ? holding->count : 0;
}

uint32_t gt_world_count_granted(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_holding *holding = gti_record_holding(gti_record_of(world, entity), tag);
    return holding ? holding->granted : 0;
}

bool gt_world_matches(const gt_world *world, gt_entity entity, const gt_query *query) {
    const gti_record *record = gti_record_of(world, entity);
    return record && query->registry == world->registry && gt_query_matches(query, &record->tags);
}

bool gt_world_passes(const gt_world *world, gt_entity entity, const gt_container *filter) {
    const gti_record *record = gti_record_of(world, entity);
    return record && gt_container_passes(&record->tags, filter);
}
