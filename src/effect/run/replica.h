/* Replicas: effects that only show what a server has. They lie among an entity's own, after them,
 * but execute, modify and grant nothing, and are in no snapshot. None of this runs a hook. */
#ifndef GTI_EFFECT_RUN_REPLICA_H
#define GTI_EFFECT_RUN_REPLICA_H

#include "effect/run/running.h"

/* One that is in no list, on a living entity, with room for its events; or NULL. Fill it in, and
 * free or add it. */
gti_running *gti_replica_make(gt_world *world, const gti_effect_def *def, gt_entity entity);

void gti_replica_add(gt_world *world, gti_running *replica, bool was_running, const char *why_off);

/* Sets what has events. */
void gti_replica_update(gt_world *world, gti_running *replica, uint32_t stacks, bool is_on,
                        const char *why_off);

/* With no `reason` it has expired. */
void gti_replica_remove(gt_world *world, gti_running *replica, const char *reason);

/* A handle for something that a server told of. */
static inline uint64_t gti_next_replica_id(gt_world *world) {
    return GTI_REPLICA_IDS + ++gti_effects_of(world)->replica_count;
}

#endif
