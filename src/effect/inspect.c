/* Reading a world's attributes and effects. */
#include "effect/mirror.h"

static bool is_attribute(const gt_world *world, gt_attribute attribute) {
    return world->effects &&
           gti_def_or_null(gti_effects_of(world)->library, GTI_ATTRIBUTES, attribute.id);
}

float gt_world_attribute(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    if (!is_attribute(world, attribute)) {
        return 0;
    }
    const gti_mirrored_value *said = gti_mirror_value(gti_mirror_of(world, entity), attribute.id);
    return said ? said->current : gti_attribute_current(world, entity, attribute.id);
}

float gt_world_attribute_base(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    if (!is_attribute(world, attribute)) {
        return 0;
    }
    const gti_mirrored_value *said = gti_mirror_value(gti_mirror_of(world, entity), attribute.id);
    const gti_actor *actor = gti_actor_of(world, entity);
    return said    ? said->base
           : actor ? actor->values.items[attribute.id - 1].base
                   : gti_attribute_current(world, entity, attribute.id);
}

static const gti_instance *first_replica(const gt_world *world, gt_entity entity) {
    const gti_mirror *mirror = gti_mirror_of(world, entity);
    return mirror && mirror->replicas.count > 0 ? mirror->replicas.items[0].instance : NULL;
}

const gti_instance *gti_shown_first(const gt_world *world, gt_entity entity) {
    const gti_actor *actor = gti_actor_of(world, entity);
    return actor && actor->effects.first ? actor->effects.first : first_replica(world, entity);
}

const gti_instance *gti_shown_next(const gti_instance *instance) {
    const gti_instance *next = instance->links[GTI_ON_TARGET].next;
    return next || instance->is_replica ? next : first_replica(instance->world, instance->target);
}

const gti_instance *gti_shown_find(const gt_world *world, gt_active_effect active) {
    return world->effects && active.id > GTI_REPLICA_IDS
               ? gti_map_get_pointer(&gti_effects_of(world)->mirrors.by_id, active.id)
               : gti_instance_find(world, active);
}

static gt_effect_info info_of(const gti_instance *instance) {
    gt_time next_tick =
        instance->next_tick <= instance->expires ? instance->next_tick : GT_TIME_NEVER;
    return (gt_effect_info){{instance->id},
                            gti_time_until(instance->world, instance->expires),
                            gti_time_until(instance->world, next_tick),
                            {instance->def->named.id},
                            instance->target,
                            instance->source,
                            instance->level,
                            instance->stacks,
                            instance->is_on,
                            instance->is_replica};
}

bool gt_world_effect_info(const gt_world *world, gt_active_effect active, gt_effect_info *info) {
    const gti_instance *instance = gti_shown_find(world, active);
    if (instance) {
        *info = info_of(instance);
    }
    return instance != NULL;
}

size_t gt_world_effects(const gt_world *world, gt_entity entity, gt_effect_info *out,
                        size_t capacity) {
    size_t count = 0;
    for (const gti_instance *at = gti_shown_first(world, entity); at;
         at = gti_shown_next(at), count++) {
        if (count < capacity) {
            out[count] = info_of(at);
        }
    }
    return count;
}

uint32_t gt_world_stacks(const gt_world *world, gt_entity entity, gt_effect effect) {
    uint32_t stacks = 0;
    for (const gti_instance *at = gti_shown_first(world, entity); at; at = gti_shown_next(at)) {
        stacks += at->def->named.id == effect.id ? at->stacks : 0;
    }
    return stacks;
}

bool gt_world_is_ability_blocked(const gt_world *world, gt_entity entity,
                                 const gt_container *ability_tags) {
    for (const gti_instance *at = gti_shown_first(world, entity); at; at = gti_shown_next(at)) {
        for (size_t i = 0; at->is_on && i < at->def->component_count; i++) {
            gti_call call;
            if (at->def->components[i].type->desc.blocks_ability &&
                gti_call_open(&call, at, i)->blocks_ability(&call.hook, ability_tags)) {
                return true;
            }
        }
    }
    return false;
}

size_t gt_world_granters(const gt_world *world, gt_entity entity, gt_tag tag, gt_active_effect *out,
                         size_t capacity) {
    size_t count = 0;
    for (const gti_instance *at = gti_shown_first(world, entity); at; at = gti_shown_next(at)) {
        if (at->granted && gt_container_has(at->granted, tag) && count++ < capacity) {
            out[count - 1].id = at->id;
        }
    }
    return count;
}
