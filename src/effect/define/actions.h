/* Actions: what an effect's lists and an ability's steps can do. */
#ifndef GTI_EFFECT_DEFINE_ACTIONS_H
#define GTI_EFFECT_DEFINE_ACTIONS_H

#include "effect/define/effect.h"

struct gti_running;

/* A kind of action that a later layer adds, under its key. */
typedef struct gti_action_type {
    gti_hosted hosted;
    const char *keys;  /* all that its object may have */
    bool is_for_owner; /* in an ability, by default */
    const void *(*read)(gt_setup *setup, const gt_value *object);
    gt_status (*run)(gt_world *world, const struct gti_running *actor, gt_entity entity,
                     const void *data);
} gti_action_type;

/* In the order of their keys. */
typedef enum gti_action_kind {
    GTI_ACTION_APPLY,
    GTI_ACTION_REMOVE,
    GTI_ACTION_SEND,
    GTI_ACTION_CUE,
    GTI_ACTION_ADDED
} gti_action_kind;

typedef struct gti_given_value {
    gt_tag tag;
    const gt_magnitude *magnitude;
} gti_given_value;

typedef struct gti_action {
    gti_action_kind kind;
    bool is_at_source;
    bool lasts_until_end;
    uint32_t id;                /* of the effect or the channel */
    const gt_magnitude *when;   /* this and the next may be NULL */
    const gt_magnitude *number; /* the level, the stacks or the amount */
    const gt_effect_match *match;
    const gti_given_value *values;
    size_t value_count;
    const gti_action_type *type;
    const void *data;
} gti_action;

struct gt_action_list {
    size_t count;
    gti_action items[];
};

/* Where an action stands. */
typedef enum gti_action_place {
    GTI_IN_RUNNING_EFFECT,
    GTI_IN_INSTANT_EFFECT,
    GTI_IN_ENDING,
    GTI_IN_ABILITY
} gti_action_place;

/* `other_keys` are those that the caller would have taken in an action's place, as in " wait". */
void gti_setup_action(gt_setup *setup, const gt_value *value, gti_action_place place,
                      const char *other_keys, gti_action *action);

#endif
