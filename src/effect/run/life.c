/* What happens to an effect once it is applied: executing, switching, ticks and removal. */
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
           attributes->follower_count == 0;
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

void gti_execute(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    gti_effects *effects = gti_effects_of(world);
    gti_notify_about(world, running, GT_EFFECT_EXECUTED, NULL);
    effects->executing = running;
    for (size_t i = 0; i < def->modifier_count; i++) {
        const gti_modifier *modifier = &def->modifiers[i];
        /* A stored effect is kept up to date; an instant one sees its own earlier modifiers here.
         */
        if (modifier->magnitude.follows && !running->is_stored &&
            gti_magnitude_of(world, running, &modifier->magnitude,
                             &gti_magnitudes_of(running)[i]) != GT_OK) {
            gti_world_defer_error(world);
            continue;
        }
        execute_modifier(world, running->target, modifier, gti_stacked_magnitude(running, i));
    }
    effects->executing = NULL;
    gti_cue(world, running, GT_EFFECT_EXECUTED);
    gti_run_hooks(world, running, NULL, GTI_HOOK_EXECUTED);
}

/* Lists a step for each of `tags` that is not in `except`. Both may be NULL. */
static bool list_steps(gt_world *world, const gt_container *tags, const gt_container *except,
                       int32_t amount) {
    for (size_t i = 0; tags && i < gti_container_explicit(tags); i++) {
        uint16_t id = gti_container_ids(tags)[i];
        if (!(except && gt_container_has_exact(except, (gt_tag){id})) &&
            !GTI_PUSH(gti_world_allocator(world), &gti_effects_of(world)->steps,
                      (gti_change){.id = id, .amount = amount})) {
            return false;
        }
    }
    return true;
}

gt_status gti_change_grants(gt_world *world, gt_entity target, const gt_container *from,
                            const gt_container *to) {
    gti_change_list *steps = &gti_effects_of(world)->steps;
    steps->count = 0;
    if (!list_steps(world, to, from, 1) || !list_steps(world, from, to, -1)) {
        return gti_fail_memory(&world->error);
    }
    gti_edit edit = {.entity = target, .count = steps->count};
    return steps->count == 0   ? GT_OK
           : steps->count == 1 ? gti_world_change_one(world, target, steps->items[0], !to)
                               : gti_world_edit(world, (gti_edits){&edit, 1, steps->items, !to});
}

gt_status gti_try_grants(gt_world *world, const gti_running *running) {
    gti_change_list *steps = &gti_effects_of(world)->steps;
    steps->count = 0;
    if (!list_steps(world, running->def->target_tags, NULL, 1)) {
        return gti_fail_memory(&world->error);
    }
    gti_edit edit = {.entity = running->target, .count = steps->count};
    gti_edits trial = {&edit, steps->count > 0, steps->items, false};
    gt_status status = gti_edits_stage(world, trial);
    if (status == GT_OK) {
        gti_edits_cancel(world, trial);
    }
    return status;
}

static GTI_NOINLINE void notify_off(gt_world *world, const gti_running *running) {
    char reason[GTI_REASON_SIZE];
    gti_text text = gti_text_over(reason, sizeof reason);
    gti_text_add_why_off(&text, world, running);
    gti_notify_heard(world, running, GT_EFFECT_INHIBITED, gti_text_span(&text).text);
}

static void resume_period(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    if (def->period == 0 || def->on_uninhibit == GTI_UNINHIBIT_KEEP) {
        return;
    }
    running->state.next_tick = gti_first_tick(world, running);
    gti_schedule(world, running);
    gti_causes *causes = &world->events.causes;
    if (def->on_uninhibit != GTI_UNINHIBIT_EXECUTE) {
        return;
    }
    if (gti_cause_begin_uncut(world, causes, running->target, 0, def->named.name) == GT_OK) {
        gti_execute(world, running);
        gti_cause_end(causes);
    } else {
        gti_world_defer_error(world);
    }
}

void gti_update_switch(gt_world *world, gti_running *running) {
    bool was_starting = running->is_starting;
    bool was_on = running->state.is_on;
    bool on = running->state.inhibited_by == 0;
    running->is_starting = false;
    if (!running->is_stored || running->is_replica || (on == was_on && !was_starting)) {
        return;
    }
    if (!on && gti_is_heard(world, running->target, GT_EFFECT_INHIBITED)) {
        notify_off(world, running);
    } else if (on && !was_starting) {
        gti_notify_about(world, running, GT_EFFECT_UNINHIBITED, NULL);
    }
    const gt_container *tags = running->def->target_tags;
    if (gti_change_grants(world, running->target, was_on ? tags : NULL, on ? tags : NULL) !=
        GT_OK) {
        gti_world_defer_error(world);
        on = false;
    }
    running->state.is_on = on;
    if (on != was_on) {
        gti_cue(world, running, on ? GT_EFFECT_ADDED : GT_EFFECT_REMOVED);
    }
    gti_running_settle(world, running);
    if (on && !was_starting) {
        resume_period(world, running);
    }
}

static void take_away(gt_world *world, gti_running *running, const char *reason) {
    gti_notify_about(world, running, running->has_expired ? GT_EFFECT_EXPIRED : GT_EFFECT_REMOVED,
                     reason);
    gti_unstore(world, running);
    if (running->state.is_on) {
        gti_cue(world, running, GT_EFFECT_REMOVED);
    }
}

void gti_remove(gt_world *world, gti_running *running, bool has_expired, const char *reason) {
    if (!running->is_stored || running->is_replica) {
        return;
    }
    running->has_expired = has_expired;
    take_away(world, running, reason);
    if (running->state.is_on) {
        gti_change_grants(world, running->target, running->def->target_tags, NULL);
    }
    running->state.is_on = false;
    gti_running_settle(world, running);
    gti_run_hooks(world, running, NULL, GTI_HOOK_REMOVED);
    gti_running_discard(world, running);
}

void gti_orphan(gt_world *world, gti_running *running, const char *reason) {
    take_away(world, running, reason);
    running->state.is_on = false;
    running->cause = gti_cause_keep(&world->events.causes);
    gti_queue_push(world, &gti_effects_of(world)->orphans, running);
    gti_events_note_work(&world->events, GTI_EFFECT_SUBSYSTEM);
}

void gti_effects_forget(gt_world *world, gt_entity entity) {
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        gti_orphan(world, running, "its target was despawned");
    }
}

/* Runs hooks as a link of their own, so that hooks cannot apply and despawn for ever. */
static void run_late_hooks(gt_world *world, gti_running *running, gti_hook_kind kind) {
    gti_causes *causes = &world->events.causes;
    bool is_linked =
        gti_cause_begin(world, causes, running->target, 0, running->def->named.name) == GT_OK;
    if (!is_linked) {
        gti_world_defer_error(world);
    }
    if (kind == GTI_HOOK_ADDED) {
        gti_run_added_hooks(world, running);
    } else {
        gti_run_hooks(world, running, NULL, kind);
    }
    if (is_linked) {
        gti_cause_end(causes);
    }
}

bool gti_effects_before_events(gt_world *world) {
    gti_effects *effects = gti_effects_of(world);
    gti_running *orphan = gti_queue_pop(world, &effects->orphans);
    if (orphan) {
        world->events.causes.current = orphan->cause;
        run_late_hooks(world, orphan, GTI_HOOK_REMOVED);
        gti_running_discard(world, orphan);
        return true;
    }
    if (effects->next_arrival < effects->arrivals.count) {
        gti_running *replica =
            gti_running_find(world, effects->arrivals.items[effects->next_arrival++]);
        if (replica) {
            run_late_hooks(world, replica, GTI_HOOK_ADDED);
        }
        return true;
    }
    effects->arrivals.count = effects->next_arrival = 0;
    gti_free_discarded(world);
    return false;
}

void gti_effects_react(gt_world *world, gt_entity entity) {
    const gti_causes *causes = &world->events.causes;
    GTI_FOR_RUNNING (world, running, entity, GTI_ATTENTIVE) {
        uint16_t before = running->watch_answers;
        if (!running->is_stored || running->is_replica ||
            ((running->watch_answers = gti_watch_answers(world, running)) == before &&
             !running->has_seen_others)) {
            continue;
        }
        running->has_seen_others = false;
        if (!gti_cause_is_cut(causes) || !gti_cause_involves(causes, running->def->named.name)) {
            run_late_hooks(world, running, GTI_HOOK_WATCHED);
        }
    }
}

static GTI_NOINLINE void expire(gt_world *world, gti_running *running) {
    const gti_stacking *stacking = &running->def->stacking;
    if (stacking->expiry == GTI_EXPIRE_ALL ||
        (stacking->expiry == GTI_EXPIRE_ONE && running->state.stacks == 1)) {
        gti_remove(world, running, true, NULL);
        return;
    }
    running->state.expires = gti_time_after(running->state.expires, running->def->duration);
    gti_schedule(world, running);
    if (stacking->expiry == GTI_EXPIRE_ONE) {
        running->state.stacks--;
        gti_notify_about(world, running, GT_EFFECT_STACKS_CHANGED, NULL);
    }
    gti_running_settle(world, running);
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
    float base = value->base + gti_magnitudes_of(running)[0] * (float)running->state.stacks;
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
        expire(world, running);
        return;
    }
    running->state.next_tick += running->def->period;
    if (running->state.next_tick <= running->state.expires) {
        gti_timer_repeat(world, &world->clock, timer, running->def->period);
    } else {
        gti_schedule(world, running);
    }
    gti_world_stamp(world, running->target);
    if (running->state.is_on && !tick_plainly(world, running)) {
        tick(world, running);
    }
}

void gti_remove_matching(gt_world *world, gt_entity entity, const gt_effect_match *match,
                         const gti_running *except, const char *reason) {
    /* What the removals apply is not removed in turn. */
    uint64_t newest = world->clock.state.last_id;
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        if (running->state.id > newest) {
            break;
        }
        if (running != except && gti_effect_matches(running->def, match)) {
            gti_remove(world, running, false, reason);
        }
    }
}

gt_status gt_world_remove_effect(gt_world *world, gt_active_effect active) {
    gti_running *running = gti_running_find(world, active);
    if (!running) {
        return GT_OK;
    }
    gti_world_enter(world);
    gti_remove(world, running, false, NULL);
    return gti_world_leave(world, GT_OK);
}

gt_status gt_world_dispel(gt_world *world, gt_entity entity, gt_effect effect) {
    gt_status status = gti_check_target(world, entity, GTI_EFFECTS, effect.id);
    if (status != GT_OK) {
        return status;
    }
    gti_world_enter(world);
    gti_remove_matching(world, entity, &(gt_effect_match){.effect = effect.id}, NULL,
                        "it was dispelled");
    return gti_world_leave(world, GT_OK);
}
