#include "tag_table.h"

static void rows_load_with_their_places(void **state) {
    (void)state;
    const test_loaded *loaded = test_load_text(
        "// note\n[ // rows\r{\"Name\": \"R\", \"Tag\": \"A.B\", \"DevComment\": \"x\"},\r\n"
        "{\"devcomment\": null, \"More\": [{\"Tag\": \"X\"}],\n \"TAG\": \"C\"}]");
    assert_loaded(loaded, "A.B(x) C", "");
    assert_text(loaded->places, "f:3:23 f:5:10");
    assert_loaded(test_load_text("[\n]"), "", "");
}

static void a_bad_row_has_its_place_and_the_rest_loads(void **state) {
    (void)state;
    assert_loaded(
        test_load_text("[{\"Tag\": 1},\n\"A\",\n{\"Name\": \"B\"},\n{\"Tag\": \"None\"},\n"
                       "{\"Tag\": \"C\", \"DevComment\": 2},\n"
                       "{\"Tag\": \"D\", \"tag\": \"E\"}]"),
        "C D",
        "1:10:error:syntax 2:1:error:syntax 3:1:warning:unusual-form "
        "4:10:warning:unusual-form 5:28:error:syntax 6:21:error:syntax");
    assert_loaded(test_load_text("[{\"Tag\": \"A\"}\n{"), "", "2:1:error:syntax");
}

static void a_curve_table_is_no_tag_file(void **state) {
    (void)state;
    assert_error(&test_load_text("[{\"Name\": \"A.B\", \"1\": 5}]")->error, GT_ERROR_SYNTAX,
                 "rows that have a \"Tag\"");
}

static void each_failed_allocation_gives_an_error_and_no_change(void **state) {
    (void)state;
    test_text text = {0};
    test_text_add(&text, "[{}");
    for (int i = 0; i < 40; i++) {
        test_text_add(&text, ",{\"Tag\": \"A.B%d\", \"DevComment\": \"%0*d\"}", i, i * 20, 0);
    }
    test_text_add(&text, "]");
    test_sweep_table(text.bytes, text.length);
    test_text_free(&text);
}

int test_json_tables(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_load_with_their_places),
        cmocka_unit_test(a_bad_row_has_its_place_and_the_rest_loads),
        cmocka_unit_test(a_curve_table_is_no_tag_file),
        cmocka_unit_test(each_failed_allocation_gives_an_error_and_no_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
