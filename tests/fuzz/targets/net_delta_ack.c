/* Whatever is acknowledged, the sender can go on, and damage settles nothing. */
#include "wire.h"

static const gti_span seeds[] = {
    FUZZ_SEED("\0\1\12\0\0\0\0\0\0\0\0\2\1"), FUZZ_SEED("\1\1\12\0\0\0\0\0\0\0\0\2\1"),
    FUZZ_SEED("\2\1\12\0\0\0\0\0\0\0\2\0\2\1"), FUZZ_SEED("\3\1\12\0\0\0\0\0\0\0\0\2\1")};

static size_t measure_delta(fuzz_wire *wire) {
    gt_bit_writer writer = gt_bit_writer_over(NULL, SIZE_MAX);
    assert_ok(gt_net_sender_write(wire->sender, &writer, NULL));
    return writer.position;
}

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    uint8_t bytes[256];
    gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
    gt_tag tag = gt_net_table_tag(wire->table, reader->position / 8 % 5);
    gt_entity entity = (gt_entity)(reader->position / 8 % 3);
    assert_ok(reader->position / 8 % 7 == 0 ? gt_world_despawn(wire->world, entity)
                                            : gt_world_grant(wire->world, entity, tag, 1));
    assert_ok(gt_net_sender_write(wire->sender, &writer, NULL));
    size_t before = measure_delta(wire);
    gt_status status = gt_net_sender_read_ack(wire->sender, reader, error);
    assert_true(measure_delta(wire) == before || status == GT_OK);
    return status;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_delta_ack);
