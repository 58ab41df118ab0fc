/* Applying an effect: the checks, and then executing, adding or stacking. */
#include "effect/state.h"

enum {
    /* Effects that each apply several others can branch for ever within the limit of depth. */
    MOST_BRED_EFFECTS = 4096,
    MOST_NESTED_APPLICATIONS = 1 << 20,
    USUAL_EVENTS = 8
};

static void refuse(const gti_instance *application, gt_application *result, gt_outcome outcome,
                   const gti_instance *by, const char *reason) {
    result->outcome = outcome;
    result->active.id = by ? by->id : 0;
    gti_text text = gti_text_over(result->reason, sizeof result->reason);
    if (outcome == GT_REFUSED_IMMUNE) {
        gti_text_printf(&text, "%s makes the target immune", by->def->named.name);
    }
    gti_text_add(&text, reason);
    gti_text_finish(&text);
    gti_notify(application->world,
               (gt_effect_event){.kind = outcome == GT_REFUSED_IMMUNE ? GT_EFFECT_IMMUNE
                                                                      : GT_EFFECT_REFUSED,
                                 .target = application->target,
                                 .source = application->source,
                                 .effect = {application->def->named.id},
                                 .active = result->active},
               result->reason);
}

static const gti_instance *find_immunity(const gti_instance *application) {
    const gti_actor *actor = gti_actor_of(application->world, application->target);
    if (!actor || actor->immunity_count == 0) {
        return NULL;
    }
    for (const gti_instance *at = actor->effects.first; at; at = at->links[GTI_ON_TARGET].next) {
        for (size_t i = 0; at->is_on && i < at->def->component_count; i++) {
            gti_call call;
            if (at->def->components[i].type->desc.blocks_effect &&
                gti_call_open(&call, at, i)
                    ->blocks_effect(&call.hook, (gt_effect){application->def->named.id})) {
                return at;
            }
        }
    }
    return NULL;
}

/* Sets the outcome, unless a magnitude fails. */
static gt_status check_application(const gti_instance *application, gt_application *result) {
    const gti_instance *immunity = find_immunity(application);
    if (immunity) {
        refuse(application, result, GT_REFUSED_IMMUNE, immunity, NULL);
        return GT_OK;
    }
    for (size_t i = 0; i < application->def->component_count; i++) {
        gti_call call;
        const gt_component_desc *hooks = gti_call_open(&call, application, i);
        call.hook.state = NULL;
        call.is_check = true;
        bool allows = !hooks->can_apply || hooks->can_apply(&call.hook);
        if (call.failure != GT_OK) {
            return call.failure;
        }
        if (!allows) {
            char reason[GTI_REASON_SIZE];
            gti_text text = gti_text_over(reason, sizeof reason);
            gti_text_printf(&text, "%s: %s", hooks->name,
                            call.reason[0] ? call.reason : "it said no");
            refuse(application, result, GT_REFUSED_COMPONENT, NULL, gti_text_span(&text).text);
            return GT_OK;
        }
    }
    result->outcome = GT_APPLIED;
    return GT_OK;
}

static gti_instance *find_stack(const gti_instance *application) {
    const gti_stacking *stacking = &application->def->stacking;
    const gti_actor *actor =
        stacking->is_enabled ? gti_actor_of(application->world, application->target) : NULL;
    gti_instance *at = actor ? actor->effects.first : NULL;
    while (at && (at->def->named.id != application->def->named.id ||
                  (stacking->by_source && at->source != application->source))) {
        at = at->links[GTI_ON_TARGET].next;
    }
    return at;
}

static void renew_stack(gti_instance *stack) {
    gti_effect_state *state = &gti_effects_of(stack->world)->state;
    const gti_stacking *stacking = &stack->def->stacking;
    if (stacking->duration != GTI_DURATION_KEEP) {
        stack->expires =
            gti_time_after(stacking->duration == GTI_DURATION_EXTEND ? stack->expires : state->now,
                           stack->def->duration);
    }
    if (!stacking->keeps_period) {
        stack->next_tick = gti_first_tick(stack, state->now);
    }
    gti_schedule(state, stack);
    if (stack->stacks < stacking->limit) {
        stack->stacks++;
        gti_notify_about(stack, GT_EFFECT_STACKS_CHANGED, NULL);
    }
    gti_instance_touch(stack);
    gti_attributes_settle(stack->world);
}

static void apply_onto(gti_instance *stack, const gti_instance *application,
                       gt_application *result) {
    const gti_stacking *stacking = &stack->def->stacking;
    bool overflows = stack->stacks >= stacking->limit;
    bool is_denied = overflows && stacking->denies_overflow;
    result->active.id = stack->id;
    stack->pins++;
    if (is_denied) {
        refuse(application, result, GT_REFUSED_STACK_FULL, stack, "its stack is at the limit");
    } else {
        renew_stack(stack);
        gti_notify_about(stack, GT_EFFECT_APPLIED, NULL);
    }
    if (overflows) {
        gti_apply_inherited(application, stacking->on_overflow);
    }
    if (!is_denied) {
        gti_run_hooks(stack, application, GTI_HOOK_APPLIED);
    } else if (stacking->clears_on_overflow) {
        gti_instance_remove(stack, false, "its stack overflowed");
    }
    gti_instance_unpin(stack);
}

/* Does all that can fail on the way to executing or adding, or nothing. */
static gt_status prepare_entities(gti_instance *instance) {
    gt_world *world = instance->world;
    gti_effect_state *state = &gti_effects_of(world)->state;
    bool is_stored = instance->def->duration != 0;
    gti_edit edits[2] = {{.entity = instance->target}, {.entity = instance->source}};
    size_t count =
        instance->source != instance->target && instance->source != GT_ENTITY_NONE ? 2 : 1;
    bool had_actor[2] = {false, false};
    bool ok =
        !is_stored || (gti_state_reserve(world, state) && gti_instance_watch(instance, instance));
    bool all_live = true;
    for (size_t i = 0; i < count; i++) {
        had_actor[i] = gti_actor_of(world, edits[i].entity) != NULL;
        ok = ok && gti_actor_make(world, state, edits[i].entity);
        all_live = all_live && gt_world_is_alive(world, edits[i].entity);
    }
    gt_status status =
        ok ? gti_check_follow_cycle(instance, &world->error) : gti_fail_memory(&world->error);
    status = status != GT_OK || !is_stored ? status : gti_instance_try_grant(instance);
    status = status != GT_OK || all_live ? status : gti_world_edit(world, edits, count, NULL);
    for (size_t i = 0; status != GT_OK && i < count; i++) {
        if (!had_actor[i] && gti_actor_of(world, edits[i].entity)) {
            gti_actor_free(world, state, gti_actor_of(world, edits[i].entity));
        }
    }
    return status;
}

static void add_instance(gti_instance *instance) {
    gti_effect_state *state = &gti_effects_of(instance->world)->state;
    instance->id = ++state->last_id;
    instance->expires = gti_time_after(state->now, instance->def->duration);
    instance->next_tick = gti_first_tick(instance, state->now);
    instance->is_starting = true;
    gti_instance_store(state, instance);
    gti_world_note_change(instance->world, instance->target);
    gti_notify_about(instance, GT_EFFECT_ADDED, NULL);
    gti_run_added_hooks(instance);
    gti_instance_update(instance);
}

/* The checks ran hooks, which may have changed what it follows. */
static gt_status follow_afresh(gti_instance *instance) {
    const gti_effect_def *def = instance->def;
    gt_status status = GT_OK;
    for (size_t i = 0; def->follows && status == GT_OK && i < def->modifier_count; i++) {
        if (def->modifiers[i].magnitude.follows) {
            status = gti_magnitude_of(instance, &def->modifiers[i].magnitude,
                                      &instance->magnitudes[i], &instance->world->error);
        }
    }
    return status;
}

static gt_status carry_out(gti_instance *instance, gt_application *result) {
    gt_world *world = instance->world;
    gti_instance *stack = find_stack(instance);
    gt_status status = GT_OK;
    if (!stack) {
        status = follow_afresh(instance);
        status = status != GT_OK ? status : prepare_entities(instance);
    } else if (instance->source != GT_ENTITY_NONE && !gt_world_is_alive(world, instance->source)) {
        status = gt_world_spawn_at(world, instance->source);
    }
    if (status != GT_OK) {
        return status;
    }
    instance->birth = gti_record_of(world, instance->target)->birth;
    if (stack) {
        apply_onto(stack, instance, result);
        return GT_OK;
    }
    if (instance->def->duration == 0) {
        gti_instance_execute(instance);
    } else {
        add_instance(instance);
    }
    result->active.id = instance->id;
    gti_notify_about(instance, GT_EFFECT_APPLIED, NULL);
    gti_run_hooks(instance, NULL, GTI_HOOK_APPLIED);
    if (instance->def->period > 0 && instance->def->executes_on_apply && instance->is_on) {
        gti_instance_execute(instance);
    }
    return GT_OK;
}

/* Applies an effect like an application that is under way, or another that was filled in. */
static gt_status apply_like(const gti_instance *like, gt_effect effect, gt_application *result) {
    gt_world *world = like->world;
    gti_effects *effects = gti_effects_of(world);
    const gti_effect_def *def = gti_def(effects->library, GTI_EFFECTS, effect.id);
    gti_events *events = &world->events;
    if (!events->has_run_away && effects->depth > 0 &&
        ++events->nested_calls > MOST_NESTED_APPLICATIONS) {
        events->has_flooded = true;
        events->flood_size = MOST_NESTED_APPLICATIONS;
    }
    events->has_run_away =
        events->has_run_away || events->has_flooded || effects->depth >= GT_MAX_GENERATIONS;
    if (events->has_run_away) {
        return gti_fail_runaway(world);
    }
    gti_events_blame(events, def->named.name);
    bool has_room = gti_notices_reserve(world, USUAL_EVENTS + 2 * def->modifier_count);
    gti_instance *instance =
        has_room ? gti_instance_make(world, def, like->values, like->value_count) : NULL;
    if (!instance) {
        return gti_fail_memory(&world->error);
    }
    instance->target = like->target;
    instance->source = like->source;
    instance->level = like->level;
    uint64_t random = effects->state.random;
    gt_status status = GT_OK;
    effects->depth++;
    for (size_t i = 0; status == GT_OK && i < def->modifier_count; i++) {
        status = gti_magnitude_of(instance, &def->modifiers[i].magnitude, &instance->magnitudes[i],
                                  &world->error);
    }
    status = status != GT_OK ? status : check_application(instance, result);
    status =
        status != GT_OK || result->outcome != GT_APPLIED ? status : carry_out(instance, result);
    effects->depth--;
    if (status != GT_OK) {
        effects->state.random = random;
        *result = (gt_application){0};
    }
    gti_instance_unpin(instance);
    return status;
}

void gti_apply_inherited(const gti_instance *like, const gt_effect_list *list) {
    gt_world *world = like->world;
    gti_instance request = *like;
    for (size_t i = 0; list && !like->is_replica && i < list->count; i++) {
        if (gti_instance_lost_target(like) ||
            !gti_def_or_null(gti_effects_of(world)->library, GTI_EFFECTS, list->effects[i].id)) {
            return;
        }
        /* Generations restart at each event, so they cannot stop effects that multiply in time. */
        const gti_actor *actor = gti_actor_of(world, request.target);
        if (actor && actor->effect_count >= MOST_BRED_EFFECTS) {
            gti_error_set(&world->error, GT_ERROR_LOOP,
                          "%s keeps applying effects to entity %u, which has %d already",
                          gti_quote_def(like->def).text, (unsigned)request.target,
                          MOST_BRED_EFFECTS);
            gti_world_defer_error(world);
            return;
        }
        request.source = gt_world_is_alive(world, request.source) ? request.source : GT_ENTITY_NONE;
        gt_application result = {0};
        if (apply_like(&request, list->effects[i], &result) != GT_OK) {
            gti_world_defer_error(world);
        }
    }
}

static gt_status check_request(gt_world *world, const gti_instance *request, gt_effect effect,
                               const gt_apply_desc *desc) {
    gt_status status = gti_check_effects(world);
    status = status != GT_OK ? status : gti_check_entity(request->target, &world->error);
    status = status != GT_OK ? status : gti_check_entity(request->source, &world->error);
    status = status != GT_OK ? status : gti_check_effect(world, effect);
    if (status != GT_OK) {
        return status;
    }
    if (desc->value_count > GTI_MAX_CALLER_VALUES || (desc->value_count > 0 && !desc->values)) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "values is NULL, or its count is past the limit of %d",
                        GTI_MAX_CALLER_VALUES);
    }
    bool is_finite = gti_is_finite(desc->level);
    for (size_t i = 0; i < desc->value_count; i++) {
        is_finite = is_finite && gti_is_finite(desc->values[i].value);
        if (gti_tag_id(world->registry, desc->values[i].tag) == 0) {
            return gti_fail_tag(world->registry, desc->values[i].tag, &world->error);
        }
    }
    return is_finite ? GT_OK
                     : gti_fail(&world->error, GT_ERROR_NOT_FINITE,
                                "the level or a caller's value is not a finite number");
}

gt_status gt_world_apply_effect(gt_world *world, gt_entity target, gt_effect effect,
                                gt_entity source, const gt_apply_desc *desc,
                                gt_application *result) {
    gt_application unwanted;
    result = result ? result : &unwanted;
    *result = (gt_application){0};
    gt_apply_desc options;
    gti_instance request = {
        .world = world, .target = target, .source = source != GT_ENTITY_NONE ? source : target};
    gt_status status = GTI_DESC_READ(gt_apply_desc, &options, desc, &world->error);
    status = status != GT_OK ? status : check_request(world, &request, effect, &options);
    if (status != GT_OK) {
        return status;
    }
    request.level = options.level != 0 || options.level_is_set ? options.level : 1;
    request.values = (gt_caller_value *)options.values;
    request.value_count = (uint8_t)options.value_count;
    gti_world_enter(world);
    return gti_world_leave(world, apply_like(&request, effect, result));
}
