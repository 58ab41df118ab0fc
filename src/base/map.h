/* The hash map: from a 64-bit key to a value that is not 0. All zero is empty. */
#ifndef GTI_BASE_MAP_H
#define GTI_BASE_MAP_H

#include "base/alloc.h"

typedef struct gti_map_slot {
    uint64_t key;
    uint64_t value; /* 0 in a free slot */
} gti_map_slot;

typedef struct gti_map {
    gti_map_slot *slots;
    size_t count;
    size_t capacity;
} gti_map;

/* The value, or 0. */
uint64_t gti_map_get(const gti_map *map, uint64_t key);

/* A key or value that was made from a pointer, as that pointer. */
static inline void *gti_map_pointer(uint64_t stored) {
    return (void *)(uintptr_t)stored; /* NOLINT(performance-no-int-to-ptr) */
}

static inline void *gti_map_get_pointer(const gti_map *map, uint64_t key) {
    return gti_map_pointer(gti_map_get(map, key));
}

/* Makes sure that the next `extra` new keys cannot fail. */
bool gti_map_reserve(const gt_allocator *allocator, gti_map *map, size_t extra);

/* Sets a value. It can fail only for a new key. */
bool gti_map_put(const gt_allocator *allocator, gti_map *map, uint64_t key, uint64_t value);

void gti_map_remove(gti_map *map, uint64_t key);

/* Removes every key, and keeps the memory. */
static inline void gti_map_clear(gti_map *map) {
    for (size_t i = 0; map->count > 0; i++) {
        map->count -= map->slots[i].value != 0;
        map->slots[i].value = 0;
    }
}

void gti_map_free(const gt_allocator *allocator, gti_map *map);

#endif
