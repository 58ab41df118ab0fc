/* Building gt_value trees that know where they were read.
 *
 * A tree lives in the load's scratch memory. Since it is used whole or not at all, any fault in it
 * ends the load. */
#ifndef GTI_IO_EFFECTS_VALUE_TREE_H
#define GTI_IO_EFFECTS_VALUE_TREE_H

#include "io/load.h"

#include <gametags/value.h>

typedef GTI_ARRAY(gt_value) gti_values;

/* An empty value at a place in the current file. */
static inline gt_value gti_value_at(const gti_load *load, gt_value_kind kind, gti_place place) {
    return (gt_value){.kind = kind, .file = load->file, .line = place.line, .column = place.column};
}

static inline gti_place gti_value_place(const gt_value *value) {
    return (gti_place){value->line, value->column};
}

/* Gives a list or an object `count` items for the caller to fill in. If that is none, or the load
 * has failed, it returns NULL and leaves the value empty. */
gt_value *gti_value_make_items(gti_load *load, gt_value *parent, size_t count);

/* Reads JSON. A member of an object has the place of its key. Returns whether the load goes on. */
bool gti_value_read_json(gti_load *load, gti_span text, gt_value *root);

/* Ends the load if a key or a text in the tree holds bytes that were not text. */
void gti_value_check_text(gti_load *load, const gt_value *value);

#endif
