/* The tree of tags against prefixes of strings. */
#include "model.h"

static uint32_t shared_depth(const word *a, const word *b) {
    uint32_t depth = 0;
    for (word prefix = {.name = a->name}; prefix.length <= a->length; prefix.length++) {
        depth += word_matches(a, &prefix, false) && word_matches(b, &prefix, false);
    }
    return depth;
}

static void check_against_every_other(scene *s, const vocabulary *all, const word *one) {
    uint32_t depth = word_depth(one);
    gt_tag ancestors[GT_MAX_DEPTH];
    assert_int_equal(gt_tag_ancestors(s->registry, one->tag, ancestors, GT_MAX_DEPTH), depth - 1);
    assert_int_equal(gt_tag_depth(s->registry, one->tag), depth);
    assert_int_equal(gt_tag_parent(s->registry, one->tag).id, depth > 1 ? ancestors[0].id : 0);
    assert_int_equal(gt_tag_find(s->registry, one->name).id, one->tag.id);
    assert_string_equal(gt_tag_name(s->registry, one->tag), one->name);
    assert_string_equal(gt_tag_leaf_name(s->registry, one->tag), strrchr(one->name, 'N'));

    size_t children = 0;
    size_t descendants = 0;
    for (const word *other = all->words; other < all->words + all->count; other++) {
        bool is_above = word_matches(one, other, false);
        assert_int_equal(gt_tag_matches(s->registry, one->tag, other->tag), is_above);
        assert_int_equal(gt_tag_shared_depth(s->registry, one->tag, other->tag),
                         shared_depth(one, other));
        assert_int_equal(gt_tag_compare(s->registry, one->tag, other->tag) < 0,
                         strcmp(one->name, other->name) < 0);
        if (other != one && is_above) {
            assert_int_equal(ancestors[depth - 1 - word_depth(other)].id, other->tag.id);
        } else if (other != one && word_matches(other, one, false)) {
            descendants++;
            children += word_depth(other) == depth + 1;
        }
    }
    assert_int_equal(gt_tag_children(s->registry, one->tag, NULL, 0), children);
    assert_int_equal(gt_tag_descendants(s->registry, one->tag, NULL, 0), descendants);
}

static void compare_with_model(scene *s, uint32_t count, uint32_t depth) {
    test_random random = test_random_seeded(depth);
    vocabulary all = vocabulary_make(s, &random, count, depth);
    assert_int_equal(gt_registry_count(s->registry), count);
    for (uint32_t i = 0; i < count; i++) {
        check_against_every_other(s, &all, &all.words[i]);
    }
    vocabulary_free(&all);
}

static void a_wide_tree_agrees_with_the_model(void **state) {
    compare_with_model(*state, 300, 10);
}

static void the_deepest_tree_agrees_with_the_model(void **state) {
    compare_with_model(*state, 130, GT_MAX_DEPTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_wide_tree_agrees_with_the_model),
        SCENE_TEST(the_deepest_tree_agrees_with_the_model),
    };
    return TEST_RUN(tests, NULL, NULL);
}
