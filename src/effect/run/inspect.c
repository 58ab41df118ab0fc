/* Reading a world's running effects. */
#include "effect/run/hooks.h"

static gt_effect_info info_of(const gt_world *world, const gti_running *running) {
    const gti_running_state *state = &running->state;
    gt_time now = world->clock.state.now;
    return (gt_effect_info){.active = {state->id},
                            .time_left = gti_time_until(now, state->expires),
                            .next_tick = gti_time_until(now, state->next_tick <= state->expires
                                                                 ? state->next_tick
                                                                 : GT_TIME_NEVER),
                            .effect = {running->def->named.id},
                            .target = running->target,
                            .source = gti_source_of(world, running),
                            .level = state->level,
                            .stacks = state->stacks,
                            .is_on = state->is_on,
                            .is_replica = running->is_replica};
}

bool gt_world_effect_info(const gt_world *world, gt_active_effect active, gt_effect_info *info) {
    const gti_running *running = gti_running_find(world, active);
    if (running) {
        *info = info_of(world, running);
    }
    return running != NULL;
}

size_t gt_world_effects(const gt_world *world, gt_entity entity, gt_effect_info *out,
                        size_t capacity) {
    size_t count = 0;
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        if (count++ < capacity) {
            out[count - 1] = info_of(world, running);
        }
    }
    return count;
}

uint32_t gt_world_stacks(const gt_world *world, gt_entity entity, gt_effect effect) {
    uint32_t stacks = 0;
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        stacks += running->def->named.id == effect.id ? running->state.stacks : 0;
    }
    return stacks;
}

bool gt_world_is_ability_blocked(const gt_world *world, gt_entity entity,
                                 const gt_container *ability_tags) {
    GTI_FOR_RUNNING (world, running, entity, GTI_ATTENTIVE) {
        for (uint32_t asked = running->state.is_on ? running->def->hooks[GTI_HOOK_BLOCKS_ABILITY]
                                                   : 0;
             asked != 0; asked &= asked - 1) {
            gti_call call;
            if (gti_call_open(&call, world, running, gti_lowest_bit(asked))
                    ->blocks_ability(&call.hook, ability_tags)) {
                return true;
            }
        }
    }
    return false;
}

size_t gt_world_granters(const gt_world *world, gt_entity entity, gt_tag tag, gt_active_effect *out,
                         size_t capacity) {
    size_t count = 0;
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        if (running->state.is_on && !running->is_replica &&
            gt_container_has(running->def->target_tags, tag) && count++ < capacity) {
            out[count - 1].id = running->state.id;
        }
    }
    return count;
}
