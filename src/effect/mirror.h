/* What a server says of attributes and effects. It stands apart from the state, so that snapshots,
 * saves and the hash leave it alone.
 *
 * A replica is an instance with no actor, which is why nothing can execute, switch or remove it. It
 * keeps the definition that it arrived under, so its removed hooks match its added ones. */
#ifndef GTI_EFFECT_MIRROR_H
#define GTI_EFFECT_MIRROR_H

#include "effect/state.h"

/* Replicas' ids start above this, which the local ones never reach, and stay below 2^63. */
#define GTI_REPLICA_IDS ((uint64_t)3 << 61)

typedef struct gti_mirrored_value {
    float base;
    float current;
    bool is_known;
} gti_mirrored_value;

typedef struct gti_replica {
    uint64_t remote;        /* its id on the server */
    gti_instance *instance; /* pinned */
} gti_replica;

/* One entity's. Its memory is from the pool. */
typedef struct gti_mirror {
    GTI_ARRAY(gti_mirrored_value) values; /* by id - 1, as far as the last that is known */
    GTI_ARRAY(gti_replica) replicas;      /* by rising `remote` */
    gt_entity entity;
} gti_mirror;

/* An extra, decoded. */
typedef struct gti_tidings {
    bool is_effect;
    uint32_t hash; /* of the name */
    float base;    /* these two are an attribute's, and the rest an effect's */
    float current;
    uint64_t id;
    gt_time time_left;
    float level;
    uint32_t stacks;
    bool is_on;
} gti_tidings;

/* What an extra that has been read says. */
gti_tidings gti_tidings_of(const gti_extra *extra);

static inline gti_mirror *gti_mirror_of(const gt_world *world, gt_entity entity) {
    const gti_effects *effects = gti_effects_of(world);
    return effects && effects->mirrors.by_entity.count > 0
               ? gti_map_get_pointer(&effects->mirrors.by_entity, entity)
               : NULL;
}

/* The server's value, or NULL. `mirror` may be NULL. */
static inline const gti_mirrored_value *gti_mirror_value(const gti_mirror *mirror,
                                                         uint32_t attribute) {
    return mirror && attribute <= mirror->values.count &&
                   mirror->values.items[attribute - 1].is_known
               ? &mirror->values.items[attribute - 1]
               : NULL;
}

/* An entity's own instances and then its replicas: the first, and the one after another. */
const gti_instance *gti_shown_first(const gt_world *world, gt_entity entity);
const gti_instance *gti_shown_next(const gti_instance *instance);

/* An instance or a replica, or NULL. */
const gti_instance *gti_shown_find(const gt_world *world, gt_active_effect active);

/* Until one of an instance's times, which may be GT_TIME_NEVER or past. */
static inline gt_time gti_time_until(const gt_world *world, gt_time time) {
    gt_time now = gt_world_time(world);
    return time == GT_TIME_NEVER ? time : time > now ? time - now : 0;
}

/* The parts of gti_extras_module, and all of it. */
bool gti_mirrors_stage(gt_world *world, gt_entity entity, const gti_extra *extras, size_t count);
bool gti_mirrors_reserve(gt_world *world, gti_plan *plan);
void gti_mirrors_settle(gt_world *world, bool keep);
extern const gti_extras_module gti_effect_extras;

/* Drops a dead entity's mirror. Its replicas join the orphans. */
void gti_mirror_bury(gt_world *world, gt_entity entity);

/* Runs the added hooks of one new replica, or returns false. */
bool gti_mirrors_greet_one(gt_world *world);

#endif
