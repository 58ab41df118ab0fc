/* UTF-8, strictly: no overlong forms, surrogates or values past U+10FFFF. */
#ifndef GTI_BASE_UTF8_H
#define GTI_BASE_UTF8_H

#include "base/span.h"

#define GTI_UTF8_INVALID 0xFFFFFFFFU

/* Reads the character at `*offset`, which is below the length, and steps past it. A byte that
 * starts no character gives GTI_UTF8_INVALID and is stepped over alone. */
uint32_t gti_utf8_next(gti_span text, size_t *offset);

/* Writes a character, and returns its length. */
size_t gti_utf8_encode(uint32_t character, char out[4]);

/* The offset of the first byte that is not UTF-8, or the length. */
size_t gti_utf8_valid_length(gti_span text);

/* How many characters there are, each invalid byte counting as one. */
size_t gti_utf8_count(gti_span text);

/* The length of `text` without a last character that was cut short. */
size_t gti_utf8_whole_length(gti_span text);

/* Whether `set` holds the character. */
bool gti_utf8_contains(gti_span set, uint32_t character);

/* C0, DEL and C1. */
static inline bool gti_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

#endif
