/* A world's life, and reading one entity. */
#include "world/world.h"

#include "base/digest.h"
#include "base/error.h"
#include "query/query.h"

/* A number for each world, which keeps its listeners' handles apart from those of others. The
 * address does the same for each copy of the library in a process. */
static uint32_t next_world_number(void) {
    static gti_shared_u32 count;
    return gti_add_u32(&count, 1) + (uint32_t)gti_scramble((uintptr_t)&count);
}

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
    if (!world ||
        !GTI_RESERVE(&registry->allocator, &world->events.causes.links, GTI_USUAL_LINKS) ||
        !gti_lock_init(&world->lock)) {
        if (world) {
            GTI_ARRAY_FREE(&registry->allocator, &world->events.causes.links);
        }
        gti_free(&registry->allocator, world, sizeof *world);
        gti_fail_memory(error);
        return NULL;
    }
    gti_events_init(&world->events, &registry->allocator, &options);
    world->entities.version = 1;
    world->subsystems[GTI_TAG_SUBSYSTEM] = &gti_tag_subsystem;
    world->listeners.last_id = gti_first_listener_id(next_world_number());
    world->pool.allocator = &registry->allocator;
    world->pooled = gti_pool_allocator(&world->pool);
    world->index.pool = &world->pool;
    world->index.registry = registry;
    world->listeners.pool = &world->pool;
    world->bus.type_names.match_case = true;
    world->registry = registry;
    world->index.kernels = GTI_SIMD_CHOOSE(gti_index);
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
    world->events.is_closed = true;
    gt_world_set_hierarchy(world, NULL);
    gti_listeners_free(&world->listeners);
    for (size_t id = GTI_SUBSYSTEM_COUNT; id-- > 0;) {
        if (world->subsystems[id] && world->subsystems[id]->destroy) {
            world->subsystems[id]->destroy(world);
        }
    }
    if (world->definitions) {
        world->definitions->leave(world);
    }
    gti_lock_enter(&world->registry->lock);
    gti_pins_clear(&world->rollback.pins);
    gti_lock_leave(&world->registry->lock);
    gti_lock_free(&world->lock);
    gti_clock_destroy(world);
    gti_bus_free(world);
    gti_events_free(world);
    GTI_ARRAY_FREE(allocator, &world->losses);
    GTI_ARRAY_FREE(allocator, &world->rollback.entities);
    gti_plan_free(world, &world->rollback.plan);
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

uint64_t gti_world_observe(const gt_world *world) {
    gt_world *shared = (gt_world *)world;
    gti_lock_enter(&shared->lock);
    uint64_t version = shared->entities.version++;
    gti_lock_leave(&shared->lock);
    return version;
}

bool gti_world_is_gone(const gt_world *world, gt_entity entity) {
    return !gti_record_of(world, entity) && gti_column_has(&world->index.used, entity);
}

bool gti_world_set_used(gt_world *world, gt_entity entity, bool is_used) {
    if (is_used && !gti_column_add(&world->pool, &world->index.used, entity)) {
        return false;
    }
    if (!is_used) {
        gti_column_remove(&world->pool, &world->index.used, entity);
    }
    world->used_digest ^= gti_digest(0, entity);
    gti_entities_stamp(&world->entities, entity);
    return true;
}

void *gti_part_reserve(gt_world *world, gt_entity entity, gti_subsystem_id id, size_t size) {
    gti_entity_page *page = gti_page_of(&world->entities, entity);
    if (!page->parts[id]) {
        page->parts[id] = (gti_part **)gti_pool_take(&world->pool, GTI_WAYS * sizeof(void *));
        if (!page->parts[id]) {
            return NULL;
        }
        memset((void *)page->parts[id], 0, GTI_WAYS * sizeof(void *));
    }
    gti_part *old = page->parts[id][entity & 63];
    size_t old_size = old ? old->size : 0;
    if (old_size >= size) {
        return old;
    }
    size = gti_pool_block_size(size);
    gti_part *part = gti_pool_take(&world->pool, size);
    if (part) {
        memset(part, 0, size);
        if (old) {
            memcpy(part, old, old_size);
        }
        gti_pool_give(&world->pool, old, old_size);
        part->size = (uint32_t)size;
        page->parts[id][entity & 63] = part;
    }
    return part;
}

void gti_world_reload_subsystems(gt_world *world) {
    world->edition = world->definitions->edition;
    GTI_FOR_SUBSYSTEMS (world, id, reload) {
        world->subsystems[id]->reload(world);
    }
}

gt_status gti_reload_status(gt_world *world, gt_status status) {
    if (status == GT_OK || status == GT_ERROR_LOOP) {
        return status;
    }
    gt_error cause = world->error;
    return gti_fail(&world->error, GT_ERROR_AFTER_CHANGE,
                    "the new definitions are in place, but a running effect or an attribute could "
                    "not take them on: %s",
                    cause.message);
}

bool gt_world_is_alive(const gt_world *world, gt_entity entity) {
    return gti_record_of(world, entity) != NULL;
}

const gt_container *gt_world_tags(const gt_world *world, gt_entity entity) {
    static const gt_container no_tags = {0};
    const gti_record *record = gti_record_of(world, entity);
    return record ? &record->tags : &no_tags;
}

/* A common tag's bits are few and stay in the cache, where an entity's record does not. */
static inline bool holds_tag(const gt_world *world, gt_entity entity, gt_tag tag, bool exact) {
    uint16_t id = gti_tag_id(world->registry, tag);
    if (gti_index_is_dropped(&world->index, id)) {
        return (exact ? gt_container_has_exact : gt_container_has)(gt_world_tags(world, entity),
                                                                   tag);
    }
    const gti_chunk *chunk = entity < GT_MAX_ENTITIES
                                 ? gti_column_chunk(gti_index_column(&world->index, id, exact),
                                                    (uint16_t)(entity >> GTI_CHUNK_BITS))
                                 : NULL;
    return chunk && gti_chunk_has(chunk, (uint16_t)entity);
}

bool gt_world_has(const gt_world *world, gt_entity entity, gt_tag tag) {
    return holds_tag(world, entity, tag, false);
}

bool gt_world_has_exact(const gt_world *world, gt_entity entity, gt_tag tag) {
    return holds_tag(world, entity, tag, true);
}

static const gti_holding *holding_of(const gt_world *world, gt_entity entity, gt_tag tag) {
    return gti_record_holding(gti_record_of(world, entity),
                              (gt_tag){gti_tag_id(world->registry, tag)});
}

bool gt_world_has_added(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_holding *holding = holding_of(world, entity, tag);
    return holding && holding->added;
}

uint32_t gt_world_count(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_record *record = gti_record_of(world, entity);
    return record ? gti_record_count(world->registry, record, gti_tag_id(world->registry, tag)) : 0;
}

uint32_t gt_world_count_exact(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_holding *holding = holding_of(world, entity, tag);
    return holding ? holding->count : 0;
}

uint32_t gt_world_count_granted(const gt_world *world, gt_entity entity, gt_tag tag) {
    const gti_holding *holding = holding_of(world, entity, tag);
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
