/* Replicas: effects that only show what a server has. They lie among an entity's own, after them,
 * but execute, modify and grant nothing, and are in no snapshot. None of this runs a hook. */
#ifndef GTI_EFFECT_RUN_REPLICA_H
#define GTI_EFFECT_RUN_REPLICA_H

#include "effect/run/running.h"

/* One that is in no list, on a living entity, or NULL. `count` is how many are being made together,
 * with it. Free it, or else add it. */
gti_running *gti_replica_make(gt_world *world, const gti_effect_def *def, gt_entity entity,
                              size_t count);

void gti_replica_add(gt_world *world, gti_running *replica);
void gti_replica_update(gt_world *world, gti_running *replica, uint32_t stacks, bool is_on,
                        gt_time expires);
void gti_replica_remove(gt_world *world, gti_running *replica);

#endif
