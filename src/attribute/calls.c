/* The calls that read and write attributes. */
#include "attribute/values.h"
#include "base/sort.h"

static bool is_attribute(const gt_world *world, gt_attribute attribute) {
    return world->definitions &&
           gti_def_or_null(gti_library_of(world), GTI_ATTRIBUTES, attribute.id);
}

float gt_world_attribute(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    return is_attribute(world, attribute) ? gti_value_of(world, entity, attribute.id).current : 0;
}

float gt_world_attribute_base(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    return is_attribute(world, attribute) ? gti_value_of(world, entity, attribute.id).base : 0;
}

static float limit_now(const gt_world *world, gt_entity entity, gt_attribute attribute,
                       bool is_max) {
    if (!is_attribute(world, attribute)) {
        return is_max ? FLT_MAX : -FLT_MAX;
    }
    const gti_attribute_def *def = gti_def(gti_library_of(world), GTI_ATTRIBUTES, attribute.id);
    gti_limit limit = def->limits[is_max];
    return limit.attribute != 0 ? gti_value_of(world, entity, limit.attribute).current
                                : limit.value;
}

float gt_world_attribute_min(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    return limit_now(world, entity, attribute, false);
}

float gt_world_attribute_max(const gt_world *world, gt_entity entity, gt_attribute attribute) {
    return limit_now(world, entity, attribute, true);
}

static gt_status check_values(gt_world *world, gt_entity entity, const gt_attribute_value *values,
                              size_t count) {
    gt_status status = gti_check_library(world);
    status = status != GT_OK ? status : gti_check_entity(entity, &world->error);
    if (status == GT_OK && count > 0 && !values) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT, "the values are NULL, but have a count");
    }
    for (size_t i = 0; status == GT_OK && i < count; i++) {
        const gti_attribute_def *def =
            gti_def_or_null(gti_library_of(world), GTI_ATTRIBUTES, values[i].attribute.id);
        if (!def) {
            status = gti_fail_handle(world, GTI_ATTRIBUTES);
        } else if (def->handler != 0) {
            status =
                gti_fail(&world->error, GT_ERROR_ARGUMENT,
                         "%s has a handler, so it has no value to set", gti_quote_def(def).text);
        } else if (!gti_is_finite(values[i].value)) {
            status =
                gti_fail(&world->error, GT_ERROR_NOT_FINITE, "the value is not a finite number");
        }
    }
    return status;
}

typedef struct ranking {
    const gti_attribute_plan *plan;
    const gt_attribute_value *values;
} ranking;

/* The last of two values for one attribute counts. */
static int compare_written(const void *a, const void *b, const void *context) {
    const ranking *r = context;
    size_t x = *(const size_t *)a;
    size_t y = *(const size_t *)b;
    int order = r->plan->rules[r->values[x].attribute.id].rank -
                r->plan->rules[r->values[y].attribute.id].rank;
    return order != 0 ? order : (x > y) - (x < y);
}

/* `order` has room for a position for each. */
static gt_status set_bases(gt_world *world, gt_entity entity, const gt_attribute_value *values,
                           size_t count, size_t *order) {
    gti_edit edit = {.entity = entity};
    gti_edits spawn = {&edit, gti_record_of(world, entity) ? 0 : 1, NULL, false};
    gt_status status = gti_edits_stage(world, spawn);
    bool has_room = status == GT_OK;
    for (size_t i = 0; has_room && i < count; i++) {
        has_room = gti_value_reserve(world, entity, values[i].attribute.id);
        order[i] = i;
    }
    status =
        status != GT_OK
            ? status
            : gti_edits_finish(world, spawn,
                               has_room && gti_attributes_reserve_changes(world, entity, count));
    if (status == GT_OK && has_room) {
        gti_sort(order, count, sizeof *order, compare_written,
                 &(ranking){gti_attributes_of(world)->plan, values});
        for (size_t i = 0; i < count; i++) {
            gti_value_set_base(world, entity, values[order[i]].attribute.id,
                               values[order[i]].value);
        }
    }
    return status;
}

gt_status gt_world_set_attribute_bases(gt_world *world, gt_entity entity,
                                       const gt_attribute_value *values, size_t count) {
    gt_status status = check_values(world, entity, values, count);
    if (status != GT_OK) {
        return status;
    }
    size_t only = 0;
    size_t *order = count <= 1 ? &only : gti_pool_take(&world->pool, count * sizeof *order);
    if (!order) {
        return gti_fail_memory(&world->error);
    }
    gti_world_enter(world);
    gti_world_catch_up(world);
    status = set_bases(world, entity, values, count, order);
    gti_pool_give(&world->pool, order != &only ? order : NULL, count * sizeof *order);
    return gti_world_leave(world, status);
}

gt_status gt_world_set_attribute_base(gt_world *world, gt_entity entity, gt_attribute attribute,
                                      float value) {
    const gti_attributes *attributes = gti_attributes_of(world);
    bool has_entry = attributes && world->edition == world->definitions->edition &&
                     attribute.id <= attributes->plan->count &&
                     gti_value_in(gti_values_of(world, entity), attribute.id);
    if (!has_entry || !gti_is_finite(value) || attributes->plan->rules[attribute.id].handler != 0 ||
        !gti_attributes_reserve_changes(world, entity, 1)) {
        return gt_world_set_attribute_bases(world, entity, &(gt_attribute_value){attribute, value},
                                            1);
    }
    gti_world_enter(world);
    gti_value_set_base(world, entity, attribute.id, value);
    return gti_world_leave(world, GT_OK);
}
