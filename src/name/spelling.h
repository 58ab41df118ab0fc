/* How text becomes a base and a number, apart from any pool. */
#ifndef GTI_NAME_SPELLING_H
#define GTI_NAME_SPELLING_H

#include "base/compiler.h"
#include "base/span.h"

#include <gametags/name.h>

typedef struct gti_name_parts {
    gti_span base;
    uint32_t number;
} gti_name_parts;

/* A test that is quick and seldom wrongly true: in the last eight bytes, no letter follows the last
 * underscore. Letters and the underscore have bit 6, which digits lack, and of them only the
 * underscore has all of its low five bits. */
static inline bool gti_name_may_have_suffix(gti_span text) {
    if (GTI_UNLIKELY(text.length < 8)) {
        return text.length > 0 && gti_is_digit(text.text[text.length - 1]);
    }
    const uint64_t each = 0x0101010101010101U;
    uint64_t tail = gti_eight_bytes(gti_span_end(text) - 8);
    uint64_t underscores = ((tail & each * 0x1F) + each) & each * 0x20;
    return underscores << 2 >= (tail & each * 0x40);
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
