#include "base/arena.h"

#include "base/compiler.h"

#include <string.h>

enum {
    ARENA_SMALLEST_BLOCK = 2048,
    ARENA_LARGEST_BLOCK = 256 * 1024
};

typedef struct gti_arena_block {
    struct gti_arena_block *next;
    size_t size;
    uint64_t data[];
} gti_arena_block;

static char *add_block(const gt_allocator *allocator, gti_arena *arena, size_t size) {
    gti_arena_block *block = gti_alloc(allocator, sizeof *block + size + GTI_ARENA_SLACK);
    if (!block) {
        return NULL;
    }
    block->next = arena->blocks;
    block->size = sizeof *block + size + GTI_ARENA_SLACK;
    arena->blocks = block;
    arena->total += size;
    return (char *)block->data;
}

void *gti_arena_alloc(const gt_allocator *allocator, gti_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size = (size + 7) & ~(size_t)7;
    if (size > arena->left) {
        size_t usual =
            gti_min(gti_max(arena->total / 2, ARENA_SMALLEST_BLOCK), ARENA_LARGEST_BLOCK);
        /* A large request gets a block of its own, so the rest of the current one is not lost. */
        if (size > usual / 4) {
            return add_block(allocator, arena, size);
        }
        char *fresh = add_block(allocator, arena, usual);
        if (!fresh) {
            return NULL;
        }
        arena->next = fresh;
        arena->left = usual;
    }
    char *result = arena->next;
    arena->next += size;
    arena->left -= size;
    return result;
}

char *gti_arena_copy(const gt_allocator *allocator, gti_arena *arena, gti_span text) {
    char *copy = gti_arena_alloc(allocator, arena, text.length + 1);
    if (copy) {
        memcpy(copy, text.text, text.length);
        copy[text.length] = '\0';
    }
    return copy;
}

void gti_arena_free(const gt_allocator *allocator, gti_arena *arena) {
    while (arena->blocks) {
        gti_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        gti_free(allocator, block, block->size);
    }
    *arena = (gti_arena){0};
}
