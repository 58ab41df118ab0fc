/* A world's layout. */
#ifndef GTI_WORLD_WORLD_H
#define GTI_WORLD_WORLD_H

#include "world/clock.h"
#include "world/entities.h"
#include "world/events/bus.h"
#include "world/events/events.h"
#include "world/index/index.h"
#include "world/pins.h"
#include "world/record.h"

/* An entity, as state refers to it. It stands for nobody once that one is despawned, whoever has
 * the index then. All zero is nobody. */
typedef struct gti_reference {
    gt_entity index;
    uint32_t birth;
} gti_reference;

/* The definitions that a world's subsystems run by. */
typedef struct gti_definitions {
    uint64_t edition; /* rises with each change */
    gti_pins pins;
    void (*leave)(gt_world *world); /* as the world is destroyed */
} gti_definitions;

/* What gt_world_hash worked out last time. Readers change it, under the lock. */
typedef struct gti_hash_cache {
    uint64_t version;
    uint64_t sum; /* of the records' hashes */
    uint64_t life_changes;
} gti_hash_cache;

/* An entity that a restore is changing. */
typedef struct gti_restoring {
    gt_entity entity;
    const struct gti_entity_image *image; /* or NULL */
    uint32_t old_birth;                   /* this and the next are 0 for none */
    uint32_t birth;
    bool is_used;
} gti_restoring;

typedef struct gti_rollback {
    gti_plan plan; /* scratch, as is the next, so that rolling back does not allocate */
    GTI_ARRAY(gti_restoring) entities;
    uint32_t birth; /* of the entity that subsystems are staging or restoring */
    gti_pins pins;
    /* The world equalled this taking of a snapshot at this version. */
    uint64_t restored_taking;
    uint64_t restored_version;
    bool is_replaying;
    uint64_t replays_until; /* the furthest that the clock had got before a restore */
} gti_rollback;

struct gt_world {
    gt_registry *registry;
    gti_events events;
    gti_clock clock;
    const gti_subsystem *subsystems[GTI_SUBSYSTEM_COUNT]; /* NULL until one is added */
    void *states[GTI_SUBSYSTEM_COUNT];                    /* each one's own */
    gti_definitions *definitions;                         /* or NULL */
    uint64_t edition;                                     /* of those, that it has taken on */
    gti_pool pool;
    gt_allocator pooled; /* the same pool */
    gti_listeners listeners;
    gti_entities entities;
    gti_index index;
    uint32_t last_birth;
    bool spawns_from_top; /* it has had a receiver, whose server has the low indices */
    /* In a rehearsal, where a client tries out what its server will do: the one entity that it is
     * about, plus 1. There the game's code never runs, and what a client cannot know has no value.
     */
    gt_entity rehearsed;
    uint64_t life_changes; /* how often a reference may have begun or ceased to stand for someone */
    uint64_t used_digest;  /* of the indices that live or once did */
    /* Scratch for the call under way. The second has room for the steps that would empty any
     * entity, so that with nobody listening, taking tags away never allocates. */
    gti_change_list changes;
    gti_change_list losses;
    gti_bus bus;
    gti_rollback rollback;
    gti_lock lock; /* for what readers change: the version, and the hash's cache */
    gti_hash_cache hash;
    void *user;
    gt_release_fn *release;
    gt_error error;
};

/* Runs the statement that follows for each subsystem that has this function. */
#define GTI_FOR_SUBSYSTEMS(world, id, function)                                                    \
    for (size_t id = 0; (id) < GTI_SUBSYSTEM_COUNT; (id)++)                                        \
        if ((world)->subsystems[id] && (world)->subsystems[id]->function)

extern const gti_subsystem gti_tag_subsystem;

static inline const gt_allocator *gti_world_allocator(const gt_world *world) {
    return &world->registry->allocator;
}

static inline gti_record *gti_record_of(const gt_world *world, gt_entity entity) {
    const gti_entity_page *page = gti_page_of(&world->entities, entity);
    return page ? page->branch.slots[entity & 63] : NULL;
}

/* Runs the statement that follows for each living entity, in ascending order. */
#define GTI_FOR_ENTITIES(world, entity)                                                            \
    for (gt_entity entity = gti_entities_next(&(world)->entities, 0); (entity) < GT_MAX_ENTITIES;  \
         (entity) = gti_entities_next(&(world)->entities, (entity) + 1))

/* Notes that something about a living entity changed. */
static inline void gti_world_stamp(gt_world *world, gt_entity entity) {
    gti_page_stamp(&world->entities, gti_page_of(&world->entities, entity), entity);
}

/* Returns a version that covers every change so far, and none that follows. Readers may call it. */
uint64_t gti_world_observe(const gt_world *world);

/* Whether the index was despawned, and has not been brought back. */
bool gti_world_is_gone(const gt_world *world, gt_entity entity);

/* Notes that an index is, or is not, among those that live or once did. Only the first can fail. */
bool gti_world_set_used(gt_world *world, gt_entity entity, bool is_used);

/* In a subsystem's `stage` or `restore`: the birth that the entity ends up with, or 0. */
static inline uint32_t gti_restored_birth(const gt_world *world) {
    return world->rollback.birth;
}

static inline uint32_t gti_world_next_birth(gt_world *world) {
    return world->last_birth = world->last_birth % UINT32_MAX + 1;
}

static inline gti_reference gti_reference_to(const gt_world *world, gt_entity entity) {
    const gti_record *record = gti_record_of(world, entity);
    return record ? (gti_reference){entity, record->birth} : (gti_reference){0};
}

/* Notes that another entity's state has come to hold a reference, which its hash depends on. */
static inline void gti_note_named(gt_world *world, gti_reference reference) {
    gti_record *record = gti_record_of(world, reference.index);
    if (record) {
        record->is_named = true;
    }
}

/* The entity, or GT_ENTITY_NONE. */
static inline gt_entity gti_resolve(const gt_world *world, gti_reference reference) {
    const gti_record *record = gti_record_of(world, reference.index);
    return record && record->birth == reference.birth ? reference.index : GT_ENTITY_NONE;
}

static inline void *gti_page_part(const gti_entity_page *page, gt_entity entity,
                                  gti_subsystem_id id) {
    return page && page->parts[id] ? page->parts[id][entity & 63] : NULL;
}

/* A subsystem's part of any index, or NULL. */
static inline void *gti_part_of(const gt_world *world, gt_entity entity, gti_subsystem_id id) {
    return gti_page_part(gti_page_of(&world->entities, entity), entity, id);
}

/* A living entity's part, made or moved to have at least this size, or NULL. New bytes are zero. */
void *gti_part_reserve(gt_world *world, gt_entity entity, gti_subsystem_id id, size_t size);

/* Has a subsystem's `react` called after a tag appears on a living entity or goes, or stops that.
 */
static inline void gti_world_set_watched(gt_world *world, gt_entity entity, gti_subsystem_id id,
                                         bool is_watched) {
    gti_record *record = gti_record_of(world, entity);
    record->watched_by = (uint8_t)((record->watched_by & ~(1U << id)) | (unsigned)is_watched << id);
}

/* Drops the columns that nobody asks about, or builds those that somebody has come to. */
void gti_world_meet_demand(gt_world *world);

gt_status gti_fail_entity(gt_entity entity, gt_error *error);

/* Fails unless it is one entity's index. */
static inline gt_status gti_check_entity(gt_entity entity, gt_error *error) {
    return entity < GT_MAX_ENTITIES ? GT_OK : gti_fail_entity(entity, error);
}

gt_status gti_fail_count(gt_world *world, gt_entity entity, uint16_t id);

/* Has every subsystem take on the library's definitions, inside the bracket. */
void gti_world_reload_subsystems(gt_world *world);

/* A hook that one world runs during a reload may write to another, which then goes first. */
static inline void gti_world_catch_up(gt_world *world) {
    if (GTI_UNLIKELY(world->edition != world->definitions->edition)) {
        gti_world_reload_subsystems(world);
    }
}

/* What the call that did so returns, given what the bracket did. */
gt_status gti_reload_status(gt_world *world, gt_status status);

/* The bracket around every call that may run a callback. */

static inline void gti_world_enter(gt_world *world) {
    world->events.depth++;
}

gt_status gti_world_finish(gt_world *world, gt_status status);

/* Closing the outermost delivers the events, sweeps the listeners, and turns `status` into any
 * failure that was kept for it. */
static inline gt_status gti_world_leave(gt_world *world, gt_status status) {
    if (world->events.depth == 1 && world->events.has_work) {
        return gti_world_finish(world, status);
    }
    world->events.depth--;
    return status;
}

#endif
