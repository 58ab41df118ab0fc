/* Compiled queries against a tree walk over strings. */
#include "model.h"

/* Returns the step after this expression and its items. */
static const gt_query_step *check_steps(const model_query *expression, const model_set *held,
                                        const gt_query_step *step, uint32_t depth) {
    assert_int_equal(step->node.type, expression->type);
    assert_int_equal(step->node.depth, depth);
    assert_int_equal(step->node.item_count, expression->item_count);
    assert_int_equal(step->result, model_query_matches(expression, held));
    step++;
    for (uint32_t i = 0; i < expression->item_count; i++) {
        const model_query *item = &expression->items[i];
        if (!item->word) {
            step = check_steps(item, held, step, depth + 1);
            continue;
        }
        uint32_t first = 0;
        for (size_t j = held->count; j-- > 0;) {
            if (word_matches(&held->items[j], item->word, model_query_is_exact(expression))) {
                first = held->items[j].tag.id;
            }
        }
        assert_int_equal(step->node.tag.id, item->word->tag.id);
        assert_int_equal(step->result, first != 0);
        assert_int_equal(step->decided_by.id, first);
        step++;
    }
    return step;
}

static void check_explanation(const model_query *expression, const model_set *held,
                              const gt_query *built, const gt_container *container) {
    size_t count = gt_query_nodes(built, NULL, 0);
    gt_query_step *steps = test_zeroed(count, sizeof *steps);
    assert_int_equal(gt_query_explain(built, container, steps, count), count);
    assert_ptr_equal(check_steps(expression, held, steps, 0), steps + count);
    free(steps);
}

static gt_query *through_text(scene *s, const gt_query *original) {
    size_t size = gt_query_to_text(original, NULL, 0) + 1;
    char *text = test_zeroed(size, 1);
    gt_query_to_text(original, text, size);
    gt_query *parsed = gt_query_parse(s->registry, text, &s->error);
    assert_that(parsed, "<%s>: %s", text, s->error.message);
    free(text);
    return parsed;
}

/* Holds some of the tags that the query names, and some others that may lie below them. */
static model_set random_set(test_random *random, const vocabulary *all, const word *named,
                            uint32_t distinct) {
    model_set held = {0};
    uint32_t tenths = test_random_below(random, 11);
    for (uint32_t i = 0; i < distinct; i++) {
        if (test_random_below(random, 10) < tenths) {
            model_set_add(&held, &named[i]);
        }
    }
    uint32_t others = test_random_below(random, test_random_one_in(random, 8) ? all->count : 6);
    for (uint32_t i = 0; i < others; i++) {
        model_set_add(&held, vocabulary_pick(all, random));
    }
    return held;
}

static void compare_with_model(scene *s, uint32_t fewest, uint32_t most, uint32_t rounds) {
    enum {
        SETS = 16
    };
    test_random random = test_random_seeded(most);
    vocabulary all = vocabulary_make(s, &random, most + 80, 11);
    gt_container *container = set(s, "");
    uint32_t matched = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        uint32_t distinct = fewest + round % (most - fewest + 1);
        const word *named = all.words + test_random_below(&random, 80);
        uint32_t mentions = distinct + test_random_below(&random, 2) * (round % 7);
        model_query expression = model_query_make(&random, named, distinct, mentions);
        gt_query *built = model_query_build(&expression, s);
        gt_query *reread = through_text(s, built);
        assert_int_equal(gt_query_tags(built, NULL, 0), distinct);
        for (int i = 0; i < SETS; i++) {
            model_set held = random_set(&random, &all, named, distinct);
            model_set_store(&held, s, container);
            bool expected = model_query_matches(&expression, &held);
            assert_int_equal(gt_query_matches(built, container), expected);
            assert_int_equal(gt_query_matches(reread, container), expected);
            if (i == 0) {
                check_explanation(&expression, &held, built, container);
            }
            matched += expected;
            model_set_free(&held);
        }
        gt_query_destroy(reread);
        gt_query_destroy(built);
        model_query_free(&expression);
    }
    vocabulary_free(&all);
    /* The comparison is worth little unless both answers are common. */
    assert_in_range(matched, rounds * SETS / 10, rounds * SETS * 9 / 10);
}

static void queries_of_up_to_6_tags_agree_with_the_model(void **state) {
    compare_with_model(*state, 1, 6, 900);
}

static void queries_of_7_to_20_tags_agree_with_the_model(void **state) {
    compare_with_model(*state, 7, 20, 600);
}

static void queries_of_around_64_tags_agree_with_the_model(void **state) {
    compare_with_model(*state, 58, 70, 100);
}

static void queries_of_around_256_tags_agree_with_the_model(void **state) {
    compare_with_model(*state, 254, 258, 25);
}

/* Random sets seldom make one tag of a long query decisive, so this tries each in turn. */
static void every_tag_of_a_long_list_counts(void **state) {
    scene *s = *state;
    test_random random = test_random_seeded(1);
    vocabulary all = vocabulary_make(s, &random, 132, 1);
    model_query items[132] = {0};
    gt_container *every = set(s, "");
    gt_container *one = set(s, "");
    for (uint32_t count = 1; count <= all.count; count++) {
        items[count - 1].word = &all.words[count - 1];
        assert_ok(gt_container_add(s->registry, every, all.words[count - 1].tag));
        gt_query_type all_type = count % 2 ? GT_QUERY_ALL_TAGS : GT_QUERY_ALL_TAGS_EXACT;
        gt_query *all_of = model_query_build(&(model_query){all_type, count, items, NULL}, s);
        gt_query *none_of =
            model_query_build(&(model_query){GT_QUERY_NO_TAGS, count, items, NULL}, s);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(gt_query_matches(all_of, every));
            gt_container_remove(s->registry, every, all.words[i].tag);
            assert_false(gt_query_matches(all_of, every));
            assert_ok(gt_container_add(s->registry, every, all.words[i].tag));

            gt_container_clear(one);
            assert_true(gt_query_matches(none_of, one));
            assert_ok(gt_container_add(s->registry, one, all.words[i].tag));
            assert_false(gt_query_matches(none_of, one));
        }
        gt_query_destroy(all_of);
        gt_query_destroy(none_of);
    }
    vocabulary_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(queries_of_up_to_6_tags_agree_with_the_model),
        SCENE_TEST(queries_of_7_to_20_tags_agree_with_the_model),
        SCENE_TEST(queries_of_around_64_tags_agree_with_the_model),
        SCENE_TEST(queries_of_around_256_tags_agree_with_the_model),
        SCENE_TEST(every_tag_of_a_long_list_counts),
    };
    return TEST_RUN(tests, NULL, NULL);
}
