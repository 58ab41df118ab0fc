#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("Title,,\r\n---,Tag,DevComment\r\n0,A.B,\"x, \"\"y\"\"\r\nz\"\r\n,,\r\n1, \"C\" ,"),
    FUZZ_SEED("sep=;\n;DevComment;Tag;More\n// note\n0;caf\xE9;A.B;1,5\n"),
    FUZZ_SEED("\xFF\xFET\0a\0g\0\t\0N\0\r\0A\0\t\0x\0")};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load(allocator, input);
}

FUZZ_TARGET(csv_table);
