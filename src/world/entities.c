#include "world/entities.h"

enum {
    ROOT_SHIFT = 18,
    TOP_SHIFT = 12,
    WAY_BITS = 6,
    MOST_LOW_PAGES = 1 << 14
};

static size_t branch_size(unsigned shift) {
    return shift == 0 ? sizeof(gti_entity_page) : sizeof(gti_branch);
}

void gti_entities_stamp(gti_entities *table, gt_entity entity) {
    uint32_t root = entity >> ROOT_SHIFT;
    table->stamps[root] = table->version;
    table->root_count = root < table->root_count ? table->root_count : root + 1;
    gti_branch *node = table->roots[root];
    for (int shift = TOP_SHIFT; node && shift >= 0; shift -= WAY_BITS) {
        node->stamps[entity >> shift & 63] = table->version;
        node = node->slots[entity >> shift & 63];
    }
}

static gti_branch *make_branch(gti_pool *pool, unsigned shift, uint64_t stamp) {
    gti_branch *node = gti_pool_take(pool, branch_size(shift));
    if (node) {
        memset(node, 0, branch_size(shift));
        for (size_t i = 0; i < GTI_WAYS; i++) {
            node->stamps[i] = stamp;
        }
    }
    return node;
}

/* `node` may be NULL, and `stamp` is its own. Returns the node, or NULL with nothing changed. */
static gti_branch *add_below(gti_pool *pool, gti_branch *node, uint64_t stamp, gt_entity entity,
                             unsigned shift, void *value) {
    bool is_new = !node;
    if (is_new && (node = make_branch(pool, shift, stamp)) == NULL) {
        return NULL;
    }
    unsigned slot = entity >> shift & 63;
    bool is_full = true;
    if (shift > 0) {
        gti_branch *child =
            add_below(pool, node->slots[slot], node->stamps[slot], entity, shift - WAY_BITS, value);
        if (!child) {
            gti_pool_give(pool, is_new ? node : NULL, branch_size(shift));
            return NULL;
        }
        is_full = child->full == UINT64_MAX;
        value = child;
    }
    node->slots[slot] = value;
    node->used |= (uint64_t)1 << slot;
    node->full |= (uint64_t)is_full << slot;
    return node;
}

static gti_entity_page *page_in_tree(const gti_entities *table, uint32_t page) {
    const gti_branch *node = table->roots[page >> TOP_SHIFT];
    node = node ? node->slots[page >> WAY_BITS & 63] : NULL;
    return node ? node->slots[page & 63] : NULL;
}

/* The short cut grows only as far as it is worth its memory, and may fail to. */
static void update_low_pages(gti_pool *pool, gti_entities *table, uint32_t page) {
    if (page < table->low_count) {
        table->low_pages[page] = page_in_tree(table, page);
        return;
    }
    uint32_t count = (uint32_t)2 << gti_highest_bit(page | 7);
    gti_entity_page **pages = count <= gti_min(MOST_LOW_PAGES, 2 * table->count + GTI_WAYS)
                                  ? gti_pool_take(pool, count * sizeof(void *))
                                  : NULL;
    for (uint32_t i = 0; pages && i < count; i++) {
        pages[i] = page_in_tree(table, i);
    }
    if (pages) {
        gti_pool_give(pool, (void *)table->low_pages, table->low_count * sizeof(void *));
        table->low_pages = pages;
        table->low_count = count;
    }
}

bool gti_entities_add(gti_pool *pool, gti_entities *table, gt_entity entity, void *record) {
    uint32_t root = entity >> ROOT_SHIFT;
    gti_branch *node =
        add_below(pool, table->roots[root], table->stamps[root], entity, TOP_SHIFT, record);
    if (node) {
        table->roots[root] = node;
        table->count++;
        update_low_pages(pool, table, entity >> WAY_BITS);
        gti_entities_stamp(table, entity);
    }
    return node != NULL;
}

static void free_parts(gti_pool *pool, gti_entity_page *page, unsigned slot) {
    page->refers &= ~((uint64_t)1 << slot);
    for (size_t i = 0; i < GTI_SUBSYSTEM_COUNT; i++) {
        gti_part **parts = page->parts[i];
        if (parts && parts[slot]) {
            gti_pool_give(pool, parts[slot], parts[slot]->size);
            parts[slot] = NULL;
        }
        if (parts && page->branch.used == (uint64_t)1 << slot) {
            gti_pool_give(pool, (void *)parts, GTI_WAYS * sizeof(void *));
        }
    }
}

/* Returns the node, or NULL if that left it empty. */
static gti_branch *remove_entity_below(gti_pool *pool, gti_branch *node, gt_entity entity,
                                       unsigned shift) {
    unsigned slot = entity >> shift & 63;
    if (shift == 0) {
        free_parts(pool, (gti_entity_page *)node, slot);
    }
    node->slots[slot] =
        shift > 0 ? remove_entity_below(pool, node->slots[slot], entity, shift - WAY_BITS) : NULL;
    node->full &= ~((uint64_t)1 << slot);
    if (!node->slots[slot]) {
        node->used &= ~((uint64_t)1 << slot);
    }
    if (node->used == 0) {
        gti_pool_give(pool, node, branch_size(shift));
        return NULL;
    }
    return node;
}

void gti_entities_remove(gti_pool *pool, gti_entities *table, gt_entity entity) {
    gti_branch **root = &table->roots[entity >> ROOT_SHIFT];
    gti_entities_stamp(table, entity);
    *root = remove_entity_below(pool, *root, entity, TOP_SHIFT);
    table->count--;
    if (entity >> WAY_BITS < table->low_count) {
        update_low_pages(pool, table, entity >> WAY_BITS);
    }
}

gt_entity gti_entities_free_index(const gti_entities *table, bool highest) {
    for (uint32_t i = 0; i < GTI_ROOT_WAYS; i++) {
        uint32_t root = highest ? GTI_ROOT_WAYS - 1 - i : i;
        const gti_branch *node = table->roots[root];
        if (node && node->full == UINT64_MAX) {
            continue;
        }
        gt_entity index = root << ROOT_SHIFT;
        for (int shift = TOP_SHIFT; shift >= 0; shift -= WAY_BITS) {
            uint64_t open = node ? ~node->full : UINT64_MAX;
            unsigned slot = highest ? gti_highest_bit(open) : gti_lowest_bit(open);
            index |= slot << shift;
            node = node ? node->slots[slot] : NULL;
        }
        return index;
    }
    return GT_MAX_ENTITIES;
}

/* `from` lies in the node's range. */
static gt_entity next_living_below(const gti_branch *node, gt_entity from, unsigned shift) {
    unsigned first = from >> shift & 63;
    for (uint64_t used = node->used >> first << first; used != 0; used &= used - 1) {
        unsigned slot = gti_lowest_bit(used);
        gt_entity start = slot == first ? from : ((from >> shift) - first + slot) << shift;
        gt_entity found =
            shift > 0 ? next_living_below(node->slots[slot], start, shift - WAY_BITS) : start;
        if (found < GT_MAX_ENTITIES) {
            return found;
        }
    }
    return GT_MAX_ENTITIES;
}

gt_entity gti_entities_next(const gti_entities *table, gt_entity from) {
    while (from >> ROOT_SHIFT < table->root_count) {
        const gti_branch *node = table->roots[from >> ROOT_SHIFT];
        gt_entity found = node ? next_living_below(node, from, TOP_SHIFT) : GT_MAX_ENTITIES;
        if (found < GT_MAX_ENTITIES) {
            return found;
        }
        from = ((from >> ROOT_SHIFT) + 1) << ROOT_SHIFT;
    }
    return GT_MAX_ENTITIES;
}

typedef struct change_walk {
    uint64_t since;
    gti_changed_fn *visit;
    void *user;
} change_walk;

/* Visits the 2^`bits` indices from `first`, which were stamped. */
static bool visit_changed(const change_walk *walk, const gti_branch *node, gt_entity first,
                          unsigned bits) {
    if (!node || bits == 0) {
        return walk->visit(walk->user, first, first + (1U << bits));
    }
    uint64_t changed = 0;
    for (unsigned slot = 0; slot < GTI_WAYS; slot++) {
        changed |= (walk->since - node->stamps[slot]) >> 63 << slot;
    }
    for (bits -= WAY_BITS; changed != 0; changed &= changed - 1) {
        unsigned slot = gti_lowest_bit(changed);
        if (!visit_changed(walk, node->slots[slot], first + (slot << bits), bits)) {
            return false;
        }
    }
    return true;
}

bool gti_entities_changed(const gti_entities *table, uint64_t since, gti_changed_fn *visit,
                          void *user) {
    const change_walk walk = {since, visit, user};
    for (uint32_t root = 0; root < table->root_count; root++) {
        if (table->stamps[root] > since &&
            !visit_changed(&walk, table->roots[root], root << ROOT_SHIFT, ROOT_SHIFT)) {
            return false;
        }
    }
    return true;
}

bool gti_entities_any_changed(const gti_entities *table, uint64_t since) {
    for (uint32_t root = 0; root < table->root_count; root++) {
        if (table->stamps[root] > since) {
            return true;
        }
    }
    return false;
}
