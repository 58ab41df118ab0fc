/* Changes to any number of entities, which happen together or not at all. */
#ifndef GTI_WORLD_PLAN_H
#define GTI_WORLD_PLAN_H

#include "base/array.h"

#include <gametags/world.h>

/* What happens to one holding. The part of `amount` that is neither added nor granted is *kept* by
 * a part of the library that has its own books, so users cannot take it away. */
typedef struct gti_change {
    uint16_t id;
    int8_t added;    /* -1, 0 or 1 */
    int32_t granted; /* negative to take away, as is the next */
    int32_t amount;  /* in all */
} gti_change;

typedef GTI_ARRAY(gti_change) gti_change_list;

typedef enum gti_fate {
    GTI_LIVES,
    GTI_DIES,
    GTI_REBORN /* dies, and another takes its index */
} gti_fate;

/* One entity's steps: one for each tag, each valid and taking no more than is there. Unless it
 * simply lives on, they take away all that it had. */
typedef struct gti_edit {
    gt_entity entity;
    gti_fate fate;
    size_t first;
    size_t count;
    bool sets_order; /* its tags are then listed in the order of the steps */
    /* These two count in the first edit, for all. A trial is undone at once, with no events: the
     * memory that it needed is then there for the real change. One that cannot fail only takes
     * away, and goes ahead even if its events find no room, leaving that error to the outermost
     * call. */
    bool is_trial;
    bool cannot_fail;
    bool was_alive; /* filled in when it is applied */
} gti_edit;

/* Applies edits of distinct entities as one change with its events, or fails with nothing changed.
 */
gt_status gti_world_edit(gt_world *world, gti_edit *edits, size_t count, const gti_change *changes);

/* The same for one entity, which is brought to life. */
gt_status gti_world_change(gt_world *world, gt_entity entity, const gti_change *changes,
                           size_t count);

/* Builds edits. A failure to grow sticks, and applying reports it. All zero is empty. */
typedef struct gti_plan {
    GTI_ARRAY(gti_edit) edits;
    gti_change_list changes;
    bool failed;
} gti_plan;

/* Starts an entity's edit. */
void gti_plan_entity(const gt_world *world, gti_plan *plan, gt_entity entity, gti_fate fate);

/* Adds a step to it, merged with an earlier one for the same tag. */
void gti_plan_step(const gt_world *world, gti_plan *plan, gti_change change);

/* Adds the steps that take away what was added and granted to it, and with `kept_too` the rest. */
void gti_plan_losses(const gt_world *world, gti_plan *plan, bool kept_too);

/* Adds steps for what is kept on an entity that lives on. */
typedef void gti_plan_kept_fn(const gt_world *world, gti_plan *plan, gt_entity entity,
                              const void *user);

/* Plans afresh that only the entities of `wanted` live, with only what it adds and grants, in its
 * order. That is a plan for an empty world, in ascending order. `plan_kept` may be NULL. */
void gti_plan_replacement(const gt_world *world, gti_plan *plan, const gti_plan *wanted,
                          gti_plan_kept_fn *plan_kept, const void *user);

gt_status gti_plan_apply(gt_world *world, gti_plan *plan);

static inline void gti_plan_clear(gti_plan *plan) {
    plan->edits.count = plan->changes.count = 0;
    plan->failed = false;
}

void gti_plan_free(const gt_world *world, gti_plan *plan);

#endif
