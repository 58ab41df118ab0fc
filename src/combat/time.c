/* The calls on a world's clock, an entity's own time, and the generator. */
#include "library/library.h"
#include "world/pace.h"

#include <gametags/effect.h>

_Static_assert(GT_NORMAL_PACE == GTI_NORMAL_PACE && GT_MAX_PACE == GTI_MAX_PACE, "they are one");

void gt_world_seed(gt_world *world, uint64_t seed) {
    world->clock.state.random = seed;
}

float gt_world_random(gt_world *world) {
    return world->definitions ? gti_clock_random(&world->clock) : 0;
}

gt_time gt_world_time(const gt_world *world) {
    return world->clock.state.now;
}

static gt_status check_step(gt_world *world, gt_time now, gt_time step) {
    gt_status status = gti_check_library(world);
    status =
        status != GT_OK ? status : gti_check_at_rest(world, "time cannot advance", &world->error);
    if (status == GT_OK && (step < 0 || step > GT_MAX_TIME - now)) {
        return gti_fail(
            &world->error, step < 0 ? GT_ERROR_ARGUMENT : GT_ERROR_LIMIT,
            "a step cannot be negative, or take the clock past its limit of 2^60 microseconds");
    }
    return status;
}

gt_status gt_world_advance(gt_world *world, gt_time step) {
    gt_time start = world->clock.state.now;
    gt_status status = check_step(world, start, step);
    if (status != GT_OK) {
        return status;
    }
    status = gti_clock_advance(world, start + step);
    GTI_FOR_SUBSYSTEMS (world, id, after_advance) {
        gti_world_enter(world);
        world->subsystems[id]->after_advance(world, world->clock.state.now - start);
        status = gti_world_leave(world, status);
    }
    return status;
}

gt_status gt_world_advance_entity(gt_world *world, gt_entity entity, gt_time step) {
    gt_time now = gti_own_time(world, entity);
    gt_status status = gti_check_entity(entity, &world->error);
    status = status != GT_OK ? status : check_step(world, now, step);
    return status != GT_OK || !gti_record_of(world, entity)
               ? status
               : gti_pace_advance(world, entity, now + step);
}

gt_status gt_world_set_pace(gt_world *world, gt_entity entity, uint32_t pace) {
    gt_status status = gti_check_library(world);
    status = status != GT_OK ? status : gti_check_entity(entity, &world->error);
    if (status == GT_OK && pace > GT_MAX_PACE) {
        status = gti_fail(&world->error, GT_ERROR_LIMIT,
                          "a pace is in thousandths, and its limit is %u", GT_MAX_PACE);
    }
    if (status != GT_OK) {
        return status;
    }
    gti_edit edit = {.entity = entity};
    gti_edits spawn = {&edit, 1, NULL, false};
    gti_world_enter(world);
    status = gti_edits_stage(world, spawn);
    status =
        status != GT_OK ? status : gti_edits_finish(world, spawn, gti_pace_reserve(world, entity));
    if (status == GT_OK) {
        gti_own_clock clock =
            gti_own_clock_at(gti_own_clock_of(world, entity), world->clock.state.now);
        clock.pace = pace;
        gti_pace_set(world, entity, clock);
    }
    return gti_world_leave(world, status);
}

uint32_t gt_world_pace(const gt_world *world, gt_entity entity) {
    const gti_own_clock *clock = gti_own_clock_of(world, entity);
    return clock ? clock->pace : GT_NORMAL_PACE;
}

gt_time gt_world_idle_time(const gt_world *world) {
    return gti_time_until(world->clock.state.now, gti_clock_first_due(&world->clock));
}

gt_time gt_world_entity_idle_time(const gt_world *world, gt_entity entity) {
    gt_time first = GT_TIME_NEVER;
    GTI_FOR_SUBSYSTEMS (world, id, first_due) {
        gt_time due = world->subsystems[id]->first_due(world, entity);
        first = due < first ? due : first;
    }
    return gti_time_until(gti_own_time(world, entity), first);
}
