/* Pieces of assets, for seeds. */
#ifndef TEST_FUZZ_ASSET_BYTES_H
#define TEST_FUZZ_ASSET_BYTES_H

#define I32(byte) byte "\0\0\0"
#define ZERO I32("\0")
#define TWENTY ZERO ZERO ZERO ZERO ZERO
#define ENTRY(length, text) I32(length) text "\0" ZERO
#define UE4_VERSION "\x0A\x02\0\0"
#define MAGIC "\xC1\x83\x2A\x9E"

/* Headers of `size` bytes in all, whose `count` names follow at offset 64 and 68. */
/* clang-format off */
#define UE4_HEADER(size, count)                                                                    \
    MAGIC "\xF9\xFF\xFF\xFF" ZERO UE4_VERSION ZERO I32("\x01") TWENTY I32(size)                    \
    ZERO ZERO I32(count) I32("\x40")
#define UE5_HEADER(size, count)                                                                    \
    MAGIC "\xF7\xFF\xFF\xFF" ZERO UE4_VERSION "\xF8\x03\0\0" ZERO TWENTY I32(size) ZERO            \
    ZERO ZERO I32(count) I32("\x44")
/* clang-format on */

#endif
