/* Working out magnitudes. */
#include "effect/run/hooks.h"
#include "formula/curve.h"

static gt_status caller_value(gt_world *world, const gti_running *running, uint32_t id,
                              float *value) {
    for (size_t i = 0; running->inputs && i < running->inputs->value_count; i++) {
        if (running->inputs->values[i].tag.id == id) {
            *value = running->inputs->values[i].value;
            return GT_OK;
        }
    }
    return gti_fail(&world->error, GT_ERROR_ARGUMENT, "%s needs the caller to set %s",
                    gti_quote_def(running->def).text,
                    gti_quote_tag(world->registry, (uint16_t)id).text);
}

gt_status gti_fail_no_source(gt_world *world, const gti_running *running) {
    return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                    "%s has to read its source, which was despawned",
                    gti_quote_def(running->def).text);
}

gt_status gti_magnitude_worked_out(gt_world *world, const gti_running *running,
                                   const gt_magnitude *magnitude, float *value) {
    const gt_effect_library *library = gti_library_of(world);
    float result = magnitude->value;
    if (magnitude->kind == GTI_FROM_CALLER) {
        return caller_value(world, running, magnitude->id, value);
    }
    if (magnitude->kind == GTI_FROM_CURVE) {
        result *= gti_curve_at(gti_def(library, GTI_CURVES, magnitude->id), running->state.level);
    } else if (magnitude->kind == GTI_FROM_ATTRIBUTE) {
        gt_entity entity = magnitude->from_target ? running->target : gti_source_of(world, running);
        if (entity == GT_ENTITY_NONE) {
            return gti_fail_no_source(world, running);
        }
        result = result * (magnitude->pre + gti_value_of(world, entity, magnitude->id).current) +
                 magnitude->post;
    } else if (magnitude->kind == GTI_FROM_HOST) {
        const gti_host_def *host = gti_def(library, GTI_MAGNITUDES, magnitude->id);
        gti_call call;
        gti_call_open_plain(&call, world, running, host->hosted.user);
        result = host->magnitude(&call.hook);
    }
    if (!gti_is_finite(result)) {
        return gti_fail(&world->error, GT_ERROR_NOT_FINITE,
                        "a magnitude of %s is not a finite number",
                        gti_quote_def(running->def).text);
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
