/* A tag table as CSV: title rows, a header that names a Tag column, and then a tag in each row. */
#include "format/ini.h"
#include "format/spans.h"
#include "io/tags/csv_header.h"
#include "io/tags/tag_table.h"
#include "io/tags/tag_table_row.h"

typedef struct row {
    gti_csv_cell tag;
    gti_csv_cell comment;
    gti_csv_cell last;
    const char *overflow; /* the first text past the header's last column, or NULL */
    bool has_text;
} row;

typedef struct reader {
    gti_load *load;
    gti_cursor cursor;
    gti_text buffer;
} reader;

/* A comment in an ini file can read as a header: `;Tag;DevComment`. */
static bool is_tag_ini(gti_span text) {
    gti_ini_line line;
    for (size_t i = 0; i <= GTI_MOST_TITLE_ROWS && gti_ini_next(&text, &line); i++) {
        if (line.is_section
                ? gti_starts_with(line.key, "/")
                : !line.fault && gti_starts_with_folded(line.key, "GameplayTag") && i == 0) {
            return true;
        }
    }
    return false;
}

bool gti_csv_table_is_likely(gti_span text) {
    return gti_csv_declared_separator(text) ||
           (gti_csv_find_header(text).tag_column && !is_tag_ini(text));
}

static row read_row(gti_csv *csv, const gti_csv_header *columns) {
    gti_csv_cell absent = {.value = {csv->rest.text, 0}};
    row found = {.tag = absent, .comment = absent};
    for (size_t column = 1; gti_csv_next_cell(csv, &found.last); column++) {
        bool has_text = !gti_csv_cell_is(&found.last, "");
        found.has_text |= has_text;
        if (column == columns->tag_column) {
            found.tag = found.last;
        } else if (column == columns->comment_column) {
            found.comment = found.last;
        } else if (column > columns->width && has_text && !found.overflow) {
            found.overflow = found.last.value.text;
        }
    }
    return found;
}

/* It is valid until the next call. */
static gti_span value_of(reader *in, const gti_csv_cell *cell) {
    if (!cell->is_quoted || cell->value.length == 0) {
        return cell->value;
    }
    in->buffer.length = 0;
    gti_text_add_csv_value(&in->buffer, cell);
    return gti_load_check(in->load, !in->buffer.failed) ? gti_text_span(&in->buffer)
                                                        : gti_span_of("");
}

/* An apostrophe keeps a spreadsheet from running a comment as a formula, and is no part of it. */
static gti_span without_guard(gti_span comment) {
    bool is_guarded = comment.length > 0 && comment.text[0] == '\'' && gti_csv_is_formula(comment);
    return is_guarded ? (gti_span){comment.text + 1, comment.length - 1} : comment;
}

static void report_fault(reader *in, const char *at, const char *cause) {
    gti_load_report(in->load, gti_load_error(GTI_CODE_SYNTAX, gti_cursor_word(&in->cursor, at)),
                    "the row cannot be read: %s", cause);
}

static void warn(reader *in, const char *at, const char *message) {
    gti_load_report(in->load,
                    gti_load_warning(GTI_CODE_UNUSUAL_FORM, gti_cursor_word(&in->cursor, at)), "%s",
                    message);
}

static void add_row(reader *in, const row *found) {
    const char *nul = memchr(found->comment.value.text, '\0', found->comment.value.length);
    bool is_header = gti_csv_cell_is(&found->tag, GTI_TABLE_TAG) &&
                     gti_csv_cell_is(&found->comment, GTI_TABLE_COMMENT);
    if (found->last.fault) {
        report_fault(in, found->last.fault_at, found->last.fault);
    } else if (nul) {
        report_fault(in, nul, "its comment holds a NUL character");
    } else if (found->has_text && !is_header) {
        gti_place place = gti_cursor_place(&in->cursor, found->tag.value.text);
        const char *comment = gti_load_copy(in->load, &in->load->scratch,
                                            without_guard(value_of(in, &found->comment)));
        gti_table_add_row(in->load, value_of(in, &found->tag), comment, place);
        if (found->overflow) {
            warn(in, found->overflow,
                 "this cell lies past the header's last column, and is ignored; put a comment in "
                 "quotes if it holds the separator");
        }
    }
}

const char *gti_read_csv_table(gti_load *load, gti_span text) {
    gti_csv_header columns = gti_csv_find_header(text);
    if (!columns.tag_column) {
        return "it has no header row with a Tag column, such as Name,Tag,DevComment";
    }
    reader in = {load, gti_cursor_over(text), gti_text_growing(load->allocator)};
    size_t likely = gti_likely_tag_count(text);
    gti_load_check(load, GTI_RESERVE(load->allocator, &load->tags, likely));
    load->facts.has_other_data = columns.width > 3;
    if (columns.repeat) {
        warn(&in, columns.repeat,
             "an earlier column has this name, so this one is ignored; remove one");
    }
    if (!columns.comment_column && columns.misspelt_comment.text) {
        gti_load_report_misspelt(load, "column", columns.misspelt_comment,
                                 gti_cursor_range(&in.cursor, columns.misspelt_comment),
                                 GTI_TABLE_COMMENT);
    }
    for (gti_csv csv = columns.rows; load->status == GT_OK && gti_csv_next_row(&csv);) {
        row found = read_row(&csv, &columns);
        add_row(&in, &found);
    }
    gti_text_free(&in.buffer);
    return NULL;
}
