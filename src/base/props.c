#include "base/props.h"

/* What follows a backslash, and what that stands for. Any other backslash is itself. */
static const char escape_letters[] = "\"'\\nrt";
static const char escape_meanings[] = "\"'\\\n\r\t";

static bool props_fail(gti_props *props, const char *cause) {
    props->fault = cause;
    props->done = true;
    return false;
}

/* Skips white space, and returns whether there is text left. */
static bool props_skip_space(gti_props *props) {
    while (props->at < props->end && gti_is_space(*props->at)) {
        props->at++;
    }
    return props->at < props->end;
}

gti_props gti_props_open(gti_span text) {
    gti_props props = {.at = text.text, .end = gti_span_end(text)};
    if (props_skip_space(&props) && *props.at == '(') {
        props.at++;
    } else {
        props_fail(&props, "expected '('");
    }
    return props;
}

size_t gti_quoted_length(gti_span text) {
    for (size_t i = 1; i < text.length; i++) {
        if (text.text[i] == '"') {
            return i + 1;
        }
        i += text.text[i] == '\\';
    }
    return 0;
}

static bool skip_quoted(gti_props *props) {
    size_t length = gti_quoted_length(gti_span_between(props->at, props->end));
    props->at += length;
    return length > 0 || props_fail(props, "this quote is never closed");
}

/* Skips to the comma or bracket that ends an unquoted value, or past the end of a list. */
static bool skip_bracketed(gti_props *props, bool is_list) {
    const char *start = props->at;
    size_t depth = 0;
    while (props->at < props->end) {
        char c = *props->at;
        if (c == '"' && depth == 0) {
            return props_fail(props,
                              "a quote in the middle of a value; is '=' or a quote missing?");
        }
        if (c == '"') {
            if (!skip_quoted(props)) {
                return false;
            }
            continue;
        }
        if (depth == 0 && (c == ',' || c == ')')) {
            return true;
        }
        props->at++;
        depth += c == '(';
        if (c == ')' && --depth == 0 && is_list) {
            return true;
        }
    }
    if (is_list) {
        props->at = start;
        return props_fail(props, "this bracket is never closed");
    }
    return true;
}

static gti_span read_key(gti_props *props) {
    const char *c = props->at;
    while (c < props->end && *c != '=' && *c != ',' && *c != '(' && *c != ')' && *c != '"') {
        c++;
    }
    if (c == props->end || *c != '=') {
        return (gti_span){props->at, 0};
    }
    gti_span key = gti_span_trim(gti_span_between(props->at, c));
    props->at = c + 1;
    return key;
}

bool gti_props_next(gti_props *props, gti_prop *prop) {
    if (props->done) {
        return false;
    }
    if (props_skip_space(props) && *props->at == ')') {
        props->at++;
        props->done = true;
        return false;
    }
    prop->key = read_key(props);
    if (!props_skip_space(props)) {
        return props_fail(props, "expected ')'");
    }
    const char *start = props->at;
    prop->kind = *start == '"' ? GTI_PROP_QUOTED : *start == '(' ? GTI_PROP_LIST : GTI_PROP_BARE;
    if (!(prop->kind == GTI_PROP_QUOTED ? skip_quoted(props)
                                        : skip_bracketed(props, prop->kind == GTI_PROP_LIST))) {
        return false;
    }
    prop->value = gti_span_trim(gti_span_between(start, props->at));
    if (!props_skip_space(props) || (*props->at != ',' && *props->at != ')')) {
        return props_fail(props, "expected ',' or ')'");
    }
    props->at += *props->at == ',';
    return true;
}

void gti_text_add_unquoted(gti_text *out, gti_span value) {
    if (value.length < 2 || value.text[0] != '"') {
        gti_text_add_span(out, value);
        return;
    }
    const char *end = gti_span_end(value) - 1;
    const char *plain = value.text + 1;
    for (const char *c = plain; c + 1 < end; c++) {
        const char *letter = *c == '\\' && c[1] ? strchr(escape_letters, c[1]) : NULL;
        if (letter) {
            gti_text_add_span(out, gti_span_between(plain, c));
            gti_text_add_char(out, escape_meanings[letter - escape_letters]);
            plain = ++c + 1;
        }
    }
    gti_text_add_span(out, gti_span_between(plain, end));
}

void gti_text_add_escaped(gti_text *out, gti_span text) {
    for (size_t i = 0; i < text.length; i++) {
        char c = text.text[i];
        const char *meaning = c ? strchr(escape_meanings, c) : NULL;
        if (meaning) {
            gti_text_add_char(out, '\\');
            c = escape_letters[meaning - escape_meanings];
        }
        gti_text_add_char(out, c);
    }
}

void gti_text_add_quoted(gti_text *out, gti_span text) {
    gti_text_add_char(out, '"');
    gti_text_add_escaped(out, text);
    gti_text_add_char(out, '"');
}
