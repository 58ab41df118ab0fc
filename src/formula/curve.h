/* Curves: a value for each level. */
#ifndef GTI_FORMULA_CURVE_H
#define GTI_FORMULA_CURVE_H

#include "library/library.h"

typedef struct gti_curve_key {
    float level;
    float value;
} gti_curve_key;

typedef struct gti_curve_def {
    gti_named named;
    gti_curve_key *keys; /* at least one, by rising level */
    size_t count;
    bool is_stepped; /* each key holds until the next */
} gti_curve_def;

void gti_define_curve(gt_setup *setup, const gt_value *value, gti_named *def);

float gti_curve_at(const gti_curve_def *curve, float level);

#endif
