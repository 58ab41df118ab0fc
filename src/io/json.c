#include "io/json.h"

#include "base/props.h"
#include "format/ini.h"
#include "format/spans.h"

bool gti_json_is_likely(gti_span text) {
    gti_ini_line first;
    gti_span rest = text;
    if (!gti_ini_next(&rest, &first)) {
        return false;
    }
    if (!first.is_section) {
        return first.content.text[0] == '{';
    }
    gti_span inside = gti_span_trim(gti_span_between(first.content.text + 1, gti_span_end(text)));
    return inside.length > 0 && (inside.text[0] == '{' || inside.text[0] == '"');
}

/* Of the `//` or `;` comment that starts here, up to its line end, or 0. */
static size_t comment_length(const char *start, const char *end) {
    const char *c = start;
    if (*c == ';' || (*c == '/' && c + 1 < end && c[1] == '/')) {
        c = gti_line_end(c, end);
    }
    return (size_t)(c - start);
}

/* Spaces take the place of comments, so every offset stays true. */
static void blank_comments(char *text, const char *end) {
    for (char *c = text; c < end;) {
        size_t length = comment_length(c, end);
        memset(c, ' ', length);
        if (*c == '"') {
            length = gti_quoted_length(gti_span_between(c, end));
            if (length == 0) {
                return;
            }
        }
        c += gti_max(length, 1);
    }
}

json_t *gti_json_parse(gti_load *load, gti_span text) {
    char *strict = gti_alloc(load->allocator, text.length + 1);
    if (!strict) {
        gti_load_check(load, false);
        return NULL;
    }
    memcpy(strict, text.text, text.length);
    blank_comments(strict, strict + text.length);
    json_error_t fault;
    memset(&fault, 0, sizeof fault);
    json_t *document =
        json_loadb(strict, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    gti_free(load->allocator, strict, text.length + 1);
    /* When its memory runs out, jansson often gives no cause. */
    if (document || !gti_load_check(load, fault.text[0] != '\0' && json_error_code(&fault) !=
                                                                       json_error_out_of_memory)) {
        return document;
    }
    /* Its position is just past the fault, and its own line count knows only LF. */
    size_t offset = gti_min((size_t)fault.position, text.length);
    while (offset > 0 && ((unsigned char)text.text[--offset] & 0xC0) == 0x80) {
    }
    gti_cursor cursor = gti_cursor_over(text);
    gti_load_report(load, GT_SEVERITY_ERROR, GTI_CODE_SYNTAX,
                    gti_cursor_place(&cursor, text.text + offset), NULL,
                    "this is not valid JSON, so none of the file is read: %s", fault.text);
    return NULL;
}

static bool is_separator(char c) {
    return gti_is_space(c) || c == ',' || c == ':' || c == ']' || c == '}' || c == ';' || c == '/';
}

const char *gti_json_step(gti_json_walk *walk) {
    const char *start = walk->rest.text;
    const char *end = gti_span_end(walk->rest);
    while (start < end && is_separator(*start)) {
        start += gti_max(comment_length(start, end), 1);
    }
    const char *c = start;
    if (c < end && *c == '"') {
        c += gti_quoted_length(gti_span_between(c, end));
    } else if (c < end && (*c == '{' || *c == '[')) {
        c++;
    } else {
        while (c < end && !is_separator(*c)) {
            c++;
        }
    }
    walk->rest = gti_span_between(c, end);
    return start;
}

/* jansson refuses nesting past a fixed depth, which bounds this recursion. */
const char *gti_json_skip(gti_json_walk *walk, json_t *value) {
    const char *start = gti_json_step(walk);
    for (size_t i = 0; i < json_array_size(value); i++) {
        gti_json_skip(walk, json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        gti_json_step(walk);
        gti_json_skip(walk, json_object_iter_value(at));
    }
    return start;
}
