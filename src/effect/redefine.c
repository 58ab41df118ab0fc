/* Moving running effects on to new definitions. */
#include "effect/state.h"

bool gti_effects_make_room(gt_world *world) {
    size_t count = gti_catalog_count(gti_effects_of(world)->library, GTI_ATTRIBUTES);
    gti_actor *actor = gti_actor_from(world, 0);
    while (actor && GTI_RESERVE(&world->pooled, &actor->values, count - actor->values.count)) {
        actor = gti_actor_from(world, actor->entity + 1);
    }
    return !actor;
}

void gti_effects_add_attributes(gt_world *world) {
    for (gti_actor *actor = gti_actor_from(world, 0); actor;
         actor = gti_actor_from(world, actor->entity + 1)) {
        gti_actor_add_defaults(gti_effects_of(world)->library, actor);
    }
}

bool gti_keeps_capture(const gt_magnitude *magnitude, uint32_t old_fingerprint) {
    return magnitude->fingerprint == old_fingerprint &&
           (magnitude->kind == GTI_FROM_ATTRIBUTE || magnitude->kind == GTI_FROM_HOST);
}

/* Fills in the magnitudes and the components' state of `fresh` from the instance that it replaces.
 */
static gt_status carry_over(gti_instance *fresh, const gti_instance *old) {
    for (size_t i = 0; i < fresh->def->component_count; i++) {
        const gti_component *own = &fresh->def->components[i];
        for (size_t was = 0; was < old->def->component_count; was++) {
            if (old->def->components[was].type == own->type) {
                memcpy(fresh->state + own->state_offset,
                       old->state + old->def->components[was].state_offset,
                       own->type->desc.state_size);
                fresh->off |= (old->off >> was & 1) << i;
            }
        }
    }
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && i < fresh->def->modifier_count; i++) {
        const gt_magnitude *magnitude = &fresh->def->modifiers[i].magnitude;
        size_t was =
            i < old->def->modifier_count &&
                    gti_keeps_capture(magnitude, old->def->modifiers[i].magnitude.fingerprint)
                ? i
                : 0;
        while (was < old->def->modifier_count &&
               !gti_keeps_capture(magnitude, old->def->modifiers[was].magnitude.fingerprint)) {
            was++;
        }
        if (was < old->def->modifier_count) {
            fresh->magnitudes[i] = old->magnitudes[was];
        } else {
            status = gti_magnitude_of(old, magnitude, &fresh->magnitudes[i], &old->world->error);
        }
    }
    return status;
}

void gti_instance_fit_times(gti_instance *instance, gt_time now) {
    const gti_effect_def *def = instance->def;
    if ((instance->expires == GT_TIME_NEVER) != (def->duration == GT_TIME_NEVER)) {
        instance->expires = gti_time_after(now, def->duration);
    }
    if (def->period == 0 || instance->next_tick > gti_first_tick(instance, now)) {
        instance->next_tick = gti_first_tick(instance, now);
    }
    uint32_t limit = def->stacking.is_enabled ? def->stacking.limit : 1;
    instance->stacks = instance->stacks < limit ? instance->stacks : limit;
}

/* On failure the instance goes on with its old definition. */
static gt_status redefine_instance(gti_instance *instance, const gti_effect_def *def) {
    gt_world *world = instance->world;
    gti_effect_state *state = &gti_effects_of(world)->state;
    gti_instance *fresh = gti_instance_make(world, def, instance->values, instance->value_count);
    if (!fresh) {
        return gti_fail_memory(&world->error);
    }
    gt_status status = gti_instance_watch(fresh, instance) ? carry_over(fresh, instance)
                                                           : gti_fail_memory(&world->error);
    if (status == GT_OK) {
        gti_instance_touch(instance);
        gti_instance_unlink_source(state, instance);
        gti_instance_swap_blocks(instance, fresh);
        instance->off = fresh->off;
        gti_instance_link_source(state, instance);
        gti_instance_fit_times(instance, state->now);
        gti_schedule(state, instance);
        gti_instance_grant(instance, instance->is_on ? def->target_tags : NULL);
        gti_instance_touch(instance);
        gti_attributes_settle(world);
    }
    gti_instance_unpin(fresh);
    if (status == GT_OK) {
        gti_run_hooks(instance, NULL, GTI_HOOK_CHANGED);
        gti_instance_update(instance);
    }
    return status;
}

/* A curve can be replaced without the effects that read it. */
static void reread_curves(gti_instance *instance) {
    gt_world *world = instance->world;
    for (size_t i = 0; i < instance->def->modifier_count; i++) {
        const gt_magnitude *magnitude = &instance->def->modifiers[i].magnitude;
        if (magnitude->kind == GTI_FROM_CURVE &&
            gti_magnitude_of(instance, magnitude, &instance->magnitudes[i], &world->error) !=
                GT_OK) {
            gti_world_defer_error(world);
        }
    }
    gti_instance_touch(instance);
    gti_attributes_settle(world);
}

static void take_new_definition(gti_instance *instance) {
    const gti_effect_def *def =
        gti_def(gti_effects_of(instance->world)->library, GTI_EFFECTS, instance->def->named.id);
    if (def->duration == 0) {
        gti_instance_remove(instance, false, "its definition became instant");
    } else if (def == instance->def) {
        reread_curves(instance);
    } else if (redefine_instance(instance, def) != GT_OK) {
        gti_world_defer_error(instance->world);
    }
}

gt_status gti_effects_redefine(gt_world *world) {
    gti_world_enter(world);
    for (gti_actor *actor = gti_actor_from(world, 0); actor;
         actor = gti_actor_from(world, actor->entity + 1)) {
        gti_world_note_change(world, actor->entity);
        for (uint32_t id = 1; id <= actor->values.count; id++) {
            gti_attribute_touch(world, actor, id);
        }
    }
    gti_attributes_settle(world);
    gti_visit_instances(world, UINT64_MAX, take_new_definition);
    gt_status status = gti_world_leave(world, GT_OK);
    if (status == GT_OK || status == GT_ERROR_LOOP) {
        return status;
    }
    gt_error cause = world->error;
    return gti_fail(&world->error, GT_ERROR_AFTER_CHANGE,
                    "the new definitions are in place, but a running effect or an attribute could "
                    "not take them on: %s",
                    cause.message);
}
