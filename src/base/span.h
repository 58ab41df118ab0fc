/* Counted text that belongs to someone else, and the one rule for letter case: only A-Z fold. */
#ifndef GTI_BASE_SPAN_H
#define GTI_BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct gti_span {
    const char *text; /* never NULL when made by the two calls below */
    size_t length;
} gti_span;

static inline gti_span gti_span_n(const char *text, size_t length) {
    return text ? (gti_span){text, length} : (gti_span){"", 0};
}

static inline gti_span gti_span_of(const char *text) {
    return gti_span_n(text, text ? strlen(text) : 0);
}

static inline const char *gti_span_end(gti_span span) {
    return span.text + span.length;
}

static inline gti_span gti_span_between(const char *start, const char *end) {
    return (gti_span){start, (size_t)(end - start)};
}

static inline unsigned char gti_fold(char c) {
    unsigned char byte = (unsigned char)c;
    return byte >= 'A' && byte <= 'Z' ? (unsigned char)(byte + ('a' - 'A')) : byte;
}

static inline bool gti_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool gti_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* The first is the lowest, on any machine. */
static inline uint64_t gti_eight_bytes(const char *at) {
    const unsigned char *b = (const unsigned char *)at;
    return b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static inline bool gti_span_equals(gti_span a, gti_span b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* Orders by lower-cased bytes. */
int gti_span_compare_folded(gti_span a, gti_span b);

static inline bool gti_span_equals_folded(gti_span a, gti_span b) {
    return a.length == b.length && gti_span_compare_folded(a, b) == 0;
}

/* Whether it is this word, in any case. */
static inline bool gti_span_is(gti_span span, const char *word) {
    return gti_span_equals_folded(span, gti_span_of(word));
}

/* Without white space at either end. */
gti_span gti_span_trim(gti_span span);

/* Reads the whole span as a decimal number of at most `most`. */
bool gti_span_to_u32(gti_span span, uint32_t most, uint32_t *value);

#endif
