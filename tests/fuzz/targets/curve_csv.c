#include "effect_files.h"

static const gti_span seeds[] = {
    FUZZ_SEED("Title,,\r\n---,1,2.5,Notes\r\nA,5,-1e3,\"x, \"\"y\"\"\"\r\n,,\r\n\"B\", ,.5"),
    FUZZ_SEED("sep=;\n;;1;2,5\n// \xE9\n;caf\xC3\xA9;1,250;0,5\n"),
    FUZZ_SEED("\xFF\xFEN\0\t\0\x31\0\r\0R\0\t\0\x32\0")};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load_curves(allocator, input);
}

FUZZ_TARGET(curve_csv);
