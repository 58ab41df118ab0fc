/** @file
 * Bit streams over the host's packets. See bits.h.
 */
#ifndef GAMETAGS_BITS_HPP
#define GAMETAGS_BITS_HPP

#include "base.hpp"

#include <gametags/bits.h>

namespace gt {

using Bytes = Span<const uint8_t>;

struct BitWriter : gt_bit_writer {
    /** One that only counts. */
    BitWriter() : gt_bit_writer{nullptr, SIZE_MAX, 0} {
    }
    BitWriter(gt_bit_writer writer) : gt_bit_writer(writer) {
    }
    explicit BitWriter(Span<uint8_t> buffer)
        : gt_bit_writer(gt_bit_writer_over(buffer.data(), buffer.size())) {
    }
    Status write(uint64_t value, uint32_t bits) {
        return gt_bits_write(this, value, bits);
    }
    /** The packet so far. */
    Bytes bytes() const {
        return {data, (position + 7) / 8};
    }
};

struct BitReader : gt_bit_reader {
    BitReader(gt_bit_reader reader) : gt_bit_reader(reader) {
    }
    explicit BitReader(Bytes packet)
        : gt_bit_reader(gt_bit_reader_over(packet.data(), packet.size())) {
    }
    Status read(uint64_t &value, uint32_t bits) {
        return gt_bits_read(this, &value, bits);
    }
};

} // namespace gt

#endif
