#include "effect/components/components.h"

gt_status gti_add_built_in_components(gt_effect_library *library, gt_error *error) {
    static const gt_component_desc *const all[] = {&gti_additional_effects,
                                                   &gti_asset_tags,
                                                   &gti_block_ability_tags,
                                                   &gti_chance_to_apply,
                                                   &gti_conditions,
                                                   &gti_cues,
                                                   &gti_custom_can_apply,
                                                   &gti_immunity,
                                                   &gti_remove_other,
                                                   &gti_source_tag_requirements,
                                                   &gti_target_tag_requirements,
                                                   &gti_target_tags,
                                                   NULL};
    gt_status status = GT_OK;
    for (size_t i = 0; status == GT_OK && all[i]; i++) {
        status = gt_effect_library_add_component(library, all[i], error);
    }
    return status;
}
