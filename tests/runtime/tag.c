/* Looking tags up, matching them and walking their tree. */
#include "scene.h"

static void requesting_a_tag_registers_its_parents_and_finding_does_not(void **state) {
    scene *s = *state;
    assert_false(gt_tag_is_valid(gt_tag_find(s->registry, "A.B.C")));
    assert_int_equal(gt_registry_count(s->registry), 0);
    assert_int_equal(tag(s, "A.B.C").id, 3);
    assert_int_equal(gt_tag_find(s->registry, "A").id, 1);
    assert_int_equal(gt_tag_find(s->registry, "A.B").id, 2);
    assert_int_equal(tag(s, "A.B.C").id, 3);
    assert_int_equal(gt_registry_count(s->registry), 3);
    assert_false(gt_tag_is_explicit(s->registry, tag(s, "A.B.C")));
    static const char *const others[] = {NULL, "", "None", "B", "A.", ".A", "A..B", "A.B.C.D"};
    for (size_t i = 0; i < TEST_COUNT(others); i++) {
        assert_false(gt_tag_is_valid(gt_tag_find(s->registry, others[i])));
    }
}

static void matching_goes_up_the_tree_only(void **state) {
    scene *s = *state;
    gt_tag parent = tag(s, "A");
    gt_tag child = tag(s, "A.1");
    assert_true(gt_tag_matches(s->registry, child, parent));
    assert_true(gt_tag_matches(s->registry, parent, parent));
    assert_false(gt_tag_matches(s->registry, parent, child));
    assert_false(gt_tag_matches(s->registry, tag(s, "AB"), parent));
    assert_true(gt_tag_matches_exact(child, child));
    assert_false(gt_tag_matches_exact(child, parent));
    assert_false(gt_tag_matches_exact(GT_TAG_NONE, GT_TAG_NONE));
}

static void the_tree_is_listed_in_order_of_registration(void **state) {
    scene *s = *state;
    set(s, "Z.b.y, A, Z.a, Z.b.x");
    gt_tag out[8];
    assert_tags(s, out, gt_registry_roots(s->registry, out, 8), "Z, A");
    assert_tags(s, out, gt_tag_children(s->registry, tag(s, "Z"), out, 8), "Z.b, Z.a");
    assert_tags(s, out, gt_tag_ancestors(s->registry, tag(s, "Z.b.x"), out, 8), "Z.b, Z");
    assert_tags(s, out, gt_tag_descendants(s->registry, tag(s, "Z"), out, 8),
                "Z.b, Z.b.y, Z.b.x, Z.a");
    assert_string_equal(gt_tag_leaf_name(s->registry, tag(s, "Z.b.x")), "x");
    assert_int_equal(gt_tag_shared_depth(s->registry, tag(s, "Z.b.x"), tag(s, "Z.b.y")), 2);
    assert_int_equal(gt_tag_parent(s->registry, tag(s, "Z")).id, 0);
}

static void lists_write_what_fits_and_return_the_whole_count(void **state) {
    scene *s = *state;
    set(s, "Z.b.y, A, Z.a");
    gt_tag out[2] = {{0}, {999}};
    assert_int_equal(gt_registry_roots(s->registry, out, 1), 2);
    assert_int_equal(gt_tag_children(s->registry, tag(s, "Z"), out, 1), 2);
    assert_int_equal(gt_tag_descendants(s->registry, tag(s, "Z"), out, 1), 3);
    assert_int_equal(gt_tag_ancestors(s->registry, tag(s, "Z.b.y"), out, 1), 2);
    assert_int_equal(gt_container_tags(s->containers, out, 1), 3);
    assert_int_equal(gt_container_tags_with_parents(s->containers, out, 1), 5);
    assert_int_equal(gt_query_tags(query(s, "A || Z"), out, 1), 2);
    assert_int_equal(out[1].id, 999);
}

static void none_and_foreign_handles_match_nothing(void **state) {
    scene *s = *state;
    const gt_registry *registry = s->registry;
    gt_tag child = tag(s, "A.B");
    for (size_t i = 0; i <= FOREIGN_TAG_COUNT; i++) {
        gt_tag foreign = i < FOREIGN_TAG_COUNT ? foreign_tags[i] : (gt_tag){child.id + 1};
        assert_false(gt_tag_matches(registry, foreign, foreign));
        assert_false(gt_tag_matches(registry, child, foreign));
        assert_false(gt_tag_matches(registry, foreign, tag(s, "A")));
        assert_false(gt_tag_matches_exact(child, foreign));
        assert_string_equal(gt_tag_name(registry, foreign), "None");
        assert_string_equal(gt_tag_leaf_name(registry, foreign), "None");
        assert_string_equal(gt_tag_comment(registry, foreign), "");
        assert_false(gt_tag_is_explicit(registry, foreign));
        assert_int_equal(gt_tag_compare(registry, foreign, GT_TAG_NONE), 0);
        assert_int_equal(gt_tag_parent(registry, foreign).id, 0);
        assert_int_equal(gt_tag_depth(registry, foreign), 0);
        assert_int_equal(gt_tag_shared_depth(registry, foreign, child), 0);
        assert_int_equal(gt_tag_shared_depth(registry, foreign, foreign), 0);
        assert_int_equal(gt_tag_ancestors(registry, foreign, NULL, 0), 0);
        assert_int_equal(gt_tag_children(registry, foreign, NULL, 0), 0);
        assert_int_equal(gt_tag_descendants(registry, foreign, NULL, 0), 0);
        assert_int_equal(gt_tag_declarations(registry, foreign, NULL, 0), 0);
    }
}

static void tags_sort_as_names_do(void **state) {
    scene *s = *state;
    static const char *const sorted[] = {"A",   "a-x",   "A.B",    "A.B_2",  "A.B_10",
                                         "Foo", "Foo_2", "Foo_10", "Foo_01", "Foo_2.A"};
    for (size_t i = TEST_COUNT(sorted); i-- > 0;) {
        for (size_t j = 0; j < TEST_COUNT(sorted); j++) {
            gt_tag a = tag(s, sorted[i]);
            int order = gt_tag_compare(s->registry, a, tag(s, sorted[j]));
            assert_int_equal(order < 0, i < j);
            assert_int_equal(order > 0, i > j);
        }
    }
    assert_false(gt_tag_matches(s->registry, tag(s, "Foo_2"), tag(s, "Foo")));
    assert_false(gt_tag_is_valid(gt_tag_find(s->registry, "Foo_3")));
}

static void case_is_folded_by_every_route(void **state) {
    scene *s = *state;
    gt_registry *registry = s->registry;
    const gt_declaration both[] = {{.name = "Item.TwoHanded"}, {.name = "ITEM.TWOHANDED"}};
    assert_ok(gt_registry_declare(
        registry, &GT_DESC(gt_declare_desc, .declarations = both, .declaration_count = 2), NULL));
    const char *lower = "item.twohanded";
    const char *longer = "item.twohanded.more";
    size_t length = strlen(lower);
    gt_tag found[14] = {
        gt_tag_request(registry, lower, NULL),
        gt_tag_request_n(registry, longer, length, NULL),
        gt_tag_find(registry, lower),
        gt_tag_find_n(registry, longer, length),
        gt_tag_require(registry, lower, NULL),
        gt_tag_require_n(registry, longer, length, NULL),
        gt_tag_suggest(registry, "item.twohandid"),
        gt_tag_suggest_n(registry, "item.twohandid.more", length),
        gt_container_at(set(s, lower), 0),
        gt_container_at(set(s, "(GameplayTags=((TagName=\"item.twohanded\")))"), 0),
    };
    assert_ok(gt_tag_parse(registry, &found[10], lower, NULL));
    assert_ok(gt_tag_parse(registry, &found[11], "(TagName=\"item.twohanded\")", NULL));
    assert_ok(gt_resolve_by_request(longer, length, &found[12], registry, &s->error));
    const gt_query *parsed = keep(s, gt_query_parse(registry, "item.twohanded", &s->error));
    assert_int_equal(gt_query_tags(parsed, &found[13], 1), 1);
    for (size_t i = 0; i < TEST_COUNT(found); i++) {
        assert_string_equal(gt_tag_name(registry, found[i]), "Item.TwoHanded");
    }
    assert_int_equal(gt_registry_count(registry), 2);
    assert_int_equal(gt_tag_parent(registry, tag(s, "ITEM.Shield")).id, tag(s, "Item").id);
}

static void requiring_an_unknown_tag_suggests_the_nearest(void **state) {
    scene *s = *state;
    set(s, "Status.Burning, Status.Frozen");
    assert_false(gt_tag_is_valid(gt_tag_require(s->registry, "Status.Burnign", &s->error)));
    assert_error(&s->error, GT_ERROR_UNKNOWN_TAG, "Status.Burnign");
    assert_error(&s->error, GT_ERROR_UNKNOWN_TAG, "Status.Burning");
    assert_false(gt_tag_is_valid(gt_tag_require(s->registry, "Status..Frozen", &s->error)));
    assert_error(&s->error, GT_ERROR_INVALID_NAME, "Status.Frozen");
    assert_false(gt_tag_is_valid(gt_tag_suggest(s->registry, "Weapon.Bow")));
    assert_int_equal(gt_registry_count(s->registry), 3);
}

static void a_tag_is_read_from_either_text_form(void **state) {
    scene *s = *state;
    gt_tag known = tag(s, "A.B");
    char text[64];
    gt_tag_to_unreal(s->registry, known, text, sizeof text);
    assert_string_equal(text, "(TagName=\"A.B\")");

    gt_tag_to_unreal(s->registry, GT_TAG_NONE, text, sizeof text);
    const char *const nones[] = {NULL, "", "None", "(TagName=\"\")", "(TagName=\"None\")", text};
    for (size_t i = 0; i < TEST_COUNT(nones); i++) {
        gt_tag parsed = known;
        assert_ok(gt_tag_parse(s->registry, &parsed, nones[i], NULL));
        assert_false(gt_tag_is_valid(parsed));
    }

    gt_tag parsed = known;
    assert_int_equal(gt_tag_parse(s->registry, &parsed, "A.C", NULL), GT_ERROR_UNKNOWN_TAG);
    assert_int_equal(gt_tag_parse(s->registry, &parsed, "(TagName=\"A\"", NULL), GT_ERROR_SYNTAX);
    assert_int_equal(parsed.id, known.id);
    assert_ok(gt_tag_parse_with(s->registry, &parsed, "A.B", 1, NULL, NULL));
    assert_string_equal(gt_tag_name(s->registry, parsed), "A");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(requesting_a_tag_registers_its_parents_and_finding_does_not),
        SCENE_TEST(matching_goes_up_the_tree_only),
        SCENE_TEST(the_tree_is_listed_in_order_of_registration),
        SCENE_TEST(lists_write_what_fits_and_return_the_whole_count),
        SCENE_TEST(none_and_foreign_handles_match_nothing),
        SCENE_TEST(tags_sort_as_names_do),
        SCENE_TEST(case_is_folded_by_every_route),
        SCENE_TEST(requiring_an_unknown_tag_suggests_the_nearest),
        SCENE_TEST(a_tag_is_read_from_either_text_form),
    };
    return TEST_RUN(tests, NULL, NULL);
}
