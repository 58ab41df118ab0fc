/* The table of entities, and the stamps that say which of them changed.
 *
 * The table is a tree, 64 ways at each level, whose leaves are pages. Nodes exist only above living
 * entities. Each slot at each level has a stamp: the world's version when something below it last
 * changed. Whoever wants to follow a world reads the version and raises it, and later asks for what
 * has a higher stamp. That walk skips every quiet branch, so its cost follows what changed.
 *
 * When a node goes, its stamp in the node above stands for all its indices. */
#ifndef GTI_WORLD_ENTITIES_H
#define GTI_WORLD_ENTITIES_H

#include "base/compiler.h"
#include "base/pool.h"
#include "world/subsystem.h"

enum {
    GTI_WAYS = 64,
    GTI_ROOT_WAYS = GT_MAX_ENTITIES >> 18
};

typedef struct gti_branch {
    void *slots[GTI_WAYS];
    uint64_t stamps[GTI_WAYS];
    uint64_t used; /* which slots are set */
    uint64_t full; /* which have no free index below them */
} gti_branch;

/* How every subsystem's part of an entity starts. It is one block of the world's pool. */
typedef struct gti_part {
    uint32_t size;
} gti_part;

typedef struct gti_entity_page {
    gti_branch branch; /* whose slots are records */
    uint64_t refers;   /* the hash's note of those whose state names another entity */
    gti_part **parts[GTI_SUBSYSTEM_COUNT]; /* each is NULL, or has a place for every slot */
} gti_entity_page;

/* All zero but for a version of 1 is empty, and freeing the pool frees it. */
typedef struct gti_entities {
    gti_entity_page **low_pages; /* a short cut to the first so many */
    uint32_t low_count;
    gti_branch *roots[GTI_ROOT_WAYS];
    uint64_t stamps[GTI_ROOT_WAYS];
    uint64_t version;
    uint32_t root_count; /* that were ever stamped */
    size_t count;        /* of the living */
} gti_entities;

/* The page of any index, or NULL. */
static inline gti_entity_page *gti_page_of(const gti_entities *table, gt_entity entity) {
    if (GTI_LIKELY(entity >> 6 < table->low_count)) {
        return table->low_pages[entity >> 6];
    }
    const gti_branch *node = entity < GT_MAX_ENTITIES ? table->roots[entity >> 18] : NULL;
    node = node ? node->slots[entity >> 12 & 63] : NULL;
    return node ? node->slots[entity >> 6 & 63] : NULL;
}

/* Stamps any index below GT_MAX_ENTITIES. */
void gti_entities_stamp(gti_entities *table, gt_entity entity);

/* The same for a living entity, given its page. */
static inline void gti_page_stamp(gti_entities *table, const gti_entity_page *page,
                                  gt_entity entity) {
    if (page->branch.stamps[entity & 63] != table->version) {
        gti_entities_stamp(table, entity);
    }
}

/* Puts a record at a free index, or returns false with nothing changed. */
bool gti_entities_add(gti_pool *pool, gti_entities *table, gt_entity entity, void *record);

/* Frees a living entity's index and its parts, and stamps it. */
void gti_entities_remove(gti_pool *pool, gti_entities *table, gt_entity entity);

/* The lowest free index, or with `highest` the highest, or GT_MAX_ENTITIES. */
gt_entity gti_entities_free_index(const gti_entities *table, bool highest);

/* The lowest living index that is at least `from`, or GT_MAX_ENTITIES. */
gt_entity gti_entities_next(const gti_entities *table, gt_entity from);

/* Hears that the indices from `first` up to `end` may have changed. Returning false stops. */
typedef bool gti_changed_fn(void *user, gt_entity first, gt_entity end);

/* Visits in ascending order what was stamped after a version. A range of more than one index has no
 * living entity. Returns false if it was stopped. */
bool gti_entities_changed(const gti_entities *table, uint64_t since, gti_changed_fn *visit,
                          void *user);

bool gti_entities_any_changed(const gti_entities *table, uint64_t since);

#endif
