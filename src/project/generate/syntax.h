/* The pieces that the writers share. A user's text gets into code only through these. */
#ifndef GTI_PROJECT_GENERATE_SYNTAX_H
#define GTI_PROJECT_GENERATE_SYNTAX_H

#include "project/generate/plan.h"

/* A string literal, in ASCII, so that it has the same bytes under any source encoding. */
void gti_gen_add_string(gti_text *out, gti_span text);

/* A line with a tag's comment, if it has one. */
void gti_gen_add_doc(gti_text *out, const char *comment);

/* The same two for C#. */
void gti_gen_add_csharp_string(gti_text *out, gti_span text);
void gti_gen_add_xml_doc(gti_text *out, const char *comment);

/* The prefix and, if there is one, the root: what tells this file from its siblings. */
void gti_gen_add_unit_name(gti_text *out, const gti_gen_plan *plan);

/* The mark, the opening of an include guard, and one include. */
void gti_gen_add_opening(gti_text *out, const gti_gen_plan *plan, const char *language,
                         const char *header);

/* The parameters and body of the function that declares everything in a registry. */
void gti_gen_add_declare_function(gti_text *out, const gti_gen_plan *plan);

#endif
