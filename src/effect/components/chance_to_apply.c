/* Applies only some of the time, by the world's generator. */
#include "effect/components/components.h"

#include <stdio.h>

static const void *set_up_chance_to_apply(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    const gt_magnitude *chance = gt_setup_magnitude(setup, settings);
    if (chance && settings->kind == GT_VALUE_NUMBER &&
        (settings->number < 0 || settings->number > 1)) {
        gt_setup_fail(setup, settings, "a chance is from 0 to 1, so 50% is 0.5");
    }
    return chance;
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
