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
    GTI_VANISHES /* loses its tags to a restore, which sees to the rest */
} gti_fate;

/* One entity's steps: one for each tag, each valid and taking no more than is there. Unless it
 * simply lives on, they take away all that it had. */
typedef struct gti_edit {
    gt_entity entity;
    gti_fate fate;
    size_t first;
    size_t count;
    bool sets_order;  /* its tags are then listed in the order of the steps */
    bool is_restored; /* so subsystems have nothing to react to */
    bool was_alive;   /* this and the rest are filled in when it is staged */
    bool was_used;
    bool may_move_tags; /* it is watched, and a tag may appear or go */
} gti_edit;

/* Edits of distinct entities. */
typedef struct gti_edits {
    gti_edit *items;
    size_t count;
    const gti_change *changes;
    /* They only take away, and go ahead even if their events find no room. That error is then left
     * to the outermost call. */
    bool cannot_fail;
} gti_edits;

/* Applies edits as one change with its events, or fails with nothing changed. */
gt_status gti_world_edit(gt_world *world, gti_edits edits);

/* The same in steps, inside the bracket and with no other edit in between. After staging, those
 * that are to live do, and the memory that the rest needs is there. */
gt_status gti_edits_stage(gt_world *world, gti_edits edits);
void gti_edits_commit(gt_world *world, gti_edits edits);
void gti_edits_cancel(gt_world *world, gti_edits edits);

/* Commits them if there was room for the rest, or else cancels them and fails. */
gt_status gti_edits_finish(gt_world *world, gti_edits edits, bool has_room);

/* An edit of one entity, which is brought to life. */
gt_status gti_world_change(gt_world *world, gt_entity entity, const gti_change *changes,
                           size_t count);

/* The same for one step, which is short when nobody hears it. Adding what was added, or removing
 * what was not, does nothing. */
gt_status gti_world_change_one(gt_world *world, gt_entity entity, gti_change change,
                               bool cannot_fail);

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

static inline gti_edits gti_plan_edits(const gti_plan *plan) {
    return (gti_edits){plan->edits.items, plan->edits.count, plan->changes.items, false};
}

static inline void gti_plan_clear(gti_plan *plan) {
    plan->edits.count = plan->changes.count = 0;
    plan->failed = false;
}

void gti_plan_free(const gt_world *world, gti_plan *plan);

#endif
