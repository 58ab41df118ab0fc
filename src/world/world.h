/* A world's layout. */
#ifndef GTI_WORLD_WORLD_H
#define GTI_WORLD_WORLD_H

#include "base/sparse.h"
#include "tag/container.h"
#include "world/index.h"

#include <gametags/world.h>

/* Why an entity holds one explicit tag. */
typedef struct gti_holding {
    uint16_t count;   /* in all; never 0 */
    uint16_t granted; /* of which by gt_world_grant */
    bool added;       /* and whether one is by gt_world_add */
} gti_holding;

/* A living entity. An ancestor's count is not stored: it is the sum over the holdings below it. */
typedef struct gti_record {
    gt_container tags;
    uint32_t total; /* of all the counts, which no single one can pass */
    uint32_t capacity;
    gti_holding holdings[]; /* one for each explicit tag, in the same order */
} gti_record;

/* Who is behind a count. */
typedef enum gti_holder {
    GTI_ADDED,
    GTI_GRANTED
} gti_holder;

/* A step of a change to one entity. */
typedef struct gti_change {
    uint16_t id;
    uint8_t holder; /* a gti_holder */
    int32_t amount; /* negative to take away */
} gti_change;

struct gt_world {
    gti_sparse records;
    gti_index index;
    gti_pool pool;
    gt_allocator pooled; /* the same pool */
    gt_registry *registry;
    const gti_index_kernels *kernels;
    GTI_ARRAY(gti_change) changes; /* scratch, for the call under way */
    void *user;
    gt_release_fn *release;
    gt_error error;
};

_Static_assert(GTI_SPARSE_LIMIT == GT_MAX_ENTITIES, "every entity has a place in the table");

static inline gti_record *gti_record_of(const gt_world *world, gt_entity entity) {
    return gti_sparse_get(&world->records, entity);
}

/* The holding of exactly this tag, or NULL. `record` may be NULL. */
const gti_holding *gti_record_holding(const gti_record *record, gt_tag tag);

/* A tag's count, with its descendants'. */
uint32_t gti_record_count(const gt_registry *registry, const gti_record *record, uint16_t id);

/* These keep the record and the index in step, and check nothing. */

/* Brings an entity to life, or returns false with nothing changed. */
bool gti_record_create(gt_world *world, gt_entity entity);

/* Forgets a living entity and its tags. */
void gti_record_destroy(gt_world *world, gt_entity entity);

/* Applies one step to a living entity, or returns false with nothing changed. Taking away never
 * fails. Adding may move the record. */
bool gti_record_change(gt_world *world, gt_entity entity, gti_change change);

#endif
