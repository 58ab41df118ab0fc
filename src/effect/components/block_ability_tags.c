/* While the effect is on, abilities with any of these tags are blocked. */
#include "effect/components/components.h"

static const void *set_up_block_ability_tags(gt_setup *setup, const gt_value *settings,
                                             void *user) {
    (void)user;
    gt_setup_needs_duration(setup, settings);
    return gt_setup_tags(setup, settings);
}

static bool blocks_ability(const gt_hook *hook, const gt_container *ability_tags) {
    return gt_container_has_any(ability_tags, hook->data);
}

const gt_component_desc gti_block_ability_tags = {.size = sizeof(gt_component_desc),
                                                  .name = "block_ability_tags",
                                                  .setup = set_up_block_ability_tags,
                                                  .blocks_ability = blocks_ability};
