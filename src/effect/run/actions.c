/* Carrying out an action. A failure skips it, and waits for the outermost call. */
#include "effect/run/life.h"
#include "effect/run/ties.h"

typedef struct acting {
    gt_world *world;
    const gti_running *application;
    const gti_action_owner *owner;
    const gti_action *action;
    gt_entity entity; /* that it is aimed at */
    float number;
} acting;

static bool has_ended(const gti_action_owner *owner) {
    return owner->effect ? owner->effect->is_removed : *owner->has_ended;
}

static GTI_NOINLINE gt_status apply_tied(const acting *a, const gti_request *asked) {
    gt_world *world = a->world;
    const gti_effect_def *def = gti_def(gti_library_of(world), GTI_EFFECTS, a->action->id);
    gti_running probe = {.def = def, .target = asked->target, .state.source = asked->source};
    const gti_running *stack = def->stacking.is_enabled ? gti_find_stack(world, &probe) : NULL;
    bool adds_stack = !stack || gti_stacks_with_one_more(stack) > stack->state.stacks;
    gt_application result;
    gti_clear_result(&result);
    gti_apply_follow_up(world, a->application, asked, a->action->id, &result);
    gti_running *applied =
        result.outcome == GT_APPLIED ? gti_running_find(world, result.active) : NULL;
    if (!applied || (!has_ended(a->owner) &&
                     gti_tie(world, a->owner->entity, a->owner->id, applied, adds_stack))) {
        return GT_OK;
    }
    if (adds_stack) {
        gti_remove_stacks(world, applied, 1, GTI_UNTIED);
    }
    return has_ended(a->owner) ? GT_OK : gti_fail_memory(&world->error);
}

static gt_status apply_given(const acting *a, const gti_given *given) {
    gti_request asked = gti_request_like(a->application, a->entity, given);
    asked.level = a->action->number ? a->number : asked.level;
    if (a->action->lasts_until_end) {
        return apply_tied(a, &asked);
    }
    gti_apply_follow_up(a->world, a->application, &asked, a->action->id, NULL);
    return GT_OK;
}

static GTI_NOINLINE gt_status apply_with_values(const acting *a, gti_given given) {
    gt_caller_value values[GTI_MAX_CALLER_VALUES];
    for (const gti_given_value *own = a->action->values;
         own < a->action->values + a->action->value_count; own++) {
        gt_caller_value value = {own->tag, 0};
        gt_status status = gti_magnitude_of(a->world, a->application, own->magnitude, &value.value);
        if (status != GT_OK) {
            return status;
        }
        if (!gti_set_given_value(&given, values, value)) {
            return gti_fail(&a->world->error, GT_ERROR_LIMIT,
                            "%s would pass on more than the limit of %d caller's values",
                            gti_quote_def(a->application->def).text, GTI_MAX_CALLER_VALUES);
        }
    }
    return apply_given(a, &given);
}

static gt_status act_apply(const acting *a) {
    gti_given given = gti_inherited_from(a->application);
    return a->action->value_count > 0 ? apply_with_values(a, given)
                                      : apply_given(a, a->application->inputs ? &given : NULL);
}

static GTI_NOINLINE void act_remove(const acting *a) {
    float stacks = a->action->number ? a->number + 0.5F : (float)GT_MAX_STACKS;
    char reason[GTI_REASON_SIZE];
    gti_text text = gti_text_over(reason, sizeof reason);
    gti_text_printf(&text, "%s removed it", a->application->def->named.name);
    if (stacks >= 1) {
        gti_remove_matching(a->world, a->entity, a->action->match, NULL,
                            stacks < (float)GT_MAX_STACKS ? (uint32_t)stacks : GT_MAX_STACKS,
                            gti_text_span(&text).text);
    }
}

static gt_entity target_or_none(const gt_world *world, const gti_running *application) {
    return gti_lost_target(world, application) ? GT_ENTITY_NONE : application->target;
}

static void act_send(const acting *a) {
    const gti_running *application = a->application;
    gt_tag channel = {a->action->id};
    gt_entity other = a->action->is_at_source ? target_or_none(a->world, application)
                                              : gti_source_of(a->world, application);
    if (a->action->kind == GTI_ACTION_SEND) {
        gti_send_game_event(a->world, channel,
                            &(gt_game_event){a->entity, other, a->number,
                                             gti_context_in(application->inputs), false});
        return;
    }
    gt_cue cue = gti_cue_of(a->world, application, GT_EFFECT_EXECUTED);
    cue.active.id = a->owner->effect ? a->owner->id : 0;
    cue.target = a->entity;
    cue.source = other;
    cue.amount = a->number;
    gti_send_cue(a->world, channel, &cue, application);
}

static gt_status act(acting *a) {
    const gti_action *action = a->action;
    float when = 1;
    gt_status status =
        action->when ? gti_magnitude_of(a->world, a->application, action->when, &when) : GT_OK;
    if (status == GT_OK && when != 0 && action->number) {
        status = gti_magnitude_of(a->world, a->application, action->number, &a->number);
    }
    if (status != GT_OK || when == 0) {
        return status;
    }
    if (action->kind == GTI_ACTION_APPLY) {
        return act_apply(a);
    }
    if (action->kind == GTI_ACTION_ADDED) {
        return action->type->run(a->world, a->application, a->entity, action->data);
    }
    (action->kind == GTI_ACTION_REMOVE ? act_remove : act_send)(a);
    return GT_OK;
}

void gti_run_action(gt_world *world, const gti_running *application, const gti_action_owner *owner,
                    const gti_action *action) {
    acting a = {world,
                application,
                owner,
                action,
                action->is_at_source ? gti_source_of(world, application)
                                     : target_or_none(world, application),
                0};
    if (a.entity != GT_ENTITY_NONE && act(&a) != GT_OK) {
        gti_world_defer_error(world);
    }
}
