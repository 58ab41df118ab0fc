/* Editing the rows of a tag table in CSV. */
#include "io/tags/csv_header.h"
#include "project/edit/tag_file.h"

static const char no_comments[] = "the table has no DevComment column";
static const char formula_name[] = "a spreadsheet would take that name for a formula";

typedef struct table {
    gti_document *file;
    gti_csv_header header;
    const gti_item *row; /* at the place that was asked for, or NULL */
} table;

/* The file's first item is its header, and all above it. */
static table open_table(gti_document *file, const char *at) {
    gti_span text = file->decoded.text;
    if (file->items.count > 0) {
        text = file->items.items[0].text;
    }
    table t = {file, gti_csv_find_header(text), NULL};
    if (file->items.count == 0 && t.header.tag_column) {
        gti_csv csv = t.header.rows;
        gti_item row = {.text = gti_span_between(text.text, csv.rest.text)};
        file->failed |= !GTI_PUSH(file->allocator, &file->items, row);
        while (gti_csv_next_row(&csv)) {
            const char *start = csv.rest.text;
            for (gti_csv_cell cell; gti_csv_next_cell(&csv, &cell);) {
            }
            row.text = gti_span_between(start, csv.rest.text);
            file->failed |= !GTI_PUSH(file->allocator, &file->items, row);
        }
    }
    t.row = at && t.header.tag_column ? gti_document_item(file, at) : NULL;
    return t;
}

/* A cell of a row, from 1. Past the row's end it is empty, and `*missing` cells are. */
static gti_csv_cell cell_of(const table *t, gti_span row, size_t column, size_t *missing) {
    gti_csv csv = {row, t->header.rows.separator, true};
    gti_csv_cell cell = {.whole = {row.text, 0}};
    while (column > 0 && gti_csv_next_cell(&csv, &cell)) {
        column--;
    }
    *missing = column;
    gti_span end = {gti_span_end(cell.whole), 0};
    return column > 0 ? (gti_csv_cell){.whole = end, .value = end} : cell;
}

static void add_cell(gti_text *out, const table *t, bool was_quoted, const char *text) {
    gti_span span = gti_span_of(text);
    bool is_guarded = gti_csv_is_formula(span);
    bool is_quoted = was_quoted || strpbrk(text, "\"\r\n" GTI_CSV_SEPARATORS) ||
                     memchr(text, t->header.rows.separator, span.length) || *text == '/' ||
                     gti_span_trim(span).length != span.length;
    gti_text_printf(out, "%s%s", is_quoted ? "\"" : "", is_guarded ? "'" : "");
    for (const char *c = text; *c; c++) {
        gti_text_add_span(out, *c == '"' ? gti_span_of("\"\"") : (gti_span){c, 1});
    }
    gti_text_add(out, is_quoted ? "\"" : "");
}

static const char *row_name(gt_edit *e, const table *t, const char *tag) {
    gti_row_naming naming = {0};
    for (size_t i = 1, missing = 0; i < t->file->items.count; i++) {
        gti_row_naming_offer(e, &naming,
                             cell_of(t, t->file->items.items[i].text, 1, &missing).value);
    }
    return gti_row_naming_finish(e, &naming, tag);
}

static const char *add(gt_edit *e, gti_document *file, gti_anchor anchor, const char *name,
                       const char *comment) {
    table t = open_table(file, anchor.at);
    if (file->items.count == 0 || (anchor.at && !t.row)) {
        return GTI_FILE_MOVED_ON;
    }
    if (gti_csv_is_formula(gti_span_of(name))) {
        return formula_name;
    }
    if (*comment && !t.header.comment_column) {
        return no_comments;
    }
    gti_span model = t.row ? t.row->text : file->items.items[0].text;
    const char *first = row_name(e, &t, name);
    gti_text *out = gti_edit_scratch(e);
    for (size_t column = 1, missing = 0; column <= t.header.width; column++) {
        const char *text = column == 1 ? first : "";
        text = column == t.header.tag_column ? name : text;
        text = column == t.header.comment_column ? comment : text;
        gti_text_add_span(out, (gti_span){&t.header.rows.separator, column > 1});
        add_cell(out, &t, t.row && cell_of(&t, model, column, &missing).is_quoted, text);
    }
    gti_text_add(out, gti_document_line_end(file, model));
    gti_document_replace_lines(file,
                               (gti_span){anchor.is_after ? gti_span_end(model) : model.text, 0},
                               gti_text_span(out));
    return NULL;
}

static const char *remove_row(gt_edit *e, gti_document *file, const char *at) {
    (void)e;
    table t = open_table(file, at);
    if (t.row) {
        gti_document_replace_lines(file, t.row->text, gti_span_of(""));
    }
    return t.row ? NULL : GTI_FILE_MOVED_ON;
}

static const char *set_cell(gt_edit *e, const table *t, size_t column, const char *text) {
    if (!t->row) {
        return GTI_FILE_MOVED_ON;
    }
    size_t missing = 0;
    gti_csv_cell cell = cell_of(t, t->row->text, column, &missing);
    gti_text *out = gti_edit_scratch(e);
    for (; missing > 0; missing--) {
        gti_text_add_char(out, t->header.rows.separator);
    }
    add_cell(out, t, cell.is_quoted, text);
    gti_span old =
        cell.is_quoted ? (gti_span){cell.value.text - 1, cell.value.length + 2} : cell.value;
    gti_document_replace(t->file, old, gti_text_span(out));
    return NULL;
}

static const char *set_name(gt_edit *e, gti_document *file, const char *at, const char *name) {
    table t = open_table(file, at);
    return gti_csv_is_formula(gti_span_of(name)) ? formula_name
                                                 : set_cell(e, &t, t.header.tag_column, name);
}

static const char *set_comment(gt_edit *e, gti_document *file, const char *at,
                               const char *comment) {
    table t = open_table(file, at);
    return t.header.comment_column ? set_cell(e, &t, t.header.comment_column, comment)
                                   : no_comments;
}

const gti_tag_form gti_csv_form = {add, remove_row, set_name, set_comment};
