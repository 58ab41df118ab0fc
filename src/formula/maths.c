#include "formula/maths.h"

#define LN_2 0.693147180559945309417
#define ROOT_2 1.41421356237309504880

static uint64_t double_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double double_of(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Halving the exponent is right to 6%, and each round of Newton's method doubles the digits. */
float gti_sqrt(float x) {
    double root = double_of(double_bits(x) / 2 + ((uint64_t)1023 << 51));
    for (int round = 0; round < 4; round++) {
        root = (root + x / root) / 2;
    }
    return x > 0 ? (float)root : 0;
}

/* With the mantissa m near 1, ln m is twice the sum of t^n / n over odd n, for t = (m-1) / (m+1).
 */
static double log_2(double x) {
    int exponent = (int)(double_bits(x) >> 52) - 1023;
    double mantissa =
        double_of((double_bits(x) & (((uint64_t)1 << 52) - 1)) | (uint64_t)1023 << 52);
    if (mantissa > ROOT_2) {
        mantissa /= 2;
        exponent++;
    }
    double t = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 19; n > 0; n -= 2) {
        sum = sum * (t * t) + 1.0 / n;
    }
    return exponent + 2 * t * sum / LN_2;
}

/* By Taylor's series for what is left after a whole power of 2. */
static double exp_2(double x) {
    x = x < -200 ? -200 : x > 200 ? 200 : x;
    int whole = (int)(x + (x < 0 ? -0.5 : 0.5));
    double rest = (x - whole) * LN_2;
    double sum = 1;
    for (int n = 13; n > 0; n--) {
        sum = 1 + sum * (rest * (1.0 / n));
    }
    return sum * double_of((uint64_t)(1023 + whole) << 52);
}

float gti_pow(float x, float y) {
    if (x == 0) {
        return y == 0 ? 1 : 0;
    }
    double size = exp_2(y * log_2(gti_abs(x)));
    float result = size > FLT_MAX ? gti_float_of(0x7F800000U) : (float)size;
    return x < 0 && gti_truncate(y / 2) != y / 2 ? -result : result;
}
