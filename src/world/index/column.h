/* The usual ways for a member to join or leave a column, which need no call. */
#ifndef GTI_WORLD_INDEX_COLUMN_H
#define GTI_WORLD_INDEX_COLUMN_H

#include "world/index/index.h"

/* Members for each page. Bits take four times a list's memory at the first figure, which buys
 * faster selects and changes; the gap to the second keeps a chunk from flipping to and fro. */
enum {
    GTI_COMMON_PER_PAGE = 64,
    GTI_RARE_PER_PAGE = 16
};

static inline gti_chunk *gti_chunk_in_place(const gti_column *column, uint32_t entity) {
    uint32_t key = entity >> GTI_CHUNK_BITS;
    return GTI_LIKELY(key < column->count && column->chunks[key].key == key) ? &column->chunks[key]
                                                                             : NULL;
}

/* The inline list's insertion and removal, with no branch. Places past the count act as highest. */
static inline void gti_insert_inline(gti_chunk *chunk, uint16_t member) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < GTI_INLINE_MEMBERS; i++) {
        uint32_t own = chunk->members.inline_list[i] | (0U - (i >= chunk->count)) >> 16;
        uint32_t other = below > member ? below : member;
        chunk->members.inline_list[i] = (uint16_t)(own < other ? own : other);
        below = own;
    }
}

static inline void gti_erase_inline(gti_chunk *chunk, uint16_t member) {
    uint16_t *list = chunk->members.inline_list;
    for (uint32_t i = 0; i + 1 < GTI_INLINE_MEMBERS; i++) {
        list[i] = list[i + (list[i] >= member)];
    }
}

GTI_INLINE bool gti_add_member(gti_index *index, gti_column *column, uint32_t entity) {
    gti_chunk *chunk = gti_chunk_in_place(column, entity);
    uint16_t member = (uint16_t)entity;
    if (chunk && member / GTI_PAGE_BITS < chunk->pages) {
        chunk->members.bits[member / 64] |= (uint64_t)1 << member % 64;
    } else if (chunk && chunk->count < chunk->list_size * (uint32_t)GTI_SIFT_LANES) {
        index->kernels->insert(chunk->members.list, chunk->count, member);
    } else if (chunk && chunk->pages == 0 && chunk->count < GTI_INLINE_MEMBERS) {
        gti_insert_inline(chunk, member);
    } else {
        return gti_column_add(index->pool, column, entity);
    }
    chunk->count++;
    return true;
}

GTI_INLINE void gti_remove_member(gti_index *index, gti_column *column, uint32_t entity) {
    gti_chunk *chunk = entity >> GTI_CHUNK_BITS < GTI_DENSE_CHUNKS
                           ? &column->chunks[entity >> GTI_CHUNK_BITS]
                           : NULL;
    uint16_t member = (uint16_t)entity;
    if (chunk && chunk->pages > 0 && chunk->count > chunk->pages * (uint32_t)GTI_RARE_PER_PAGE) {
        chunk->members.bits[member / 64] &= ~((uint64_t)1 << member % 64);
    } else if (chunk && chunk->list_size > 0 && chunk->count > 1) {
        index->kernels->erase(chunk->members.list, chunk->count, member);
    } else if (chunk && (chunk->pages | chunk->list_size) == 0) {
        gti_erase_inline(chunk, member);
    } else {
        gti_column_remove(index->pool, column, entity);
        return;
    }
    chunk->count--;
}

#endif
