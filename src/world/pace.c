#include "world/pace.h"

#include "base/digest.h"

static gti_pace *pace_of(const gt_world *world, gt_entity entity) {
    return gti_part_of(world, entity, GTI_CLOCK_SUBSYSTEM);
}

gti_own_clock gti_own_clock_at(const gti_own_clock *clock, gt_time now) {
    if (!clock) {
        return (gti_own_clock){now, now, 0, GTI_NORMAL_PACE};
    }
    gt_time passed = now - clock->since;
    gt_time parts = passed % GTI_NORMAL_PACE * clock->pace + clock->carry;
    bool overflows = clock->pace > 0 && passed / GTI_NORMAL_PACE > GT_MAX_TIME / clock->pace;
    gt_time own =
        overflows ? GT_MAX_TIME
                  : clock->own + passed / GTI_NORMAL_PACE * clock->pace + parts / GTI_NORMAL_PACE;
    return (gti_own_clock){now, own < GT_MAX_TIME ? own : GT_MAX_TIME,
                           (uint32_t)(parts % GTI_NORMAL_PACE), clock->pace};
}

gt_time gti_world_time_of(const gti_own_clock *clock, gt_time now, gt_time own) {
    gti_own_clock present = gti_own_clock_at(clock, now);
    gt_time left = own - present.own;
    gt_time pace = present.pace;
    if (left <= 0) {
        return now;
    }
    if (own > GT_MAX_TIME || pace == 0 || left / pace > GT_MAX_TIME / GTI_NORMAL_PACE) {
        return GT_TIME_NEVER;
    }
    gt_time parts = ((left - 1) % pace + 1) * GTI_NORMAL_PACE - present.carry;
    return now + (left - 1) / pace * GTI_NORMAL_PACE + (parts + pace - 1) / pace;
}

bool gti_pace_reserve(gt_world *world, gt_entity entity) {
    world->clock.has_paces = true;
    return gti_part_reserve(world, entity, GTI_CLOCK_SUBSYSTEM, sizeof(gti_pace)) != NULL;
}

static void set_timers_again(gt_world *world, gt_entity entity) {
    GTI_FOR_SUBSYSTEMS (world, id, reschedule) {
        world->subsystems[id]->reschedule(world, entity);
    }
}

static void put_clock(gt_world *world, gt_entity entity, gti_own_clock clock) {
    gti_pace *pace = pace_of(world, entity);
    pace->clock = clock;
    pace->is_set = !gti_is_worlds_clock(clock);
    gti_world_stamp(world, entity);
}

void gti_pace_set(gt_world *world, gt_entity entity, gti_own_clock clock) {
    put_clock(world, entity, clock);
    set_timers_again(world, entity);
}

static void move_own_clock(gt_world *world, gt_entity entity, gt_time own) {
    gti_own_clock clock = gti_own_clock_at(gti_own_clock_of(world, entity), world->clock.state.now);
    if (own > clock.own) {
        gti_clock_count_alone(world, own - clock.own);
        clock.own = own;
        put_clock(world, entity, clock);
    }
}

gt_status gti_pace_advance(gt_world *world, gt_entity entity, gt_time end) {
    gti_clock *clock = &world->clock;
    gti_reference who = gti_reference_to(world, entity);
    if (!gti_pace_reserve(world, entity) ||
        !GTI_RESERVE_TOTAL(gti_world_allocator(world), &clock->heap_alone, clock->timer_count)) {
        return gti_fail_memory(&world->error);
    }
    clock->alone = entity + 1;
    set_timers_again(world, entity);
    gt_error first_error = {.status = GT_OK};
    for (gti_timer *timer; first_error.status != GT_ERROR_LOOP &&
                           gti_resolve(world, who) == entity &&
                           (timer = gti_clock_take_alone(clock, end)) != NULL;) {
        move_own_clock(world, entity, timer->due);
        gti_timer_run(world, timer, &first_error);
    }
    if (first_error.status != GT_ERROR_LOOP && gti_resolve(world, who) == entity) {
        move_own_clock(world, entity, end);
    }
    clock->alone = 0;
    set_timers_again(world, entity);
    if (first_error.status != GT_OK) {
        world->error = first_error;
    }
    return first_error.status;
}

void gti_clock_snapshot(const gt_world *world, gt_entity entity, gti_bytes *out) {
    const gti_own_clock *own = gti_own_clock_of(world, entity);
    if (entity == GT_ENTITY_NONE) {
        gti_bytes_add(out, &world->clock.state, sizeof world->clock.state);
    } else if (own) {
        gti_bytes_add(out, own, sizeof *own);
    }
}

/* An own clock is hashed by what it would show at 0, which does not depend on `since`. */
uint64_t gti_clock_hash(const gt_world *world, gt_entity entity) {
    const gti_clock_state *state = &world->clock.state;
    const gti_own_clock *own = gti_own_clock_of(world, entity);
    if (entity == GT_ENTITY_NONE) {
        return gti_digest(gti_digest(gti_digest(0, (uint64_t)state->now), state->random),
                          state->last_id);
    }
    return own ? gti_digest(gti_digest(0, own->pace), (uint64_t)own->own * GTI_NORMAL_PACE +
                                                          own->carry -
                                                          (uint64_t)own->since * own->pace)
               : 0;
}

bool gti_clock_stage(gt_world *world, gt_entity entity, gti_image image) {
    return entity == GT_ENTITY_NONE || image.size == 0 || gti_pace_reserve(world, entity);
}

void gti_clock_restore(gt_world *world, gt_entity entity, gti_image image) {
    if (image.size == 0) {
        gti_clock_forget(world, entity);
    } else if (entity != GT_ENTITY_NONE) {
        put_clock(world, entity,
                  *(const gti_own_clock *)gti_image_take(&image, sizeof(gti_own_clock)));
    } else {
        const gti_clock_state *state = gti_image_take(&image, sizeof *state);
        world->clock.jumps += state->now != world->clock.state.now;
        world->clock.state = *state;
    }
}

void gti_clock_forget(gt_world *world, gt_entity entity) {
    gti_pace *pace = pace_of(world, entity);
    if (pace) {
        pace->is_set = false;
    }
}
