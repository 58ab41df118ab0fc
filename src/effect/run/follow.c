/* Keeping modifiers and conditions up to date with what they follow, and refusing a cycle. */
#include "effect/run/life.h"

static gt_entity followed_entity(const gt_world *world, const gti_running *running,
                                 const gti_followed *followed) {
    return followed->from_target ? running->target : gti_source_of(world, running);
}

typedef void follower_fn(gt_world *world, gti_running *running, const gti_followed *followed,
                         void *user);

static inline void visit_followed(gt_world *world, gti_running *running, gt_entity entity,
                                  uint32_t attribute, follower_fn *visit, void *user) {
    const gti_effect_def *def = running->def;
    for (size_t i = 0; def->followed_bits >> attribute % 64 & 1 && !running->is_replica &&
                       i < def->followed_count;
         i++) {
        if (def->followed[i].attribute == attribute &&
            followed_entity(world, running, &def->followed[i]) == entity) {
            visit(world, running, &def->followed[i], user);
        }
    }
}

/* Calls `visit` for each place that follows this attribute of this entity. */
static inline void visit_followers(gt_world *world, gt_entity entity, uint32_t attribute,
                                   follower_fn *visit, void *user) {
    for (gti_chain_kind kind = GTI_ATTENTIVE;
         kind <= GTI_FOLLOWING && gti_may_be_followed(gti_attributes_of(world), attribute);
         kind++) {
        GTI_FOR_RUNNING (world, running, entity, kind) {
            visit_followed(world, running, entity, attribute, visit, user);
        }
    }
}

static void update_modifier(gt_world *world, gti_running *running, size_t modifier) {
    if (gti_evaluate_follower(world, running, modifier) != GT_OK) {
        gti_world_defer_error(world);
    } else {
        gti_running_touch_modifier(world, running, modifier);
    }
}

static void update_follower(gt_world *world, gti_running *running, const gti_followed *followed,
                            void *user) {
    const gti_attribute_change *change = user;
    if (followed->is_base ? change->base == change->previous_base
                          : change->value == change->previous_value) {
        return;
    }
    if (followed->modifier == GTI_CONDITION) {
        gti_check_conditions(world, running);
    } else {
        update_modifier(world, running, followed->modifier);
    }
}

void gti_on_attribute_change(gt_world *world, const gti_attribute_change *change) {
    if (gti_is_heard(world, change->entity, GT_EFFECT_ATTRIBUTE_CHANGED)) {
        gti_notify_change(world, change);
    }
    visit_followers(world, change->entity, change->attribute, update_follower, (void *)change);
}

void gti_update_followers(gt_world *world, gti_running *running) {
    const gti_effect_def *def = running->def;
    for (size_t i = 0; def->is_lasting && i < def->modifier_count; i++) {
        if (def->modifiers[i].when || def->modifiers[i].magnitude.follows) {
            update_modifier(world, running, i);
        }
    }
    gti_attributes_settle(world);
}

/* Captures what the endings of an entity's effects may read of it. */
static void freeze_target(gt_world *world, gt_entity entity) {
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        gti_ids keys =
            gti_capture_plan_of(gti_library_of(world), running->def->named.id)->last_keys;
        if (keys.count > 0 && !running->is_replica &&
            !gti_capture_again(world, keys, gti_source_of(world, running), entity,
                               &running->inputs)) {
            gti_world_defer_no_memory(world);
        }
    }
}

/* Its tags may have changed since its followers last reacted. */
void gti_effects_before_despawn(gt_world *world, gt_entity entity) {
    for (gti_under_way *at = gti_effects_of(world)->under_way; at; at = at->outer) {
        gti_running *instant = &at->application;
        if (gti_source_of(world, instant) == entity &&
            !gti_capture_again(world, gti_keys_to_capture(world, instant->def->named.id, true),
                               entity, instant->target, &instant->inputs)) {
            gti_world_defer_no_memory(world);
        }
    }
    GTI_FOR_RUNNING (world, running, entity, GTI_FOLLOWING) {
        gti_freeze_source(world, running->inputs, entity);
        gti_world_stamp(world, running->target);
        if (running->def->follows_tags[GTI_SOURCE]) {
            gti_update_followers(world, running);
            gti_check_conditions(world, running);
        }
    }
    freeze_target(world, entity);
}

/* A search through everything that would change with one attribute. A node is an entity's
 * attribute. No lasting modifier changes a base, so following one makes no cycle. */
typedef struct reach {
    gt_world *world;
    const gti_running *replaced;
    GTI_ARRAY(uint64_t) pending;
    gti_map seen;
    bool failed;
} reach;

static bool may_make_cycle(const gti_followed *followed) {
    return followed->modifier != GTI_CONDITION && !followed->is_base;
}

static uint64_t node_of_attribute(gt_entity entity, uint32_t attribute) {
    return (uint64_t)entity << 32 | attribute;
}

static void reach_node(reach *r, uint64_t node) {
    if (gti_map_get(&r->seen, node) == 0) {
        r->failed = r->failed || !gti_map_put(&r->world->pooled, &r->seen, node, 1) ||
                    !GTI_PUSH(&r->world->pooled, &r->pending, node);
    }
}

static void reach_follower(gt_world *world, gti_running *running, const gti_followed *followed,
                           void *r) {
    (void)world;
    if (running->def->is_lasting && may_make_cycle(followed) && running != ((reach *)r)->replaced) {
        reach_node(r, node_of_attribute(running->target,
                                        running->def->modifiers[followed->modifier].attribute));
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
        visit_followed(r->world, (gti_running *)newcomer, entity, (uint32_t)node, reach_follower,
                       r);
    }
}

gt_status gti_check_follow_cycle(gt_world *world, const gti_running *application,
                                 const gti_running *replaced) {
    gt_status status = GT_OK;
    const gt_effect_library *library = gti_library_of(world);
    const gti_effect_def *def = application->def;
    for (const gti_followed *followed = def->followed;
         status == GT_OK && followed < def->followed + def->followed_count; followed++) {
        gt_entity entity = followed_entity(world, application, followed);
        if (entity == GT_ENTITY_NONE || !may_make_cycle(followed)) {
            continue;
        }
        uint32_t modified = def->modifiers[followed->modifier].attribute;
        reach r = {.world = world, .replaced = replaced};
        reach_node(&r, node_of_attribute(application->target, modified));
        reach_all(&r, application);
        if (r.failed) {
            status = gti_fail_memory(&world->error);
        } else if (gti_map_get(&r.seen, node_of_attribute(entity, followed->attribute)) != 0) {
            status =
                gti_fail(&world->error, GT_ERROR_LOOP,
                         "%s would make a cycle: %s would follow %s, which depends on it",
                         gti_quote_def(def).text,
                         gti_quote_def(gti_def(library, GTI_ATTRIBUTES, modified)).text,
                         gti_quote_def(gti_def(library, GTI_ATTRIBUTES, followed->attribute)).text);
        }
        GTI_ARRAY_FREE(&world->pooled, &r.pending);
        gti_map_free(&world->pooled, &r.seen);
    }
    return status;
}
