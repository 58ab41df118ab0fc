/* Time: each instance's next tick or expiry, by time and then by id.
 *
 * Whatever waits the same delay falls due in the order that it was scheduled, and games have few
 * distinct periods and durations. So each delay gets a lane, a plain queue, which costs the same
 * however many effects there are. What would not be last in its lane goes to a four-way heap.
 *
 * Walking a lane would wait on memory at each link, so each instance also notes where the one
 * LOOK_AHEAD places behind it lies, and that one is fetched early. */
#include "effect/state.h"

enum {
    HEAP_WAYS = 4,
    LOOK_AHEAD = 16
};

static bool is_before(const gti_due *a, const gti_due *b) {
    return a->time != b->time ? a->time < b->time : a->id < b->id;
}

static void put_due(gti_effect_state *state, size_t place, gti_due due) {
    state->schedule.items[place] = due;
    due.instance->schedule_place = (uint32_t)place + 1;
}

/* Fills the hole at `place` with `due`, wherever that then belongs. */
static void settle_due(gti_effect_state *state, size_t place, gti_due due) {
    const gti_due *heap = state->schedule.items;
    for (; place > 0 && is_before(&due, &heap[(place - 1) / HEAP_WAYS]);
         place = (place - 1) / HEAP_WAYS) {
        put_due(state, place, heap[(place - 1) / HEAP_WAYS]);
    }
    for (size_t first = place * HEAP_WAYS + 1; first < state->schedule.count;
         first = place * HEAP_WAYS + 1) {
        size_t least = first;
        for (size_t child = first + 1; child < gti_min(first + HEAP_WAYS, state->schedule.count);
             child++) {
            least = is_before(&heap[child], &heap[least]) ? child : least;
        }
        if (!is_before(&heap[least], &due)) {
            break;
        }
        put_due(state, place, heap[least]);
        place = least;
    }
    put_due(state, place, due);
}

static gti_due due_of(gti_instance *instance) {
    return (gti_due){instance->next_tick < instance->expires ? instance->next_tick
                                                             : instance->expires,
                     instance->id, instance};
}

void gti_unschedule(gti_effect_state *state, gti_instance *instance) {
    size_t place = instance->schedule_place;
    if (instance->lane > 0) {
        gti_lane *lane = &state->lanes[instance->lane - 1];
        if (instance != lane->queue.first || instance == lane->trail) {
            lane->trail = NULL;
        }
        gti_chain_remove(&lane->queue, GTI_IN_LANE, instance);
    } else if (place > 0 && place - 1 < --state->schedule.count) {
        settle_due(state, place - 1, state->schedule.items[state->schedule.count]);
    }
    instance->schedule_place = 0;
    instance->lane = 0;
}

/* The lane for a delay, or else an empty one, or GTI_LANE_COUNT. */
static size_t lane_for(gti_effect_state *state, gt_time delay) {
    size_t empty = state->lane_count;
    for (size_t lane = 0; lane < state->lane_count; lane++) {
        if (state->lanes[lane].delay == delay) {
            return lane;
        }
        empty = state->lanes[lane].queue.first ? empty : lane;
    }
    if (empty < GTI_LANE_COUNT) {
        state->lanes[empty].delay = delay;
        state->lane_count = gti_max(state->lane_count, empty + 1);
    }
    return empty;
}

/* Tells an earlier instance about the one that has just joined the back of its lane. */
GTI_INLINE void note_arrival(gti_lane *lane) {
    if (!lane->trail) {
        lane->trail = lane->queue.last;
        lane->lag = 1;
    } else if (lane->lag < LOOK_AHEAD) {
        lane->lag++;
    } else {
        lane->trail->ahead = lane->queue.last;
        lane->trail = lane->trail->links[GTI_IN_LANE].next;
    }
}

void gti_schedule(gti_effect_state *state, gti_instance *instance) {
    gti_unschedule(state, instance);
    gti_due due = due_of(instance);
    if (due.time == GT_TIME_NEVER) {
        return;
    }
    gt_time delay =
        due.time == instance->next_tick ? instance->def->period : instance->def->duration;
    size_t lane = due.time - state->now <= delay ? lane_for(state, delay) : GTI_LANE_COUNT;
    gti_instance *last = lane < GTI_LANE_COUNT ? state->lanes[lane].queue.last : NULL;
    gti_due last_due = last ? due_of(last) : (gti_due){0};
    if (lane < GTI_LANE_COUNT && is_before(&last_due, &due)) {
        gti_chain_append(&state->lanes[lane].queue, GTI_IN_LANE, instance);
        instance->lane = (uint8_t)(lane + 1);
        note_arrival(&state->lanes[lane]);
    } else {
        settle_due(state, state->schedule.count++, due);
    }
}

/* What is due first. Its time is GT_TIME_NEVER if nothing is. */
static gti_due first_due(const gti_effect_state *state) {
    gti_due first =
        state->schedule.count > 0 ? state->schedule.items[0] : (gti_due){.time = GT_TIME_NEVER};
    for (size_t lane = 0; lane < state->lane_count; lane++) {
        if (state->lanes[lane].queue.first) {
            gti_due due = due_of(state->lanes[lane].queue.first);
            first = is_before(&due, &first) ? due : first;
        }
    }
    return first;
}

/* These have to be inline, or GCC drops them as functions that do nothing. */
GTI_INLINE void fetch_ahead(const gti_instance *instance, size_t size) {
    for (size_t line = 0; instance->ahead && line < size; line += 64) {
        GTI_PREFETCH((const char *)instance->ahead + line);
    }
}

GTI_INLINE void fetch_parts(const gti_instance *instance) {
    GTI_PREFETCH(instance->actor);
    GTI_PREFETCH(instance->magnitudes);
}

/* A tick follows three pointers, so each is fetched some events early. */
GTI_INLINE void fetch_next_ticks(const gti_instance *instance) {
    fetch_ahead(instance, sizeof *instance);
    const gti_instance *soon = instance->lane > 0 ? instance->links[GTI_IN_LANE].next : NULL;
    for (int i = 0; soon && i < 2; i++) {
        soon = soon->links[GTI_IN_LANE].next;
    }
    const gti_instance *later = soon;
    for (int i = 0; later && i < 4; i++) {
        later = later->links[GTI_IN_LANE].next;
    }
    if (later) {
        GTI_PREFETCH(soon->actor->values.items);
        fetch_parts(later);
    }
}

static void expire(gti_effect_state *state, gti_instance *instance) {
    const gti_stacking *stacking = &instance->def->stacking;
    if (stacking->expiry == GTI_EXPIRE_ALL ||
        (stacking->expiry == GTI_EXPIRE_ONE && instance->stacks == 1)) {
        gti_instance_remove(instance, true, NULL);
        return;
    }
    instance->expires = gti_time_after(state->now, instance->def->duration);
    gti_schedule(state, instance);
    if (stacking->expiry == GTI_EXPIRE_ONE) {
        instance->stacks--;
        gti_notify_about(instance, GT_EFFECT_STACKS_CHANGED, NULL);
    }
    gti_instance_touch(instance);
    gti_attributes_settle(instance->world);
}

/* Runs one tick or expiry with all that it sets off, as a call of its own. */
static gt_status run_due(gt_world *world, gti_effect_state *state, gti_due due) {
    gti_instance *instance = due.instance;
    state->now = due.time;
    fetch_next_ticks(instance);
    gti_world_enter(world);
    instance->pins++;
    if (instance->next_tick == due.time) {
        instance->next_tick = gti_first_tick(instance, due.time);
        gti_schedule(state, instance);
        if (instance->is_on) {
            gti_instance_execute(instance);
        }
    } else {
        expire(state, instance);
    }
    gti_instance_unpin(instance);
    return gti_world_leave(world, GT_OK);
}

/* Whether it is a tick that runs no callback and changes no other entity. */
static bool is_quiet(const gt_world *world, const gti_effect_state *state, gti_due due) {
    return due.instance->next_tick == due.time && !due.instance->def->has_executed_hook &&
           state->follower_count == 0 && !gti_effects_are_heard(world);
}

/* Schedules an instance's next tick. Most go from the front of their lane to its back. */
static void schedule_next_tick(gti_effect_state *state, gti_instance *instance) {
    instance->next_tick = gti_first_tick(instance, instance->next_tick);
    gti_lane *lane = instance->lane > 0 ? &state->lanes[instance->lane - 1] : NULL;
    gti_instance *last = lane ? lane->queue.last : instance;
    if (last == instance || lane->trail == instance || lane->delay != instance->def->period ||
        instance->next_tick > instance->expires || instance->next_tick <= due_of(last).time) {
        gti_schedule(state, instance);
        return;
    }
    lane->queue.first = instance->links[GTI_IN_LANE].next;
    lane->queue.first->links[GTI_IN_LANE].previous = NULL;
    instance->links[GTI_IN_LANE].previous = last;
    instance->links[GTI_IN_LANE].next = NULL;
    last->links[GTI_IN_LANE].next = lane->queue.last = instance;
    note_arrival(lane);
}

/* Runs the quiet ticks that come next. They cannot change the schedule, so each is taken from it
 * some ticks before it runs, and its memory arrives in the meantime. */
static gt_status run_quiet_ticks(gt_world *world, gti_effect_state *state, gti_due due,
                                 gt_time end) {
    gti_instance *taken[LOOK_AHEAD];
    size_t count = 0;
    gti_world_enter(world);
    do {
        gti_instance *instance = due.instance;
        state->now = due.time;
        fetch_ahead(instance, offsetof(gti_instance, links[GTI_IN_LANE + 1]));
        schedule_next_tick(state, instance);
        due = first_due(state);
        if (instance->is_on) {
            fetch_parts(instance);
            if (count >= LOOK_AHEAD) {
                GTI_PREFETCH(taken[(count - LOOK_AHEAD / 2) % LOOK_AHEAD]->actor->values.items);
                gti_instance_execute(taken[count % LOOK_AHEAD]);
            }
            taken[count++ % LOOK_AHEAD] = instance;
        }
    } while (due.instance && due.time <= end && is_quiet(world, state, due));
    for (size_t i = count - gti_min(count, LOOK_AHEAD); i < count; i++) {
        gti_instance_execute(taken[i % LOOK_AHEAD]);
    }
    return gti_world_leave(world, GT_OK);
}

gt_status gt_world_advance(gt_world *world, gt_time step) {
    gt_status status = gti_check_effects(world);
    status =
        status != GT_OK ? status : gti_check_at_rest(world, "time cannot advance", &world->error);
    if (status != GT_OK) {
        return status;
    }
    gti_effect_state *state = &gti_effects_of(world)->state;
    if (step < 0 || step > GT_MAX_TIME - state->now) {
        return gti_fail(
            &world->error, step < 0 ? GT_ERROR_ARGUMENT : GT_ERROR_LIMIT,
            "a step cannot be negative, or take the clock past its limit of 2^60 microseconds");
    }
    gt_time end = state->now + step;
    gt_error first;
    for (gti_due due = first_due(state); due.instance && due.time <= end; due = first_due(state)) {
        world->is_replaying = world->is_replaying && due.time <= world->replays_until;
        gt_status outcome = is_quiet(world, state, due) ? run_quiet_ticks(world, state, due, end)
                                                        : run_due(world, state, due);
        if (outcome == GT_ERROR_LOOP) {
            return outcome;
        }
        if (outcome != GT_OK && status == GT_OK) {
            status = outcome;
            first = world->error;
        }
    }
    state->now = end;
    world->is_replaying = world->is_replaying && end < world->replays_until;
    if (status != GT_OK) {
        world->error = first;
    }
    return status;
}

gt_time gt_world_time(const gt_world *world) {
    return world->effects ? gti_effects_of(world)->state.now : 0;
}
