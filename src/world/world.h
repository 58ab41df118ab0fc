/* A world's layout. */
#ifndef GTI_WORLD_WORLD_H
#define GTI_WORLD_WORLD_H

#include "base/sparse.h"
#include "tag/container.h"
#include "world/bus.h"
#include "world/events.h"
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

struct gt_world {
    gti_sparse records;
    gti_index index;
    gti_pool pool;
    gt_allocator pooled; /* the same pool */
    gt_registry *registry;
    const gti_index_kernels *kernels;
    /* Scratch for the call under way. The second has room for the steps that would empty any
     * entity, so that with nobody listening, taking tags away never allocates. */
    gti_change_list changes;
    gti_change_list losses;
    gti_listeners listeners;
    gti_events events;
    gti_bus bus;
    void *user;
    gt_release_fn *release;
    gt_error error;
};

_Static_assert(GTI_SPARSE_LIMIT == GT_MAX_ENTITIES, "every entity has a place in the table");

static inline gti_record *gti_record_of(const gt_world *world, gt_entity entity) {
    return gti_sparse_get(&world->records, entity);
}

/* Fails unless it is one entity's index. */
gt_status gti_check_entity(gt_entity entity, gt_error *error);

/* The same, but GT_ENTITY_ANY will do, and there has to be a function. */
gt_status gti_check_listener(gt_entity entity, bool has_fn, gt_error *error);

/* Brings the entity to life and applies every step as one change, with its events, or fails with
 * nothing changed. The steps' tags are valid, and take away no more than their holder has. */
gt_status gti_world_change(gt_world *world, gt_entity entity, const gti_change *changes,
                           size_t count);

/* Who hears this tag on this entity. */
gti_walk gti_walk_tag_listeners(const gt_world *world, gt_entity entity, uint16_t id,
                                uint64_t horizon);

/* Removes the entity's listeners up to this id. */
void gti_world_drop_listeners(gt_world *world, gt_entity entity, uint64_t horizon);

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
