#include "base/text.h"

#include "base/array.h"
#include "base/utf8.h"

#include <stdio.h>

void gti_text_free(gti_text *text) {
    gti_free(text->allocator, text->data, text->capacity);
    *text = gti_text_growing(text->allocator);
}

/* Grows if it can, and returns the bytes that are free, the terminator's included. */
static size_t room_for(gti_text *text, size_t extra) {
    if (text->allocator && !text->failed && text->capacity - text->length <= extra) {
        text->failed = !gti_array_grow(text->allocator, &text->data, &text->capacity, text->length,
                                       gti_max(extra + 1, 64), 1);
    }
    return text->length < text->capacity ? text->capacity - text->length : 0;
}

void gti_text_add_span(gti_text *text, gti_span span) {
    size_t stored = gti_min(room_for(text, span.length), span.length);
    if (stored > 0) {
        memcpy(text->data + text->length, span.text, stored);
    }
    text->length += span.length;
}

void gti_text_add(gti_text *text, const char *terminated) {
    gti_text_add_span(text, gti_span_of(terminated));
}

void gti_text_add_char(gti_text *text, char c) {
    gti_text_add_span(text, (gti_span){&c, 1});
}

void gti_text_vprintf(gti_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses track across files */
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0) {
        return;
    }
    size_t room = room_for(text, (size_t)length);
    if (room > 0) {
        (void)vsnprintf(text->data + text->length, room, format, arguments);
    }
    text->length += (size_t)length;
}

void gti_text_printf(gti_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(text, format, arguments);
    va_end(arguments);
}

gti_span gti_text_span(gti_text *text) {
    if (text->capacity == 0) {
        return gti_span_of("");
    }
    size_t stored = text->length;
    if (stored >= text->capacity) {
        stored = gti_utf8_whole_length((gti_span){text->data, text->capacity - 1});
    }
    text->data[stored] = '\0';
    return (gti_span){text->data, stored};
}

size_t gti_text_finish(gti_text *text) {
    gti_text_span(text);
    return text->length;
}
