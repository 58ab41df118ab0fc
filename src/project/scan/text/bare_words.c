/* The names among the words that stand outside quotes, in data and in scripts. */
#include "project/scan/strings.h"
#include "project/scan/text/text.h"
#include "project/tag_names.h"

enum {
    LONGEST_CLAUSE = 120, /* on each side of a word, in bytes */
    MOST_MEMBERS = 2      /* after a tag, as in `Tags.A.B.name.length` */
};

static void add_possible_use(gti_scan_worker *worker, gti_span name, uint32_t flags) {
    gti_worker_add(worker, name, name,
                   (gti_found){.reference = {GT_REFERENCE_POSSIBLY_USES, .flags = flags}});
}

void gti_offer_name(gti_scan_worker *worker, gti_span word) {
    if (gti_worker_look_up(worker, word).text) {
        add_possible_use(worker, word, 0);
    }
}

/* For where any word could stand, such as `input.move` in a script. */
static bool is_exact_name(gti_scan_worker *worker, gti_span word) {
    gti_span name = gti_worker_look_up(worker, word);
    return name.text && gti_span_equals(name, word);
}

void gti_offer_constant(gti_scan_worker *worker, gti_span word) {
    static const char *const owners[] = {"Tags.", "Tags::", "Tags[\"", "Tags['"};
    gti_span before = gti_span_between(worker->cursor.text.text, word.text);
    /* `tags.length` is no constant, and `Tags.Solo` is found as a path. */
    for (size_t i = memchr(word.text, '_', word.length) ? 0 : 1; i < GTI_COUNT_OF(owners); i++) {
        if (word.length > 0 && gti_ends_with_folded(before, owners[i])) {
            add_possible_use(worker, word, GT_REFERENCE_BY_CONSTANT);
        }
    }
}

/* What a word of any language may be: the key of a tag's struct, or a path with a constant in it.
 */
static void read_parts(gti_scan_worker *worker, gti_span word) {
    if (gti_span_equals(word, gti_span_of("TagName"))) {
        gti_read_tag_structs(worker, word);
    }
    for (; word.length > 0; word = gti_name_below_root(word)) {
        gti_offer_constant(worker, gti_name_root(word));
    }
}

/* A script may keep its tags in an object, as in `Tags.A.B`. The longest name counts, and one with
 * no dot only at the end. */
static void read_path(gti_scan_worker *worker, gti_span path) {
    const char *ends[MOST_MEMBERS + 1];
    gti_span shorter = path;
    for (size_t i = 0; i <= MOST_MEMBERS; i++, shorter = gti_name_parent(shorter)) {
        ends[i] = gti_span_end(shorter);
    }
    for (; path.length > 0; path = gti_name_below_root(path)) {
        const char *root_end = gti_span_end(gti_name_root(path));
        for (size_t i = 0; i <= MOST_MEMBERS && (i == 0 || ends[i] > root_end); i++) {
            gti_span name = gti_span_between(path.text, ends[i]);
            if (is_exact_name(worker, name)) {
                add_possible_use(worker, name, 0);
                return;
            }
        }
    }
}

const char *gti_read_identifier(gti_scan_worker *worker, gti_span text, const char *start) {
    const char *c = start;
    while (c < gti_span_end(text) && gti_is_tag_byte(*c) && *c != '-') {
        c++;
    }
    gti_span path = gti_span_between(start, c);
    read_parts(worker, path);
    if (memchr(path.text, '.', path.length)) {
        read_path(worker, path);
    }
    return c + (c == start);
}

/* The value or the element's text that a word is in. */
static gti_span clause_around(gti_span text, gti_span word) {
    static const char limits[] = ":,=[]{}<>\r\n";
    const char *start = word.text;
    const char *end = gti_span_end(word);
    while (start > text.text && word.text - start < LONGEST_CLAUSE &&
           !gti_is_one_of(start - 1, start, limits)) {
        start--;
    }
    while (end < gti_span_end(text) && end - gti_span_end(word) < LONGEST_CLAUSE &&
           !gti_is_one_of(end, end + 1, limits)) {
        end++;
    }
    return gti_span_trim(gti_span_between(start, end));
}

const char *gti_read_bare_word(gti_scan_worker *worker, gti_span text, const char *start,
                               bool may_be_prose) {
    start += *start == '-';
    const char *c = start;
    while (c < gti_span_end(text) && gti_is_tag_byte(*c)) {
        c++;
    }
    gti_span word = gti_span_between(start, c);
    read_parts(worker, word);
    bool is_name = memchr(word.text, '.', word.length)
                       ? gti_worker_look_up(worker, word).text != NULL
                       : is_exact_name(worker, word);
    if (is_name && !(may_be_prose && gti_is_prose(clause_around(text, word)))) {
        add_possible_use(worker, word, 0);
    }
    return c;
}
