/* The index kernels in plain C, and what the vector ones share. */
#include "world/kernels.h"

static void either_portable(gti_page *out, const gti_page *a, const gti_page *b) {
    for (size_t i = 0; i < GTI_PAGE_WORDS; i++) {
        out->words[i] = a->words[i] | b->words[i];
    }
}

static void both_portable(gti_page *out, const gti_page *a, const gti_page *b) {
    for (size_t i = 0; i < GTI_PAGE_WORDS; i++) {
        out->words[i] = a->words[i] & b->words[i];
    }
}

static void first_only_portable(gti_page *out, const gti_page *a, const gti_page *b) {
    for (size_t i = 0; i < GTI_PAGE_WORDS; i++) {
        out->words[i] = a->words[i] & ~b->words[i];
    }
}

static size_t count_portable(const gti_page *page) {
    size_t count = 0;
    for (size_t i = 0; i < GTI_PAGE_WORDS; i++) {
        count += gti_count_bits(page->words[i]);
    }
    return count;
}

void gti_decode_bits(const gti_page *page, uint32_t base, uint32_t *out, size_t count) {
    const uint32_t *end = out + count;
    for (uint32_t word = 0; out < end; word++) {
        for (uint64_t bits = page->words[word]; bits != 0 && out < end; bits &= bits - 1) {
            *out++ = base + word * 64 + gti_lowest_bit(bits);
        }
    }
}

static size_t sift_portable(gti_members in, gti_members other, bool keep, uint16_t *out) {
    size_t count = 0;
    for (size_t i = 0, at = 0; i < in.count; i++) {
        uint16_t member = out[count] = in.items[i];
        while (at < other.count && other.items[at] < member) {
            at++;
        }
        count += (at < other.count && other.items[at] == member) == keep;
    }
    return count;
}

const gti_index_kernels gti_index_portable = {either_portable, both_portable,   first_only_portable,
                                              count_portable,  gti_decode_bits, sift_portable};

/* Each step takes the next lower bit, and pushes its position in at the low end if it is set. */
#define PUSH_BIT(byte, bit, rest) ((rest) << 8 * ((byte) >> (bit)&1) | (bit) * ((byte) >> (bit)&1))
#define HIGH_BITS(b) PUSH_BIT(b, 4, PUSH_BIT(b, 5, PUSH_BIT(b, 6, PUSH_BIT(b, 7, 0ULL))))
#define POSITIONS(b) PUSH_BIT(b, 0, PUSH_BIT(b, 1, PUSH_BIT(b, 2, PUSH_BIT(b, 3, HIGH_BITS(b)))))
#define FOUR(make, b) make((b)*4), make((b)*4 + 1), make((b)*4 + 2), make((b)*4 + 3)
#define POSITIONS_4(b) FOUR(POSITIONS, b)
#define POSITIONS_16(b)                                                                            \
    POSITIONS_4((b)*4), POSITIONS_4((b)*4 + 1), POSITIONS_4((b)*4 + 2), POSITIONS_4((b)*4 + 3)
#define POSITIONS_64(b)                                                                            \
    POSITIONS_16((b)*4), POSITIONS_16((b)*4 + 1), POSITIONS_16((b)*4 + 2), POSITIONS_16((b)*4 + 3)

const uint64_t gti_bit_positions[256] = {POSITIONS_64(0ULL), POSITIONS_64(1ULL), POSITIONS_64(2ULL),
                                         POSITIONS_64(3ULL)};
