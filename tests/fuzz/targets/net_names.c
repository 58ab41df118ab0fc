/* A list of names gives differences that are text, and none if it is damaged. */
#include "wire.h"

static const gti_span seeds[] = {FUZZ_SEED(
    "\0\5\3\105\40\106\1\104\5\101\56\102\56\103\3\101\56\102\1\101\2\1\141\3\117\154\144")};

static void count_difference(const char *name, gt_net_difference difference, void *count) {
    fuzz_wire_check_name(name);
    assert_in_range(difference, GT_NET_ONLY_OURS, GT_NET_MOVED);
    ++*(size_t *)count;
}

static gt_status take(fuzz_wire *wire, gt_bit_reader *reader, gt_error *error) {
    size_t count = 0;
    gt_status status =
        gt_net_table_read_names(wire->table, reader, count_difference, &count, error);
    assert_true(status == GT_OK || count == 0);
    return status;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_wire_run(allocator, input, take);
}

FUZZ_TARGET(net_names);
