/* Labels the effect. The target gets nothing. */
#include "effect/components/components.h"

static const void *set_up_asset_tags(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    gt_setup_label(setup, gt_setup_tags(setup, settings));
    return NULL;
}

const gt_component_desc gti_asset_tags = {
    .size = sizeof(gt_component_desc), .name = "asset_tags", .setup = set_up_asset_tags};
