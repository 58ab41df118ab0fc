/* Hashes for tables in memory. They differ between platforms, so they are never stored or sent. */
#ifndef GTI_BASE_HASH_H
#define GTI_BASE_HASH_H

#include "base/compiler.h"
#include "base/span.h"

/* Both halves of the 128-bit product, combined. */
static inline uint64_t gti_hash_mix(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t straight = (a & 0xFFFFFFFFU) * (b & 0xFFFFFFFFU) + (a >> 32) * (b >> 32);
    uint64_t crossed = (a >> 32) * (b & 0xFFFFFFFFU) - (a & 0xFFFFFFFFU) * (b >> 32);
    return straight ^ (crossed << 32 | crossed >> 32);
#endif
}

static inline uint64_t gti_hash_u64(uint64_t value) {
    return gti_hash_mix(value ^ 0xA3B195354A39B70DU, 0x9E3779B97F4A7C15U);
}

enum {
    GTI_HASH_ROUND = 64 /* the most bytes that one round takes */
};

static inline uint64_t gti_word_at(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word;
}

/* Four words from the front and four from the back cover any length from 8 to 64, overlapping as
 * they must, so all those lengths take the same branches. This is where the nth from the front is.
 */
static inline size_t gti_word_offset(size_t length, size_t n) {
    return gti_min(n * 8, length - 8);
}

/* Setting a bit in every byte folds A-Z. Some other bytes fold too, which costs a rare collision.
 */
GTI_INLINE uint64_t gti_hash_round(gti_span text, uint64_t hash) {
    const uint64_t fold = 0x2020202020202020U;
    const char *back = gti_span_end(text) - 8;
    for (size_t n = 0; n < 4; n++) {
        size_t offset = gti_word_offset(text.length, n);
        hash = hash * 9 + gti_hash_mix((gti_word_at(text.text + offset) | fold) + text.length,
                                       gti_word_at(back - offset) | fold);
    }
    return gti_hash_mix(hash, 0x9E3779B97F4A7C15U);
}

/* The same for text that differs only in the case of A-Z. */
static inline uint64_t gti_hash_text(gti_span text) {
    uint64_t hash = 0;
    for (; text.length > GTI_HASH_ROUND; text.length -= GTI_HASH_ROUND) {
        hash =
            gti_hash_round((gti_span){gti_span_end(text) - GTI_HASH_ROUND, GTI_HASH_ROUND}, hash);
    }
    char padded[8] = {0};
    if (text.length < sizeof padded) {
        text = (gti_span){memcpy(padded, text.text, text.length), sizeof padded};
    }
    return gti_hash_round(text, hash);
}

#endif
