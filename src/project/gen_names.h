/* Identifiers for generated code. Each depends on its own name alone, and no two names share one,
 * so adding a tag cannot change or take another's. docs/generating.md states the rules. */
#ifndef GTI_PROJECT_GEN_NAMES_H
#define GTI_PROJECT_GEN_NAMES_H

#include "base/text.h"

/* Whether it is words of letters and digits with one `_` between them, and free for a user's use.
 */
bool gti_gen_is_prefix(gti_span prefix);

/* A whole tag as one word, to go after a prefix and `_`. It never ends in `_0x`. */
void gti_gen_add_flat_name(gti_text *out, gti_span name);

/* One segment of a tag, as a namespace. */
void gti_gen_add_scope_name(gti_text *out, gti_span segment);

/* A type, which no identifier that starts with `prefix` and `_` can clash with. */
void gti_gen_add_type_name(gti_text *out, gti_span name, gti_span prefix);

/* Whether it is a keyword, or a name that common headers define. */
bool gti_gen_is_reserved(gti_span word);

#endif
