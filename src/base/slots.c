#include "base/slots.h"

bool gti_slots_grow(const gt_allocator *allocator, gti_slots *slots, size_t count) {
    while (slots->free_count < count) {
        size_t first = gti_slots_capacity(slots);
        char *page = first < UINT32_MAX / 2 && GTI_RESERVE(allocator, &slots->pages, 1)
                         ? gti_alloc(allocator, GTI_SLOTS_PER_PAGE * slots->size)
                         : NULL;
        if (!page) {
            return false;
        }
        slots->pages.items[slots->pages.count++] = page;
        for (size_t i = GTI_SLOTS_PER_PAGE; i > 0; i--) {
            gti_slots_give(slots, (uint32_t)(first + i));
        }
    }
    return true;
}

void gti_slots_free(const gt_allocator *allocator, gti_slots *slots) {
    for (size_t i = 0; i < slots->pages.count; i++) {
        gti_free(allocator, slots->pages.items[i], GTI_SLOTS_PER_PAGE * slots->size);
    }
    GTI_ARRAY_FREE(allocator, &slots->pages);
}
