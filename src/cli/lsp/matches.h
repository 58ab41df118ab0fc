/* The names that fit what the user has typed, with the best first. A project may have 65,535 tags,
 * so a client is sent only so many, and asks again as more is typed. */
#ifndef GTI_CLI_LSP_MATCHES_H
#define GTI_CLI_LSP_MATCHES_H

#include "base/array.h"
#include "base/span.h"

typedef struct gti_lsp_match {
    gti_span name;
    size_t item; /* the caller's */
    unsigned rank;
} gti_lsp_match;

/* With the first two set and all else zero, it is empty. */
typedef struct gti_lsp_matches {
    const gt_allocator *allocator;
    gti_span typed;
    GTI_ARRAY(gti_lsp_match) list;
    bool failed;
} gti_lsp_matches;

/* Adds a name that has the typed letters in order, in any case. It is borrowed. */
void gti_lsp_offer(gti_lsp_matches *matches, gti_span name, size_t item);

/* Sorts them, and returns whether any had to be dropped. */
bool gti_lsp_keep_best(gti_lsp_matches *matches);

#endif
