/* Numbers as spreadsheets write them, read the same way in every C locale. */
#ifndef GTI_FORMAT_DECIMAL_H
#define GTI_FORMAT_DECIMAL_H

#include "base/span.h"

typedef struct gti_decimal {
    double value;        /* infinite if it is too large */
    char mark;           /* the `.` or `,` that was read as the decimal mark, or 0 */
    bool may_be_grouped; /* as in 1,250, where the mark could also set off thousands */
} gti_decimal;

/* Reads the whole span: a sign, digits with at most one mark, and an exponent. */
bool gti_decimal_read(gti_span text, gti_decimal *decimal);

#endif
