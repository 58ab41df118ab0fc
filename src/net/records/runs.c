/* A run of an owned entity's ability. A custom step's state stays on the server. */
#include "net/records/records.h"

void gti_list_seen_runs(gti_view *view, const gti_owner *owner) {
    GTI_FOR_RUNS(run, owner) {
        size_t start = view->bodies.count;
        gti_seen_run seen = {run->state,
                             run->origin,
                             run->def->named.id,
                             run->target_count,
                             (uint32_t)gti_inputs_size(run->inputs),
                             .depth = run->def->depth};
        seen.state.calls = 0;
        memcpy(seen.rounds, run->data, seen.depth * sizeof *seen.rounds);
        if (!run->is_starting) {
            gti_bytes_add(&view->bodies, &seen, sizeof seen);
            gti_bytes_add(&view->bodies, run->targets, run->target_count * sizeof *run->targets);
            gti_inputs_snapshot(run->inputs, &view->bodies);
            gti_view_end_body(view, GTI_ITEM_RUN, run->state.id, start);
        }
    }
}

static void put_run(const gti_putter *p, const gti_item *item, const void *body) {
    (void)item;
    const gti_seen_run *run = body;
    const gti_run_state *state = &run->state;
    gti_put_name(p, GTI_NAME_OF_ABILITY, run->ability);
    gti_put_origin(p, run->origin);
    gti_put_bits(p->out, state->fingerprint, 32);
    gti_put_float(p->out, state->level);
    gti_put_float(p->out, state->amount);
    gti_put_time(p, (gt_time)state->started);
    gti_put_number(p->out, state->step, GTI_SMALL_GROUP);
    gti_put_number(p->out, state->commits, GTI_TINY_GROUP);
    gti_put_bits(p->out, state->is_released, 1);
    gti_put_bits(p->out, state->wait_id != 0, 1);
    if (state->wait_id != 0) {
        gti_put_number_of(p, state->wait_id, true);
        gti_put_time(p, (gt_time)state->wait_started);
        gti_put_time(p, state->due);
    }
    gti_put_number(p->out, run->depth, GTI_TINY_GROUP);
    for (size_t i = 0; i < run->depth; i++) {
        gti_put_number(p->out, run->rounds[i], GTI_SMALL_GROUP);
    }
    for (size_t i = 0; i < run->target_count; i++) {
        if (gti_is_known_entity(p, gti_targets_seen(run)[i])) {
            gti_put_bits(p->out, 1, 1);
            gti_put_entity(p, gti_targets_seen(run)[i]);
        }
    }
    gti_put_bits(p->out, 0, 1);
    gti_put_context(p->out, gti_context_seen(run));
}

static uint64_t get_past_time(gti_getter *g) {
    gt_time time = gti_get_time(g);
    return (uint64_t)(time < 0 ? 0 : time < g->now ? time : g->now);
}

/* The id of its wait is 1 more than the number that was sent, so that it is never 0. */
static void get_run_state(gti_getter *g, gti_run_state *state) {
    state->fingerprint = (uint32_t)gti_get_bits(&g->in, 32);
    state->level = gti_get_float(&g->in);
    state->amount = gti_get_float(&g->in);
    state->started = get_past_time(g);
    state->step = gti_get_count(&g->in, GTI_SMALL_GROUP, 2 * GT_MAX_STEPS);
    state->commits = gti_get_count(&g->in, GTI_TINY_GROUP, UINT32_MAX);
    state->is_released = (uint32_t)gti_get_bits(&g->in, 1);
    if (gti_get_bits(&g->in, 1)) {
        state->wait_id = gti_get_number(&g->in, GTI_SMALL_GROUP, UINT32_MAX) + 1;
        state->wait_started = get_past_time(g);
        state->due = gti_get_time(g);
    }
}

static void get_run(gti_getter *g, gti_view *view, uint64_t number) {
    gti_seen_run seen = {.ability = gti_get_name(g, GTI_NAME_OF_ABILITY)};
    seen.origin = gti_get_count(&g->in, GTI_BYTE_GROUP, UINT32_MAX);
    get_run_state(g, &seen.state);
    seen.depth = gti_get_count(&g->in, GTI_TINY_GROUP, GTI_DEEPEST_REPEAT);
    for (size_t i = 0; i < seen.depth; i++) {
        seen.rounds[i] = gti_get_count(&g->in, GTI_SMALL_GROUP, UINT32_MAX);
    }
    size_t start = view->bodies.count;
    gti_bytes_add(&view->bodies, &seen, sizeof seen);
    for (; gti_get_bits(&g->in, 1); seen.target_count++) {
        gti_reference target = gti_get_entity(g);
        gti_bytes_add(&view->bodies, &target, sizeof target);
        gti_in_expect(&g->in, seen.target_count < GT_MAX_TARGETS, "a run has too many targets");
    }
    gti_context_buffer room;
    gti_given given = {.context = gti_get_context(&g->in, &room)};
    seen.inputs_size = (uint32_t)gti_given_size(&given);
    gti_given_append(&given, &view->bodies);
    if (seen.ability != 0 && !view->bodies.failed) {
        memcpy(view->bodies.items + start, &seen, sizeof seen);
        gti_view_end_body(view, GTI_ITEM_RUN, number, start);
    }
}

const gti_record_type gti_run_record_type = {put_run, get_run, true};

gti_run *gti_add_seen_run(gt_world *world, gti_owner *owner, const gti_seen_run *seen) {
    const gti_ability_def *def = gti_ability_at(world, seen->ability);
    gti_run *run = gti_run_make(world, def, owner->recharge.owner);
    if (!run || !gti_run_size_targets(world, run, seen->target_count) ||
        !gti_run_set_context(world, run, gti_context_seen(seen))) {
        if (run) {
            gti_run_free(world, run);
        }
        return NULL;
    }
    run->state = seen->state;
    run->origin = seen->origin;
    if (seen->state.step >= def->step_count || seen->depth != def->depth) {
        run->state.fingerprint = ~def->fingerprint;
    }
    memcpy(run->data, seen->rounds, gti_min(seen->depth, def->depth) * sizeof *seen->rounds);
    gti_runs_append(&owner->runs, run);
    owner->run_count++;
    return run;
}
