/* Grants counted tags while the effect is on. */
#include "effect/components/components.h"

static const void *set_up_target_tags(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    gt_setup_needs_duration(setup, settings);
    gt_setup_grant(setup, gt_setup_tags(setup, settings));
    return NULL;
}

const gt_component_desc gti_target_tags = {
    .size = sizeof(gt_component_desc), .name = "target_tags", .setup = set_up_target_tags};
