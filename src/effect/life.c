/* What happens to an instance once it is applied: executing, switching, and removal. */
#include "effect/state.h"

static float executed_base(gti_op op, float base, float magnitude) {
    switch (op) {
    case GTI_OP_ADD:
    case GTI_OP_ADD_FINAL:
        return base + magnitude;
    case GTI_OP_MULTIPLY:
    case GTI_OP_MULTIPLY_COMPOUND:
        return base * magnitude;
    case GTI_OP_DIVIDE:
        return gti_is_about_zero(magnitude) ? base : base / magnitude;
    case GTI_OP_OVERRIDE:
        break;
    }
    return magnitude;
}

void gti_instance_execute(gti_instance *instance) {
    gt_world *world = instance->world;
    const gti_effect_def *def = instance->def;
    gti_actor *actor = instance->actor ? instance->actor : gti_actor_of(world, instance->target);
    if (gti_effects_are_heard(world)) {
        gti_notify_about(instance, GT_EFFECT_EXECUTED, NULL);
    }
    gti_effects_of(world)->executing = instance;
    for (size_t i = 0; i < def->modifier_count; i++) {
        const gti_modifier *modifier = &def->modifiers[i];
        /* A stored instance is kept up to date; an instant one sees its own earlier modifiers here.
         */
        if (!instance->actor && modifier->magnitude.follows &&
            gti_magnitude_of(instance, &modifier->magnitude, &instance->magnitudes[i],
                             &world->error) != GT_OK) {
            gti_world_defer_error(world);
            continue;
        }
        float base = actor->values.items[modifier->attribute - 1].base;
        gti_attribute_set_base(
            world, actor, modifier->attribute,
            executed_base(modifier->op, base, gti_stacked_magnitude(instance, i)));
    }
    gti_effects_of(world)->executing = NULL;
    if (def->has_executed_hook) {
        gti_run_hooks(instance, NULL, GTI_HOOK_EXECUTED);
    }
}

/* Lists a step for each of `tags` that is not in `except`. Both may be NULL. */
static bool list_steps(gt_world *world, const gt_container *tags, const gt_container *except,
                       int32_t amount) {
    for (size_t i = 0; tags && i < gt_container_count(tags); i++) {
        gt_tag tag = gt_container_at(tags, i);
        if (!(except && gt_container_has_exact(except, tag)) &&
            !GTI_PUSH(&world->registry->allocator, &gti_effects_of(world)->steps,
                      (gti_change){.id = (uint16_t)tag.id, .amount = amount})) {
            return false;
        }
    }
    return true;
}

bool gti_reserve_grant(gt_world *world, const gt_container *tags) {
    size_t count = tags ? gt_container_count(tags) : 0;
    return GTI_RESERVE_TOTAL(&world->registry->allocator, &gti_effects_of(world)->steps, count);
}

static gt_status change_granted_tags(gti_instance *instance, const gt_container *tags,
                                     bool is_trial) {
    gt_world *world = instance->world;
    gti_change_list *steps = &gti_effects_of(world)->steps;
    steps->count = 0;
    if (!gti_reserve_grant(world, tags) || !list_steps(world, tags, instance->granted, 1) ||
        !list_steps(world, instance->granted, tags, -1)) {
        return gti_fail_memory(&world->error);
    }
    gti_edit edit = {.entity = instance->target,
                     .count = steps->count,
                     .is_trial = is_trial,
                     .cannot_fail = !tags};
    return steps->count > 0 ? gti_world_edit(world, &edit, 1, steps->items) : GT_OK;
}

gt_status gti_instance_try_grant(gti_instance *instance) {
    return change_granted_tags(instance, instance->def->target_tags, true);
}

bool gti_instance_grant(gti_instance *instance, const gt_container *tags) {
    if (change_granted_tags(instance, tags, false) != GT_OK) {
        gti_world_defer_error(instance->world);
        return false;
    }
    instance->granted = tags;
    return true;
}

static void notify_off(const gti_instance *instance) {
    if (gti_effects_are_heard(instance->world)) {
        char reason[GTI_REASON_SIZE];
        gti_text text = gti_text_over(reason, sizeof reason);
        gti_text_add_why_off(&text, instance);
        gti_notify_about(instance, GT_EFFECT_INHIBITED, gti_text_span(&text).text);
    }
}

static void resume_period(gti_instance *instance) {
    gt_world *world = instance->world;
    gti_effects *effects = gti_effects_of(world);
    if (instance->def->period == 0 || instance->def->on_uninhibit == GTI_UNINHIBIT_KEEP) {
        return;
    }
    instance->next_tick = gti_first_tick(instance, effects->state.now);
    gti_schedule(&effects->state, instance);
    world->events.has_run_away = world->events.has_run_away || effects->depth >= GT_MAX_GENERATIONS;
    if (instance->def->on_uninhibit == GTI_UNINHIBIT_EXECUTE && !world->events.has_run_away) {
        effects->depth++;
        gti_instance_execute(instance);
        effects->depth--;
    }
}

void gti_instance_update(gti_instance *instance) {
    bool was_starting = instance->is_starting;
    bool on = instance->off == 0;
    instance->is_starting = false;
    if (!instance->actor || (on == instance->is_on && !was_starting)) {
        return;
    }
    gti_events_blame(&instance->world->events, instance->def->named.name);
    if (!on) {
        notify_off(instance);
    } else if (!was_starting) {
        gti_notify_about(instance, GT_EFFECT_UNINHIBITED, NULL);
    }
    instance->is_on = gti_instance_grant(instance, on ? instance->def->target_tags : NULL) && on;
    gti_instance_touch(instance);
    gti_attributes_settle(instance->world);
    if (instance->is_on && !was_starting) {
        resume_period(instance);
    }
}

void gti_instance_remove(gti_instance *instance, bool has_expired, const char *reason) {
    if (!instance->actor) {
        return;
    }
    gt_world *world = instance->world;
    instance->pins++;
    instance->has_expired = has_expired;
    instance->birth = gti_record_of(world, instance->target)->birth;
    instance->is_on = false;
    gti_events_blame(&world->events, instance->def->named.name);
    gti_notify_about(instance, has_expired ? GT_EFFECT_EXPIRED : GT_EFFECT_REMOVED, reason);
    gti_instance_touch(instance);
    gti_instance_unstore(&gti_effects_of(world)->state, instance);
    gti_instance_grant(instance, NULL);
    gti_attributes_settle(world);
    gti_run_hooks(instance, NULL, GTI_HOOK_REMOVED);
    gti_instance_unpin(instance);
}

void gti_remove_matching(gt_world *world, gt_entity entity, const gt_effect_match *match,
                         const gti_instance *except, const char *reason) {
    const gti_actor *actor = gti_actor_of(world, entity);
    /* What the removals apply is not removed in turn. */
    uint64_t newest = gti_effects_of(world)->state.last_id;
    for (gti_instance *at = actor ? actor->effects.first : NULL; at && at->id <= newest;) {
        at->pins++;
        if (at != except && gti_effect_matches(at->def, match)) {
            gti_instance_remove(at, false, reason);
        }
        gti_instance *next = gti_instance_after(at, GTI_ON_TARGET);
        gti_instance_unpin(at);
        at = next;
    }
}

gt_status gt_world_remove_effect(gt_world *world, gt_active_effect active) {
    gti_instance *instance = gti_instance_find(world, active);
    gti_world_enter(world);
    if (instance) {
        gti_instance_remove(instance, false, NULL);
    }
    return gti_world_leave(world, GT_OK);
}

gt_status gt_world_dispel(gt_world *world, gt_entity entity, gt_effect effect) {
    gt_status status = gti_check_effects(world);
    status = status != GT_OK ? status : gti_check_entity(entity, &world->error);
    status = status != GT_OK ? status : gti_check_effect(world, effect);
    if (status != GT_OK) {
        return status;
    }
    gti_world_enter(world);
    gti_remove_matching(world, entity, &(gt_effect_match){.effect = effect.id}, NULL,
                        "it was dispelled");
    return gti_world_leave(world, GT_OK);
}
