/* Unreal's ini syntax, a line at a time. It knows nothing of what keys mean.
 *
 * The reader allocates nothing, and every span points into the text, which is what lets an edit
 * change one line and leave all other bytes alone. */
#ifndef GTI_FORMAT_INI_H
#define GTI_FORMAT_INI_H

#include "base/span.h"

typedef enum gti_ini_operator {
    GTI_INI_SET,        /* no sign */
    GTI_INI_ADD_UNIQUE, /* + */
    GTI_INI_ADD,        /* . */
    GTI_INI_REMOVE,     /* - */
    GTI_INI_CLEAR       /* ! */
} gti_ini_operator;

typedef struct gti_ini_line {
    gti_span whole;   /* with its indent and its line end */
    gti_span content; /* trimmed, and without a trailing comment */
    bool is_section;
    gti_ini_operator op;
    gti_span key;      /* or the section's name; a best guess if there is a fault */
    gti_span value;    /* trimmed, with any quotes and brackets */
    const char *fault; /* why the line cannot be read, as static text, or NULL */
    const char *fault_at;
} gti_ini_line;

/* Takes the next line that is not blank or a comment off the front of `rest`. */
bool gti_ini_next(gti_span *rest, gti_ini_line *line);

/* The value of a field of `(Key="value")`, with any quotes, or NULL text. */
gti_span gti_ini_field(const gti_ini_line *line, const char *key);

/* Reads true, yes, on or 1, or their opposites, in any case. */
bool gti_ini_to_bool(gti_span text, bool *value);

#endif
