#include "asset_bytes.h"
#include "fuzz.h"

/* clang-format off */
#define NAMES ENTRY("\x04", "A.B") ENTRY("\x06", "D.Hit") "\xFE\xFF\xFF\xFF" "A\0\0\0" ZERO

/* The names take 38 bytes, from offset 64 in the first seed and 68 in the second. */
static const gti_span seeds[] = {
    FUZZ_SEED(MAGIC "\xF9\xFF\xFF\xFF" ZERO UE4_VERSION ZERO I32("\x01") TWENTY I32("\x66")
              ZERO ZERO I32("\x03") I32("\x40") NAMES),
    FUZZ_SEED(MAGIC "\xF7\xFF\xFF\xFF" ZERO UE4_VERSION "\xF8\x03\0\0" ZERO TWENTY I32("\x6A") ZERO
              ZERO ZERO I32("\x03") I32("\x44") NAMES)};
/* clang-format on */

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_scan(allocator, "a.uasset", input);
}

FUZZ_TARGET(asset_names);
