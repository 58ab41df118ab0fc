/* Copying a world's effects out, and putting such a copy in their place. */
#include "effect/image.h"

static bool make_image_room(gti_image *image, const gt_world *world, size_t attribute_count) {
    const gt_allocator *allocator = &world->registry->allocator;
    const gti_effect_state *state = &gti_effects_of(world)->state;
    size_t actors = 0;
    size_t magnitudes = 0;
    size_t values = 0;
    size_t bytes = 0;
    for (const gti_actor *at = gti_actor_from(world, 0); at;
         at = gti_actor_from(world, at->entity + 1)) {
        actors++;
    }
    for (const gti_instance *at = state->instances.first; at; at = at->links[GTI_IN_WORLD].next) {
        magnitudes += at->def->modifier_count;
        values += at->value_count;
        bytes += at->def->state_size;
    }
    return GTI_RESERVE_TOTAL(allocator, &image->actors, actors) &&
           GTI_RESERVE_TOTAL(allocator, &image->attributes, actors * attribute_count) &&
           GTI_RESERVE_TOTAL(allocator, &image->instances, state->by_id.count) &&
           GTI_RESERVE_TOTAL(allocator, &image->magnitudes, magnitudes) &&
           GTI_RESERVE_TOTAL(allocator, &image->values, values) &&
           GTI_RESERVE_TOTAL(allocator, &image->states, bytes);
}

static void copy_instance_out(gti_image *image, const gti_instance *instance) {
    image->instances.items[image->instances.count++] =
        (gti_image_instance){.def = instance->def,
                             .id = instance->id,
                             .expires = instance->expires,
                             .next_tick = instance->next_tick,
                             .target = instance->target,
                             .source = instance->source,
                             .level = instance->level,
                             .stacks = instance->stacks,
                             .off = instance->off,
                             .value_count = instance->value_count,
                             .is_on = instance->is_on};
    for (size_t i = 0; i < instance->def->modifier_count; i++) {
        image->magnitudes.items[image->magnitudes.count++] = instance->magnitudes[i];
    }
    for (size_t i = 0; i < instance->value_count; i++) {
        image->values.items[image->values.count++] = instance->values[i];
    }
    if (instance->def->state_size > 0) {
        memcpy(image->states.items + image->states.count, instance->state,
               instance->def->state_size);
        image->states.count += instance->def->state_size;
    }
}

bool gti_image_take(gti_image *image, const gt_world *world) {
    const gti_effect_state *state = &gti_effects_of(world)->state;
    size_t attribute_count = gti_catalog_count(gti_effects_of(world)->library, GTI_ATTRIBUTES);
    if (!make_image_room(image, world, attribute_count)) {
        return false;
    }
    image->now = state->now;
    image->last_id = state->last_id;
    image->random = state->random;
    image->attribute_count = attribute_count;
    image->actors.count = image->attributes.count = image->instances.count = 0;
    image->magnitudes.count = image->values.count = image->states.count = 0;
    for (const gti_actor *at = gti_actor_from(world, 0); at;
         at = gti_actor_from(world, at->entity + 1)) {
        image->actors.items[image->actors.count++] = at->entity;
        for (size_t i = 0; i < attribute_count; i++) {
            image->attributes.items[image->attributes.count++] =
                (gti_image_value){at->values.items[i].base, at->values.items[i].current};
        }
    }
    for (const gti_instance *at = state->instances.first; at; at = at->links[GTI_IN_WORLD].next) {
        copy_instance_out(image, at);
    }
    return true;
}

gti_image gti_image_bare(const gt_world *world) {
    const gti_effect_state *state = &gti_effects_of(world)->state;
    return (gti_image){.now = state->now, .last_id = state->last_id, .random = state->random};
}

void gti_image_free(const gt_allocator *allocator, gti_image *image) {
    GTI_ARRAY_FREE(allocator, &image->actors);
    GTI_ARRAY_FREE(allocator, &image->attributes);
    GTI_ARRAY_FREE(allocator, &image->instances);
    GTI_ARRAY_FREE(allocator, &image->magnitudes);
    GTI_ARRAY_FREE(allocator, &image->values);
    GTI_ARRAY_FREE(allocator, &image->states);
}

static bool stage_actors(gt_world *world, const gti_image *image, gti_effect_state *staged) {
    for (size_t at = 0; at < image->actors.count; at++) {
        gti_actor *actor = gti_actor_make(world, staged, image->actors.items[at]);
        if (!actor) {
            return false;
        }
        for (size_t i = 0; i < image->attribute_count; i++) {
            gti_image_value value = image->attributes.items[at * image->attribute_count + i];
            actor->values.items[i] =
                (gti_attribute_value){value.base, value.current, value.base, false};
        }
    }
    return true;
}

static void copy_instance_in(gti_instance *instance, const gti_image_instance *from) {
    instance->id = from->id;
    instance->expires = from->expires;
    instance->next_tick = from->next_tick;
    instance->target = from->target;
    instance->source = from->source;
    instance->level = from->level;
    instance->stacks = from->stacks;
    instance->off = from->off;
    instance->is_on = from->is_on;
    instance->granted = from->is_on ? from->def->target_tags : NULL;
}

static bool stage_instances(gt_world *world, const gti_image *image, gti_effect_state *staged) {
    size_t magnitude = 0;
    size_t value = 0;
    size_t byte = 0;
    bool ok = gti_map_reserve(&world->pooled, &staged->by_id, image->instances.count) &&
              GTI_RESERVE(&world->pooled, &staged->schedule, image->instances.count);
    for (size_t at = 0; ok && at < image->instances.count; at++) {
        const gti_image_instance *from = &image->instances.items[at];
        gti_instance *instance = gti_instance_make(
            world, from->def, from->value_count > 0 ? image->values.items + value : NULL,
            from->value_count);
        if (!instance) {
            return false;
        }
        value += from->value_count;
        copy_instance_in(instance, from);
        for (size_t i = 0; i < from->def->modifier_count; i++) {
            instance->magnitudes[i] = image->magnitudes.items[magnitude++];
        }
        if (from->def->state_size > 0) {
            memcpy(instance->state, image->states.items + byte, from->def->state_size);
            byte += from->def->state_size;
        }
        gti_instance_store(staged, instance);
        ok = gti_reserve_grant(world, instance->granted) && gti_instance_watch(instance, instance);
        gti_instance_unpin(instance);
    }
    return ok;
}

static void plan_grants(const gt_world *world, gti_plan *plan, const gti_actor *actor,
                        int32_t amount) {
    for (const gti_instance *at = actor ? actor->effects.first : NULL; at;
         at = at->links[GTI_ON_TARGET].next) {
        for (size_t i = 0; at->granted && i < gti_container_explicit(at->granted); i++) {
            gti_plan_step(world, plan,
                          (gti_change){.id = gti_container_ids(at->granted)[i], .amount = amount});
        }
    }
}

static void plan_moved_grants(const gt_world *world, gti_plan *plan, gt_entity entity,
                              const void *staged) {
    plan_grants(world, plan, gti_sparse_get(&((const gti_effect_state *)staged)->actors, entity),
                1);
    plan_grants(world, plan, gti_actor_of(world, entity), -1);
}

static void swap_states(gti_effect_state *a, gti_effect_state *b) {
    gti_effect_state first = *a;
    *a = *b;
    *b = first;
}

/* The restored instances already agree with the restored tags, so their watchers hear nothing. */
static void drop_watch_events(gti_event_list *queue, uint64_t last_old_listener) {
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        gti_event event = queue->items[i];
        if (event.kind != GTI_EVENT_WATCH || event.listener <= last_old_listener) {
            queue->items[kept++] = event;
        }
    }
    queue->count = kept;
}

gt_status gti_image_restore(gt_world *world, const gti_image *image, const gti_plan *wanted,
                            gti_plan *plan) {
    gti_effect_state *state = &gti_effects_of(world)->state;
    gti_effect_state other = {
        .now = image->now, .last_id = image->last_id, .random = image->random};
    uint64_t last_old_listener = world->listeners.last_id;
    if (!stage_actors(world, image, &other) || !stage_instances(world, image, &other) ||
        !gti_notices_reserve(world, 1)) {
        gti_effect_state_free(world, &other);
        return gti_fail_memory(&world->error);
    }
    gti_plan_replacement(world, plan, wanted, plan_moved_grants, &other);
    gti_notify(world,
               (gt_effect_event){
                   .kind = GT_EFFECT_RESTORED, .target = GT_ENTITY_NONE, .source = GT_ENTITY_NONE},
               NULL);
    /* With the new state in place, the entities that die have no effects to lose. The plan has an
     * edit for every entity, so the journal hears of every actor, old and new. */
    swap_states(state, &other);
    gt_status status = gti_plan_apply(world, plan);
    if (status == GT_OK) {
        drop_watch_events(&world->events.queue, last_old_listener);
        gti_effects_of(world)->clock_jumps += state->now != other.now;
    } else {
        swap_states(state, &other);
        world->events.queue.count = 0;
    }
    gti_effect_state_free(world, &other);
    return status;
}
