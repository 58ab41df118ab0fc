/* Declaring, reloading, sealing and filling a registry. */
#include "scene.h"

static gt_status declare(scene *s, const char *group, const gt_declaration *list, size_t count) {
    return gt_registry_declare(
        s->registry,
        &GT_DESC(gt_declare_desc, .group = group, .declarations = list, .declaration_count = count),
        &s->error);
}

static bool is_explicit(scene *s, const char *name) {
    return gt_tag_is_explicit(s->registry, gt_tag_find(s->registry, name));
}

static void a_tag_remembers_its_comment_and_every_source(void **state) {
    scene *s = *state;
    char comment[] = "Hot";
    const gt_declaration list[] = {
        {.name = "A.B"},
        {"a.b", comment, "Tags.ini", "Combat", 7, 3, GT_DECLARED_RESTRICTED},
        {.name = "A.B", .comment = "Later"},
    };
    assert_ok(declare(s, "files", list, 2));
    assert_ok(declare(s, NULL, list + 2, 1));
    comment[0] = 'N';
    assert_true(is_explicit(s, "A.B"));
    assert_false(is_explicit(s, "A"));
    assert_string_equal(gt_tag_comment(s->registry, tag(s, "A.B")), "Hot");
    assert_string_equal(gt_tag_comment(s->registry, tag(s, "A")), "");
    assert_string_equal(gt_tag_owner(s->registry, tag(s, "A.B")), "Combat");
    assert_string_equal(gt_tag_owner(s->registry, tag(s, "A")), "");
    assert_string_equal(gt_tag_owner(s->registry, GT_TAG_NONE), "");

    gt_declaration out[3] = {{0}};
    assert_int_equal(gt_tag_declarations(s->registry, tag(s, "A.B"), out, 2), 3);
    assert_null(out[2].name);
    assert_string_equal(out[0].comment, "");
    assert_string_equal(out[0].file, "");
    assert_string_equal(out[0].owner, "");
    assert_string_equal(out[1].name, "a.b");
    assert_string_equal(out[1].comment, "Hot");
    assert_string_equal(out[1].file, "Tags.ini");
    assert_string_equal(out[1].owner, "Combat");
    assert_int_equal(out[1].line, 7);
    assert_int_equal(out[1].column, 3);
    assert_int_equal(out[1].flags, GT_DECLARED_RESTRICTED);
}

static void one_bad_declaration_fails_them_all_and_gives_its_place(void **state) {
    scene *s = *state;
    const gt_declaration list[] = {
        {.name = "Old"}, {.name = "New"}, {.name = "Ba,d", .file = "Tags.ini", .line = 12}};
    assert_ok(declare(s, "files", list, 1));
    assert_int_equal(declare(s, "files", list + 1, 2), GT_ERROR_INVALID_NAME);
    assert_error(&s->error, GT_ERROR_INVALID_NAME, "Tags.ini:12");
    assert_int_equal(s->error.line, 12);
    assert_int_equal(declare(s, "files", &(gt_declaration){0}, 1), GT_ERROR_INVALID_NAME);
    assert_int_equal(declare(s, "files", NULL, 1), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_registry_count(s->registry), 1);
    assert_true(is_explicit(s, "Old"));
}

static void declaring_a_group_again_replaces_only_that_group(void **state) {
    scene *s = *state;
    const gt_declaration list[] = {{.name = "A"}, {.name = "B"}, {.name = "C"}};
    assert_ok(declare(s, "files", list, 3));
    assert_ok(declare(s, "mod", list + 1, 1));
    assert_ok(declare(s, NULL, list + 2, 1));
    assert_ok(declare(s, NULL, NULL, 0));
    assert_ok(declare(s, "files", NULL, 0));
    assert_false(is_explicit(s, "A"));
    assert_true(is_explicit(s, "B"));
    assert_true(is_explicit(s, "C"));
    assert_int_equal(gt_tag_declarations(s->registry, tag(s, "B"), NULL, 0), 1);
    assert_int_equal(gt_registry_count(s->registry), 3);
}

static void a_reload_is_usable_at_once_and_old_handles_mean_the_same(void **state) {
    scene *s = *state;
    const gt_declaration before[] = {{.name = "Status.Wet", .comment = "Old"}, {.name = "Gone.X"}};
    const gt_declaration after[] = {{.name = "Status.Burning"},
                                    {.name = "Status.Wet", .comment = "New"}};
    assert_ok(declare(s, "files", before, 2));
    gt_registry_seal(s->registry);
    gt_tag wet = tag(s, "Status.Wet");
    const char *old_comment = gt_tag_comment(s->registry, wet);
    const gt_container *held = set(s, "Status.Wet, Gone.X");
    const gt_query *both = query(s, "Status && Gone.X");
    assert_ok(gt_world_add_tags(s->world, 1, held));

    assert_ok(declare(s, "files", after, 2));
    assert_int_equal(tag(s, "Status.Wet").id, wet.id);
    assert_string_equal(old_comment, "Old");
    assert_string_equal(gt_tag_comment(s->registry, wet), "New");
    assert_false(is_explicit(s, "Gone.X"));
    assert_holds(s, held, "Status.Wet, Gone.X");
    assert_true(gt_query_matches(both, held));
    assert_true(gt_query_matches(both, set(s, "Status.Burning, Gone.X")));
    assert_ok(gt_world_add_tags(s->world, 2, set(s, "Status.Burning, Gone.X")));
    assert_int_equal(gt_world_select_count(s->world, both), 2);
}

static void a_declaration_can_change_the_invalid_characters(void **state) {
    scene *s = *state;
    const char *old = gt_registry_invalid_characters(s->registry);
    const gt_declaration list[] = {{.name = "It's"}, {.name = "A#"}};
    gt_declare_desc desc = GT_DESC(gt_declare_desc, .declarations = list, .declaration_count = 2,
                                   .invalid_characters = "#");
    assert_int_equal(gt_registry_declare(s->registry, &desc, NULL), GT_ERROR_INVALID_NAME);
    assert_string_equal(gt_registry_invalid_characters(s->registry), "\"',");
    desc.declaration_count = 1;
    assert_ok(gt_registry_declare(s->registry, &desc, NULL));
    assert_string_equal(gt_registry_invalid_characters(s->registry), "#");
    assert_string_equal(old, "\"',");
    assert_false(gt_tag_is_valid(gt_tag_request(s->registry, "B#", NULL)));
}

static void a_sealed_registry_refuses_unknown_tags_and_suggests_the_nearest(void **state) {
    scene *s = *state;
    gt_tag known = tag(s, "Status.Burning");
    assert_false(gt_registry_is_sealed(s->registry));
    gt_registry_seal(s->registry);
    assert_true(gt_registry_is_sealed(s->registry));
    assert_int_equal(tag(s, "status.burning").id, known.id);
    assert_false(gt_tag_is_valid(gt_tag_request(s->registry, "Status.Burnin", &s->error)));
    assert_error(&s->error, GT_ERROR_UNKNOWN_TAG, "Status.Burning");
    assert_int_equal(gt_registry_count(s->registry), 2);
}

static void a_registry_holds_65535_tags_with_parents(void **state) {
    scene *s = *state;
    for (size_t i = 0; i < GT_MAX_TAGS - 3; i++) {
        numbered_tag(s, "T.", i);
    }
    assert_false(gt_tag_is_valid(gt_tag_request(s->registry, "X.Y.Z", &s->error)));
    assert_error(&s->error, GT_ERROR_LIMIT, "65535");
    const gt_declaration list[] = {{.name = "X.Y"}, {.name = "x.y"}, {.name = "X"}, {.name = "Z"}};
    assert_int_equal(declare(s, NULL, list, 4), GT_ERROR_LIMIT);
    assert_error(&s->error, GT_ERROR_LIMIT, "65535");
    assert_int_equal(gt_registry_count(s->registry), GT_MAX_TAGS - 2);
    assert_ok(declare(s, NULL, list, 3));
    assert_false(gt_tag_is_valid(gt_tag_request(s->registry, "Z", NULL)));

    gt_tag last = tag(s, "X.Y");
    assert_int_equal(last.id, GT_MAX_TAGS);
    assert_true(gt_tag_matches(s->registry, last, tag(s, "X")));
    assert_false(gt_container_has(set(s, "T.1"), last));
    assert_true(gt_container_has_exact(set(s, "X.Y"), last));
    assert_ok(gt_world_add(s->world, 3, last));
    assert_int_equal(gt_world_select_count(s->world, query(s, "=X.Y && X && !T")), 1);

    gt_container *everything = numbered_set(s, "T.", 20000);
    assert_false(gt_container_has(everything, last));
    assert_ok(gt_container_add(s->registry, everything, last));
    assert_true(gt_container_has_all(everything, set(s, "X, T.19999, X.Y")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_tag_remembers_its_comment_and_every_source),
        SCENE_TEST(one_bad_declaration_fails_them_all_and_gives_its_place),
        SCENE_TEST(declaring_a_group_again_replaces_only_that_group),
        SCENE_TEST(a_reload_is_usable_at_once_and_old_handles_mean_the_same),
        SCENE_TEST(a_declaration_can_change_the_invalid_characters),
        SCENE_TEST(a_sealed_registry_refuses_unknown_tags_and_suggests_the_nearest),
        SCENE_TEST(a_registry_holds_65535_tags_with_parents),
    };
    return TEST_RUN(tests, NULL, NULL);
}
