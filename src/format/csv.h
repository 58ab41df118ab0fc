/* CSV as spreadsheets and people write it, a cell at a time. It knows nothing of what cells mean.
 *
 * The reader allocates nothing, and every span points into the text, which is what lets an edit
 * change one cell and leave all other bytes alone. Copy a reader to look ahead. */
#ifndef GTI_FORMAT_CSV_H
#define GTI_FORMAT_CSV_H

#include "base/text.h"

/* In the order to try them. */
#define GTI_CSV_SEPARATORS ",;\t"

typedef struct gti_csv {
    gti_span rest; /* once a row's last cell is read, it starts past that row's line end */
    char separator;
    bool in_row;
} gti_csv;

typedef struct gti_csv_cell {
    gti_span whole; /* all between its separators */
    gti_span value; /* trimmed, or all inside its quotes, with inner ones still doubled */
    bool is_quoted;
    /* Why the cell cannot be read, as static text, or NULL. Such a cell takes the rest of the line
     * that it starts on and ends its row, so that a stray quote costs one row. */
    const char *fault;
    const char *fault_at;
} gti_csv_cell;

/* The separator that a leading `sep=` line names, or 0. */
char gti_csv_declared_separator(gti_span text);

/* Starts past any `sep=` line, whose separator overrides the one given. Text does not say which
 * separator it has, since titles and decimal commas mislead any count: a caller tries each until it
 * finds the header that it knows. */
gti_csv gti_csv_open(gti_span text, char separator);

/* Goes to the next row, past what is left of this one, blank lines and comment lines. A row may
 * still hold only empty cells. */
bool gti_csv_next_row(gti_csv *csv);

/* Gives false after the last cell of the row. */
bool gti_csv_next_cell(gti_csv *csv, gti_csv_cell *cell);

/* Whether a cell says this word, in any case. */
static inline bool gti_csv_cell_is(const gti_csv_cell *cell, const char *word) {
    return gti_span_is(gti_span_trim(cell->value), word);
}

/* Whether a spreadsheet could run this text, were it not for any apostrophes in front. */
bool gti_csv_is_formula(gti_span text);

/* Appends what a cell says, with LF for each line end in it. */
void gti_text_add_csv_value(gti_text *out, const gti_csv_cell *cell);

#endif
