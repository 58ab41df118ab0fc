/* The terms of queries and formulas. In JSON they are read as written, with their escapes. */
#include "base/compiler.h"
#include "project/outline/outline.h"
#include "syntax/formula.h"
#include "syntax/query.h"

#define SIGNS "+-*/<>=!&|?:"
#define NOT_IN_A_WORD " (),\"#$%';@[]^`{}~" SIGNS

#define AS_FORM(name, form, ...) {name, form},

static const struct {
    const char *name;
    const char *form;
} functions[] = {GTI_FORMULA_FUNCTIONS(AS_FORM)};

static const char *const numbers[] = {GTI_FORMULA_NUMBERS};
static const char *const sides[] = {GTI_FORMULA_SIDES};

enum {
    ENTITY_SIDES = 2 /* the other is the application's labels */
};

typedef struct reader {
    gti_outline *outline;
    const char *at;
    const char *end;
} reader;

static const char *quote_of(const reader *r) {
    return r->outline->is_json ? "\\\"" : "\"";
}

static bool is_at(const reader *r, const char *text) {
    return gti_starts_with(gti_span_between(r->at, r->end), text);
}

/* The length of the white space here, which may be an escape, or 0. */
static size_t space_length(const reader *r) {
    return r->outline->is_json && is_at(r, "\\") && gti_is_one_of(r->at + 1, r->end, "nrt")
               ? 2
               : r->at < r->end && gti_is_space(*r->at);
}

/* Returns whether there is more. */
static bool skip_spaces(reader *r) {
    while (space_length(r) > 0) {
        r->at += space_length(r);
    }
    return r->at < r->end;
}

static bool take_sign(reader *r, const char *sign) {
    bool is_next = skip_spaces(r) && is_at(r, sign);
    r->at += is_next ? strlen(sign) : 0;
    return is_next;
}

static gti_span take_bare(reader *r, const char *ends) {
    const char *start = r->at;
    while (r->at < r->end && !gti_is_one_of(r->at, r->end, ends) && !is_at(r, quote_of(r)) &&
           !(strchr(ends, ' ') && space_length(r) > 0)) {
        r->at++;
    }
    return gti_span_trim(gti_span_between(start, r->at));
}

/* It comes after the opening quote. */
static gti_span take_quoted(reader *r) {
    const char *start = r->at;
    const char *close = gti_span_find(gti_span_between(start, r->end), quote_of(r));
    r->at = close ? close + strlen(quote_of(r)) : r->end;
    return gti_span_between(start, close ? close : r->end);
}

static void read_name(reader *r, gti_term_kind kind, const char *ends) {
    if (take_sign(r, quote_of(r))) {
        gti_outline_use(r->outline, kind, take_quoted(r), (gti_spelling){0});
    } else {
        gti_outline_use(r->outline, kind, take_bare(r, ends), (gti_spelling){quote_of(r), ends});
    }
}

/* Passes over a character that starts no word. */
static void read_sign(reader *r) {
    if (gti_is_one_of(r->at, r->end, SIGNS)) {
        gti_outline_add(r->outline, (gti_term){GTI_TERM_SIGN, .source = {r->at, 1}});
    }
    r->at++;
}

static void read_unreal_query(reader *r) {
    while ((r->at = gti_span_past(gti_span_between(r->at, r->end), "TagName=")) < r->end) {
        read_name(r, GTI_TERM_TAG, GTI_QUERY_SPECIAL);
    }
}

/* It ends at a bracket that it did not open. */
static void read_query(reader *r) {
    for (size_t depth = 0; skip_spaces(r) && (depth > 0 || *r->at != ')');) {
        reader ahead = *r;
        gti_span word = take_bare(&ahead, GTI_QUERY_SPECIAL);
        if (word.length > 0 && take_sign(&ahead, "(")) {
            gti_outline_add(r->outline, (gti_term){GTI_TERM_FUNCTION, .source = word});
            r->at = gti_span_end(word);
        } else if (word.length > 0 || is_at(r, quote_of(r))) {
            read_name(r, GTI_TERM_TAG, GTI_QUERY_SPECIAL);
        } else {
            depth += (size_t)(*r->at == '(') - (*r->at == ')');
            read_sign(r);
        }
    }
}

void gti_outline_query(gti_outline *outline, gti_span text) {
    reader r = {outline, text.text, gti_span_end(text)};
    if (gti_span_find(text, "TokenStreamVersion=") || gti_span_find(text, "QueryTokenStream=")) {
        read_unreal_query(&r);
    }
    for (; r.at < r.end; r.at += r.at < r.end) {
        read_query(&r);
    }
}

/* Offers these words, and returns whether it is one of them. */
static bool offer_words(const reader *r, gti_span word, const char *const *words, size_t count) {
    bool is_one = false;
    for (size_t i = 0; i < count; i++) {
        is_one |= gti_span_is(word, words[i]);
        gti_outline_offer(
            r->outline, (gti_term){GTI_TERM_KEYWORD, .source = word, .name = gti_span_of(words[i])},
            (gti_spelling){0});
    }
    return is_one;
}

/* Returns whether a comma follows. */
static bool read_side(reader *r, size_t side_count) {
    skip_spaces(r);
    gti_span word = take_bare(r, "." NOT_IN_A_WORD);
    if (offer_words(r, word, sides, side_count)) {
        gti_outline_add(r->outline, (gti_term){GTI_TERM_KEYWORD, .source = word});
    }
    return take_sign(r, ",");
}

/* The arguments that are no expressions. */
static void read_arguments(reader *r, gti_span function) {
    if (gti_span_is(function, "has") && read_side(r, GTI_COUNT_OF(sides))) {
        read_query(r);
    } else if (gti_span_is(function, "caller") ||
               (gti_span_is(function, "count") && read_side(r, ENTITY_SIDES))) {
        read_name(r, GTI_TERM_TAG, ",)");
    } else if (gti_span_is(function, "curve")) {
        read_name(r, GTI_TERM_CURVE, ",)");
    } else if (gti_span_is(function, "custom")) {
        r->at = gti_span_past(gti_span_between(r->at, r->end), ")");
    }
}

static void read_word(reader *r, gti_span word) {
    gti_term term = {GTI_TERM_LET, .source = word};
    gti_outline_offer(r->outline, term, (gti_spelling){0});
    bool is_side = offer_words(r, word, sides, ENTITY_SIDES);
    bool is_number = offer_words(r, word, numbers, GTI_COUNT_OF(numbers));
    bool is_call = take_sign(r, "(");
    for (size_t i = 0; i < GTI_COUNT_OF(functions); i++) {
        gti_term function = {GTI_TERM_FUNCTION, .source = word,
                             .name = gti_span_of(functions[i].name),
                             .help = gti_span_of(functions[i].form)};
        gti_outline_offer(r->outline, function, (gti_spelling){0});
        term = is_call && gti_span_is(word, functions[i].name) ? function : term;
    }
    term.kind = is_call ? GTI_TERM_FUNCTION : is_side || is_number ? GTI_TERM_KEYWORD : term.kind;
    gti_outline_add(r->outline, term);
    if (is_call) {
        read_arguments(r, word);
    } else if (is_side && take_sign(r, ".")) {
        read_name(r, GTI_TERM_ATTRIBUTE, NOT_IN_A_WORD);
    }
}

/* Its unit may come after a space. */
static void read_number(reader *r) {
    gti_span number = take_bare(r, NOT_IN_A_WORD);
    reader ahead = *r;
    skip_spaces(&ahead);
    if (gti_span_among(take_bare(&ahead, NOT_IN_A_WORD), "s ms us")) {
        *r = ahead;
    }
    gti_outline_add(r->outline,
                    (gti_term){GTI_TERM_NUMBER, .source = gti_span_between(number.text, r->at)});
}

void gti_outline_formula(gti_outline *outline, gti_span text) {
    for (reader r = {outline, text.text, gti_span_end(text)}; skip_spaces(&r);) {
        if (gti_is_digit(*r.at) || *r.at == '.') {
            read_number(&r);
        } else if (take_sign(&r, quote_of(&r))) {
            take_quoted(&r);
        } else if (gti_is_one_of(r.at, r.end, NOT_IN_A_WORD)) {
            read_sign(&r);
        } else {
            read_word(&r, take_bare(&r, "." NOT_IN_A_WORD));
        }
    }
}
