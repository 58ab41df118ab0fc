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

/* Eight bytes with A-Z folded. A few signs fold too, which costs only a rare collision. */
static inline uint64_t gti_hash_word(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word | (word & 0x4040404040404040U) >> 1;
}

static inline uint64_t gti_hash_pair(const char *text, uint64_t key) {
    return gti_hash_mix(gti_hash_word(text) ^ key, gti_hash_word(text + 8) ^ 0xC2B2AE3D27D4EB4FU);
}

/* The same for text that differs only in the case of A-Z. */
GTI_INLINE uint64_t gti_hash_text(gti_span span) {
    const char *text = span.text;
    uint64_t hash = 0x9E3779B97F4A7C15U * (span.length + 1);
    if (GTI_UNLIKELY(span.length < 16)) {
        char padded[16] = {0};
        if (span.length >= 8) {
            memcpy(padded, text, 8);
            memcpy(padded + 8, text + span.length - 8, 8);
        } else {
            memcpy(padded, text, span.length);
        }
        return gti_hash_u64(gti_hash_pair(padded, hash));
    }
    /* Windows overlap at the end, so every usual length takes one round and the same branches. */
    size_t last = span.length - 16;
    for (size_t at = 0; at < span.length; at += 48) {
        hash = gti_hash_pair(text + gti_min(at, last), hash) ^
               gti_hash_pair(text + gti_min(at + 16, last), hash + 0x8EBC6AF09C88C6E3U) ^
               gti_hash_pair(text + gti_min(at + 32, last), ~hash);
    }
    return hash;
}

#endif
