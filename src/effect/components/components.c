#include "effect/components/components.h"

#include "syntax/keys.h"

#define AS_COMPONENT(key, shape, help) &gti_##key,

gt_status gti_add_built_in_components(gt_effect_library *library, gt_error *error) {
    static const gt_component_desc *const all[] = {GTI_EFFECT_COMPONENT_KEYS(AS_COMPONENT) NULL};
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && all[i]; i++) {
        status = gt_effect_library_add_component(library, all[i], error);
    }
    return status;
}
