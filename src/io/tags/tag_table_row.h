/* What the three forms of a tag table agree on about a row. */
#ifndef GTI_IO_TAGS_TAG_TABLE_ROW_H
#define GTI_IO_TAGS_TAG_TABLE_ROW_H

#include "base/nearest.h"
#include "io/load.h"

#define GTI_TABLE_TAG "Tag"
#define GTI_TABLE_COMMENT "DevComment"

static inline bool gti_table_tag_is_none(gti_span tag) {
    tag = gti_span_trim(tag);
    return tag.length == 0 || gti_span_is(tag, "None");
}

/* Whether a column of another name was meant for comments, as `Dev Comment` is. */
static inline bool gti_table_means_comment(gti_span column) {
    gti_nearest nearest = gti_nearest_to(gti_span_of(GTI_TABLE_COMMENT));
    return gti_nearest_offer(&nearest, gti_span_trim(column));
}

/* Copies and declares the tag, or warns that the row has none. `comment` lives in `scratch`. */
static inline void gti_table_add_row(gti_load *load, gti_span tag, const char *comment,
                                     gti_place place) {
    if (gti_table_tag_is_none(tag)) {
        gti_load_report(load, gti_load_warning(GTI_CODE_UNUSUAL_FORM, gti_range_of(place, tag)),
                        "this row has no Tag, so it declares nothing, since a row's name is not a "
                        "tag; fill it in");
        return;
    }
    gti_load_add_tag(load, gti_load_copy(load, &load->scratch, tag), comment, place);
}

#endif
