#include "world/index/column.h"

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
    bool found = position < column->count && column->chunks[position].key == key &&
                 column->chunks[position].count > 0;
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
    chunk->list_size = 0;
    chunk->pages = (uint8_t)(size / sizeof(gti_page));
    return true;
}

/* Moves the members to a list with room for at least one more. */
static bool move_to_list(gti_pool *pool, gti_chunk *chunk) {
    size_t size = gti_pool_block_size((chunk->count / GTI_SIFT_LANES + (size_t)1) * GTI_LIST_UNIT);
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
    return chunk->count >= pages * GTI_COMMON_PER_PAGE ? move_to_pages(pool, chunk, pages)
                                                       : move_to_list(pool, chunk);
}

/* The chunk with a key, made with any dense ones below it, or NULL. */
static gti_chunk *make_chunk(gti_pool *pool, gti_column *column, uint16_t key) {
    size_t position = chunk_position(column, key);
    if (position < column->count && column->chunks[position].key == key) {
        return &column->chunks[position];
    }
    size_t added = key < GTI_DENSE_CHUNKS ? key + 1 - position : 1;
    if (column->count + added > column->capacity) {
        size_t size = gti_pool_block_size((column->count + added) * sizeof(gti_chunk));
        gti_chunk *chunks = gti_pool_take(pool, size);
        if (!chunks) {
            return NULL;
        }
        if (column->count > 0) {
            memcpy(chunks, column->chunks, column->count * sizeof *chunks);
        }
        gti_pool_give(pool, column->chunks, column->capacity * sizeof *chunks);
        column->chunks = chunks;
        column->capacity = (uint16_t)(size / sizeof *chunks);
    }
    gti_chunk *first = &column->chunks[position];
    memmove(first + added, first, (column->count - position) * sizeof *first);
    column->count = (uint16_t)(column->count + added);
    for (size_t i = 0; i < added; i++) {
        first[i] = (gti_chunk){.key = (uint16_t)(key + 1 - added + i)};
    }
    return &first[added - 1];
}

bool gti_column_add(gti_pool *pool, gti_column *column, uint32_t entity) {
    uint16_t member = (uint16_t)entity;
    gti_chunk *chunk = make_chunk(pool, column, (uint16_t)(entity >> GTI_CHUNK_BITS));
    if (!chunk || !make_room(pool, chunk, member)) {
        return false;
    }
    if (chunk->pages > 0) {
        chunk->members.bits[member / 64] |= (uint64_t)1 << member % 64;
    } else {
        gti_list_insert((uint16_t *)gti_chunk_list(chunk), chunk->count, member);
    }
    chunk->count++;
    return true;
}

void gti_column_remove(gti_pool *pool, gti_column *column, uint32_t entity) {
    uint16_t member = (uint16_t)entity;
    uint16_t key = (uint16_t)(entity >> GTI_CHUNK_BITS);
    size_t position = chunk_position(column, key);
    gti_chunk *chunk = &column->chunks[position];
    if (--chunk->count == 0) {
        release_members(pool, chunk);
        *chunk = (gti_chunk){.key = key};
        if (key >= GTI_DENSE_CHUNKS) {
            memmove(chunk, chunk + 1, (--column->count - position) * sizeof *chunk);
        }
    } else if (chunk->pages > 0) {
        chunk->members.bits[member / 64] &= ~((uint64_t)1 << member % 64);
        if (chunk->count < chunk->pages * (uint32_t)GTI_RARE_PER_PAGE) {
            move_to_list(pool, chunk); /* and if it cannot, the pages still serve */
        }
    } else {
        gti_list_erase((uint16_t *)gti_chunk_list(chunk), chunk->count + 1, member);
    }
}

uint32_t gti_column_next(const gti_column *column, uint32_t from) {
    for (size_t at = chunk_position(column, (uint16_t)(from >> GTI_CHUNK_BITS)); at < column->count;
         at++) {
        const gti_chunk *chunk = &column->chunks[at];
        uint32_t base = (uint32_t)chunk->key << GTI_CHUNK_BITS;
        uint32_t member = from > base ? from - base : 0;
        for (uint32_t word = member / 64; word < chunk->pages * (uint32_t)GTI_PAGE_WORDS; word++) {
            uint64_t bits =
                chunk->members.bits[word] & ~gti_low_bits(word == member / 64 ? member % 64 : 0);
            if (bits != 0) {
                return base + word * 64 + gti_lowest_bit(bits);
            }
        }
        if (chunk->pages == 0) {
            size_t position = gti_list_search(gti_chunk_list(chunk), chunk->count, member);
            if (position < chunk->count) {
                return base + gti_chunk_list(chunk)[position];
            }
        }
    }
    return UINT32_MAX;
}

void gti_column_clear(gti_pool *pool, gti_column *column) {
    for (size_t i = 0; i < column->count; i++) {
        release_members(pool, &column->chunks[i]);
    }
    gti_pool_give(pool, column->chunks, column->capacity * sizeof(gti_chunk));
    column->chunks = NULL;
    column->count = column->capacity = 0;
}
