#include "asset_bytes.h"
#include "fuzz.h"

#define NAME(index) I32(index) ZERO

/* clang-format off */
#define NAMES_AND_ROWS                                                                             \
    ENTRY("\x04", "Tag") ENTRY("\x0D", "NameProperty") ENTRY("\x0B", "DevComment")                 \
    ENTRY("\x0C", "StrProperty") ENTRY("\x04", "A.B") ENTRY("\x14", "GameplayTagTableRow")         \
    NAME("\0") NAME("\x01") I32("\x08") ZERO "\0" NAME("\x04")                                     \
    NAME("\x02") NAME("\x03") I32("\x06") ZERO "\0" I32("\x02") "x\0"                              \
    NAME("\0") NAME("\x01") I32("\x08") ZERO "\0" I32("\x04") I32("\x02")                          \
    NAME("\x02") NAME("\x03") I32("\x0A") ZERO "\0" "\xFD\xFF\xFF\xFF" "\x3D\xD8\x25\xDD\0\0" MAGIC
/* clang-format on */

/* The names take 112 bytes. */
static const gti_span seeds[] = {FUZZ_SEED(UE4_HEADER("\xB0", "\x06") NAMES_AND_ROWS),
                                 FUZZ_SEED(UE5_HEADER("\xB4", "\x06") NAMES_AND_ROWS)};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load(allocator, input);
}

FUZZ_TARGET(asset_table);
