/* The index: for each tag, the set of entities that hold it.
 *
 * A column is split into chunks of 65,536 entities. A chunk is a sorted list while its tag is rare
 * there, and pages of 4,096 bits once it is common. The first few chunks stay when they are empty,
 * so that the usual entity finds its own without a search.
 *
 * Those who hold a tag exactly are the same as those who hold it at all, until a tag below it is
 * used. Only then does the tag get a second column. */
#ifndef GTI_WORLD_INDEX_H
#define GTI_WORLD_INDEX_H

#include "base/pool.h"
#include "tag/container.h"
#include "world/index/kernels.h"

enum {
    GTI_CHUNK_BITS = 16,
    GTI_CHUNK_PAGES = (1 << GTI_CHUNK_BITS) / GTI_PAGE_BITS,
    GTI_INLINE_MEMBERS = 4,
    GTI_DENSE_CHUNKS = 16,
    GTI_FEWEST_REMOVALS = 4096, /* before any column is dropped */
    GTI_LIST_UNIT = GTI_SIFT_LANES * sizeof(uint16_t),
    GTI_COLUMNS_PER_SHELF = 256
};

typedef struct gti_chunk {
    union {
        uint64_t *bits;
        uint16_t *list;
        uint16_t inline_list[GTI_INLINE_MEMBERS];
    } members;
    uint32_t count;
    uint16_t key;      /* the high bits of its entities */
    uint8_t pages;     /* how many it has, from the first; 0 for a list */
    uint8_t list_size; /* in units of GTI_LIST_UNIT bytes; 0 for the inline list */
} gti_chunk;

typedef struct gti_column {
    gti_chunk *chunks; /* sorted by key */
    uint16_t count;
    uint16_t capacity;
    bool has_exact_column; /* this and the rest are in a tag's first column */
    bool is_dropped;       /* see demand.c, as for the next */
    bool is_wanted;
} gti_column;

/* All zero but for the first three is empty, and freeing the pool frees it. */
typedef struct gti_index {
    gti_pool *pool;
    const gt_registry *registry;
    const gti_index_kernels *kernels;
    GTI_ARRAY(uint16_t) routes; /* by tag, as far as the last that was used */
    uint64_t removals;          /* of explicit tags, ever */
    uint64_t removals_until_drop;
    uint32_t asks_seen;
    bool has_dropped;
    gti_column alive;
    gti_column used; /* the indices that live, or once did */
    gti_column *shelves[2 * 65536 / GTI_COLUMNS_PER_SHELF];
} gti_index;

static inline const uint16_t *gti_chunk_list(const gti_chunk *chunk) {
    return chunk->list_size > 0 ? chunk->members.list : chunk->members.inline_list;
}

static inline bool gti_chunk_has(const gti_chunk *chunk, uint16_t member) {
    if (chunk->pages > 0) {
        return member / GTI_PAGE_BITS < chunk->pages &&
               chunk->members.bits[member / 64] >> member % 64 & 1;
    }
    const uint16_t *list = gti_chunk_list(chunk);
    return list[gti_list_search(list, chunk->count - 1U, member)] == member;
}

/* A tag's column, or NULL if none was ever made. */
static inline gti_column *gti_index_column(const gti_index *index, uint16_t id, bool exact) {
    gti_column *shelf = index->shelves[id * 2U / GTI_COLUMNS_PER_SHELF];
    gti_column *column = shelf ? &shelf[id * 2U % GTI_COLUMNS_PER_SHELF] : NULL;
    return column ? column + (exact && column->has_exact_column) : NULL;
}

const gti_chunk *gti_column_search(const gti_column *column, uint16_t key);

/* The chunk with this key if it has members, or NULL. `column` may be NULL. */
static inline const gti_chunk *gti_column_chunk(const gti_column *column, uint16_t key) {
    if (!column || key >= GTI_DENSE_CHUNKS) {
        return gti_column_search(column, key);
    }
    const gti_chunk *chunk = key < column->count ? &column->chunks[key] : NULL;
    return chunk && chunk->key == key && chunk->count > 0 ? chunk : NULL;
}

static inline bool gti_column_has(const gti_column *column, uint32_t entity) {
    const gti_chunk *chunk = gti_column_chunk(column, (uint16_t)(entity >> GTI_CHUNK_BITS));
    return chunk && gti_chunk_has(chunk, (uint16_t)entity);
}

/* The lowest member that is at least `from`, or UINT32_MAX. */
uint32_t gti_column_next(const gti_column *column, uint32_t from);

/* Adds an entity that is not a member. */
bool gti_column_add(gti_pool *pool, gti_column *column, uint32_t entity);

/* Removes an entity that is a member. */
void gti_column_remove(gti_pool *pool, gti_column *column, uint32_t entity);

void gti_column_clear(gti_pool *pool, gti_column *column);

static inline bool gti_index_is_dropped(const gti_index *index, uint16_t id) {
    const gti_column *column = index->has_dropped ? gti_index_column(index, id, false) : NULL;
    return column && column->is_dropped;
}

/* Starts fetching what a change of a tag on an entity may write. */
void gti_index_prefetch(const gti_index *index, uint32_t entity, uint16_t id);

/* After columns were dropped or built. */
void gti_index_update_routes(gti_index *index);

/* Notes that an entity came to hold a path's tag exactly, and its levels from `first` on, or
 * returns false with nothing changed. */
bool gti_index_add_path(gti_index *index, uint32_t entity, const gti_path *path, unsigned first);
void gti_index_remove_path(gti_index *index, uint32_t entity, const gti_path *path, unsigned first);

/* The same for all that an entity holds. */
bool gti_index_add_tags(gti_index *index, uint32_t entity, const gt_container *tags);
void gti_index_remove_tags(gti_index *index, uint32_t entity, const gt_container *tags);

#endif
