/* A tag table as CSV: title rows, a header that names a Tag column, and then a tag in each row. */
#include "io/csv.h"
#include "io/ini.h"
#include "io/tag_table.h"
#include "io/tag_table_row.h"

enum {
    MOST_TITLE_ROWS = 100
};

/* Columns count from 1, and 0 is none. */
typedef struct header {
    gti_csv rows; /* those below it */
    size_t tag_column;
    size_t comment_column;
    size_t width;
    const char *repeat; /* a column that is ignored because another has its name, or NULL */
} header;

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

static bool says(const gti_csv_cell *cell, const char *word) {
    return gti_span_is(gti_span_trim(cell->value), word);
}

/* To Unreal the first column holds row names, whatever it is called, so it gives way. */
static void claim_column(header *found, size_t *column, const gti_csv_cell *cell) {
    if (*column <= 1) {
        *column = found->width;
    } else if (!found->repeat) {
        found->repeat = cell->value.text;
    }
}

static header read_header(gti_csv *csv) {
    header found = {0};
    gti_csv_cell cell;
    while (gti_csv_next_cell(csv, &cell)) {
        found.width++;
        if (says(&cell, GTI_TABLE_TAG)) {
            claim_column(&found, &found.tag_column, &cell);
        } else if (says(&cell, GTI_TABLE_COMMENT)) {
            claim_column(&found, &found.comment_column, &cell);
        }
    }
    found.rows = *csv;
    return found;
}

/* A title may say "Tag" too, so a row with both names wins over one with that alone. */
static header find_header(gti_span text) {
    header best = {0};
    for (const char *separator = GTI_CSV_SEPARATORS; *separator; separator++) {
        gti_csv csv = gti_csv_open(text, *separator);
        for (size_t i = 0; i <= MOST_TITLE_ROWS && gti_csv_next_row(&csv); i++) {
            header found = read_header(&csv);
            if (found.tag_column && found.comment_column) {
                return found;
            }
            if (found.tag_column && (!best.tag_column || csv.rest.text < best.rows.rest.text)) {
                best = found;
            }
        }
    }
    return best;
}

/* A comment in an ini file can read as a header: `;Tag;DevComment`. */
static bool is_tag_ini(gti_span text) {
    static const char key[] = "GameplayTag";
    gti_ini_line line;
    for (size_t i = 0; i <= MOST_TITLE_ROWS && gti_ini_next(&text, &line); i++) {
        gti_span start = {line.key.text, gti_min(line.key.length, sizeof key - 1)};
        if (line.is_section ? start.length > 0 && start.text[0] == '/'
                            : !line.fault && gti_span_is(start, key) && i == 0) {
            return true;
        }
    }
    return false;
}

bool gti_csv_table_is_likely(gti_span text) {
    return gti_csv_declared_separator(text) || (find_header(text).tag_column && !is_tag_ini(text));
}

static row read_row(gti_csv *csv, const header *columns) {
    gti_csv_cell absent = {.value = {csv->rest.text, 0}};
    row found = {.tag = absent, .comment = absent};
    for (size_t column = 1; gti_csv_next_cell(csv, &found.last); column++) {
        bool has_text = !says(&found.last, "");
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

static void report_fault(reader *in, const char *at, const char *cause) {
    gti_load_report(in->load, GT_SEVERITY_ERROR, GTI_CODE_SYNTAX, gti_cursor_place(&in->cursor, at),
                    NULL, "the row cannot be read: %s", cause);
}

static void warn(reader *in, const char *at, const char *message) {
    gti_load_report(in->load, GT_SEVERITY_WARNING, GTI_CODE_UNUSUAL_FORM,
                    gti_cursor_place(&in->cursor, at), NULL, "%s", message);
}

static void add_row(reader *in, const row *found) {
    const char *nul = memchr(found->comment.value.text, '\0', found->comment.value.length);
    bool is_header = says(&found->tag, GTI_TABLE_TAG) && says(&found->comment, GTI_TABLE_COMMENT);
    if (found->last.fault) {
        report_fault(in, found->last.fault_at, found->last.fault);
    } else if (nul) {
        report_fault(in, nul, "its comment holds a NUL character");
    } else if (found->has_text && !is_header) {
        gti_place place = gti_cursor_place(&in->cursor, found->tag.value.text);
        const char *comment =
            gti_load_copy(in->load, &in->load->scratch, value_of(in, &found->comment));
        gti_table_add_row(in->load, value_of(in, &found->tag), comment, place);
        if (found->overflow) {
            warn(in, found->overflow,
                 "this cell lies past the header's last column, and is ignored; put a comment in "
                 "quotes if it holds the separator");
        }
    }
}

const char *gti_read_csv_table(gti_load *load, gti_span text) {
    header columns = find_header(text);
    if (!columns.tag_column) {
        return "it has no header row with a Tag column, such as Name,Tag,DevComment";
    }
    reader in = {load, gti_cursor_over(text), gti_text_growing(load->allocator)};
    size_t likely = gti_likely_tag_count(text);
    gti_load_check(load, GTI_RESERVE(load->allocator, &load->tags, likely));
    if (columns.repeat) {
        warn(&in, columns.repeat, "an earlier column has this name, so this one is ignored");
    }
    for (gti_csv csv = columns.rows; load->status == GT_OK && gti_csv_next_row(&csv);) {
        row found = read_row(&csv, &columns);
        add_row(&in, &found);
    }
    gti_text_free(&in.buffer);
    return NULL;
}
