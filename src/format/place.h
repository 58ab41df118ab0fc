/* Places in text. A line ends at LF, CR or CR LF. */
#ifndef GTI_FORMAT_PLACE_H
#define GTI_FORMAT_PLACE_H

#include "base/span.h"

/* From 1, with the column in characters. All zero is the file as a whole. */
typedef struct gti_place {
    uint32_t line;
    uint32_t column;
} gti_place;

/* `end` is just past the last character. */
typedef struct gti_range {
    gti_place start;
    gti_place end;
} gti_range;

#define GTI_WHOLE_FILE ((gti_range){{0, 0}, {0, 0}})

/* The range of text that starts here, and stays on its line. */
gti_range gti_range_of(gti_place start, gti_span text);

/* Finds lines and columns. Each answer costs as much as the way from the one before. */
typedef struct gti_cursor {
    gti_span text;
    const char *at;
    gti_place place;
} gti_cursor;

static inline gti_cursor gti_cursor_over(gti_span text) {
    return (gti_cursor){text, text.text, {1, 1}};
}

gti_place gti_cursor_place(gti_cursor *cursor, const char *at);

/* The reverse: moves forwards to a place, or as near as the text goes, and returns it. */
const char *gti_cursor_seek(gti_cursor *cursor, gti_place place);

static inline bool gti_place_is_before(gti_place a, gti_place b) {
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

/* It leaves the cursor at the start of the range. */
gti_range gti_cursor_range(gti_cursor *cursor, gti_span part);

/* The word or the sign that text starts with, or nothing at the end of a line. */
gti_span gti_first_word(gti_span text);

/* The range of that, for a fault of which only the start is known. */
static inline gti_range gti_cursor_word(gti_cursor *cursor, const char *at) {
    return gti_cursor_range(cursor,
                            gti_first_word(gti_span_between(at, gti_span_end(cursor->text))));
}

#endif
