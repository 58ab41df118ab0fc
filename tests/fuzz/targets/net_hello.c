/* A handshake agrees exactly when it is the same as ours. */
#include "wire.h"

static const gti_span seeds[] = {FUZZ_SEED("\0\2\157\172\115\342\276\241\233\101\5\0\0\6")};

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    const uint8_t *theirs = reader->data + reader->position / 8;
    gt_net_agreement hello = {0};
    gt_status status = gt_net_table_read_hello(wire->table, reader, &hello, error);
    if (status == GT_OK) {
        uint8_t ours[32];
        gt_bit_writer writer = gt_bit_writer_over(ours, sizeof ours);
        assert_ok(gt_net_table_write_hello(wire->table, &writer, NULL));
        assert_int_equal(hello.agrees, memcmp(ours, theirs, writer.position / 8) == 0);
        assert_int_equal(hello.agrees, hello.reason[0] == '\0');
    }
    return status;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_hello);
