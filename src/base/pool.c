#include "base/pool.h"

#include "base/compiler.h"

/* The pool tells AddressSanitizer which of its blocks are in use. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POOL_SANITIZED
#endif
#endif
#if defined(POOL_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define MARK_FREE(block, size) ASAN_POISON_MEMORY_REGION(block, size)
#define MARK_USED(block, size) ASAN_UNPOISON_MEMORY_REGION(block, size)
#else
#define MARK_FREE(block, size) ((void)0)
#define MARK_USED(block, size) ((void)0)
#endif

enum {
    POOL_LINE = 64,
    POOL_SMALLEST_REGION = 4096,
    POOL_LARGEST_REGION = 256 * 1024
};

static size_t class_of(size_t size) {
    if (size <= 32) {
        return size > 16;
    }
    unsigned power = gti_highest_bit(size - 1);
    return (power - 4) * (size_t)2 + ((size - 1) >> (power - 1) & 1);
}

static size_t size_of_class(size_t size_class) {
    return size_class == 0 ? 16 : (size_t)(size_class % 2 ? 32 : 48) << (size_class - 1) / 2;
}

size_t gti_pool_block_size(size_t size) {
    return size_of_class(class_of(size));
}

static void *carve(gti_pool *pool, size_t size) {
    gti_pool_region *region = &pool->regions[size % POOL_LINE != 0];
    if (region->left < size) {
        size_t usual =
            gti_min(gti_max(pool->arena.total / 4, POOL_SMALLEST_REGION), POOL_LARGEST_REGION);
        size_t length = gti_max(size, usual);
        char *fresh = gti_arena_alloc(pool->allocator, &pool->arena, length + POOL_LINE);
        if (!fresh) {
            return NULL;
        }
        fresh += POOL_LINE - (uintptr_t)fresh % POOL_LINE;
        if (size >= usual) {
            return fresh;
        }
        *region = (gti_pool_region){fresh, length};
    }
    char *block = region->next;
    region->next += size;
    region->left -= size;
    return block;
}

void *gti_pool_take(gti_pool *pool, size_t size) {
    size_t size_class = class_of(size);
    if (size_class >= GTI_POOL_CLASSES) {
        return NULL;
    }
    void *block = pool->free_blocks[size_class];
    if (!block) {
        return carve(pool, size_of_class(size_class));
    }
    MARK_USED(block, size_of_class(size_class));
    memcpy(&pool->free_blocks[size_class], block, sizeof block);
    return block;
}

void gti_pool_give(gti_pool *pool, void *block, size_t size) {
    if (block) {
        size_t size_class = class_of(size);
        memcpy(block, &pool->free_blocks[size_class], sizeof block);
        pool->free_blocks[size_class] = block;
        MARK_FREE(block, size_of_class(size_class));
    }
}

static void *pool_allocate(size_t size, void *pool) {
    return gti_pool_take(pool, size);
}

static void pool_deallocate(void *block, size_t size, void *pool) {
    gti_pool_give(pool, block, size);
}

gt_allocator gti_pool_allocator(gti_pool *pool) {
    return (gt_allocator){pool_allocate, pool_deallocate, pool, NULL};
}

void gti_pool_free(gti_pool *pool) {
    /* The host's allocator may hand this memory out again, so no mark may stay on it. */
    for (size_t size_class = 0; size_class < GTI_POOL_CLASSES; size_class++) {
        while (pool->free_blocks[size_class]) {
            gti_pool_take(pool, size_of_class(size_class));
        }
    }
    gti_arena_free(pool->allocator, &pool->arena);
    *pool = (gti_pool){.allocator = pool->allocator};
}
