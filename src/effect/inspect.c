/* Reading a world's attributes and effects. */
#include "effect/state.h"

static bool is_attribute(const gt_world *world, gt_attribute attribute) {
    return world->effects &&
           gti_def_or_null(gti_effects_of(world)->library, GTI_ATTRIBUTES, attribute.id);
}

float gt_world_attribute(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    return is_attribute(world, attribute) ? gti_attribute_current(world, entity, attribute.id) : 0;
}

float gt_world_attribute_base(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    const gti_actor *actor = is_attribute(world, attribute) ? gti_actor_of(world, entity) : NULL;
    return actor ? actor->values.items[attribute.id - 1].base
                 : gt_world_attribute(world, entity, attribute);
}

static gt_time time_until(const gt_world *world, gt_time time) {
    gt_time now = gt_world_time(world);
    return time == GT_TIME_NEVER ? time : time > now ? time - now : 0;
}

static gt_effect_info info_of(const gti_instance *instance) {
    gt_time next_tick =
        instance->next_tick <= instance->expires ? instance->next_tick : GT_TIME_NEVER;
    return (gt_effect_info){{instance->id},
                            time_until(instance->world, instance->expires),
                            time_until(instance->world, next_tick),
                            {instance->def->named.id},
                            instance->target,
                            instance->source,
                            instance->level,
                            instance->stacks,
                            instance->is_on,
                            instance->is_replica};
}

bool gt_world_effect_info(const gt_world *world, gt_active_effect active, gt_effect_info *info) {
    const gti_instance *instance = gti_instance_find(world, active);
    if (instance) {
        *info = info_of(instance);
    }
    return instance != NULL;
}

static const gti_instance *first_on(const gt_world *world, gt_entity entity) {
    const gti_actor *actor = gti_actor_of(world, entity);
    return actor ? actor->effects.first : NULL;
}

static const gti_instance *next_on(const gti_instance *instance) {
    return instance->links[GTI_ON_TARGET].next;
}

size_t gt_world_effects(const gt_world *world, gt_entity entity, gt_effect_info *out,
                        size_t capacity) {
    size_t count = 0;
    for (const gti_instance *at = first_on(world, entity); at; at = next_on(at), count++) {
        if (count < capacity) {
            out[count] = info_of(at);
        }
    }
    return count;
}

uint32_t gt_world_stacks(const gt_world *world, gt_entity entity, gt_effect effect) {
    uint32_t stacks = 0;
    for (const gti_instance *at = first_on(world, entity); at; at = next_on(at)) {
        stacks += at->def->named.id == effect.id ? at->stacks : 0;
    }
    return stacks;
}

bool gt_world_is_ability_blocked(const gt_world *world, gt_entity entity,
                                 const gt_container *ability_tags) {
    for (const gti_instance *at = first_on(world, entity); at; at = next_on(at)) {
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
    for (const gti_instance *at = first_on(world, entity); at; at = next_on(at)) {
        if (at->granted && gt_container_has(at->granted, tag) && count++ < capacity) {
            out[count - 1].id = at->id;
        }
    }
    return count;
}
