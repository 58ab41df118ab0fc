#include "base/nearest.h"

#include "base/compiler.h"

enum {
    MOST_EDITS = 3
};

gti_nearest gti_nearest_to(gti_span wanted) {
    return (gti_nearest){.wanted = wanted,
                         .distance = gti_min((wanted.length + 1) / 4, MOST_EDITS)};
}

static gti_span without_first(gti_span text, size_t count) {
    return (gti_span){text.text + count, text.length - count};
}

/* Whether at most `edits` edits turn one into the other. With so few, trying each kind at the first
 * difference beats filling a table. */
static bool within_edits(gti_span a, gti_span b, size_t edits) {
    size_t shorter = gti_min(a.length, b.length);
    if (gti_max(a.length, b.length) - shorter > edits) {
        return false;
    }
    size_t same = 0;
    while (same < shorter && gti_fold(a.text[same]) == gti_fold(b.text[same])) {
        same++;
    }
    if (same == shorter) {
        return true;
    }
    if (edits == 0) {
        return false;
    }
    a = without_first(a, same);
    b = without_first(b, same);
    bool swapped = shorter - same >= 2 && gti_fold(a.text[0]) == gti_fold(b.text[1]) &&
                   gti_fold(a.text[1]) == gti_fold(b.text[0]);
    return within_edits(without_first(a, 1), without_first(b, 1), edits - 1) ||
           within_edits(without_first(a, 1), b, edits - 1) ||
           within_edits(a, without_first(b, 1), edits - 1) ||
           (swapped && within_edits(without_first(a, 2), without_first(b, 2), edits - 1));
}

bool gti_nearest_offer(gti_nearest *nearest, gti_span word) {
    size_t distance = nearest->distance;
    if (!within_edits(nearest->wanted, word, distance)) {
        return false;
    }
    while (distance > 0 && within_edits(nearest->wanted, word, distance - 1)) {
        distance--;
    }
    if (nearest->best.text && distance == nearest->distance &&
        gti_span_compare_folded(word, nearest->best) >= 0) {
        return false;
    }
    nearest->best = word;
    nearest->distance = distance;
    return true;
}
