#include "project/gen_names.h"

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_plain(char c) {
    return is_upper(c) || is_lower(c) || gti_is_digit(c);
}

static bool has_lower(gti_span text) {
    for (size_t i = 0; i < text.length; i++) {
        if (is_lower(text.text[i])) {
            return true;
        }
    }
    return false;
}

static bool first_word_is(gti_span text, gti_span other) {
    size_t i = 0;
    while (i < text.length && i < other.length && is_plain(text.text[i]) &&
           text.text[i] == other.text[i]) {
        i++;
    }
    return (i == text.length || !is_plain(text.text[i])) &&
           (i == other.length || !is_plain(other.text[i]));
}

static bool starts_like_ours(gti_span text) {
    return first_word_is(text, gti_span_of("gt")) || first_word_is(text, gti_span_of("GT")) ||
           first_word_is(text, gti_span_of("GAMETAGS")) ||
           first_word_is(text, gti_span_of("declare"));
}

/* Whether the byte at `i` stands between two words, and so is written with an underscore. */
static bool is_joint(gti_span name, size_t i) {
    char c = name.text[i];
    return c == '.' || ((c == '_' || c == '-' || c == ' ') && i > 0 && i + 1 < name.length &&
                        is_plain(name.text[i - 1]) && is_plain(name.text[i + 1]));
}

/* Whether the letter at `i`, left as it is, would read as an escape. */
static bool looks_escaped(gti_span name, size_t i) {
    char c = name.text[i];
    if (c == 'u' || c == 'h' || c == 's') {
        return i > 0 && i + 1 < name.length && is_joint(name, i - 1) && is_joint(name, i + 1);
    }
    return c == 'x' && i > 0 && name.text[i - 1] == '0';
}

/* `_` goes only between two letters or digits, which rules out the forms that C and C++ reserve.
 * `0x` is always followed by two hex digits, which leaves its other uses free as marks. */
static void add_words(gti_text *out, gti_span name, const char *underscore) {
    for (size_t i = 0; i < name.length; i++) {
        char c = name.text[i];
        if (c == '.') {
            gti_text_add_char(out, '_');
        } else if (is_joint(name, i)) {
            gti_text_add(out, c == '_' ? underscore : c == '-' ? "_h_" : "_s_");
        } else if (is_plain(c) && !looks_escaped(name, i)) {
            gti_text_add_char(out, c);
        } else {
            gti_text_printf(out, "0x%02X", (unsigned)(unsigned char)c);
        }
    }
}

bool gti_gen_is_prefix(gti_span prefix) {
    for (size_t i = 0; i < prefix.length; i++) {
        if (!is_plain(prefix.text[i]) && !(prefix.text[i] == '_' && is_joint(prefix, i))) {
            return false;
        }
    }
    return prefix.length > 0 && !gti_is_digit(prefix.text[0]) && !starts_like_ours(prefix) &&
           !gti_gen_is_reserved(prefix);
}

void gti_gen_add_flat_name(gti_text *out, gti_span name) {
    add_words(out, name, "_u_");
}

/* Macros cannot all be listed, so whatever has their usual shape counts as one. */
static bool needs_mark(gti_span segment) {
    bool has_underscore = memchr(segment.text, '_', segment.length) != NULL;
    return gti_gen_is_reserved(segment) ||
           (has_underscore && (!has_lower(segment) || starts_like_ours(segment))) ||
           (segment.length > 3 && !is_plain(segment.text[3]) &&
            memcmp(segment.text, "TAG", 3) == 0);
}

void gti_gen_add_scope_name(gti_text *out, gti_span segment) {
    gti_text_add(out, is_upper(segment.text[0]) || is_lower(segment.text[0]) ? "" : "_");
    add_words(out, segment, "_");
    gti_text_add(out, needs_mark(segment) ? "_" : "");
}

void gti_gen_add_type_name(gti_text *out, gti_span name, gti_span prefix) {
    if (!is_upper(name.text[0]) || !has_lower(name) || gti_gen_is_reserved(name) ||
        starts_like_ours(name) || first_word_is(name, prefix) ||
        first_word_is(name, gti_span_of("TAG"))) {
        gti_text_add(out, "Type0x_");
    }
    for (const char *at = name.text, *end = gti_span_end(name);;) {
        const char *dot = memchr(at, '.', (size_t)(end - at));
        add_words(out, gti_span_between(at, dot ? dot : end), "_u_");
        if (!dot) {
            return;
        }
        gti_text_add(out, "0x2E");
        at = dot + 1;
    }
}
