/* The bit reader and writer. */
#include "support/random.h"
#include "support/test.h"

static unsigned bit_at(const uint8_t *bytes, size_t position) {
    return (unsigned)bytes[position / 8] >> position % 8 & 1U;
}

static void check_field(size_t start, uint32_t bits, uint64_t value) {
    size_t size = (start + bits + 7) / 8;
    uint8_t *bytes = test_zeroed(size > 0 ? size : 1, 1);
    memset(bytes, 0xFF, size);
    gt_bit_writer writer = {bytes, start + bits, start};
    assert_ok(gt_bits_write(&writer, value, bits));
    assert_int_equal(writer.position, start + bits);
    for (size_t i = 0; bits > 0 && i < size * 8; i++) {
        assert_int_equal(bit_at(bytes, i),
                         i < start || (i < start + bits && value >> (i - start) & 1));
    }
    gt_bit_reader reader = {bytes, start + bits, start};
    uint64_t read = 1;
    assert_ok(gt_bits_read(&reader, &read, bits));
    assert_int_equal(read, value);
    assert_int_equal(reader.position, start + bits);
    free(bytes);
}

static void every_width_at_every_offset_goes_lowest_bit_first(void **state) {
    (void)state;
    test_random random = test_random_seeded(1);
    for (size_t start = 0; start <= 17; start++) {
        check_field(start, 0, 0);
        for (uint32_t bits = 1; bits <= 64; bits++) {
            check_field(start, bits, test_random_next(&random) >> (64 - bits));
            check_field(start, bits, UINT64_MAX >> (64 - bits));
        }
    }
}

static void a_failure_leaves_the_position(void **state) {
    (void)state;
    uint8_t bytes[2] = {0};
    gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
    writer.position = 9;
    assert_int_equal(gt_bits_write(&writer, 0, 8), GT_ERROR_NO_ROOM);
    assert_int_equal(gt_bits_write(&writer, 4, 2), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_bits_write(&writer, 1, 0), GT_ERROR_ARGUMENT);
    assert_int_equal(gt_bits_write(&writer, 0, 65), GT_ERROR_ARGUMENT);
    assert_int_equal(writer.position, 9);
    writer.position = 17;
    assert_int_equal(gt_bits_write(&writer, 0, 1), GT_ERROR_NO_ROOM);

    gt_bit_reader reader = gt_bit_reader_over(bytes, sizeof bytes);
    uint64_t value = 7;
    reader.position = 9;
    assert_int_equal(gt_bits_read(&reader, &value, 8), GT_ERROR_DAMAGED);
    assert_int_equal(gt_bits_read(&reader, &value, 65), GT_ERROR_ARGUMENT);
    assert_int_equal(reader.position, 9);
    reader.position = 17;
    assert_int_equal(gt_bits_read(&reader, &value, 1), GT_ERROR_DAMAGED);
    assert_int_equal(value, 7);
}

static void without_a_buffer_bits_are_counted(void **state) {
    (void)state;
    gt_bit_writer writer = gt_bit_writer_over(NULL, SIZE_MAX);
    assert_ok(gt_bits_write(&writer, 5, 3));
    assert_ok(gt_bits_write(&writer, 5, 64));
    assert_int_equal(writer.position, 67);
    assert_int_equal(gt_bit_reader_over(NULL, 5).length, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_at_every_offset_goes_lowest_bit_first),
        cmocka_unit_test(a_failure_leaves_the_position),
        cmocka_unit_test(without_a_buffer_bits_are_counted),
    };
    return TEST_RUN(tests, NULL, NULL);
}
