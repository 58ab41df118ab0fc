#include "loading.h"

#include "format/decode.h"

#define E_ACUTE "\xC3\xA9"
#define EURO "\xE2\x82\xAC"
#define FIRE "\xF0\x9F\x94\xA5"

typedef struct bytes {
    char data[256];
    size_t size;
} bytes;

static bytes as_utf16(const uint_least16_t *text, bool big_end_first) {
    bytes out = {.size = 0};
    for (; *text; text++) {
        out.data[out.size + big_end_first] = (char)(*text & 0xFF);
        out.data[out.size + !big_end_first] = (char)(*text >> 8);
        out.size += 2;
    }
    return out;
}

#define FILE_IN_TAGS "Config/Tags/a.ini"

static void name_encoding(const char *encoding) {
    test_text config = {0};
    test_text_add(&config, "[project]\nencoding = %s\n", encoding);
    test_write("gametags.ini", test_text_get(&config));
    test_text_free(&config);
}

static void utf16_with_a_mark_loads_in_either_order(void **state) {
    (void)state;
    static const uint_least16_t *const files[] = {
        u"\uFEFF[UserTags]\r\nGameplayTags=\u00E9.\U0001F525",
        u"\uFEFF{\"GameplayTagsSettings\":\n{   \"Tags\": [\"\u00E9.\U0001F525\"]}}"};
    for (size_t i = 0; i < 4; i++) {
        bytes file = as_utf16(files[i / 2], i % 2);
        const test_loaded *loaded = test_load_bytes(file.data, file.size);
        assert_loaded(loaded, E_ACUTE "." FIRE, "");
        assert_text(loaded->places, i < 2 ? "f:2:14" : "f:2:15");
    }
}

static void utf16_with_no_mark_loads_only_if_it_is_named(void **state) {
    (void)state;
    for (int big = 0; big < 2; big++) {
        bytes file = as_utf16(u"[UserTags]\r\nGameplayTags=\u00E9", big);
        test_write_bytes(FILE_IN_TAGS, file.data, file.size);
        test_write_tag("Config/Tags/b.ini", "Plain");
        name_encoding("utf-8");
        const test_loaded *loaded = test_load_path(".");
        assert_loaded(loaded, "Plain", "0:0:error:unreadable-source");
        assert_contains(test_text_get(&loaded->messages), "`encoding` under [project]");
        name_encoding(big ? "UTF-16BE" : "UTF-16LE");
        assert_loaded(test_load_path("."), E_ACUTE " Plain", "");
    }
}

static void a_name_in_a_code_page_is_an_error_until_that_is_named(void **state) {
    (void)state;
    static const char *const rows[][3] = {{"Windows-1252", "\xE9\x80", E_ACUTE EURO},
                                          {"windows-1251", "\xDF\xE4", "\xD0\xAF\xD0\xB4"},
                                          {"GBK", "\xBB\xF0", "\xE7\x81\xAB"},
                                          {"Shift_JIS", "\x95\x5C", "\xE8\xA1\xA8"}};
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        test_text file = {0};
        test_text_add(&file, LIST_HEADER "GameplayTags=%s\n", rows[i][1]);
        test_write(FILE_IN_TAGS, test_text_get(&file));
        test_text_free(&file);
        test_write("gametags.ini", "");
        const test_loaded *loaded = test_load_path(".");
        assert_loaded(loaded, "", "2:14:error:encoding");
        assert_contains(test_text_get(&loaded->messages),
                        "save the file as UTF-8, or name its encoding");
        name_encoding(rows[i][0]);
        assert_loaded(test_load_path("."), rows[i][2], "");
    }
}

static void a_mark_overrides_the_named_encoding(void **state) {
    (void)state;
    name_encoding("Windows-1252");
    test_write(FILE_IN_TAGS, "\xEF\xBB\xBF" LIST_HEADER "GameplayTags=" EURO);
    assert_loaded(test_load_path("."), EURO, "");
    name_encoding("Klingon");
    assert_contains(test_text_get(&test_load_path(".")->messages), "must be one of UTF-8, ");
}

static void stray_bytes_in_a_comment_do_no_harm(void **state) {
    (void)state;
    assert_loaded(test_load_text(LIST_HEADER "GameplayTags=" EURO "\n; caf\xE9"), EURO, "");
    assert_loaded(test_load_text(LIST_HEADER "GameplayTagList=(Tag=A,DevComment=\"caf\xE9\")"),
                  "A(caf\xEF\xBF\xBD)", "");
    assert_loaded(test_load_text("[{\"Tag\": \"A\", \"DevComment\": \"caf\xE9\"}]"),
                  "A(caf\xEF\xBF\xBD)", "");
    bytes file = as_utf16(u"\uFEFF[UserTags]\nGameplayTags=A\n;\xD800-", false);
    assert_loaded(test_load_bytes(file.data, file.size - 1), "A", "");
}

static void stray_bytes_are_an_error_in_every_kind_of_name(void **state) {
    (void)state;
    assert_loaded(test_load_text("Name,Tag\n1,A\n2,\xE9\n"), "A", "3:3:error:encoding");
    assert_loaded(test_load_text("[{\"Tag\": \"\xE9\"}]"), "", "1:11:error:encoding");
    assert_loaded(
        test_load_text(SETTINGS_HEADER "+GameplayTagRedirects=(OldTagName=A,NewTagName=\xE9)"), "",
        "2:48:error:encoding");
}

static size_t offset_of_x(const char *data, size_t size, size_t encoding) {
    gt_allocator allocator = {0};
    assert_ok(gti_allocator_complete(&allocator, NULL));
    gti_decoded decoded;
    assert_true(
        gti_decode(&allocator, (gti_span){data, size}, gti_encoding_at(encoding), &decoded));
    gti_text scratch = gti_text_growing(&allocator);
    size_t offset = decoded.mark_length;
    gti_span before =
        gti_span_between(decoded.text.text, memchr(decoded.text.text, 'x', decoded.text.length));
    assert_true(gti_decoded_advance(&decoded, before, &offset, &scratch));
    gti_text_free(&scratch);
    gti_decoded_free(&decoded);
    return offset;
}

static void places_in_the_text_map_back_to_bytes(void **state) {
    (void)state;
    assert_int_equal(offset_of_x("\xEF\xBB\xBF" EURO "\r\nx.", 10, 0), 8);
    assert_int_equal(offset_of_x("\x80\xE9x.", 4, 6), 2);
    assert_int_equal(offset_of_x(EURO "\xE9\xEF\xBF\xBDx.", 9, 0), 7);
    bytes file = as_utf16(u"\uFEFF\u20AC\U0001F525x.", true);
    assert_int_equal(offset_of_x(file.data, file.size, 0), 8);
}

static void a_sequence_past_the_last_character_is_not_text(void **state) {
    (void)state;
    assert_loaded(test_load_text("Tag\nA\xF9\x95\x95\x95\x95\nB\xF4\x90\x80\x80\nC"), "C",
                  "2:1:error:encoding 3:1:error:encoding");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_past_the_last_character_is_not_text),
        cmocka_unit_test(utf16_with_a_mark_loads_in_either_order),
        TEST_IN_FOLDER(utf16_with_no_mark_loads_only_if_it_is_named),
        TEST_IN_FOLDER(a_name_in_a_code_page_is_an_error_until_that_is_named),
        TEST_IN_FOLDER(a_mark_overrides_the_named_encoding),
        cmocka_unit_test(stray_bytes_in_a_comment_do_no_harm),
        cmocka_unit_test(stray_bytes_are_an_error_in_every_kind_of_name),
        cmocka_unit_test(places_in_the_text_map_back_to_bytes)};
    return TEST_RUN(tests, NULL, NULL);
}
