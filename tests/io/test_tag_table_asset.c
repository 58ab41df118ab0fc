#include "tag_table.h"

#define MAGIC "\xC1\x83\x2A\x9E"
#define ALL_TAGS "A.Hit(one) A.Hit_0 \xC3\xA9(\xF0\x9F\x94\xA5)"

/* The list of names, by index. */
enum {
    NONE,
    TAG,
    NAME_PROPERTY,
    DEV_COMMENT,
    STR_PROPERTY,
    ROW_TYPE,
    ROW_NAME,
    HIT,
    ACCENTED,
    NAME_COUNT
};

typedef struct asset {
    unsigned char bytes[1024];
    size_t size;
    size_t count_at;    /* where the number of names is */
    size_t row_type_at; /* where that name's text is */
} asset;

static void put_at(asset *out, size_t offset, int32_t value) {
    for (size_t i = 0; i < 4; i++) {
        out->bytes[offset + i] = (unsigned char)((uint32_t)value >> 8 * i);
    }
}

static size_t put(asset *out, int32_t value) {
    put_at(out, out->size, value);
    out->size += 4;
    return out->size - 4;
}

static void put_bytes(asset *out, const char *bytes, size_t size) {
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static size_t put_string(asset *out, const char *text) {
    size_t at = put(out, (int32_t)strlen(text) + 1);
    put_bytes(out, text, strlen(text) + 1);
    return at + 4;
}

static void put_name(asset *out, int32_t index, int32_t number) {
    put(out, index);
    put(out, number);
}

static void put_property(asset *out, int32_t name, int32_t type) {
    put_name(out, name, 0);
    put_name(out, type, 0);
    out->size += 9;
}

/* Stops where the comment's string goes. */
static void start_row(asset *out, int32_t tag, int32_t number) {
    put_name(out, NONE, 0);
    put_name(out, ROW_NAME, 0);
    put_property(out, TAG, NAME_PROPERTY);
    put_name(out, tag, number);
    put_property(out, DEV_COMMENT, STR_PROPERTY);
}

static asset header(int32_t legacy, int32_t ue5) {
    static const char *const names[] = {"None",       "tag",         "NameProperty",
                                        "DevComment", "StrProperty", "GameplayTagTableRow",
                                        "Row.Name",   "A.Hit"};
    asset out = {0};
    put_bytes(&out, MAGIC, 4);
    put(&out, legacy);
    put(&out, 864);
    put(&out, 522);
    if (legacy <= -8) {
        put(&out, ue5);
    }
    put(&out, 0);
    out.size += ue5 >= 1016 ? 20 : 0;
    size_t size_at = ue5 >= 1016 ? put(&out, 0) : 0;
    put(&out, 2);
    out.size += 40;
    size_at = size_at ? size_at : put(&out, 0);
    put_string(&out, "/Game/T");
    put(&out, 0);
    out.count_at = put(&out, NAME_COUNT);
    put(&out, (int32_t)out.size + 4);
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        size_t at = put_string(&out, names[i]);
        out.row_type_at = i == ROW_TYPE ? at : out.row_type_at;
        put(&out, -1);
    }
    put(&out, -2);
    put_bytes(&out, "\xE9\0\0", 4);
    put(&out, -1);
    put_at(&out, size_at, (int32_t)out.size);
    return out;
}

static asset table(int32_t legacy, int32_t ue5) {
    asset out = header(legacy, ue5);
    start_row(&out, HIT, 0);
    put_string(&out, "one");
    start_row(&out, HIT, 1);
    put(&out, 0);
    start_row(&out, ACCENTED, 0);
    put(&out, -3);
    put_bytes(&out, "\x3D\xD8\x25\xDD\0", 6);
    put_bytes(&out, MAGIC, 4);
    return out;
}

static const test_loaded *load(asset file) {
    return test_load_bytes(file.bytes, file.size);
}

static void assert_refused(const test_loaded *loaded, const char *words) {
    assert_contains(loaded->error.message, words);
    assert_text(loaded->tags, "");
}

static void each_layout_of_the_header_is_read(void **state) {
    (void)state;
    assert_loaded(load(table(-7, 0)), ALL_TAGS, "");
    assert_loaded(load(table(-8, 1015)), ALL_TAGS, "");
    assert_loaded(load(table(-9, 1016)), ALL_TAGS, "");
    assert_text(load(table(-7, 0))->places, "f:0:0 f:0:0 f:0:0");
}

static void rows_that_declare_nothing_are_reported(void **state) {
    (void)state;
    asset file = header(-8, 1009);
    put_bytes(&file, MAGIC, 4);
    assert_message(load(file), "the table has no rows");
    static const int32_t tags[] = {NONE, NAME_COUNT, NONE, HIT};
    for (size_t i = 0; i < TEST_COUNT(tags); i++) {
        start_row(&file, tags[i], 0);
        put_string(&file, tags[i] == HIT ? "kept" : "lost");
    }
    put_bytes(&file, MAGIC, 4);
    const test_loaded *loaded = load(file);
    assert_text(loaded->tags, "A.Hit(kept)");
    assert_message(loaded, "the Tag is None in 2 of 4 rows");
    assert_message(loaded, "error: the tag of row 2 is damaged");
}

static void what_cannot_be_read_says_why(void **state) {
    (void)state;
    assert_refused(test_load_text("version https://git-lfs.github.com/spec/v1\nsize 9\n"), "LFS");
    assert_refused(load(table(-4, 0)), "unknown version");
    assert_refused(load(table(-10, 1016)), "unknown version");
    assert_refused(load(table(-9, 9999)), "unknown version");
    asset file = table(-7, 0);
    file.bytes[file.row_type_at] = 'X';
    assert_refused(load(file), "not a data table of GameplayTagTableRow");
    static const int32_t counts[] = {-1, NAME_COUNT + 1, INT32_MAX};
    for (size_t i = 0; i < TEST_COUNT(counts); i++) {
        put_at(&file, file.count_at, counts[i]);
        assert_refused(load(file), "damaged");
    }
}

static void an_asset_cut_anywhere_says_so(void **state) {
    (void)state;
    asset file = table(-9, 1017);
    while (--file.size >= 4) {
        const test_loaded *loaded = load(file);
        assert_contains(loaded->error.status ? loaded->error.message
                                             : test_text_get(&loaded->messages),
                        "cut short");
    }
}

static void each_failed_allocation_gives_an_error_and_no_change(void **state) {
    (void)state;
    asset file = table(-8, 1009);
    test_sweep_table(file.bytes, file.size);
}

int test_asset_tables(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layout_of_the_header_is_read),
        cmocka_unit_test(rows_that_declare_nothing_are_reported),
        cmocka_unit_test(what_cannot_be_read_says_why),
        cmocka_unit_test(an_asset_cut_anywhere_says_so),
        cmocka_unit_test(each_failed_allocation_gives_an_error_and_no_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
