/* Telling a sentence for people, which uses no tag, from text for a program. */
#ifndef GTI_PROJECT_SCAN_PROSE_H
#define GTI_PROJECT_SCAN_PROSE_H

#include "base/span.h"

typedef struct gti_prose {
    bool is_prose;  /* its plain words read as a sentence */
    bool has_words; /* it has two plain words or more, so a last dot is a full stop */
} gti_prose;

/* A plain word has only letters, stands between spaces, and is no keyword of a query. One that a
 * comma follows may be an item of a list, and does not count. */
gti_prose gti_prose_of(gti_span text);

/* Whether a name in some text counts as a use. In prose it must stand in quotes. */
bool gti_prose_allows(gti_prose prose, gti_span text, gti_span name);

#endif
