/* Acknowledgements of tokens can only make tags shorter, and damaged ones do nothing. */
#include "wire.h"

static const gti_span seeds[] = {FUZZ_SEED("\2\141\0\0")};

static size_t measure_tags(fuzz_wire *wire) {
    gt_bit_writer writer = gt_bit_writer_over(NULL, SIZE_MAX);
    for (size_t i = 0; i < gt_net_table_count(wire->table); i++) {
        assert_ok(gt_net_write_tag(wire->link, &writer, gt_net_table_tag(wire->table, i), NULL));
    }
    return writer.position;
}

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    size_t before = measure_tags(wire);
    gt_status status = gt_net_read_token_acks(wire->link, reader, error);
    size_t after = measure_tags(wire);
    assert_true(status == GT_OK ? after <= before : after == before);
    return status;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_token_acks);
