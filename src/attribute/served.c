#include "attribute/served.h"

bool gti_value_reserve_served(gt_world *world, gt_entity entity, uint32_t id) {
    return gti_value_reserve(world, entity, id) &&
           (gti_value_in(gti_values_of(world, entity), id + GTI_SERVED_KEY) ||
            gti_value_insert(world, entity, id + GTI_SERVED_KEY, 0));
}

void gti_value_serve(gt_world *world, gt_entity entity, gti_value said, bool is_owned) {
    const gti_values *values = gti_values_of(world, entity);
    gti_value *last = gti_value_in(values, said.id + GTI_SERVED_KEY);
    gti_value *value = gti_value_in(values, said.id);
    float previous = value->base;
    if (!gti_said_of(values, value) || last->base != said.base || last->current != said.current) {
        last->base = value->base = 0 + said.base;
        last->current = 0 + said.current;
        gti_world_stamp(world, entity);
    }
    value->flags = (uint16_t)((value->flags & ~GTI_VALUE_OWNED) | GTI_VALUE_SERVED |
                              (is_owned ? GTI_VALUE_OWNED : 0));
    gti_value_update(world, entity, said.id, previous);
}

void gti_value_unserve(gt_world *world, gt_entity entity, uint32_t id) {
    gti_value *value = gti_value_in(gti_values_of(world, entity), id);
    if (value && value->flags & GTI_VALUE_SERVED) {
        float previous = value->base;
        value->base = gti_start_in(gti_attributes_of(world)->plan,
                                   gti_archetype_in(gti_values_of(world, entity)), id);
        value->flags &= (uint16_t) ~(GTI_VALUE_SERVED | GTI_VALUE_OWNED);
        gti_world_stamp(world, entity);
        gti_value_update(world, entity, id, previous);
    }
}

/* `except` has been seen to, and may be NULL. */
static void move_starts(gt_world *world, gt_entity entity, uint32_t old, const gti_starts *starts,
                        const gti_starts *except) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    uint32_t archetype = gti_values_of(world, entity)->archetype;
    for (size_t i = 0; i < starts->count; i++) {
        uint32_t id = starts->in_order[i].id;
        if (!except || !gti_value_in(except->by_id, id)) {
            gti_value_move_start(world, entity, id, gti_start_in(plan, old, id),
                                 gti_start_in(plan, archetype, id), false);
        }
    }
}

bool gti_starts_serve(gt_world *world, gt_entity entity, uint32_t archetype) {
    const gti_attribute_plan *plan = gti_attributes_of(world)->plan;
    gti_values *values = gti_values_of(world, entity);
    if (archetype == 0 && !(values && values->is_archetype_served)) {
        return true;
    }
    if (!gti_values_reserve(world, entity)) {
        return false;
    }
    values = gti_values_of(world, entity);
    uint32_t old = values->archetype;
    values->archetype = (uint16_t)archetype;
    values->is_archetype_served = archetype != 0;
    if (archetype != old && archetype != 0) {
        move_starts(world, entity, old, &plan->starts[archetype], NULL);
    }
    if (archetype != old && old != 0) {
        move_starts(world, entity, old, &plan->starts[old],
                    archetype != 0 ? &plan->starts[archetype] : NULL);
    }
    gti_world_stamp(world, entity);
    return true;
}

float gti_value_unmodified(const gti_values *values, const gti_value *value) {
    const gti_value *said = gti_said_of(values, value);
    return !said                       ? value->base
           : value->base == said->base ? said->current
                                       : value->base + (said->current - said->base);
}

/* Takes in the sums of later effects. */
static void add_later_sums(gti_sums *sums, const gti_sums *later) {
    for (gti_op op = GTI_OP_ADD; op < GTI_OP_OVERRIDE + (later->overrider != 0); op++) {
        gti_sums_add(sums, op, later->of[op], later->overrider);
    }
}

float gti_value_with_servers(const gt_world *world, gt_entity entity, const gti_value *value,
                             const gti_sums *own, bool *is_servers) {
    const gti_attributes *attributes = gti_attributes_of(world);
    const gti_values *values = gti_values_of(world, entity);
    const gti_value *said = gti_value_in(values, value->id + GTI_SERVED_KEY);
    *is_servers = value->flags & GTI_VALUE_SERVED && value->base == said->base && !own->has_any;
    if (*is_servers || !(value->flags & (GTI_VALUE_OWNED | GTI_VALUE_SHIFTED))) {
        return gti_sums_apply(own, gti_value_unmodified(values, value));
    }
    gti_sums sums = GTI_NO_SUMS;
    float explained = said->base;
    if (value->flags & GTI_VALUE_OWNED) {
        attributes->hooks.sum_replicas(world, entity, value->id, &sums);
        explained = gti_within_limits(attributes->plan, values, value->id,
                                      gti_sums_apply(&sums, said->base));
        add_later_sums(&sums, own);
    } else {
        sums = *own;
    }
    float result =
        gti_within_limits(attributes->plan, values, value->id, gti_sums_apply(&sums, value->base));
    *is_servers = result == explained;
    return *is_servers ? said->current : result + (said->current - explained);
}
