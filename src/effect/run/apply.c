/* Applying an effect: its magnitudes, the checks, making room, and then executing, adding or
 * stacking. Up to the last step, a failure leaves nothing changed. */
#include "effect/run/life.h"

void gti_refuse(gt_world *world, const gti_running *application, gt_application *result,
                gt_outcome outcome, const gti_running *by, const char *reason) {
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
            const gt_component_desc *hooks =
                gti_call_open(&call, world, running, gti_lowest_bit(asked));
            call.incoming = application;
            if (hooks->blocks_effect(&call.hook, (gt_effect){application->def->named.id})) {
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
            gti_refuse(world, application, result, GT_REFUSED_COMPONENT, NULL,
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
        gti_refuse(world, application, result, GT_REFUSED_IMMUNE, immunity, NULL);
        *is_refused = true;
        return GT_OK;
    }
    return application->def->hooks[GTI_HOOK_CAN_APPLY] != 0
               ? ask_components(world, application, result, is_refused)
               : GT_OK;
}

/* The object forms are read before the checks, and formulas after. */
static inline gt_status read_object_forms(gt_world *world, gti_running *application,
                                          bool only_followers) {
    const gti_effect_def *def = application->def;
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && i < def->modifier_count; i++) {
        const gt_magnitude *magnitude = &def->modifiers[i].magnitude;
        if (!magnitude->formula && (!only_followers || magnitude->follows)) {
            status = gti_magnitude_of(world, application, magnitude, &gti_slots_of(application)[i]);
        }
    }
    return status;
}

static GTI_NOINLINE gt_status capture_for(gt_world *world, const gti_request *asked,
                                          gti_running *application) {
    static const gti_given nothing = {0};
    const gti_given *given = asked->given ? asked->given : &nothing;
    const gti_effect_def *def = application->def;
    gt_entity source = gti_source_of(world, application);
    if (given->grants.count > 0 && def->duration == 0) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT, "%s is instant, so it cannot grant tags",
                        gti_quote_def(def).text);
    }
    gti_capturing capturing = {
        gti_keys_to_capture(world, def->named.id, given->is_from_spec || source == GT_ENTITY_NONE),
        source, asked->target, given, false};
    return gti_capture_inputs(world, &capturing, &application->inputs)
               ? GT_OK
               : gti_fail_memory(&world->error);
}

static GTI_NOINLINE gt_status fail_no_amount(gt_world *world, const gti_effect_def *def) {
    return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                    "%s reads \"amount\", so it can only run as the handler of an attribute",
                    gti_quote_def(def).text);
}

static GTI_NOINLINE gt_status begin_formulas(gt_world *world, gti_running *application) {
    const gti_effect_def *def = application->def;
    if (def->mentions & GTI_MENTIONS_AMOUNT && gti_moment_of(application).fed_by == 0) {
        return fail_no_amount(world, def);
    }
    const gti_running *stack = def->mentions & GTI_MENTIONS_STACKS && def->stacking.is_enabled
                                   ? gti_find_stack(world, application)
                                   : NULL;
    application->state.stacks = stack ? gti_stacks_with_one_more(stack) : 1;
    return def->has_formulas ? gti_evaluate_lets(world, application) : GT_OK;
}

GTI_INLINE gt_status take_request(gt_world *world, const gti_request *asked,
                                  gti_running *application) {
    const gti_effect_def *def = application->def;
    application->state.source = asked->source;
    application->source_is_unborn = asked->source_is_unborn;
    application->state.level = asked->level;
    if (application->slot == 0) {
        application->moment = asked->moment;
    }
    gt_status status = asked->given || gti_keys_to_capture(world, def->named.id, false).count > 0
                           ? capture_for(world, asked, application)
                           : GT_OK;
    return status != GT_OK ? status : read_object_forms(world, application, false);
}

GTI_INLINE gt_status begin_application(gt_world *world, const gti_request *asked,
                                       gti_running *application) {
    gt_status status = take_request(world, asked, application);
    return status != GT_OK || (!application->def->has_formulas && application->def->mentions == 0)
               ? status
               : begin_formulas(world, application);
}

gt_status gti_begin_application(gt_world *world, const gti_request *asked,
                                gti_running *application) {
    return begin_application(world, asked, application);
}

static GTI_NOINLINE gt_status finish_formulas(gt_world *world, gti_running *application,
                                              gt_application *result, bool *is_refused) {
    const gti_effect_def *def = application->def;
    gt_status status =
        def->times[0] || def->times[1] ? gti_evaluate_times(world, application) : GT_OK;
    if (status == GT_OK && def->times[0] && gti_duration_of(application) == 0) {
        char reason[GTI_REASON_SIZE];
        gti_text text = gti_text_over(reason, sizeof reason);
        gti_text_printf(&text, "its duration comes to %gs",
                        (double)gti_slots_of(application)[def->time_slots[0]]);
        if (def->times[0]->formula) {
            gti_text_add(&text, ": ");
            gti_text_add_filled(&text, world, application, def->times[0]);
        }
        gti_refuse(world, application, result, GT_REFUSED_NO_TIME, NULL, gti_text_span(&text).text);
        *is_refused = true;
    }
    return status != GT_OK || *is_refused || def->period != 0
               ? status
               : gti_evaluate_modifiers(world, application);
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
        uint32_t id = def->modifiers[i].attribute;
        ok = gti_attributes_of(world)->plan->rules[id].handler != 0 ||
             gti_value_reserve(world, target, id);
    }
    if (!ok || !gti_attributes_reserve_changes(world, target, def->modifier_count) ||
        (def->has_cues &&
         !gti_cues_reserve(world, GTI_USUAL_EVENTS + 2 * gti_container_explicit(def->cues)))) {
        return gti_fail_memory(&world->error);
    }
    return def->followed_count > 0 && def->is_lasting &&
                   (!stack || gti_stack_takes(stack, application))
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

static void start_running(gt_world *world, gti_running *running) {
    running->state.id = ++world->clock.state.last_id;
    running->state.expires =
        gti_time_after(gti_own_time(world, running->target), gti_duration_of(running));
    running->state.next_tick = gti_first_tick(world, running);
    gti_store(world, running);
    running->watch_answers = running->def->watch_count > 0 ? gti_watch_answers(world, running) : 0;
    gti_notify_about(world, running, GT_EFFECT_ADDED, NULL);
}

/* Where no hook or listener can tell the difference, the tags go on first, and need no trial. */
static inline bool grants_first(const gt_world *world, const gti_running *running) {
    return (running->def->hooks[GTI_HOOK_ADDED] | running->def->hooks[GTI_HOOK_SWITCHED]) == 0 &&
           running->def->watch_count == 0 && !running->def->follows_tags[GTI_SOURCE] &&
           !running->def->follows_tags[GTI_TARGET] &&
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
    gt_status status =
        gti_change_grants(world, running->target, GTI_NO_GRANTS, gti_grants_of(running));
    if (status == GT_OK) {
        running->state.is_on = true;
        start_running(world, running);
        gti_running_settle(world, running);
        gti_cue(world, running, GT_EFFECT_ADDED);
    }
    return status;
}

static inline gt_status carry_out(gt_world *world, gti_running *application,
                                  gt_application *result) {
    const gti_effect_def *def = application->def;
    gti_running *stack = def->stacking.is_enabled ? gti_find_stack(world, application) : NULL;
    bool spawns = application->source_is_unborn || !gti_record_of(world, application->target);
    gt_status status = GT_OK;
    /* A check may have removed the stack that its formulas counted on. */
    if (GTI_UNLIKELY(!stack && application->state.stacks > 1)) {
        application->state.stacks = 1;
        status = gti_evaluate_again(world, application);
    }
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
        gti_apply_onto(world, stack, application, result);
        return GT_OK;
    }
    if (def->duration == 0) {
        gti_execute(world, application);
    }
    gti_notify_about(world, application, GT_EFFECT_APPLIED, NULL);
    gti_run_hooks(world, application, NULL, GTI_HOOK_APPLIED);
    if (def->period != 0 && def->executes_on_apply && application->state.is_on) {
        gti_execute(world, application);
    }
    return GT_OK;
}

static GTI_NOINLINE gt_status apply_in_full(gt_world *world, const gti_request *asked,
                                            gti_running *application, gt_application *result) {
    const gti_effect_def *def = application->def;
    bool is_refused = false;
    gt_status status = begin_application(world, asked, application);
    status = status != GT_OK ? status : check_application(world, application, result, &is_refused);
    /* The checks ran hooks, which may have changed what it follows. */
    if (status == GT_OK && !is_refused && def->followed_count > 0) {
        status = read_object_forms(world, application, true);
    }
    if (status == GT_OK && !is_refused && def->has_formulas) {
        status = finish_formulas(world, application, result, &is_refused);
    }
    return status != GT_OK || is_refused ? status : carry_out(world, application, result);
}

/* The usual hit: an instant effect that nothing can refuse, between the living. */
static inline gt_status apply_plainly(gt_world *world, const gti_request *asked,
                                      gti_running *application, gt_application *result) {
    const gti_effect_def *def = application->def;
    gt_status status = def->mentions & GTI_MENTIONS_AMOUNT && asked->moment.fed_by == 0
                           ? fail_no_amount(world, def)
                           : take_request(world, asked, application);
    status =
        status != GT_OK || !def->has_formulas ? status : gti_evaluate_at_once(world, application);
    status = status != GT_OK ? status : reserve_for(world, application, NULL);
    if (status != GT_OK) {
        return status;
    }
    if (result) {
        result->outcome = GT_APPLIED;
    }
    gti_execute(world, application);
    gti_notify_about(world, application, GT_EFFECT_APPLIED, NULL);
    gti_run_hooks(world, application, NULL, GTI_HOOK_APPLIED);
    return GT_OK;
}

static inline gt_status apply_instant(gt_world *world, const gti_request *asked,
                                      const gti_effect_def *def, gt_application *result) {
    gti_effects *effects = gti_effects_of(world);
    gti_under_way own;
    gti_running *application = &own.application;
    if (!gti_running_init(world, application, def, asked->target)) {
        return gti_fail_memory(&world->error);
    }
    own.outer = effects->under_way;
    effects->under_way = &own;
    const gti_entity_page *page = gti_page_of(&world->entities, asked->target);
    const gti_record *record = page ? page->branch.slots[asked->target & 63] : NULL;
    const gti_effect_lists *lists = gti_page_part(page, asked->target, GTI_EFFECT_SUBSYSTEM);
    bool is_plain = record && !asked->source_is_unborn && def->hooks[GTI_HOOK_CAN_APPLY] == 0 &&
                    !(lists && lists->immunity_count > 0);
    application->target_birth = is_plain ? record->birth : 0;
    gt_status status = is_plain ? apply_plainly(world, asked, application, result)
                                : apply_in_full(world, asked, application, result);
    effects->under_way = own.outer;
    gti_running_free(world, application);
    return status;
}

static inline gt_status apply_timed(gt_world *world, const gti_request *asked,
                                    const gti_effect_def *def, gt_application *result) {
    gti_running *application = gti_running_make(world, def, asked->target);
    gt_status status = application ? apply_in_full(world, asked, application, result)
                                   : gti_fail_memory(&world->error);
    if (application && application->state.id == 0) {
        gti_running_free(world, application);
    }
    return status;
}

gt_status gti_apply(gt_world *world, const gti_request *asked, const gti_effect_def *def,
                    gt_application *result) {
    /* A client does not predict for others, nor an effect that it would never be shown. */
    if (GTI_UNLIKELY(world->rehearsed != 0) &&
        (asked->target + 1 != world->rehearsed ||
         (def->seen_by == GTI_SEEN_BY_NONE && def->duration != 0))) {
        return GT_OK;
    }
    gti_causes *causes = &world->events.causes;
    gt_status status = gti_cause_begin_uncut(world, causes, asked->target, 0, def->named.name);
    if (status != GT_OK) {
        return status;
    }
    uint64_t random = world->clock.state.random;
    status = def->duration == 0 ? apply_instant(world, asked, def, result)
                                : apply_timed(world, asked, def, result);
    if (status != GT_OK) {
        world->clock.state.random = random;
    }
    gti_cause_end(causes);
    return status;
}

void gti_apply_follow_up(gt_world *world, const gti_running *cause, const gti_request *asked,
                         uint32_t effect, gt_application *result) {
    const gti_effect_def *def = gti_def_or_null(gti_library_of(world), GTI_EFFECTS, effect);
    gt_status status = def ? gti_apply(world, asked, def, result) : GT_OK;
    if (GTI_LIKELY(status == GT_OK)) {
        return;
    }
    const gti_effect_lists *lists = gti_effect_lists_of(world, asked->target);
    /* Each tick starts a new chain, so only this can stop effects that multiply in time. */
    if (status == GT_ERROR_LIMIT && lists && lists->count >= GT_MAX_EFFECTS) {
        gti_error_set(&world->error, GT_ERROR_LOOP,
                      "%s keeps applying effects to entity %u, which has the limit of %u already",
                      gti_quote_def(cause->def).text, (unsigned)asked->target, GT_MAX_EFFECTS);
    }
    gti_world_defer_error(world);
}

void gti_apply_inherited(gt_world *world, const gti_running *like, const gt_effect_list *list) {
    for (size_t i = 0;
         list && !like->is_replica && i < list->count && !gti_lost_target(world, like); i++) {
        gti_given given = gti_inherited_from(like);
        gti_request asked = gti_request_like(like, like->target, like->inputs ? &given : NULL);
        gti_apply_follow_up(world, like, &asked, list->effects[i].id, NULL);
    }
}

gt_status gt_world_apply_effect(gt_world *world, gt_entity target, gt_effect effect,
                                gt_entity source, const gt_apply_desc *desc,
                                gt_application *result) {
    gti_clear_result(result);
    gti_given given;
    gti_request asked;
    gt_status status = gti_read_request(world, target, effect, source, desc, &given, &asked);
    if (status != GT_OK) {
        return status;
    }
    gti_world_enter(world);
    gti_world_catch_up(world);
    return gti_world_leave(
        world,
        gti_apply(world, &asked, gti_def(gti_library_of(world), GTI_EFFECTS, effect.id), result));
}
