/* Effects as part of a world: enabling them, actors, despawning, and the generator. */
#include "effect/image.h"
#include "effect/mirror.h"

gt_status gti_check_effects(gt_world *world) {
    return world->effects ? GT_OK
                          : gti_fail(&world->error, GT_ERROR_ARGUMENT,
                                     "this world has no effects; see gt_world_enable_effects");
}

void gti_actor_add_defaults(const gt_effect_library *library, gti_actor *actor) {
    for (; actor->values.count < gti_catalog_count(library, GTI_ATTRIBUTES);
         actor->values.count++) {
        float value = library->attributes.defaults[actor->values.count];
        actor->values.items[actor->values.count] =
            (gti_attribute_value){value, value, value, false};
    }
}

gti_actor *gti_actor_make(gt_world *world, gti_effect_state *state, gt_entity entity) {
    gti_actor *actor = gti_sparse_get(&state->actors, entity);
    if (actor || (actor = gti_pool_take(&world->pool, sizeof *actor)) == NULL) {
        return actor;
    }
    const gt_effect_library *library = gti_effects_of(world)->library;
    size_t count = gti_catalog_count(library, GTI_ATTRIBUTES);
    *actor = (gti_actor){.entity = entity};
    if (!GTI_RESERVE(&world->pooled, &actor->values, count) ||
        !gti_sparse_set(&world->pool, &state->actors, entity, actor)) {
        gti_actor_free(world, state, actor);
        return NULL;
    }
    gti_actor_add_defaults(library, actor);
    return actor;
}

void gti_actor_free(gt_world *world, gti_effect_state *state, gti_actor *actor) {
    gti_sparse_remove(&world->pool, &state->actors, actor->entity);
    GTI_ARRAY_FREE(&world->pooled, &actor->values);
    gti_pool_give(&world->pool, actor, sizeof *actor);
}

void gti_effect_state_free(gt_world *world, gti_effect_state *state) {
    while (state->instances.last) {
        gti_instance *instance = state->instances.last;
        instance->pins++;
        gti_instance_unstore(state, instance);
        gti_instance_unpin(instance);
    }
    for (gt_entity entity = 0;
         (entity = gti_sparse_next(&state->actors, entity)) < GT_MAX_ENTITIES;) {
        gti_actor_free(world, state, gti_sparse_get(&state->actors, entity));
    }
    gti_map_free(&world->pooled, &state->by_id);
    GTI_ARRAY_FREE(&world->pooled, &state->schedule);
}

/* The entity's tags are gone already. No hook may run here, so its effects wait as orphans. */
static void entity_died(gt_world *world, gt_entity entity) {
    gti_effects *effects = gti_effects_of(world);
    gti_actor *actor = gti_actor_of(world, entity);
    gti_mirror_bury(world, entity);
    if (!actor) {
        return;
    }
    while (actor->effects.first) {
        gti_instance *instance = actor->effects.first;
        instance->pins++;
        instance->granted = NULL;
        instance->is_on = false;
        instance->is_orphan = true;
        instance->orphan_depth = (uint8_t)gti_min(effects->depth + 1, GT_MAX_GENERATIONS);
        gti_instance_unstore(&effects->state, instance);
        gti_chain_append(&effects->orphans, GTI_IN_WORLD, instance);
        gti_notify_about(instance, GT_EFFECT_REMOVED, "its target was despawned");
    }
    while (actor->sourced.first) {
        gti_instance *instance = actor->sourced.first;
        gti_chain_remove(&actor->sourced, GTI_FROM_SOURCE, instance);
        instance->source = GT_ENTITY_NONE;
    }
    gti_actor_free(world, &effects->state, actor);
}

static bool finish_one_orphan(gt_world *world) {
    gti_instances *orphans = &gti_effects_of(world)->orphans;
    gti_instance *instance = orphans->first;
    if (instance) {
        gti_chain_remove(orphans, GTI_IN_WORLD, instance);
        /* They count as nested in the despawn, or hooks could apply and despawn for ever. */
        gti_effects_of(world)->depth = instance->orphan_depth;
        gti_run_hooks(instance, NULL, GTI_HOOK_REMOVED);
        gti_effects_of(world)->depth = 0;
        gti_instance_unpin(instance);
    }
    return instance != NULL;
}

static bool finish_one(gt_world *world) {
    return finish_one_orphan(world) || gti_mirrors_greet_one(world);
}

static void destroy_effects(gt_world *world) {
    const gt_allocator *allocator = &world->registry->allocator;
    gti_effects *effects = gti_effects_of(world);
    gt_effect_library *library = effects->library;
    for (size_t i = 0; i < library->worlds.count; i++) {
        if (library->worlds.items[i] == world) {
            library->worlds.items[i] = library->worlds.items[--library->worlds.count];
        }
    }
    GTI_ARRAY_FREE(allocator, &effects->notices);
    GTI_ARRAY_FREE(allocator, &effects->steps);
    gti_text_free(&effects->reasons);
    gti_free(allocator, effects, sizeof *effects);
}

static const gti_world_module effects_module = {
    .extras = &gti_effect_extras,
    .destroy = destroy_effects,
    .entity_died = entity_died,
    .finish_one = finish_one,
    .deliver = gti_deliver_notice,
    .save = gti_effects_save,
    .load = gti_effects_load,
};

gt_status gt_world_enable_effects(gt_world *world, gt_effect_library *library,
                                  const gt_effects_desc *desc) {
    gt_effects_desc options;
    gt_status status = GTI_DESC_READ(gt_effects_desc, &options, desc, &world->error);
    if (status != GT_OK) {
        return status;
    }
    if (world->effects) {
        return gti_fail(&world->error, GT_ERROR_REFUSED, "this world has effects already");
    }
    if (!library || library->registry != world->registry) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "the library is NULL, or from another registry");
    }
    const gt_allocator *allocator = &world->registry->allocator;
    gti_effects *effects = gti_alloc_zeroed(allocator, sizeof *effects);
    if (!effects || !GTI_PUSH(allocator, &library->worlds, world)) {
        gti_free(allocator, effects, sizeof *effects);
        return gti_fail_memory(&world->error);
    }
    effects->library = library;
    effects->state.random = options.seed;
    effects->reasons = gti_text_growing(allocator);
    world->effects = effects;
    world->module = &effects_module;
    return GT_OK;
}

gt_effect_library *gt_world_effect_library(const gt_world *world) {
    return world->effects ? gti_effects_of(world)->library : NULL;
}

void gt_world_seed(gt_world *world, uint64_t seed) {
    if (world->effects) {
        gti_effects_of(world)->state.random = seed;
    }
}

/* SplitMix64. Saves hold its state, so it can never change. */
float gt_world_random(gt_world *world) {
    if (!world->effects) {
        return 0;
    }
    uint64_t bits = gti_effects_of(world)->state.random += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (float)((bits ^ bits >> 31) >> 40) / 16777216.0F;
}
