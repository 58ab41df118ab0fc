/* An effect's definition. */
#ifndef GTI_EFFECT_DEFINE_EFFECT_H
#define GTI_EFFECT_DEFINE_EFFECT_H

#include "attribute/values.h"

#include <gametags/component.h>

/* A component type, a predicate or a magnitude. */
typedef struct gti_host_def {
    gti_hosted hosted;
    gt_component_desc desc;
    gt_predicate_fn *predicate;
    gt_magnitude_fn *magnitude;
} gti_host_def;

typedef enum gti_magnitude_kind {
    GTI_CONSTANT,
    GTI_FROM_CURVE,
    GTI_FROM_ATTRIBUTE,
    GTI_FROM_CALLER,
    GTI_FROM_HOST
} gti_magnitude_kind;

struct gt_magnitude {
    gti_magnitude_kind kind;
    uint32_t id; /* of the curve, attribute, tag or host function */
    float value; /* the constant, the scale or the coefficient */
    float pre;
    float post;
    bool from_target;
    bool follows;
    uint32_t fingerprint; /* the same everywhere for the same definition */
};

typedef struct gti_modifier {
    uint32_t attribute;
    gti_op op;
    gt_magnitude magnitude;
} gti_modifier;

typedef struct gti_stacking {
    bool is_enabled;
    bool by_source;
    bool restarts_period;
    bool denies_overflow;
    bool clears_on_overflow;
    enum {
        GTI_DURATION_REFRESH,
        GTI_DURATION_KEEP,
        GTI_DURATION_EXTEND
    } duration;
    enum {
        GTI_EXPIRE_ALL,
        GTI_EXPIRE_ONE,
        GTI_EXPIRE_REFRESH
    } expiry;
    enum {
        GTI_KEEP_LATEST,
        GTI_KEEP_FIRST,
        GTI_KEEP_HIGHEST
    } keep;
    uint32_t limit;
    const gt_effect_list *on_overflow;
} gti_stacking;

typedef struct gti_component {
    const gti_host_def *type;
    const void *data;
    uint32_t state_offset; /* in a running effect's data */
} gti_component;

typedef enum gti_hook_kind {
    GTI_HOOK_APPLIED,
    GTI_HOOK_EXECUTED,
    GTI_HOOK_CHANGED,
    GTI_HOOK_REMOVED,
    GTI_HOOK_WATCHED,
    GTI_HOOK_CAN_APPLY, /* this and the rest give an answer */
    GTI_HOOK_ADDED,
    GTI_HOOK_BLOCKS_EFFECT,
    GTI_HOOK_BLOCKS_ABILITY,
    GTI_HOOK_KINDS
} gti_hook_kind;

enum {
    GTI_MAX_WATCHES = 16
};

typedef struct gti_effect_def {
    gti_named named;
    gt_time duration; /* 0 if it is instant */
    gt_time period;
    gti_modifier *modifiers;
    uint32_t modifier_count;
    uint32_t
        data_size;     /* of a running one: a magnitude for each modifier, then components' state */
    uint64_t modified; /* a bit for each attribute that it modifies, by id modulo 64 */
    bool is_lasting;   /* it changes current values, where others change bases */
    bool is_attentive; /* it follows, watches or blocks something */
    bool has_cues;
    bool ticks_plainly; /* a tick adds to one attribute, and does nothing else */
    bool executes_on_apply;
    bool follows; /* some magnitude does */
    bool follows_source;
    enum {
        GTI_UNINHIBIT_KEEP,
        GTI_UNINHIBIT_RESTART,
        GTI_UNINHIBIT_EXECUTE
    } on_uninhibit;
    uint32_t hooks[GTI_HOOK_KINDS]; /* a bit for each component that has one of that kind */
    gti_component *components;
    size_t component_count;
    gti_stacking stacking;
    /* These are the library's own sets, so equal ones have one address. */
    const gt_container *asset_tags;
    const gt_container *target_tags;
    const gt_container *cues;
    size_t watch_count;
    const gt_query *watches[GTI_MAX_WATCHES];
} gti_effect_def;

struct gt_effect_match {
    const gt_query *asset_tags;
    const gt_query *target_tags;
    uint32_t effect;
    const gt_effect_match *next; /* an alternative */
};

struct gt_predicate_list {
    size_t count;
    const gti_host_def *items[];
};

void gti_define_effect(gt_setup *setup, const gt_value *value, gti_named *def);
void gti_setup_read_magnitude(gt_setup *setup, const gt_value *value, gt_magnitude *magnitude);

bool gti_effect_matches(const gti_effect_def *def, const gt_effect_match *match);

/* Whether a magnitude that was captured under another definition still stands. One that depends
 * only on definitions is worked out again, so that tuning shows at once. */
static inline bool gti_keeps_capture(const gt_magnitude *magnitude, uint32_t old_fingerprint) {
    return magnitude->fingerprint == old_fingerprint &&
           (magnitude->kind == GTI_FROM_ATTRIBUTE || magnitude->kind == GTI_FROM_HOST);
}

#endif
