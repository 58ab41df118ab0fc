/* One entity's tags and counts, kept in step with the index. */
#include "world/world.h"

static size_t record_size(size_t capacity) {
    return offsetof(gti_record, holdings) + capacity * sizeof(gti_holding);
}

const gti_holding *gti_record_holding(const gti_record *record, gt_tag tag) {
    if (!record) {
        return NULL;
    }
    size_t position = gti_container_position(&record->tags, tag);
    return position < gti_container_explicit(&record->tags) ? &record->holdings[position] : NULL;
}

uint32_t gti_record_count(const gt_registry *registry, const gti_record *record, uint16_t id) {
    const uint16_t *ids = gti_container_ids(&record->tags);
    uint32_t count = 0;
    for (size_t i = 0; i < gti_container_explicit(&record->tags); i++) {
        count += (uint32_t)gti_matches(registry, ids[i], id) * record->holdings[i].count;
    }
    return count;
}

/* Puts a larger copy of a record, or an empty one for NULL, in the entity's place. */
static gti_record *grow_record(gt_world *world, gt_entity entity, gti_record *old) {
    size_t size = gti_pool_block_size(record_size(old ? old->capacity + (size_t)1 : 1));
    gti_record *record = gti_pool_take(&world->pool, size);
    if (!record || !gti_sparse_set(&world->pool, &world->records, entity, record)) {
        gti_pool_give(&world->pool, record, size);
        return NULL;
    }
    if (old) {
        memcpy(record, old, record_size(old->capacity));
        gti_pool_give(&world->pool, old, record_size(old->capacity));
    } else {
        memset(record, 0, sizeof *record);
    }
    record->capacity =
        (uint16_t)gti_min((size - record_size(0)) / sizeof(gti_holding), GT_MAX_TAGS);
    return record;
}

bool gti_record_create(gt_world *world, gt_entity entity) {
    if (!gti_column_add(&world->pool, &world->index.alive, entity)) {
        return false;
    }
    if (!grow_record(world, entity, NULL)) {
        gti_column_remove(&world->pool, &world->index.alive, entity);
        return false;
    }
    return true;
}

static void unindex(gt_world *world, gt_entity entity, const uint16_t *ids, size_t count,
                    bool exact) {
    for (size_t i = 0; i < count; i++) {
        gti_column_remove(&world->pool, gti_index_column(&world->index, ids[i], exact), entity);
    }
}

void gti_record_destroy(gt_world *world, gt_entity entity) {
    gti_record *record = gti_record_of(world, entity);
    const uint16_t *ids = gti_container_ids(&record->tags);
    unindex(world, entity, ids, gti_container_size(&record->tags), false);
    unindex(world, entity, ids, gti_container_explicit(&record->tags), true);
    gti_column_remove(&world->pool, &world->index.alive, entity);
    gti_container_free_heap(&world->pooled, &record->tags);
    gti_pool_give(&world->pool, record, record_size(record->capacity));
    gti_sparse_remove(&world->pool, &world->records, entity);
}

static bool index_one(gt_world *world, gt_entity entity, uint16_t id, bool exact) {
    return gti_column_add(&world->pool,
                          gti_index_make_column(&world->pool, &world->index, id, exact), entity);
}

/* Makes a tag explicit, with an empty holding at the end. Returns the record, or NULL. */
static gti_record *start_holding(gt_world *world, gt_entity entity, gti_record *record,
                                 uint16_t id) {
    gti_path path;
    gti_path_of(world->registry, id, &path);
    unsigned held = gti_container_held_depth(&record->tags, &path);
    size_t position = gti_container_explicit(&record->tags);
    world->losses.count = 0;
    if (!GTI_RESERVE(&world->registry->allocator, &world->losses, position + 1)) {
        return NULL;
    }
    if (position == record->capacity) {
        record = grow_record(world, entity, record);
    }
    if (!record || !gti_container_reserve(&world->pooled, &record->tags, path.depth - held)) {
        return NULL;
    }
    unsigned indexed = held;
    while (indexed < path.depth && index_one(world, entity, path.ids[indexed], false)) {
        indexed++;
    }
    if (indexed < path.depth || !index_one(world, entity, id, true)) {
        unindex(world, entity, path.ids + held, indexed - held, false);
        return NULL;
    }
    gti_container_insert(&record->tags, &path, held);
    record->holdings[position] = (gti_holding){0};
    return record;
}

static void end_holding(gt_world *world, gt_entity entity, gti_record *record, uint16_t id,
                        size_t position) {
    gti_path path;
    gti_path_of(world->registry, id, &path);
    unsigned kept = gti_container_erase(world->registry, &record->tags, &path, position);
    memmove(&record->holdings[position], &record->holdings[position + 1],
            (gti_container_explicit(&record->tags) - position) * sizeof(gti_holding));
    unindex(world, entity, path.ids + kept, path.depth - kept, false);
    unindex(world, entity, &id, 1, true);
}

bool gti_record_change(gt_world *world, gt_entity entity, gti_change change) {
    gti_record *record = gti_record_of(world, entity);
    size_t position = gti_container_position(&record->tags, (gt_tag){change.id});
    if (position == gti_container_explicit(&record->tags)) {
        record = start_holding(world, entity, record, change.id);
        if (!record) {
            return false;
        }
    }
    gti_holding *holding = &record->holdings[position];
    record->total += (uint32_t)change.amount;
    holding->count = (uint16_t)(holding->count + change.amount);
    holding->granted = (uint16_t)(holding->granted + change.granted);
    holding->added = holding->added + change.added;
    if (holding->count == 0) {
        end_holding(world, entity, record, change.id, position);
    }
    return true;
}

void gti_record_reorder(gti_record *record, const gti_change *steps, size_t count) {
    uint16_t *ids = (uint16_t *)gti_container_ids(&record->tags);
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        size_t position = gti_container_position(&record->tags, (gt_tag){steps[i].id});
        if (position < gti_container_explicit(&record->tags)) {
            gti_holding holding = record->holdings[position];
            ids[position] = ids[placed];
            record->holdings[position] = record->holdings[placed];
            ids[placed] = steps[i].id;
            record->holdings[placed++] = holding;
        }
    }
}
