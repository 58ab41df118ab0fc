#include "world/index.h"

/* Members for each page. Bits take four times a list's memory at the first figure, which buys
 * faster selects and changes; the gap to the second keeps a chunk from flipping to and fro. */
enum {
    COMMON_PER_PAGE = 64,
    RARE_PER_PAGE = 16
};

gti_column *gti_index_make_column(gti_pool *pool, gti_index *index, uint16_t id, bool exact) {
    gti_column **shelf = &index->shelves[(size_t)id * 2 / GTI_COLUMNS_PER_SHELF];
    if (!*shelf) {
        *shelf = gti_pool_take(pool, GTI_COLUMNS_PER_SHELF * sizeof **shelf);
        if (*shelf) {
            memset(*shelf, 0, GTI_COLUMNS_PER_SHELF * sizeof **shelf);
        }
    }
    return gti_index_column(index, id, exact);
}

/* The position of the first chunk whose key is at least this one. */
static size_t chunk_position(const gti_column *column, uint16_t key) {
    size_t first = 0;
    size_t end = gti_min(column->count, (size_t)key + 1);
    if (end > 0 && column->chunks[end - 1].key == key) {
        return end - 1;
    }
    while (first < end) {
        size_t middle = (first + end) / 2;
        if (column->chunks[middle].key < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

const gti_chunk *gti_column_search(const gti_column *column, uint16_t key) {
    if (!column) {
        return NULL;
    }
    size_t position = chunk_position(column, key);
    bool found = position < column->count && column->chunks[position].key == key;
    return found ? &column->chunks[position] : NULL;
}

static void release_members(gti_pool *pool, gti_chunk *chunk) {
    if (chunk->pages > 0) {
        gti_pool_give(pool, chunk->members.bits, chunk->pages * sizeof(gti_page));
    } else if (chunk->list_size > 0) {
        gti_pool_give(pool, chunk->members.list, chunk->list_size * (size_t)GTI_LIST_UNIT);
    }
}

/* Moves the members to at least this many pages. */
static bool move_to_pages(gti_pool *pool, gti_chunk *chunk, size_t pages) {
    size_t size = gti_pool_block_size(pages * sizeof(gti_page));
    uint64_t *bits = gti_pool_take(pool, size);
    if (!bits) {
        return false;
    }
    memset(bits, 0, size);
    if (chunk->pages > 0) {
        memcpy(bits, chunk->members.bits, chunk->pages * sizeof(gti_page));
    } else {
        const uint16_t *list = gti_chunk_list(chunk);
        for (size_t i = 0; i < chunk->count; i++) {
            bits[list[i] / 64] |= (uint64_t)1 << list[i] % 64;
        }
    }
    release_members(pool, chunk);
    chunk->members.bits = bits;
    chunk->pages = (uint8_t)(size / sizeof(gti_page));
    return true;
}

/* Moves the members to a list with room for at least one more. */
static bool move_to_list(gti_pool *pool, gti_chunk *chunk) {
    size_t size = gti_pool_block_size((chunk->count + (size_t)1) * sizeof(uint16_t));
    uint16_t *list = gti_pool_take(pool, size);
    if (!list) {
        return false;
    }
    if (chunk->pages == 0) {
        memcpy(list, gti_chunk_list(chunk), chunk->count * sizeof *list);
    }
    size_t count = 0;
    for (size_t word = 0; word < chunk->pages * (size_t)GTI_PAGE_WORDS; word++) {
        for (uint64_t bits = chunk->members.bits[word]; bits != 0; bits &= bits - 1) {
            list[count++] = (uint16_t)(word * 64 + gti_lowest_bit(bits));
        }
    }
    release_members(pool, chunk);
    chunk->members.list = list;
    chunk->list_size = (uint8_t)(size / GTI_LIST_UNIT);
    chunk->pages = 0;
    return true;
}

static bool make_room(gti_pool *pool, gti_chunk *chunk, uint16_t member) {
    size_t pages = member / GTI_PAGE_BITS + 1U;
    if (chunk->pages > 0) {
        return pages <= chunk->pages || move_to_pages(pool, chunk, pages);
    }
    if (chunk->count <
        gti_max(chunk->list_size * (GTI_LIST_UNIT / sizeof member), GTI_INLINE_MEMBERS)) {
        return true;
    }
    pages = gti_max(pages, gti_chunk_list(chunk)[chunk->count - 1] / GTI_PAGE_BITS + 1U);
    return chunk->count >= pages * COMMON_PER_PAGE ? move_to_pages(pool, chunk, pages)
                                                   : move_to_list(pool, chunk);
}

static bool insert_chunk(gti_pool *pool, gti_column *column, size_t position, uint16_t key) {
    if (column->count == column->capacity) {
        size_t size = gti_pool_block_size((column->count + (size_t)1) * sizeof(gti_chunk));
        gti_chunk *chunks = gti_pool_take(pool, size);
        if (!chunks) {
            return false;
        }
        if (column->count > 0) {
            memcpy(chunks, column->chunks, column->count * sizeof *chunks);
        }
        gti_pool_give(pool, column->chunks, column->capacity * sizeof *chunks);
        column->chunks = chunks;
        column->capacity = (uint32_t)(size / sizeof *chunks);
    }
    gti_chunk *chunk = &column->chunks[position];
    memmove(chunk + 1, chunk, (column->count++ - position) * sizeof *chunk);
    *chunk = (gti_chunk){.key = key};
    return true;
}

bool gti_column_add(gti_pool *pool, gti_column *column, uint32_t entity) {
    if (!column) {
        return false;
    }
    uint16_t key = (uint16_t)(entity >> GTI_CHUNK_BITS);
    uint16_t member = (uint16_t)entity;
    size_t position = chunk_position(column, key);
    if ((position == column->count || column->chunks[position].key != key) &&
        !insert_chunk(pool, column, position, key)) {
        return false;
    }
    gti_chunk *chunk = &column->chunks[position];
    if (!make_room(pool, chunk, member)) {
        return false;
    }
    if (chunk->pages > 0) {
        chunk->members.bits[member / 64] |= (uint64_t)1 << member % 64;
    } else {
        uint16_t *list = (uint16_t *)gti_chunk_list(chunk);
        size_t at = gti_list_search(list, chunk->count, member);
        memmove(list + at + 1, list + at, (chunk->count - at) * sizeof *list);
        list[at] = member;
    }
    chunk->count++;
    return true;
}

void gti_column_remove(gti_pool *pool, gti_column *column, uint32_t entity) {
    uint16_t member = (uint16_t)entity;
    size_t position = chunk_position(column, (uint16_t)(entity >> GTI_CHUNK_BITS));
    gti_chunk *chunk = &column->chunks[position];
    if (--chunk->count == 0) {
        release_members(pool, chunk);
        memmove(chunk, chunk + 1, (--column->count - position) * sizeof *chunk);
    } else if (chunk->pages > 0) {
        chunk->members.bits[member / 64] &= ~((uint64_t)1 << member % 64);
        if (chunk->count < chunk->pages * (uint32_t)RARE_PER_PAGE) {
            move_to_list(pool, chunk); /* and if it cannot, the pages still serve */
        }
    } else {
        uint16_t *list = (uint16_t *)gti_chunk_list(chunk);
        size_t at = gti_list_search(list, chunk->count, member);
        memmove(list + at, list + at + 1, (chunk->count - at) * sizeof *list);
    }
}
