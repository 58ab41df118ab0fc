/* Calling the host's steps, and what they can ask for in return. */
#include "ability/run/life.h"

typedef struct step_call {
    gt_step_hook hook; /* first, so that the calls that take a hook find the rest */
    gti_run *run;
} step_call;

static gti_run *run_of(const gt_step_hook *hook) {
    return ((const step_call *)hook)->run;
}

gt_time gti_call_step(gt_world *world, gti_run *run, const gti_ability_step *step, bool is_stop) {
    const gt_step_desc *desc = &step->type->desc;
    gt_entity owner = run->alarm.owner.index;
    gti_inputs *held = gti_inputs_share(run->inputs);
    step_call call = {
        {.world = world,
         .data = step->data,
         .user = desc->user,
         .state = desc->state_size > 0 ? (char *)run->data + gti_step_state_offset(run->def) : NULL,
         .owner = owner,
         .ability = {run->def->named.id},
         .run = {run->state.id},
         .target = gti_resolve(world, gti_first_target(world, run)),
         .level = run->state.level,
         .amount = run->state.amount,
         .elapsed = gti_time_until((gt_time)run->state.started, gti_own_time(world, owner)),
         .calls = run->state.calls,
         .is_released = run->state.is_released,
         .context = gti_context_in(held)},
        run};
    gt_time time = 0;
    if (is_stop) {
        desc->stop(&call.hook);
    } else {
        time = desc->run(&call.hook);
    }
    gti_inputs_release(world, held);
    return time;
}

float gt_step_magnitude(const gt_step_hook *hook, const gt_magnitude *magnitude) {
    gti_running actor;
    float value = 0;
    gti_actor_of(&actor, hook->world, run_of(hook));
    if (magnitude && gti_magnitude_of(hook->world, &actor, magnitude, &value) != GT_OK) {
        gti_world_defer_error(hook->world);
    }
    return value;
}

size_t gt_step_targets(const gt_step_hook *hook, gt_entity *out, size_t capacity) {
    const gti_run *run = run_of(hook);
    size_t count = 0;
    for (size_t i = 0; i < run->target_count; i++) {
        if (gti_resolve(hook->world, run->targets[i]) != GT_ENTITY_NONE && count++ < capacity) {
            out[count - 1] = run->targets[i].index;
        }
    }
    return count;
}

gt_status gt_step_set_targets(const gt_step_hook *hook, const gt_entity *targets, size_t count) {
    gt_status status = gti_check_targets(hook->world, targets, count);
    return status != GT_OK || gti_run_set_targets(hook->world, run_of(hook), targets, count)
               ? status
               : gti_fail_memory(&hook->world->error);
}

void gt_step_cancel(const gt_step_hook *hook) {
    gti_end_run(hook->world, run_of(hook), "a step cancelled it");
}

static void resume_if(gt_world *world, gti_run *run, const void *id) {
    if (run->state.id == *(const uint64_t *)id && gti_waits_in(run, GTI_STEP_HOSTED)) {
        gti_end_wait(world, run);
    }
}

gt_status gt_world_resume_step(gt_world *world, gt_entity entity, gt_ability_run run) {
    gt_status status = gti_check_library(world);
    status = status != GT_OK ? status : gti_check_entity(entity, &world->error);
    if (status != GT_OK) {
        return status;
    }
    gti_world_enter(world);
    gti_world_catch_up(world);
    gti_visit_runs(world, entity, resume_if, &run.id);
    return gti_world_leave(world, GT_OK);
}
