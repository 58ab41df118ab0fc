/* The text buffer. Appending never fails on the spot: check once, at the end. */
#ifndef GTI_BASE_TEXT_H
#define GTI_BASE_TEXT_H

#include "base/alloc.h"
#include "base/compiler.h"
#include "base/span.h"

#include <stdarg.h>

typedef struct gti_text {
    char *data;
    size_t length; /* of all that was appended, which may be more than was stored */
    size_t capacity;
    const gt_allocator *allocator; /* NULL over a caller's buffer */
    bool failed;                   /* it could not grow */
} gti_text;

/* Over a caller's buffer, which may be NULL: stores what fits and counts the rest. */
static inline gti_text gti_text_over(char *out, size_t capacity) {
    return (gti_text){.data = out, .capacity = out ? capacity : 0};
}

/* Grows as needed. End with gti_text_free. */
static inline gti_text gti_text_growing(const gt_allocator *allocator) {
    return (gti_text){.allocator = allocator};
}

void gti_text_free(gti_text *text);

void gti_text_add_span(gti_text *text, gti_span span);
void gti_text_add(gti_text *text, const char *terminated);
void gti_text_add_char(gti_text *text, char c);
GTI_PRINTF(2, 3) void gti_text_printf(gti_text *text, const char *format, ...);
GTI_PRINTF(2, 0) void gti_text_vprintf(gti_text *text, const char *format, va_list arguments);

/* Terminates what is stored, between characters, and returns the length of the whole. */
size_t gti_text_finish(gti_text *text);

/* What is stored, terminated. It is valid until the next append. */
gti_span gti_text_span(gti_text *text);

#endif
