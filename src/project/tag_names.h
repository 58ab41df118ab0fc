/* Tags as text, for names that need not be in a registry. */
#ifndef GTI_PROJECT_TAG_NAMES_H
#define GTI_PROJECT_TAG_NAMES_H

#include "base/span.h"

/* Whether a name is `top` or lies below it. */
static inline bool gti_name_is_under(gti_span name, gti_span top) {
    return name.length >= top.length &&
           (name.length == top.length || name.text[top.length] == '.') &&
           gti_span_equals_folded((gti_span){name.text, top.length}, top);
}

/* Without its last segment, and so empty for a root. */
static inline gti_span gti_name_parent(gti_span name) {
    while (name.length > 0 && name.text[--name.length] != '.') {
    }
    return name;
}

/* By folded bytes with the dot first, so that a subtree stays together: `A.B` before `A-x`. */
static inline int gti_name_compare_in_tree(const char *a, const char *b) {
    while (*a != '\0' && gti_fold(*a) == gti_fold(*b)) {
        a++;
        b++;
    }
    return (*a == '.' ? 1 : gti_fold(*a)) - (*b == '.' ? 1 : gti_fold(*b));
}

#endif
