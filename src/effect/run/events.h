/* Events and cues about effects. They wait in the world's queue. */
#ifndef GTI_EFFECT_RUN_EVENTS_H
#define GTI_EFFECT_RUN_EVENTS_H

#include "effect/run/running.h"

static inline bool gti_is_heard(const gt_world *world, gt_entity entity,
                                gt_effect_event_kind kind) {
    return gti_listeners_hear_kinds(&world->listeners, entity, 1U << kind);
}

/* These queue an event that is heard, and return it to be filled in, or NULL. `reason` may be NULL.
 */
gt_effect_event *gti_notify(gt_world *world, gt_effect_event_kind kind, gt_entity target,
                            const char *reason);
gt_effect_event *gti_notify_heard(gt_world *world, const gti_running *running,
                                  gt_effect_event_kind kind, const char *reason);

static inline void gti_notify_about(gt_world *world, const gti_running *running,
                                    gt_effect_event_kind kind, const char *reason) {
    if (gti_is_heard(world, running->target, kind)) {
        gti_notify_heard(world, running, kind, reason);
    }
}

void gti_notify_change(gt_world *world, const gti_attribute_change *change);

/* Queues a cue on each of these channels that is not in `except`, which may be NULL. */
void gti_send_cues(gt_world *world, const gti_running *running, gt_effect_event_kind kind,
                   const gt_container *channels, const gt_container *except);

/* Queues its own cues. */
static inline void gti_cue(gt_world *world, const gti_running *running, gt_effect_event_kind kind) {
    if (running->def->has_cues) {
        gti_send_cues(world, running, kind, running->def->cues, NULL);
    }
}

/* Makes room for this many cues, if anyone could hear them. */
bool gti_cues_reserve(gt_world *world, size_t count);

#endif
