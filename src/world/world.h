/* A world's layout. */
#ifndef GTI_WORLD_WORLD_H
#define GTI_WORLD_WORLD_H

#include "base/sparse.h"
#include "tag/container.h"
#include "world/bus.h"
#include "world/events.h"
#include "world/extras.h"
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
    uint32_t birth; /* tells it from others that had its index */
    uint16_t capacity;
    gti_holding holdings[]; /* one for each explicit tag, in the same order */
} gti_record;

enum {
    GTI_JOURNAL_LENGTH = 16384
};

/* The entities that changed lately, kept while anyone reads it. A reader that falls further behind
 * than its length looks at every entity instead. */
typedef struct gti_journal {
    gt_entity *entities; /* a ring, from the pool */
    uint64_t count;
    size_t readers;
} gti_journal;

struct gti_saver;
struct gti_loader;

/* How the layer of effects, which this one cannot see, takes part in a world. */
typedef struct gti_world_module {
    const gti_extras_module *extras;
    /* Its memory in the pool needs no freeing. */
    void (*destroy)(gt_world *world);
    /* After the entity's tags went. It must run no callback. */
    void (*entity_died)(gt_world *world, gt_entity entity);
    /* Does one thing that had to wait for a callback to be allowed, or returns false. */
    bool (*finish_one)(gt_world *world);
    void (*deliver)(gt_world *world, uint32_t index, uint64_t horizon);
    /* Writes the content of its section of a save. */
    void (*save)(struct gti_saver *saver, const gt_world *world);
    /* Reads that section, if it is the open one, and replaces its own state and the tags together.
     */
    gt_status (*load)(struct gti_loader *loader, gt_world *world, const gti_plan *wanted);
} gti_world_module;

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
    gti_plan restoring; /* scratch too, kept so that rolling back does not allocate */
    gti_listeners listeners;
    gti_events events;
    gti_bus bus;
    gti_journal journal;
    uint32_t births;
    const gti_world_module *module;
    struct gti_effects *effects; /* the module's */
    bool is_replaying;
    int64_t replays_until; /* the latest time that the clock had reached before a restore */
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

gt_status gti_fail_count(gt_world *world, gt_entity entity, uint16_t id);

/* Tells the journal that something about an entity changed. */
static inline void gti_world_note_change(gt_world *world, gt_entity entity) {
    if (world->journal.readers > 0) {
        world->journal.entities[world->journal.count++ % GTI_JOURNAL_LENGTH] = entity;
    }
}

/* A watcher that only its owner can remove, or none when memory is exhausted. */
gt_listener gti_world_watch_internally(gt_world *world, gt_entity entity, const gt_query *query,
                                       gt_watch_fn *fn, void *user);

/* Who hears this tag on this entity. */
gti_walk gti_walk_tag_listeners(const gt_world *world, gt_entity entity, uint16_t id,
                                uint64_t horizon);

/* Removes the entity's listeners up to this id. */
void gti_world_drop_listeners(gt_world *world, gt_entity entity, uint64_t horizon);

/* The holding of exactly this tag, or NULL. `record` may be NULL. */
const gti_holding *gti_record_holding(const gti_record *record, gt_tag tag);

/* A tag's count, with its descendants'. */
uint32_t gti_record_count(const gt_registry *registry, const gti_record *record, uint16_t id);

/* The step that takes away what was added and granted of one holding, or with `kept_too` all. */
static inline gti_change gti_record_loss(const gti_record *record, size_t position, bool kept_too) {
    const gti_holding *holding = &record->holdings[position];
    return (gti_change){gti_container_ids(&record->tags)[position], (int8_t)-holding->added,
                        -holding->granted,
                        kept_too ? -holding->count : -holding->added - holding->granted};
}

/* Puts the tags that these steps name first, in their order. */
void gti_record_reorder(gti_record *record, const gti_change *steps, size_t count);

/* These keep the record and the index in step, and check nothing. */

/* Brings an entity to life, or returns false with nothing changed. */
bool gti_record_create(gt_world *world, gt_entity entity);

/* Forgets a living entity and its tags. */
void gti_record_destroy(gt_world *world, gt_entity entity);

/* Applies one step to a living entity, or returns false with nothing changed. Taking away never
 * fails. Adding may move the record. */
bool gti_record_change(gt_world *world, gt_entity entity, gti_change change);

#endif
