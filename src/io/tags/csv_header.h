/* Finding the header of a tag table in CSV. */
#ifndef GTI_IO_TAGS_CSV_HEADER_H
#define GTI_IO_TAGS_CSV_HEADER_H

#include "format/csv.h"

enum {
    GTI_MOST_TITLE_ROWS = 100
};

/* Columns count from 1, and 0 is none. */
typedef struct gti_csv_header {
    gti_csv rows; /* those below it */
    size_t tag_column;
    size_t comment_column;
    size_t width;
    const char *repeat;        /* a column that is ignored because another has its name, or NULL */
    gti_span misspelt_comment; /* a column that may be meant as DevComment, or NULL text */
} gti_csv_header;

/* Its `tag_column` is 0 if there is none. */
gti_csv_header gti_csv_find_header(gti_span text);

#endif
