#include "script/methods.h"

#include <float.h>
#include <math.h>

static const gd_value *read_with(const gd_frame *in,
                                 float (*read)(const gt_world *, gt_entity, gt_attribute)) {
    gt_attribute attribute = attribute_of(in->at[0]);
    if (attribute.id == 0) {
        return NULL;
    }
    float value = read(game.world, entity_to_read(in), attribute);
    return gd_float(fabsf(value) == FLT_MAX ? copysignf(INFINITY, value) : value);
}

static const gd_value *get_attribute(const gd_frame *in) {
    return read_with(in, gt_world_attribute);
}

static const gd_value *get_base(const gd_frame *in) {
    return read_with(in, gt_world_attribute_base);
}

static const gd_value *get_attribute_min(const gd_frame *in) {
    return read_with(in, gt_world_attribute_min);
}

static const gd_value *get_attribute_max(const gd_frame *in) {
    return read_with(in, gt_world_attribute_max);
}

static const gd_value *set_base(const gd_frame *in) {
    gt_attribute attribute = attribute_of(in->at[0]);
    gt_entity entity = entity_to_change_if(in, attribute.id);
    if (entity != GT_ENTITY_NONE) {
        game_check(
            gt_world_set_attribute_base(game.world, entity, attribute, (float)in->at[1].number));
    }
    return NULL;
}

static const gd_value *explain_attribute(const gd_frame *in) {
    gt_attribute attribute = attribute_of(in->at[0]);
    char *text = gd_scratch(EXPLANATION_SIZE);
    if (attribute.id != 0) {
        gt_world_explain_attribute(game.world, entity_to_read(in), attribute, text,
                                   EXPLANATION_SIZE);
    }
    return text_with_node_names(text);
}

const gd_method attribute_methods[] = {
    {"get_attribute(attribute: StringName) -> float", .fn = get_attribute},
    {"get_base(attribute: StringName) -> float", .fn = get_base},
    {"set_base(attribute: StringName, value: float)", .fn = set_base},
    {"get_attribute_min(attribute: StringName) -> float", .fn = get_attribute_min},
    {"get_attribute_max(attribute: StringName) -> float", .fn = get_attribute_max},
    {"explain_attribute(attribute: StringName) -> String", .fn = explain_attribute},
    {0},
};
