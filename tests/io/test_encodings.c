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

static void utf16_loads_in_either_order_with_or_without_a_mark(void **state) {
    (void)state;
    static const uint_least16_t *const files[] = {
        u"\uFEFF[UserTags]\r\nGameplayTags=\u00E9.\U0001F525",
        u"\uFEFF{\"GameplayTagsSettings\":\n{   \"Tags\": [\"\u00E9.\U0001F525\"]}}"};
    for (size_t i = 0; i < 8; i++) {
        bytes file = as_utf16(files[i / 4] + i % 2, i & 2);
        const test_loaded *loaded = test_load_bytes(file.data, file.size);
        assert_loaded(loaded, E_ACUTE "." FIRE, "");
        assert_text(loaded->places, i < 4 ? "f:2:14" : "f:2:15");
    }
}

static void utf8_and_windows_1252_give_the_same_tags(void **state) {
    (void)state;
    assert_loaded(test_load_text(LIST_HEADER "GameplayTags=" E_ACUTE EURO), E_ACUTE EURO, "");
    assert_loaded(test_load_text("\xEF\xBB\xBF" LIST_HEADER "GameplayTags=" EURO), EURO, "");
    assert_loaded(test_load_text(LIST_HEADER "GameplayTags=\xE9\x80"), E_ACUTE EURO, "");
}

static void damage_is_reported_and_spoils_nothing_else(void **state) {
    (void)state;
    assert_loaded(test_load_text(LIST_HEADER "GameplayTags=" EURO "\n; caf\xE9"), EURO,
                  "3:6:warning:unusual-form");
    bytes file = as_utf16(u"[UserTags]\nGameplayTags=A\n;\xD800-", false);
    assert_loaded(test_load_bytes(file.data, file.size - 1), "A", "3:2:warning:unusual-form");
}

static size_t offset_of_x(const char *data, size_t size) {
    gt_allocator allocator = {0};
    assert_ok(gti_allocator_complete(&allocator, NULL));
    gti_decoded decoded;
    assert_true(gti_decode(&allocator, (gti_span){data, size}, &decoded));
    assert_int_equal(gti_decoded_advance(&decoded, decoded.mark_length, decoded.text.length), size);
    size_t offset = gti_decoded_advance(
        &decoded, decoded.mark_length,
        (size_t)((const char *)memchr(decoded.text.text, 'x', decoded.text.length) -
                 decoded.text.text));
    gti_decoded_free(&decoded);
    return offset;
}

static void places_in_the_text_map_back_to_bytes(void **state) {
    (void)state;
    assert_int_equal(offset_of_x("\xEF\xBB\xBF" EURO "\r\nx.", 10), 8);
    assert_int_equal(offset_of_x("\x80\xE9x.", 4), 2);
    assert_int_equal(offset_of_x(EURO "\xE9x.", 6), 4);
    bytes file = as_utf16(u"\uFEFF\u20AC\U0001F525x.", true);
    assert_int_equal(offset_of_x(file.data, file.size), 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_loads_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(utf8_and_windows_1252_give_the_same_tags),
        cmocka_unit_test(damage_is_reported_and_spoils_nothing_else),
        cmocka_unit_test(places_in_the_text_map_back_to_bytes)};
    return TEST_RUN(tests, NULL, NULL);
}
