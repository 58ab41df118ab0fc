/* Tag tables: Unreal's data tables of GameplayTagTableRow, as an asset or exported.
 *
 * Like the other readers, each adds the tags and findings of the load's current file, and returns
 * NULL or, as static text, why it took nothing from the file. Recognise a file in this order: an
 * asset by its bytes, then after decoding a JSON table, other JSON, a CSV table, and last ini. */
#ifndef GTI_IO_TAGS_TAG_TABLE_H
#define GTI_IO_TAGS_TAG_TABLE_H

#include "io/load.h"

/* Whether raw bytes are an Unreal asset of any kind, or the Git LFS pointer left in place of one.
 */
bool gti_asset_table_is_likely(gti_span bytes);

/* An asset has no lines, so its tags and findings are about the file as a whole. A refusal is an
 * unreadable-source: an LFS pointer, an unknown version, damage, or an asset of another kind. */
const char *gti_read_asset_table(gti_load *load, gti_span bytes);

/* Whether text starts as a JSON array of objects, or an empty one. */
bool gti_json_table_is_likely(gti_span text);
const char *gti_read_json_table(gti_load *load, gti_span text);

/* Whether text is meant as CSV: it has a `sep=` line, or one of its first rows is a header with a
 * Tag column. It is false for ini. A file that is known to be a table may go to the reader anyway,
 * which says what is missing. */
bool gti_csv_table_is_likely(gti_span text);
const char *gti_read_csv_table(gti_load *load, gti_span text);

#endif
