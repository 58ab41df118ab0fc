/* Unreal's curve tables, read into the `curves` object of gt_effect_library_define(). */
#ifndef GTI_IO_EFFECTS_CURVE_TABLE_H
#define GTI_IO_EFFECTS_CURVE_TABLE_H

#include "base/intern.h"
#include "io/effects/value_tree.h"

/* The rows of all tables so far. All zero, but for the load, is empty. */
typedef struct gti_curves {
    gti_load *load;
    gti_values rows;
    gti_intern names;   /* each one's value is its position in `rows`, from 1 */
    gti_values numbers; /* of the row being read: a level, its value, and so on */
} gti_curves;

/* Adds the rows of the current file, whose content decides its format. */
void gti_curves_read(gti_curves *curves, gti_span text);

void gti_curves_free(gti_curves *curves);

/* The rest is for the readers of the two formats. */

void gti_curves_read_csv(gti_curves *curves, gti_span text);
void gti_curves_read_json(gti_curves *curves, gti_span text);

/* Whether text is meant as a number. A heading that is not belongs to a column of notes, and one
 * that is must be a level, so that a slip such as `1O` does not drop a column. */
bool gti_curves_means_number(gti_span text);

/* Adds a key to the row being read. */
void gti_curves_add_key(gti_curves *curves, gt_value level, gt_value value);

/* Makes a row of the keys that were added since the last one. */
void gti_curves_end_row(gti_curves *curves, gti_span name, gti_place place);

#endif
