/* Working out an application's magnitudes, `let` and times.
 *
 * A lasting effect captures all that its formulas read, of both sides, and keeps their rolls. So it
 * can be worked out again, for other stacks or new definitions, and nothing else has to be saved.
 * A call that fails leaves its results alone, with the details in the world's error. */
#ifndef GTI_EFFECT_RUN_EVALUATE_H
#define GTI_EFFECT_RUN_EVALUATE_H

#include "effect/run/running.h"

gt_status gti_magnitude_worked_out(gt_world *world, const gti_running *running,
                                   const gt_magnitude *magnitude, float *value);

static inline gt_status gti_magnitude_of(gt_world *world, const gti_running *running,
                                         const gt_magnitude *magnitude, float *value) {
    if (magnitude->kind == GTI_CONSTANT) {
        *value = magnitude->value;
        return GT_OK;
    }
    return gti_magnitude_worked_out(world, running, magnitude, value);
}

/* The parts of a new application, in order. They write to its slots. */
gt_status gti_evaluate_lets(gt_world *world, gti_running *application);
gt_status gti_evaluate_times(gt_world *world, gti_running *application);
gt_status gti_evaluate_modifiers(gt_world *world, gti_running *application);

/* All of those, for an instant effect with no check in between. */
gt_status gti_evaluate_at_once(gt_world *world, gti_running *application);

/* A new evaluation of a periodic effect. A magnitude that `when` leaves out is unset. */
gt_status gti_evaluate_tick(gt_world *world, gti_running *running, float *magnitudes);

/* One modifier of a stored effect, after something that it follows has changed. */
gt_status gti_evaluate_follower(gt_world *world, gti_running *running, size_t modifier);

/* All of a stored effect that does not rest on a moment that has passed, and every unset slot. */
gt_status gti_evaluate_again(gt_world *world, gti_running *running);

/* Appends a formula with its numbers filled in. It only reads. */
void gti_text_add_filled(gti_text *text, const gt_world *world, const gti_running *running,
                         const gt_magnitude *magnitude);

#endif
