/* Defining attributes and curves. */
#include "base/sort.h"
#include "effect/setup.h"

enum {
    MOST_ATTRIBUTES = 1024
};

static gti_bound read_bound(gt_setup *setup, const gt_value *value, float unbounded) {
    if (value && value->kind == GT_VALUE_TEXT) {
        return (gti_bound){.attribute = gt_setup_attribute(setup, value).id};
    }
    return (gti_bound){.value = gt_setup_number(setup, value, unbounded)};
}

void gti_define_attribute(gt_setup *setup, const gt_value *value, gti_named *def) {
    gti_attribute_def *attribute = (gti_attribute_def *)def;
    gti_bound *bounds = attribute->bounds;
    gt_setup_object(setup, value, "base min max");
    attribute->base = gt_setup_number(setup, gt_value_get(value, "base"), 0);
    bounds[0] = read_bound(setup, gt_value_get(value, "min"), -FLT_MAX);
    bounds[1] = read_bound(setup, gt_value_get(value, "max"), FLT_MAX);
    if (bounds[0].attribute == 0 && bounds[1].attribute == 0 && bounds[0].value > bounds[1].value) {
        gt_setup_fail(setup, value, "its \"min\" is above its \"max\"");
    }
    if (def->id > MOST_ATTRIBUTES) {
        gti_setup_fail(setup, value, GT_ERROR_LIMIT, "the limit is %d attributes", MOST_ATTRIBUTES);
    }
}

typedef struct ordering {
    gt_setup *setup;
    const gt_value *values;
    uint32_t *order;
    size_t count;
    float *defaults;
    bool *clamps;
    uint8_t *marks; /* by id - 1: 1 while it is being placed, and then 2 */
} ordering;

static void place_attribute(ordering *o, uint32_t id) {
    const gti_attribute_def *def = gti_def(o->setup->library, GTI_ATTRIBUTES, id);
    float limits[2];
    o->marks[id - 1] = 1;
    for (size_t side = 0; side < 2; side++) {
        uint32_t other = def->bounds[side].attribute;
        if (other != 0 && o->marks[other - 1] == 1) {
            const gt_value *value = gt_value_get(o->values, def->named.name);
            gti_setup_fail(o->setup, value ? value : o->values, GT_ERROR_LOOP,
                           "the clamps of %s and %s form a cycle", gti_quote_def(def).text,
                           gti_quote_def(gti_def(o->setup->library, GTI_ATTRIBUTES, other)).text);
        } else if (other != 0 && o->marks[other - 1] == 0) {
            place_attribute(o, other);
        }
        if (other != 0) {
            o->clamps[other - 1] = true;
        }
        limits[side] = other != 0 ? o->defaults[other - 1] : def->bounds[side].value;
    }
    o->marks[id - 1] = 2;
    o->defaults[id - 1] = gti_clamp(def->base, limits[0], limits[1]);
    o->order[o->count++] = id;
}

/* By hash, so that the order does not depend on that of definition. */
static int compare_attributes(const void *a, const void *b, const void *library) {
    const gti_named *x = gti_def(library, GTI_ATTRIBUTES, *(const uint32_t *)a);
    const gti_named *y = gti_def(library, GTI_ATTRIBUTES, *(const uint32_t *)b);
    return (x->hash > y->hash) - (x->hash < y->hash);
}

gti_attribute_plan gti_plan_attributes(gt_setup *setup, const gt_value *values) {
    size_t count = gti_catalog_count(setup->library, GTI_ATTRIBUTES);
    uint32_t *ids = gt_setup_allocate(setup, count * sizeof *ids);
    ordering o = {.setup = setup, .values = values};
    o.order = gt_setup_allocate(setup, count * sizeof *o.order);
    o.defaults = gt_setup_allocate(setup, count * sizeof *o.defaults);
    o.clamps = gt_setup_allocate(setup, count * sizeof *o.clamps);
    o.marks = gt_setup_allocate(setup, count);
    if (!gti_setup_ok(setup)) {
        return (gti_attribute_plan){0};
    }
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = i + 1;
    }
    gti_sort(ids, count, sizeof *ids, compare_attributes, setup->library);
    for (size_t i = 0; i < count; i++) {
        if (o.marks[ids[i] - 1] == 0) {
            place_attribute(&o, ids[i]);
        }
    }
    return (gti_attribute_plan){o.order, o.defaults, o.clamps};
}

static int compare_keys(const void *a, const void *b, const void *context) {
    (void)context;
    float x = ((const gti_curve_key *)a)->level;
    float y = ((const gti_curve_key *)b)->level;
    return (x > y) - (x < y);
}

void gti_define_curve(gt_setup *setup, const gt_value *value, gti_named *def) {
    gti_curve_def *curve = (gti_curve_def *)def;
    if (gti_setup_expect(setup, value, GT_VALUE_LIST) && value->count == 0) {
        gt_setup_fail(setup, value, "it has no keys");
    }
    curve->keys =
        gti_setup_ok(setup) ? gt_setup_allocate(setup, value->count * sizeof *curve->keys) : NULL;
    for (size_t i = 0; curve->keys && i < value->count &&
                       gti_setup_expect(setup, &value->items[i], GT_VALUE_LIST);
         i++) {
        const gt_value *pair = &value->items[i];
        if (pair->count != 2) {
            gt_setup_fail(setup, pair, "a key must be a level and a value");
            return;
        }
        curve->keys[i].level = gt_setup_number(setup, &pair->items[0], 0);
        curve->keys[i].value = gt_setup_number(setup, &pair->items[1], 0);
        curve->count++;
    }
    gti_sort(curve->keys, curve->count, sizeof *curve->keys, compare_keys, NULL);
    for (size_t i = 1; curve->keys && i < curve->count; i++) {
        if (curve->keys[i - 1].level == curve->keys[i].level) {
            gti_setup_fail(setup, value, GT_ERROR_SYNTAX, "it has two keys at level %g",
                           (double)curve->keys[i].level);
        }
    }
}
