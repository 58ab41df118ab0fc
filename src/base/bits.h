/* Bit streams whose failures stick, so that a run of fields needs one check at its end. */
#ifndef GTI_BASE_BITS_H
#define GTI_BASE_BITS_H

#include "base/error.h"

#include <gametags/bits.h>

/* These are copies of the caller's stream, whose position is given back only on success. */
typedef struct gti_out {
    gt_bit_writer bits;
    bool is_full;
} gti_out;

typedef struct gti_in {
    gt_bit_reader bits;
    const char *fault; /* static text, or NULL; after a fault every field reads as 0 */
    size_t fault_position;
} gti_in;

static inline gti_out gti_out_at(const gt_bit_writer *writer) {
    return (gti_out){*writer, false};
}

static inline gti_in gti_in_at(const gt_bit_reader *reader) {
    return (gti_in){*reader, NULL, 0};
}

/* `value` fits in `bits`, which is at most 64. */
void gti_put_bits(gti_out *out, uint64_t value, unsigned bits);
uint64_t gti_get_bits(gti_in *in, unsigned bits);

/* A number in groups of `group` bits, lowest first, each followed by a bit that says whether more
 * follow. With 7 that is LEB128. One that is padded, or above `most`, is a fault. */
void gti_put_number(gti_out *out, uint64_t value, unsigned group);
uint64_t gti_get_number(gti_in *in, unsigned group, uint64_t most);

/* Fields that are put together, to be written at once. */
typedef struct gti_packed {
    uint64_t value;
    unsigned bits; /* at most GTI_PACKED_BITS */
} gti_packed;

enum {
    GTI_PACKED_BITS = 56
};

static inline void gti_pack_bits(gti_packed *packed, uint64_t value, unsigned bits) {
    packed->value |= value << packed->bits;
    packed->bits += bits;
}

static inline void gti_pack_number(gti_packed *packed, uint64_t value, unsigned group) {
    uint64_t more = (uint64_t)1 << group;
    for (; value >= more; value >>= group) {
        gti_pack_bits(packed, value % more | more, group + 1);
    }
    gti_pack_bits(packed, value, group + 1);
}

/* Unlike gti_put_bits(), it may zero the bytes of the buffer that follow. */
static inline void gti_put_packed(gti_out *out, gti_packed packed) {
    size_t position = out->bits.position;
    unsigned used = position % 8;
    if (out->is_full || !out->bits.data || position > out->bits.capacity ||
        out->bits.capacity - (position - used) < 64) {
        gti_put_bits(out, packed.value, packed.bits);
        return;
    }
    uint8_t *byte = out->bits.data + position / 8;
    uint64_t value = (used > 0 ? *byte & ((1U << used) - 1) : 0) | packed.value << used;
    for (unsigned i = 0; i < 8; i++) {
        byte[i] = (uint8_t)(value >> 8 * i);
    }
    out->bits.position = position + packed.bits;
}

/* A length in groups of 7, and then that many bytes. Reading terminates them, and a length of
 * `capacity` or more is a fault. */
void gti_put_text(gti_out *out, gti_span text);
gti_span gti_get_text(gti_in *in, char *buffer, size_t capacity);

/* Records a fault if `condition` is false, and returns whether there is none. */
static inline bool gti_in_expect(gti_in *in, bool condition, const char *otherwise) {
    if (!condition && !in->fault) {
        in->fault = otherwise;
        in->fault_position = in->bits.position;
    }
    return !in->fault;
}

static inline size_t gti_in_left(const gti_in *in) {
    return in->bits.position < in->bits.length ? in->bits.length - in->bits.position : 0;
}

/* Report a failure, or else advance the caller's stream, which may be NULL. `what` names the data.
 */
gt_status gti_out_close(const gti_out *out, gt_bit_writer *writer, const char *what,
                        gt_error *error);
gt_status gti_in_close(const gti_in *in, gt_bit_reader *reader, const char *what, gt_error *error);

/* Continues the standard CRC-32, which starts from 0. */
uint32_t gti_crc32(uint32_t crc, const void *bytes, size_t size);

#endif
