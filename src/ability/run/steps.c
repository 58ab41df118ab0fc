/* Running an ability's steps. A step whose formula fails is skipped, and the failure waits for the
 * outermost call. */
#include "ability/run/life.h"

enum {
    MOST_ROUNDS = 1000 /* with no wait in between */
};

static inline uint32_t *rounds_left(gti_run *run, const gti_ability_step *repeat) {
    return (uint32_t *)run->data + repeat->depth;
}

static void begin_wait(gt_world *world, gti_run *run, gt_time time) {
    gt_time now = gti_own_time(world, run->alarm.owner.index);
    run->state.wait_id = ++world->clock.state.last_id;
    run->state.wait_started = (uint64_t)now;
    run->state.due =
        gti_time_after(now, time < GT_MAX_TIME || time == GT_TIME_NEVER ? time : GT_MAX_TIME);
    gti_run_schedule(world, run);
}

/* In a rehearsal it is the client that lacks a value, so the run waits for the server's word. */
static inline bool went_well(gt_world *world, gti_run *run, gt_status status) {
    if (GTI_UNLIKELY(status != GT_OK)) {
        gti_world_defer_error(world);
        run->is_held = world->rehearsed != 0;
    }
    return status == GT_OK;
}

/* If a hook replaces the targets, the rest of the old ones are left. */
static inline void act_on_targets(gt_world *world, gti_run *run, gti_running *actor,
                                  const gti_action *action) {
    gti_action_owner owner = {run->alarm.owner.index, run->state.id, .has_ended = &run->is_over};
    gti_inputs *held = gti_inputs_share(run->inputs);
    if (action->is_at_source) {
        gti_run_action(world, actor, &owner, action);
    }
    for (uint32_t i = 0, retargets = run->retargets;
         !action->is_at_source && i < run->target_count && retargets == run->retargets &&
         !run->is_over;
         i++) {
        if (run->targets[i].birth != 0) {
            gti_actor_aim(actor, run->targets[i]);
            gti_run_action(world, actor, &owner, action);
        }
    }
    gti_inputs_release(world, held);
}

static GTI_NOINLINE void commit_late(gt_world *world, gti_run *run, const gti_running *actor) {
    gti_owner *owner = gti_owner_of(world, run->alarm.owner.index);
    gti_price price;
    gti_verdict verdict;
    verdict.refusals = 0;
    gt_status status = gti_check_price(world, actor, run->def, &price, &verdict);
    if (verdict.refusals != 0) {
        gti_end_run(world, run, gti_verdict_reason(&verdict));
    } else if (!went_well(world, run,
                          status == GT_OK && !gti_reserve_payment(world, owner, run->def, &price)
                              ? gti_fail_memory(&world->error)
                              : status)) {
        if (!run->is_held) {
            gti_end_run(world, run, "it could not commit");
        }
    } else {
        gti_pay(world, owner, run, actor, &price);
    }
}

/* Returns the step to go to, which is the first of a round or the one after the repeat. */
static uint32_t next_round(gt_world *world, gti_run *run, uint32_t place, unsigned *rounds) {
    const gti_ability_step *repeat = &run->def->steps[place];
    uint32_t *left = rounds_left(run, repeat);
    if (repeat->until_release ? run->state.is_released : *left == 0) {
        return repeat->other + 1U;
    }
    *left -= !repeat->until_release;
    if (++*rounds > MOST_ROUNDS) {
        gti_error_set(&world->error, GT_ERROR_LOOP,
                      "%s repeats more than %d rounds with no time passing",
                      gti_quote_def(run->def).text, MOST_ROUNDS);
        gti_world_defer_error(world);
        gti_end_run(world, run, "it repeats with no time passing");
    }
    return place + 1;
}

static uint32_t count_rounds(gt_world *world, gti_run *run, const gti_running *actor,
                             const gti_ability_step *repeat) {
    float count = 0;
    if (repeat->rounds) {
        went_well(world, run, gti_magnitude_of(world, actor, repeat->rounds, &count));
    }
    return count < 1 ? 0 : count < (float)UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

static void call_hosted(gt_world *world, gti_run *run, const gti_ability_step *step) {
    if (world->rehearsed != 0) {
        run->is_held = true;
        return;
    }
    char *state = (char *)run->data + gti_step_state_offset(run->def);
    gt_time time = gti_call_step(world, run, step, false);
    if (run->is_over) {
        return;
    }
    gti_world_stamp(world, run->alarm.owner.index);
    if (time > 0) {
        run->state.calls += run->state.calls < UINT32_MAX;
        begin_wait(world, run, time);
    } else {
        memset(state, 0, step->type->desc.state_size);
        run->state.calls = 0;
        run->state.step++;
    }
}

static void take_wait(gt_world *world, gti_run *run, const gti_running *actor,
                      const gti_ability_step *step) {
    gt_time time = 0;
    bool is_known = went_well(world, run, gti_delay_of(world, actor, step->delay, &time));
    if (is_known && time > 0 && !(step->until_release && run->state.is_released)) {
        begin_wait(world, run, time);
    } else if (is_known && step->kind == GTI_STEP_WAIT_FOR) {
        gti_end_run(world, run, NULL);
    } else {
        run->state.step++;
    }
}

static inline bool is_skipped(gt_world *world, gti_run *run, const gti_running *actor,
                              const gti_ability_step *step) {
    float when = 1;
    return (step->needs_target && actor->target == GT_ENTITY_NONE) ||
           (step->when &&
            (!went_well(world, run, gti_magnitude_of(world, actor, step->when, &when)) ||
             when == 0));
}

static inline void take_step(gt_world *world, gti_run *run, unsigned *rounds) {
    gti_run_state *state = &run->state;
    const gti_ability_step *step = &run->def->steps[state->step];
    gti_running actor;
    gti_actor_of(&actor, world, run);
    if (state->calls == 0 && is_skipped(world, run, &actor, step)) {
        state->step = (step->kind == GTI_STEP_REPEAT ? step->other : state->step) + 1U;
    } else if (step->kind == GTI_STEP_ACTION) {
        state->step++;
        act_on_targets(world, run, &actor, &step->action);
    } else if (step->kind == GTI_STEP_COMMIT) {
        state->step++;
        commit_late(world, run, &actor);
    } else if (step->kind == GTI_STEP_REPEAT) {
        *rounds_left(run, step) = count_rounds(world, run, &actor, step);
        state->step = next_round(world, run, state->step, rounds);
    } else if (step->kind == GTI_STEP_NEXT_ROUND) {
        state->step = next_round(world, run, step->other, rounds);
    } else if (step->kind == GTI_STEP_HOSTED) {
        call_hosted(world, run, step);
    } else {
        take_wait(world, run, &actor, step);
    }
}

void gti_run_steps(gt_world *world, gti_run *run) {
    gti_abilities *abilities = gti_abilities_of(world);
    uint64_t outer = abilities->origin;
    abilities->origin = run->origin;
    for (unsigned rounds = 0; !run->is_over && !run->is_held && run->state.wait_id == 0;) {
        if (run->state.step == run->def->step_count) {
            gti_end_run(world, run, NULL);
        } else if (run->def->cancel_when) {
            gti_cancel_if_matched(world, run);
        }
        if (!run->is_over) {
            gti_world_stamp(world, run->alarm.owner.index);
            take_step(world, run, &rounds);
        }
    }
    abilities->origin = outer;
}

void gti_end_wait(gt_world *world, gti_run *run) {
    gti_causes *causes = &world->events.causes;
    gt_entity entity = run->alarm.owner.index;
    if (gti_cause_begin_uncut(world, causes, entity, 0, run->def->named.name) != GT_OK) {
        gti_world_defer_error(world);
        gti_end_run(world, run, "it was part of a loop");
        return;
    }
    gti_cause_mark_ability(world, causes);
    run->state.step += run->state.wait_id != 0 && !gti_waits_in(run, GTI_STEP_HOSTED);
    run->state.wait_id = run->state.wait_started = 0;
    run->state.due = 0;
    gti_timer_set(world, &run->alarm.timer, entity, GT_TIME_NEVER, 0);
    gti_run_steps(world, run);
    gti_cause_end(causes);
}

static void release_if_of(gt_world *world, gti_run *run, const void *ability) {
    if (run->def->named.id != *(const uint32_t *)ability || run->state.is_released) {
        return;
    }
    run->state.is_released = true;
    gti_world_stamp(world, run->alarm.owner.index);
    if (gti_waits_in(run, GTI_STEP_HOSTED) ||
        (gti_waits_in(run, GTI_STEP_WAIT) && gti_waiting_step(run)->until_release)) {
        gti_end_wait(world, run);
    }
}

void gti_release_runs(gt_world *world, gt_entity entity, uint32_t ability) {
    gti_visit_runs(world, entity, release_if_of, &ability);
}

void gti_abilities_on_timer(gt_world *world, gti_timer *timer) {
    gti_run *run = timer->hint;
    if (!run) {
        gti_recharge(world, gti_owner_of(world, ((gti_alarm *)timer)->owner.index));
        return;
    }
    run->holders++;
    if (gti_waits_in(run, GTI_STEP_WAIT_FOR)) {
        gti_end_run(world, run, NULL);
    } else {
        gti_end_wait(world, run);
    }
    gti_run_let_go(world, run);
}
