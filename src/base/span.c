#include "base/span.h"

#include "base/compiler.h"

int gti_span_compare_folded(gti_span a, gti_span b) {
    size_t shared = gti_min(a.length, b.length);
    for (size_t i = 0; i < shared; i++) {
        int difference = gti_fold(a.text[i]) - gti_fold(b.text[i]);
        if (difference != 0) {
            return difference;
        }
    }
    return (a.length > b.length) - (a.length < b.length);
}

gti_span gti_span_trim(gti_span span) {
    while (span.length > 0 && gti_is_space(span.text[0])) {
        span.text++;
        span.length--;
    }
    while (span.length > 0 && gti_is_space(span.text[span.length - 1])) {
        span.length--;
    }
    return span;
}

bool gti_span_to_u32(gti_span span, uint32_t most, uint32_t *value) {
    uint64_t number = 0;
    for (size_t i = 0; i < span.length; i++) {
        if (!gti_is_digit(span.text[i])) {
            return false;
        }
        number = number * 10 + (uint64_t)(span.text[i] - '0');
        if (number > most) {
            return false;
        }
    }
    *value = (uint32_t)number;
    return span.length > 0;
}
