/* "Did you mean" for many misspelt names among many tags.
 *
 * The names are sorted, so those with one beginning lie together, as in a trie. A search goes
 * through them with a table of edit distances that neighbours share, and passes over all names
 * whose beginning is too far off already. Its work has a bound, so a check stays linear. */
#ifndef GTI_PROJECT_CHECK_SUGGEST_H
#define GTI_PROJECT_CHECK_SUGGEST_H

#include "base/array.h"
#include "base/intern.h"

#include <gametags/registry.h>

typedef struct gti_sorted_name {
    gti_span text;
    uint32_t shared; /* how many of its first bytes the name before it has too */
    uint32_t fork;   /* the position of the next name that shares fewer, or the count */
} gti_sorted_name;

/* All zero is ready, and it is filled in when first needed. */
typedef struct gti_suggester {
    GTI_ARRAY(gti_sorted_name) names;
    gti_intern answers; /* the value is a position in `names`, plus 1, or 0 for none */
} gti_suggester;

/* The nearest tag's name, as gti_nearest judges it, or empty text. NULL when memory is exhausted.
 */
const char *gti_suggest(gti_suggester *suggester, const gt_registry *registry, gti_span name);

void gti_suggester_free(const gt_allocator *allocator, gti_suggester *suggester);

#endif
