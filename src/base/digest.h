/* A hash that is the same in every process and on every platform, for peers to compare. */
#ifndef GTI_BASE_DIGEST_H
#define GTI_BASE_DIGEST_H

#include "base/compiler.h"
#include "base/span.h"

/* The finaliser of SplitMix64. */
static inline uint64_t gti_scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint64_t gti_digest(uint64_t digest, uint64_t value) {
    return gti_scramble((digest ^ value) + 0x9E3779B97F4A7C15U + (digest << 6));
}

static inline uint64_t gti_digest_pair(uint64_t digest, uint32_t high, uint32_t low) {
    return gti_digest(digest, (uint64_t)high << 32 | low);
}

static inline uint64_t gti_digest_bytes(uint64_t digest, gti_span bytes, bool ignores_case) {
    for (size_t start = 0; start < bytes.length; start += 8) {
        uint64_t word = 0;
        for (size_t i = start; i < gti_min(start + 8, bytes.length); i++) {
            word = word << 8 | (ignores_case ? gti_fold(bytes.text[i]) : (uint8_t)bytes.text[i]);
        }
        digest = gti_digest(digest, word);
    }
    return gti_digest(digest, bytes.length);
}

#endif
