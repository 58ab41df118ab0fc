#include "base/array.h"

#include "base/compiler.h"

#include <string.h>

bool gti_array_grow(const gt_allocator *allocator, void *items, size_t *capacity, size_t count,
                    size_t extra, size_t item_size) {
    size_t most = SIZE_MAX / 2 / item_size;
    if (count > most || extra > most - count) {
        return false;
    }
    size_t grown = gti_max(gti_max(count + extra, gti_min(*capacity * 2, most)), 4);
    void *fresh = gti_alloc(allocator, grown * item_size);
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
    *capacity = grown;
    return true;
}
