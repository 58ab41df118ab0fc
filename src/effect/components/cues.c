/* Sends a gt_cue on each of these channels, for sound and visuals. */
#include "effect/components/components.h"

static const void *set_up_cues(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    gt_setup_cue(setup, gt_setup_tags(setup, settings));
    return NULL;
}

const gt_component_desc gti_cues = {
    .size = sizeof(gt_component_desc), .name = "cues", .setup = set_up_cues};
