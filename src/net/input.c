#include "net/input.h"

void gti_input_set_context(gti_input *input, gt_payload context) {
    input->has_context = context.type.name != NULL;
    input->context_size = (uint8_t)context.type.size;
    if (context.type.name) {
        memcpy(input->context.type, context.type.name, strlen(context.type.name) + 1);
        memcpy(input->context.data, context.type.size > 0 ? context.data : "", context.type.size);
    }
}

void gti_put_input(gti_out *out, const gti_input *input) {
    gti_put_number(out, input->number, GTI_BYTE_GROUP);
    gti_put_number(out, input->seen, GTI_BYTE_GROUP);
    gti_put_number(out, (uint64_t)input->time, GTI_BYTE_GROUP);
    gti_put_bits(out, input->kind, 2);
    gti_put_number(out, input->entity, GTI_ENTITY_GROUP);
    gti_put_number(out, input->name, GTI_NAME_GROUP);
    if (input->name == 0) {
        gti_put_text(out, gti_span_of(input->spelling));
    }
    gti_put_number(out, input->target_count, GTI_TINY_GROUP);
    for (size_t i = 0; i < input->target_count; i++) {
        gti_put_number(out, input->targets[i], GTI_ENTITY_GROUP);
    }
    gti_put_context(out, gti_context_of_input(input));
}

void gti_get_input(gti_in *in, gti_input *input) {
    input->number = gti_get_count(in, GTI_BYTE_GROUP, UINT32_MAX - 1);
    input->seen = gti_get_count(in, GTI_BYTE_GROUP, UINT32_MAX);
    input->time = (gt_time)gti_get_number(in, GTI_BYTE_GROUP, GTI_LAST_NET_TIME);
    input->kind = (gti_input_kind)gti_get_bits(in, 2);
    gti_in_expect(in, input->kind <= GTI_INPUT_CANCEL, "an input is of no known kind");
    input->entity = gti_get_count(in, GTI_ENTITY_GROUP, GT_MAX_ENTITIES - 1);
    input->name = gti_get_count(in, GTI_NAME_GROUP, UINT32_MAX);
    if (input->name == 0) {
        gti_get_text(in, input->spelling, sizeof input->spelling);
    }
    input->target_count = gti_get_count(in, GTI_TINY_GROUP, GT_MAX_INPUT_TARGETS);
    for (size_t i = 0; i < input->target_count; i++) {
        input->targets[i] = gti_get_count(in, GTI_ENTITY_GROUP, GT_MAX_ENTITIES - 1);
    }
    gt_payload context = gti_get_context(in, &input->context);
    input->has_context = context.type.name != NULL;
    input->context_size = (uint8_t)context.type.size;
}

gt_time gti_wait_for_charge(const gt_world *world, gt_entity entity, const gti_ability_def *def) {
    gt_time now = world->clock.state.now;
    gti_spent spent = gti_spent_of(world, gti_owner_of(world, entity), def);
    return spent.next && spent.count >= def->charges
               ? gti_time_until(
                     now, gti_world_time_of(gti_own_clock_of(world, entity), now, spent.next->due))
               : 0;
}

void gti_steer_by_input(gt_world *world, gti_input_kind kind, gt_entity entity, uint32_t ability) {
    if (kind == GTI_INPUT_RELEASE) {
        gti_release_runs(world, entity, ability);
    } else {
        gti_end_runs(world, entity, ability, "the player cancelled it");
    }
}
