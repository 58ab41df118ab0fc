/* Containers as our text and as Unreal's. */
#include "scene.h"

static void both_forms_are_written_in_insertion_order(void **state) {
    scene *s = *state;
    char text[128];
    gt_container_to_text(s->registry, set(s, "C, A.B"), text, sizeof text);
    assert_string_equal(text, "C, A.B");
    gt_container_to_unreal(s->registry, set(s, "C, A.B"), text, sizeof text);
    assert_string_equal(text, "(GameplayTags=((TagName=\"C\"),(TagName=\"A.B\")))");
    gt_container_to_text(s->registry, set(s, ""), text, sizeof text);
    assert_string_equal(text, "");
    gt_container_to_unreal(s->registry, set(s, ""), text, sizeof text);
    assert_string_equal(text, "(GameplayTags=)");
}

static void parsing_replaces_the_contents(void **state) {
    scene *s = *state;
    static const char *const rows[][2] = {
        {"A.B,C", "A.B, C"},
        {"  C ,\tA.B , c ", "C, A.B"},
        {"Big One, \"C\"", "Big One, C"},
        {"", ""},
        {NULL, ""},
        {"(GameplayTags=((TagName=\"A\"),(TagName=\"C\")))", "A, C"},
        {"(GameplayTags=)", ""},
        {"(GameplayTags=,ParentTags=)", ""},
        {"(GameplayTags=((TagName=\"A.B\")),ParentTags=((TagName=\"Unknown\")))", "A.B"},
    };
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        gt_container *held = set(s, "Big One, A.B, C");
        assert_ok(gt_container_parse(s->registry, held, rows[i][0], NULL));
        assert_holds(s, held, rows[i][1]);
    }
    assert_ok(gt_container_parse_with(s->registry, s->containers, "C, A.B", 4, NULL, NULL));
    assert_holds(s, s->containers, "C, A");
}

static void bad_text_gives_its_column_and_changes_nothing(void **state) {
    scene *s = *state;
    static const struct {
        const char *text;
        gt_status status;
        uint32_t column;
    } rows[] = {
        {"A, Nope", GT_ERROR_UNKNOWN_TAG, 4},
        {"火, Nope", GT_ERROR_UNKNOWN_TAG, 4},
        {"A,,A", GT_ERROR_SYNTAX, 3},
        {"A, \"A", GT_ERROR_SYNTAX, 4},
        {"\"A\" A", GT_ERROR_SYNTAX, 4},
        {"(GameplayTags=((TagName=\"A\"))) x", GT_ERROR_SYNTAX, 32},
    };
    gt_container *held = set(s, "火, A");
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        assert_int_equal(gt_container_parse(s->registry, held, rows[i].text, &s->error),
                         rows[i].status);
        assert_error_at(&s->error, rows[i].status, 1, rows[i].column, "");
        assert_holds(s, held, "火, A");
    }
}

static void unreal_text_cut_short_is_an_error(void **state) {
    scene *s = *state;
    const char *whole = "(GameplayTags=((TagName=\"A.B\"),(TagName=\"C\")))";
    gt_container *held = set(s, whole);
    for (size_t length = 1; length < strlen(whole); length++) {
        char *part = memcpy(test_zeroed(length, 1), whole, length);
        gt_status status = gt_container_parse_with(s->registry, held, part, length, NULL, NULL);
        free(part);
        assert_int_not_equal(status, GT_OK);
        assert_holds(s, held, "A.B, C");
    }
}

static void awkward_names_survive_both_forms(void **state) {
    scene *s = *state;
    static const char *const names[] = {"(A)",  "a,b",    "\"q\"",          "back\\slash\\",
                                        "x=y)", "In ner", "(TagName=\"A\")"};
    assert_ok(gt_registry_declare(s->registry, &GT_DESC(gt_declare_desc, .invalid_characters = ""),
                                  NULL));
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        gt_container *held = set(s, "");
        assert_ok(gt_container_add(s->registry, held, tag(s, names[i])));
        assert_ok(gt_container_add(s->registry, held, tag(s, "Z")));
        char text[128];
        gt_container_to_text(s->registry, held, text, sizeof text);
        assert_that(gt_container_equals(set(s, text), held), "<%s> reads back differently", text);
        gt_container_to_unreal(s->registry, held, text, sizeof text);
        assert_that(gt_container_equals(set(s, text), held), "<%s> reads back differently", text);
    }
}

static gt_status find_or_none(const char *name, size_t length, gt_tag *found, void *registry,
                              gt_error *error) {
    assert_non_null(error);
    *found = gt_tag_find_n(registry, name, length);
    return GT_OK;
}

static void a_resolver_can_leave_names_out(void **state) {
    scene *s = *state;
    gt_container *held = set(s, "A, B");
    gt_parse_desc desc = GT_DESC(gt_parse_desc, .resolve = find_or_none, .user = s->registry);
    assert_ok(gt_container_parse_with(s->registry, held, "Gone, B", 7, &desc, NULL));
    assert_holds(s, held, "B");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(both_forms_are_written_in_insertion_order),
        SCENE_TEST(parsing_replaces_the_contents),
        SCENE_TEST(bad_text_gives_its_column_and_changes_nothing),
        SCENE_TEST(unreal_text_cut_short_is_an_error),
        SCENE_TEST(awkward_names_survive_both_forms),
        SCENE_TEST(a_resolver_can_leave_names_out),
    };
    return TEST_RUN(tests, NULL, NULL);
}
