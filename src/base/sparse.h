/* A table of pointers by index, whose memory follows the indices in use and not the highest.
 *
 * It is 256 trees of three levels, 64 ways each. All zero is empty, and freeing the pool frees it.
 */
#ifndef GTI_BASE_SPARSE_H
#define GTI_BASE_SPARSE_H

#include "base/pool.h"

#define GTI_SPARSE_LIMIT (1U << 26)

typedef struct gti_sparse_node {
    void *slots[64];
    uint64_t used; /* which slots are set */
} gti_sparse_node;

typedef struct gti_sparse {
    gti_sparse_node *roots[GTI_SPARSE_LIMIT >> 18];
} gti_sparse;

/* The pointer at any index, or NULL. */
static inline void *gti_sparse_get(const gti_sparse *sparse, uint32_t index) {
    const gti_sparse_node *node = index < GTI_SPARSE_LIMIT ? sparse->roots[index >> 18] : NULL;
    node = node ? node->slots[index >> 12 & 63] : NULL;
    node = node ? node->slots[index >> 6 & 63] : NULL;
    return node ? node->slots[index & 63] : NULL;
}

/* Where the pointer at an index in use is, or NULL. */
static inline void **gti_sparse_place(gti_sparse *sparse, uint32_t index) {
    gti_sparse_node *node = sparse->roots[index >> 18];
    node = node ? node->slots[index >> 12 & 63] : NULL;
    node = node ? node->slots[index >> 6 & 63] : NULL;
    return node && node->slots[index & 63] ? &node->slots[index & 63] : NULL;
}

/* Sets a pointer that is not NULL. It can fail only at an index that was free. */
bool gti_sparse_set(gti_pool *pool, gti_sparse *sparse, uint32_t index, void *value);

void gti_sparse_remove(gti_pool *pool, gti_sparse *sparse, uint32_t index);

/* The lowest index in use that is at least `from`, or GTI_SPARSE_LIMIT. */
uint32_t gti_sparse_next(const gti_sparse *sparse, uint32_t from);

#endif
