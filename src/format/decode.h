/* The one way from a file's bytes to UTF-8 text, and from a place in that text back to the file.
 *
 * Line ends stay as they are. A line ends at LF, CR or CR LF. */
#ifndef GTI_FORMAT_DECODE_H
#define GTI_FORMAT_DECODE_H

#include "base/text.h"

typedef enum gti_encoding {
    GTI_ENCODING_UTF8,
    GTI_ENCODING_UTF16_LITTLE,
    GTI_ENCODING_UTF16_BIG,
    GTI_ENCODING_WINDOWS_1252
} gti_encoding;

typedef struct gti_decoded {
    gti_span text;  /* valid UTF-8, without the mark; it may hold NULs, and is not terminated */
    gti_span bytes; /* borrowed */
    gti_encoding encoding;
    size_t mark_length; /* of the byte-order mark, or 0 */
    /* The first place in `text` where the bytes broke their encoding, or NULL. Such a byte is read
     * as Windows-1252 in UTF-8, and as U+FFFD in UTF-16. */
    const char *damage;
    gti_text storage; /* unused when the bytes are the text */
} gti_decoded;

/* Gives false when memory is exhausted. Either way, end with gti_decoded_free. */
bool gti_decode(const gt_allocator *allocator, gti_span bytes, gti_decoded *decoded);

void gti_decoded_free(gti_decoded *decoded);

/* The offset in the file that lies `length` bytes of text past this one. */
size_t gti_decoded_advance(const gti_decoded *decoded, size_t offset, size_t length);

/* Appends valid UTF-8 in an encoding. Returns 0, or the first character that it cannot hold. */
uint32_t gti_encode(gti_text *out, gti_encoding encoding, gti_span text);

/* From 1, with the column in characters. All zero is the file as a whole. */
typedef struct gti_place {
    uint32_t line;
    uint32_t column;
} gti_place;

/* Finds lines and columns. Asking for places in rising order reads the text once in all. */
typedef struct gti_cursor {
    gti_span text;
    const char *at;
    gti_place place;
} gti_cursor;

static inline gti_cursor gti_cursor_over(gti_span text) {
    return (gti_cursor){text, text.text, {1, 1}};
}

gti_place gti_cursor_place(gti_cursor *cursor, const char *at);

#endif
