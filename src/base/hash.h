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

/* Eight bytes at `offset`, or the last eight if there are not so many. There are at least eight.
 * Overlapping at the end lets every usual length take the same branches. */
static inline uint64_t gti_word_near(const char *text, size_t length, size_t offset) {
    uint64_t word;
    memcpy(&word, text + gti_min(offset, length - 8), sizeof word);
    return word;
}

enum {
    GTI_HASH_ROUND = 48 /* the bytes that one round takes */
};

/* Setting a bit in every byte folds A-Z. Some other bytes fold too, which costs a rare collision.
 */
static inline uint64_t gti_hash_pair(gti_span text, size_t offset, uint64_t key) {
    const uint64_t fold = 0x2020202020202020U;
    return gti_hash_mix((gti_word_near(text.text, text.length, offset) | fold) ^ key,
                        (gti_word_near(text.text, text.length, offset + 8) | fold) ^
                            0xC2B2AE3D27D4EB4FU);
}

GTI_INLINE uint64_t gti_hash_round(gti_span text, size_t offset, uint64_t hash) {
    return gti_hash_pair(text, offset, hash ^ 0x9E3779B97F4A7C15U) +
           gti_hash_pair(text, offset + 16, hash ^ 0x8EBC6AF09C88C6E3U) +
           gti_hash_pair(text, offset + 32, hash ^ 0x589965CC75374CC3U);
}

/* The same for text that differs only in the case of A-Z. */
static inline uint64_t gti_hash_text(gti_span text) {
    uint64_t hash = text.length;
    char padded[8] = {0};
    if (text.length < sizeof padded) {
        text = (gti_span){memcpy(padded, text.text, text.length), sizeof padded};
    }
    for (size_t offset = 0; offset < text.length; offset += GTI_HASH_ROUND) {
        hash = gti_hash_round(text, offset, hash);
    }
    return hash;
}

#endif
