/* The rules for a tag's text, apart from any registry. */
#ifndef GTI_TAG_TAG_NAME_H
#define GTI_TAG_TAG_NAME_H

#include "base/bits.h"
#include "base/span.h"

#include <gametags/name.h>

/* The given set, or the default one for NULL. */
static inline gti_span gti_invalid_characters(const char *given) {
    return gti_span_of(given ? given : "\"',");
}

/* Up to the last dot, or empty for a root. */
static inline gti_span gti_tag_name_parent(gti_span name) {
    while (name.length > 0 && name.text[--name.length] != '.') {
    }
    return name;
}

/* Reads a name that could be a tag in some registry, or empty text. */
gti_span gti_get_tag_name(gti_in *in, char buffer[GT_MAX_NAME_LENGTH + 1]);

#endif
