#include "io/tags/csv_header.h"

#include "io/tags/tag_table_row.h"

/* To Unreal the first column holds row names, whatever it is called, so it gives way. */
static void claim_column(gti_csv_header *found, size_t *column, const gti_csv_cell *cell) {
    if (*column <= 1) {
        *column = found->width;
    } else if (!found->repeat) {
        found->repeat = cell->value.text;
    }
}

static gti_csv_header read_header(gti_csv *csv) {
    gti_csv_header found = {0};
    gti_csv_cell cell;
    while (gti_csv_next_cell(csv, &cell)) {
        found.width++;
        if (gti_csv_cell_is(&cell, GTI_TABLE_TAG)) {
            claim_column(&found, &found.tag_column, &cell);
        } else if (gti_csv_cell_is(&cell, GTI_TABLE_COMMENT)) {
            claim_column(&found, &found.comment_column, &cell);
        } else if (gti_table_means_comment(cell.value)) {
            found.misspelt_comment = gti_span_trim(cell.value);
        }
    }
    found.rows = *csv;
    return found;
}

/* A title may say "Tag" too, so a row with both names wins over one with that alone. */
gti_csv_header gti_csv_find_header(gti_span text) {
    gti_csv_header best = {0};
    for (const char *separator = GTI_CSV_SEPARATORS; *separator; separator++) {
        gti_csv csv = gti_csv_open(text, *separator);
        for (size_t i = 0; i <= GTI_MOST_TITLE_ROWS && gti_csv_next_row(&csv); i++) {
            gti_csv_header found = read_header(&csv);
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
