/* Which text can be a tag, and how bad text is repaired. */
#include "scene.h"

static void assert_repair(const char *name, const char *invalid_characters, const char *expected) {
    char repaired[GT_MAX_NAME_LENGTH + 1];
    size_t length = gt_tag_repair_name(name, invalid_characters, repaired, sizeof repaired);
    assert_string_equal(repaired, expected);
    assert_int_equal(length, strlen(expected));
}

static void unusual_names_are_valid(void **state) {
    scene *s = *state;
    static const char *const names[] = {
        "Fire Ball.Big One", "A-b",       "R&D", "Why?", "1.2d", "A.None",
        "Nonesuch",          "状态.燃烧", "A._4"};
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        assert_ok(gt_tag_check_name(names[i], NULL, NULL));
        assert_string_equal(gt_tag_name(s->registry, tag(s, names[i])), names[i]);
        assert_repair(names[i], NULL, names[i]);
    }
}

static void a_bad_name_is_refused_with_its_column_and_repair(void **state) {
    scene *s = *state;
    static const struct {
        const char *name;
        uint32_t column;
        const char *repair;
    } rows[] = {
        {".Ab", 1, "Ab"},        {"Ab.", 3, "Ab"},         {" Ab", 1, "Ab"},
        {"Ab ", 3, "Ab"},        {"A..B", 3, "A.B"},       {"A,B", 2, "A_B"},
        {"A.\"B\"", 3, "A._B_"}, {"It's", 3, "It_s"},      {"A\tB", 2, "A_B"},
        {"A\nB", 2, "A_B"},      {"A\x7F", 2, "A_"},       {"火.炎,x", 4, "火.炎_x"},
        {"A\xFFz", 2, "A_z"},    {". .A...B. ", 1, "A.B"},
    };
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        char quoted[32];
        snprintf(quoted, sizeof quoted, "\"%s\"", rows[i].repair);
        gt_error checked = {0};
        assert_int_equal(gt_tag_check_name(rows[i].name, NULL, &checked), GT_ERROR_INVALID_NAME);
        assert_error_at(&checked, GT_ERROR_INVALID_NAME, 1, rows[i].column, quoted);
        gt_error requested = {0};
        assert_false(gt_tag_is_valid(gt_tag_request(s->registry, rows[i].name, &requested)));
        assert_error_at(&requested, GT_ERROR_INVALID_NAME, 1, rows[i].column, quoted);
        assert_repair(rows[i].name, NULL, rows[i].repair);
    }
    assert_int_equal(gt_registry_count(s->registry), 0);
}

static void some_names_are_beyond_repair(void **state) {
    scene *s = *state;
    static const char *const names[] = {NULL,   "",       ".",      " . ", "None",
                                        "nONE", "None.A", ".none.", "_4"};
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        gt_error error = {0};
        assert_false(gt_tag_is_valid(gt_tag_request(s->registry, names[i], &error)));
        assert_error(&error, GT_ERROR_INVALID_NAME, "");
        assert_repair(names[i], NULL, "");
    }
}

static void counted_names_end_at_their_length_and_may_hold_no_nul(void **state) {
    scene *s = *state;
    const char name[] = {'A', '\0', 'B', ','};
    char repaired[8];
    tag(s, "A");
    assert_ok(gt_tag_check_name_n(name, 1, NULL, NULL));
    assert_false(gt_tag_is_valid(gt_tag_find_n(s->registry, name, 2)));
    assert_false(gt_tag_is_valid(gt_tag_request_n(s->registry, name, 3, &s->error)));
    assert_error_at(&s->error, GT_ERROR_INVALID_NAME, 1, 2, "A_B");
    assert_int_equal(gt_tag_repair_name_n(name, 3, NULL, repaired, sizeof repaired), 3);
    assert_string_equal(repaired, "A_B");
}

static void the_invalid_characters_can_be_chosen(void **state) {
    scene *s = *state;
    assert_string_equal(gt_registry_invalid_characters(s->registry), "\"',");
    assert_ok(gt_tag_check_name("It's, \"so\"", "", NULL));
    assert_ok(gt_tag_check_name("è", "é", NULL));
    assert_repair("a é,b", " é", "a__,b");

    char characters[] = "#é";
    gt_registry *registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .invalid_characters = characters), NULL);
    characters[0] = 'x';
    assert_string_equal(gt_registry_invalid_characters(registry), "#é");
    assert_true(gt_tag_is_valid(gt_tag_request(registry, "x,y", NULL)));
    assert_false(gt_tag_is_valid(gt_tag_request(registry, "Café", &s->error)));
    assert_error_at(&s->error, GT_ERROR_INVALID_NAME, 1, 4, "'é'");
    gt_registry_destroy(registry);
}

static void every_repair_is_valid_and_leaves_valid_names_alone(void **state) {
    (void)state;
    static const char *const pieces[] = {"", "a", ".", " ", ",", "\t", "None", "\xC3"};
    for (size_t choice = 0; choice < 32768; choice++) {
        char name[32];
        char repaired[32];
        snprintf(name, sizeof name, "%s%s%s%s%s", pieces[choice & 7], pieces[choice >> 3 & 7],
                 pieces[choice >> 6 & 7], pieces[choice >> 9 & 7], pieces[choice >> 12]);
        size_t length = gt_tag_repair_name(name, NULL, repaired, sizeof repaired);
        assert_that(length == 0 || gt_tag_check_name(repaired, NULL, NULL) == GT_OK,
                    "<%s> became <%s>", name, repaired);
        assert_that((gt_tag_check_name(name, NULL, NULL) == GT_OK) ==
                        (length > 0 && strcmp(name, repaired) == 0),
                    "<%s> became <%s>", name, repaired);
    }
}

static void expect_limit(scene *s, test_text *name, const char *one_more, const char *limit) {
    assert_string_equal(gt_tag_name(s->registry, tag(s, name->bytes)), name->bytes);
    assert_repair(name->bytes, NULL, name->bytes);
    size_t count = gt_registry_count(s->registry);

    test_text_add(name, "%s", one_more);
    name->bytes[0] = 'z';
    assert_false(gt_tag_is_valid(gt_tag_request(s->registry, name->bytes, &s->error)));
    assert_error(&s->error, GT_ERROR_LIMIT, limit);
    assert_int_equal(gt_tag_check_name(name->bytes, NULL, NULL), GT_ERROR_LIMIT);
    assert_repair(name->bytes, NULL, "");
    assert_int_equal(gt_registry_count(s->registry), count);
    test_text_free(name);
}

static void a_tag_holds_1023_bytes(void **state) {
    scene *s = *state;
    test_text name = {0};
    test_text_add(&name, "ab.");
    test_text_repeat(&name, "火", 340);
    expect_limit(s, &name, "x", "1023");
}

static void a_tag_has_64_levels(void **state) {
    scene *s = *state;
    test_text name = {0};
    test_text_add(&name, "a");
    test_text_repeat(&name, ".a", GT_MAX_DEPTH - 1);
    assert_int_equal(gt_tag_depth(s->registry, tag(s, name.bytes)), GT_MAX_DEPTH);
    expect_limit(s, &name, ".a", "64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(unusual_names_are_valid),
        SCENE_TEST(a_bad_name_is_refused_with_its_column_and_repair),
        SCENE_TEST(some_names_are_beyond_repair),
        SCENE_TEST(counted_names_end_at_their_length_and_may_hold_no_nul),
        SCENE_TEST(the_invalid_characters_can_be_chosen),
        cmocka_unit_test(every_repair_is_valid_and_leaves_valid_names_alone),
        SCENE_TEST(a_tag_holds_1023_bytes),
        SCENE_TEST(a_tag_has_64_levels),
    };
    return TEST_RUN(tests, NULL, NULL);
}
