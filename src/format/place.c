#include "format/place.h"

#include "base/utf8.h"
#include "format/spans.h"

enum {
    BLOCK = 32,
    LONGEST_WORD = 1024
};

gti_range gti_range_of(gti_place start, gti_span text) {
    uint32_t width = start.column > 0 ? (uint32_t)gti_utf8_count(text) : 0;
    return (gti_range){start, {start.line, start.column + width}};
}

/* Counts the lines before that of `at` a block at a time, which the compiler vectorises. */
static void skip_lines(gti_cursor *cursor, const char *at) {
    const char *line = at;
    while (line > cursor->at && line[-1] != '\n') {
        line--;
    }
    for (; line - cursor->at > BLOCK; cursor->at += BLOCK) {
        const char *block = cursor->at;
        uint8_t ends = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            ends += (uint8_t)((block[i] == '\n') | ((block[i] == '\r') & (block[i + 1] != '\n')));
        }
        /* The column is set again at the line end that is still ahead. */
        cursor->place.line += ends;
    }
}

gti_place gti_cursor_place(gti_cursor *cursor, const char *at) {
    if (at < cursor->at) {
        *cursor = gti_cursor_over(cursor->text);
    }
    skip_lines(cursor, at);
    const char *end = gti_span_end(cursor->text);
    gti_place place = cursor->place;
    for (const char *c = cursor->at; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && (c + 1 == end || c[1] != '\n'))) {
            place = (gti_place){place.line + 1, 1};
        } else {
            place.column += ((unsigned char)*c & 0xC0) != 0x80;
        }
    }
    cursor->at = at;
    cursor->place = place;
    return place;
}

const char *gti_cursor_seek(gti_cursor *cursor, gti_place place) {
    const char *end = gti_span_end(cursor->text);
    while (cursor->at < end && (gti_place_is_before(cursor->place, place) ||
                                ((unsigned char)*cursor->at & 0xC0) == 0x80)) {
        gti_cursor_place(cursor, cursor->at + 1);
    }
    return cursor->at;
}

gti_range gti_cursor_range(gti_cursor *cursor, gti_span part) {
    gti_place start = gti_cursor_place(cursor, part.text);
    gti_cursor ahead = *cursor;
    return (gti_range){start, gti_cursor_place(&ahead, gti_span_end(part))};
}

gti_span gti_first_word(gti_span text) {
    const char *end = gti_span_end(text);
    const char *c = text.text;
    while (c < end && (c - text.text < LONGEST_WORD || ((unsigned char)*c & 0xC0) == 0x80) &&
           (unsigned char)*c > ' ' && !strchr("\"',;:=()[]{}", *c)) {
        c++;
    }
    c += c == text.text && c < end && !gti_is_line_end(*c);
    return gti_span_between(text.text, c);
}
