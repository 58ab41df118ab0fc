/* Applies only some of the time, by the world's generator. */
#include "effect/components/components.h"

#include <stdio.h>

static const void *set_up_chance_to_apply(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    return gt_setup_magnitude(setup, settings);
}

/* A certain outcome draws no number. */
static bool wins_roll(const gt_hook *hook) {
    float chance = gt_hook_magnitude(hook, hook->data);
    if (chance >= 1 || (chance > 0 && gt_world_random(hook->world) < chance)) {
        return true;
    }
    char words[48];
    snprintf(words, sizeof words, "it missed its chance of %g%%", (double)chance * 100);
    gt_hook_explain(hook, words, NULL, hook->target);
    return false;
}

const gt_component_desc gti_chance_to_apply = {.size = sizeof(gt_component_desc),
                                               .name = "chance_to_apply",
                                               .setup = set_up_chance_to_apply,
                                               .can_apply = wins_roll};
