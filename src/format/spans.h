/* What the readers of text files ask of a span: how it starts and ends, and its lines. */
#ifndef GTI_FORMAT_SPANS_H
#define GTI_FORMAT_SPANS_H

#include "base/span.h"

static inline bool gti_starts_with(gti_span text, const char *start) {
    size_t length = strlen(start);
    return text.length >= length && memcmp(text.text, start, length) == 0;
}

static inline bool gti_starts_with_folded(gti_span text, const char *start) {
    size_t length = strlen(start);
    return text.length >= length && gti_span_is((gti_span){text.text, length}, start);
}

static inline bool gti_ends_with_folded(gti_span text, const char *ending) {
    size_t length = strlen(ending);
    return text.length >= length &&
           gti_span_is((gti_span){gti_span_end(text) - length, length}, ending);
}

/* Where these bytes first stand in the text, or NULL. `wanted` is not empty. */
static inline const char *gti_span_find(gti_span text, const char *wanted) {
    const char *end = gti_span_end(text);
    for (const char *c = text.text; (c = memchr(c, *wanted, (size_t)(end - c))) != NULL; c++) {
        if (gti_starts_with(gti_span_between(c, end), wanted)) {
            return c;
        }
    }
    return NULL;
}

/* Just past where they first stand, or else the end of the text. */
static inline const char *gti_span_past(gti_span text, const char *wanted) {
    const char *found = gti_span_find(text, wanted);
    return found ? found + strlen(wanted) : gti_span_end(text);
}

/* Whether `c` is before `end`, and at one of these signs. */
static inline bool gti_is_one_of(const char *c, const char *end, const char *signs) {
    return c < end && *c != '\0' && strchr(signs, *c);
}

/* Whether it is one of these words, given as in "ini cfg", in any case. */
static inline bool gti_span_among(gti_span text, const char *words) {
    while (*words) {
        gti_span word = {words, strcspn(words, " ")};
        if (gti_span_equals_folded(word, text)) {
            return true;
        }
        words += word.length + (words[word.length] == ' ');
    }
    return false;
}

/* Without a leading UTF-8 byte-order mark. */
static inline gti_span gti_without_bom(gti_span text) {
    return gti_starts_with(text, "\xEF\xBB\xBF") ? (gti_span){text.text + 3, text.length - 3}
                                                 : text;
}

/* As gti_span_trim, and also without the no-break spaces that text pasted from a web page has. */
static inline gti_span gti_trim_pasted(gti_span text) {
    for (;; text.length -= 2) {
        text = gti_span_trim(text);
        if (gti_starts_with(text, "\xC2\xA0")) {
            text.text += 2;
        } else if (!gti_ends_with_folded(text, "\xC2\xA0")) {
            return text;
        }
    }
}

static inline bool gti_is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* The first line end from `c` on, or `end`. */
static inline const char *gti_line_end(const char *c, const char *end) {
    while (c < end && !gti_is_line_end(*c)) {
        c++;
    }
    return c;
}

/* Steps over the LF, CR or CR LF at `c`, unless that is `end`. */
static inline const char *gti_past_line_end(const char *c, const char *end) {
    if (c + 1 < end && c[0] == '\r' && c[1] == '\n') {
        return c + 2;
    }
    return c < end ? c + 1 : c;
}

/* Takes a line off the front of `rest`, and returns it without its end. */
static inline gti_span gti_take_line(gti_span *rest) {
    const char *end = gti_span_end(*rest);
    gti_span line = gti_span_between(rest->text, gti_line_end(rest->text, end));
    *rest = gti_span_between(gti_past_line_end(gti_span_end(line), end), end);
    return line;
}

#endif
