/* Pieces of assets, for seeds. */
#ifndef TEST_FUZZ_ASSET_BYTES_H
#define TEST_FUZZ_ASSET_BYTES_H

#define I32(byte) byte "\0\0\0"
#define ZERO I32("\0")
#define TWENTY ZERO ZERO ZERO ZERO ZERO
#define ENTRY(length, text) I32(length) text "\0" ZERO
#define UE4_VERSION "\x0A\x02\0\0"
#define MAGIC "\xC1\x83\x2A\x9E"

#endif
