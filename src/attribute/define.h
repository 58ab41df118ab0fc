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
} gti_attribute_def;

/* All that a change needs to know of an attribute, in one place. */
typedef struct gti_attribute_rule {
    gti_limit limits[2];
    float start;            /* its base, within its limits */
    uint16_t rank;          /* its place in `order` */
    uint16_t first_limited; /* where those that it limits are in `limited` */
    uint16_t limited_count;
    uint8_t on_limit_change;
    bool is_plain; /* it limits none, and does not scale */
} gti_attribute_rule;

typedef struct gti_attribute_plan {
    size_t count;
    const gti_attribute_rule *rules; /* by id */
    const uint16_t *order;           /* ids, each after its limits, and otherwise by name */
    const uint16_t *limited;
    uint64_t digest; /* of the names and starting values */
} gti_attribute_plan;

void gti_define_attribute(gt_setup *setup, const gt_value *value, gti_named *def);
const void *gti_plan_attributes(gt_setup *setup, const gt_value *values);

/* The library's plan as it is now. */
const gti_attribute_plan *gti_attribute_plan_of(const gt_effect_library *library);

#endif
