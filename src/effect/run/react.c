/* Reacting to tags and conditions, when their change has its turn in the queue.
 *
 * Once a loop is cut, an effect that its chain has come through *stalls*, and ceases to react. Some
 * of those only stood by. So when all is quiet, each gets a trial on a cut chain of its own. One
 * that stalls again in its own trial feeds back into itself, and stays as it is. The rest end in
 * step. */
#include "effect/run/life.h"

static bool watch_holds(gt_world *world, gti_running *running, gti_watch watch) {
    if (watch.query) {
        return gt_query_matches(watch.query, gt_world_tags(world, running->target));
    }
    float value = 0;
    if (gti_magnitude_of(world, running, watch.condition, &value) != GT_OK) {
        running->has_seen_others = true; /* so that its hook reports this */
    }
    return value != 0;
}

uint16_t gti_watch_answers(gt_world *world, gti_running *running) {
    unsigned answers = 0;
    for (size_t i = 0; !running->is_replica && i < running->def->watch_count; i++) {
        answers |= (unsigned)watch_holds(world, running, running->def->watches[i]) << i;
    }
    return (uint16_t)answers;
}

void gti_check_conditions(gt_world *world, gti_running *running) {
    if (running->def->has_conditions &&
        (gti_watch_answers(world, running) != running->watch_answers || running->has_seen_others)) {
        gti_events_queue_reaction(world, running->target);
    }
}

/* Returns whether its hooks have to run. */
static bool take_answers(gt_world *world, gti_running *running) {
    uint16_t before = running->watch_answers;
    running->watch_answers = gti_watch_answers(world, running);
    bool differs = running->watch_answers != before || running->has_seen_others;
    running->has_seen_others = false;
    if (running->watch_answers != before) {
        gti_world_stamp(world, running->target);
    }
    return differs;
}

static void stall(gt_world *world, gti_running *running) {
    gti_effects *effects = gti_effects_of(world);
    bool is_on_trial = effects->next_stalled > 0 &&
                       effects->stalled.items[effects->next_stalled - 1].id == running->state.id;
    gti_events_note_work(&world->events, GTI_EFFECT_SUBSYSTEM);
    running->is_stalled = is_on_trial || GTI_PUSH(gti_world_allocator(world), &effects->stalled,
                                                  (gt_active_effect){running->state.id});
}

static void follow_tags_of(gt_world *world, gt_entity entity) {
    for (gti_chain_kind kind = GTI_ATTENTIVE; kind <= GTI_FOLLOWING; kind++) {
        GTI_FOR_RUNNING (world, running, entity, kind) {
            const bool *follows = running->def->follows_tags;
            if (!running->is_replica &&
                ((follows[GTI_TARGET] && kind == GTI_ATTENTIVE) ||
                 (follows[GTI_SOURCE] && gti_source_of(world, running) == entity))) {
                gti_update_followers(world, running);
            }
            if (kind == GTI_FOLLOWING && follows[GTI_SOURCE]) {
                gti_check_conditions(world, running);
            }
        }
    }
}

void gti_effects_react(gt_world *world, gt_entity entity) {
    const gti_causes *causes = &world->events.causes;
    if (gti_record_of(world, entity)->is_counted) {
        follow_tags_of(world, entity);
    }
    GTI_FOR_RUNNING (world, running, entity, GTI_ATTENTIVE) {
        if (!running->is_stored || running->is_replica || !take_answers(world, running) ||
            running->is_stalled) {
            continue;
        }
        if (gti_cause_is_cut(causes) && gti_cause_involves(causes, running->def->named.name)) {
            stall(world, running);
        } else {
            gti_run_late_hooks(world, running, GTI_HOOK_WATCHED);
        }
    }
}

bool gti_effects_after_events(gt_world *world) {
    gti_effects *effects = gti_effects_of(world);
    gti_causes *causes = &world->events.causes;
    bool has_trial = effects->next_stalled < effects->stalled.count;
    for (size_t i = 0; !has_trial && i < effects->stalled.count; i++) {
        gti_running *looping = gti_running_find(world, effects->stalled.items[i]);
        if (looping) {
            looping->is_stalled = false;
        }
    }
    if (!has_trial) {
        effects->stalled.count = effects->next_stalled = 0;
        return false;
    }
    gti_running *running = gti_running_find(world, effects->stalled.items[effects->next_stalled++]);
    if (running &&
        gti_cause_begin(world, causes, running->target, 0, running->def->named.name) == GT_OK) {
        causes->links.items[causes->current].is_cut = true;
        running->is_stalled = false;
        gti_run_hooks(world, running, NULL, GTI_HOOK_WATCHED);
        gti_cause_end(causes);
    }
    return true;
}
