#include "format/csv.h"

#include "format/spans.h"

static const char *past_padding(const char *c, const char *end, char separator) {
    while (c < end && (*c == ' ' || *c == '\t') && *c != separator) {
        c++;
    }
    return c;
}

/* Spreadsheets may put the line in quotes, and pad it with empty cells. */
static char read_sep_line(gti_span *text) {
    const char *end = gti_span_end(*text);
    const char *c = text->text;
    while (c < end && (gti_is_space(*c) || *c == '"')) {
        c++;
    }
    if (end - c < 5 || !gti_span_is((gti_span){c, 3}, "sep")) {
        return 0;
    }
    c = past_padding(c + 3, end, 0);
    if (c == end || *c != '=') {
        return 0;
    }
    c = past_padding(c + 1, end, '\t');
    if (c == end || *c == '\0' || !strchr(GTI_CSV_SEPARATORS "|:", *c)) {
        return 0;
    }
    *text = gti_span_between(gti_past_line_end(gti_line_end(c, end), end), end);
    return *c;
}

char gti_csv_declared_separator(gti_span text) {
    return read_sep_line(&text);
}

gti_csv gti_csv_open(gti_span text, char separator) {
    char declared = read_sep_line(&text);
    if (declared) {
        separator = declared;
    }
    return (gti_csv){text, separator, false};
}

static bool is_comment(const char *c, const char *end, char separator) {
    return (*c == ';' && separator != ';') || (*c == '/' && c + 1 < end && c[1] == '/');
}

bool gti_csv_next_row(gti_csv *csv) {
    gti_csv_cell unread;
    while (gti_csv_next_cell(csv, &unread)) {
    }
    const char *end = gti_span_end(csv->rest);
    while (csv->rest.length > 0 && !csv->in_row) {
        const char *c = past_padding(csv->rest.text, end, csv->separator);
        csv->in_row = c < end && !gti_is_line_end(*c) && !is_comment(c, end, csv->separator);
        if (!csv->in_row) {
            gti_take_line(&csv->rest);
        }
    }
    return csv->in_row;
}

/* The first quote that is not doubled, or `end`. */
static const char *closing_quote(const char *c, const char *end) {
    while (c < end && (*c != '"' || (c + 1 < end && c[1] == '"'))) {
        c += *c == '"' ? 2 : 1;
    }
    return c;
}

/* Returns where the cell ends. */
static const char *read_quoted(const char *open, const char *end, char separator,
                               gti_csv_cell *cell) {
    const char *close = closing_quote(open + 1, end);
    const char *after = close < end ? past_padding(close + 1, end, separator) : end;
    if (close < end && (after == end || *after == separator || gti_is_line_end(*after))) {
        cell->value = gti_span_between(open + 1, close);
        cell->is_quoted = true;
        return after;
    }
    const char *stop = gti_line_end(open, end);
    cell->value = gti_span_between(open, stop);
    cell->fault = close < stop ? "text follows the closing quote; write a quote inside quotes twice"
                               : "this quote is never closed";
    cell->fault_at = close < stop ? after : open;
    return stop;
}

bool gti_csv_next_cell(gti_csv *csv, gti_csv_cell *cell) {
    if (!csv->in_row) {
        return false;
    }
    const char *end = gti_span_end(csv->rest);
    const char *c = past_padding(csv->rest.text, end, csv->separator);
    *cell = (gti_csv_cell){0};
    if (c < end && *c == '"') {
        c = read_quoted(c, end, csv->separator, cell);
    } else {
        while (c < end && *c != csv->separator && !gti_is_line_end(*c)) {
            c++;
        }
        cell->value = gti_span_trim(gti_span_between(csv->rest.text, c));
    }
    cell->whole = gti_span_between(csv->rest.text, c);
    csv->in_row = c < end && *c == csv->separator;
    csv->rest = gti_span_between(csv->in_row ? c + 1 : gti_past_line_end(c, end), end);
    return true;
}

void gti_text_add_csv_value(gti_text *out, const gti_csv_cell *cell) {
    const char *plain = cell->value.text;
    const char *end = gti_span_end(cell->value);
    for (const char *c = plain; cell->is_quoted && c < end;) {
        if (*c == '"' || *c == '\r') {
            gti_text_add_span(out, gti_span_between(plain, c));
            gti_text_add_char(out, *c == '"' ? '"' : '\n');
            c = plain = *c == '"' ? c + 2 : gti_past_line_end(c, end);
        } else {
            c++;
        }
    }
    gti_text_add_span(out, gti_span_between(plain, end));
}

bool gti_csv_is_formula(gti_span text) {
    size_t at = 0;
    while (at < text.length && (text.text[at] == '\'' || gti_is_space(text.text[at]))) {
        at++;
    }
    return at < text.length && text.text[at] != '\0' && strchr("=+-@", text.text[at]);
}
