#include "project/check/suggest.h"

#include "base/nearest.h"

#include <gametags/name.h>
#include <gametags/tag.h>

#include <stdlib.h>

enum {
    REACH = 3, /* the most edits that are ever accepted */
    BAND = 2 * REACH + 1,
    FAR = REACH + 1,
    MOST_STEPS = 8192
};

typedef struct search {
    const gti_sorted_name *names;
    size_t count;
    gti_span wanted;
    size_t steps;
    /* For the first i bytes of the name at hand, the edits to the first i + d - REACH wanted ones.
     */
    uint8_t rows[GT_MAX_NAME_LENGTH + 1][BAND];
} search;

/* Fills in the row for a name's first `i` bytes, and returns its least distance. */
static unsigned fill_row(search *s, gti_span name, size_t i) {
    uint8_t *row = s->rows[i];
    const uint8_t *above = s->rows[i - 1];
    unsigned least = FAR;
    for (size_t d = 0; d < BAND; d++) {
        size_t j = i + d - REACH; /* it wraps where it would be negative */
        size_t best = j == 0 ? i : FAR;
        if (j > 0 && j <= s->wanted.length) {
            unsigned char own = gti_fold(name.text[i - 1]);
            unsigned char other = gti_fold(s->wanted.text[j - 1]);
            best = above[d] + (size_t)(own != other);
            best = d + 1 < BAND ? gti_min(best, above[d + 1] + 1U) : best;
            best = d > 0 ? gti_min(best, row[d - 1] + 1U) : best;
            if (i > 1 && j > 1 && own == gti_fold(s->wanted.text[j - 2]) &&
                gti_fold(name.text[i - 2]) == other) {
                best = gti_min(best, s->rows[i - 2][d] + 1U);
            }
        }
        row[d] = (uint8_t)gti_min(best, FAR);
        least = row[d] < least ? row[d] : least;
    }
    return least;
}

/* The first name after this one that does not share its first `length` bytes. */
static size_t skip_beginning(const gti_sorted_name *names, size_t count, size_t at, size_t length) {
    at++;
    while (at < count && names[at].shared >= length) {
        at = names[at].fork;
    }
    return at;
}

/* The position, plus 1, of the first name within this many edits, or 0. */
static size_t find_within(search *s, size_t edits) {
    for (size_t at = 0; at < s->count && s->steps < MOST_STEPS;) {
        gti_span name = s->names[at].text;
        size_t depth = s->names[at].shared; /* the rows up to here are there already */
        bool is_near = true;
        for (; is_near && depth < name.length; s->steps++) {
            is_near = fill_row(s, name, ++depth) <= edits;
        }
        size_t d = s->wanted.length + REACH - name.length;
        if (is_near && d < BAND && s->rows[depth][d] <= edits) {
            return at + 1;
        }
        at = is_near ? at + 1 : skip_beginning(s->names, s->count, at, depth);
    }
    return 0;
}

static size_t find_nearest(const gti_suggester *suggester, gti_span wanted) {
    search s;
    s.names = suggester->names.items;
    s.count = suggester->names.count;
    s.wanted = wanted;
    s.steps = 0;
    for (size_t d = 0; d < BAND; d++) {
        s.rows[0][d] = (uint8_t)(d >= REACH && d - REACH <= wanted.length ? d - REACH : FAR);
    }
    size_t found = 0;
    for (size_t edits = 1; !found && edits <= gti_min(gti_nearest_to(wanted).distance, REACH);
         edits++) {
        found = find_within(&s, edits);
    }
    return found;
}

static int compare_names(const void *a, const void *b) {
    return gti_span_compare_folded(((const gti_sorted_name *)a)->text,
                                   ((const gti_sorted_name *)b)->text);
}

static uint32_t shared_length(gti_span a, gti_span b) {
    uint32_t length = 0;
    while (length < gti_min(a.length, b.length) &&
           gti_fold(a.text[length]) == gti_fold(b.text[length])) {
        length++;
    }
    return length;
}

static void link_names(gti_sorted_name *names, size_t count) {
    for (size_t at = count; at-- > 1;) {
        names[at].shared = shared_length(names[at - 1].text, names[at].text);
        names[at].fork = (uint32_t)skip_beginning(names, count, at, names[at].shared);
    }
}

/* A name that a redirect has taken away is no cure. */
static bool list_names(gti_suggester *suggester, const gt_registry *registry) {
    size_t count = gt_registry_count(registry);
    if (!GTI_RESERVE(gt_registry_allocator(registry), &suggester->names, count + 1)) {
        return false;
    }
    bool has_redirects = gt_registry_redirects(registry, NULL, 0) > 0;
    for (gt_tag tag = {1}; tag.id <= count; tag.id++) {
        const char *name = gt_tag_name(registry, tag);
        if (!has_redirects || gt_tag_find(registry, name).id == tag.id) {
            suggester->names.items[suggester->names.count++] =
                (gti_sorted_name){.text = gti_span_of(name)};
        }
    }
    qsort(suggester->names.items, suggester->names.count, sizeof(gti_sorted_name), compare_names);
    link_names(suggester->names.items, suggester->names.count);
    return true;
}

const char *gti_suggest(gti_suggester *suggester, const gt_registry *registry, gti_span name) {
    size_t known = suggester->answers.count;
    gti_entry *entry =
        suggester->names.capacity > 0 || list_names(suggester, registry)
            ? gti_intern_add(gt_registry_allocator(registry), &suggester->answers, name)
            : NULL;
    if (!entry) {
        return NULL;
    }
    if (suggester->answers.count > known) {
        gti_store_u32(&entry->value, (uint32_t)find_nearest(suggester, name));
    }
    uint32_t position = gti_load_u32(&entry->value);
    return position > 0 ? suggester->names.items[position - 1].text.text : "";
}

void gti_suggester_free(const gt_allocator *allocator, gti_suggester *suggester) {
    GTI_ARRAY_FREE(allocator, &suggester->names);
    gti_intern_free(allocator, &suggester->answers);
}
