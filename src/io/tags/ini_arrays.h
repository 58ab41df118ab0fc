/* The keys of a tag ini file that hold arrays: what their lines say, and what the operators do. */
#ifndef GTI_IO_TAGS_INI_ARRAYS_H
#define GTI_IO_TAGS_INI_ARRAYS_H

#include "format/ini.h"
#include "io/load.h"

/* Those that declare tags come first. An operator on one leaves the others alone. */
typedef enum gti_ini_array {
    GTI_ARRAY_TAGS,
    GTI_ARRAY_NAMES,
    GTI_ARRAY_RESTRICTED_TAGS,
    GTI_ARRAY_REDIRECTS,
    GTI_ARRAY_CATEGORIES,
    GTI_ARRAY_TABLES,
    GTI_ARRAY_RESTRICTED_FILES,
    GTI_ARRAY_COMMON_TAGS,
    GTI_ARRAY_COUNT
} gti_ini_array;

/* The load's current file, while it is read. */
typedef struct gti_ini_file {
    gti_load *load;
    gti_cursor cursor;
    gti_text buffer;
    GTI_ARRAY(struct gti_ini_change) changes;
} gti_ini_file;

gti_ini_file gti_ini_file_open(gti_load *load, gti_span text);

/* Makes room for this many lines of arrays. */
void gti_ini_file_expect(gti_ini_file *file, size_t lines);

/* Applies the operators, and adds what is left of each array to the load. */
void gti_ini_file_close(gti_ini_file *file);

/* GTI_ARRAY_COUNT for any other key. */
gti_ini_array gti_ini_array_named(gti_span key);
const char *gti_ini_array_key(gti_ini_array array);

/* Notes one line's change to an array, or reports why it cannot be read. */
void gti_ini_array_read(gti_ini_file *file, const gti_ini_line *line, gti_ini_array array);

/* Reports a line that cannot be read, and gives false. */
GTI_PRINTF(3, 4) bool gti_ini_fail(gti_ini_file *file, const char *at, const char *format, ...);

/* Checks a value that is one piece of text, in quotes or not. */
bool gti_ini_check_text(gti_ini_file *file, gti_span value);

/* A terminated copy that lasts for the load. */
gti_span gti_ini_unquote(gti_ini_file *file, gti_span value);

#endif
