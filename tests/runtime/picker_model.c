/* The picker against a model that works every row out from the names, each time it is asked. */
#include "picker.h"

#include "support/random.h"
#include "support/test.h"

#include <gametags/picker.h>

enum {
    MOST_TAGS = 40 /* three letters on three levels, and none */
};

typedef struct filter {
    const char *text;
    const char *roots[2];
} filter;

typedef struct search {
    const char *text;
    const char *words[2];
} search;

static const filter filters[] = {{"", {"", ""}},
                                 {"a,b", {"a", "b"}},
                                 {"a.b", {"a.b", "a.b"}},
                                 {"Kind", {"a.b", "c"}},
                                 {"TypedTag{T}, c", {"b.c.a", "c"}}};
static const search searches[] = {{"", {"", ""}},
                                  {"A", {"a", ""}},
                                  {"b.C", {"b.c", ""}},
                                  {"c  .a", {"c", ".a"}},
                                  {"z", {"z", ""}}};

typedef struct model {
    gt_registry *registry;
    gt_picker *picker;
    const filter *filter;
    const search *search;
    bool is_multiple;
    bool selected[MOST_TAGS];
    int opened[2][MOST_TAGS]; /* without and with a search: 1, -1, or 0 if untouched */
} model;

static const char *name_of(const model *m, uint32_t id) {
    return gt_tag_name(m->registry, (gt_tag){id});
}

/* Segments are single letters, so a prefix is an ancestor. */
static bool starts_with(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0;
}

static bool is_offered(const model *m, const char *name) {
    return starts_with(name, m->filter->roots[0]) || starts_with(name, m->filter->roots[1]);
}

static bool matches(const model *m, const char *name) {
    return is_offered(m, name) && strstr(name, m->search->words[0]) &&
           strstr(name, m->search->words[1]);
}

static gt_picker_row row_of(const model *m, uint32_t id) {
    const char *name = name_of(m, id);
    gt_picker_row row = {.tag = {id}, .depth = (uint32_t)strlen(name) / 2};
    for (uint32_t other = 1; other <= gt_registry_count(m->registry); other++) {
        if (starts_with(name_of(m, other), name)) {
            row.match_count += other != id && matches(m, name_of(m, other));
            row.flags |= m->selected[other] ? GT_PICKER_HOLDS_SELECTED : 0;
        }
    }
    bool is_searching = m->search != searches;
    int choice = m->opened[is_searching][id];
    bool is_open = choice != 0 ? choice > 0 : is_searching || !is_offered(m, name);
    row.flags |= row.match_count > 0 ? GT_PICKER_HAS_CHILDREN : 0;
    row.flags |= row.match_count > 0 && is_open ? GT_PICKER_OPEN : 0;
    row.flags |= is_offered(m, name) ? GT_PICKER_SELECTABLE : 0;
    row.flags |= matches(m, name) ? GT_PICKER_MATCHES : 0;
    row.flags |= m->selected[id] ? GT_PICKER_SELECTED : 0;
    return row;
}

/* Returns the position after the rows below `parent`, which is empty or ends in a dot. */
static size_t check_rows(const model *m, const char *parent, size_t position) {
    for (const char *letter = "abc"; *letter; letter++) {
        char name[16];
        int length = snprintf(name, sizeof name, "%s%c.", parent, *letter);
        gt_tag tag = gt_tag_find_n(m->registry, name, (size_t)length - 1);
        gt_picker_row expected = row_of(m, tag.id);
        if (tag.id == 0 || !(expected.flags & (GT_PICKER_MATCHES | GT_PICKER_HAS_CHILDREN))) {
            continue;
        }
        gt_picker_row row;
        assert_int_equal(gt_picker_rows(m->picker, position, &row, 1), 1);
        assert_int_equal(row.tag.id, tag.id);
        assert_int_equal(row.depth, expected.depth);
        assert_int_equal(row.flags, expected.flags);
        assert_int_equal(row.match_count, expected.match_count);
        assert_int_equal(gt_picker_row_of(m->picker, tag), position);
        position = row.flags & GT_PICKER_OPEN ? check_rows(m, name, position + 1) : position + 1;
    }
    return position;
}

static void select_tag(model *m, gt_tag tag, bool is_selected) {
    bool is_allowed = !is_selected || is_offered(m, name_of(m, tag.id));
    assert_int_equal(gt_picker_select(m->picker, tag, is_selected),
                     is_allowed ? GT_OK : GT_ERROR_REFUSED);
    if (is_allowed && is_selected && !m->is_multiple) {
        memset(m->selected, 0, sizeof m->selected);
    }
    m->selected[tag.id] = is_allowed ? is_selected : m->selected[tag.id];
}

static void act(model *m, test_random *random) {
    gt_tag tag = {1 + test_random_below(random, (uint32_t)gt_registry_count(m->registry))};
    bool yes = !test_random_one_in(random, 3);
    const search *next = &searches[test_random_below(random, TEST_COUNT(searches))];
    char name[] = "a.a.a";
    switch (test_random_below(random, 6)) {
    case 0:
        for (size_t i = 0; i < sizeof name; i += 2) {
            name[i] = "abc"[test_random_below(random, 3)];
        }
        gt_tag_request_n(m->registry, name, 1 + 2 * (size_t)test_random_below(random, 3), NULL);
        break;
    case 1:
        m->filter = &filters[test_random_below(random, TEST_COUNT(filters))];
        assert_ok(gt_picker_set_filter(m->picker, m->filter->text, NULL));
        break;
    case 2:
        if (next != m->search) {
            memset(m->opened[1], 0, sizeof m->opened[1]);
        }
        m->search = next;
        gt_picker_set_search(m->picker, next->text);
        break;
    case 3:
        m->opened[m->search != searches][tag.id] = yes ? 1 : -1;
        gt_picker_set_open(m->picker, tag, yes);
        break;
    case 4:
        gt_picker_reveal(m->picker, tag);
        while ((tag = gt_tag_parent(m->registry, tag)).id != 0) {
            m->opened[0][tag.id] = m->opened[1][tag.id] = 1;
        }
        break;
    default:
        select_tag(m, tag, yes);
    }
}

void random_use_agrees_with_a_model(void **state) {
    (void)state;
    const gt_declaration names[] = {{.name = "c"}, {.name = "b.c.a"}, {.name = "a.b"}};
    const gt_category kinds[] = {{"Kind", "a.b"}, {"Kind", "c"}, {"TypedTag{T}", "b.c.a"}};
    const gt_declare_desc desc =
        GT_DESC(gt_declare_desc, .declarations = names, .declaration_count = 3, .categories = kinds,
                .category_count = 3);
    for (uint64_t seed = 0; seed < 30; seed++) {
        test_random random = test_random_seeded(seed);
        model m = {.registry = gt_registry_create(NULL, NULL),
                   .filter = filters,
                   .search = searches,
                   .is_multiple = seed % 2};
        assert_ok(gt_registry_declare(m.registry, &desc, NULL));
        m.picker =
            gt_picker_create(m.registry, &GT_DESC(gt_picker_desc, .multiple = m.is_multiple), NULL);
        for (int step = 0; step < 300; step++) {
            act(&m, &random);
            if (test_random_one_in(&random, 2)) {
                assert_int_equal(check_rows(&m, "", 0), gt_picker_row_count(m.picker));
            }
        }
        gt_picker_destroy(m.picker);
        gt_registry_destroy(m.registry);
    }
}
