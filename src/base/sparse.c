#include "base/sparse.h"

#include "base/compiler.h"

enum {
    SPARSE_TOP_SHIFT = 12,
    SPARSE_ROOT_SHIFT = 18
};

/* Clears the index below `node`, and returns the node, or NULL if that left it empty. */
static gti_sparse_node *remove_below(gti_pool *pool, gti_sparse_node *node, uint32_t index,
                                     unsigned shift) {
    if (!node) {
        return NULL;
    }
    unsigned slot = index >> shift & 63;
    node->slots[slot] = shift > 0 ? remove_below(pool, node->slots[slot], index, shift - 6) : NULL;
    if (!node->slots[slot]) {
        node->used &= ~((uint64_t)1 << slot);
    }
    if (node->used == 0) {
        gti_pool_give(pool, node, sizeof *node);
        return NULL;
    }
    return node;
}

void gti_sparse_remove(gti_pool *pool, gti_sparse *sparse, uint32_t index) {
    gti_sparse_node **root = &sparse->roots[index >> SPARSE_ROOT_SHIFT];
    *root = remove_below(pool, *root, index, SPARSE_TOP_SHIFT);
}

/* Sets the index below `node`, which may be NULL. Returns the node, or NULL with nothing changed.
 */
static gti_sparse_node *set_below(gti_pool *pool, gti_sparse_node *node, uint32_t index,
                                  unsigned shift, void *value) {
    bool is_new = !node;
    if (is_new) {
        node = gti_pool_take(pool, sizeof *node);
        if (!node) {
            return NULL;
        }
        *node = (gti_sparse_node){0};
    }
    unsigned slot = index >> shift & 63;
    if (shift > 0) {
        gti_sparse_node *child = set_below(pool, node->slots[slot], index, shift - 6, value);
        if (!child) {
            gti_pool_give(pool, is_new ? node : NULL, sizeof *node);
            return NULL;
        }
        value = child;
    }
    node->slots[slot] = value;
    node->used |= (uint64_t)1 << slot;
    return node;
}

bool gti_sparse_set(gti_pool *pool, gti_sparse *sparse, uint32_t index, void *value) {
    gti_sparse_node **root = &sparse->roots[index >> SPARSE_ROOT_SHIFT];
    gti_sparse_node *node = set_below(pool, *root, index, SPARSE_TOP_SHIFT, value);
    if (node) {
        *root = node;
    }
    return node != NULL;
}

/* The lowest index in use below `node` that is at least `from`, which lies in its range. */
static uint32_t next_below(const gti_sparse_node *node, uint32_t from, unsigned shift) {
    unsigned first = from >> shift & 63;
    for (uint64_t used = node->used >> first << first; used != 0; used &= used - 1) {
        unsigned slot = gti_lowest_bit(used);
        uint32_t start = slot == first ? from : ((from >> shift) - first + slot) << shift;
        uint32_t found = shift > 0 ? next_below(node->slots[slot], start, shift - 6) : start;
        if (found < GTI_SPARSE_LIMIT) {
            return found;
        }
    }
    return GTI_SPARSE_LIMIT;
}

uint32_t gti_sparse_next(const gti_sparse *sparse, uint32_t from) {
    while (from < GTI_SPARSE_LIMIT) {
        const gti_sparse_node *node = sparse->roots[from >> SPARSE_ROOT_SHIFT];
        uint32_t found = node ? next_below(node, from, SPARSE_TOP_SHIFT) : GTI_SPARSE_LIMIT;
        if (found < GTI_SPARSE_LIMIT) {
            return found;
        }
        from = ((from >> SPARSE_ROOT_SHIFT) + 1) << SPARSE_ROOT_SHIFT;
    }
    return GTI_SPARSE_LIMIT;
}
