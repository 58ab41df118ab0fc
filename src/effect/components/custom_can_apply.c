/* Asks predicates that the host added. */
#include "effect/components/components.h"

static const void *set_up_custom_can_apply(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    return gt_setup_predicates(setup, settings);
}

static bool host_agrees(const gt_hook *hook) {
    return gt_hook_ask(hook, hook->data);
}

const gt_component_desc gti_custom_can_apply = {.size = sizeof(gt_component_desc),
                                                .name = "custom_can_apply",
                                                .setup = set_up_custom_can_apply,
                                                .can_apply = host_agrees};
