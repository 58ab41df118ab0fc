/* On each application, removes the target's other effects that match. */
#include "effect/components/components.h"

static const void *set_up_remove_other(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    return gt_setup_effect_match(setup, settings);
}

static void remove_others(const gt_hook *hook) {
    gt_hook_remove_matching(hook, hook->data);
}

const gt_component_desc gti_remove_other = {.size = sizeof(gt_component_desc),
                                            .name = "remove_other",
                                            .setup = set_up_remove_other,
                                            .applied = remove_others};
