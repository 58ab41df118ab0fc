#include "formula/curve.h"

#include "base/sort.h"
#include "library/setup.h"

static int compare_keys(const void *a, const void *b, const void *context) {
    (void)context;
    float x = ((const gti_curve_key *)a)->level;
    float y = ((const gti_curve_key *)b)->level;
    return (x > y) - (x < y);
}

void gti_define_curve(gt_setup *setup, const gt_value *value, gti_named *def) {
    gti_curve_def *curve = (gti_curve_def *)def;
    if (value->kind == GT_VALUE_OBJECT && gt_setup_object(setup, value, GTI_KEYS(GTI_CURVE_KEYS))) {
        curve->is_stepped = gt_setup_choice(setup, gt_value_get(value, "interpolation"),
                                            GTI_INTERPOLATION_WORDS) == 1;
        value = gti_setup_need(setup, value, "keys");
    }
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

float gti_curve_at(const gti_curve_def *curve, float level) {
    size_t above = 0;
    for (size_t end = curve->count; above < end;) {
        size_t middle = (above + end) / 2;
        above = curve->keys[middle].level <= level ? middle + 1 : above;
        end = curve->keys[middle].level <= level ? end : middle;
    }
    if (above == 0 || above == curve->count || curve->is_stepped) {
        return curve->keys[above > 0 ? above - 1 : 0].value;
    }
    gti_curve_key low = curve->keys[above - 1];
    gti_curve_key high = curve->keys[above];
    return low.value + (high.value - low.value) * ((level - low.level) / (high.level - low.level));
}

gt_curve gt_setup_curve(gt_setup *setup, const gt_value *value) {
    return (gt_curve){gti_setup_name(setup, value, GTI_CURVES)};
}

size_t gt_effect_library_curve_count(const gt_effect_library *library) {
    return gti_catalog_count(library, GTI_CURVES);
}

gt_curve gt_curve_require_n(const gt_effect_library *library, const char *name, size_t length,
                            gt_error *error) {
    return (gt_curve){
        gti_catalog_require(&library->catalogs[GTI_CURVES], gti_span_n(name, length), error)};
}

gt_curve gt_curve_require(const gt_effect_library *library, const char *name, gt_error *error) {
    return gt_curve_require_n(library, name, gti_span_of(name).length, error);
}

const char *gt_curve_name(const gt_effect_library *library, gt_curve curve) {
    return gti_def_name(library, GTI_CURVES, curve.id);
}

float gt_curve_value(const gt_effect_library *library, gt_curve curve, float level) {
    const gti_curve_def *def = gti_def_or_null(library, GTI_CURVES, curve.id);
    return def ? gti_curve_at(def, level) : 0;
}
