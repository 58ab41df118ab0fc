/* The index kernels for SSE2, AVX2 and AVX-512. */
#include "world/kernels.h"

#ifdef GTI_X86_64
#include <immintrin.h>
#include <string.h>

#define KERNEL(name) name##_sse2
#define KERNEL_TARGET
typedef __m128i vector_sse2;
#define or_sse2 _mm_or_si128
#define and_sse2 _mm_and_si128
#define and_not_sse2(a, b) _mm_andnot_si128(b, a)

static size_t count_sse2(const gti_page *page) {
    __m128i total = _mm_setzero_si128();
    for (size_t i = 0; i < GTI_PAGE_WORDS; i += 2) {
        __m128i x = _mm_load_si128((const void *)&page->words[i]);
        x = _mm_sub_epi8(x, _mm_and_si128(_mm_srli_epi64(x, 1), _mm_set1_epi8(0x55)));
        x = _mm_add_epi8(_mm_and_si128(x, _mm_set1_epi8(0x33)),
                         _mm_and_si128(_mm_srli_epi64(x, 2), _mm_set1_epi8(0x33)));
        x = _mm_and_si128(_mm_add_epi8(x, _mm_srli_epi64(x, 4)), _mm_set1_epi8(0x0F));
        total = _mm_add_epi64(total, _mm_sad_epu8(x, _mm_setzero_si128()));
    }
    return (size_t)_mm_cvtsi128_si64(_mm_add_epi64(total, _mm_srli_si128(total, 8)));
}

GTI_INLINE void store_eight_sse2(uint32_t *out, const uint64_t *positions, uint32_t base) {
    __m128i zero = _mm_setzero_si128();
    __m128i wide = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)positions), zero);
    __m128i bases = _mm_set1_epi32((int)base);
    _mm_storeu_si128((void *)out, _mm_add_epi32(_mm_unpacklo_epi16(wide, zero), bases));
    _mm_storeu_si128((void *)(out + 4), _mm_add_epi32(_mm_unpackhi_epi16(wide, zero), bases));
}

#include "world/kernels_vector.inc"

#define KERNEL(name) name##_avx2
#define KERNEL_TARGET GTI_TARGET(GTI_AVX2_FEATURES)
typedef __m256i vector_avx2;
#define or_avx2 _mm256_or_si256
#define and_avx2 _mm256_and_si256
#define and_not_avx2(a, b) _mm256_andnot_si256(b, a)

KERNEL_TARGET static size_t count_avx2(const gti_page *page) {
    size_t count = 0;
    for (size_t i = 0; i < GTI_PAGE_WORDS; i++) {
        count += (size_t)_mm_popcnt_u64(page->words[i]);
    }
    return count;
}

/* The base stays in a vector: filling one from an integer for each byte costs as much as the rest.
 */
KERNEL_TARGET GTI_INLINE uint32_t *store_word_avx2(uint32_t *out, const uint64_t *word,
                                                   uint32_t base) {
    __m256i bases = _mm256_set1_epi32((int)base);
    for (size_t i = 0; i < sizeof *word; i++) {
        unsigned byte = ((const uint8_t *)word)[i];
        __m256i wide =
            _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&gti_bit_positions[byte]));
        _mm256_storeu_si256((void *)out, _mm256_add_epi32(wide, bases));
        bases = _mm256_add_epi32(bases, _mm256_set1_epi32(8));
        out += (unsigned)_mm_popcnt_u32(byte);
    }
    return out;
}

#define KERNEL_OWN_STORE_WORD
#include "world/kernels_vector.inc"

#define KERNEL(name) name##_avx512
#define KERNEL_TARGET GTI_TARGET(GTI_AVX512_FEATURES)
#define KERNEL_OWN_KERNELS
typedef __m512i vector_avx512;
#define or_avx512 _mm512_or_si512
#define and_avx512 _mm512_and_si512
#define and_not_avx512(a, b) _mm512_andnot_si512(b, a)

KERNEL_TARGET static size_t count_avx512(const gti_page *page) {
    __m512i total = _mm512_setzero_si512();
    for (size_t i = 0; i < GTI_PAGE_WORDS; i += 8) {
        total = _mm512_add_epi64(total, _mm512_popcnt_epi64(_mm512_load_si512(&page->words[i])));
    }
    return (size_t)_mm512_reduce_add_epi64(total);
}

KERNEL_TARGET GTI_INLINE uint64_t used_words_avx512(const gti_page *page) {
    uint64_t used = 0;
    for (size_t i = 0; i < GTI_PAGE_WORDS; i += 8) {
        __m512i words = _mm512_load_si512(&page->words[i]);
        used |= (uint64_t)_mm512_test_epi64_mask(words, words) << i;
    }
    return used;
}

/* Compresses a word's bit positions into bytes, and widens them sixteen at a time. */
KERNEL_TARGET static void decode_avx512(const gti_page *page, uint32_t base, uint32_t *out,
                                        size_t count) {
    const __m512i positions = _mm512_set_epi64(
        0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
        0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
    for (uint64_t used = used_words_avx512(page); used != 0 && count > 0; used &= used - 1) {
        uint32_t word = gti_lowest_bit(used);
        uint64_t bits = page->words[word];
        /* Merging into `positions`, not zeroing, avoids a false dependency on some CPUs. */
        __m512i packed = _mm512_mask_compress_epi8(positions, bits, positions);
        __m512i bases = _mm512_set1_epi32((int)(base + word * 64));
        size_t left = gti_min((size_t)_mm_popcnt_u64(bits), count);
        count -= left;
        for (;; left -= 16, out += 16, packed = _mm512_alignr_epi32(packed, packed, 4)) {
            __m512i ids =
                _mm512_add_epi32(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed)), bases);
            _mm512_mask_storeu_epi32(out, (__mmask16)_bzhi_u32(UINT32_MAX, (unsigned)left), ids);
            if (left <= 16) {
                break;
            }
        }
        out += left;
    }
}

KERNEL_TARGET static size_t sift_avx512(gti_members in, gti_members other, bool keep,
                                        uint16_t *out) {
    size_t count = 0;
    for (size_t first = 0, at = 0; first < in.count; first += 32) {
        size_t lanes = gti_min(in.count - first, 32);
        __mmask32 inside = _bzhi_u32(UINT32_MAX, (unsigned)lanes);
        __m512i block = _mm512_maskz_loadu_epi16(inside, in.items + first);
        __m512i least = _mm512_set1_epi16(-1); /* 0 in a lane that has met its equal */
        for (uint16_t last = in.items[first + lanes - 1];
             at < other.count && other.items[at] <= last; at++) {
            least = _mm512_min_epu16(
                least, _mm512_xor_si512(block, _mm512_set1_epi16((short)other.items[at])));
        }
        __mmask32 kept = (_mm512_test_epi16_mask(least, least) ^ (keep ? inside : 0)) & inside;
        unsigned kept_count = (unsigned)_mm_popcnt_u32(kept);
        _mm512_mask_storeu_epi16(out + count, _bzhi_u32(UINT32_MAX, kept_count),
                                 _mm512_mask_compress_epi16(block, kept, block));
        count += kept_count;
    }
    return count;
}

#include "world/kernels_vector.inc"

#endif
