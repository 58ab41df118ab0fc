/* What can happen to an effect. All of it is called inside the world's bracket, and may run hooks
 * unless it says otherwise. */
#ifndef GTI_EFFECT_RUN_LIFE_H
#define GTI_EFFECT_RUN_LIFE_H

#include "effect/run/events.h"
#include "effect/run/hooks.h"

/* Applies effects as one that is under way was. A failure waits for the outermost call. */
void gti_apply_inherited(gt_world *world, const gti_running *like, const gt_effect_list *list);

/* Changes base values. */
void gti_execute(gt_world *world, gti_running *running);

/* Switches it on or off as its components say. */
void gti_update_switch(gt_world *world, gti_running *running);

/* Changes the tags that its target holds because of it. Either set may be NULL. It runs no hook. */
gt_status gti_change_grants(gt_world *world, gt_entity target, const gt_container *from,
                            const gt_container *to);

/* Checks that granting its tags would succeed, and makes room for that. */
gt_status gti_try_grants(gt_world *world, const gti_running *running);

void gti_remove(gt_world *world, gti_running *running, bool has_expired, const char *reason);

/* Takes it away with no hook and no change of tags, and leaves its removed hooks for later. */
void gti_orphan(gt_world *world, gti_running *running, const char *reason);

/* Removes those on an entity that fit a pattern, other than `except`. */
void gti_remove_matching(gt_world *world, gt_entity entity, const gt_effect_match *match,
                         const gti_running *except, const char *reason);

/* When its period, started now, would end. */
static inline gt_time gti_first_tick(const gt_world *world, const gti_running *running) {
    return running->def->period > 0 ? world->clock.state.now + running->def->period : GT_TIME_NEVER;
}

/* The attributes' hook for when an entity's entries move. */
void gti_forget_ticked_values(gt_world *world, gt_entity entity);

/* Following. These run no hook. */

/* The attributes' hook: it tells listeners, and works out again what follows that attribute. */
void gti_on_attribute_change(gt_world *world, const gti_attribute_change *change);

/* Fails if this application, in place of `replaced` if that is not NULL, would make an attribute
 * follow itself. */
gt_status gti_check_follow_cycle(gt_world *world, const gti_running *application,
                                 const gti_running *replaced);

/* The subsystem's functions. */

void gti_effects_on_timer(gt_world *world, gti_timer *timer);
void gti_effects_react(gt_world *world, gt_entity entity);
void gti_effects_forget(gt_world *world, gt_entity entity);
bool gti_effects_before_events(gt_world *world);
void gti_effects_reload(gt_world *world);
void gti_effects_commit_load(gt_world *world);

extern const gti_subsystem gti_effect_subsystem;

#endif
