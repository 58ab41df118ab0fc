/* Taking snapshots. New images are made first, so that a failure leaves the old ones. */
#include "world/snapshot.h"

gt_snapshot *gt_snapshot_create(const gt_registry *registry, gt_error *error) {
    gt_snapshot *snapshot = gti_alloc_zeroed(&registry->allocator, sizeof *snapshot);
    if (!snapshot) {
        gti_fail_memory(error);
        return NULL;
    }
    snapshot->registry = registry;
    snapshot->pool.allocator = snapshot->scratch.allocator = &registry->allocator;
    return snapshot;
}

static gti_lock *pin_lock(const gt_snapshot *snapshot) {
    return (gti_lock *)&snapshot->registry->lock;
}

void gt_snapshot_destroy(gt_snapshot *snapshot) {
    if (snapshot) {
        const gt_allocator *allocator = &snapshot->registry->allocator;
        gti_lock_enter(pin_lock(snapshot));
        gti_pin_remove(&snapshot->in_world);
        gti_pin_remove(&snapshot->in_definitions);
        gti_lock_leave(pin_lock(snapshot));
        gti_bytes_free(&snapshot->scratch);
        GTI_ARRAY_FREE(allocator, &snapshot->taken);
        gti_pool_free(&snapshot->pool);
        gti_free(allocator, snapshot, sizeof *snapshot);
    }
}

bool gti_snapshot_is_of(const gt_snapshot *snapshot, const gt_world *world) {
    gti_lock_enter(pin_lock(snapshot));
    bool is_own = snapshot->in_world.list == &world->rollback.pins;
    gti_lock_leave(pin_lock(snapshot));
    return is_own;
}

typedef struct difference_walk {
    const gti_column *columns[2];
    gti_index_fn *visit;
    void *user;
} difference_walk;

static bool visit_used(void *user, gt_entity first, gt_entity end) {
    const difference_walk *walk = user;
    if (end - first == 1) {
        return walk->visit(walk->user, first);
    }
    gt_entity ours = gti_column_next(walk->columns[0], first);
    gt_entity theirs = gti_column_next(walk->columns[1], first);
    for (gt_entity entity; (entity = ours < theirs ? ours : theirs) < end;) {
        if (!walk->visit(walk->user, entity)) {
            return false;
        }
        ours = ours == entity ? gti_column_next(walk->columns[0], entity + 1) : ours;
        theirs = theirs == entity ? gti_column_next(walk->columns[1], entity + 1) : theirs;
    }
    return true;
}

bool gti_visit_differences(const gt_world *world, const gt_snapshot *snapshot, uint64_t since,
                           gti_index_fn *visit, void *user) {
    difference_walk walk = {{&world->index.used, &snapshot->used}, visit, user};
    return since == 0 ? visit_used(&walk, 0, GT_MAX_ENTITIES)
                      : gti_entities_changed(&world->entities, since, visit_used, &walk);
}

static size_t image_size(const uint32_t *ends) {
    return sizeof(gti_entity_image) + ends[GTI_SUBSYSTEM_COUNT - 1];
}

static void free_image(gt_snapshot *snapshot, gti_entity_image *image) {
    if (image) {
        gti_pool_give(&snapshot->pool, image, image_size(image->ends));
    }
}

static gti_entity_image *take_image(const gt_world *world, gt_snapshot *snapshot, gt_entity entity,
                                    uint32_t birth) {
    gti_bytes *scratch = &snapshot->scratch;
    uint32_t ends[GTI_SUBSYSTEM_COUNT];
    gti_bytes_clear(scratch);
    for (size_t id = 0; id < GTI_SUBSYSTEM_COUNT; id++) {
        if (world->subsystems[id] && world->subsystems[id]->snapshot) {
            world->subsystems[id]->snapshot(world, entity, scratch);
        }
        ends[id] = (uint32_t)scratch->count;
    }
    gti_entity_image *image =
        scratch->failed ? NULL : gti_pool_take(&snapshot->pool, image_size(ends));
    if (image) {
        image->birth = birth;
        memcpy(image->ends, ends, sizeof ends);
        memcpy(image->words, scratch->items, scratch->count);
    }
    return image;
}

typedef struct taking {
    const gt_world *world;
    gt_snapshot *snapshot;
} taking;

/* An index that is new to the snapshot gets its places at once, which can be undone. */
static bool take_entity(void *user, gt_entity entity) {
    const gt_world *world = ((taking *)user)->world;
    gt_snapshot *snapshot = ((taking *)user)->snapshot;
    const gti_record *record = gti_record_of(world, entity);
    bool had_image = gti_sparse_get(&snapshot->images, entity) != NULL;
    gti_taken taken = {.entity = entity,
                       .is_used = record || gti_column_has(&world->index.used, entity),
                       .was_used = had_image || gti_column_has(&snapshot->used, entity)};
    if (!GTI_RESERVE(&snapshot->registry->allocator, &snapshot->taken, 1) ||
        (taken.is_used && !taken.was_used &&
         !gti_column_add(&snapshot->pool, &snapshot->used, entity))) {
        return false;
    }
    taken.image = record ? take_image(world, snapshot, entity, record->birth) : NULL;
    snapshot->taken.items[snapshot->taken.count++] = taken;
    return !record ||
           (taken.image &&
            (had_image || gti_sparse_set(&snapshot->pool, &snapshot->images, entity, taken.image)));
}

static void settle_taken(gt_snapshot *snapshot, gti_taken taken, bool keep) {
    void **place = gti_sparse_place(&snapshot->images, taken.entity);
    gti_entity_image *old = place && *place != taken.image ? *place : NULL;
    gti_entity_image *stays = keep ? taken.image : old;
    free_image(snapshot, keep ? old : taken.image);
    if (stays && place) {
        *place = stays;
    } else if (place) {
        gti_sparse_remove(&snapshot->pool, &snapshot->images, taken.entity);
    }
    if (taken.is_used != taken.was_used && taken.was_used == keep) {
        gti_column_remove(&snapshot->pool, &snapshot->used, taken.entity);
    }
}

static void pin_snapshot(const gt_world *world, gt_snapshot *snapshot) {
    snapshot->taking = gti_world_observe(world);
    gti_lock_enter(pin_lock(snapshot));
    gti_pin_move(&snapshot->in_world, (gti_pins *)&world->rollback.pins, snapshot->taking);
    snapshot->in_world.last_listener = world->listeners.last_id;
    snapshot->in_world.last_birth = world->last_birth;
    gti_pin_remove(&snapshot->in_definitions);
    snapshot->has_definitions = world->definitions != NULL;
    if (world->definitions) {
        gti_pin_move(&snapshot->in_definitions, &world->definitions->pins, world->edition);
    }
    gti_lock_leave(pin_lock(snapshot));
}

gt_status gt_world_snapshot(const gt_world *world, gt_snapshot *snapshot, gt_error *error) {
    if (!snapshot || snapshot->registry != world->registry) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the snapshot is NULL, or from another registry");
    }
    gt_status status = gti_check_at_rest(world, "a snapshot cannot be taken", error);
    if (status != GT_OK) {
        return status;
    }
    uint64_t since = gti_snapshot_is_of(snapshot, world) ? snapshot->taking : 0;
    snapshot->taken.count = 0;
    gti_entity_image *whole = take_image(world, snapshot, GT_ENTITY_NONE, 0);
    bool ok = whole && gti_visit_differences(world, snapshot, since, take_entity,
                                             &(taking){world, snapshot});
    for (size_t i = 0; i < snapshot->taken.count; i++) {
        settle_taken(snapshot, snapshot->taken.items[i], ok);
    }
    free_image(snapshot, ok ? snapshot->whole : whole);
    if (!ok) {
        return gti_fail_memory(error);
    }
    snapshot->whole = whole;
    pin_snapshot(world, snapshot);
    return GT_OK;
}

bool gti_snapshot_add_entity(gt_snapshot *snapshot, gt_entity entity, uint32_t birth) {
    if (entity != GT_ENTITY_NONE && !gti_column_add(&snapshot->pool, &snapshot->used, entity)) {
        return false;
    }
    if (entity != GT_ENTITY_NONE && birth == 0) {
        return true;
    }
    gti_entity_image *image = gti_pool_take(&snapshot->pool, sizeof *image);
    if (!image) {
        return false;
    }
    memset(image, 0, sizeof *image);
    image->birth = birth;
    snapshot->whole = entity == GT_ENTITY_NONE ? image : snapshot->whole;
    return entity == GT_ENTITY_NONE ||
           gti_sparse_set(&snapshot->pool, &snapshot->images, entity, image);
}

bool gti_snapshot_put_scratch(gt_snapshot *snapshot, gt_entity entity, gti_subsystem_id id) {
    gti_bytes *scratch = &snapshot->scratch;
    gti_entity_image *old = (gti_entity_image *)gti_snapshot_image(snapshot, entity);
    if (!old || (scratch->count == 0 && !scratch->failed)) {
        return old != NULL;
    }
    size_t size = image_size(old->ends);
    gti_entity_image *image =
        scratch->failed ? NULL : gti_pool_take(&snapshot->pool, size + scratch->count);
    if (!image) {
        return false;
    }
    size_t before = sizeof *image + old->ends[id];
    memcpy(image, old, before);
    memcpy((char *)image + before, scratch->items, scratch->count);
    memcpy((char *)image + before + scratch->count, (char *)old + before, size - before);
    for (size_t later = id; later < GTI_SUBSYSTEM_COUNT; later++) {
        image->ends[later] += (uint32_t)scratch->count;
    }
    free_image(snapshot, old);
    gti_bytes_clear(scratch);
    snapshot->whole = entity == GT_ENTITY_NONE ? image : snapshot->whole;
    return entity == GT_ENTITY_NONE ||
           gti_sparse_set(&snapshot->pool, &snapshot->images, entity, image);
}
