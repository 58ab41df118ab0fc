/* Linear probing, at most half full. Removal closes its gap, so churn never forces a rebuild. */
#include "base/map.h"

#include "base/hash.h"

static size_t home_of(const gti_map *map, uint64_t key) {
    return (size_t)gti_hash_u64(key) & (map->capacity - 1);
}

/* The key's slot, or the free one where it belongs. */
static gti_map_slot *slot_for(const gti_map *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->slots[at].value != 0 && map->slots[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->slots[at];
}

uint64_t gti_map_get(const gti_map *map, uint64_t key) {
    return map->count > 0 ? slot_for(map, key)->value : 0;
}

bool gti_map_reserve(const gt_allocator *allocator, gti_map *map, size_t extra) {
    if (extra <= map->capacity / 2 - map->count) {
        return true;
    }
    if (extra > SIZE_MAX / 8 / sizeof(gti_map_slot) - map->count) {
        return false;
    }
    gti_map grown = {.count = map->count, .capacity = 16};
    while (grown.capacity / 2 < map->count + extra) {
        grown.capacity *= 2;
    }
    grown.slots = gti_alloc_zeroed(allocator, grown.capacity * sizeof(gti_map_slot));
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value != 0) {
            *slot_for(&grown, map->slots[i].key) = map->slots[i];
        }
    }
    gti_map_free(allocator, map);
    *map = grown;
    return true;
}

bool gti_map_put(const gt_allocator *allocator, gti_map *map, uint64_t key, uint64_t value) {
    if (gti_map_get(map, key) == 0) {
        if (!gti_map_reserve(allocator, map, 1)) {
            return false;
        }
        map->count++;
    }
    *slot_for(map, key) = (gti_map_slot){key, value};
    return true;
}

void gti_map_remove(gti_map *map, uint64_t key) {
    if (gti_map_get(map, key) == 0) {
        return;
    }
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(slot_for(map, key) - map->slots);
    for (size_t at = (gap + 1) & mask; map->slots[at].value != 0; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) >= ((at - gap) & mask)) {
            map->slots[gap] = map->slots[at];
            gap = at;
        }
    }
    map->slots[gap].value = 0;
    map->count--;
}

void gti_map_free(const gt_allocator *allocator, gti_map *map) {
    gti_free(allocator, map->slots, map->capacity * sizeof(gti_map_slot));
    *map = (gti_map){0};
}
