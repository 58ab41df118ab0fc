/* Tags and containers from real replays, which confirm the order of bits and the container's
 * layout. Replays write an index in groups of a "more" bit and 7 data bits. */
#include "support/test.h"

#include <jansson.h>

static json_t *entries;

static uint64_t take(gt_bit_reader *reader, uint32_t bits) {
    uint64_t value = 0;
    assert_ok(gt_bits_read(reader, &value, bits));
    return value;
}

static uint64_t take_index(gt_bit_reader *reader) {
    uint64_t index = 0;
    bool has_more = true;
    for (unsigned shift = 0; has_more && shift < 64; shift += 7) {
        has_more = take(reader, 1);
        index |= take(reader, 7) << shift;
    }
    return index;
}

static void check_entry(const json_t *entry) {
    const char *hex = json_string_value(json_object_get(entry, "hex"));
    const json_t *indices = json_object_get(entry, "indices");
    uint8_t bytes[256];
    size_t size = strlen(hex) / 2;
    assert_in_range(size, 1, sizeof bytes);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    gt_bit_reader reader = gt_bit_reader_over(bytes, size);
    uint64_t count = 1;
    if (strcmp(json_string_value(json_object_get(entry, "kind")), "container") == 0) {
        count = take(&reader, 1) ? 0 : take(&reader, 7);
    }
    assert_int_equal(count, json_array_size(indices));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(take_index(&reader), json_integer_value(json_array_get(indices, i)));
    }
    assert_int_equal(reader.position, json_integer_value(json_object_get(entry, "bits")));
}

static void each_gives_its_indices_in_exactly_its_bits(void **state) {
    (void)state;
    assert_int_equal(json_array_size(entries), 5);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        check_entry(json_array_get(entries, i));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gives_its_indices_in_exactly_its_bits)};
    entries = json_load_file(TEST_SHARED_DIR "/corpus/replay.json", 0, NULL);
    int result = entries ? TEST_RUN(tests, NULL, NULL) : TEST_SKIPPED;
    json_decref(entries);
    return result;
}
