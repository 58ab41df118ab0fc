/* Memory that never moves and is freed all at once. All zero is empty. */
#ifndef GTI_BASE_ARENA_H
#define GTI_BASE_ARENA_H

#include "base/alloc.h"
#include "base/span.h"

enum {
    GTI_ARENA_SLACK = 64 /* vector code may read this many bytes past the end of an allocation */
};

typedef struct gti_arena {
    struct gti_arena_block *blocks;
    char *next;
    size_t left;
    size_t total;
} gti_arena;

/* Aligned to 8 and not zeroed, or NULL. `size` is not 0. */
void *gti_arena_alloc(const gt_allocator *allocator, gti_arena *arena, size_t size);

/* A terminated copy, or NULL. */
char *gti_arena_copy(const gt_allocator *allocator, gti_arena *arena, gti_span text);

void gti_arena_free(const gt_allocator *allocator, gti_arena *arena);

#endif
