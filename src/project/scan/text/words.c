/* Going through the comments, strings and words of a language that is known only by its comments.
 */
#include "project/scan/strings.h"
#include "project/scan/text/text.h"
#include "project/tag_names.h"

static void add_name_in_string(gti_span name, bool is_start, void *user) {
    gti_scan_worker *worker = user;
    if (is_start) {
        gti_worker_add(worker, name, name,
                       (gti_found){{.kind = GT_REFERENCE_BUILDS},
                                   .needed = (uint32_t)gti_name_parent(name).length});
    } else {
        gti_offer_name(worker, name);
    }
}

/* Many writers of JSON spell all that is not ASCII as `\u00e9`. */
static void offer_unescaped(gti_scan_worker *worker, gti_span text) {
    worker->name.length = 0;
    gti_text_add_literal(&worker->name, text, GTI_TOKEN_STRING);
    worker->failed |= worker->name.failed;
    gti_span name = gti_text_span(&worker->name);
    if (gti_worker_look_up(worker, name).text) {
        gti_worker_add(worker, name, text,
                       (gti_found){.reference.kind = GT_REFERENCE_POSSIBLY_USES});
    }
}

void gti_read_string(gti_scan_worker *worker, gti_span text) {
    gti_offer_name(worker, text);
    if (gti_span_find(text, "\\u")) {
        offer_unescaped(worker, text);
    }
    gti_names_in_string(text, add_name_in_string, worker);
    gti_read_tag_structs(worker, text);
}

/* Outside a script a comment starts only after a space, so that an address or a colour is none. In
 * one, these signs before it show a regular expression or a variable. */
static bool may_start_comment(gti_span text, const char *c, bool needs_space) {
    return c == text.text || gti_is_space(c[-1]) ||
           (!needs_space && !gti_is_one_of(c - 1, c, "\\[^$"));
}

/* The end of the comment that starts here, or NULL. */
static const char *skip_comment(gti_span text, const char *c, const gti_text_syntax *syntax) {
    gti_span rest = gti_span_between(c, gti_span_end(text));
    if (syntax->block_start && gti_starts_with(rest, syntax->block_start) &&
        may_start_comment(text, c, false)) {
        return gti_span_past((gti_span){c + 2, rest.length - 2}, syntax->block_end);
    }
    bool starts = (syntax->comment && gti_starts_with(rest, syntax->comment)) ||
                  (syntax->other_comment && gti_starts_with_folded(rest, syntax->other_comment));
    return starts && may_start_comment(text, c, !syntax->is_script)
               ? gti_line_end(c, gti_span_end(text))
               : NULL;
}

/* Whether the string that opens here stands as a statement, and is no item, argument or value. */
static bool is_documentation(gti_span text, const char *open) {
    const char *c = open - (open > text.text && gti_is_one_of(open - 1, open, "rRuU"));
    bool starts_line = false;
    for (; c > text.text && gti_is_space(c[-1]); c--) {
        starts_line |= gti_is_line_end(c[-1]);
    }
    bool follows_key = c - text.text >= 2 && c[-1] == ':' && gti_is_one_of(c - 2, c, "\"'");
    return c == text.text || (starts_line && !follows_key && !gti_is_one_of(c - 1, c, "([{,=+\\"));
}

/* Reads the code that a script's string has in braces, as in `${Tags.A.B}`. */
static void read_holes(gti_scan_worker *worker, gti_span text) {
    const char *end = gti_span_end(text);
    size_t depth = 0;
    for (const char *c = text.text; c < end;) {
        depth = depth + (*c == '{') - (*c == '}' && depth > 0);
        c = depth > 0 && gti_is_tag_byte(*c) ? gti_read_identifier(worker, text, c) : c + 1;
    }
}

/* Where the string that starts here closes, or NULL. */
static const char *closing_quote(const char *open, const char *end, bool spans_lines) {
    const char *c = open + 1;
    while (c < end && *c != *open && (spans_lines || !gti_is_line_end(*c))) {
        c += *c == '\\' && c + 1 < end ? 2 : 1;
    }
    return c < end && *c == *open ? c : NULL;
}

static void read_lines(gti_scan_worker *worker, gti_span text) {
    do {
        gti_read_string(worker, gti_span_trim(gti_take_line(&text)));
    } while (text.length > 0);
}

/* Reads the string that starts here and returns its end, or NULL if the quote starts none. */
static const char *read_quoted(gti_scan_worker *worker, gti_span text, const char *open,
                               bool is_script) {
    const char *end = gti_span_end(text);
    const char fence[] = {*open, *open, *open, '\0'};
    size_t quotes = is_script && gti_starts_with(gti_span_between(open, end), fence) ? 3 : 1;
    const char *close = quotes == 3 ? gti_span_find(gti_span_between(open + 3, end), fence)
                                    : closing_quote(open, end, is_script && *open == '`');
    if (!close) {
        return quotes == 3 ? open + 3 : NULL;
    }
    gti_span inside = gti_span_between(open + quotes, close);
    if (quotes == 1 || !is_documentation(text, open)) {
        read_lines(worker, inside);
        gti_offer_constant(worker, inside);
        if (is_script) {
            read_holes(worker, inside);
        }
    }
    return close + quotes;
}

/* In data, the apostrophe of `it's` opens nothing. */
static bool is_opening_quote(gti_span text, const char *c, bool is_script) {
    return *c == '"' || *c == '`' ||
           (*c == '\'' && (is_script || c == text.text || !gti_is_tag_byte(c[-1])));
}

void gti_read_words(gti_scan_worker *worker, gti_span text, const gti_text_syntax *syntax) {
    const char *end = gti_span_end(text);
    const char *unclosed = text.text; /* up to here, a search for a closing quote has failed */
    for (const char *c = text.text; c < end && !worker->failed;) {
        const char *next = gti_is_space(*c) ? c + 1 : skip_comment(text, c, syntax);
        bool follows_backslash = c > text.text && c[-1] == '\\';
        if (!next && c >= unclosed && is_opening_quote(text, c, syntax->is_script) &&
            !(follows_backslash && *c == '`')) {
            next = read_quoted(worker, text, c, syntax->is_script);
            unclosed = !next && follows_backslash ? gti_line_end(c, end) : unclosed;
        }
        if (!next && gti_is_tag_byte(*c)) {
            /* After a quote that was out of step, or in Lua's brackets, this is text. */
            bool is_code = syntax->is_script &&
                           !(c > text.text && gti_is_one_of(c - 1, c, "\"'`")) &&
                           !(c - text.text >= 2 && c[-1] == '[' && c[-2] == '[');
            next = is_code ? gti_read_identifier(worker, text, c)
                           : gti_read_bare_word(worker, text, c, syntax->has_prose);
        }
        c = next ? next : c + 1;
    }
}
