/* Writing a save's section of effects. docs/formats.md has the layout. */
#include "save/save.h"

#include "effect/run/image.h"

static bool is_captured(const gti_running *running, size_t modifier) {
    const gt_magnitude *magnitude = &running->def->modifiers[modifier].magnitude;
    return gti_keeps_capture(magnitude, magnitude->fingerprint);
}

static void save_captures(gti_saver *saver, const gti_running *running) {
    size_t count = 0;
    for (size_t i = 0; i < running->def->modifier_count; i++) {
        count += is_captured(running, i);
    }
    gti_saver_number(saver, count);
    for (size_t i = 0; i < running->def->modifier_count; i++) {
        if (is_captured(running, i)) {
            gti_put_bits(&saver->out, running->def->modifiers[i].magnitude.fingerprint, 32);
            gti_saver_float(saver, gti_magnitudes_of(running)[i]);
        }
    }
}

static void save_components(gti_saver *saver, const gti_running *running) {
    size_t count = 0;
    for (size_t i = 0; i < running->def->component_count; i++) {
        count += gti_has_component_share(running, i);
    }
    gti_saver_number(saver, count);
    for (size_t i = 0; i < running->def->component_count; i++) {
        const gti_component *own = &running->def->components[i];
        if (gti_has_component_share(running, i)) {
            gti_saver_name(saver, gti_span_of(own->type->hosted.named.name));
            gti_saver_number(saver, running->state.inhibited_by >> i & 1);
            gti_put_text(&saver->out, (gti_span){gti_running_data(running) + own->state_offset,
                                                 own->type->desc.state_size});
        }
    }
}

static void save_running(gti_saver *saver, const gt_world *world, const gti_running *running) {
    size_t value_count = running->inputs ? running->inputs->value_count : 0;
    gti_saver_name(saver, gti_span_of(running->def->named.name));
    gti_saver_fields(saver, world, gti_running_fields(), &running->state, world->clock.state.now);
    gti_saver_number(saver, value_count);
    for (size_t i = 0; i < value_count; i++) {
        gti_saver_tag(saver, running->inputs->values[i].tag);
        gti_saver_float(saver, running->inputs->values[i].value);
    }
    save_captures(saver, running);
    save_components(saver, running);
}

void gti_effects_save(gti_saver *saver, const gt_world *world) {
    gt_entity next = 0;
    GTI_FOR_ENTITIES (world, entity) {
        size_t count = 0;
        GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
            count += !running->is_replica;
        }
        if (count == 0) {
            continue;
        }
        gti_saver_entity(saver, entity, &next);
        gti_saver_number(saver, count);
        GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
            if (!running->is_replica) {
                save_running(saver, world, running);
            }
        }
    }
}
