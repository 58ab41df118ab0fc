/* Replacing a tag's name where code, data and gametags.ini spell it. */
#include "io/system/fs.h"
#include "project/edit/tag_file.h"
#include "project/scan/state.h"
#include "project/tag_names.h"
#include "syntax/query.h"

static bool is_name_byte(char c) {
    return (unsigned char)c > ' ' && !strchr(",;()[]!&|=\\\"'", c);
}

/* Where the name next stands whole, so that `A.Bc` and `X.A.B` are no match for `A.B`. */
static gti_span find_name(gti_span text, const char *from, gti_span name) {
    const char *end = gti_span_end(text);
    for (const char *c = from; (size_t)(end - c) >= name.length; c++) {
        bool after_escape = c - text.text >= 2 && c[-2] == '\\';
        if ((c == text.text || !is_name_byte(c[-1]) || after_escape) &&
            (c + name.length == end || !is_name_byte(c[name.length])) &&
            gti_span_equals_folded((gti_span){c, name.length}, name)) {
            return (gti_span){c, name.length};
        }
    }
    return (gti_span){0};
}

void gti_config_replace(gt_edit *e, gti_document *file, gti_place place, const char *old_name,
                        const char *new_name) {
    const char *at = gti_document_at(file, place);
    gti_span rest = gti_span_between(at, gti_span_end(gti_document_line(file, at)));
    gti_span found = find_name(rest, at, gti_span_of(old_name));
    if (found.text && found.text > at && found.text[-1] == '"') {
        found = (gti_span){found.text - 1,
                           gti_quoted_length((gti_span){found.text - 1, found.length + 2})};
    }
    if (found.length > 0) {
        gti_ini_set_value(e, file, found, new_name);
    }
}

static gti_span text_of(const gti_document *file, size_t token) {
    gti_token found = file->tokens.items[token];
    return (gti_span){file->decoded.text.text + found.offset, found.length};
}

static bool is_string(const gti_document *file, size_t token) {
    return token < file->tokens.count && gti_token_is_string(file->tokens.items[token].kind);
}

/* The string that joins this one, perhaps in a TEXT() of its own, or the count of tokens. */
static size_t next_piece(const gti_document *file, size_t token) {
    const gti_token *tokens = file->tokens.items;
    size_t next = token + 1;
    bool is_wrapped = next + 3 < file->tokens.count && tokens[next].kind == ')' &&
                      gti_span_is(text_of(file, next + 1), "TEXT") && tokens[next + 2].kind == '(';
    next += is_wrapped ? 3 : 0;
    return is_string(file, next) ? next : file->tokens.count;
}

static size_t token_at(gti_document *file, const char *at) {
    gti_language language = gti_file_type_of(file->path)->language;
    if (file->tokens.count == 0 &&
        !gti_tokenize(file->allocator, file->decoded.text, language, &file->tokens)) {
        file->failed = true;
        file->tokens.count = 0;
    }
    size_t low = 0;
    for (size_t high = file->tokens.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        bool is_past =
            file->tokens.items[middle].kind == GTI_TOKEN_END || text_of(file, middle).text > at;
        *(is_past ? &high : &low) = middle;
    }
    return low;
}

/* A name that is split over strings, or has escapes, goes whole into the first. */
static bool replace_pieces(gt_edit *e, gti_document *file, size_t first, gti_span old_name,
                           gti_span new_name) {
    gti_text *whole = gti_edit_scratch(e);
    for (size_t piece = first; is_string(file, piece); piece = next_piece(file, piece)) {
        gti_text_add_literal(whole, text_of(file, piece), file->tokens.items[piece].kind);
    }
    if (!gti_span_equals_folded(gti_text_span(whole), old_name)) {
        return false;
    }
    for (size_t piece = first; is_string(file, piece); piece = next_piece(file, piece)) {
        gti_document_replace(file, text_of(file, piece),
                             piece == first ? new_name : gti_span_of(""));
    }
    return true;
}

/* The argument of a macro that makes a string of it. Without a dot it may as well be an identifier.
 */
static bool replace_bare(gti_document *file, const char *at, gti_span old_name, gti_span new_name) {
    gti_span line = gti_document_line(file, at);
    gti_span found = find_name(line, at, old_name);
    bool is_there = found.text && found.text == at && memchr(found.text, '.', found.length);
    if (is_there) {
        gti_document_replace(file, found, new_name);
    }
    return is_there;
}

bool gti_literal_replace(gt_edit *e, const char *path, gti_place place, const char *old_name,
                         const char *new_name) {
    /* What these need differs by language and by kind of string. */
    if (strpbrk(new_name, "\"\\") || strstr(new_name, "??")) {
        gti_edit_report(e,
                        gti_finding(GTI_CODE_NOT_EDITABLE, GT_SEVERITY_ERROR, new_name, path,
                                    gti_range_of(place, gti_span_of(old_name))),
                        "%s cannot go into a string as it is", gti_quote_text(new_name).text);
        return true;
    }
    gti_document *file = gti_edit_open(e, path);
    if (!file) {
        return false;
    }
    gti_span name = gti_span_of(old_name);
    const char *at = gti_document_at(file, place);
    size_t first = token_at(file, at);
    if (!is_string(file, first)) {
        return replace_bare(file, at, name, gti_span_of(new_name));
    }
    if (next_piece(file, first) < file->tokens.count ||
        memchr(text_of(file, first).text, '\\', text_of(file, first).length)) {
        if (replace_pieces(e, file, first, name, gti_span_of(new_name))) {
            return true;
        }
    }
    bool is_found = false;
    for (size_t piece = first; is_string(file, piece); piece = next_piece(file, piece)) {
        gti_span text = text_of(file, piece);
        for (gti_span found = find_name(text, text.text, name); found.text;
             found = find_name(text, gti_span_end(found), name)) {
            gti_document_replace(file, found, gti_span_of(new_name));
            is_found = true;
        }
    }
    return is_found;
}

/* Whether a name means the same in any value, cell or string, with or without quotes. */
static bool fits_any_data(const char *name) {
    return !strpbrk(name, "\"'`\\,;:|=#(){}/\t") && !strchr("+-@", *name);
}

/* A name that would end a word or a query's tag goes in quotes. */
static bool replace_in_scenario(gt_edit *e, const gt_reference *at, const char *new_name) {
    gti_document *file = strchr(new_name, '"') ? NULL : gti_edit_open(e, at->file);
    if (!file) {
        return false;
    }
    gti_span old =
        gti_span_between(gti_document_at(file, (gti_place){at->line, at->column}),
                         gti_document_at(file, (gti_place){at->end_line, at->end_column}));
    if (!gti_span_is(old, at->name)) {
        return false;
    }
    const char *quote =
        strpbrk(new_name, "#<>" GTI_QUERY_SPECIAL) && old.text[-1] != '"' ? "\"" : "";
    gti_text *text = gti_edit_scratch(e);
    gti_text_printf(text, "%s%s%s", quote, new_name, quote);
    gti_document_replace(file, old, gti_text_span(text));
    return true;
}

bool gti_reference_replace(gt_edit *e, const gt_reference *at, const char *new_name) {
    gti_place start = {at->line, at->column};
    bool is_constant = at->flags & GT_REFERENCE_BY_CONSTANT;
    gti_scan_kind kind = gti_scan_find_file(e->before.scan, at->file)->kind;
    if (kind == GTI_SCAN_SCENARIO) {
        return replace_in_scenario(e, at, new_name);
    }
    /* A formula may have the same word in another meaning, so only the place itself changes. */
    bool is_in_effects = kind == GTI_SCAN_EFFECTS && !strpbrk(new_name, "\"\\");
    if (!is_constant && !is_in_effects && kind <= GTI_SCAN_EFFECTS) {
        return gti_literal_replace(e, at->file, start, at->name, new_name);
    }
    gti_document *file =
        is_constant || is_in_effects || fits_any_data(new_name) ? gti_edit_open(e, at->file) : NULL;
    if (!file) {
        return false;
    }
    gti_name_buffer buffers[2];
    gti_text names[2] = {gti_text_over(buffers[0].text, sizeof buffers[0].text),
                         gti_text_over(buffers[1].text, sizeof buffers[1].text)};
    void (*spell)(gti_text *, gti_span) = is_constant ? gti_text_add_constant : gti_text_add_span;
    spell(&names[0], gti_span_of(at->name));
    spell(&names[1], gti_span_of(new_name));
    gti_span old =
        gti_span_between(gti_document_at(file, start),
                         gti_document_at(file, (gti_place){at->end_line, at->end_column}));
    bool is_there = (gti_span_equals_folded(old, gti_text_span(&names[0])) ||
                     (is_in_effects && memchr(old.text, '\\', old.length))) &&
                    !(is_constant && gti_is_digit(*new_name));
    if (is_there) {
        gti_document_replace(file, old, gti_text_span(&names[1]));
    }
    return is_there;
}
