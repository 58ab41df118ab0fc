/* The tags in settings, tables, scripts and any other text.
 *
 * Where the form of the text shows that a name is a tag, it is a use. Any other name of the
 * project's is a possible use, unless it is in a comment or in prose. */
#ifndef GTI_PROJECT_SCAN_TEXT_TEXT_H
#define GTI_PROJECT_SCAN_TEXT_TEXT_H

#include "project/scan/names.h"

/* Each takes a part of the text that the worker's cursor is over. */

/* From words.c. Text in a language, and the inside of a string or a cell. */
void gti_read_words(gti_scan_worker *worker, gti_span text, const gti_text_syntax *syntax);
void gti_read_string(gti_scan_worker *worker, gti_span text);

/* From bare_words.c. These add a possible use: of a word that is one of the project's names, and of
 * `A_B` in `Tags.A_B` or the like. */
void gti_offer_name(gti_scan_worker *worker, gti_span word);
void gti_offer_constant(gti_scan_worker *worker, gti_span word);

/* These read a word of a script or of data, whose first byte is one of a tag, and return its end.
 */
const char *gti_read_identifier(gti_scan_worker *worker, gti_span text, const char *start);
const char *gti_read_bare_word(gti_scan_worker *worker, gti_span text, const char *start,
                               bool may_be_prose);

/* From tag_value.c. These add a use: of a name that stands where Unreal has a tag, and of each
 * `(TagName="A.B")` whose key is in this text. */
void gti_add_tag_value(gti_scan_worker *worker, gti_span name);
void gti_read_tag_structs(gti_scan_worker *worker, gti_span text);

void gti_read_scenario(gti_scan_worker *worker, gti_span text);
void gti_read_settings(gti_scan_worker *worker, gti_span text);
void gti_read_table(gti_scan_worker *worker, gti_span text);

#endif
