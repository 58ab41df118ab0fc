/* Modifiers that follow an attribute: keeping them up to date, and refusing a cycle of them. */
#include "effect/run/life.h"

static gt_entity followed_entity(const gt_world *world, const gti_running *running,
                                 const gt_magnitude *magnitude) {
    if (!magnitude->follows) {
        return GT_ENTITY_NONE;
    }
    return magnitude->from_target ? running->target : gti_source_of(world, running);
}

typedef void follower_fn(gt_world *world, gti_running *running, size_t modifier, void *user);

/* Calls `visit` for each modifier that follows this attribute of this entity. */
static void visit_followers(gt_world *world, gt_entity entity, uint32_t attribute,
                            follower_fn *visit, void *user) {
    for (gti_chain_kind kind = GTI_ATTENTIVE; kind <= GTI_FOLLOWING; kind++) {
        GTI_FOR_RUNNING (world, running, entity, kind) {
            for (size_t i = 0;
                 running->def->follows && !running->is_replica && i < running->def->modifier_count;
                 i++) {
                const gt_magnitude *magnitude = &running->def->modifiers[i].magnitude;
                if (magnitude->id == attribute &&
                    followed_entity(world, running, magnitude) == entity) {
                    visit(world, running, i, user);
                }
            }
        }
    }
}

static void update_follower(gt_world *world, gti_running *running, size_t modifier, void *user) {
    (void)user;
    if (gti_magnitude_of(world, running, &running->def->modifiers[modifier].magnitude,
                         &gti_magnitudes_of(running)[modifier]) != GT_OK) {
        gti_world_defer_error(world);
    } else {
        gti_running_touch_modifier(world, running, modifier);
    }
}

void gti_on_attribute_change(gt_world *world, const gti_attribute_change *change) {
    if (gti_is_heard(world, change->entity, GT_EFFECT_ATTRIBUTE_CHANGED)) {
        gti_notify_change(world, change);
    }
    if (gti_attributes_of(world)->follower_count > 0 && change->value != change->previous_value) {
        visit_followers(world, change->entity, change->attribute, update_follower, NULL);
    }
}

/* A search through everything that would change with one attribute. A node is an entity's
 * attribute. */
typedef struct reach {
    gt_world *world;
    const gti_running *replaced;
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

static void reach_follower(gt_world *world, gti_running *running, size_t modifier, void *r) {
    (void)world;
    if (running->def->is_lasting && running != ((reach *)r)->replaced) {
        reach_node(r,
                   node_of_attribute(running->target, running->def->modifiers[modifier].attribute));
    }
}

static void reach_all(reach *r, const gti_running *newcomer) {
    const gti_attribute_plan *plan = gti_attributes_of(r->world)->plan;
    while (r->pending.count > 0 && !r->failed) {
        uint64_t node = r->pending.items[--r->pending.count];
        gt_entity entity = (gt_entity)(node >> 32);
        const gti_attribute_rule *rule = &plan->rules[(uint32_t)node];
        for (size_t i = 0; i < rule->limited_count; i++) {
            reach_node(r, node_of_attribute(entity, plan->limited[rule->first_limited + i]));
        }
        visit_followers(r->world, entity, (uint32_t)node, reach_follower, r);
        for (size_t i = 0; i < newcomer->def->modifier_count; i++) {
            const gt_magnitude *magnitude = &newcomer->def->modifiers[i].magnitude;
            if (node_of_attribute(followed_entity(r->world, newcomer, magnitude), magnitude->id) ==
                node) {
                reach_follower(r->world, (gti_running *)newcomer, i, r);
            }
        }
    }
}

gt_status gti_check_follow_cycle(gt_world *world, const gti_running *application,
                                 const gti_running *replaced) {
    gt_status status = GT_OK;
    const gt_effect_library *library = gti_library_of(world);
    for (size_t i = 0; status == GT_OK && i < application->def->modifier_count; i++) {
        const gti_modifier *modifier = &application->def->modifiers[i];
        gt_entity followed = followed_entity(world, application, &modifier->magnitude);
        if (followed == GT_ENTITY_NONE) {
            continue;
        }
        reach r = {.world = world, .replaced = replaced};
        reach_node(&r, node_of_attribute(application->target, modifier->attribute));
        reach_all(&r, application);
        if (r.failed) {
            status = gti_fail_memory(&world->error);
        } else if (gti_map_get(&r.seen, node_of_attribute(followed, modifier->magnitude.id)) != 0) {
            status = gti_fail(
                &world->error, GT_ERROR_LOOP,
                "%s would make a cycle: %s would follow %s, which depends on it",
                gti_quote_def(application->def).text,
                gti_quote_def(gti_def(library, GTI_ATTRIBUTES, modifier->attribute)).text,
                gti_quote_def(gti_def(library, GTI_ATTRIBUTES, modifier->magnitude.id)).text);
        }
        GTI_ARRAY_FREE(&world->pooled, &r.pending);
        gti_map_free(&world->pooled, &r.seen);
    }
    return status;
}
