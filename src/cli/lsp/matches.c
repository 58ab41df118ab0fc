#include "cli/lsp/matches.h"

#include "base/compiler.h"
#include "base/sort.h"

enum {
    MOST_MATCHES = 500
};

typedef enum rank {
    STARTS_NAME,
    STARTS_SEGMENT,
    IS_INSIDE,
    IS_SCATTERED,
    IS_ABSENT
} rank;

static rank rank_of(gti_span name, gti_span typed) {
    size_t found = 0;
    for (size_t at = 0; at < name.length && found < typed.length; at++) {
        found += gti_fold(name.text[at]) == gti_fold(typed.text[found]);
    }
    rank best = found == typed.length ? IS_SCATTERED : IS_ABSENT;
    for (size_t at = 0;
         best != IS_ABSENT && best > STARTS_SEGMENT && at + typed.length <= name.length; at++) {
        if (gti_span_equals_folded((gti_span){name.text + at, typed.length}, typed)) {
            if (at == 0) {
                return STARTS_NAME;
            }
            best = name.text[at - 1] == '.' ? STARTS_SEGMENT : IS_INSIDE;
        }
    }
    return best;
}

void gti_lsp_offer(gti_lsp_matches *matches, gti_span name, size_t item) {
    gti_lsp_match match = {name, item, rank_of(name, matches->typed)};
    /* Of one rank, those nearer the root come first. */
    if (match.rank != IS_ABSENT) {
        match.rank <<= 8;
        for (size_t at = 0; at < name.length; at++) {
            match.rank += name.text[at] == '.';
        }
        matches->failed |= !GTI_PUSH(matches->allocator, &matches->list, match);
    }
}

static int compare_matches(const void *left, const void *right, const void *context) {
    (void)context;
    const gti_lsp_match *a = left;
    const gti_lsp_match *b = right;
    int order = a->rank != b->rank ? (int)a->rank - (int)b->rank
                                   : gti_span_compare_folded(a->name, b->name);
    return order != 0 ? order : (a->item > b->item) - (a->item < b->item);
}

bool gti_lsp_keep_best(gti_lsp_matches *matches) {
    size_t count = matches->list.count;
    gti_sort(matches->list.items, count, sizeof(gti_lsp_match), compare_matches, NULL);
    matches->list.count = gti_min(count, MOST_MATCHES);
    return count > MOST_MATCHES;
}
