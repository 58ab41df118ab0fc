/* Unreal's struct text, `(Key="value",Other=(1,2))`, as found in ini files and copied properties.
 *
 * The reader allocates nothing, and every span that it gives points into the text. */
#ifndef GTI_BASE_PROPS_H
#define GTI_BASE_PROPS_H

#include "base/text.h"

typedef enum gti_prop_kind {
    GTI_PROP_BARE,   /* trimmed, and empty when nothing follows the = */
    GTI_PROP_QUOTED, /* the value includes its quotes and escapes */
    GTI_PROP_LIST    /* the value includes its brackets: read it with gti_props_open */
} gti_prop_kind;

typedef struct gti_prop {
    gti_span key; /* empty for an item of an array */
    gti_span value;
    gti_prop_kind kind;
} gti_prop;

typedef struct gti_props {
    const char *at; /* the fault, if there is one; past the closing bracket once done */
    const char *end;
    const char *fault; /* the cause, as static text, or NULL */
    bool done;
} gti_props;

/* Starts at the opening bracket, which white space may precede. */
gti_props gti_props_open(gti_span text);

/* Reads the next field or item. It gives false at the closing bracket, or at a fault. */
bool gti_props_next(gti_props *props, gti_prop *prop);

/* The length of the quoted text that `text` starts with, both quotes included, or 0 if it never
 * ends. */
size_t gti_quoted_length(gti_span text);

/* Appends a value: as it stands or, if it is in quotes, without them and its escapes. */
void gti_text_add_unquoted(gti_text *out, gti_span value);

/* As gti_text_add_quoted, without the quotes. */
void gti_text_add_escaped(gti_text *out, gti_span text);

/* Appends text in quotes, escaped so that it stays on one line and reads back the same. */
void gti_text_add_quoted(gti_text *out, gti_span text);

#endif
