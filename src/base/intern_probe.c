/* The fast look-up, in plain C and for AVX-512.
 *
 * Whether a look-up hits cannot be predicted, so the usual cases take no branch on it: a miss goes
 * through the same steps with a stand-in entry. Whatever that leaves in doubt, such as a collision
 * or another letter case, goes to gti_intern_find. */
#include "base/intern_probe.h"

#include "base/cpu.h"
#include "base/hash.h"

typedef struct first_probe {
    const gti_entry *entry; /* the only one that is likely to match, or the stand-in */
    const char *text;       /* its text if the length is right, or else the wanted text itself */
    uint64_t doubt;         /* not 0 if the entry's value is no answer even when the texts agree */
} first_probe;

GTI_INLINE first_probe probe_once(const gti_intern_table *table, gti_span text, uint64_t hash) {
    static const gti_entry stand_in = {{0}, UINT32_MAX};
    static const gti_entry *const stand_in_slot = &stand_in;
    size_t group = (size_t)hash & table->mask;
    GTI_PREFETCH(table->entries + group * GTI_GROUP_SLOTS);
    uint64_t marks = gti_load_u64(&table->marks[group]);
    uint64_t matches = gti_intern_matches(marks, hash);
    size_t slot = group * GTI_GROUP_SLOTS + gti_lowest_bit(matches | (uint64_t)1 << 63) / 8;
    const gti_entry *entry =
        *(const gti_entry *const *)gti_choose(matches != 0, table->entries + slot, &stand_in_slot);
    bool same_length = entry->length == text.length;
    return (first_probe){entry, gti_choose(same_length, entry->text, text.text),
                         ((uint64_t)same_length - 1) & (matches | gti_intern_group_is_full(marks))};
}

static GTI_NOINLINE uint32_t value_by_search(const gti_intern *intern, gti_span text) {
    const gti_entry *entry = gti_intern_find(intern, text);
    return entry ? gti_load_u32(&entry->value) : 0;
}

static uint32_t value_portable(const gti_intern *intern, const gti_intern_table *table,
                               gti_span text) {
    if (GTI_UNLIKELY(text.length < 8 || text.length > GTI_HASH_ROUND)) {
        return value_by_search(intern, text);
    }
    first_probe probe = probe_once(table, text, gti_hash_round(text, 0));
    for (size_t n = 0; n < 4; n++) {
        size_t front = gti_word_offset(text.length, n);
        size_t back = text.length - 8 - front;
        probe.doubt |= (gti_word_at(text.text + front) ^ gti_word_at(probe.text + front)) |
                       (gti_word_at(text.text + back) ^ gti_word_at(probe.text + back));
    }
    return GTI_LIKELY(probe.doubt == 0) ? gti_load_u32(&probe.entry->value)
                                        : value_by_search(intern, text);
}

#ifdef GTI_X86_64
#include <immintrin.h>

/* The C library's strlen branches at 32 bytes, which is the usual length of a tag. Like it, this
 * reads past the terminator but never into another page. */
GTI_UNCHECKED_READS GTI_TARGET(GTI_AVX512_FEATURES) static size_t length_avx512(const char *text) {
    if (GTI_LIKELY((uintptr_t)text % 4096 <= 4096 - sizeof(__m512i))) {
        __m512i bytes = _mm512_loadu_si512(text);
        uint64_t ends = _mm512_testn_epi8_mask(bytes, bytes);
        if (GTI_LIKELY(ends != 0)) {
            return gti_lowest_bit(ends);
        }
    }
    return strlen(text);
}

/* Multiplies the halves of each word, after folding them and adding a key, and sums the products.
 */
GTI_TARGET(GTI_AVX512_FEATURES) GTI_INLINE uint64_t hash_bytes_avx512(__m512i bytes) {
    const __m512i keys = _mm512_set_epi64(
        0x2D358DCCAA6C78A5, 0x4B33A62ED433D4A3, 0x4D5A2DA51DE1AA47, 0x589965CC75374CC3,
        0x1D8E4E27C47D124F, 0x6A09E667F3BCC909, 0x3C6EF372FE94F82B, 0x510E527FADE682D1);
    __m512i words =
        _mm512_add_epi32(_mm512_or_si512(bytes, _mm512_set1_epi64(0x2020202020202020)), keys);
    __m512i products = _mm512_mul_epu32(words, _mm512_srli_epi64(words, 32));
    __m256i half =
        _mm256_add_epi64(_mm512_castsi512_si256(products), _mm512_extracti64x4_epi64(products, 1));
    __m128i pair = _mm_add_epi64(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    return gti_hash_mix((uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_srli_si128(pair, 8))),
                        0x9E3779B97F4A7C15U);
}

GTI_TARGET(GTI_AVX512_FEATURES) static uint64_t hash_avx512(gti_span text) {
    if (text.length > sizeof(__m512i)) {
        return gti_hash_text(text);
    }
    return hash_bytes_avx512(_mm512_maskz_loadu_epi8(gti_low_bits(text.length), text.text));
}

GTI_TARGET(GTI_AVX512_FEATURES)
static uint32_t value_avx512(const gti_intern *intern, const gti_intern_table *table,
                             gti_span text) {
    if (GTI_UNLIKELY(text.length > sizeof(__m512i))) {
        return value_by_search(intern, text);
    }
    __mmask64 inside = _bzhi_u64(UINT64_MAX, (unsigned)text.length);
    __m512i bytes = _mm512_maskz_loadu_epi8(inside, text.text);
    first_probe probe = probe_once(table, text, hash_bytes_avx512(bytes));
    probe.doubt |= _mm512_cmpneq_epi8_mask(bytes, _mm512_maskz_loadu_epi8(inside, probe.text));
    return GTI_LIKELY(probe.doubt == 0) ? gti_load_u32(&probe.entry->value)
                                        : value_by_search(intern, text);
}
#endif

gti_intern_kernels gti_intern_choose_kernels(void) {
#ifdef GTI_X86_64
    if (gti_simd_in_use() == GTI_SIMD_AVX512) {
        return (gti_intern_kernels){length_avx512, hash_avx512, value_avx512};
    }
#endif
    return (gti_intern_kernels){strlen, gti_hash_text, value_portable};
}
