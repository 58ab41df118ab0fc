#include "net/wire.h"

enum {
    WHOLE_GROUP = 6,
    LARGEST_WHOLE = 1 << 23
};

void gti_put_float(gti_out *out, float value) {
    int32_t whole =
        value > -(float)LARGEST_WHOLE && value < (float)LARGEST_WHOLE ? (int32_t)value : 0;
    if (gti_float_bits((float)whole) == gti_float_bits(value)) {
        gti_put_bits(out, 1, 1);
        gti_put_number(out, gti_zigzag(whole), WHOLE_GROUP);
    } else {
        gti_put_bits(out, (uint64_t)gti_float_bits(value) << 1, 33);
    }
}

float gti_get_float(gti_in *in) {
    float value = gti_get_bits(in, 1) ? (float)gti_get_signed(in, WHOLE_GROUP, LARGEST_WHOLE)
                                      : gti_float_of((uint32_t)gti_get_bits(in, 32));
    return gti_in_expect(in, gti_is_finite(value), "a value is not a finite number") ? value : 0;
}

void gti_put_optional_float(gti_out *out, float value) {
    gti_put_bits(out, gti_is_finite(value), 1);
    if (gti_is_finite(value)) {
        gti_put_float(out, value);
    }
}

float gti_get_optional_float(gti_in *in) {
    return gti_get_bits(in, 1) ? gti_get_float(in) : gti_unset_float();
}

void gti_put_context(gti_out *out, gt_payload context) {
    gti_put_bits(out, context.type.name != NULL, 1);
    if (context.type.name) {
        gti_put_text(out, gti_span_of(context.type.name));
        gti_put_text(out, (gti_span){context.data, context.type.size});
    }
}

gt_payload gti_get_context(gti_in *in, gti_context_buffer *room) {
    if (!gti_get_bits(in, 1)) {
        return (gt_payload){{NULL, 0}, NULL};
    }
    gti_get_text(in, room->type, sizeof room->type);
    return (gt_payload){{room->type, gti_get_text(in, room->data, sizeof room->data).length},
                        room->data};
}

gti_in gti_get_sized(gti_in *in) {
    size_t length = (size_t)gti_get_number(in, GTI_BYTE_GROUP, SIZE_MAX / 2);
    length = gti_in_expect(in, length <= gti_in_left(in), "it ends too soon") ? length : 0;
    gti_in sized = *in;
    in->bits.position += length;
    sized.bits.length = in->bits.position;
    return sized;
}

void gti_end_sized(gti_in *in, gti_in *sized) {
    if (!gti_in_expect(sized, gti_in_left(sized) == 0, "a record has bits to spare")) {
        gti_in_expect(in, false, sized->fault);
    }
}

void gti_put_note(gti_out *out, gti_note_kind kind, const uint64_t *numbers, size_t count) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += gti_number_bits(numbers[i], GTI_BYTE_GROUP);
    }
    gti_put_number(out, kind, GTI_SMALL_GROUP);
    gti_put_number(out, length, GTI_BYTE_GROUP);
    for (size_t i = 0; i < count; i++) {
        gti_put_number(out, numbers[i], GTI_BYTE_GROUP);
    }
}

gt_status gti_check_link(const gt_world *world, const gt_net_link *link, gt_error *error) {
    if (world && link && link->table->registry == world->registry) {
        return GT_OK;
    }
    return gti_fail(error, GT_ERROR_ARGUMENT,
                    "the world and the link must be made from one registry");
}

gt_status gti_leave_telling(gt_world *world, gt_status status, gt_error *error) {
    status = gti_world_leave(world, status);
    if (status != GT_OK && error) {
        *error = world->error;
    }
    return status;
}
