/* Identifiers for generated code. Each depends on its own name alone, and no two names share one,
 * so adding a tag cannot change or take another's. docs/generating.md states the rules. */
#ifndef GTI_PROJECT_GENERATE_NAMES_H
#define GTI_PROJECT_GENERATE_NAMES_H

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

/* Whether a prefix can also name the C# class that holds the tags. */
bool gti_gen_is_class_name(gti_span prefix);

/* One segment of a tag, as a C# member of `owner`, which is the prefix or else empty. A keyword
 * still needs its `@`. */
void gti_gen_add_member_name(gti_text *out, gti_span segment, gti_span owner);

/* The reverse: the segment that a member stands for, unless its name was shortened. */
void gti_gen_add_segment_of_member(gti_text *out, gti_span member);

/* A type, as a C# struct. */
void gti_gen_add_struct_name(gti_text *out, gti_span name);

/* If the identifier from `start` on is too long for .NET, replaces its end with a hash. */
void gti_gen_shorten(gti_text *out, size_t start);

/* Whether it is a keyword, or a name that common headers define. */
bool gti_gen_is_reserved(gti_span word);

/* Whether every C# object, or generated C#, has a member of this name. */
bool gti_gen_is_reserved_member(gti_span word);

/* Whether a C# typed tag has a member of this name, besides those. */
bool gti_gen_is_typed_member(gti_span word);

#endif
