/* Following a server. An entity's new mirror is built whole, which can fail, and then takes the
 * place of the old one, which cannot. Events and hooks come from the difference. */
#include "effect/mirror.h"

static const char server_says[] = "the server says so";

static gti_mirrors *mirrors_of(const gt_world *world) {
    return &gti_effects_of(world)->mirrors;
}

/* With the replicas that it still owns. */
static void free_mirror(gt_world *world, gti_mirror *mirror) {
    if (!mirror) {
        return;
    }
    for (size_t i = 0; i < mirror->replicas.count; i++) {
        if (mirror->replicas.items[i].instance) {
            gti_instance_unpin(mirror->replicas.items[i].instance);
        }
    }
    GTI_ARRAY_FREE(&world->pooled, &mirror->replicas);
    GTI_ARRAY_FREE(&world->pooled, &mirror->values);
    gti_pool_give(&world->pool, mirror, sizeof *mirror);
}

static bool stage_value(gt_world *world, gti_mirror *mirror, uint32_t id, const gti_tidings *said) {
    gti_mirrored_value value = {said->base, said->current, true};
    if (id > 0 && id <= mirror->values.count) {
        mirror->values.items[id - 1] = value;
        return true;
    }
    bool ok = true;
    while (ok && mirror->values.count + 1 < id) {
        ok = GTI_PUSH(&world->pooled, &mirror->values, (gti_mirrored_value){0});
    }
    return ok && GTI_PUSH(&world->pooled, &mirror->values, value);
}

static bool stage_replica(gt_world *world, gti_mirror *mirror, const gti_extra *extra,
                          const gti_tidings *said) {
    const gti_effect_def *def =
        gti_def(gti_effects_of(world)->library, GTI_EFFECTS, extra->meaning);
    gti_instance *instance = GTI_RESERVE(&world->pooled, &mirror->replicas, 1)
                                 ? gti_instance_make(world, def, NULL, 0)
                                 : NULL;
    if (!instance) {
        return false;
    }
    instance->is_replica = true;
    instance->target = mirror->entity;
    instance->source = GT_ENTITY_NONE;
    instance->level = said->level;
    instance->stacks = said->stacks;
    instance->is_on = said->is_on;
    instance->expires = gti_time_after(extra->arrival, said->time_left);
    size_t at = mirror->replicas.count++;
    for (; at > 0 && mirror->replicas.items[at - 1].remote > said->id; at--) {
        mirror->replicas.items[at] = mirror->replicas.items[at - 1];
    }
    mirror->replicas.items[at] = (gti_replica){said->id, instance};
    return true;
}

bool gti_mirrors_stage(gt_world *world, gt_entity entity, const gti_extra *extras, size_t count) {
    if (count == 0 && !gti_mirror_of(world, entity)) {
        return true;
    }
    gti_mirrors *mirrors = mirrors_of(world);
    gti_mirror *mirror = GTI_RESERVE(&world->pooled, &mirrors->staged, 1)
                             ? gti_pool_take(&world->pool, sizeof *mirror)
                             : NULL;
    if (!mirror) {
        return false;
    }
    *mirror = (gti_mirror){.entity = entity};
    mirrors->staged.items[mirrors->staged.count++] = mirror;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        gti_tidings said = gti_tidings_of(&extras[i]);
        ok = said.is_effect ? stage_replica(world, mirror, &extras[i], &said)
                            : stage_value(world, mirror, extras[i].meaning, &said);
    }
    return ok;
}

/* The plan reserves its own events from the end of the queue, so these count as queued meanwhile.
 */
static bool reserve_events(gt_world *world, size_t count, gti_plan *plan) {
    if (!gti_notices_reserve(world, count)) {
        return false;
    }
    for (size_t i = 0; i < plan->edits.count; i++) {
        plan->edits.items[i].was_alive = gt_world_is_alive(world, plan->edits.items[i].entity);
    }
    world->events.queue.count += count;
    bool ok = gti_events_prepare(world, plan->edits.items, plan->edits.count, plan->changes.items);
    world->events.queue.count -= count;
    return ok;
}

bool gti_mirrors_reserve(gt_world *world, gti_plan *plan) {
    gti_mirrors *mirrors = mirrors_of(world);
    size_t replicas = 0;
    size_t events = 0;
    for (size_t i = 0; i < mirrors->staged.count; i++) {
        const gti_mirror *mirror = mirrors->staged.items[i];
        const gti_mirror *old = gti_mirror_of(world, mirror->entity);
        replicas += mirror->replicas.count;
        events += mirror->values.count + 2 * mirror->replicas.count +
                  (old ? old->values.count + old->replicas.count : 0);
    }
    return gti_map_reserve(&world->pooled, &mirrors->by_entity, mirrors->staged.count) &&
           gti_map_reserve(&world->pooled, &mirrors->by_id, replicas) &&
           (events == 0 || !gti_effects_are_heard(world) || reserve_events(world, events, plan));
}

static void add_replica(gti_instance *instance) {
    gt_world *world = instance->world;
    gti_mirrors *mirrors = mirrors_of(world);
    instance->id = GTI_REPLICA_IDS + ++mirrors->made;
    instance->is_starting = true;
    gti_map_put(&world->pooled, &mirrors->by_id, instance->id, (uintptr_t)instance);
    gti_chain_append(&mirrors->arrivals, GTI_IN_WORLD, instance);
    gti_notify_about(instance, GT_EFFECT_ADDED, NULL);
    if (!instance->is_on) {
        gti_notify_about(instance, GT_EFFECT_INHIBITED, server_says);
    }
}

static void remove_replica(gti_replica *replica, const char *reason) {
    gti_instance *instance = replica->instance;
    gti_effects *effects = gti_effects_of(instance->world);
    replica->instance = NULL;
    instance->is_on = false;
    instance->is_removed = true;
    gti_map_remove(&effects->mirrors.by_id, instance->id);
    gti_notify_about(instance, GT_EFFECT_REMOVED, reason);
    if (instance->is_starting) {
        /* Its added hooks never ran, so there is nothing for the removed ones to undo. */
        gti_chain_remove(&effects->mirrors.arrivals, GTI_IN_WORLD, instance);
        gti_instance_unpin(instance);
    } else {
        gti_chain_append(&effects->orphans, GTI_IN_WORLD, instance);
    }
}

/* Moves the old replica into the new one's place, with the new one's values. */
static void keep_replica(gti_replica *old, gti_replica *fresh) {
    gti_instance *instance = old->instance;
    instance->expires = fresh->instance->expires;
    if (instance->stacks != fresh->instance->stacks) {
        instance->stacks = fresh->instance->stacks;
        gti_notify_about(instance, GT_EFFECT_STACKS_CHANGED, NULL);
    }
    if (instance->is_on != fresh->instance->is_on) {
        instance->is_on = fresh->instance->is_on;
        gti_notify_about(instance, instance->is_on ? GT_EFFECT_UNINHIBITED : GT_EFFECT_INHIBITED,
                         instance->is_on ? NULL : server_says);
    }
    old->instance = fresh->instance;
    fresh->instance = instance;
}

/* A server that went back in time may have given the id to another effect. */
static bool is_same_replica(const gti_replica *a, const gti_replica *b) {
    return a->remote == b->remote && a->instance->def->named.id == b->instance->def->named.id &&
           a->instance->level == b->instance->level;
}

static void settle_replicas(gti_mirror *old, gti_mirror *mirror) {
    gti_replica *fresh = mirror->replicas.items;
    size_t count = mirror->replicas.count;
    for (size_t i = 0, at = 0; old && i < old->replicas.count; i++) {
        gti_replica *was = &old->replicas.items[i];
        while (at < count && fresh[at].remote < was->remote) {
            at++;
        }
        if (at < count && is_same_replica(was, &fresh[at])) {
            keep_replica(was, &fresh[at++]);
        } else {
            remove_replica(was, "the server's is gone");
        }
    }
    for (size_t i = 0; i < count; i++) {
        gti_instance *instance = fresh[i].instance;
        instance->links[GTI_ON_TARGET].next = i + 1 < count ? fresh[i + 1].instance : NULL;
        if (instance->id == 0) {
            add_replica(instance);
        }
    }
}

/* Compares a mirror that is yet to take its place with what the world shows. */
static void announce_values(gt_world *world, const gti_mirror *mirror) {
    const gti_actor *actor = gti_actor_of(world, mirror->entity);
    size_t count = gti_catalog_count(gti_effects_of(world)->library, GTI_ATTRIBUTES);
    for (gt_attribute at = {1}; at.id <= count; at.id++) {
        const gti_mirrored_value *said = gti_mirror_value(mirror, at.id);
        float own = gti_attribute_current(world, mirror->entity, at.id);
        float own_base = actor ? actor->values.items[at.id - 1].base : own;
        gt_effect_event event = {.kind = GT_EFFECT_ATTRIBUTE_CHANGED,
                                 .target = mirror->entity,
                                 .source = GT_ENTITY_NONE,
                                 .attribute = at,
                                 .value = said ? said->current : own,
                                 .previous_value = gt_world_attribute(world, mirror->entity, at),
                                 .base = said ? said->base : own_base,
                                 .previous_base =
                                     gt_world_attribute_base(world, mirror->entity, at)};
        if (event.value != event.previous_value || event.base != event.previous_base) {
            gti_notify(world, event, NULL);
        }
    }
}

/* Returns the mirror that it replaces, or NULL. */
static gti_mirror *install_mirror(gt_world *world, gti_mirror *mirror) {
    gti_map *by_entity = &mirrors_of(world)->by_entity;
    gti_mirror *old = gti_mirror_of(world, mirror->entity);
    settle_replicas(old, mirror);
    if (gti_effects_are_heard(world)) {
        announce_values(world, mirror);
    }
    if (mirror->values.count + mirror->replicas.count > 0) {
        gti_map_put(&world->pooled, by_entity, mirror->entity, (uintptr_t)mirror);
    } else {
        gti_map_remove(by_entity, mirror->entity);
        free_mirror(world, mirror);
    }
    return old;
}

void gti_mirrors_settle(gt_world *world, bool keep) {
    gti_mirrors *mirrors = mirrors_of(world);
    for (size_t i = 0; i < mirrors->staged.count; i++) {
        gti_mirror *mirror = mirrors->staged.items[i];
        free_mirror(world, keep ? install_mirror(world, mirror) : mirror);
    }
    mirrors->staged.count = 0;
}

void gti_mirror_bury(gt_world *world, gt_entity entity) {
    gti_mirror *mirror = gti_mirror_of(world, entity);
    if (!mirror) {
        return;
    }
    for (size_t i = 0; i < mirror->replicas.count; i++) {
        remove_replica(&mirror->replicas.items[i], "its target was despawned");
    }
    gti_map_remove(&mirrors_of(world)->by_entity, entity);
    free_mirror(world, mirror);
}

bool gti_mirrors_greet_one(gt_world *world) {
    gti_instances *arrivals = &mirrors_of(world)->arrivals;
    gti_instance *instance = arrivals->first;
    if (instance) {
        gti_chain_remove(arrivals, GTI_IN_WORLD, instance);
        instance->is_starting = false;
        instance->pins++;
        gti_run_added_hooks(instance);
        gti_instance_unpin(instance);
    }
    return instance != NULL;
}
