/* Attributes' definitions, and what follows from all of them together. */
#ifndef GTI_ATTRIBUTE_DEFINE_H
#define GTI_ATTRIBUTE_DEFINE_H

#include "library/library.h"

#include <gametags/attribute.h>

typedef struct gti_limit {
    uint32_t attribute; /* or 0 for `value` */
    float value;
} gti_limit;

/* In the order of their words in the file. */
typedef enum gti_on_limit_change {
    GTI_LIMIT_CLAMPS,
    GTI_LIMIT_SCALES,
    GTI_LIMIT_KEEPS
} gti_on_limit_change;

typedef struct gti_attribute_def {
    gti_named named;
    float base;
    gti_limit limits[2]; /* min and max */
    gti_on_limit_change on_limit_change;
    uint32_t handler; /* an effect, or 0 */
    gti_seen_by seen_by;
} gti_attribute_def;

/* How an archetype's definition starts. */
typedef struct gti_starts_def {
    gti_named named;
    uint32_t extends; /* or 0 */
    const gt_attribute_value *values;
    size_t count;
} gti_starts_def;

/* All that a change needs to know of an attribute, in one place. */
typedef struct gti_attribute_rule {
    gti_limit limits[2];
    float start;            /* its base, within its limits */
    uint16_t rank;          /* its place in `order` */
    uint16_t first_limited; /* where those that it limits are in `limited` */
    uint16_t limited_count;
    uint8_t on_limit_change;
    uint8_t seen_by;
    bool is_plain; /* it limits none, does not scale, and has no handler */
    uint32_t handler;
} gti_attribute_rule;

typedef struct gti_value {
    uint16_t id;
    uint16_t flags;
    float base;
    float current;
} gti_value;

/* An entity's part. */
typedef struct gti_values {
    gti_part part;
    uint16_t count;
    uint16_t dirty_count;
    uint64_t low_ids;     /* a bit for each id below 64 that it has */
    gt_entity next_dirty; /* plus 1, or 0 */
    uint16_t archetype;   /* whose starting values it has, or 0 */
    bool is_archetype_served;
    gti_value items[]; /* by rising id */
} gti_values;

typedef struct gti_start {
    uint16_t id;
    bool is_named; /* by the archetype, as opposed to limited by what that names */
    float given;
    float value; /* within its limits */
} gti_start;

/* The starting values that an archetype may change. */
typedef struct gti_starts {
    const gti_values *by_id;
    const gti_start *in_order; /* the plan's */
    size_t count;
} gti_starts;

typedef struct gti_attribute_plan {
    size_t count;
    const gti_attribute_rule *rules; /* by id */
    const uint16_t *order;           /* ids, each after its limits, and otherwise by name */
    const uint16_t *limited;
    uint64_t digest; /* of the names and starting values */
    size_t archetype_count;
    const gti_starts *starts; /* by archetype */
} gti_attribute_plan;

void gti_define_attribute(gt_setup *setup, const gt_value *value, gti_named *def);
const void *gti_plan_attributes(gt_setup *setup, const gt_value *definitions);
void gti_plan_starts(gt_setup *setup, gti_attribute_plan *plan);

/* Fails at a value, which may be NULL, that needs the value of an attribute with a handler. */
void gti_setup_fail_handled(gt_setup *setup, const gt_value *value, const gti_attribute_def *def);

/* The library's plan as it is now. */
const gti_attribute_plan *gti_attribute_plan_of(const gt_effect_library *library);

#endif
