/* A container is replaced whole or not at all, and reads back the same. */
#include "wire.h"

static const gti_span seeds[] = {
    FUZZ_SEED("\0\4\15\1"), FUZZ_SEED("\1\122\20\344\42\344\62\24\100\4\0"),
    FUZZ_SEED("\2\162\24\4\271\10\271\14\45\1\104\0"), FUZZ_SEED("\3\4\73\1")};

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    gt_container read = {0};
    assert_ok(gt_container_add(wire->registry, &read, gt_tag_find(wire->registry, "D")));
    gt_container other = read;
    gt_status status = gt_net_read_container(wire->link, reader, &read, error);
    if (status == GT_OK) {
        uint8_t bytes[256];
        gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
        gt_bit_reader back = gt_bit_reader_over(bytes, sizeof bytes);
        assert_ok(gt_net_write_container(wire->mirror, &writer, &read, NULL));
        assert_ok(gt_net_read_container(wire->mirror, &back, &other, NULL));
    }
    assert_true(gt_container_equals(&read, &other));
    return status;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_container);
