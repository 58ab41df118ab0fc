/* Floats that give the same bits on every platform. */
#ifndef GTI_BASE_FLOATS_H
#define GTI_BASE_FLOATS_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Every platform must round alike, so no multiply and add may be fused. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

static inline bool gti_is_finite(float value) {
    return value >= -FLT_MAX && value <= FLT_MAX;
}

static inline uint32_t gti_float_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float gti_float_of(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Marks a value that has yet to be worked out. It is not a number, so no result can equal it. */
static inline float gti_unset_float(void) {
    return gti_float_of(0x7FC00000U);
}

static inline bool gti_is_set(float value) {
    return (gti_float_bits(value) & 0x7FFFFFFFU) <= 0x7F800000U;
}

/* If the bounds cross, the upper one wins. */
static inline float gti_clamp(float value, float least, float most) {
    value = value < least ? least : value;
    return value > most ? most : value;
}

#endif
