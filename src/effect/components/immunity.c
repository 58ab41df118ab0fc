/* While the effect is on, refuses effects that match. */
#include "effect/components/components.h"

static const void *set_up_immunity(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    gt_setup_needs_duration(setup, settings);
    return gt_setup_effect_match(setup, settings);
}

static bool blocks_effect(const gt_hook *hook, gt_effect incoming) {
    return gt_hook_matches(hook, hook->data, incoming);
}

const gt_component_desc gti_immunity = {.size = sizeof(gt_component_desc),
                                        .name = "immunity",
                                        .setup = set_up_immunity,
                                        .blocks_effect = blocks_effect};
