/* Executing an effect's modifiers on base values, at once or at a tick. */
#include "effect/run/life.h"

static inline float executed_base(gti_op op, float base, float magnitude) {
    switch (op) {
    case GTI_OP_ADD:
    case GTI_OP_ADD_FINAL:
        return base + magnitude;
    case GTI_OP_MULTIPLY:
    case GTI_OP_MULTIPLY_COMPOUND:
        return base * magnitude;
    case GTI_OP_DIVIDE:
        return base / gti_divisor(magnitude);
    default:
        return magnitude;
    }
}

/* Whether nothing but its own limits has a say in a value, and nothing follows from it. */
static inline bool is_plain_value(const gti_attributes *attributes, const gti_value *value) {
    const gti_attribute_rule *rule = &attributes->plan->rules[value->id];
    return value->flags == 0 && rule->is_plain && rule->on_limit_change != GTI_LIMIT_KEEPS &&
           !gti_may_be_followed(attributes, value->id);
}

GTI_INLINE void write_plain_value(gt_world *world, gt_entity entity, gti_value *value, float base) {
    float previous = value->base;
    value->base = value->current = base;
    if (gti_is_heard(world, entity, GT_EFFECT_ATTRIBUTE_CHANGED) && base != previous) {
        gti_notify_change(
            world, &(gti_attribute_change){entity, value->id, base, previous, base, previous});
    }
}

/* It starts from the base within its limits, so that no hit comes off a part that is not shown. */
GTI_INLINE void execute_modifier(gt_world *world, gt_entity entity, const gti_modifier *modifier,
                                 float magnitude) {
    const gti_attributes *attributes = gti_attributes_of(world);
    const gti_attribute_plan *plan = attributes->plan;
    const gti_entity_page *page = gti_page_of(&world->entities, entity);
    const gti_values *values = gti_page_part(page, entity, GTI_ATTRIBUTE_SUBSYSTEM);
    uint32_t id = modifier->attribute;
    gti_value *value = gti_value_in(values, id);
    bool is_plain = is_plain_value(attributes, value);
    float base = executed_base(
        modifier->op, is_plain ? value->base : gti_within_limits(plan, values, id, value->base),
        magnitude);
    if (is_plain && gti_is_finite(base)) {
        gti_page_stamp(&world->entities, page, entity);
        write_plain_value(world, entity, value, gti_within_limits(plan, values, id, base));
    } else {
        gti_value_set_base(world, entity, id, base);
    }
}

void gti_add_to_base(gt_world *world, gt_entity entity, uint32_t attribute, float amount) {
    execute_modifier(world, entity, &(gti_modifier){.attribute = attribute, .op = GTI_OP_ADD},
                     amount);
}

static GTI_NOINLINE void feed_handler(gt_world *world, const gti_running *running, uint32_t handler,
                                      float amount) {
    gti_request asked = gti_request_like(running, running->target, NULL);
    gti_given given;
    if (running->inputs || gti_container_explicit(running->def->asset_tags) > 0) {
        given = gti_given_in(running->inputs);
        given.labels[1] = gti_explicit_ids(running->def->asset_tags);
        given.grants.count = 0;
        asked.given = &given;
    }
    uint32_t fed_by = gti_moment_of(running).fed_by;
    asked.moment = (gti_moment){amount, 0, fed_by != 0 ? fed_by : running->def->named.id};
    gti_effects_of(world)->executing = NULL;
    if (gti_is_finite(amount)) {
        gti_apply_follow_up(world, running, &asked, handler, NULL);
    } else {
        gti_error_set(&world->error, GT_ERROR_NOT_FINITE,
                      "a magnitude of %s is not a finite number at its stacks",
                      gti_quote_def(running->def).text);
        gti_world_defer_error(world);
    }
    gti_effects_of(world)->executing = running;
}

/* An object form that follows sees the effect's own earlier modifiers. A stored one is up to date.
 */
static GTI_NOINLINE float followed_magnitude(gt_world *world, gti_running *running,
                                             size_t modifier) {
    float magnitude = gti_slots_of(running)[modifier];
    if (running->slot == 0 &&
        gti_magnitude_of(world, running, &running->def->modifiers[modifier].magnitude,
                         &magnitude) != GT_OK) {
        gti_world_defer_error(world);
        return gti_unset_float();
    }
    return magnitude;
}

static void execute_with(gt_world *world, gti_running *running, const float *magnitudes) {
    const gti_effect_def *def = running->def;
    gti_effects *effects = gti_effects_of(world);
    uint32_t stacks = running->state.stacks;
    gti_notify_about(world, running, GT_EFFECT_EXECUTED, NULL);
    effects->executing = running;
    for (size_t i = 0; i < def->modifier_count; i++) {
        const gti_modifier *modifier = &def->modifiers[i];
        float magnitude =
            modifier->magnitude.follows && !modifier->magnitude.formula && gti_is_set(magnitudes[i])
                ? followed_magnitude(world, running, i)
                : magnitudes[i];
        uint32_t handler = gti_attributes_of(world)->plan->rules[modifier->attribute].handler;
        if (!gti_is_set(magnitude)) {
            continue;
        }
        if (GTI_LIKELY(handler == 0)) {
            execute_modifier(world, running->target, modifier,
                             gti_stacked(modifier, magnitude, stacks));
            continue;
        }
        feed_handler(world, running, handler, gti_stacked(modifier, magnitude, stacks));
        if (gti_lost_target(world, running)) {
            effects->executing = NULL;
            return;
        }
    }
    effects->executing = NULL;
    gti_cue(world, running, GT_EFFECT_EXECUTED);
    gti_run_hooks(world, running, NULL, GTI_HOOK_EXECUTED);
}

static GTI_NOINLINE void evaluate_and_execute(gt_world *world, gti_running *running) {
    float magnitudes[GTI_MAX_MODIFIERS];
    gti_world_stamp(world, running->target);
    if (gti_evaluate_tick(world, running, magnitudes) == GT_OK) {
        execute_with(world, running, magnitudes);
    } else {
        gti_world_defer_error(world);
    }
}

void gti_execute(gt_world *world, gti_running *running) {
    if (running->slot != 0 && running->def->has_formulas) {
        evaluate_and_execute(world, running);
    } else {
        execute_with(world, running, gti_slots_of(running));
    }
}

/* The usual tick only adds to one attribute. Its timer's hint is then that attribute's entry. */
static inline bool tick_plainly(gt_world *world, gti_running *running) {
    const gti_attributes *attributes = gti_attributes_of(world);
    gti_value *value = running->timer.hint;
    if (!value || !is_plain_value(attributes, value)) {
        return false;
    }
    const gti_limit *limits = attributes->plan->rules[value->id].limits;
    const gti_values *values = (limits[0].attribute | limits[1].attribute) != 0
                                   ? gti_values_of(world, running->target)
                                   : NULL;
    float base = value->base + gti_slots_of(running)[0] * (float)running->state.stacks;
    if (!gti_is_finite(base)) {
        return false;
    }
    gti_notify_about(world, running, GT_EFFECT_EXECUTED, NULL);
    gti_effects_of(world)->executing = running;
    write_plain_value(world, running->target, value,
                      gti_within_limits(attributes->plan, values, value->id, base));
    gti_effects_of(world)->executing = NULL;
    return true;
}

static GTI_NOINLINE void tick(gt_world *world, gti_running *running) {
    if (running->def->ticks_plainly) {
        running->timer.hint = gti_value_in(gti_values_of(world, running->target),
                                           running->def->modifiers[0].attribute);
        gti_effect_lists_of(world, running->target)->has_hints = true;
    }
    gti_execute(world, running);
}

void gti_forget_ticked_values(gt_world *world, gt_entity entity) {
    gti_effect_lists *lists = gti_effect_lists_of(world, entity);
    if (lists && lists->has_hints) {
        lists->has_hints = false;
        GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
            running->timer.hint = NULL;
        }
    }
}

void gti_effects_on_timer(gt_world *world, gti_timer *timer) {
    gti_running *running = (gti_running *)timer;
    if (running->state.next_tick > running->state.expires) {
        gti_expire(world, running);
        return;
    }
    gt_time period = gti_period_of(running);
    running->state.next_tick += period;
    if (running->state.next_tick <= running->state.expires) {
        gti_timer_repeat(world, &world->clock, timer, running->target, running->state.next_tick,
                         period);
    } else {
        gti_schedule(world, running);
    }
    gti_world_stamp(world, running->target);
    if (running->state.is_on && !tick_plainly(world, running)) {
        tick(world, running);
    }
}
