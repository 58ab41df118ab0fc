/* Moving a base whose limits have moved, when the call ends. */
#include "attribute/values.h"

static const gti_attribute_rule *rule_of(const gt_world *world, uint32_t id) {
    return &gti_attributes_of(world)->plan->rules[id];
}

void gti_limits_wait(gt_world *world, gt_entity entity, gti_value *value, float old_max) {
    if (value->flags & (GTI_VALUE_WAITING | GTI_VALUE_SERVED)) {
        return;
    }
    gti_waiting_base waiting = {gti_reference_to(world, entity), value->id,
                                gti_cause_keep(&world->events.causes), old_max};
    gti_events_note_work(&world->events, GTI_ATTRIBUTE_SUBSYSTEM);
    if (GTI_PUSH(gti_world_allocator(world), &gti_attributes_of(world)->waiting, waiting)) {
        value->flags |= GTI_VALUE_WAITING;
    } else {
        gti_world_defer_no_memory(world);
    }
}

void gti_limits_note_write(gt_world *world, gt_entity entity, gti_value *value) {
    if (rule_of(world, value->id)->on_limit_change == GTI_LIMIT_SCALES) {
        gti_limits_wait(world, entity, value, 0);
        value->flags |= value->flags & GTI_VALUE_WAITING ? GTI_VALUE_WRITTEN : 0;
    }
}

static void apply_limits(gt_world *world, gt_entity entity, gti_waiting_base waiting) {
    const gti_attribute_rule *rule = rule_of(world, waiting.attribute);
    gti_values *values = gti_values_of(world, entity);
    gti_value *value = gti_value_in(values, waiting.attribute);
    float previous = value->base;
    double base = previous;
    if (rule->on_limit_change == GTI_LIMIT_SCALES && !(value->flags & GTI_VALUE_WRITTEN) &&
        waiting.old_max > 0) {
        /* In doubles the product is exact, so a full base stays exactly full. */
        base =
            base * gti_value_of(world, entity, rule->limits[1].attribute).current / waiting.old_max;
        base = base > FLT_MAX ? FLT_MAX : base < -FLT_MAX ? -FLT_MAX : base;
    }
    value->flags &= (uint16_t) ~(GTI_VALUE_WAITING | GTI_VALUE_WRITTEN);
    if (rule->on_limit_change != GTI_LIMIT_KEEPS) {
        value->base =
            gti_within_limits(gti_attributes_of(world)->plan, values, value->id, (float)base);
    }
    if (value->base != previous) {
        gti_value_update(world, entity, value->id, previous);
        gti_attributes_settle(world);
    }
}

bool gti_limits_apply(gt_world *world) {
    gti_attributes *attributes = gti_attributes_of(world);
    bool had_any = attributes->waiting.count > 0;
    for (size_t i = 0; i < attributes->waiting.count; i++) {
        gti_waiting_base waiting = attributes->waiting.items[i];
        gt_entity entity = gti_resolve(world, waiting.entity);
        world->events.causes.current = waiting.cause;
        if (entity == GT_ENTITY_NONE) {
            continue;
        }
        /* Only a cycle of effects that follow each other could make this go on. */
        if (gti_cause_begin(world, &world->events.causes, entity, 0, NULL) != GT_OK) {
            gti_world_defer_error(world);
            apply_limits(world, entity, waiting);
            continue;
        }
        if (world->events.causes.links.items[waiting.cause].is_cut) {
            waiting.old_max = 0;
        }
        apply_limits(world, entity, waiting);
        gti_cause_end(&world->events.causes);
    }
    attributes->waiting.count = 0;
    return had_any;
}

bool gti_attributes_reserve_changes(gt_world *world, gt_entity entity, size_t count) {
    const gti_values *values = gti_values_of(world, entity);
    count += values ? values->count : 0;
    return GTI_RESERVE(gti_world_allocator(world), &gti_attributes_of(world)->waiting, count) &&
           (world->listeners.counts[GTI_TOPIC_EFFECT] == 0 ||
            gti_events_reserve(world, 2 * count + GTI_USUAL_EVENTS, GTI_USUAL_PAYLOAD));
}
