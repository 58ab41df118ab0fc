#include "support/random.h"
#include "support/sweep.h"
#include "support/test.h"

static gt_status declare(gt_registry *registry, const char *group, const char *tag,
                         const gt_redirect *redirects, size_t count, gt_error *error) {
    return gt_registry_declare(
        registry,
        &GT_DESC(gt_declare_desc, .group = group, .declarations = &(gt_declaration){.name = tag},
                 .declaration_count = tag != NULL, .redirects = redirects, .redirect_count = count),
        error);
}

#define TO(from, to)                                                                               \
    { .old_name = (from), .new_name = (to) }

static const gt_redirect usual[] = {
    TO("Oldest", "Old"), TO("Old", "Status.Burning"), TO("old", "Loses"),
    TO("Gone", ""),      TO("Was", "Gone"),           TO("Ping", "Pong"),
    TO("Pong", "Ping"),  TO("Into", "Ping"),          TO("Early", "Late.Comer")};

static int set_up(void **state) {
    *state = gt_registry_create(NULL, NULL);
    return declare(*state, "project", "Status.Burning", usual, TEST_COUNT(usual), NULL) != GT_OK;
}

static int tear_down(void **state) {
    gt_registry_destroy(*state);
    return 0;
}

static void every_way_of_reading_a_name_follows_the_chain(void **state) {
    gt_registry *registry = *state;
    uint32_t burning = gt_tag_find(registry, "Status.Burning").id;
    assert_int_equal(gt_tag_find(registry, "OLDEST").id, burning);
    assert_int_equal(gt_tag_request(registry, "Old", NULL).id, burning);
    assert_int_equal(gt_tag_require(registry, "Old", NULL).id, burning);
    gt_tag tag = GT_TAG_NONE;
    assert_ok(gt_tag_parse(registry, &tag, "(TagName=\"Oldest\")", NULL));
    assert_int_equal(tag.id, burning);
    gt_container held = {0};
    assert_ok(gt_container_parse(registry, &held, "Old, Oldest", NULL));
    assert_int_equal(gt_container_count(&held), 1);
    gt_query *query = gt_query_parse(
        registry, "(TagDictionary=((TagName=Old)),QueryTokenStream=(0,1,8,1,0))", NULL);
    assert_true(gt_query_matches(query, &held));
    gt_query_destroy(query);
    assert_string_equal(gt_tag_redirect_target(registry, "Oldest"), "Status.Burning");
    assert_null(gt_tag_redirect_target(registry, "Status.Burning"));
    assert_int_equal(gt_registry_count(registry), 2);
    assert_int_equal(gt_registry_redirects(registry, NULL, 0), TEST_COUNT(usual));
}

static void deletions_and_cycles_are_unknown_tags_that_say_why(void **state) {
    gt_error error;
    assert_false(gt_tag_is_valid(gt_tag_find(*state, "Was")));
    assert_false(gt_tag_is_valid(gt_tag_request(*state, "Was", &error)));
    assert_error(&error, GT_ERROR_UNKNOWN_TAG, "deleted");
    assert_null(gt_query_parse(
        *state, "(TagDictionary=((TagName=Gone)),QueryTokenStream=(0,1,1,1,0))", &error));
    assert_error(&error, GT_ERROR_UNKNOWN_TAG, "deleted");
    assert_false(gt_tag_is_valid(gt_tag_request(*state, "Into", &error)));
    assert_error(&error, GT_ERROR_UNKNOWN_TAG, "cycle");
    assert_string_equal(gt_tag_redirect_target(*state, "Ping"), "");
}

static void a_missing_target_is_named_and_can_be_requested(void **state) {
    gt_error error;
    assert_false(gt_tag_is_valid(gt_tag_require(*state, "Early", &error)));
    assert_error(&error, GT_ERROR_UNKNOWN_TAG, "\"Late.Comer\", to which \"Early\" is redirected");
    assert_string_equal(gt_tag_name(*state, gt_tag_request(*state, "Early", NULL)), "Late.Comer");
}

static void an_old_name_that_is_implied_stays_in_the_tree(void **state) {
    gt_tag child = gt_tag_request(*state, "Old.Child", NULL);
    assert_string_equal(gt_tag_name(*state, child), "Old.Child");
    assert_int_equal(gt_tag_parent(*state, child).id, gt_tag_find_unredirected(*state, "Old").id);
    assert_string_equal(gt_tag_name(*state, gt_tag_parent(*state, child)), "Old");
    assert_string_equal(gt_tag_name(*state, gt_tag_find(*state, "Old")), "Status.Burning");
}

static void a_group_replaces_only_its_own_redirects(void **state) {
    assert_ok(declare(*state, "mod", NULL, &(gt_redirect)TO("Modded", "Old"), 1, NULL));
    assert_string_equal(gt_tag_name(*state, gt_tag_find(*state, "Modded")), "Status.Burning");
    assert_ok(declare(*state, "project", "Old", NULL, 0, NULL));
    assert_string_equal(gt_tag_name(*state, gt_tag_find(*state, "Modded")), "Old");
    assert_false(gt_tag_is_valid(gt_tag_find(*state, "Oldest")));
    gt_error error;
    assert_int_not_equal(declare(*state, "mod", "New", &(gt_redirect)TO("None", "Old"), 1, &error),
                         GT_OK);
    assert_error(&error, GT_ERROR_INVALID_NAME, "redirects[0]");
    assert_false(gt_tag_is_valid(gt_tag_find(*state, "New")));
}

static void random_redirects_agree_with_following_them_by_hand(void **state) {
    enum {
        NAMES = 12
    };
    static const char *const names[NAMES + 1] = {"a", "b", "c", "d", "e", "f", "g",
                                                 "h", "i", "j", "k", "l", ""};
    test_random random = test_random_seeded(3);
    for (size_t i = 0; i < NAMES; i++) {
        gt_tag_request(*state, names[i], NULL);
    }
    for (int round = 0; round < 300; round++) {
        gt_redirect redirects[NAMES];
        uint32_t next[NAMES + 1] = {[NAMES] = NAMES};
        size_t count = 0;
        for (uint32_t i = 0; i < NAMES; i++) {
            next[i] = UINT32_MAX;
            if (!test_random_one_in(&random, 4)) {
                next[i] = test_random_below(&random, NAMES + 1);
                redirects[count++] = (gt_redirect)TO(names[i], names[next[i]]);
            }
        }
        assert_ok(declare(*state, "random", NULL, redirects, count, NULL));
        for (uint32_t i = 0; i < NAMES; i++) {
            uint32_t at = i;
            for (int step = 0; step <= NAMES && next[at] != UINT32_MAX; step++) {
                at = next[at];
            }
            assert_string_equal(gt_tag_name(*state, gt_tag_find(*state, names[i])),
                                next[at] == UINT32_MAX ? names[at] : "None");
        }
    }
}

static void a_filter_expands_categories_through_redirects(void **state) {
    gt_tag_request(*state, "Item.Sword", NULL);
    const gt_category categories[] = {{"Harm", "Old"}, {"Harm", "Item.Sword"}, {"Broken", "Itme"}};
    assert_ok(gt_registry_declare(
        *state, &GT_DESC(gt_declare_desc, .categories = categories, .category_count = 3), NULL));
    gt_container roots = {0};
    char text[64];
    assert_ok(gt_container_parse_filter(*state, &roots, "Item,harm", NULL));
    gt_container_to_text(*state, &roots, text, sizeof text);
    assert_string_equal(text, "Item, Status.Burning, Item.Sword");
    gt_error error;
    assert_int_not_equal(gt_container_parse_filter(*state, &roots, "Item, Broken", &error), GT_OK);
    assert_error_at(&error, GT_ERROR_UNKNOWN_TAG, 1, 7, "did you mean \"Item\"");
    assert_int_equal(gt_container_parse(*state, &roots, "Harm", NULL), GT_ERROR_UNKNOWN_TAG);
    assert_int_equal(gt_registry_categories(*state, NULL, 0), 3);
}

static void declaring_the_same_again_adds_nothing(void **state) {
    for (int i = 0; i < 3; i++) {
        assert_ok(declare(*state, NULL, "Status.Burning", NULL, 0, NULL));
    }
    assert_int_equal(gt_tag_declarations(*state, gt_tag_find(*state, "Old"), NULL, 0), 2);
}

static void sweep_set_up(void *state, gt_allocator allocator) {
    gt_registry **registry = state;
    *registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL);
    assert_ok(declare(*registry, "project", "First", &(gt_redirect)TO("Old", "First"), 1, NULL));
}

static gt_status sweep_act(void *state, gt_error *error) {
    return declare(*(gt_registry **)state, "project", "Status.Burning", usual, TEST_COUNT(usual),
                   error);
}

static void sweep_describe(void *state, test_text *out) {
    const gt_registry *registry = *(gt_registry **)state;
    test_text_add(out, "%zu %zu %s", gt_registry_count(registry),
                  gt_registry_redirects(registry, NULL, 0),
                  gt_tag_name(registry, gt_tag_find(registry, "Old")));
}

static void sweep_tear_down(void *state) {
    gt_registry_destroy(*(gt_registry **)state);
}

static void running_out_of_memory_leaves_the_old_redirects(void **state) {
    (void)state;
    gt_registry *registry = NULL;
    test_sweep_run(
        &(test_sweep){&registry, sweep_set_up, sweep_act, sweep_describe, sweep_tear_down, false});
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_way_of_reading_a_name_follows_the_chain),
        TEST(deletions_and_cycles_are_unknown_tags_that_say_why),
        TEST(a_missing_target_is_named_and_can_be_requested),
        TEST(an_old_name_that_is_implied_stays_in_the_tree),
        TEST(a_group_replaces_only_its_own_redirects),
        TEST(random_redirects_agree_with_following_them_by_hand),
        TEST(a_filter_expands_categories_through_redirects),
        TEST(declaring_the_same_again_adds_nothing),
        TEST(running_out_of_memory_leaves_the_old_redirects),
    };
    return TEST_RUN(tests, NULL, NULL);
}
