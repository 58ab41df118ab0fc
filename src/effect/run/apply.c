/* Applying an effect: its magnitudes, the checks, making room, and then executing, adding or
 * stacking. Up to the last step, a failure leaves nothing changed. */
#include "effect/run/life.h"

typedef struct request {
    gt_entity target;
    gti_reference source;
    bool source_is_unborn;
    float level;
    gti_inputs *inputs;
} request;

static GTI_NOINLINE void refuse(gt_world *world, const gti_running *application,
                                gt_application *result, gt_outcome outcome, const gti_running *by,
                                const char *reason) {
    gt_application unwanted;
    result = result ? result : &unwanted;
    result->outcome = outcome;
    result->active.id = by ? by->state.id : 0;
    gti_text text = gti_text_over(result->reason, sizeof result->reason);
    if (outcome == GT_REFUSED_IMMUNE) {
        gti_text_printf(&text, "%s makes the target immune", by->def->named.name);
    }
    gti_text_add(&text, reason);
    gti_text_finish(&text);
    gt_effect_event_kind kind = outcome == GT_REFUSED_IMMUNE ? GT_EFFECT_IMMUNE : GT_EFFECT_REFUSED;
    gt_effect_event *event = gti_is_heard(world, application->target, kind)
                                 ? gti_notify_heard(world, application, kind, result->reason)
                                 : NULL;
    if (event) {
        event->active = result->active;
        event->stacks = 0;
    }
}

static GTI_NOINLINE const gti_running *find_immunity(const gt_world *world,
                                                     const gti_running *application) {
    GTI_FOR_RUNNING (world, running, application->target, GTI_ATTENTIVE) {
        uint32_t asked = running->state.is_on && !running->is_replica
                             ? running->def->hooks[GTI_HOOK_BLOCKS_EFFECT]
                             : 0;
        for (; asked != 0; asked &= asked - 1) {
            gti_call call;
            if (gti_call_open(&call, world, running, gti_lowest_bit(asked))
                    ->blocks_effect(&call.hook, (gt_effect){application->def->named.id})) {
                return running;
            }
        }
    }
    return NULL;
}

static GTI_NOINLINE gt_status ask_components(gt_world *world, const gti_running *application,
                                             gt_application *result, bool *is_refused) {
    for (uint32_t asked = application->def->hooks[GTI_HOOK_CAN_APPLY]; asked != 0;
         asked &= asked - 1) {
        gti_call call;
        const gt_component_desc *hooks =
            gti_call_open(&call, world, application, gti_lowest_bit(asked));
        call.hook.state = NULL;
        call.is_check = true;
        bool allows = hooks->can_apply(&call.hook);
        if (call.failure != GT_OK) {
            return call.failure;
        }
        if (!allows) {
            char reason[GTI_REASON_SIZE];
            gti_text text = gti_text_over(reason, sizeof reason);
            gti_text_printf(&text, "%s: %s",
                            application->def->components[call.component].type->hosted.named.name,
                            call.reason[0] ? call.reason : "it said no");
            refuse(world, application, result, GT_REFUSED_COMPONENT, NULL,
                   gti_text_span(&text).text);
            *is_refused = true;
            break;
        }
    }
    return GT_OK;
}

static inline gt_status check_application(gt_world *world, const gti_running *application,
                                          gt_application *result, bool *is_refused) {
    const gti_effect_lists *lists = gti_effect_lists_of(world, application->target);
    const gti_running *immunity =
        lists && lists->immunity_count > 0 ? find_immunity(world, application) : NULL;
    if (immunity) {
        refuse(world, application, result, GT_REFUSED_IMMUNE, immunity, NULL);
        *is_refused = true;
        return GT_OK;
    }
    return application->def->hooks[GTI_HOOK_CAN_APPLY] != 0
               ? ask_components(world, application, result, is_refused)
               : GT_OK;
}

static inline gt_status work_out_magnitudes(gt_world *world, gti_running *application,
                                            bool only_followers) {
    const gti_effect_def *def = application->def;
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && i < def->modifier_count; i++) {
        if (!only_followers || def->modifiers[i].magnitude.follows) {
            status = gti_magnitude_of(world, application, &def->modifiers[i].magnitude,
                                      &gti_magnitudes_of(application)[i]);
        }
    }
    return status;
}

static bool stack_takes(const gti_running *stack, const gti_running *application) {
    const gti_stacking *stacking = &stack->def->stacking;
    bool is_denied = stack->state.stacks >= stacking->limit && stacking->denies_overflow;
    return !is_denied && stack->def == application->def &&
           (stacking->keep == GTI_KEEP_LATEST ||
            (stacking->keep == GTI_KEEP_HIGHEST && application->state.level >= stack->state.level));
}

/* The target lives. `stack` may be NULL. */
static inline gt_status reserve_for(gt_world *world, const gti_running *application,
                                    const gti_running *stack) {
    const gti_effect_def *def = application->def;
    gt_entity target = application->target;
    bool ok = true;
    if (def->duration != 0) {
        const gti_effect_lists *lists = gti_effect_lists_of(world, target);
        if (!stack && lists && lists->count >= GT_MAX_EFFECTS) {
            return gti_fail(&world->error, GT_ERROR_LIMIT,
                            "%s cannot be applied: entity %u has the limit of %u effects already",
                            gti_quote_def(def).text, (unsigned)target, GT_MAX_EFFECTS);
        }
        ok = gti_store_reserve_on(world, target, def) &&
             (def->watch_count == 0 || gti_events_reserve(world, GTI_USUAL_EVENTS, 0));
    }
    for (size_t i = 0; ok && def->duration == 0 && i < def->modifier_count; i++) {
        ok = gti_value_reserve(world, target, def->modifiers[i].attribute);
    }
    if (!ok || !gti_attributes_reserve_changes(world, target, def->modifier_count) ||
        (def->has_cues &&
         !gti_cues_reserve(world, GTI_USUAL_EVENTS + 2 * gti_container_explicit(def->cues)))) {
        return gti_fail_memory(&world->error);
    }
    return def->follows && def->is_lasting && (!stack || stack_takes(stack, application))
               ? gti_check_follow_cycle(world, application, stack)
               : GT_OK;
}

/* The same, bringing the target and the source to life if all goes well. */
static GTI_NOINLINE gt_status reserve_and_spawn(gt_world *world, gti_running *application,
                                                const gti_running *stack, bool tries_grants) {
    gt_entity source = application->state.source.index;
    bool spawns_source = application->source_is_unborn && source != application->target &&
                         !gti_world_is_gone(world, source);
    gti_edit edits[2] = {{.entity = application->target}, {.entity = source}};
    gti_edits spawns = {edits, spawns_source ? 2 : 1, NULL, false};
    gt_status status = tries_grants ? gti_try_grants(world, application) : GT_OK;
    status = status != GT_OK ? status : gti_edits_stage(world, spawns);
    if (status != GT_OK) {
        return status;
    }
    status = reserve_for(world, application, stack);
    if (status != GT_OK) {
        gti_edits_cancel(world, spawns);
        return status;
    }
    gti_edits_commit(world, spawns);
    if (application->source_is_unborn) {
        application->state.source = gti_reference_to(world, source);
        application->source_is_unborn = false;
    }
    return GT_OK;
}

static void take_application(gt_world *world, gti_running *stack, const gti_running *application) {
    gti_detach(world, stack);
    stack->state.source = application->state.source;
    stack->state.level = application->state.level;
    gti_inputs *old = stack->inputs;
    stack->inputs = gti_inputs_share(application->inputs);
    gti_inputs_release(world, old);
    memcpy(gti_magnitudes_of(stack), gti_magnitudes_of(application),
           stack->def->modifier_count * sizeof(float));
    uint16_t answers = stack->watch_answers;
    gti_attach(world, stack);
    stack->watch_answers = answers;
}

static void renew_stack(gt_world *world, gti_running *stack, const gti_running *application) {
    const gti_stacking *stacking = &stack->def->stacking;
    gti_running_state *state = &stack->state;
    if (stack_takes(stack, application)) {
        take_application(world, stack, application);
    }
    if (stacking->duration != GTI_DURATION_KEEP) {
        state->expires = gti_time_after(
            stacking->duration == GTI_DURATION_EXTEND ? state->expires : world->clock.state.now,
            stack->def->duration);
    }
    if (stacking->restarts_period) {
        state->next_tick = gti_first_tick(world, stack);
    }
    gti_schedule(world, stack);
    if (state->stacks < stacking->limit) {
        state->stacks++;
        gti_notify_about(world, stack, GT_EFFECT_STACKS_CHANGED, NULL);
    }
    gti_running_settle(world, stack);
}

static void apply_onto(gt_world *world, gti_running *stack, const gti_running *application,
                       gt_application *result) {
    const gti_stacking *stacking = &stack->def->stacking;
    bool overflows = stack->state.stacks >= stacking->limit;
    bool is_denied = overflows && stacking->denies_overflow;
    if (is_denied) {
        refuse(world, application, result, GT_REFUSED_STACK_FULL, stack,
               "its stack is at the limit");
    } else {
        renew_stack(world, stack, application);
        gt_effect_event *event = gti_is_heard(world, stack->target, GT_EFFECT_APPLIED)
                                     ? gti_notify_heard(world, stack, GT_EFFECT_APPLIED, NULL)
                                     : NULL;
        if (event) {
            event->source = gti_source_of(world, application);
        }
    }
    if (overflows) {
        gti_apply_inherited(world, application, stacking->on_overflow);
    }
    if (!is_denied) {
        gti_run_hooks(world, stack, application, GTI_HOOK_APPLIED);
    } else if (stacking->clears_on_overflow) {
        gti_remove(world, stack, false, "its stack overflowed");
    }
}

static void start_running(gt_world *world, gti_running *running) {
    running->state.id = ++world->clock.state.last_id;
    running->state.expires = gti_time_after(world->clock.state.now, running->def->duration);
    running->state.next_tick = gti_first_tick(world, running);
    gti_store(world, running);
    gti_notify_about(world, running, GT_EFFECT_ADDED, NULL);
}

/* Where no hook or listener can tell the difference, the tags go on first, and need no trial. */
static inline bool grants_first(const gt_world *world, const gti_running *running) {
    return running->def->hooks[GTI_HOOK_ADDED] == 0 && running->def->watch_count == 0 &&
           !gti_is_heard(world, running->target, GT_EFFECT_ADDED);
}

static gt_status add_running(gt_world *world, gti_running *running, bool has_tried_grants) {
    if (!grants_first(world, running)) {
        gt_status status = has_tried_grants ? GT_OK : gti_try_grants(world, running);
        if (status == GT_OK) {
            running->is_starting = true;
            start_running(world, running);
            gti_run_added_hooks(world, running);
            gti_update_switch(world, running);
        }
        return status;
    }
    gt_status status = gti_change_grants(world, running->target, NULL, running->def->target_tags);
    if (status == GT_OK) {
        running->state.is_on = true;
        start_running(world, running);
        gti_cue(world, running, GT_EFFECT_ADDED);
        gti_running_settle(world, running);
    }
    return status;
}

static inline gt_status carry_out(gt_world *world, gti_running *application,
                                  gt_application *result) {
    const gti_effect_def *def = application->def;
    gti_running *stack = def->stacking.is_enabled ? gti_find_stack(world, application) : NULL;
    bool spawns = application->source_is_unborn || !gti_record_of(world, application->target);
    /* The checks ran hooks, which may have changed what it follows. */
    gt_status status = def->follows ? work_out_magnitudes(world, application, true) : GT_OK;
    if (status == GT_OK) {
        status = spawns ? reserve_and_spawn(world, application, stack, def->duration != 0 && !stack)
                        : reserve_for(world, application, stack);
    }
    if (status != GT_OK) {
        return status;
    }
    application->target_birth = gti_record_of(world, application->target)->birth;
    if (def->duration != 0 && !stack &&
        (status = add_running(world, application, spawns)) != GT_OK) {
        return status;
    }
    if (result) {
        result->outcome = GT_APPLIED;
        result->active.id = (stack ? stack : application)->state.id;
    }
    if (stack) {
        apply_onto(world, stack, application, result);
        return GT_OK;
    }
    if (def->duration == 0) {
        gti_execute(world, application);
    }
    gti_notify_about(world, application, GT_EFFECT_APPLIED, NULL);
    gti_run_hooks(world, application, NULL, GTI_HOOK_APPLIED);
    if (def->period > 0 && def->executes_on_apply && application->state.is_on) {
        gti_execute(world, application);
    }
    return GT_OK;
}

/* `result` may be NULL. */
static gt_status apply_effect(gt_world *world, const request *asked, const gti_effect_def *def,
                              gt_application *result) {
    gti_causes *causes = &world->events.causes;
    gt_status status = gti_cause_begin_uncut(world, causes, asked->target, 0, def->named.name);
    if (status != GT_OK) {
        return status;
    }
    gti_running instant;
    gti_running *application = def->duration != 0 ? gti_running_make(world, def, asked->target)
                               : gti_running_init(world, &instant, def, asked->target) ? &instant
                                                                                       : NULL;
    if (!application) {
        gti_cause_end(causes);
        return gti_fail_memory(&world->error);
    }
    application->state.source = asked->source;
    application->source_is_unborn = asked->source_is_unborn;
    application->state.level = asked->level;
    application->inputs = gti_inputs_share(asked->inputs);
    uint64_t random = world->clock.state.random;
    bool is_refused = false;
    status = work_out_magnitudes(world, application, false);
    status = status != GT_OK ? status : check_application(world, application, result, &is_refused);
    status = status != GT_OK || is_refused ? status : carry_out(world, application, result);
    if (status != GT_OK) {
        world->clock.state.random = random;
    }
    if (application->state.id == 0) {
        gti_running_free(world, application);
    }
    gti_cause_end(causes);
    return status;
}

void gti_apply_inherited(gt_world *world, const gti_running *like, const gt_effect_list *list) {
    request asked = {like->target, like->state.source, like->source_is_unborn, like->state.level,
                     gti_inputs_share(like->inputs)};
    for (size_t i = 0;
         list && !like->is_replica && i < list->count && !gti_lost_target(world, like); i++) {
        const gti_effect_def *def =
            gti_def_or_null(gti_library_of(world), GTI_EFFECTS, list->effects[i].id);
        const gti_effect_lists *lists = gti_effect_lists_of(world, like->target);
        bool is_full = lists && lists->count >= GT_MAX_EFFECTS;
        gt_status status = def ? apply_effect(world, &asked, def, NULL) : GT_OK;
        /* Each tick starts a new chain, so only this can stop effects that multiply in time. */
        if (status == GT_ERROR_LIMIT && is_full) {
            gti_error_set(
                &world->error, GT_ERROR_LOOP,
                "%s keeps applying effects to entity %u, which has the limit of %u already",
                gti_quote_def(like->def).text, (unsigned)like->target, GT_MAX_EFFECTS);
        }
        if (status != GT_OK) {
            gti_world_defer_error(world);
        }
    }
    gti_inputs_release(world, asked.inputs);
}

static GTI_NOINLINE gt_status read_options(gt_world *world, const gt_apply_desc *desc,
                                           request *asked) {
    gt_apply_desc options;
    gt_status status = GTI_DESC_READ(gt_apply_desc, &options, desc, &world->error);
    if (status != GT_OK) {
        return status;
    }
    if (options.value_count > GTI_MAX_CALLER_VALUES ||
        (options.value_count > 0 && !options.values)) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "values is NULL, or its count is past the limit of %d",
                        GTI_MAX_CALLER_VALUES);
    }
    bool is_finite = gti_is_finite(options.level);
    for (size_t i = 0; i < options.value_count; i++) {
        is_finite = is_finite && gti_is_finite(options.values[i].value);
        if (gti_tag_id(world->registry, options.values[i].tag) == 0) {
            return gti_fail_tag(world->registry, options.values[i].tag, &world->error);
        }
    }
    if (!is_finite) {
        return gti_fail(&world->error, GT_ERROR_NOT_FINITE,
                        "the level or a caller's value is not a finite number");
    }
    asked->level = options.level != 0 || options.level_is_set ? options.level : 1;
    gti_inputs head = {1, (uint32_t)options.value_count};
    if (head.value_count > 0) {
        asked->inputs = gti_pool_take(&world->pool, gti_inputs_size(&head));
        if (!asked->inputs) {
            return gti_fail_memory(&world->error);
        }
        *asked->inputs = head;
        memcpy(asked->inputs->values, options.values, head.value_count * sizeof *options.values);
    }
    return GT_OK;
}

gt_status gt_world_apply_effect(gt_world *world, gt_entity target, gt_effect effect,
                                gt_entity source, const gt_apply_desc *desc,
                                gt_application *result) {
    if (result) {
        result->outcome = 0;
        result->active.id = 0;
        result->reason[0] = '\0';
    }
    source = source != GT_ENTITY_NONE ? source : target;
    request asked = {.target = target, .source = gti_reference_to(world, source), .level = 1};
    gt_status status = gti_check_target(world, target, GTI_EFFECTS, effect.id);
    status = status != GT_OK ? status : gti_check_entity(source, &world->error);
    status = status != GT_OK || !desc ? status : read_options(world, desc, &asked);
    if (status != GT_OK) {
        return status;
    }
    if (asked.source.birth == 0 && (source == target || !gti_world_is_gone(world, source))) {
        asked.source.index = source;
        asked.source_is_unborn = true;
    }
    gti_world_enter(world);
    gti_world_catch_up(world);
    status =
        apply_effect(world, &asked, gti_def(gti_library_of(world), GTI_EFFECTS, effect.id), result);
    gti_inputs_release(world, asked.inputs);
    return gti_world_leave(world, status);
}
