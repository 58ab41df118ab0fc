/* The value of a formula that reads nothing. It is run as an effect in a world of its own, so that
 * the arithmetic is the game's. */
#include "format/spans.h"
#include "project/scan/effects/abilities.h"

#include <gametags/attribute.h>
#include <gametags/effect.h>
#include <gametags/effect_file.h>

static bool reads_nothing(const char *formula) {
    for (const char *c = formula; *c;) {
        const char *start = c;
        while (*c && !strchr("0123456789. \t\r\n+-*/<>=!&|?:(),", *c)) {
            c++;
        }
        if (c > start && !gti_span_among(gti_span_between(start, c),
                                         "s ms us e min max clamp abs floor ceil sqrt round pow")) {
            return false;
        }
        c += c == start;
    }
    return true;
}

static gt_status run_formula(gt_registry *registry, gti_span file, float *result) {
    gt_error error = {.status = GT_OK};
    gt_effect_library *library = gt_effect_library_create(registry, &error);
    bool is_loaded = library && gt_effect_library_load_memory(library, "", file.text, file.length,
                                                              NULL, &error) == GT_OK;
    gt_world *world = is_loaded ? gt_world_create(registry, NULL, &error) : NULL;
    gt_status status = world ? gt_world_enable_effects(world, library, NULL) : error.status;
    if (world && status == GT_OK) {
        status = gt_world_apply_effect(world, 0, gt_effect_require(library, "Set", NULL),
                                       GT_ENTITY_NONE, NULL, NULL);
        *result = gt_world_attribute(world, 0, gt_attribute_require(library, "Result", NULL));
    }
    gt_world_destroy(world);
    gt_effect_library_destroy(library);
    return status;
}

bool gti_constant_value(gt_scan *scan, gt_registry *registry, const gti_json *value,
                        float *result) {
    if (value && (value->kind == GT_VALUE_NUMBER || value->kind == GT_VALUE_BOOL)) {
        *result = (float)value->number;
        return true;
    }
    if (!value || !value->text || !reads_nothing(value->text)) {
        return false;
    }
    gti_text file = gti_text_growing(scan->allocator);
    gti_text_add(&file, "{\"attributes\": {\"Result\": {}}, \"effects\": {\"Set\": {\"modifiers\": "
                        "[{\"attribute\": \"Result\", \"magnitude\": ");
    gti_text_add_span(&file, value->source);
    gti_text_add(&file, "}]}}}");
    gt_status status =
        file.failed ? GT_ERROR_MEMORY : run_formula(registry, gti_text_span(&file), result);
    gti_text_free(&file);
    scan->failed |= status == GT_ERROR_MEMORY;
    return status == GT_OK;
}
