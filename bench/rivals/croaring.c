/* CRoaring as an index: one optimised bitmap for each tag. */
#include "index.h"

#ifdef BENCH_HAS_CROARING

#include "harness.h"

#include <roaring/roaring.h>
#include <stdlib.h>
#include <string.h>

typedef struct bitmaps {
    size_t tag_count;
    roaring_bitmap_t *by_tag[]; /* NULL for a tag that is not indexed. */
} bitmaps;

static void *create(const bench_index_source *source) {
    bitmaps *index =
        bench_allocate(1, sizeof *index + (source->tag_count + 1) * sizeof(roaring_bitmap_t *));
    index->tag_count = source->tag_count;
    for (size_t tag = 1; tag <= source->tag_count; tag++) {
        if (!source->indexed || source->indexed[tag]) {
            index->by_tag[tag] = roaring_bitmap_create();
        }
    }

    const uint16_t *next = source->tags;
    for (uint32_t entity = 0; entity < source->entity_count; entity++) {
        for (size_t i = 0; i < source->tags_each; i++) {
            for (uint16_t tag = *next++; tag; tag = source->parents[tag]) {
                if (index->by_tag[tag]) {
                    roaring_bitmap_add(index->by_tag[tag], entity);
                }
            }
        }
    }

    for (size_t tag = 1; tag <= source->tag_count; tag++) {
        if (index->by_tag[tag]) {
            roaring_bitmap_run_optimize(index->by_tag[tag]);
            roaring_bitmap_shrink_to_fit(index->by_tag[tag]);
        }
    }
    return index;
}

static void destroy(void *state) {
    bitmaps *index = state;
    for (size_t tag = 1; tag <= index->tag_count; tag++) {
        if (index->by_tag[tag]) {
            roaring_bitmap_free(index->by_tag[tag]);
        }
    }
    free(index);
}

/* `(A && B) || C`, as the only temporary: the other steps work in place. */
static roaring_bitmap_t *candidates(const bitmaps *index, bench_formula formula) {
    roaring_bitmap_t *result =
        roaring_bitmap_and(index->by_tag[formula.a], index->by_tag[formula.b]);
    roaring_bitmap_or_inplace(result, index->by_tag[formula.c]);
    return result;
}

static size_t select_matches(void *state, bench_formula formula, uint32_t *out) {
    const bitmaps *index = state;
    roaring_bitmap_t *result = candidates(index, formula);
    roaring_bitmap_andnot_inplace(result, index->by_tag[formula.d]);
    roaring_bitmap_to_uint32_array(result, out);
    size_t count = (size_t)roaring_bitmap_get_cardinality(result);
    roaring_bitmap_free(result);
    return count;
}

static size_t count_matches(void *state, bench_formula formula) {
    const bitmaps *index = state;
    roaring_bitmap_t *result = candidates(index, formula);
    size_t count = (size_t)roaring_bitmap_andnot_cardinality(result, index->by_tag[formula.d]);
    roaring_bitmap_free(result);
    return count;
}

const bench_index bench_croaring = {"CRoaring " ROARING_VERSION, create, destroy, select_matches,
                                    count_matches};

/* CRoaring's hooks take no user pointer and its free takes no size, so the total is global and each
 * block carries its size in a header. */
enum {
    HEADER_SIZE = 64
};
static size_t live_bytes;

static size_t *header_of(void *block) {
    return (size_t *)block - HEADER_SIZE / sizeof(size_t);
}

static void *counted_malloc(size_t size) {
    size_t *header = bench_allocate(1, HEADER_SIZE + size);
    *header = size;
    live_bytes += size;
    return header + HEADER_SIZE / sizeof(size_t);
}

static void counted_free(void *block) {
    if (block) {
        live_bytes -= *header_of(block);
        free(header_of(block));
    }
}

static void *counted_realloc(void *block, size_t size) {
    void *moved = counted_malloc(size);
    if (block) {
        memcpy(moved, block, size < *header_of(block) ? size : *header_of(block));
    }
    counted_free(block);
    return moved;
}

static void *counted_calloc(size_t count, size_t size) {
    return counted_malloc(count * size);
}

static void *counted_aligned_malloc(size_t alignment, size_t size) {
    if (alignment > HEADER_SIZE) {
        bench_fail("cannot count CRoaring's memory", "it wants more alignment than a cache line");
    }
    return counted_malloc(size);
}

static void *plain_aligned_malloc(size_t alignment, size_t size) {
    void *block = NULL;
    return posix_memalign(&block, alignment, size) == 0 ? block : NULL;
}

size_t bench_croaring_bytes(const bench_index_source *source) {
    roaring_init_memory_hook((roaring_memory_t){counted_malloc, counted_realloc, counted_calloc,
                                                counted_free, counted_aligned_malloc,
                                                counted_free});
    void *index = create(source);
    size_t bytes = live_bytes;
    destroy(index);
    roaring_init_memory_hook(
        (roaring_memory_t){malloc, realloc, calloc, free, plain_aligned_malloc, free});
    return bytes;
}

#else

const bench_index bench_croaring = {.name = "CRoaring 4"};

size_t bench_croaring_bytes(const bench_index_source *source) {
    (void)source;
    return 0;
}

#endif
