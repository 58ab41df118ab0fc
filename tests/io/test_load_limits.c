#include "loading.h"

/* Loads one tag, `A` followed by `piece` so many times, and then the tag Z. */
static const test_loaded *load_repeated(const char *piece, size_t times) {
    test_text text = {0};
    test_text_add(&text, LIST_HEADER "GameplayTags=A");
    test_text_repeat(&text, piece, times);
    test_text_add(&text, "\nGameplayTags=Z");
    const test_loaded *loaded = test_load_text(test_text_get(&text));
    test_text_free(&text);
    return loaded;
}

static void a_name_past_the_length_limit_is_an_error_at_its_line(void **state) {
    (void)state;
    assert_text(load_repeated("a", GT_MAX_NAME_LENGTH - 1)->findings, "");
    const test_loaded *loaded = load_repeated("a", GT_MAX_NAME_LENGTH);
    assert_loaded(loaded, "Z", "2:14:error:invalid-name");
    assert_message(loaded, "023");
}

static void a_name_past_the_depth_limit_is_an_error_at_its_line(void **state) {
    (void)state;
    assert_text(load_repeated(".a", GT_MAX_DEPTH - 1)->findings, "");
    const test_loaded *loaded = load_repeated(".a", GT_MAX_DEPTH);
    assert_loaded(loaded, "Z", "2:14:error:invalid-name");
    assert_message(loaded, "64");
}

static void one_tag_too_many_ends_the_load_at_its_line(void **state) {
    (void)state;
    test_text text = {0};
    test_text_add(&text, LIST_HEADER);
    for (int i = 1; i < GT_MAX_TAGS; i++) {
        test_text_add(&text, "GameplayTags=Parent.T%d\n", i);
    }
    assert_ok(test_load_text(test_text_get(&text))->error.status);
    test_text_add(&text, "GameplayTags=Extra\nGameplayTags=More\n");
    const gt_error *error = &test_load_text(test_text_get(&text))->error;
    assert_error(error, GT_ERROR_LIMIT, "f:65536:");
    assert_contains(error->message, "535");
    assert_int_equal(error->line, 65536);
    test_text_free(&text);
}

static void a_file_past_the_size_limit_ends_the_load(void **state) {
    (void)state;
    static const char start[] = LIST_HEADER "GameplayTags=A\n";
    char *bytes = test_zeroed(GT_MAX_FILE_SIZE + 1, 1);
    memset(bytes, ';', GT_MAX_FILE_SIZE + 1);
    memcpy(bytes, start, sizeof start - 1);
    test_write_bytes("Config/Tags/Big.ini", bytes, GT_MAX_FILE_SIZE);
    assert_loaded(test_load_path("."), "A", "");
    test_write_bytes("Config/Tags/Big.ini", bytes, GT_MAX_FILE_SIZE + 1);
    assert_error(&test_load_path(".")->error, GT_ERROR_LIMIT,
                 "Config/Tags/Big.ini: the file is larger than the limit of 64 MiB");
    assert_error(&test_load_bytes(bytes, GT_MAX_FILE_SIZE + 1)->error, GT_ERROR_LIMIT, "64 MiB");
    free(bytes);
}

static void a_flood_of_warnings_is_cut_short_and_hides_no_error(void **state) {
    (void)state;
    test_text text = {0};
    test_text_add(&text, LIST_HEADER);
    test_text_repeat(&text, "noise\n", 5000);
    test_text_add(&text, "+Broken\n");
    const test_loaded *loaded = test_load_text(test_text_get(&text));
    assert_message(loaded, "over 1000 warnings, and the rest are not listed [unusual-form]\n"
                           "f:5002:8: error");
    test_text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_past_the_length_limit_is_an_error_at_its_line),
        cmocka_unit_test(a_name_past_the_depth_limit_is_an_error_at_its_line),
        cmocka_unit_test(one_tag_too_many_ends_the_load_at_its_line),
        TEST_IN_FOLDER(a_file_past_the_size_limit_ends_the_load),
        cmocka_unit_test(a_flood_of_warnings_is_cut_short_and_hides_no_error)};
    return TEST_RUN(tests, NULL, NULL);
}
