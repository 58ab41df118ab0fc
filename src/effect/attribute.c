/* Current values, and keeping them right as bases, modifiers and what those follow change. */
#include "effect/state.h"

gti_sums gti_attribute_sums(const gti_actor *actor, uint32_t attribute) {
    gti_sums sums = {.multiply = 1, .divide = 1, .compound = 1};
    float override = 0;
    for (const gti_instance *at = actor->effects.first; at; at = at->links[GTI_ON_TARGET].next) {
        for (size_t i = 0; at->is_on && gti_instance_modifies(at) && i < at->def->modifier_count;
             i++) {
            if (at->def->modifiers[i].attribute != attribute) {
                continue;
            }
            float magnitude = gti_stacked_magnitude(at, i);
            switch (at->def->modifiers[i].op) {
            case GTI_OP_ADD:
                sums.add += magnitude;
                break;
            case GTI_OP_MULTIPLY:
                sums.multiply += magnitude - 1;
                break;
            case GTI_OP_DIVIDE:
                sums.divide += magnitude - 1;
                break;
            case GTI_OP_MULTIPLY_COMPOUND:
                sums.compound *= magnitude;
                break;
            case GTI_OP_ADD_FINAL:
                sums.add_final += magnitude;
                break;
            case GTI_OP_OVERRIDE:
                override = sums.overrider ? override : magnitude;
                sums.overrider = sums.overrider ? sums.overrider : at;
                break;
            }
        }
    }
    sums.divide = gti_is_about_zero(sums.divide) ? 1 : sums.divide;
    float base = actor->values.items[attribute - 1].base;
    sums.unclamped =
        sums.overrider
            ? override
            : (base + sums.add) * sums.multiply / sums.divide * sums.compound + sums.add_final;
    return sums;
}

static GTI_NOINLINE void defer_not_finite(gt_world *world, const gti_actor *actor,
                                          const gti_attribute_def *def) {
    gti_error_set(&world->error, GT_ERROR_NOT_FINITE,
                  "%s of entity %u would not be a finite number", gti_quote_def(def).text,
                  (unsigned)actor->entity);
    gti_world_defer_error(world);
}

/* The value within its clamps. One that is not finite is an error, and gives `fallback`. */
GTI_INLINE float clamped(gt_world *world, const gti_actor *actor, uint32_t attribute, float value,
                         float fallback) {
    const gti_attribute_def *def =
        gti_def(gti_effects_of(world)->library, GTI_ATTRIBUTES, attribute);
    if (GTI_UNLIKELY(!gti_is_finite(value))) {
        defer_not_finite(world, actor, def);
        value = fallback;
    }
    const gti_bound *bounds = def->bounds;
    /* Adding 0 turns -0 into 0, so that equal values have equal bits. */
    return 0 + gti_clamp(value,
                         bounds[0].attribute ? actor->values.items[bounds[0].attribute - 1].current
                                             : bounds[0].value,
                         bounds[1].attribute ? actor->values.items[bounds[1].attribute - 1].current
                                             : bounds[1].value);
}

void gti_attribute_touch(gt_world *world, gti_actor *actor, uint32_t attribute) {
    gti_effects *effects = gti_effects_of(world);
    actor->values.items[attribute - 1].is_dirty = true;
    if (!actor->is_dirty) {
        actor->is_dirty = true;
        actor->next_dirty = NULL;
        *(effects->first_dirty ? &effects->last_dirty->next_dirty : &effects->first_dirty) = actor;
        effects->last_dirty = actor;
    }
}

void gti_instance_touch(gti_instance *instance) {
    gti_world_note_change(instance->world, instance->target);
    for (size_t i = 0; gti_instance_modifies(instance) && i < instance->def->modifier_count; i++) {
        gti_attribute_touch(instance->world, instance->actor,
                            instance->def->modifiers[i].attribute);
    }
}

static void settle_attribute(gt_world *world, gti_actor *actor, uint32_t attribute) {
    const gti_effects *effects = gti_effects_of(world);
    gti_attribute_value *value = &actor->values.items[attribute - 1];
    gti_attribute_value before = *value;
    value->is_dirty = false;
    value->told_base = value->base;
    float unclamped =
        actor->modifier_count > 0 ? gti_attribute_sums(actor, attribute).unclamped : value->base;
    value->current = clamped(world, actor, attribute, unclamped, before.current);
    if (value->current == before.current && value->base == before.told_base) {
        return;
    }
    gti_world_note_change(world, actor->entity);
    if (gti_effects_are_heard(world)) {
        const gti_instance *cause = value->base != before.told_base ? effects->executing : NULL;
        gti_notify(world,
                   (gt_effect_event){.kind = GT_EFFECT_ATTRIBUTE_CHANGED,
                                     .target = actor->entity,
                                     .source = cause ? cause->source : GT_ENTITY_NONE,
                                     .effect = {cause ? cause->def->named.id : 0},
                                     .active = {cause ? cause->id : 0},
                                     .attribute = {attribute},
                                     .value = value->current,
                                     .previous_value = before.current,
                                     .base = value->base,
                                     .previous_base = before.told_base},
                   NULL);
    }
    if (value->current == before.current) {
        return;
    }
    for (uint32_t id = 1;
         effects->library->attributes.clamps[attribute - 1] && id <= actor->values.count; id++) {
        if (gti_is_clamped_by(effects->library, id, attribute)) {
            gti_attribute_touch(world, actor, id);
        }
    }
    if (effects->state.follower_count > 0) {
        gti_update_followers(actor, attribute);
    }
}

void gti_attributes_settle(gt_world *world) {
    gti_effects *effects = gti_effects_of(world);
    /* Applying refuses a cycle, but new definitions can make one among running effects. Without
     * one, each round settles at least one more link of the longest chain. */
    size_t rounds_left =
        (effects->state.follower_count + 1) * gti_catalog_count(effects->library, GTI_ATTRIBUTES) +
        1;
    for (const gti_actor *last = effects->last_dirty; effects->first_dirty;) {
        gti_actor *actor = effects->first_dirty;
        effects->first_dirty = actor->next_dirty;
        actor->is_dirty = false;
        for (size_t i = 0; i < actor->values.count; i++) {
            uint32_t attribute = effects->library->attributes.order[i];
            if (actor->values.items[attribute - 1].is_dirty && rounds_left > 0) {
                settle_attribute(world, actor, attribute);
            } else if (actor->values.items[attribute - 1].is_dirty) {
                actor->values.items[attribute - 1].is_dirty = false;
                gti_error_set(
                    &world->error, GT_ERROR_LOOP,
                    "%s of entity %u follows itself, through a cycle of effects",
                    gti_quote_def(gti_def(effects->library, GTI_ATTRIBUTES, attribute)).text,
                    (unsigned)actor->entity);
                gti_world_defer_error(world);
            }
        }
        if (actor == last) {
            last = effects->last_dirty;
            rounds_left -= rounds_left > 0;
        }
    }
}

static GTI_NOINLINE void settle_base(gt_world *world, gti_actor *actor, uint32_t attribute) {
    settle_attribute(world, actor, attribute);
    if (gti_effects_of(world)->first_dirty) {
        gti_attributes_settle(world);
    }
}

void gti_attribute_set_base(gt_world *world, gti_actor *actor, uint32_t attribute, float value) {
    const gti_effects *effects = gti_effects_of(world);
    gti_attribute_value *own = &actor->values.items[attribute - 1];
    float base = own->base = clamped(world, actor, attribute, value, own->base);
    if (actor->modifier_count > 0 || effects->first_dirty || effects->state.follower_count > 0 ||
        effects->library->attributes.clamps[attribute - 1] || gti_effects_are_heard(world)) {
        settle_base(world, actor, attribute);
    } else if (base != own->current || base != own->told_base) {
        /* Nothing modifies it, depends on it or hears of it. */
        own->current = own->told_base = base;
        gti_world_note_change(world, actor->entity);
    }
}

float gti_attribute_current(const gt_world *world, gt_entity entity, uint32_t attribute) {
    const gti_actor *actor = gti_actor_of(world, entity);
    return actor ? actor->values.items[attribute - 1].current
                 : gti_effects_of(world)->library->attributes.defaults[attribute - 1];
}

gt_status gt_world_set_attribute_base(gt_world *world, gt_entity entity, gt_attribute attribute,
                                      float value) {
    gt_status status = gti_check_effects(world);
    status = status != GT_OK ? status : gti_check_entity(entity, &world->error);
    if (status != GT_OK) {
        return status;
    }
    gti_effects *effects = gti_effects_of(world);
    if (!gti_def_or_null(effects->library, GTI_ATTRIBUTES, attribute.id)) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "the attribute is none, or not from this world's library");
    }
    if (!gti_is_finite(value)) {
        return gti_fail(&world->error, GT_ERROR_NOT_FINITE, "the value is not a finite number");
    }
    bool had_actor = gti_actor_of(world, entity) != NULL;
    gti_actor *actor =
        gti_notices_reserve(world, gti_catalog_count(effects->library, GTI_ATTRIBUTES))
            ? gti_actor_make(world, &effects->state, entity)
            : NULL;
    gti_world_enter(world);
    status = actor ? gt_world_spawn_at(world, entity) : gti_fail_memory(&world->error);
    if (status == GT_OK) {
        gti_attribute_set_base(world, actor, attribute.id, value);
    } else if (actor && !had_actor) {
        gti_actor_free(world, &effects->state, actor);
    }
    return gti_world_leave(world, status);
}
