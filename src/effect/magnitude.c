/* Working out magnitudes. */
#include "effect/state.h"

static float curve_at(const gti_curve_def *curve, float level) {
    size_t above = 0;
    while (above < curve->count && curve->keys[above].level <= level) {
        above++;
    }
    if (above == 0 || above == curve->count) {
        return curve->keys[above > 0 ? above - 1 : 0].value;
    }
    gti_curve_key low = curve->keys[above - 1];
    gti_curve_key high = curve->keys[above];
    return low.value + (high.value - low.value) * ((level - low.level) / (high.level - low.level));
}

static gt_status caller_value(const gti_instance *instance, uint32_t id, float *value,
                              gt_error *error) {
    for (size_t i = 0; i < instance->value_count; i++) {
        if (instance->values[i].tag.id == id) {
            *value = instance->values[i].value;
            return GT_OK;
        }
    }
    return gti_fail(error, GT_ERROR_ARGUMENT, "%s needs the caller to set %s",
                    gti_quote_def(instance->def).text,
                    gti_quote_tag(instance->world->registry, (uint16_t)id).text);
}

gt_status gti_magnitude_of(const gti_instance *instance, const gt_magnitude *magnitude,
                           float *value, gt_error *error) {
    const gt_effect_library *library = gti_effects_of(instance->world)->library;
    float result = magnitude->value;
    if (magnitude->kind == GTI_FROM_CALLER) {
        return caller_value(instance, magnitude->id, value, error);
    }
    if (magnitude->kind == GTI_FROM_CURVE) {
        result *= curve_at(gti_def(library, GTI_CURVES, magnitude->id), instance->level);
    } else if (magnitude->kind == GTI_FROM_ATTRIBUTE) {
        gt_entity entity = magnitude->from_target ? instance->target : instance->source;
        result = result * (magnitude->pre +
                           gti_attribute_current(instance->world, entity, magnitude->id)) +
                 magnitude->post;
    } else if (magnitude->kind == GTI_FROM_HOST) {
        const gti_host_def *host = gti_def(library, GTI_MAGNITUDES, magnitude->id);
        gti_call call;
        gti_call_open_plain(&call, instance, host->desc.user);
        result = host->magnitude(&call.hook);
    }
    if (!gti_is_finite(result)) {
        return gti_fail(error, GT_ERROR_NOT_FINITE, "a magnitude of %s is not a finite number",
                        gti_quote_def(instance->def).text);
    }
    *value = result;
    return GT_OK;
}

float gti_magnitude_of_stacks(gti_op op, float one, uint32_t stacks) {
    if (op == GTI_OP_OVERRIDE) {
        return one;
    }
    if (op == GTI_OP_MULTIPLY_COMPOUND) {
        /* By multiplying, because powf differs between platforms. */
        float product = one;
        for (uint32_t stack = 1; stack < stacks; stack++) {
            product *= one;
        }
        return product;
    }
    return op == GTI_OP_MULTIPLY || op == GTI_OP_DIVIDE ? (one - 1) * (float)stacks + 1
                                                        : one * (float)stacks;
}
