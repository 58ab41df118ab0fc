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

/* Adds a possible use if this is one of the project's names. */
void gti_offer_name(gti_scan_worker *worker, gti_span word);

/* Adds a use that Unreal's own form of a tag spells. */
void gti_add_tag_value(gti_scan_worker *worker, gti_span name);

void gti_read_settings(gti_scan_worker *worker, gti_span text);
void gti_read_table(gti_scan_worker *worker, gti_span text);

#endif
