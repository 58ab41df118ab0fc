/* A delta that fails changes nothing, and what the others bring can always be withdrawn. */
#include "wire.h"

static const gti_span seeds[] = {
    FUZZ_SEED("\0\1\205\30\273\44\271\50\175\327\0\3\115\316\43\307\220\1\2\0"),
    FUZZ_SEED("\1\1\205\70\20\344\42\144\3\210\222\344\142\101\220\213\220\313\220\276\153\0\3\115"
              "\316\43\307\201\40\27\41\16\24\201\30\5\2\0"),
    FUZZ_SEED("\2\1\205\130\14\4\271\10\331\44\200\50\111\56\36\5\101\56\102\56\103\372\256\1\3\115"
              "\316\43\307\142\40\310\105\210\313\100\21\210\121\0\2\0"),
    FUZZ_SEED("\3\1\205\230\275\44\271\150\372\256\1\3\115\316\43\307\250\1\2\0"),
    /* Speed and two of Haste arrive, and then change or go. */
    FUZZ_SEED("\0\1\205\43\264\0\173\177\223\7\0\0\120\40\0\0\140\240\301\16"
              "\266\111\215\231\1\0\0\177\2\322\17\312\62\330\46\65\146\6\0\0"
              "\374\21\0\0\2\205\11\11\300\336\337\344\1\0\0\24\150\60\205\155"
              "\122\143\146\0\0\300\237\200\372\201\2\0")};

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    uint64_t before = fuzz_wire_digest(wire);
    gt_status status = gt_net_receiver_read(wire->receiver, reader, error);
    assert_true(status == GT_OK || fuzz_wire_digest(wire) == before);
    gt_effect_info info;
    if (gt_world_effects(wire->world, 1, &info, 1) > 0) {
        assert_true(info.is_replica && info.stacks > 0 && info.time_left >= 0);
        assert_true(gt_world_effect_info(wire->world, info.active, &info));
    }
    return status;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_delta);
