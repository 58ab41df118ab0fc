/* Containers against lists of strings, at sizes on both sides of each change of storage. */
#include "model.h"

typedef struct side {
    gt_container *real;
    model_set model;
} side;

typedef struct trial {
    scene *s;
    test_random random;
    vocabulary all;
    side sides[2];
} trial;

static size_t count_held(const model_set *held, const model_set *wanted, bool exact) {
    size_t count = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        count += model_set_has(held, &wanted->items[i], exact);
    }
    return count;
}

static bool matches_any(const word *one, const model_set *wanted, bool exact) {
    bool found = false;
    for (size_t i = 0; i < wanted->count && !found; i++) {
        found = word_matches(one, &wanted->items[i], exact);
    }
    return found;
}

static void check_pair(const side *a, const side *b) {
    size_t held = count_held(&a->model, &b->model, false);
    size_t exact = count_held(&a->model, &b->model, true);
    size_t wanted = b->model.count;
    assert_int_equal(gt_container_has_any(a->real, b->real), held > 0);
    assert_int_equal(gt_container_has_all(a->real, b->real), held == wanted);
    assert_int_equal(gt_container_has_any_exact(a->real, b->real), exact > 0);
    assert_int_equal(gt_container_has_all_exact(a->real, b->real), exact == wanted);
    assert_int_equal(gt_container_equals(a->real, b->real),
                     exact == wanted && exact == a->model.count);
}

static void check_every_word(trial *t, const side *one) {
    model_set_expect(&one->model, one->real);
    size_t held_count = 0;
    for (const word *asked = t->all.words; asked < t->all.words + t->all.count; asked++) {
        bool held = model_set_has(&one->model, asked, false);
        bool exact = held && model_set_has(&one->model, asked, true);
        assert_int_equal(gt_container_has(one->real, asked->tag), held);
        assert_int_equal(gt_container_has_exact(one->real, asked->tag), exact);
        assert_int_equal(gt_tag_matches_any_exact(asked->tag, one->real), exact);
        held_count += held;
    }
    gt_tag *tags = test_zeroed(held_count, sizeof *tags);
    assert_int_equal(gt_container_tags_with_parents(one->real, tags, held_count), held_count);
    for (size_t i = 0; i < held_count; i++) {
        assert_true(gt_container_has(one->real, tags[i]));
        assert_int_equal(gt_container_has_exact(one->real, tags[i]), i < one->model.count);
    }
    free(tags);
}

/* A few tags, mostly held ones, so that "all" is often true or misses by one. */
static void check_small_questions(trial *t, const side *one) {
    gt_container real = {0};
    side question = {.real = &real};
    for (uint32_t left = test_random_below(&t->random, 10); left > 0; left--) {
        const word *asked = vocabulary_pick(&t->all, &t->random);
        assert_int_equal(gt_tag_matches_any(t->s->registry, asked->tag, one->real),
                         matches_any(asked, &one->model, false));
        if (one->model.count > 0 && !test_random_one_in(&t->random, 3)) {
            asked = &one->model.items[test_random_below(&t->random, (uint32_t)one->model.count)];
        }
        model_set_add(&question.model, asked);
        assert_ok(gt_container_add(t->s->registry, &real, asked->tag));
        check_pair(one, &question);
    }
    check_pair(&question, one);
    model_set_free(&question.model);
    gt_container_free(t->s->registry, &real);
}

static void add(trial *t, side *to, const word *added) {
    assert_ok(gt_container_add(t->s->registry, to->real, added->tag));
    model_set_add(&to->model, added);
}

static void remove_word(trial *t, side *from, word removed) {
    assert_int_equal(gt_container_remove(t->s->registry, from->real, removed.tag),
                     model_set_remove(&from->model, &removed));
}

static void add_leaf(trial *t, side *to, const word *leaf) {
    bool has_descendant = false;
    for (size_t i = 0; i < to->model.count; i++) {
        const word *held = &to->model.items[i];
        has_descendant |= held->length > leaf->length && word_matches(held, leaf, false);
    }
    assert_int_equal(gt_container_add_leaf(t->s->registry, to->real, leaf->tag),
                     has_descendant ? GT_ERROR_REFUSED : GT_OK);
    if (has_descendant) {
        return;
    }
    for (size_t i = to->model.count; i-- > 0;) {
        word held = to->model.items[i];
        if (held.length < leaf->length && word_matches(leaf, &held, false)) {
            model_set_remove(&to->model, &held);
        }
    }
    model_set_add(&to->model, leaf);
}

typedef enum operation {
    UNION,
    COPY,
    DIFFERENCE,
    FILTER,
    FILTER_EXACT,
    OPERATION_COUNT
} operation;

/* The two sides may be the same. */
static void combine(trial *t, operation how, side *to, const side *other) {
    model_set result = {0};
    for (size_t i = 0; i < to->model.count && how != COPY; i++) {
        const word *held = &to->model.items[i];
        bool is_wanted = matches_any(held, &other->model, how != FILTER);
        if (how == UNION || is_wanted == (how != DIFFERENCE)) {
            model_set_add(&result, held);
        }
    }
    for (size_t i = 0; i < other->model.count && (how == UNION || how == COPY); i++) {
        model_set_add(&result, &other->model.items[i]);
    }
    model_set_free(&to->model);
    to->model = result;

    const gt_registry *registry = t->s->registry;
    if (how == UNION) {
        assert_ok(gt_container_union(registry, to->real, other->real));
    } else if (how == COPY) {
        assert_ok(gt_container_copy(registry, to->real, other->real));
    } else if (how == DIFFERENCE) {
        gt_container_difference(registry, to->real, other->real);
    } else if (how == FILTER) {
        gt_container_filter(registry, to->real, other->real);
    } else {
        gt_container_filter_exact(registry, to->real, other->real);
    }
}

static void change_at_random(trial *t, side *one) {
    const word *picked = vocabulary_pick(&t->all, &t->random);
    uint32_t roll = test_random_below(&t->random, 100);
    if (roll < 45) {
        add(t, one, picked);
    } else if (roll < 55) {
        add_leaf(t, one, picked);
    } else if (roll < 80 && one->model.count > 0) {
        remove_word(t, one,
                    one->model.items[test_random_below(&t->random, (uint32_t)one->model.count)]);
    } else if (roll < 88) {
        remove_word(t, one, *picked);
    } else if (roll < 94) {
        operation how = (operation)test_random_below(&t->random, OPERATION_COUNT);
        combine(t, how, one, &t->sides[test_random_below(&t->random, 2)]);
    } else if (roll < 98) {
        for (uint32_t left = test_random_below(&t->random, 50); left > 0; left--) {
            add(t, one, vocabulary_pick(&t->all, &t->random));
        }
    } else if (roll == 98) {
        gt_container_clear(one->real);
        model_set_free(&one->model);
    } else {
        gt_container_free(t->s->registry, one->real);
        model_set_free(&one->model);
    }
}

static trial begin(scene *s, uint32_t words, uint32_t depth) {
    trial t = {.s = s, .random = test_random_seeded(words + depth)};
    t.all = vocabulary_make(s, &t.random, words, depth);
    t.sides[0].real = set(s, "");
    t.sides[1].real = set(s, "");
    return t;
}

static void end(trial *t) {
    model_set_free(&t->sides[0].model);
    model_set_free(&t->sides[1].model);
    vocabulary_free(&t->all);
}

static void wander(scene *s, uint32_t words, uint32_t depth) {
    trial t = begin(s, words, depth);
    for (int step = 0; step < 700; step++) {
        uint32_t which = test_random_below(&t.random, 2);
        side *one = &t.sides[which];
        change_at_random(&t, one);
        check_every_word(&t, one);
        check_small_questions(&t, one);
        check_pair(one, &t.sides[1 - which]);
    }
    end(&t);
}

static void random_changes_to_few_tags_agree_with_the_model(void **state) {
    wander(*state, 14, 4);
}

static void random_changes_around_the_inline_size_agree_with_the_model(void **state) {
    wander(*state, 90, 5);
}

static void random_changes_to_deep_tags_agree_with_the_model(void **state) {
    wander(*state, 160, GT_MAX_DEPTH);
}

static void grow_then_shrink(scene *s, uint32_t depth) {
    trial t = begin(s, 270, depth);
    side *one = &t.sides[0];
    for (uint32_t step = 0; step < 2 * t.all.count; step++) {
        if (step < t.all.count) {
            add(&t, one, &t.all.words[step]);
        } else {
            uint32_t position = test_random_below(&t.random, (uint32_t)one->model.count);
            remove_word(&t, one, one->model.items[position]);
        }
        check_every_word(&t, one);
        check_small_questions(&t, one);
        combine(&t, COPY, &t.sides[1], one);
        check_pair(&t.sides[1], one);
    }
    end(&t);
}

static void every_size_of_flat_tags_agrees_with_the_model(void **state) {
    grow_then_shrink(*state, 1);
}

static void every_size_of_nested_tags_agrees_with_the_model(void **state) {
    grow_then_shrink(*state, 12);
}

static void thousands_of_tags_agree_with_the_model(void **state) {
    trial t = begin(*state, 2200, 9);
    static const operation steps[] = {UNION, DIFFERENCE, FILTER};
    for (size_t i = 0; i < TEST_COUNT(steps); i++) {
        for (int added = 0; added < 2000; added++) {
            add(&t, &t.sides[added % 6 == 0], vocabulary_pick(&t.all, &t.random));
        }
        combine(&t, steps[i], &t.sides[0], &t.sides[1]);
        check_every_word(&t, &t.sides[0]);
        check_small_questions(&t, &t.sides[0]);
        check_pair(&t.sides[0], &t.sides[1]);
    }
    end(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(random_changes_to_few_tags_agree_with_the_model),
        SCENE_TEST(random_changes_around_the_inline_size_agree_with_the_model),
        SCENE_TEST(random_changes_to_deep_tags_agree_with_the_model),
        SCENE_TEST(every_size_of_flat_tags_agrees_with_the_model),
        SCENE_TEST(every_size_of_nested_tags_agrees_with_the_model),
        SCENE_TEST(thousands_of_tags_agree_with_the_model),
    };
    return TEST_RUN(tests, NULL, NULL);
}
