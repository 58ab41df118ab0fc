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
                  "%s of entity %u would not be a finite number",
                  gti_quote(gti_span_of(def->named.name)).text, (unsigned)actor->entity);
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

static gt_entity followed_entity(const gti_instance *instance, const gt_magnitude *magnitude) {
    if (!magnitude->follows) {
        return GT_ENTITY_NONE;
    }
    return magnitude->from_target ? instance->target : instance->source;
}

/* Calls `visit` for each modifier that follows this attribute of this entity. */
typedef void follower_fn(gti_instance *instance, size_t modifier, void *user);

static void visit_followers(const gti_actor *actor, uint32_t attribute, follower_fn *visit,
                            void *user) {
    for (gti_chain chain = GTI_ON_TARGET; chain <= GTI_FROM_SOURCE; chain++) {
        gti_instance *at = chain == GTI_ON_TARGET ? actor->effects.first : actor->sourced.first;
        for (; at && (chain == GTI_ON_TARGET || at->def->follows); at = at->links[chain].next) {
            for (size_t i = 0; at->def->follows && i < at->def->modifier_count; i++) {
                const gt_magnitude *magnitude = &at->def->modifiers[i].magnitude;
                if (followed_entity(at, magnitude) == actor->entity && magnitude->id == attribute) {
                    visit(at, i, user);
                }
            }
        }
    }
}

static void update_follower(gti_instance *instance, size_t modifier, void *user) {
    (void)user;
    gt_world *world = instance->world;
    const gti_modifier *def = &instance->def->modifiers[modifier];
    if (gti_magnitude_of(instance, &def->magnitude, &instance->magnitudes[modifier],
                         &world->error) != GT_OK) {
        gti_world_defer_error(world);
    } else if (instance->is_on && gti_instance_modifies(instance)) {
        gti_attribute_touch(world, instance->actor, def->attribute);
    }
}

static bool is_clamped_by(const gt_effect_library *library, uint32_t attribute, uint32_t other) {
    const gti_attribute_def *def = gti_def(library, GTI_ATTRIBUTES, attribute);
    return def->bounds[0].attribute == other || def->bounds[1].attribute == other;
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
        if (is_clamped_by(effects->library, id, attribute)) {
            gti_attribute_touch(world, actor, id);
        }
    }
    if (effects->state.follower_count > 0) {
        visit_followers(actor, attribute, update_follower, NULL);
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
                gti_error_set(&world->error, GT_ERROR_LOOP,
                              "%s of entity %u follows itself, through a cycle of effects",
                              gti_quote(gti_span_of(gt_attribute_name(effects->library,
                                                                      (gt_attribute){attribute})))
                                  .text,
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

/* A search through everything that would change with one attribute. A node is an entity's
 * attribute. */
typedef struct reach {
    gt_world *world;
    GTI_ARRAY(uint64_t) pending;
    gti_map seen;
    bool failed;
} reach;

static uint64_t node_of_attribute(gt_entity entity, uint32_t attribute) {
    return (uint64_t)entity << 32 | attribute;
}

static void reach_node(reach *r, uint64_t node) {
    if (gti_map_get(&r->seen, node) == 0) {
        r->failed = r->failed || !gti_map_put(&r->world->pooled, &r->seen, node, 1) ||
                    !GTI_PUSH(&r->world->pooled, &r->pending, node);
    }
}

static void reach_follower(gti_instance *instance, size_t modifier, void *r) {
    if (gti_instance_modifies(instance)) {
        reach_node(
            r, node_of_attribute(instance->target, instance->def->modifiers[modifier].attribute));
    }
}

static void reach_all(reach *r, const gti_instance *newcomer) {
    const gt_effect_library *library = gti_effects_of(r->world)->library;
    while (r->pending.count > 0 && !r->failed) {
        uint64_t node = r->pending.items[--r->pending.count];
        gt_entity entity = (gt_entity)(node >> 32);
        uint32_t attribute = (uint32_t)node;
        for (uint32_t id = 1; id <= gti_catalog_count(library, GTI_ATTRIBUTES); id++) {
            if (is_clamped_by(library, id, attribute)) {
                reach_node(r, node_of_attribute(entity, id));
            }
        }
        if (gti_actor_of(r->world, entity)) {
            visit_followers(gti_actor_of(r->world, entity), attribute, reach_follower, r);
        }
        for (size_t i = 0; i < newcomer->def->modifier_count; i++) {
            const gt_magnitude *magnitude = &newcomer->def->modifiers[i].magnitude;
            if (node_of_attribute(followed_entity(newcomer, magnitude), magnitude->id) == node) {
                reach_follower((gti_instance *)newcomer, i, r);
            }
        }
    }
}

gt_status gti_check_follow_cycle(const gti_instance *instance, gt_error *error) {
    gt_status status = GT_OK;
    const gt_effect_library *library = gti_effects_of(instance->world)->library;
    for (size_t i = 0;
         status == GT_OK && gti_instance_modifies(instance) && i < instance->def->modifier_count;
         i++) {
        const gti_modifier *modifier = &instance->def->modifiers[i];
        gt_entity followed = followed_entity(instance, &modifier->magnitude);
        if (followed == GT_ENTITY_NONE) {
            continue;
        }
        reach r = {.world = instance->world};
        reach_node(&r, node_of_attribute(instance->target, modifier->attribute));
        reach_all(&r, instance);
        if (r.failed) {
            status = gti_fail_memory(error);
        } else if (gti_map_get(&r.seen, node_of_attribute(followed, modifier->magnitude.id)) != 0) {
            status = gti_fail(
                error, GT_ERROR_LOOP,
                "%s would make a cycle: %s would follow %s, which depends on it",
                gti_quote(gti_span_of(instance->def->named.name)).text,
                gti_quote(
                    gti_span_of(gt_attribute_name(library, (gt_attribute){modifier->attribute})))
                    .text,
                gti_quote(
                    gti_span_of(gt_attribute_name(library, (gt_attribute){modifier->magnitude.id})))
                    .text);
        }
        GTI_ARRAY_FREE(&r.world->pooled, &r.pending);
        gti_map_free(&r.world->pooled, &r.seen);
    }
    return status;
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
