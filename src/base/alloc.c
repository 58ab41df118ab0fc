#include "base/alloc.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static void *system_allocate(size_t size, void *user) {
    (void)user;
    return malloc(size);
}

static void system_deallocate(void *block, size_t size, void *user) {
    (void)size;
    (void)user;
    free(block);
}

gt_status gti_allocator_complete(gt_allocator *allocator, gt_error *error) {
    if (!allocator->allocate != !allocator->deallocate) {
        return gti_fail(error, GT_ERROR_ARGUMENT,
                        "an allocator needs both allocate and deallocate, or neither");
    }
    if (!allocator->allocate) {
        allocator->allocate = system_allocate;
        allocator->deallocate = system_deallocate;
    }
    return GT_OK;
}

void gti_allocator_close(const gt_allocator *allocator, void *owner, size_t size) {
    gt_allocator kept = *allocator;
    gti_free(&kept, owner, size);
    if (kept.release) {
        kept.release(kept.user);
    }
}

void *gti_alloc(const gt_allocator *allocator, size_t size) {
    return allocator->allocate(size, allocator->user);
}

void *gti_alloc_zeroed(const gt_allocator *allocator, size_t size) {
    if (allocator->allocate == system_allocate) {
        return calloc(1, size); /* which leaves the pages of a large block untouched */
    }
    void *block = gti_alloc(allocator, size);
    return block ? memset(block, 0, size) : NULL;
}

void gti_free(const gt_allocator *allocator, void *block, size_t size) {
    if (block) {
        allocator->deallocate(block, size, allocator->user);
    }
}
