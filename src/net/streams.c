/* The bit streams that hosts use. */
#include "base/bits.h"

gt_bit_writer gt_bit_writer_over(void *buffer, size_t size) {
    return (gt_bit_writer){buffer, gti_min(size, SIZE_MAX / 8) * 8, 0};
}

gt_bit_reader gt_bit_reader_over(const void *packet, size_t size) {
    return (gt_bit_reader){packet, packet ? gti_min(size, SIZE_MAX / 8) * 8 : 0, 0};
}

gt_status gt_bits_write(gt_bit_writer *writer, uint64_t value, uint32_t bits) {
    if (bits > 64 || value > gti_low_bits(bits)) {
        return GT_ERROR_ARGUMENT;
    }
    gti_out out = gti_out_at(writer);
    gti_put_bits(&out, value, bits);
    return gti_out_close(&out, writer, "value", NULL);
}

gt_status gt_bits_read(gt_bit_reader *reader, uint64_t *value, uint32_t bits) {
    if (bits > 64) {
        return GT_ERROR_ARGUMENT;
    }
    gti_in in = gti_in_at(reader);
    uint64_t read = gti_get_bits(&in, bits);
    if (!in.fault) {
        *value = read;
    }
    return gti_in_close(&in, reader, "value", NULL);
}
