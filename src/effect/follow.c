/* Modifiers that follow an attribute: keeping them up to date, and refusing a cycle of them. */
#include "effect/state.h"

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

void gti_update_followers(const gti_actor *actor, uint32_t attribute) {
    visit_followers(actor, attribute, update_follower, NULL);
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
            if (gti_is_clamped_by(library, id, attribute)) {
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
                gti_quote_def(instance->def).text,
                gti_quote_def(gti_def(library, GTI_ATTRIBUTES, modifier->attribute)).text,
                gti_quote_def(gti_def(library, GTI_ATTRIBUTES, modifier->magnitude.id)).text);
        }
        GTI_ARRAY_FREE(&r.world->pooled, &r.pending);
        gti_map_free(&r.world->pooled, &r.seen);
    }
    return status;
}
