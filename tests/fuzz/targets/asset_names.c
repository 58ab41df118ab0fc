#include "asset_bytes.h"
#include "fuzz.h"

/* clang-format off */
#define NAMES ENTRY("\x04", "A.B") ENTRY("\x06", "D.Hit") "\xFE\xFF\xFF\xFF" "A\0\0\0" ZERO
/* clang-format on */

/* The names take 38 bytes. */
static const gti_span seeds[] = {FUZZ_SEED(UE4_HEADER("\x66", "\x03") NAMES),
                                 FUZZ_SEED(UE5_HEADER("\x6A", "\x03") NAMES)};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_scan(allocator, "a.uasset", input);
}

FUZZ_TARGET(asset_names);
