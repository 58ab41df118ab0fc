#include "format/ini.h"

#include "base/props.h"
#include "format/spans.h"

/* Where a line's value starts, or a section's name ends; else the end of the line. */
static const char *start_of_value(gti_span line) {
    const char *end = gti_span_end(line);
    gti_span content = gti_span_trim(line);
    bool is_section = content.length > 0 && content.text[0] == '[';
    const char *mark = memchr(line.text, is_section ? ']' : '=', line.length);
    if (!mark || is_section) {
        return mark ? mark : end;
    }
    return gti_span_trim(gti_span_between(mark + 1, end)).text;
}

/* Whether this `#`, outside quotes and brackets, starts a comment. A bare value may hold one, as in
 * `Item #1`, so there it must have spaces around it. */
static bool is_comment_hash(const char *hash, const char *value, const char *end) {
    return hash > value && (*value == '(' || *value == '"' || *value == ']' ||
                            (gti_is_space(hash[-1]) && (hash + 1 == end || gti_is_space(hash[1]))));
}

/* A comment starts at `;`, `//` or some `#`, outside quotes and brackets. */
static gti_span without_comment(gti_span line) {
    const char *end = gti_span_end(line);
    const char *value = start_of_value(line);
    size_t depth = 0;
    for (const char *c = line.text; c < end; c++) {
        if (*c == '"') {
            size_t length = gti_quoted_length(gti_span_between(c, end));
            if (length == 0) {
                break;
            }
            c += length - 1;
        } else if (*c == '(') {
            depth++;
        } else if (depth > 0) {
            depth -= *c == ')';
        } else if (*c == ';' || (*c == '/' && c + 1 < end && c[1] == '/') ||
                   (*c == '#' && is_comment_hash(c, value, end))) {
            return gti_span_between(line.text, c);
        }
    }
    return line;
}

static void set_fault(gti_ini_line *line, const char *at, const char *cause) {
    line->fault = cause;
    line->fault_at = at;
}

static void read_section(gti_ini_line *line) {
    const char *end = gti_span_end(line->content);
    const char *close = memchr(line->content.text, ']', line->content.length);
    line->is_section = true;
    line->key = gti_span_trim(gti_span_between(line->content.text + 1, close ? close : end));
    if (!close) {
        set_fault(line, end, "expected ']'");
    } else if (close + 1 != end) {
        set_fault(line, close + 1, "expected the end of the line after ']'");
    }
}

static void read_entry(gti_ini_line *line) {
    static const char signs[] = {'+', '.', '-', '!'}; /* in the order of gti_ini_operator */
    const char *start = line->content.text;
    const char *end = gti_span_end(line->content);
    const char *sign = memchr(signs, *start, sizeof signs);
    if (sign) {
        line->op = (gti_ini_operator)(GTI_INI_ADD_UNIQUE + (sign - signs));
        start++;
    }
    const char *c = start;
    while (c < end && *c != '=' && *c != '(' && *c != '"') {
        c++;
    }
    line->key = gti_span_trim(gti_span_between(start, c));
    if (c < end && *c == '=') {
        line->value = gti_span_trim(gti_span_between(c + 1, end));
    } else if (c < end || line->op != GTI_INI_CLEAR) {
        set_fault(line, c, "expected '='");
    }
}

bool gti_ini_next(gti_span *rest, gti_ini_line *line) {
    while (rest->length > 0) {
        gti_span whole = gti_take_line(rest);
        whole = gti_span_between(whole.text, rest->text);
        /* Joining files leaves their byte-order marks at the starts of lines. */
        gti_span content = gti_span_trim(without_comment(gti_without_bom(whole)));
        if (content.length == 0 || content.text[0] == '#') {
            continue;
        }
        *line =
            (gti_ini_line){.whole = whole, .content = content, .value = {gti_span_end(content), 0}};
        if (content.text[0] == '[') {
            read_section(line);
        } else {
            read_entry(line);
        }
        const char *zero = memchr(content.text, '\0', content.length);
        if (zero) {
            set_fault(line, zero, "a zero byte, so the file may be damaged");
        }
        return true;
    }
    return false;
}

bool gti_ini_to_bool(gti_span text, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < GTI_COUNT_OF(words); i++) {
        if (gti_span_is(text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

gti_span gti_ini_field(const gti_ini_line *line, const char *key) {
    gti_span found = {0};
    bool is_open = false; /* a value without quotes runs on over commas */
    gti_props props = gti_props_open(line->value);
    for (gti_prop prop; gti_props_next(&props, &prop);) {
        if (is_open && prop.key.length == 0) {
            found = gti_span_between(found.text, gti_span_end(prop.value));
            continue;
        }
        is_open = gti_span_is(prop.key, key) && prop.kind == GTI_PROP_BARE;
        found = gti_span_is(prop.key, key) ? prop.value : found;
    }
    return found;
}
