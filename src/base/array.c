#include "base/array.h"

#include "base/compiler.h"

#include <string.h>

static bool move_array(const gt_allocator *allocator, void *items, size_t *capacity, size_t count,
                       size_t wanted, size_t item_size) {
    void *fresh = gti_alloc(allocator, wanted * item_size);
    if (!fresh) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    if (count > 0) {
        memcpy(fresh, old, count * item_size);
    }
    gti_free(allocator, old, *capacity * item_size);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = wanted;
    return true;
}

bool gti_array_grow(const gt_allocator *allocator, void *items, size_t *capacity, size_t count,
                    size_t extra, size_t item_size) {
    size_t most = SIZE_MAX / 2 / item_size;
    return count <= most && extra <= most - count &&
           move_array(allocator, items, capacity, count,
                      gti_max(gti_max(count + extra, gti_min(*capacity * 2, most)), 4), item_size);
}

void gti_array_shrink(const gt_allocator *allocator, void *items, size_t *capacity, size_t count,
                      size_t spare, size_t item_size) {
    if (*capacity - count > spare) {
        (void)move_array(allocator, items, capacity, count, count + spare, item_size);
    }
}
