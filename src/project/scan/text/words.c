/* Finding names among the words and strings of a language that is known only by its comments. */
#include "project/scan/prose.h"
#include "project/scan/text/text.h"
#include "project/tag_names.h"

static bool is_word_byte(char c) {
    return (unsigned char)c >= 0x80 || gti_is_digit(c) ||
           (gti_fold(c) >= 'a' && gti_fold(c) <= 'z') || c == '_' || c == '-' || c == '.';
}

static gti_span take_word(const char *c, const char *end) {
    const char *start = c;
    while (c < end && is_word_byte(*c)) {
        c++;
    }
    return gti_span_between(start, c);
}

static bool is_one_of(const char *c, const char *end, const char *signs) {
    return c < end && *c != '\0' && strchr(signs, *c);
}

static const char *skip_all(const char *c, const char *end, const char *signs) {
    while (is_one_of(c, end, signs)) {
        c++;
    }
    return c;
}

static void add_possible_use(gti_scan_worker *worker, gti_span name, uint32_t flags) {
    gti_worker_add(worker, name, name,
                   (gti_found){.reference = {GT_REFERENCE_POSSIBLY_USES, .flags = flags}});
}

void gti_offer_name(gti_scan_worker *worker, gti_span word) {
    if (gti_worker_look_up(worker, word).text) {
        add_possible_use(worker, word, 0);
    }
}

/* For where any word could stand, such as `input.move` in a script. Returns whether it is a name.
 */
static bool offer_exact(gti_scan_worker *worker, gti_span word) {
    gti_span name = gti_worker_look_up(worker, word);
    bool is_name = name.text && gti_span_equals(name, word);
    if (is_name) {
        add_possible_use(worker, word, 0);
    }
    return is_name;
}

/* Unreal's settings are known to hold tags in this form. Elsewhere it may be a coincidence. */
void gti_add_tag_value(gti_scan_worker *worker, gti_span name) {
    bool is_setting = worker->file->kind == GTI_SCAN_INI;
    if (name.length > 0 && !gti_span_is(name, "None")) {
        gti_worker_add(
            worker, name, name,
            (gti_found){{GT_REFERENCE_USES, .flags = is_setting ? 0 : GT_REFERENCE_INFERRED},
                        .needed = is_setting ? 0 : (uint32_t)gti_name_root(name).length,
                        .traits = GTI_MENTION_NEEDS_ROOT});
    }
}

/* Reads `(TagName="A.B")` or `{"TagName": "A.B"}` around this key, however its quotes are escaped.
 */
static void read_tag_struct(gti_scan_worker *worker, gti_span key) {
    static const char padding[] = "\\\"' \t\r\n";
    gti_span text = worker->cursor.text;
    const char *end = gti_span_end(text);
    const char *before = key.text;
    while (before > text.text && is_one_of(before - 1, end, padding)) {
        before--;
    }
    const char *sign = skip_all(gti_span_end(key), end, padding);
    if (before == text.text || !is_one_of(before - 1, end, "({") || !is_one_of(sign, end, "=:")) {
        return;
    }
    const char *quotes = skip_all(sign + 1, end, " \t");
    const char *start = skip_all(quotes, end, "\\\"'");
    const char *c = start;
    while (c < end && !is_one_of(c, end, "\\\"',(){}\r\n")) {
        c++;
    }
    bool is_text =
        start > quotes ? is_one_of(c, end, "\\\"'") : !worker->file->type->syntax.is_script;
    if (is_text && is_one_of(skip_all(c, end, padding), end, ")}")) {
        gti_add_tag_value(worker, gti_span_trim(gti_span_between(start, c)));
    }
}

/* Reads `GameplayTags.A_B`, and returns whether this word was that. */
static bool read_constant(gti_scan_worker *worker, gti_span word) {
    static const char scope[] = "GameplayTags";
    gti_span parent = gti_name_parent(word);
    bool is_constant = gti_ends_with_folded(parent, scope);
    if (is_constant) {
        add_possible_use(worker, gti_span_between(gti_span_end(parent) + 1, gti_span_end(word)),
                         GT_REFERENCE_BY_CONSTANT);
    }
    return is_constant;
}

static void read_bare_word(gti_scan_worker *worker, gti_span word, bool is_script) {
    const char *dot = memchr(word.text, '.', word.length);
    if (gti_span_equals(word, gti_span_of("TagName"))) {
        read_tag_struct(worker, word);
    } else if (!is_script && dot) {
        gti_offer_name(worker, word);
    } else if (!is_script) {
        offer_exact(worker, word);
    } else if (dot && !read_constant(worker, word)) {
        /* A script may keep its tags in an object, as in `Tags.A.B`. */
        for (int skipped = 0; dot && skipped < 3 && !offer_exact(worker, word); skipped++) {
            word = gti_span_between(dot + 1, gti_span_end(word));
            dot = memchr(word.text, '.', word.length);
        }
    }
}

static void read_dotted_word(gti_scan_worker *worker, gti_span word, gti_span text,
                             gti_prose prose) {
    gti_span parent = gti_name_parent(word);
    bool has_hole = is_one_of(gti_span_end(word), gti_span_end(text), "%{$");
    if (has_hole || (parent.length + 1 == word.length && !prose.has_words)) {
        gti_worker_add(
            worker, word, word,
            (gti_found){{.kind = GT_REFERENCE_BUILDS}, .needed = (uint32_t)parent.length});
    } else {
        gti_offer_name(worker, word);
    }
}

void gti_read_string(gti_scan_worker *worker, gti_span text) {
    const char *end = gti_span_end(text);
    gti_prose prose = gti_prose_of(text);
    gti_offer_name(worker, text);
    for (const char *c = text.text; c < end;) {
        gti_span word = take_word(c, end);
        bool is_quoted = c > text.text && is_one_of(c - 1, end, "\"'") &&
                         is_one_of(gti_span_end(word), end, "\\\"'");
        if (gti_span_equals(word, gti_span_of("TagName"))) {
            read_tag_struct(worker, word);
        } else if (gti_name_parent(word).length > 0 && gti_prose_allows(prose, text, word)) {
            read_dotted_word(worker, word, text, prose);
        } else if (is_quoted) {
            gti_offer_name(worker, word);
        }
        /* The letter of an escape is no part of the next word. */
        c += word.length > 0 ? word.length
                             : 1 + (size_t)(*c == '\\' && is_one_of(c + 1, end, "nrt"));
    }
}

static const char *past(gti_span text, const char *ending) {
    const char *found = gti_span_find(text, ending);
    return found ? found + strlen(ending) : gti_span_end(text);
}

/* The end of the comment that starts here, or NULL. Outside a script one starts only after a space,
 * so that an address or a colour is none. */
static const char *skip_comment(gti_span text, const char *c, const gti_text_syntax *syntax) {
    gti_span rest = gti_span_between(c, gti_span_end(text));
    if (syntax->block_start && gti_starts_with(rest, syntax->block_start)) {
        return past((gti_span){c + 2, rest.length - 2}, syntax->block_end);
    }
    bool starts = (syntax->comment && gti_starts_with(rest, syntax->comment)) ||
                  (syntax->other_comment && gti_starts_with(rest, syntax->other_comment));
    bool may_start = c == text.text || gti_is_space(c[-1]) || (syntax->is_script && c[-1] != '\\');
    return starts && may_start ? gti_line_end(c, gti_span_end(text)) : NULL;
}

static bool starts_line(gti_span text, const char *c) {
    while (c > text.text && (c[-1] == ' ' || c[-1] == '\t')) {
        c--;
    }
    return c == text.text || gti_is_line_end(c[-1]);
}

/* A block of text holds data as often as sentences, so each line is judged by itself. */
static void read_lines(gti_scan_worker *worker, gti_span text) {
    while (text.length > 0) {
        gti_read_string(worker, gti_span_trim(gti_take_line(&text)));
    }
}

/* Reads the string that starts here and returns its end, or NULL if the quote starts none. */
static const char *read_quoted(gti_scan_worker *worker, gti_span text, const char *open,
                               bool is_script) {
    const char *end = gti_span_end(text);
    const char fence[] = {*open, *open, *open, '\0'};
    if (gti_starts_with(gti_span_between(open, end), fence) && is_script) {
        const char *close = gti_span_find(gti_span_between(open + 3, end), fence);
        /* One that stands as a statement is documentation. */
        if (close && !starts_line(text, open)) {
            read_lines(worker, gti_span_between(open + 3, close));
        }
        return close ? close + 3 : open + 3;
    }
    const char *c = open + 1;
    while (c < end && *c != *open && !gti_is_line_end(*c)) {
        c += *c == '\\' && c + 1 < end ? 2 : 1;
    }
    if (c == end || *c != *open) {
        return NULL;
    }
    gti_read_string(worker, gti_span_between(open + 1, c));
    return c + 1;
}

void gti_read_words(gti_scan_worker *worker, gti_span text, const gti_text_syntax *syntax) {
    const char *end = gti_span_end(text);
    const char *unclosed = text.text; /* up to here, a search for a closing quote has failed */
    for (const char *c = text.text; c < end && !worker->failed;) {
        const char *next = gti_is_space(*c) ? c + 1 : skip_comment(text, c, syntax);
        if (!next && c >= unclosed && is_one_of(c, end, "\"'`")) {
            next = read_quoted(worker, text, c, syntax->is_script);
            unclosed = next || c[-(c > text.text)] != '\\' ? unclosed : gti_line_end(c, end);
        }
        gti_span word = next ? (gti_span){c, 0} : take_word(c, end);
        if (word.length > 0) {
            read_bare_word(worker, word,
                           syntax->is_script && !(c > text.text && is_one_of(c - 1, end, "\"'`[")));
        }
        c = next ? next : c + gti_max(word.length, 1);
    }
}
