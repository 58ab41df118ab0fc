/* Records of one size, by an index from 1. They never move, and a freed slot is used again. */
#ifndef GTI_BASE_SLOTS_H
#define GTI_BASE_SLOTS_H

#include "base/array.h"

#include <string.h>

enum {
    GTI_SLOTS_PER_PAGE = 32
};

/* All zero but for the size is empty. A free slot starts with the index of the next. */
typedef struct gti_slots {
    GTI_ARRAY(char *) pages;
    size_t size;
    size_t free_count;
    uint32_t first_free;
} gti_slots;

static inline void *gti_slot_at(const gti_slots *slots, uint32_t index) {
    return slots->pages.items[(index - 1) / GTI_SLOTS_PER_PAGE] +
           (index - 1) % GTI_SLOTS_PER_PAGE * slots->size;
}

bool gti_slots_grow(const gt_allocator *allocator, gti_slots *slots, size_t count);

/* Makes sure that `count` can be taken. */
static inline bool gti_slots_reserve(const gt_allocator *allocator, gti_slots *slots,
                                     size_t count) {
    return slots->free_count >= count || gti_slots_grow(allocator, slots, count);
}

/* One that was reserved. It is not zeroed. */
static inline uint32_t gti_slots_take(gti_slots *slots) {
    uint32_t index = slots->first_free;
    memcpy(&slots->first_free, gti_slot_at(slots, index), sizeof index);
    slots->free_count--;
    return index;
}

static inline void gti_slots_give(gti_slots *slots, uint32_t index) {
    memcpy(gti_slot_at(slots, index), &slots->first_free, sizeof index);
    slots->first_free = index;
    slots->free_count++;
}

static inline size_t gti_slots_capacity(const gti_slots *slots) {
    return slots->pages.count * GTI_SLOTS_PER_PAGE;
}

void gti_slots_free(const gt_allocator *allocator, gti_slots *slots);

#endif
