/* The index kernels in plain C, and what the vector ones share. */
#include "world/index/kernels.h"

#include <string.h>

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

void gti_list_insert(uint16_t *list, size_t count, uint16_t member) {
    size_t at = gti_list_search(list, count, member);
    memmove(list + at + 1, list + at, (count - at) * sizeof *list);
    list[at] = member;
}

void gti_list_erase(uint16_t *list, size_t count, uint16_t member) {
    size_t at = gti_list_search(list, count, member);
    memmove(list + at, list + at + 1, (count - 1 - at) * sizeof *list);
}

const gti_index_kernels gti_index_portable = {either_portable, both_portable,   first_only_portable,
                                              count_portable,  gti_decode_bits, sift_portable,
                                              gti_list_insert, gti_list_erase};
