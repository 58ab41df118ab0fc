#include "loading.h"

static const char sample[] = "{\"Other\": {\"Tags\": [\"X\", [], {\"\\\"\": -1e3}, null]},\n"
                             " \"gameplaytagssettings\": {\"On\": true, \"tags\": [\r"
                             "  \"A.B\",\r\n"
                             "  \"\\u00e9\", \"C\"]}}";

static void tags_load_with_their_places(void **state) {
    (void)state;
    const test_loaded *loaded = test_load_text(sample);
    assert_loaded(loaded, "A.B \xC3\xA9 C", "");
    assert_text(loaded->places, "f:3:4 f:4:4 f:4:14");
}

static void comments_are_skipped_outside_strings(void **state) {
    (void)state;
    const test_loaded *loaded = test_load_text("// \"x\n{\"N\": 1// \"y\" ]\n"
                                               ", \"GameplayTagsSettings\": {\"Tags\": [ ; \"z\"\r"
                                               "\"A;//B\"]}};");
    assert_loaded(loaded, "A;//B", "");
    assert_text(loaded->places, "f:4:2");
}

static void a_bad_entry_has_its_place_and_the_rest_loads(void **state) {
    (void)state;
    assert_loaded(test_load_text("{\"GameplayTagsSettings\": {\"Tags\": [\n{\"a\": 1}, \"A.\"]}}"),
                  "A", "2:1:error:syntax 2:12:warning:invalid-name");
    assert_loaded(test_load_text("{\"GameplayTagsSettings\": {\"Tags\":\n\"A\"}}"), "",
                  "2:1:error:syntax");
    assert_loaded(test_load_text("{\"GameplayTagsSettings\":\n[]}"), "", "2:1:error:syntax");
    assert_loaded(test_load_text("{\"GameplayTagsSettings\":\n{\"Tag\": [\"A\"]}}"), "",
                  "2:1:warning:unusual-form");
}

static void invalid_json_has_its_place(void **state) {
    (void)state;
    assert_loaded(test_load_text("{\"GameplayTagsSettings\": {\"Tags\": [\"A\",\r ]}}"), "",
                  "2:2:error:syntax");
    assert_message(test_load_text("{\"a\": 1, \"a\": 2}"), "duplicate object key");
}

static void other_json_is_no_tag_file(void **state) {
    (void)state;
    assert_error(&test_load_text("{\"Tags\": [\"A\"]}")->error, GT_ERROR_SYNTAX, "not a tag file");
    assert_error(&test_load_text("[\n\"A\"]")->error, GT_ERROR_SYNTAX, "it is JSON");
}

static void a_file_cut_anywhere_is_a_syntax_error(void **state) {
    (void)state;
    for (size_t size = 1; size < strlen(sample); size++) {
        const test_loaded *loaded = test_load_bytes(sample, size);
        assert_text(loaded->tags, "");
        assert_message(loaded, "[syntax]");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_load_with_their_places),
        cmocka_unit_test(comments_are_skipped_outside_strings),
        cmocka_unit_test(a_bad_entry_has_its_place_and_the_rest_loads),
        cmocka_unit_test(invalid_json_has_its_place),
        cmocka_unit_test(other_json_is_no_tag_file),
        cmocka_unit_test(a_file_cut_anywhere_is_a_syntax_error)};
    return TEST_RUN(tests, NULL, NULL);
}
