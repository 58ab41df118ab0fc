/* A table that is filled cell by cell, and printed in columns or as CSV. */
#ifndef GTI_CLI_SIM_TABLE_H
#define GTI_CLI_SIM_TABLE_H

#include "base/text.h"

#include <gametags/balance.h>

enum {
    GTI_MOST_COLUMNS = 24
};

/* It must not move. */
typedef struct gti_table {
    gt_allocator heap;
    bool is_csv;
    size_t column_count;
    bool is_numeric[GTI_MOST_COLUMNS];
    size_t cell_count;
    gti_text cells; /* each is terminated */
} gti_table;

/* `headings` has commas between them, and a `#` before those of numbers. */
void gti_table_open(gti_table *table, bool is_csv, const char *headings);

/* Appends to the next cell, which gti_table_text or gti_table_number ends. */
void gti_table_begin(gti_table *table, const char *text);

void gti_table_text(gti_table *table, const char *text);

/* CSV leaves the unit out. */
void gti_table_number(gti_table *table, double number, const char *unit);

/* For each second of a duration, or an empty cell if that is 0. */
void gti_table_rate(gti_table *table, double amount, gt_time duration, const char *unit);

/* As gti_table_begin, with words such as "Burn by Ignite from mage". */
void gti_table_begin_credit(gti_table *table, const gt_change_credit *credit);

/* Four cells: the cause, the effect, the ability and the source. */
void gti_table_credit(gti_table *table, const gt_change_credit *credit);

/* Prints it on standard output and frees it. Gives false after saying that memory ran out. */
bool gti_table_print(gti_table *table);

#endif
