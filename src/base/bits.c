#include "base/bits.h"

void gti_put_bits(gti_out *out, uint64_t value, unsigned bits) {
    size_t position = out->bits.position;
    if (out->is_full || position > out->bits.capacity || bits > out->bits.capacity - position) {
        out->is_full = true;
        return;
    }
    out->bits.position += bits;
    if (!out->bits.data || bits == 0) {
        return;
    }
    uint8_t *byte = out->bits.data + position / 8;
    unsigned used = position % 8;
    *byte = (uint8_t)((used > 0 ? *byte & ((1U << used) - 1) : 0) | value << used);
    for (unsigned done = 8 - used; done < bits; done += 8) {
        *++byte = (uint8_t)(value >> done);
    }
}

uint64_t gti_get_bits(gti_in *in, unsigned bits) {
    if (!gti_in_expect(in, bits <= gti_in_left(in), "it ends too soon") || bits == 0) {
        return 0;
    }
    const uint8_t *byte = in->bits.data + in->bits.position / 8;
    unsigned used = in->bits.position % 8;
    uint64_t value = (uint64_t)*byte >> used;
    for (unsigned done = 8 - used; done < bits; done += 8) {
        value |= (uint64_t) * ++byte << done;
    }
    in->bits.position += bits;
    return value & gti_low_bits(bits);
}

void gti_put_number(gti_out *out, uint64_t value, unsigned group) {
    uint64_t more = (uint64_t)1 << group;
    for (; value >= more; value >>= group) {
        gti_put_bits(out, value % more | more, group + 1);
    }
    gti_put_bits(out, value, group + 1);
}

uint64_t gti_get_number(gti_in *in, unsigned group, uint64_t most) {
    uint64_t more = (uint64_t)1 << group;
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += group) {
        uint64_t field = gti_get_bits(in, group + 1);
        if (!gti_in_expect(in,
                           shift < 64 && field % more << shift >> shift == field % more &&
                               (field != 0 || shift == 0),
                           "a number is overlong")) {
            return 0;
        }
        value |= field % more << shift;
        if (field < more) {
            return gti_in_expect(in, value <= most, "a number is out of range") ? value : 0;
        }
    }
}

void gti_put_text(gti_out *out, gti_span text) {
    gti_put_number(out, text.length, 7);
    for (size_t done = 0; done < text.length; done += 8) {
        size_t count = gti_min(text.length - done, 8);
        uint64_t word = 0;
        for (size_t i = 0; i < count; i++) {
            word |= (uint64_t)(unsigned char)text.text[done + i] << i * 8;
        }
        gti_put_bits(out, word, (unsigned)count * 8);
    }
}

gti_span gti_get_text(gti_in *in, char *buffer, size_t capacity) {
    size_t length = (size_t)gti_get_number(in, 7, capacity - 1);
    for (size_t done = 0; done < length; done += 8) {
        size_t count = gti_min(length - done, 8);
        uint64_t word = gti_get_bits(in, (unsigned)count * 8);
        for (size_t i = 0; i < count; i++) {
            buffer[done + i] = (char)(word >> i * 8);
        }
    }
    length = in->fault ? 0 : length;
    buffer[length] = '\0';
    return (gti_span){buffer, length};
}

gt_status gti_out_close(const gti_out *out, gt_bit_writer *writer, const char *what,
                        gt_error *error) {
    if (out->is_full) {
        return gti_fail(error, GT_ERROR_NO_ROOM, "the %s does not fit in the buffer of %zu bits",
                        what, out->bits.capacity);
    }
    if (writer) {
        writer->position = out->bits.position;
    }
    return GT_OK;
}

gt_status gti_in_close(const gti_in *in, gt_bit_reader *reader, const char *what, gt_error *error) {
    if (in->fault) {
        return gti_fail(error, GT_ERROR_DAMAGED, "the %s is damaged at bit %zu: %s", what,
                        in->fault_position, in->fault);
    }
    if (reader) {
        reader->position = in->bits.position;
    }
    return GT_OK;
}
