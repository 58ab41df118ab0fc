#include "project/edit/placing.h"

size_t gti_shared_segments(gti_span a, gti_span b) {
    size_t count = 0;
    for (size_t i = 0;; i++) {
        bool a_ends = i == a.length || a.text[i] == '.';
        bool b_ends = i == b.length || b.text[i] == '.';
        count += a_ends && b_ends;
        if (i == a.length || i == b.length || gti_fold(a.text[i]) != gti_fold(b.text[i])) {
            return count;
        }
    }
}

void gti_placing_offer(gti_placing *placing, const char *name, gti_place place) {
    gti_span offered = gti_span_of(name);
    size_t side = gti_span_compare_folded(offered, placing->name) > 0;
    gti_span best = placing->neighbours[side];
    if (!best.text || (gti_span_compare_folded(offered, best) < 0) == (side == 1)) {
        placing->neighbours[side] = offered;
        placing->places[side] = place;
    }
    placing->descents +=
        placing->count++ > 0 && gti_span_compare_folded(offered, placing->previous) < 0;
    placing->previous = offered;
    placing->last = place;
}

/* Beside the nearer relative, which in a sorted file is the sorted place. With no relatives, a file
 * that is far from sorted gets it at the end. */
gti_anchor gti_placing_anchor(const gti_placing *placing, gti_document *file) {
    if (placing->count == 0) {
        return (gti_anchor){NULL, true};
    }
    size_t shared[2];
    for (size_t side = 0; side < 2; side++) {
        gti_span neighbour = placing->neighbours[side];
        shared[side] = neighbour.text ? gti_shared_segments(neighbour, placing->name) : 0;
    }
    if (shared[0] + shared[1] == 0 && placing->descents * 8 >= placing->count) {
        return (gti_anchor){gti_document_at(file, placing->last), true};
    }
    size_t side = !placing->neighbours[0].text || shared[1] > shared[0];
    return (gti_anchor){gti_document_at(file, placing->places[side]), side == 0};
}

void gti_row_naming_offer(gt_edit *e, gti_row_naming *naming, gti_span name) {
    uint32_t number = 0;
    if (name.length > 0) {
        naming->has_words |= !gti_span_to_u32(name, UINT32_MAX - 1, &number);
        naming->highest = number > naming->highest ? number : naming->highest;
        e->failed |= !gti_intern_add(e->allocator, &naming->taken, name);
    }
}

const char *gti_row_naming_finish(gt_edit *e, gti_row_naming *naming, const char *tag) {
    gti_name_buffer buffer;
    gti_text name = gti_text_over(buffer.text, sizeof buffer.text);
    if (naming->taken.count > 0 && !naming->has_words) {
        gti_text_printf(&name, "%u", (unsigned)naming->highest + 1);
    } else {
        gti_text_add(&name, tag);
    }
    for (unsigned number = 2; gti_intern_find(&naming->taken, gti_text_span(&name)); number++) {
        name.length = 0;
        gti_text_printf(&name, "%s_%u", tag, number);
    }
    gti_intern_free(e->allocator, &naming->taken);
    return gti_edit_keep(e, gti_text_span(&name));
}
