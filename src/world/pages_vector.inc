/* The page kernels, for any instruction set.
 *
 * The including file defines PAGES(name), which adds its suffix, PAGES_TARGET, the type
 * PAGES(vector), PAGES(or), PAGES(and) and PAGES(and_not) of two vectors, and PAGES(count). Then it
 * defines either PAGES(decode) and PAGES_OWN_DECODE, or this:
 *   PAGES(store_eight)(out, positions, base)   writes base plus each of eight bytes */

#define PAGES_COMBINE(name, operation)                                                             \
    PAGES_TARGET static void PAGES(name)(gti_page * out, const gti_page *a, const gti_page *b) {   \
        for (size_t i = 0; i < GTI_PAGE_WORDS; i += sizeof(PAGES(vector)) / sizeof(uint64_t)) {    \
            PAGES(vector) x;                                                                       \
            PAGES(vector) y;                                                                       \
            memcpy(&x, &a->words[i], sizeof x);                                                    \
            memcpy(&y, &b->words[i], sizeof y);                                                    \
            x = PAGES(operation)(x, y);                                                            \
            memcpy(&out->words[i], &x, sizeof x);                                                  \
        }                                                                                          \
    }

PAGES_COMBINE(either, or)
PAGES_COMBINE(both, and)
PAGES_COMBINE(first_only, and_not)

#ifndef PAGES_OWN_DECODE
/* Each byte writes eight ids, and the next overwrites those that were not its own. That needs
 * room, so the last few go bit by bit, as does a page that is mostly empty. */
PAGES_TARGET static void PAGES(decode)(const gti_page *page, uint32_t base, uint32_t *out,
                                       size_t count) {
    const uint32_t *end = out + count;
    size_t word = 0;
    for (; count > GTI_PAGE_WORDS && end - out >= 64; word++) {
        uint64_t bits = page->words[word];
        uint64_t counts = gti_count_bits_by_byte(bits);
        for (uint32_t shift = 0; shift < 64; shift += 8) {
            PAGES(store_eight)
            (out, &gti_bit_positions[bits >> shift & 255], base + (uint32_t)word * 64 + shift);
            out += counts >> shift & 255;
        }
    }
    gti_decode_from(page, word, base, out, end);
}
#endif

const gti_page_kernels PAGES(gti_pages) = {PAGES(either), PAGES(both), PAGES(first_only),
                                           PAGES(count), PAGES(decode)};

#undef PAGES
#undef PAGES_TARGET
#undef PAGES_COMBINE
#undef PAGES_OWN_DECODE
