/* The name pool, rule by rule. */
#include "support/allocator.h"
#include "support/test.h"
#include "support/text.h"

typedef struct pool_scene {
    test_heap heap;
    gt_name_pool *pool;
    gt_error error;
} pool_scene;

#define POOL_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static int set_up(void **state) {
    pool_scene *s = test_zeroed(1, sizeof *s);
    gt_allocator allocator = test_heap_allocator(&s->heap);
    s->pool = gt_name_pool_create(&GT_DESC(gt_name_pool_desc, .allocator = allocator), NULL);
    *state = s;
    return s->pool == NULL;
}

static int tear_down(void **state) {
    pool_scene *s = *state;
    gt_name_pool_destroy(s->pool);
    bool clean = s->heap.blocks == 0 && s->heap.releases == 1;
    free(s);
    return !clean;
}

static void assert_prints(const gt_name_pool *pool, gt_name name, const char *expected) {
    char text[GT_MAX_NAME_LENGTH + 1];
    assert_int_equal(gt_name_to_text(pool, name, text, sizeof text), strlen(expected));
    assert_string_equal(text, expected);
}

static void a_suffix_becomes_the_number(void **state) {
    pool_scene *s = *state;
    static const struct {
        const char *text;
        const char *base;
        uint32_t number;
    } rows[] = {
        {"Foo", "Foo", 0},
        {"Foo_0", "Foo", 1},
        {"Foo_1", "Foo", 2},
        {"A_1_2", "A_1", 3},
        {"Foo_1234567890", "Foo", 1234567891},
        {"Foo_2147483646", "Foo", 2147483647},
        {"Foo__7", "Foo_", 8},
        {"Foo_032", "Foo_032", 0},
        {"Foo_00", "Foo_00", 0},
        {"Foo_", "Foo_", 0},
        {"Foo_2147483647", "Foo_2147483647", 0},
        {"Foo_4294967296", "Foo_4294967296", 0},
        {"Foo_12345678901", "Foo_12345678901", 0},
        {"Foo_-1", "Foo_-1", 0},
        {"Foo7", "Foo7", 0},
        {"7", "7", 0},
    };
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        gt_name name = gt_name_request(s->pool, rows[i].text, NULL);
        assert_true(gt_name_is_valid(name));
        assert_string_equal(gt_name_base(s->pool, name), rows[i].base);
        assert_int_equal(name.number, rows[i].number);
        assert_prints(s->pool, name, rows[i].text);
        assert_true(gt_name_equals(name, gt_name_find(s->pool, rows[i].text)));
        assert_true(
            gt_name_equals(name, gt_name_find_numbered(s->pool, rows[i].base, name.number)));
    }
}

static void finding_sees_the_same_suffix_as_requesting(void **state) {
    pool_scene *s = *state;
    static const char alphabet[] = "z_7";
    char text[10];
    for (size_t length = 1, count = 3; length < sizeof text; length++, count *= 3) {
        for (size_t choice = 0; choice < count; choice++) {
            for (size_t i = 0, left = choice; i < length; i++, left /= 3) {
                text[i] = alphabet[left % 3];
            }
            text[length] = '\0';
            gt_name name = gt_name_request(s->pool, text, NULL);
            assert_true(gt_name_equals(name, gt_name_find(s->pool, text)));
            assert_true(gt_name_equals(name, gt_name_find_n(s->pool, text, length)));
        }
    }
}

static void empty_text_a_bare_suffix_and_none_are_the_none_name(void **state) {
    pool_scene *s = *state;
    static const char *const texts[] = {NULL, "", "_4", "None", "NONE", "nOnE"};
    for (size_t i = 0; i < TEST_COUNT(texts); i++) {
        gt_name name = gt_name_request(s->pool, texts[i], &s->error);
        assert_false(gt_name_is_valid(name));
        assert_true(gt_name_equals(name, (gt_name){0}));
        assert_false(gt_name_is_valid(gt_name_find(s->pool, texts[i])));
        assert_prints(s->pool, name, "None");
    }
    assert_true(gt_name_equals(gt_name_request_numbered(s->pool, "", 5, &s->error), (gt_name){0}));
    assert_string_equal(gt_name_base(s->pool, (gt_name){0}), "None");
    assert_ok(s->error.status);
    assert_int_equal(gt_name_pool_count(s->pool), 0);
}

static void numbered_names_share_one_entry_and_allocate_nothing(void **state) {
    pool_scene *s = *state;
    assert_prints(s->pool, gt_name_request_numbered(s->pool, "Foo", 1, NULL), "Foo_0");
    size_t calls = s->heap.calls;
    for (uint32_t number = 0; number < 9000; number++) {
        assert_int_equal(gt_name_request_numbered(s->pool, "Foo", number, NULL).number, number);
    }
    assert_int_equal(gt_name_request_numbered(s->pool, "Foo_7", 0, NULL).number, 8);
    assert_int_equal(gt_name_find_numbered(s->pool, "Foo_7", 0).number, 8);
    assert_int_equal(gt_name_pool_count(s->pool), 1);
    assert_int_equal(s->heap.calls, calls);
}

static void counted_text_needs_no_terminator(void **state) {
    pool_scene *s = *state;
    const char text[] = {'F', 'o', 'o', '_', '1', '2'};
    assert_false(gt_name_is_valid(gt_name_find_n(s->pool, text, sizeof text)));
    assert_int_equal(gt_name_pool_count(s->pool), 0);
    assert_prints(s->pool, gt_name_request_n(s->pool, text, 5, NULL), "Foo_1");
    assert_prints(s->pool, gt_name_find_n(s->pool, text, sizeof text), "Foo_12");
    assert_prints(s->pool, gt_name_request_numbered_n(s->pool, text, 2, 4, NULL), "Fo_3");
    assert_prints(s->pool, gt_name_find_numbered_n(s->pool, text, 2, 9), "Fo_8");
}

static void case_is_ignored_for_a_to_z_only(void **state) {
    pool_scene *s = *state;
    gt_name first = gt_name_request(s->pool, "AzÉ", NULL);
    assert_true(gt_name_equals(first, gt_name_request(s->pool, "aZÉ", NULL)));
    assert_prints(s->pool, gt_name_request(s->pool, "AZÉ_3", NULL), "AzÉ_3");
    gt_name_request(s->pool, "@", NULL);
    gt_name_request(s->pool, "[", NULL);
    static const char *const others[] = {"Azé", "`", "{"};
    for (size_t i = 0; i < TEST_COUNT(others); i++) {
        assert_false(gt_name_is_valid(gt_name_find(s->pool, others[i])));
    }
}

static void a_case_preserving_pool_prints_as_typed_and_compares_as_before(void **state) {
    (void)state;
    gt_name_pool *pool =
        gt_name_pool_create(&GT_DESC(gt_name_pool_desc, .preserve_case = true), NULL);
    gt_name first = gt_name_request(pool, "Foo_1", NULL);
    gt_name second = gt_name_request(pool, "FOO_1", NULL);
    assert_true(gt_name_equals(first, second));
    assert_int_equal(gt_name_compare(pool, first, second), 0);
    assert_prints(pool, first, "Foo_1");
    assert_prints(pool, second, "FOO_1");
    assert_prints(pool, gt_name_find(pool, "FOO"), "FOO");
    assert_prints(pool, gt_name_find(pool, "foo"), "Foo");
    assert_int_equal(gt_name_pool_count(pool), 1);
    gt_name_pool_destroy(pool);
}

static gt_name_pool *pool_of_fixed(const char *const *names, size_t count, gt_error *error) {
    return gt_name_pool_create(
        &GT_DESC(gt_name_pool_desc, .fixed_names = names, .fixed_name_count = count), error);
}

static void fixed_names_have_the_same_index_in_every_pool(void **state) {
    (void)state;
    static const char *const names[] = {"Zebra", "Actor", "Mesh"};
    gt_name_pool *pool = pool_of_fixed(names, TEST_COUNT(names), NULL);
    gt_name_request(pool, "Other", NULL);
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        assert_int_equal(gt_name_fixed(pool, i).index, i + 1);
        assert_int_equal(gt_name_request(pool, names[i], NULL).index, i + 1);
        assert_prints(pool, gt_name_fixed(pool, i), names[i]);
    }
    assert_false(gt_name_is_valid(gt_name_fixed(pool, 3)));
    assert_false(gt_name_is_valid(gt_name_fixed(pool, SIZE_MAX)));
    gt_name_pool_destroy(pool);
}

static void fixed_names_must_be_distinct_plain_names(void **state) {
    (void)state;
    static const char *const seconds[] = {"ACTOR", "None", "", NULL, "Mesh_1"};
    gt_error error = {0};
    for (size_t i = 0; i < TEST_COUNT(seconds); i++) {
        const char *names[] = {"Actor", seconds[i]};
        assert_null(pool_of_fixed(names, 2, &error));
        assert_error(&error, GT_ERROR_ARGUMENT, "fixed");
    }
    assert_null(pool_of_fixed(NULL, 2, &error));
    assert_error(&error, GT_ERROR_ARGUMENT, "fixed");
}

static void lexical_order_is_by_lower_cased_base_then_number(void **state) {
    pool_scene *s = *state;
    static const char *const sorted[] = {"_x",    "A",      "A-x",    "A.B", "b", "Foo",
                                         "Foo_2", "Foo_10", "Foo_01", "Z",   "É"};
    for (size_t i = TEST_COUNT(sorted); i-- > 0;) {
        for (size_t j = 0; j < TEST_COUNT(sorted); j++) {
            int order = gt_name_compare(s->pool, gt_name_request(s->pool, sorted[i], NULL),
                                        gt_name_request(s->pool, sorted[j], NULL));
            assert_int_equal(order < 0, i < j);
            assert_int_equal(order > 0, i > j);
        }
    }
}

static void a_name_holds_1023_bytes_as_printed(void **state) {
    pool_scene *s = *state;
    char text[GT_MAX_NAME_LENGTH + 2] = {0};
    memset(text, 'x', GT_MAX_NAME_LENGTH);
    assert_prints(s->pool, gt_name_request(s->pool, text, NULL), text);
    assert_true(gt_name_is_valid(gt_name_request_numbered_n(s->pool, text, 1021, 10, NULL)));
    assert_false(gt_name_is_valid(gt_name_request_numbered_n(s->pool, text, 1021, 11, &s->error)));
    assert_error(&s->error, GT_ERROR_LIMIT, "1023");
    assert_false(gt_name_is_valid(gt_name_find_numbered_n(s->pool, text, 1021, 11)));

    memcpy(text + 1021, "_10", sizeof "_10");
    s->error = (gt_error){0};
    assert_false(gt_name_is_valid(gt_name_request(s->pool, text, &s->error)));
    assert_error(&s->error, GT_ERROR_LIMIT, "1023");
    assert_false(gt_name_is_valid(gt_name_find(s->pool, text)));
    assert_int_equal(gt_name_pool_count(s->pool), 2);
}

static void a_number_past_the_largest_is_refused(void **state) {
    pool_scene *s = *state;
    uint32_t largest = GT_MAX_NAME_NUMBER;
    assert_prints(s->pool, gt_name_request_numbered(s->pool, "A", largest, NULL), "A_2147483646");
    assert_false(gt_name_is_valid(gt_name_request_numbered(s->pool, "A", largest + 1, &s->error)));
    assert_error(&s->error, GT_ERROR_LIMIT, "2147483647");
    assert_false(gt_name_is_valid(gt_name_find_numbered(s->pool, "A", largest + 1)));
}

static void a_nul_or_broken_utf8_is_refused(void **state) {
    pool_scene *s = *state;
    static const char texts[][5] = {"ab\0c", "ab\xFF!", "ab\xC0\x80", "a\xED\xA0\x80", "abc\xE7"};
    for (size_t i = 0; i < TEST_COUNT(texts); i++) {
        gt_error error = {0};
        assert_false(gt_name_is_valid(gt_name_request_n(s->pool, texts[i], 4, &error)));
        assert_error(&error, GT_ERROR_INVALID_NAME, "");
    }
    assert_int_equal(gt_name_pool_count(s->pool), 0);
}

static void a_foreign_name_prints_as_none(void **state) {
    pool_scene *s = *state;
    gt_name_request(s->pool, "A", NULL);
    assert_string_equal(gt_name_base(s->pool, (gt_name){2, 0, 2}), "None");
    assert_prints(s->pool, (gt_name){UINT32_MAX, 0, UINT32_MAX}, "None");
}

static void printing_cuts_between_characters(void **state) {
    pool_scene *s = *state;
    gt_name name = gt_name_request(s->pool, "a火_12", NULL);
    char text[4];
    assert_int_equal(gt_name_to_text(s->pool, name, NULL, 0), 7);
    assert_int_equal(gt_name_to_text(s->pool, name, text, sizeof text), 7);
    assert_string_equal(text, "a");
}

static void each_rule_set_refuses_exactly_its_characters(void **state) {
    pool_scene *s = *state;
    static const char *const forbidden[] = {
        [GT_NAME_RULES_GENERAL] = "\"' ,\n\r\t",
        [GT_NAME_RULES_OBJECT_NAME] = "\"' ,\n\r\t|&!~@#(){}[]=;^%$`/.:",
        [GT_NAME_RULES_OBJECT_PATH] = "\"' ,\n\r\t|&!~@#(){}[]=;^%$`",
        [GT_NAME_RULES_LONG_PACKAGE] = "\"' ,\n\r\t\\:*?<>|.&!~@#",
        [GT_NAME_RULES_SAVED_DIR_SUFFIX] = "\"' ,\n\r\t!#$%&()*+-./:;<=>?@[\\]^`{|}~",
    };
    for (size_t rules = 0; rules < TEST_COUNT(forbidden); rules++) {
        for (int c = '\t'; c <= '~'; c++) {
            const char text[] = {'a', 'b', (char)c, (char)c};
            gt_status status = gt_name_check_n(text, sizeof text, (gt_name_rules)rules, &s->error);
            if (strchr(forbidden[rules], c)) {
                assert_int_equal(status, GT_ERROR_INVALID_NAME);
                assert_error_at(&s->error, GT_ERROR_INVALID_NAME, 1, 3, "");
            } else if (c >= ' ') {
                assert_ok(status);
            }
        }
    }
}

static void a_check_names_the_offender_but_making_a_name_does_not_check(void **state) {
    pool_scene *s = *state;
    gt_name_check("火火,x", GT_NAME_RULES_GENERAL, &s->error);
    assert_error_at(&s->error, GT_ERROR_INVALID_NAME, 1, 3, "','");
    gt_name_check("a火", GT_NAME_RULES_SAVED_DIR_SUFFIX, &s->error);
    assert_error_at(&s->error, GT_ERROR_INVALID_NAME, 1, 2, "'火'");
    assert_int_equal(gt_name_check("a", (gt_name_rules)5, NULL), GT_ERROR_ARGUMENT);
    assert_prints(s->pool, gt_name_request(s->pool, "a, \"b\"\t", NULL), "a, \"b\"\t");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(a_suffix_becomes_the_number),
        POOL_TEST(finding_sees_the_same_suffix_as_requesting),
        POOL_TEST(empty_text_a_bare_suffix_and_none_are_the_none_name),
        POOL_TEST(numbered_names_share_one_entry_and_allocate_nothing),
        POOL_TEST(counted_text_needs_no_terminator),
        POOL_TEST(case_is_ignored_for_a_to_z_only),
        cmocka_unit_test(a_case_preserving_pool_prints_as_typed_and_compares_as_before),
        cmocka_unit_test(fixed_names_have_the_same_index_in_every_pool),
        cmocka_unit_test(fixed_names_must_be_distinct_plain_names),
        POOL_TEST(lexical_order_is_by_lower_cased_base_then_number),
        POOL_TEST(a_name_holds_1023_bytes_as_printed),
        POOL_TEST(a_number_past_the_largest_is_refused),
        POOL_TEST(a_nul_or_broken_utf8_is_refused),
        POOL_TEST(a_foreign_name_prints_as_none),
        POOL_TEST(printing_cuts_between_characters),
        POOL_TEST(each_rule_set_refuses_exactly_its_characters),
        POOL_TEST(a_check_names_the_offender_but_making_a_name_does_not_check),
    };
    return TEST_RUN(tests, NULL, NULL);
}
