/* The built-in components. They use only the public interface, as a user's would. */
#ifndef GTI_EFFECT_COMPONENTS_H
#define GTI_EFFECT_COMPONENTS_H

#include <gametags/component.h>

extern const gt_component_desc gti_additional_effects;
extern const gt_component_desc gti_asset_tags;
extern const gt_component_desc gti_block_ability_tags;
extern const gt_component_desc gti_chance_to_apply;
extern const gt_component_desc gti_conditions;
extern const gt_component_desc gti_cues;
extern const gt_component_desc gti_custom_can_apply;
extern const gt_component_desc gti_immunity;
extern const gt_component_desc gti_remove_other;
extern const gt_component_desc gti_source_tag_requirements;
extern const gt_component_desc gti_target_tag_requirements;
extern const gt_component_desc gti_target_tags;

gt_status gti_add_built_in_components(gt_effect_library *library, gt_error *error);

#endif
