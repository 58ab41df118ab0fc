/* Ties: what was applied with `until_end`, and is taken back when its owner ends.
 *
 * An owner is an effect or a run of an ability, and its ties lie with the entity that has it. A tie
 * whose effect has gone does nothing, and is dropped when the list has doubled.
 *
 * An application to a full stack is tied too, and leaves a *spare*: a tie with no owner, which lies
 * with the stack's target. Spares are taken back before stacks are. */
#ifndef GTI_EFFECT_RUN_TIES_H
#define GTI_EFFECT_RUN_TIES_H

#include "effect/run/running.h"

#define GTI_UNTIED "what applied it has ended"

typedef struct gti_tie_item {
    uint64_t owner;
    uint64_t effect;
    uint64_t stacks;
} gti_tie_item;

/* By owner, and then by effect. */
typedef struct gti_tie_list {
    struct gti_tie_list *next; /* of those that wait */
    uint32_t cause;
    size_t count;
    size_t capacity;
    gti_tie_item items[];
} gti_tie_list;

typedef struct gti_tie_part {
    gti_part part;
    gti_tie_list *list; /* or NULL */
} gti_tie_part;

typedef struct gti_ties {
    gti_tie_list *first; /* those of despawned entities, which wait */
    gti_tie_list *last;
    bool has_any; /* ever */
    /* Whether an owner that is no effect is there. */
    bool (*has_owner)(const gt_world *world, gt_entity entity, uint64_t owner);
} gti_ties;

extern const gti_subsystem gti_tie_subsystem;

static inline gti_ties *gti_ties_of(const gt_world *world) {
    return world->states[GTI_TIE_SUBSYSTEM];
}

/* Ties one application to an owner on a living entity, or returns false. */
bool gti_tie(gt_world *world, gt_entity entity, uint64_t owner, const gti_running *applied,
             bool added_stack);

/* Gives a living entity a tie as another world has it, or returns false. */
bool gti_tie_again(gt_world *world, gt_entity entity, gti_tie_item tie);

void gti_untie_some(gt_world *world, gt_entity entity, uint64_t owner);

/* Takes back what an owner applied. */
static inline void gti_untie(gt_world *world, gt_entity entity, uint64_t owner) {
    if (gti_ties_of(world)->has_any) {
        gti_untie_some(world, entity, owner);
    }
}

/* The same for all owners of one despawned entity, or returns false if none waits. */
bool gti_untie_despawned(gt_world *world);

#endif
