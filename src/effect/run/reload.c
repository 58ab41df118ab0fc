/* Moving running effects on to today's definitions, after a reload or a load. */
#include "effect/run/life.h"

/* Visits the world's own effects that are there now. `visit` may remove any. */
static void visit_running(gt_world *world, void (*visit)(gt_world *world, gti_running *running)) {
    uint64_t newest = world->clock.state.last_id;
    if (gti_effects_of(world)->stored_count == 0) {
        return;
    }
    GTI_FOR_ENTITIES (world, entity) {
        GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
            if (running->is_stored && (running->state.id <= newest || running->is_replica)) {
                visit(world, running);
            }
        }
    }
}

static void carry_components_over(gti_running *fresh, const gti_running *old) {
    for (size_t i = 0; i < fresh->def->component_count; i++) {
        const gti_component *own = &fresh->def->components[i];
        for (size_t was = 0; was < old->def->component_count; was++) {
            if (old->def->components[was].type == own->type) {
                memcpy(gti_running_data(fresh) + own->state_offset,
                       gti_running_data(old) + old->def->components[was].state_offset,
                       own->type->desc.state_size);
                fresh->state.inhibited_by |= (old->state.inhibited_by >> was & 1) << i;
            }
        }
    }
}

static gt_status carry_magnitudes_over(gt_world *world, gti_running *fresh,
                                       const gti_running *old) {
    const gti_effect_def *was = old->def;
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && i < fresh->def->modifier_count; i++) {
        const gt_magnitude *magnitude = &fresh->def->modifiers[i].magnitude;
        size_t at = i < was->modifier_count &&
                            gti_keeps_capture(magnitude, was->modifiers[i].magnitude.fingerprint)
                        ? i
                        : 0;
        while (at < was->modifier_count &&
               !gti_keeps_capture(magnitude, was->modifiers[at].magnitude.fingerprint)) {
            at++;
        }
        if (at < was->modifier_count) {
            gti_magnitudes_of(fresh)[i] = gti_magnitudes_of(old)[at];
        } else {
            status = gti_magnitude_of(world, old, magnitude, &gti_magnitudes_of(fresh)[i]);
        }
    }
    return status;
}

/* Fits times and stacks that came from another definition to its own. */
static void fit_times(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    gti_running_state *state = &running->state;
    if ((state->expires == GT_TIME_NEVER) != (def->duration == GT_TIME_NEVER)) {
        state->expires = gti_time_after(world->clock.state.now, def->duration);
    }
    if (def->period == 0 || state->next_tick > gti_first_tick(world, running)) {
        state->next_tick = gti_first_tick(world, running);
    }
    uint32_t limit = def->stacking.is_enabled ? def->stacking.limit : 1;
    state->stacks = state->stacks < limit ? state->stacks : limit;
    gti_schedule(world, running);
}

/* Gives it the definition and data of `fresh`, which gets its old ones. */
static void swap_definitions(gt_world *world, gti_running *running, gti_running *fresh) {
    gti_running old = *running;
    gti_running_touch(world, running);
    gti_detach(world, running);
    running->def = fresh->def;
    running->data = fresh->data;
    running->state.inhibited_by = fresh->state.inhibited_by;
    fresh->def = old.def;
    fresh->data = old.data;
    gti_attach(world, running);
    if (running->state.is_on && running->def->cues != old.def->cues) {
        gti_send_cues(world, running, GT_EFFECT_REMOVED, old.def->cues, running->def->cues);
        gti_send_cues(world, running, GT_EFFECT_ADDED, running->def->cues, old.def->cues);
    }
}

/* On failure the effect goes on with its old definition. */
static gt_status redefine_running(gt_world *world, gti_running *running,
                                  const gti_effect_def *def) {
    gti_running fresh;
    if (!gti_store_reserve_on(world, running->target, def) ||
        !gti_running_init(world, &fresh, def, running->target)) {
        return gti_fail_memory(&world->error);
    }
    carry_components_over(&fresh, running);
    gt_status status = carry_magnitudes_over(world, &fresh, running);
    if (status == GT_OK && running->state.is_on) {
        status =
            gti_change_grants(world, running->target, running->def->target_tags, def->target_tags);
    }
    if (status == GT_OK) {
        swap_definitions(world, running, &fresh);
    }
    gti_running_free(world, &fresh);
    if (status == GT_OK) {
        fit_times(world, running);
        gti_running_touch(world, running);
        gti_attributes_settle(world);
        gti_run_hooks(world, running, NULL, GTI_HOOK_CHANGED);
        gti_update_switch(world, running);
    }
    return status;
}

/* A curve can be replaced without the effects that read it. */
static void reread_curves(gt_world *world, gti_running *running) {
    for (size_t i = 0; i < running->def->modifier_count; i++) {
        const gt_magnitude *magnitude = &running->def->modifiers[i].magnitude;
        if (magnitude->kind != GTI_FROM_CURVE) {
            continue;
        }
        if (gti_magnitude_of(world, running, magnitude, &gti_magnitudes_of(running)[i]) != GT_OK) {
            gti_world_defer_error(world);
        }
        gti_running_touch(world, running);
    }
    gti_attributes_settle(world);
}

static void take_new_definition(gt_world *world, gti_running *running) {
    const gti_effect_def *def = gti_def(gti_library_of(world), GTI_EFFECTS, running->def->named.id);
    if (running->is_replica) {
        /* So that its removed hooks match its added ones. */
        gti_keep_definition(world, &running->def->named);
    } else if (def->duration == 0) {
        gti_remove(world, running, false, "its definition became instant");
    } else if (def == running->def) {
        reread_curves(world, running);
    } else if (redefine_running(world, running, def) != GT_OK) {
        gti_keep_definition(world, &running->def->named);
        gti_world_defer_error(world);
    }
}

void gti_effects_reload(gt_world *world) {
    visit_running(world, take_new_definition);
}

static void fit_loaded(gt_world *world, gti_running *running) {
    if (running->is_replica) {
        return;
    }
    fit_times(world, running);
    for (size_t i = 0; i < running->def->modifier_count; i++) {
        float *magnitude = &gti_magnitudes_of(running)[i];
        if (!gti_is_finite(*magnitude) &&
            gti_magnitude_of(world, running, &running->def->modifiers[i].magnitude, magnitude) !=
                GT_OK) {
            gti_world_defer_error(world);
            running->is_unfit = true;
            *magnitude = GTI_NO_SUMS.of[running->def->modifiers[i].op];
        }
    }
    gti_running_touch(world, running);
}

static void recheck_loaded(gt_world *world, gti_running *running) {
    if (running->is_unfit) {
        gti_remove(world, running, false, "a magnitude could not be worked out");
    } else if (!running->is_replica) {
        gti_run_hooks(world, running, NULL, GTI_HOOK_WATCHED);
        gti_update_switch(world, running);
    }
}

/* Under the definitions that the save was made with, this ends in the state that was saved. */
void gti_effects_commit_load(gt_world *world) {
    visit_running(world, fit_loaded);
    gti_attributes_settle(world);
    visit_running(world, recheck_loaded);
}
