/* The index: for each tag, the set of entities that hold it.
 *
 * A column is split into chunks of 65,536 entities, and has only those with members. A chunk is a
 * sorted list while its tag is rare there, and pages of 4,096 bits once it is common. */
#ifndef GTI_WORLD_INDEX_H
#define GTI_WORLD_INDEX_H

#include "base/pool.h"
#include "world/kernels.h"

enum {
    GTI_CHUNK_BITS = 16,
    GTI_CHUNK_PAGES = (1 << GTI_CHUNK_BITS) / GTI_PAGE_BITS,
    GTI_INLINE_MEMBERS = 4,
    GTI_LIST_UNIT = 16,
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
    uint32_t count;
    uint32_t capacity;
} gti_column;

/* Each tag has two columns: who holds it at all, and who holds it exactly. All zero is empty, and
 * freeing the pool frees it. */
typedef struct gti_index {
    gti_column alive;
    gti_column *shelves[2 * 65536 / GTI_COLUMNS_PER_SHELF];
} gti_index;

static inline const uint16_t *gti_chunk_list(const gti_chunk *chunk) {
    return chunk->list_size > 0 ? chunk->members.list : chunk->members.inline_list;
}

/* The position of the first member of a sorted list that is at least `member`. */
static inline size_t gti_list_search(const uint16_t *list, size_t count, uint32_t member) {
    size_t first = 0;
    for (; count > 1; count -= count / 2) {
        first += list[first + count / 2 - 1] < member ? count / 2 : 0;
    }
    return first + (count == 1 && list[first] < member);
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
    size_t number = (size_t)id * 2 + exact;
    gti_column *shelf = index->shelves[number / GTI_COLUMNS_PER_SHELF];
    return shelf ? &shelf[number % GTI_COLUMNS_PER_SHELF] : NULL;
}

/* A tag's column, or NULL when memory is exhausted. */
gti_column *gti_index_make_column(gti_pool *pool, gti_index *index, uint16_t id, bool exact);

const gti_chunk *gti_column_search(const gti_column *column, uint16_t key);

/* The chunk with this key, or NULL. `column` may be NULL. */
static inline const gti_chunk *gti_column_chunk(const gti_column *column, uint16_t key) {
    bool is_in_place = column && key < column->count && column->chunks[key].key == key;
    return is_in_place ? &column->chunks[key] : gti_column_search(column, key);
}

/* Adds an entity that is not a member. It fails for a NULL column. */
bool gti_column_add(gti_pool *pool, gti_column *column, uint32_t entity);

/* Removes an entity that is a member. */
void gti_column_remove(gti_pool *pool, gti_column *column, uint32_t entity);

#endif
