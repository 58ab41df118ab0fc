/* One entity's tags and counts, kept in step with the index. */
#include "world/world.h"

enum {
    FEW_HOLDINGS = 16
};

const gti_holding *gti_record_holding(const gti_record *record, gt_tag tag) {
    if (!record) {
        return NULL;
    }
    size_t position = gti_container_position(&record->tags, tag);
    return position < gti_container_explicit(&record->tags) ? &gti_holdings(record)[position]
                                                            : NULL;
}

uint32_t gti_record_count(const gt_registry *registry, const gti_record *record, uint16_t id) {
    const uint16_t *ids = gti_container_ids(&record->tags);
    uint32_t count = 0;
    for (size_t i = 0; i < gti_container_explicit(&record->tags); i++) {
        count += (uint32_t)gti_matches(registry, ids[i], id) * gti_holdings(record)[i].count;
    }
    return count;
}

static void free_holdings(gt_world *world, gti_record *record) {
    if (record->capacity > GTI_INLINE_HOLDINGS) {
        gti_pool_give(&world->pool, record->holdings.items, record->capacity * sizeof(gti_holding));
    }
}

static GTI_NOINLINE bool grow_holdings(gt_world *world, gti_record *record, size_t count) {
    if (count > world->losses.capacity) {
        world->losses.count = 0;
        if (!GTI_RESERVE(gti_world_allocator(world), &world->losses, count)) {
            return false;
        }
    }
    if (count <= record->capacity) {
        return true;
    }
    size_t size = gti_pool_block_size(count * sizeof(gti_holding));
    gti_holding *items = gti_pool_take(&world->pool, size);
    if (items) {
        memcpy(items, gti_holdings(record), record->capacity * sizeof *items);
        free_holdings(world, record);
        record->holdings.items = items;
        record->capacity = (uint16_t)gti_min(size / sizeof *items, GT_MAX_TAGS);
    }
    return items != NULL;
}

/* Makes room for this many holdings, and for the steps that would take them away. */
static inline bool reserve_holdings(gt_world *world, gti_record *record, size_t count) {
    return (count <= record->capacity && count <= world->losses.capacity) ||
           grow_holdings(world, record, count);
}

gti_record *gti_record_create(gt_world *world, gt_entity entity) {
    if (!gti_column_add(&world->pool, &world->index.alive, entity)) {
        return NULL;
    }
    gti_record *record = gti_pool_take(&world->pool, sizeof *record);
    if (!record || !gti_entities_add(&world->pool, &world->entities, entity, record)) {
        gti_pool_give(&world->pool, record, sizeof *record);
        gti_column_remove(&world->pool, &world->index.alive, entity);
        return NULL;
    }
    *record = (gti_record){.birth = gti_world_next_birth(world), .capacity = GTI_INLINE_HOLDINGS};
    return record;
}

void gti_record_clear(gt_world *world, gt_entity entity, gti_record *record) {
    gti_index_remove_tags(&world->index, entity, &record->tags);
    gt_container_clear(&record->tags);
}

void gti_record_destroy(gt_world *world, gt_entity entity) {
    gti_record *record = gti_record_of(world, entity);
    gti_record_clear(world, entity, record);
    gti_column_remove(&world->pool, &world->index.alive, entity);
    gti_container_free_heap(&world->pooled, &record->tags);
    world->hash.sum -= record->hash;
    world->life_changes += record->is_named;
    free_holdings(world, record);
    gti_pool_give(&world->pool, record, sizeof *record);
    gti_entities_remove(&world->pool, &world->entities, entity);
}

static inline void check_demand(gt_world *world) {
    const gti_index *index = &world->index;
    if (GTI_UNLIKELY(index->removals > index->removals_until_drop ||
                     index->asks_seen != gti_load_u32(&world->registry->asks))) {
        gti_world_meet_demand(world);
    }
}

bool gti_record_fill(gt_world *world, gt_entity entity, const gt_container *tags) {
    check_demand(world);
    const uint16_t *ids = gti_container_ids(tags);
    size_t size = gti_container_size(tags);
    size_t count = gti_container_explicit(tags);
    gti_record *record = gti_record_of(world, entity);
    if (!reserve_holdings(world, record, count) ||
        !gti_container_reserve(&world->pooled, &record->tags, size) ||
        !gti_index_add_tags(&world->index, entity, tags)) {
        return false;
    }
    memcpy((uint16_t *)gti_container_ids(&record->tags), ids, size * sizeof *ids);
    record->tags.opaque[GTI_WORD_SIZE] = (uint16_t)size;
    record->tags.opaque[GTI_WORD_EXPLICIT] = (uint16_t)count;
    gti_holding *holdings = gti_holdings(record);
    for (size_t i = 0; i < count; i++) {
        holdings[i] = (gti_holding){.count = 1, .added = 1};
    }
    return true;
}

/* Makes a tag explicit, with an empty holding at the end. */
static inline bool start_holding(gt_world *world, gt_entity entity, gti_record *record, uint16_t id,
                                 gti_place place) {
    check_demand(world);
    gti_path path;
    gti_path_of(world->registry, id, &path);
    size_t position = place.position;
    unsigned held = place.shared;
    if (!reserve_holdings(world, record, position + 1) ||
        !gti_container_reserve(&world->pooled, &record->tags, path.depth - held) ||
        !gti_index_add_path(&world->index, entity, &path, held)) {
        return false;
    }
    gti_container_insert(&record->tags, &path, held);
    gti_holdings(record)[position] = (gti_holding){0};
    return true;
}

static inline void end_holding(gt_world *world, gt_entity entity, gti_record *record, uint16_t id,
                               gti_place place) {
    gti_path path;
    gti_path_of(world->registry, id, &path);
    gti_container_erase(world->registry, &record->tags, &path, place);
    size_t position = place.position;
    size_t count = gti_container_explicit(&record->tags);
    /* Copying the first few onto themselves costs less than a branch on the position. */
    gti_holding *holdings = gti_holdings(record);
    for (size_t i = count <= FEW_HOLDINGS ? 0 : position; i < count; i++) {
        holdings[i] = holdings[i + (i >= position)];
    }
    gti_index_remove_path(&world->index, entity, &path, place.shared);
}

bool gti_record_change_at(gt_world *world, gt_entity entity, gti_record *record, gti_place place,
                          gti_change change) {
    if (place.position == gti_container_explicit(&record->tags) &&
        !start_holding(world, entity, record, change.id, place)) {
        return false;
    }
    gti_holding *holding = &gti_holdings(record)[place.position];
    holding->count = (uint16_t)(holding->count + change.amount);
    holding->granted = (uint16_t)(holding->granted + change.granted);
    holding->added = (uint8_t)(holding->added + change.added);
    if (holding->count > GTI_SMALL_COUNT) {
        record->had_large_count = true;
    }
    if (holding->count == 0) {
        end_holding(world, entity, record, change.id, place);
    }
    return true;
}

bool gti_record_change(gt_world *world, gt_entity entity, gti_record *record, gti_change change) {
    return gti_record_change_at(world, entity, record,
                                gti_container_locate(world->registry, &record->tags, change.id),
                                change);
}

void gti_record_reorder(gti_record *record, const gti_change *steps, size_t count) {
    uint16_t *ids = (uint16_t *)gti_container_ids(&record->tags);
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        size_t position = gti_container_position(&record->tags, (gt_tag){steps[i].id});
        if (position < gti_container_explicit(&record->tags)) {
            gti_holding holding = gti_holdings(record)[position];
            ids[position] = ids[placed];
            gti_holdings(record)[position] = gti_holdings(record)[placed];
            ids[placed] = steps[i].id;
            gti_holdings(record)[placed++] = holding;
        }
    }
}
