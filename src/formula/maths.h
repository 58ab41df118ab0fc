/* The functions of formulas. They use only the four operations, which round alike everywhere. */
#ifndef GTI_FORMULA_MATHS_H
#define GTI_FORMULA_MATHS_H

#include "base/floats.h"

static inline float gti_abs(float x) {
    return gti_float_of(gti_float_bits(x) & 0x7FFFFFFFU);
}

/* From 2^23 on, every float is whole. */
static inline float gti_truncate(float x) {
    return gti_abs(x) < 8388608.0F ? (float)(int32_t)x : x;
}

static inline float gti_floor(float x) {
    return gti_truncate(x) - (float)(gti_truncate(x) > x);
}

static inline float gti_ceil(float x) {
    return gti_truncate(x) + (float)(gti_truncate(x) < x);
}

/* Halves go away from zero. */
static inline float gti_round(float x) {
    float rest = x - gti_truncate(x);
    return gti_truncate(x) + (float)(rest >= 0.5F) - (float)(rest <= -0.5F);
}

/* `x` is finite, and not negative. */
float gti_sqrt(float x);

/* Both are finite. If `x` is negative `y` is whole, and if `x` is 0 `y` is not negative. */
float gti_pow(float x, float y);

#endif
