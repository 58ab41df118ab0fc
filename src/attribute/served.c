#include "attribute/served.h"

bool gti_value_reserve_served(gt_world *world, gt_entity entity, uint32_t id) {
    return gti_value_reserve(world, entity, id) &&
           (gti_value_in(gti_values_of(world, entity), id + GTI_SERVED_KEY) ||
            gti_value_insert(world, entity, id + GTI_SERVED_KEY, 0));
}

void gti_value_serve(gt_world *world, gt_entity entity, uint32_t id, float base, float current) {
    /* An entity that was born again has lost its entries, but kept their room. */
    gti_value_reserve_served(world, entity, id);
    const gti_values *values = gti_values_of(world, entity);
    gti_value *said = gti_value_in(values, id + GTI_SERVED_KEY);
    gti_value *value = gti_value_in(values, id);
    float previous = value->base;
    said->base = value->base = 0 + base;
    said->current = 0 + current;
    value->flags |= GTI_VALUE_SERVED;
    gti_world_stamp(world, entity);
    gti_value_update(world, entity, id, previous);
}

void gti_value_unserve(gt_world *world, gt_entity entity, uint32_t id) {
    gti_value *value = gti_value_in(gti_values_of(world, entity), id);
    if (value && value->flags & GTI_VALUE_SERVED) {
        float previous = value->base;
        value->base = gti_start_in(gti_attributes_of(world)->plan,
                                   gti_archetype_in(gti_values_of(world, entity)), id);
        value->flags &= (uint16_t)~GTI_VALUE_SERVED;
        gti_world_stamp(world, entity);
        gti_value_update(world, entity, id, previous);
    }
}
