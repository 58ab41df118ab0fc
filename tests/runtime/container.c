/* Containers, rule by rule. */
#include "scene.h"

static void has_looks_at_implied_parents_and_exact_does_not(void **state) {
    scene *s = *state;
    assert_true(gt_container_has(set(s, "A.1"), tag(s, "A")));
    assert_false(gt_container_has(set(s, "A"), tag(s, "A.1")));
    assert_true(gt_container_has_exact(set(s, "A.1"), tag(s, "A.1")));
    assert_false(gt_container_has_exact(set(s, "A.1"), tag(s, "A")));
    assert_true(gt_tag_matches_any(s->registry, tag(s, "A.1"), set(s, "A, B")));
    assert_false(gt_tag_matches_any(s->registry, tag(s, "A"), set(s, "A.1")));
    assert_false(gt_tag_matches_any(s->registry, tag(s, "A"), set(s, "")));
    assert_true(gt_tag_matches_any_exact(tag(s, "B"), set(s, "A, B")));
    assert_false(gt_tag_matches_any_exact(tag(s, "A.1"), set(s, "A, B")));
    assert_false(gt_tag_matches_any_exact(tag(s, "A"), set(s, "A.1")));
}

static void any_and_all_ask_for_explicit_tags_only(void **state) {
    scene *s = *state;
    static const struct {
        const char *held;
        const char *wanted;
        bool any, all, any_exact, all_exact;
    } rows[] = {
        {"A.1", "A, B", true, false, false, false},
        {"A", "A.1", false, false, false, false},
        {"A", "", false, true, false, true},
        {"", "", false, true, false, true},
        {"", "A", false, false, false, false},
        {"A.1, B.1", "A, B", true, true, false, false},
        {"A, B", "A.1", false, false, false, false},
        {"A.1, B", "B, A", true, true, true, false},
        {"A.1, B", "B, A.1", true, true, true, true},
        {"Elem.Fire", "Elem.Ice, Elem.Wind", false, false, false, false},
    };
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        const gt_container *held = set(s, rows[i].held);
        const gt_container *wanted = set(s, rows[i].wanted);
        assert_int_equal(gt_container_has_any(held, wanted), rows[i].any);
        assert_int_equal(gt_container_has_all(held, wanted), rows[i].all);
        assert_int_equal(gt_container_has_any_exact(held, wanted), rows[i].any_exact);
        assert_int_equal(gt_container_has_all_exact(held, wanted), rows[i].all_exact);
    }
}

static void a_match_in_the_middle_is_found_in_every_registration_order(void **state) {
    scene *s = *state;
    for (size_t order = 0; order < 5040; order++) {
        const char *names[] = {"A", "B", "B.Sub", "C", "M", "M.X", "Z"};
        scene_close(s);
        s->heap.releases = 0;
        scene_open(s, test_heap_allocator(&s->heap));
        size_t digits = order;
        for (size_t left = TEST_COUNT(names); left > 0; left--) {
            tag(s, names[digits % left]);
            names[digits % left] = names[left - 1];
            digits /= left;
        }
        const gt_container *wanted = set(s, "A, B.Sub, C, M, Z");
        assert_true(gt_container_has_any(set(s, "B, M.X"), wanted));
        assert_false(gt_container_has_any(set(s, "B"), wanted));
    }
}

static void duplicates_do_nothing_and_a_parent_can_be_explicit_too(void **state) {
    scene *s = *state;
    gt_container *held = set(s, "B, A.1");
    assert_ok(gt_container_add(s->registry, held, tag(s, "B")));
    assert_ok(gt_container_add(s->registry, held, tag(s, "A")));
    assert_holds(s, held, "B, A.1, A");
    assert_int_equal(gt_container_at(held, SIZE_MAX).id, 0);
}

static void removal_is_exact_and_a_parent_goes_with_its_last_child(void **state) {
    scene *s = *state;
    gt_container *held = set(s, "A.1, A.2");
    assert_false(gt_container_remove(s->registry, held, tag(s, "A")));
    assert_holds(s, held, "A.1, A.2");
    assert_true(gt_container_remove(s->registry, held, tag(s, "A.1")));
    assert_true(gt_container_has(held, tag(s, "A")));
    assert_true(gt_container_remove(s->registry, held, tag(s, "A.2")));
    assert_false(gt_container_has(held, tag(s, "A")));
}

static void none_and_foreign_handles_are_never_held(void **state) {
    scene *s = *state;
    gt_container *sizes[] = {numbered_set(s, "A.", 3), numbered_set(s, "A.", 200), set(s, "")};
    for (size_t i = 0; i < TEST_COUNT(sizes) * FOREIGN_TAG_COUNT; i++) {
        gt_container *held = sizes[i / FOREIGN_TAG_COUNT];
        gt_tag foreign = foreign_tags[i % FOREIGN_TAG_COUNT];
        size_t count = gt_container_count(held);
        assert_int_equal(gt_container_add(s->registry, held, foreign), GT_ERROR_ARGUMENT);
        assert_int_equal(gt_container_add_leaf(s->registry, held, foreign), GT_ERROR_ARGUMENT);
        assert_false(gt_container_remove(s->registry, held, foreign));
        assert_false(gt_container_has(held, foreign));
        assert_false(gt_container_has_exact(held, foreign));
        assert_false(gt_tag_matches_any(s->registry, foreign, held));
        assert_false(gt_tag_matches_any_exact(foreign, held));
        assert_int_equal(gt_container_count(held), count);
    }
}

static void equality_ignores_order_but_not_implied_parents(void **state) {
    scene *s = *state;
    assert_true(gt_container_equals(set(s, "A.1, B"), set(s, "B, A.1")));
    assert_false(gt_container_equals(set(s, "A.1, A"), set(s, "A.1")));
    assert_false(gt_container_equals(set(s, "A.1, A, B.1"), set(s, "A.1, B, B.1")));
    assert_true(gt_container_equals(set(s, ""), &(gt_container){0}));
}

static void union_with_an_empty_side_keeps_tags_and_parents(void **state) {
    scene *s = *state;
    gt_container *sides[] = {set(s, ""), set(s, "Elem.Fire")};
    assert_ok(gt_container_union(s->registry, sides[0], set(s, "Elem.Fire")));
    assert_ok(gt_container_union(s->registry, sides[1], set(s, "")));
    for (size_t i = 0; i < TEST_COUNT(sides); i++) {
        assert_holds(s, sides[i], "Elem.Fire");
        assert_true(gt_container_has(sides[i], tag(s, "Elem")));
    }
}

static void filter_keeps_members_under_an_implied_parent(void **state) {
    scene *s = *state;
    gt_container *held = set(s, "Item.Bow, Unit.Undead.Archer");
    gt_container_filter(s->registry, held, set(s, "Unit, Item.Axe"));
    assert_holds(s, held, "Unit.Undead.Archer");
    assert_false(gt_container_has(held, tag(s, "Item")));
    gt_container_filter_exact(s->registry, held, set(s, "Unit"));
    assert_holds(s, held, "");
}

static void add_leaf_drops_ancestors_and_yields_to_descendants(void **state) {
    scene *s = *state;
    gt_container *held = set(s, "A, X, A.B");
    assert_ok(gt_container_add_leaf(s->registry, held, tag(s, "A.B.C")));
    assert_holds(s, held, "X, A.B.C");
    assert_int_equal(gt_container_add_leaf(s->registry, held, tag(s, "A.B")), GT_ERROR_REFUSED);
    assert_ok(gt_container_add_leaf(s->registry, held, tag(s, "A.B.C")));
    assert_holds(s, held, "X, A.B.C");
}

static void a_container_is_128_bytes_that_memcpy_moves(void **state) {
    scene *s = *state;
    assert_int_equal(sizeof(gt_container), 128);
    for (size_t count = 5; count < 200; count += 100) {
        gt_container *from = numbered_set(s, "A.", count);
        gt_container *to = set(s, "");
        memcpy(to, from, sizeof *to);
        memset(from, 0, sizeof *from);
        assert_true(gt_container_equals(to, numbered_set(s, "A.", count)));
        gt_container_free(s->registry, to);
        gt_container_free(s->registry, to);
        assert_ok(gt_container_add(s->registry, to, tag(s, "B")));
        assert_holds(s, to, "B");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(has_looks_at_implied_parents_and_exact_does_not),
        SCENE_TEST(any_and_all_ask_for_explicit_tags_only),
        SCENE_TEST(a_match_in_the_middle_is_found_in_every_registration_order),
        SCENE_TEST(duplicates_do_nothing_and_a_parent_can_be_explicit_too),
        SCENE_TEST(removal_is_exact_and_a_parent_goes_with_its_last_child),
        SCENE_TEST(none_and_foreign_handles_are_never_held),
        SCENE_TEST(equality_ignores_order_but_not_implied_parents),
        SCENE_TEST(union_with_an_empty_side_keeps_tags_and_parents),
        SCENE_TEST(filter_keeps_members_under_an_implied_parent),
        SCENE_TEST(add_leaf_drops_ancestors_and_yields_to_descendants),
        SCENE_TEST(a_container_is_128_bytes_that_memcpy_moves),
    };
    return TEST_RUN(tests, NULL, NULL);
}
