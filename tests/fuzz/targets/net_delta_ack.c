/* Whatever is acknowledged or asked for, the sender can go on. Damage settles and starts nothing,
 * and no input acts for another's entity or beats a cooldown. */
#include "wire.h"

/* Of each form of tags. The client loses a delta, dashes with a target and a context, releases and
 * cancels. */
static const gti_span seeds[] = {
    FUZZ_SEED("\0\41\240\100\0\366\335\151\100\100\0\140\37\103\120\20\241\56\315\215\156\106\346"
              "\213\216\340\0\0\0\0\0\41\240\140\0\352\7\334\151\100\100\0\140\37\103\120\20\241"
              "\56\315\215\156\106\346\213\216\340\0\0\0\0\0\161\200\377\377\377\377\377\377\377"
              "\277\140\0\336\13\134\216\300\0\340\275\100\103\0\0\221\100\377\377\377\377\377"
              "\377\377\277\140\0\322\17\334\153\300\0\1\40\375\0\103\120\20\241\56\315\215\156"
              "\106\346\213\216\340\0\0\0\0\0\261\300\376\377\377\377\377\377\377\277\140\0\306"
              "\23\134\16\101\1\140\74\201\103\0\0\321\300\375\377\377\377\377\377\377\277\140"
              "\0\272\27\0\361\300\373\377\377\377\377\377\377\277\140\0\256\33\134\152\100\301"
              "\1\340\272\1\103\100\204\272\64\67\272\31\231\57\72\202\3\0\0\0\0\21\301\367\377"
              "\377\377\377\377\377\277\140\0\242\37\0"),
    FUZZ_SEED("\1\41\240\100\0\366\335\151\100\100\0\140\37\103\120\20\241\56\315\215\156\106\346"
              "\213\216\340\0\0\0\0\0\41\240\140\0\352\7\334\151\100\100\0\140\37\103\120\20\241"
              "\56\315\215\156\106\346\213\216\340\0\0\0\0\0\161\200\377\377\377\377\377\377\377"
              "\277\140\0\336\13\134\216\300\0\340\275\100\103\0\0\221\100\377\377\377\377\377"
              "\377\377\277\140\0\322\17\334\153\300\0\1\40\375\0\103\120\20\241\56\315\215\156"
              "\106\346\213\216\340\0\0\0\0\0\261\300\376\377\377\377\377\377\377\277\140\0\306"
              "\23\134\16\101\1\140\74\201\103\0\0"),
    FUZZ_SEED("\2\41\240\100\0\366\335\151\100\100\0\140\37\103\120\20\241\56\315\215\156\106\346"
              "\213\216\340\0\0\0\0\0\41\240\140\0\352\7\334\151\100\100\0\140\37\103\120\20\241"
              "\56\315\215\156\106\346\213\216\340\0\0\0\0\0\161\200\377\377\377\377\377\377\377"
              "\277\140\0\336\13\134\216\300\0\340\275\100\103\0\0\221\100\377\377\377\377\377"
              "\377\377\277\140\0\322\17\334\153\300\0\1\40\375\0\103\120\20\241\56\315\215\156"
              "\106\346\213\216\340\0\0\0\0\0\261\300\376\377\377\377\377\377\377\277\140\0\306"
              "\23\134\16\101\1\140\74\201\103\0\0"),
    FUZZ_SEED("\3\41\240\100\0\366\335\151\100\100\0\140\37\103\120\20\241\56\315\215\156\106\346"
              "\213\216\340\0\0\0\0\0\41\240\140\0\352\7\334\151\100\100\0\140\37\103\120\20\241"
              "\56\315\215\156\106\346\213\216\340\0\0\0\0\0\161\200\377\377\377\377\377\377\377"
              "\277\140\0\336\13\134\216\300\0\340\275\100\103\0\0\221\100\377\377\377\377\377"
              "\377\377\277\140\0\322\17\334\153\300\0\1\40\375\0\103\120\20\241\56\315\215\156"
              "\106\346\213\216\340\0\0\0\0\0\261\300\376\377\377\377\377\377\377\277\140\0\306"
              "\23\134\16\101\1\140\74\201\103\0\0")};

static void check_start(const gt_ability_event *event, void *user) {
    fuzz_wire *wire = user;
    if (event->kind == GT_ABILITY_STARTED) {
        assert_int_equal(event->owner, FUZZ_HERO);
        assert_in_range(++wire->start_count, 1, wire->message_count * FUZZ_FRAME / 30000 + 1);
    }
}

static void play_frame(fuzz_wire *wire) {
    uint32_t frame = wire->message_count;
    if (!wire->is_server) {
        wire->is_server = true;
        assert_ok(gt_world_give_ability(wire->world, 1, wire->dash, 1));
        assert_ok(gt_world_give_ability(wire->world, FUZZ_HERO, wire->dash, 1));
        assert_ok(gt_net_sender_set_owned(wire->sender, FUZZ_HERO, true, NULL));
        gt_world_listen_abilities(wire->world, GT_ENTITY_ANY, NULL, check_start, wire, NULL);
    }
    assert_ok(frame % 7 == 0 ? gt_world_despawn(wire->world, frame % 3)
                             : gt_world_grant(wire->world, frame % 3,
                                              gt_net_table_tag(wire->table, frame % 5), 1));
    assert_ok(gt_world_advance(wire->world, FUZZ_FRAME));
}

static size_t measure_delta(fuzz_wire *wire) {
    gt_bit_writer writer = gt_bit_writer_over(NULL, SIZE_MAX);
    assert_ok(gt_net_sender_write(wire->sender, &writer, NULL));
    return writer.position;
}

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    uint8_t bytes[256];
    gt_bit_writer writer = gt_bit_writer_over(bytes, wire->message_count % 4 ? sizeof bytes : 64);
    play_frame(wire);
    assert_ok(gt_net_sender_write(wire->sender, &writer, NULL));
    size_t before = measure_delta(wire);
    uint64_t hash = gt_world_hash(wire->world);
    gt_status status = gt_net_sender_read_ack(wire->sender, reader, error);
    assert_true((measure_delta(wire) == before && gt_world_hash(wire->world) == hash) ||
                status == GT_OK);
    return status;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_delta_ack);
