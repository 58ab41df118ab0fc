/* How text becomes a base and a number, apart from any pool. */
#ifndef GTI_NAME_SPELLING_H
#define GTI_NAME_SPELLING_H

#include "base/hash.h"

#include <gametags/name.h>

typedef struct gti_name_parts {
    gti_span base;
    uint32_t number;
} gti_name_parts;

/* A test that is quick and seldom wrongly true: the text ends in a digit, and its last eight bytes
 * hold an underscore or start with a digit. */
static inline bool gti_name_may_have_suffix(gti_span text) {
    if (GTI_UNLIKELY(text.length < 8)) {
        return true;
    }
    const char *tail = gti_span_end(text) - 8;
    uint64_t others = gti_word_at(tail) ^ 0x0101010101010101U * '_';
    uint64_t signs = (others - 0x0101010101010101U) & ~others & 0x8080808080808080U;
    return ((0 - (uint64_t)gti_is_digit(tail[7])) & (signs | gti_is_digit(tail[0]))) != 0;
}

gti_name_parts gti_name_split(gti_span text);

/* Whether these parts spell the none name. */
static inline bool gti_name_parts_are_none(gti_name_parts parts) {
    return parts.base.length == 0 || (parts.number == 0 && gti_span_is(parts.base, "None"));
}

/* Lexical order. */
int gti_name_parts_compare(gti_name_parts a, gti_name_parts b);

/* Fails, naming the limit, if `length` bytes are too many for a name that starts with `text`. */
gt_status gti_name_check_length(gti_span text, size_t length, gt_error *error);

#endif
