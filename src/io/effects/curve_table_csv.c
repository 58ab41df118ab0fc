/* Curve tables as CSV: a header of levels, and then a name and its values on each row. */
#include "base/error.h"
#include "format/csv.h"
#include "format/decimal.h"
#include "io/effects/curve_table.h"

/* What a pass over the whole text finds with one separator. */
typedef struct survey {
    gti_csv start;
    size_t number_count;
    size_t margin;          /* columns on the left that are empty in every row */
    bool has_point;         /* in any number */
    bool has_decimal_comma; /* in a number where it cannot set off thousands */
} survey;

typedef struct table {
    gti_curves *curves;
    survey form;
    gti_cursor cursor;
    gti_values headings; /* right of the names: a level, text over notes, or null if empty */
} table;

static gti_span content_of(const gti_csv_cell *cell) {
    return gti_span_trim(cell->value);
}

static survey survey_with(gti_span text, char separator) {
    survey found = {.start = gti_csv_open(text, separator), .margin = SIZE_MAX};
    gti_csv_cell cell;
    gti_decimal decimal;
    for (gti_csv csv = found.start; gti_csv_next_row(&csv);) {
        for (size_t column = 0; gti_csv_next_cell(&csv, &cell); column++) {
            if (content_of(&cell).length > 0) {
                found.margin = gti_min(found.margin, column);
            }
            if (column > 0 && gti_decimal_read(content_of(&cell), &decimal)) {
                found.number_count++;
                found.has_point |= decimal.mark == '.';
                found.has_decimal_comma |= decimal.mark == ',' && !decimal.may_be_grouped;
            }
        }
    }
    return found;
}

/* The separator that gives the most numbers. A comma loses a tie, since it may be a decimal one. */
static survey survey_best(gti_span text) {
    survey best = {0};
    for (const char *separator = GTI_CSV_SEPARATORS; *separator; separator++) {
        survey found = survey_with(text, *separator);
        if (found.number_count >= best.number_count) {
            best = found;
        }
    }
    return best;
}

/* Goes to the next row, and reads up to the cell that names it. */
static bool next_row(const table *t, gti_csv *csv, gti_csv_cell *name) {
    if (!gti_csv_next_row(csv)) {
        return false;
    }
    for (size_t column = 0; gti_csv_next_cell(csv, name) && column < t->form.margin; column++) {
    }
    return true;
}

/* Goes past the corner of the next row that could be the header: one that has Unreal's own `---`
 * there, or a number after it. */
static bool next_candidate(const table *t, gti_csv *csv, bool *is_marked) {
    gti_csv_cell cell;
    gti_decimal decimal;
    while (next_row(t, csv, &cell)) {
        *is_marked = gti_span_is(content_of(&cell), "---");
        for (gti_csv ahead = *csv; gti_csv_next_cell(&ahead, &cell);) {
            if (*is_marked || gti_decimal_read(content_of(&cell), &decimal)) {
                return true;
            }
        }
    }
    return false;
}

/* A title may hold a number, as in `Season,3`, so a marked row just after it is preferred. */
static bool find_header(const table *t, gti_csv *csv) {
    bool is_marked = false;
    if (!next_candidate(t, csv, &is_marked)) {
        return false;
    }
    gti_csv ahead = *csv;
    if (!is_marked && next_candidate(t, &ahead, &is_marked) && is_marked) {
        *csv = ahead;
    }
    return true;
}

static gti_place place_of(table *t, const gti_csv_cell *cell) {
    gti_span whole = gti_span_trim(cell->whole);
    return gti_cursor_place(&t->cursor, whole.length > 0 ? whole.text : cell->whole.text);
}

static bool is_readable(table *t, const gti_csv_cell *cell) {
    if (cell->fault) {
        gti_load_fail(t->curves->load, GT_ERROR_SYNTAX,
                      gti_cursor_place(&t->cursor, cell->fault_at), "%s", cell->fault);
    }
    return t->curves->load->status == GT_OK;
}

/* The rest of the table says what 1,250 or 1.250 means. Semicolons go with decimal commas. */
static bool is_ambiguous(const survey *form, gti_decimal decimal) {
    bool uses_commas =
        !form->has_point && (form->has_decimal_comma || form->start.separator == ';');
    return decimal.may_be_grouped && (decimal.mark == ',' ? !uses_commas : form->has_decimal_comma);
}

static gt_value read_number(table *t, const gti_csv_cell *cell, const char *what) {
    gti_load *load = t->curves->load;
    gti_place place = place_of(t, cell);
    gti_span text = content_of(cell);
    gti_decimal decimal = {0};
    if (!gti_decimal_read(text, &decimal)) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place, "the %s %s is not a number", what,
                      gti_quote(text).text);
    } else if (is_ambiguous(&t->form, decimal)) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place,
                      "the %s %s is ambiguous; leave out a thousands mark, or add a 0 after the "
                      "decimals",
                      what, gti_quote(text).text);
    }
    gt_value number = gti_value_at(load, GT_VALUE_NUMBER, place);
    number.number = decimal.value;
    return number;
}

static void read_header(table *t, gti_csv *csv) {
    gti_load *load = t->curves->load;
    gti_place start = gti_cursor_place(&t->cursor, csv->rest.text);
    bool has_level = false;
    gti_csv_cell cell;
    while (gti_csv_next_cell(csv, &cell) && is_readable(t, &cell)) {
        gt_value heading = {.kind = content_of(&cell).length > 0 ? GT_VALUE_TEXT : GT_VALUE_NULL};
        if (gti_curves_means_number(content_of(&cell))) {
            heading = read_number(t, &cell, "level");
            has_level = true;
        }
        gti_load_check(load, GTI_PUSH(load->allocator, &t->headings, heading));
    }
    if (!has_level) {
        gti_load_fail(load, GT_ERROR_SYNTAX, start, "the header has no levels, as in ---,1,5,10");
    }
}

static void read_cell(table *t, const gti_csv_cell *cell, size_t column) {
    gti_span text = content_of(cell);
    gt_value_kind kind =
        column < t->headings.count ? t->headings.items[column].kind : GT_VALUE_NULL;
    if (kind == GT_VALUE_NUMBER && text.length > 0) {
        gti_curves_add_key(t->curves, t->headings.items[column], read_number(t, cell, "value"));
    } else if (kind == GT_VALUE_NULL && gti_curves_means_number(text)) {
        gti_load_fail(t->curves->load, GT_ERROR_SYNTAX, place_of(t, cell),
                      "%s has no level above it%s", gti_quote(text).text,
                      t->form.start.separator == ','
                          ? "; a number with a decimal comma needs quotes in this file"
                          : "");
    }
}

/* A row without values is empty, or a title. */
static void read_row(table *t, gti_csv *csv, const gti_csv_cell *name) {
    gti_load *load = t->curves->load;
    gti_place place = place_of(t, name);
    gti_csv_cell cell;
    for (size_t column = 0; gti_csv_next_cell(csv, &cell) && is_readable(t, &cell); column++) {
        read_cell(t, &cell, column);
    }
    if (t->curves->numbers.count == 0) {
        return;
    }
    if (gti_span_is(content_of(name), "---")) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place,
                      "this is a second header; give each table a file of its own");
    }
    /* The column that was taken for a margin is that of the names. */
    gti_decimal decimal;
    if (t->form.margin > 0 && gti_decimal_read(content_of(name), &decimal)) {
        gti_load_fail(load, GT_ERROR_SYNTAX, place, "this row has no name before its values");
    }
    gti_text text = gti_text_growing(load->allocator);
    gti_text_add_csv_value(&text, name);
    if (gti_load_check(load, !text.failed)) {
        gti_curves_end_row(t->curves, gti_span_trim(gti_text_span(&text)), place);
    }
    gti_text_free(&text);
}

void gti_curves_read_csv(gti_curves *curves, gti_span text) {
    table t = {.curves = curves, .form = survey_best(text), .cursor = gti_cursor_over(text)};
    gti_csv csv = t.form.start;
    if (!find_header(&t, &csv)) {
        gti_load_fail(curves->load, GT_ERROR_SYNTAX, (gti_place){0, 0},
                      "not a curve table: no row is a header of levels, such as ---,1,5,10");
        return;
    }
    read_header(&t, &csv);
    gti_csv_cell name;
    while (next_row(&t, &csv, &name) && is_readable(&t, &name)) {
        read_row(&t, &csv, &name);
    }
    GTI_ARRAY_FREE(curves->load->allocator, &t.headings);
}
