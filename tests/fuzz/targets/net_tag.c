/* A tag that is read can be written, and reads back the same. */
#include "wire.h"

static const gti_span seeds[] = {FUZZ_SEED("\0\0\4"),
                                 FUZZ_SEED("\1\1\101\3\105\40\106"),
                                 FUZZ_SEED("\2\103\100\20\313\100\21\210\21"),
                                 FUZZ_SEED("\3\0\12"),
                                 FUZZ_SEED("\1\3\157\154\144\4\116\157\160\145\0"),
                                 FUZZ_SEED("\2\305\100\220\213\20\4")};

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    gt_tag tag = {77};
    gt_status status = gt_net_read_tag(wire->link, reader, &tag, error);
    if (status != GT_OK) {
        assert_int_equal(tag.id, 77);
        return status;
    }
    uint8_t bytes[64];
    gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
    gt_bit_reader back = gt_bit_reader_over(bytes, sizeof bytes);
    gt_tag again = {77};
    assert_ok(gt_net_write_tag(wire->mirror, &writer, tag, NULL));
    assert_ok(gt_net_read_tag(wire->mirror, &back, &again, NULL));
    assert_int_equal(again.id, tag.id);
    return GT_OK;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_tag);
