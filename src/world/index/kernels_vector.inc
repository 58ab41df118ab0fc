/* The index kernels, for any instruction set.
 *
 * The including file defines KERNEL(name), which adds its suffix, KERNEL_TARGET, the type
 * KERNEL(vector), KERNEL(or), KERNEL(and) and KERNEL(and_not) of two vectors, and KERNEL(count).
 * It may define KERNEL(sift) with KERNEL_OWN_SIFT, and KERNEL(decode) with KERNEL_OWN_DECODE.
 *
 * The usual decode needs KERNEL(store_word)(out, word, base), which writes a word's ids and returns
 * their end. Each byte writes eight, and the next overwrites those that were not its own. */

#define KERNEL_COMBINE(name, operation)                                                            \
    KERNEL_TARGET static void KERNEL(name)(gti_page * out, const gti_page *a, const gti_page *b) { \
        for (size_t i = 0; i < GTI_PAGE_WORDS; i += sizeof(KERNEL(vector)) / sizeof(uint64_t)) {   \
            KERNEL(vector) x;                                                                      \
            KERNEL(vector) y;                                                                      \
            memcpy(&x, &a->words[i], sizeof x);                                                    \
            memcpy(&y, &b->words[i], sizeof y);                                                    \
            x = KERNEL(operation)(x, y);                                                           \
            memcpy(&out->words[i], &x, sizeof x);                                                  \
        }                                                                                          \
    }

KERNEL_COMBINE(either, or)
KERNEL_COMBINE(both, and)
KERNEL_COMBINE(first_only, and_not)

#ifndef KERNEL_OWN_DECODE
/* A word needs room for 64 ids, so the last few go through a buffer. A page that is mostly empty
 * goes bit by bit. */
KERNEL_TARGET static void KERNEL(decode)(const gti_page *page, uint32_t base, uint32_t *out,
                                         size_t count) {
    if (count <= GTI_PAGE_WORDS) {
        gti_decode_bits(page, base, out, count);
        return;
    }
    const uint32_t *end = out + count;
    const uint64_t *word = page->words;
    for (; end - out >= 64; base += 64) {
        out = KERNEL(store_word)(out, word++, base);
    }
    uint32_t last[128];
    for (uint32_t *at = last; at - last < end - out; base += 64) {
        at = KERNEL(store_word)(at, word++, base);
    }
    memcpy(out, last, (size_t)(end - out) * sizeof *out);
}
#endif

#ifndef KERNEL_OWN_SIFT
/* Compares 32 members at a time with each of the others in their range, as a loop that compilers
 * turn into vector code. */
KERNEL_TARGET static size_t KERNEL(sift)(gti_members in, gti_members other, bool keep,
                                         uint16_t *out) {
    size_t count = 0;
    for (size_t first = 0, at = 0; first < in.count; first += 32) {
        size_t lanes = gti_min(in.count - first, 32);
        uint16_t block[32] = {0};
        uint16_t hits[32] = {0};
        memcpy(block, in.items + first, lanes * sizeof *block);
        for (uint16_t last = block[lanes - 1]; at < other.count && other.items[at] <= last; at++) {
            for (size_t lane = 0; lane < 32; lane++) {
                hits[lane] = (uint16_t)(hits[lane] + (block[lane] == other.items[at]));
            }
        }
        for (size_t lane = 0; lane < lanes; lane++) {
            out[count] = block[lane];
            count += hits[lane] == keep;
        }
    }
    return count;
}
#endif

#ifndef KERNEL_INSERT
#define KERNEL_INSERT gti_list_insert
#define KERNEL_ERASE gti_list_erase
#endif

const gti_index_kernels KERNEL(gti_index) = {KERNEL(either), KERNEL(both),   KERNEL(first_only),
                                             KERNEL(count),  KERNEL(decode), KERNEL(sift),
                                             KERNEL_INSERT,  KERNEL_ERASE};

#undef KERNEL
#undef KERNEL_TARGET
#undef KERNEL_COMBINE
#undef KERNEL_OWN_DECODE
#undef KERNEL_OWN_SIFT
#undef KERNEL_INSERT
#undef KERNEL_ERASE
