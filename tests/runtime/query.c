/* Building, matching and explaining queries, and requirements. */
#include "scene.h"

static gt_query *list_of(scene *s, gt_query_type type, const gt_container *tags) {
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    gt_query_builder_begin(builder, type);
    if (tags) {
        gt_query_builder_add_tags(builder, tags);
    }
    gt_query_builder_end(builder);
    gt_query *made = gt_query_builder_finish(builder, &s->error);
    gt_query_builder_destroy(builder);
    return keep(s, made);
}

static void only_any_is_false_with_no_items(void **state) {
    scene *s = *state;
    static const bool results[] = {false, true, true, false, true, true, false, true};
    for (size_t i = 0; i < TEST_COUNT(results); i++) {
        const gt_query *list = list_of(s, (gt_query_type)(i + 1), NULL);
        assert_false(gt_query_is_empty(list));
        assert_int_equal(gt_query_matches(list, set(s, "")), results[i]);
        assert_int_equal(gt_query_matches(list, set(s, "A")), results[i]);
    }
}

static void each_type_has_its_meaning(void **state) {
    scene *s = *state;
    const gt_container *held[] = {set(s, "C"), set(s, "A.1"), set(s, "A.1, B"), set(s, "A, B")};
    static const char *const rows[][2] = {
        {"ANY(A, B)", "0111"},           {"ALL(A, B)", "0011"},
        {"NONE(A, B)", "1000"},          {"ANY(ALL(A), ALL(B))", "0111"},
        {"ALL(ANY(A), ANY(B))", "0011"}, {"NONE(ANY(A), ANY(B))", "1000"},
        {"ANY_EXACT(A, B)", "0011"},     {"ALL_EXACT(A, B)", "0001"},
    };
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        const gt_query *parsed = query(s, rows[i][0]);
        gt_query_node root[2] = {{0}};
        assert_true(gt_query_nodes(parsed, root, 1) >= 3);
        assert_int_equal(root[0].type, i + 1);
        assert_int_equal(root[1].depth, 0);
        for (size_t j = 0; j < TEST_COUNT(held); j++) {
            assert_int_equal(gt_query_matches(parsed, held[j]), rows[i][1][j] == '1');
        }
    }
}

static void the_empty_query_matches_nothing(void **state) {
    scene *s = *state;
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    const gt_query *empties[] = {query(s, ""), query(s, " \t"),
                                 keep(s, gt_query_parse(s->registry, NULL, &s->error)),
                                 keep(s, gt_query_builder_finish(builder, &s->error))};
    gt_query_builder_destroy(builder);
    assert_ok(gt_world_spawn_at(s->world, 0));
    for (size_t i = 0; i < TEST_COUNT(empties); i++) {
        assert_true(gt_query_is_empty(empties[i]));
        assert_false(gt_query_matches(empties[i], set(s, "")));
        assert_false(gt_query_matches(empties[i], set(s, "A")));
        assert_int_equal(gt_query_nodes(empties[i], NULL, 0), 0);
        assert_int_equal(gt_query_tags(empties[i], NULL, 0), 0);
        assert_int_equal(gt_query_to_text(empties[i], NULL, 0), 0);
        assert_int_equal(gt_query_explain(empties[i], set(s, "A"), NULL, 0), 0);
        assert_int_equal(gt_world_select(s->world, empties[i], NULL, 0), 0);
    }
}

static void the_dictionary_lists_tags_once_in_order_of_first_use(void **state) {
    scene *s = *state;
    set(s, "A, B, C");
    gt_tag tags[4];
    assert_tags(s, tags, gt_query_tags(query(s, "C && (=A || !C) && B && A"), tags, 4), "C, A, B");
}

static void a_list_of_over_255_tags_still_matches(void **state) {
    scene *s = *state;
    const gt_query *all = list_of(s, GT_QUERY_ALL_TAGS, numbered_set(s, "T", 700));
    assert_true(gt_query_matches(all, numbered_set(s, "T", 700)));
    assert_false(gt_query_matches(all, numbered_set(s, "T", 699)));
}

static void the_builder_copies_other_queries(void **state) {
    scene *s = *state;
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    gt_query_builder_begin(builder, GT_QUERY_ALL_EXPRS);
    gt_query_builder_add_query(builder, query(s, "NONE(ANY(A), ALL(B, C))"));
    gt_query_builder_add_query(builder, query(s, "ANY(C)"));
    gt_query_builder_end(builder);
    assert_shape(s, keep(s, gt_query_builder_finish(builder, &s->error)), "5(6(1(A),2(B,C)),1(C))");

    gt_query_builder_add_query(builder, query(s, "ANY(C)"));
    assert_shape(s, keep(s, gt_query_builder_finish(builder, &s->error)), "1(C)");

    gt_query_builder_begin(builder, GT_QUERY_ALL_EXPRS);
    gt_query_builder_add_query(builder, query(s, ""));
    gt_query_builder_end(builder);
    assert_false(gt_query_matches(keep(s, gt_query_builder_finish(builder, NULL)), set(s, "A")));
    gt_query_builder_destroy(builder);
}

/* A digit opens that type, `)` closes, and `t`, `c` and `q` add a tag, a container and a query. */
static gt_query *run_script(scene *s, gt_query_builder *builder, const char *script) {
    for (const char *step = script; *step; step++) {
        if (*step == ')') {
            gt_query_builder_end(builder);
        } else if (*step == 't') {
            gt_query_builder_add_tag(builder, tag(s, "A"));
        } else if (*step == 'c') {
            gt_query_builder_add_tags(builder, set(s, "A"));
        } else if (*step == 'q') {
            gt_query_builder_add_query(builder, query(s, "ANY(A)"));
        } else {
            gt_query_builder_begin(builder, (gt_query_type)(*step - '0'));
        }
    }
    s->error = (gt_error){0};
    return gt_query_builder_finish(builder, &s->error);
}

static void the_builder_refuses_calls_out_of_order_and_recovers(void **state) {
    scene *s = *state;
    static const char *const scripts[] = {")",    "t",   "c",    "1t",  "1t))", "4t)", "4c)",
                                          "11))", "1q)", "1)1)", "1)q", "1)t",  "0)",  "9)"};
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    for (size_t i = 0; i < TEST_COUNT(scripts); i++) {
        assert_that(!run_script(s, builder, scripts[i]), "<%s> was accepted", scripts[i]);
        assert_error(&s->error, GT_ERROR_ARGUMENT, "");
        assert_shape(s, keep(s, run_script(s, builder, "53t))")), "5(3(A))");
    }
    gt_query_builder_destroy(builder);
}

static void the_builder_refuses_foreign_tags_and_queries(void **state) {
    scene *s = *state;
    tag(s, "A.B");
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    for (size_t i = 0; i < FOREIGN_TAG_COUNT; i++) {
        gt_query_builder_begin(builder, GT_QUERY_ANY_TAGS);
        gt_query_builder_add_tag(builder, foreign_tags[i]);
        assert_null(run_script(s, builder, ")"));
        assert_error(&s->error, GT_ERROR_ARGUMENT, "");
    }
    scene other;
    scene_open(&other, (gt_allocator){0});
    gt_query_builder_add_query(builder, query(&other, "X"));
    scene_close(&other);
    assert_null(run_script(s, builder, ""));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "registry");
    gt_query_builder_destroy(builder);
}

static gt_query *nest(scene *s, gt_query_builder *builder, size_t levels, const char *inside) {
    test_text script = {0};
    test_text_repeat(&script, "6", levels);
    test_text_add(&script, "%s", inside);
    test_text_repeat(&script, ")", levels);
    gt_query *made = run_script(s, builder, test_text_get(&script));
    test_text_free(&script);
    return made;
}

static void a_built_query_nests_64_levels(void **state) {
    scene *s = *state;
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    const gt_query *deepest = keep(s, nest(s, builder, GT_MAX_DEPTH - 1, "1t)"));
    keep(s, nest(s, builder, GT_MAX_DEPTH - 1, "q"));
    assert_null(nest(s, builder, GT_MAX_DEPTH, "1t)"));
    assert_error(&s->error, GT_ERROR_LIMIT, "64");
    assert_null(nest(s, builder, GT_MAX_DEPTH, "q"));
    assert_error(&s->error, GT_ERROR_LIMIT, "64");
    gt_query_builder_destroy(builder);

    assert_true(gt_query_matches(deepest, set(s, "B")));
    assert_false(gt_query_matches(deepest, set(s, "A")));
    assert_ok(gt_world_spawn_at(s->world, 1));
    assert_int_equal(gt_world_select_count(s->world, deepest), 1);
}

static void the_deepest_queries_are_read_back_from_their_text(void **state) {
    scene *s = *state;
    static const char *const levels[] = {"6", "6q", "4q", "5q"};
    static const char *const leaves[] = {"1t)", "3t)", "3tt)", "7tt)", "2)"};
    const gt_query *item = query(s, "ANY(B)");
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    for (size_t i = 0; i < TEST_COUNT(levels) * TEST_COUNT(leaves); i++) {
        const char *level = levels[i % TEST_COUNT(levels)];
        test_text script = {0};
        for (int depth = 1; depth < GT_MAX_DEPTH; depth++) {
            gt_query_builder_begin(builder, (gt_query_type)(level[0] - '0'));
            if (level[1]) {
                gt_query_builder_add_query(builder, item);
            }
        }
        test_text_add(&script, "%s", leaves[i / TEST_COUNT(levels)]);
        test_text_repeat(&script, ")", GT_MAX_DEPTH - 1);
        const gt_query *built = keep(s, run_script(s, builder, test_text_get(&script)));
        test_text_free(&script);
        char text[2048];
        gt_query_to_text(built, text, sizeof text);
        const gt_container *held = set(s, "A");
        assert_int_equal(gt_query_matches(query(s, text), held), gt_query_matches(built, held));
    }
    gt_query_builder_destroy(builder);
}

static void explain_names_the_held_tag_that_decided_each_node(void **state) {
    scene *s = *state;
    const gt_query *asked = query(s, "ALL(NONE(A), ANY(X, B), ALL(X))");
    const gt_container *held = set(s, "B, A.2, A.1");
    static const struct {
        bool result;
        const char *decided_by;
    } expected[] = {{false, "A.2"},  {false, "A.2"}, {true, "A.2"},   {true, "B"},
                    {false, "None"}, {true, "B"},    {false, "None"}, {false, "None"}};
    gt_query_step steps[TEST_COUNT(expected)] = {0};
    assert_int_equal(gt_query_explain(asked, held, steps, 1), TEST_COUNT(steps));
    assert_string_equal(gt_tag_name(s->registry, steps[0].decided_by), "A.2");
    assert_int_equal(steps[1].node.depth, 0);
    gt_query_explain(asked, held, steps, TEST_COUNT(steps));
    for (size_t i = 0; i < TEST_COUNT(steps); i++) {
        assert_int_equal(steps[i].result, expected[i].result);
        assert_string_equal(gt_tag_name(s->registry, steps[i].decided_by), expected[i].decided_by);
    }

    char text[1024];
    size_t lines = 0;
    size_t length = gt_query_explain_text(asked, held, text, sizeof text);
    for (size_t i = 0; i < length; i++) {
        lines += text[i] == '\n' || i == length - 1;
    }
    assert_int_equal(lines, TEST_COUNT(steps));
    assert_contains(text, "A.2");
}

static void a_requirement_and_its_query_need_every_part_to_hold(void **state) {
    scene *s = *state;
    const gt_container *required[] = {NULL, set(s, ""), set(s, "R, S")};
    const gt_container *ignored[] = {NULL, set(s, ""), set(s, "I, J")};
    const gt_query *queries[] = {NULL, query(s, ""), query(s, "Q")};
    const gt_container *held[] = {set(s, "R.1, S, Q.1"), set(s, "R, Q"), set(s, "R, S, J.1, Q"),
                                  set(s, "R, S")};
    for (size_t parts = 0; parts < 27; parts++) {
        gt_requirement needs = {required[parts % 3], ignored[parts / 3 % 3], queries[parts / 9]};
        const gt_query *same = keep(s, gt_requirement_to_query(s->registry, &needs, &s->error));
        const bool holds[] = {true, parts % 3 != 2, parts / 3 % 3 != 2, parts / 9 != 2};
        for (size_t i = 0; i < TEST_COUNT(held); i++) {
            assert_int_equal(gt_requirement_matches(&needs, held[i]), holds[i]);
            assert_int_equal(gt_query_matches(same, held[i]), holds[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(only_any_is_false_with_no_items),
        SCENE_TEST(each_type_has_its_meaning),
        SCENE_TEST(the_empty_query_matches_nothing),
        SCENE_TEST(the_dictionary_lists_tags_once_in_order_of_first_use),
        SCENE_TEST(a_list_of_over_255_tags_still_matches),
        SCENE_TEST(the_builder_copies_other_queries),
        SCENE_TEST(the_builder_refuses_calls_out_of_order_and_recovers),
        SCENE_TEST(the_builder_refuses_foreign_tags_and_queries),
        SCENE_TEST(a_built_query_nests_64_levels),
        SCENE_TEST(the_deepest_queries_are_read_back_from_their_text),
        SCENE_TEST(explain_names_the_held_tag_that_decided_each_node),
        SCENE_TEST(a_requirement_and_its_query_need_every_part_to_hold),
    };
    return TEST_RUN(tests, NULL, NULL);
}
