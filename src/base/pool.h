/* Small blocks that are reused instead of freed, so that steady churn never reaches the host's
 * allocator. The pool keeps its high-water mark until it is freed. One thread at a time. */
#ifndef GTI_BASE_POOL_H
#define GTI_BASE_POOL_H

#include "base/arena.h"

enum {
    GTI_POOL_CLASSES = 40
};

typedef struct gti_pool_region {
    char *next;
    size_t left;
} gti_pool_region;

/* All zero but for the allocator is empty. */
typedef struct gti_pool {
    const gt_allocator *allocator;
    void *free_blocks[GTI_POOL_CLASSES];
    gti_pool_region regions[2]; /* for sizes that are whole cache lines, and for the rest */
    gti_arena arena;
} gti_pool;

/* The size of the block that a request gets: 16, 32, 48, 64, 96, 128, 192 and so on. */
size_t gti_pool_block_size(size_t size);

/* A block that is not zeroed, or NULL. One of whole cache lines starts on a line. */
void *gti_pool_take(gti_pool *pool, size_t size);

/* `block` may be NULL. `size` is the request or the block's size. */
void gti_pool_give(gti_pool *pool, void *block, size_t size);

/* The pool as an allocator. */
gt_allocator gti_pool_allocator(gti_pool *pool);

/* Frees every block, given back or not. */
void gti_pool_free(gti_pool *pool);

#endif
