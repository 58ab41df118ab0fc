/* Fitting a new entry in among those that a file has: its place, and the name of its row. */
#ifndef GTI_PROJECT_EDIT_PLACING_H
#define GTI_PROJECT_EDIT_PLACING_H

#include "project/edit/plan.h"

/* The entry that a new one goes next to, and takes its form from. `at` is NULL if there is none. */
typedef struct gti_anchor {
    const char *at;
    bool is_after; /* the new one */
} gti_anchor;

/* Finds the place for a name among those of a file, which are offered in its order. */
typedef struct gti_placing {
    gti_span name;
    gti_span previous;
    gti_span neighbours[2]; /* the nearest in sorted order, below and above; NULL text for none */
    gti_place places[2];
    gti_place last;
    size_t count;
    size_t descents;
} gti_placing;

void gti_placing_offer(gti_placing *placing, const char *name, gti_place place);
gti_anchor gti_placing_anchor(const gti_placing *placing, gti_document *file);

/* How many leading segments two names share. */
size_t gti_shared_segments(gti_span a, gti_span b);

/* Finds a name for a table's new row, once those of all its rows have been offered. */
typedef struct gti_row_naming {
    gti_intern taken;
    uint32_t highest;
    bool has_words;
} gti_row_naming;

void gti_row_naming_offer(gt_edit *e, gti_row_naming *naming, gti_span name);

/* The next number if rows are numbered, and otherwise the tag, numbered if that is taken. It frees
 * what `naming` holds. */
const char *gti_row_naming_finish(gt_edit *e, gti_row_naming *naming, const char *tag);

#endif
