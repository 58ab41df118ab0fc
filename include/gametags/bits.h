/** @file
 * Reading and writing bits in the host's own packets.
 *
 * Bits go least significant first, within fields and within bytes. Both structs are plain values:
 * set `position` to start in the middle of a packet. A call that fails leaves `position` as it was.
 */
#ifndef GAMETAGS_BITS_H
#define GAMETAGS_BITS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A place to write. Bits before `position` are kept. Those after it may be overwritten, and the
 * rest of the last byte that is written is zero. */
typedef struct gt_bit_writer {
    uint8_t *data;   /**< The buffer. With NULL, bits are only counted. */
    size_t capacity; /**< In bits. */
    size_t position; /**< In bits. The packet is `(position + 7) / 8` bytes long. */
} gt_bit_writer;

/** A place to read. */
typedef struct gt_bit_reader {
    const uint8_t *data; /**< The packet. */
    size_t length;       /**< In bits. */
    size_t position;     /**< In bits. */
} gt_bit_reader;

/** A writer at the start of a buffer of `size` bytes. */
GT_API gt_bit_writer gt_bit_writer_over(void *buffer, size_t size);

/** A reader at the start of a packet of `size` bytes. */
GT_API gt_bit_reader gt_bit_reader_over(const void *packet, size_t size);

/** Writes a value in `bits` bits, at most 64. A value that needs more is GT_ERROR_ARGUMENT, and a
 * full buffer is GT_ERROR_NO_ROOM. */
GT_API gt_status gt_bits_write(gt_bit_writer *writer, uint64_t value, uint32_t bits);

/** Reads `bits` bits, at most 64. Too few left is GT_ERROR_DAMAGED. */
GT_API gt_status gt_bits_read(gt_bit_reader *reader, uint64_t *value, uint32_t bits);

#ifdef __cplusplus
}
#endif

#endif
