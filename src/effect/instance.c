/* An instance's memory, and the lists that it is in. */
#include "effect/state.h"

static size_t block_size(const gti_effect_def *def, size_t value_count) {
    return def->watch_count * sizeof(gt_listener) + def->state_size +
           value_count * sizeof(gt_caller_value) + def->modifier_count * sizeof(float) + 1;
}

gti_instance *gti_instance_make(gt_world *world, const gti_effect_def *def,
                                const gt_caller_value *values, size_t value_count) {
    size_t size = block_size(def, value_count);
    gti_instance *instance = gti_pool_take(&world->pool, sizeof *instance);
    char *block = instance ? gti_pool_take(&world->pool, size) : NULL;
    if (!block) {
        gti_pool_give(&world->pool, instance, sizeof *instance);
        return NULL;
    }
    *instance = (gti_instance){.def = def,
                               .expires = GT_TIME_NEVER,
                               .next_tick = GT_TIME_NEVER,
                               .stacks = 1,
                               .pins = 1,
                               .value_count = (uint8_t)value_count,
                               .world = world};
    instance->watchers = memset(block, 0, size);
    instance->state = (char *)(instance->watchers + def->watch_count);
    instance->values = (void *)(instance->state + def->state_size);
    instance->magnitudes = (void *)(instance->values + value_count);
    for (size_t i = 0; i < value_count; i++) {
        instance->values[i] = values[i];
    }
    return instance;
}

static void stop_watchers(gti_instance *instance) {
    gti_listeners *table = &instance->world->listeners;
    for (size_t i = 0; i < instance->def->watch_count; i++) {
        gti_listeners_remove(table, gti_listeners_find(table, instance->watchers[i].id));
        instance->watchers[i].id = 0;
    }
}

void gti_instance_unpin(gti_instance *instance) {
    if (--instance->pins == 0 && !instance->actor) {
        gti_pool *pool = &instance->world->pool;
        stop_watchers(instance);
        gti_pool_give(pool, instance->watchers, block_size(instance->def, instance->value_count));
        gti_pool_give(pool, instance, sizeof *instance);
    }
}

static void take_block(gti_instance *instance, const gti_instance *from) {
    instance->def = from->def;
    instance->watchers = from->watchers;
    instance->state = from->state;
    instance->values = from->values;
    instance->magnitudes = from->magnitudes;
}

void gti_instance_swap_blocks(gti_instance *a, gti_instance *b) {
    gti_instance first = *a;
    take_block(a, b);
    take_block(b, &first);
}

static void on_watched(const gt_watch_event *event, void *user) {
    (void)event;
    gti_instance *instance = user;
    instance->pins++;
    gti_run_hooks(instance, NULL, GTI_HOOK_WATCHED);
    gti_instance_unpin(instance);
}

bool gti_instance_watch(gti_instance *holder, gti_instance *owner) {
    for (size_t i = 0; i < holder->def->watch_count; i++) {
        holder->watchers[i] = gti_world_watch_internally(
            holder->world, owner->target, holder->def->watches[i], on_watched, owner);
        if (holder->watchers[i].id == 0) {
            return false;
        }
    }
    return true;
}

static void chain_insert(gti_instances *list, gti_chain chain, gti_instance *instance,
                         gti_instance *previous) {
    gti_instance **from_before = previous ? &previous->links[chain].next : &list->first;
    gti_instance *next = *from_before;
    instance->links[chain].previous = previous;
    instance->links[chain].next = next;
    *from_before = instance;
    *(next ? &next->links[chain].previous : &list->last) = instance;
}

void gti_chain_append(gti_instances *list, gti_chain chain, gti_instance *instance) {
    chain_insert(list, chain, instance, list->last);
}

void gti_chain_remove(gti_instances *list, gti_chain chain, gti_instance *instance) {
    gti_instance *previous = instance->links[chain].previous;
    gti_instance *next = instance->links[chain].next;
    *(previous ? &previous->links[chain].next : &list->first) = next;
    *(next ? &next->links[chain].previous : &list->last) = previous;
}

bool gti_state_reserve(gt_world *world, gti_effect_state *state) {
    return gti_map_reserve(&world->pooled, &state->by_id, 1) &&
           GTI_RESERVE(&world->pooled, &state->schedule,
                       state->by_id.count + 1 - state->schedule.count);
}

static gti_actor *other_source(const gti_effect_state *state, const gti_instance *instance) {
    return instance->source != instance->target ? gti_sparse_get(&state->actors, instance->source)
                                                : NULL;
}

void gti_instance_link_source(gti_effect_state *state, gti_instance *instance) {
    gti_actor *source = other_source(state, instance);
    if (source) {
        chain_insert(&source->sourced, GTI_FROM_SOURCE, instance,
                     instance->def->follows ? NULL : source->sourced.last);
    }
    state->follower_count += instance->def->follows;
    instance->actor->modifier_count += gti_instance_modifies(instance);
    instance->actor->immunity_count += instance->def->can_block_effects;
}

void gti_instance_unlink_source(gti_effect_state *state, gti_instance *instance) {
    gti_actor *source = other_source(state, instance);
    if (source) {
        gti_chain_remove(&source->sourced, GTI_FROM_SOURCE, instance);
    }
    state->follower_count -= instance->def->follows;
    instance->actor->modifier_count -= gti_instance_modifies(instance);
    instance->actor->immunity_count -= instance->def->can_block_effects;
}

void gti_instance_store(gti_effect_state *state, gti_instance *instance) {
    instance->actor = gti_sparse_get(&state->actors, instance->target);
    gti_map_put(&instance->world->pooled, &state->by_id, instance->id, (uintptr_t)instance);
    gti_chain_append(&state->instances, GTI_IN_WORLD, instance);
    gti_chain_append(&instance->actor->effects, GTI_ON_TARGET, instance);
    instance->actor->effect_count++;
    gti_instance_link_source(state, instance);
    gti_schedule(state, instance);
}

void gti_instance_unstore(gti_effect_state *state, gti_instance *instance) {
    gti_unschedule(state, instance);
    stop_watchers(instance);
    gti_instance_unlink_source(state, instance);
    gti_chain_remove(&instance->actor->effects, GTI_ON_TARGET, instance);
    instance->actor->effect_count--;
    gti_chain_remove(&state->instances, GTI_IN_WORLD, instance);
    gti_map_remove(&state->by_id, instance->id);
    instance->actor = NULL;
    instance->is_removed = true;
}

gti_instance *gti_instance_after(const gti_instance *instance, gti_chain chain) {
    if (!instance->is_removed) {
        return instance->links[chain].next;
    }
    const gti_actor *actor = gti_actor_of(instance->world, instance->target);
    gti_instance *next = chain == GTI_IN_WORLD
                             ? gti_effects_of(instance->world)->state.instances.first
                         : actor ? actor->effects.first
                                 : NULL;
    while (next && next->id < instance->id) {
        next = next->links[chain].next;
    }
    return next;
}

void gti_visit_instances(gt_world *world, uint64_t last_id, void (*visit)(gti_instance *)) {
    for (gti_instance *at = gti_effects_of(world)->state.instances.first;
         at && at->id <= last_id;) {
        at->pins++;
        visit(at);
        gti_instance *next = gti_instance_after(at, GTI_IN_WORLD);
        gti_instance_unpin(at);
        at = next;
    }
}

bool gti_instance_lost_target(const gti_instance *instance) {
    const gti_record *record = gti_record_of(instance->world, instance->target);
    return instance->is_orphan || !record ||
           (!instance->actor && instance->birth != 0 && instance->birth != record->birth);
}

gti_instance *gti_instance_find(const gt_world *world, gt_active_effect active) {
    return world->effects ? gti_map_get_pointer(&gti_effects_of(world)->state.by_id, active.id)
                          : NULL;
}
