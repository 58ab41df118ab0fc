#include "asset_bytes.h"
#include "fuzz.h"

/* After the header: the other tables' offsets, 2 names at 112, an import at 144 and the map at 180.
 */
/* clang-format off */
#define TABLES ZERO ZERO ZERO ZERO ZERO I32("\x01") I32("\x90") ZERO ZERO ZERO I32("\xB4") ZERO
#define NAMES ENTRY("\x0C", "GameplayTag") ENTRY("\x04", "A.X")
#define IMPORT TWENTY ZERO ZERO ZERO ZERO
#define MAP I32("\x01") "\xFF\xFF\xFF\xFF" I32("\x02") I32("\x01") ZERO I32("\x01") I32("\x03")

static const gti_span seeds[] = {
    FUZZ_SEED(MAGIC "\xF9\xFF\xFF\xFF" ZERO UE4_VERSION ZERO I32("\x01") TWENTY I32("\xD0")
              ZERO ZERO I32("\x02") I32("\x70") TABLES NAMES IMPORT MAP)};
/* clang-format on */

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_scan(allocator, "a.uasset", input);
}

FUZZ_TARGET(asset_map);
