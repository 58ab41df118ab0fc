/* Broadcasts a gt_cue on each of these channels, for sound and visuals. */
#include "effect/components/components.h"

#include <gametags/message.h>

static const void *set_up_cues(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    return gt_setup_tags(setup, settings);
}

static void send_cues(const gt_hook *hook, gt_effect_event_kind kind) {
    gt_cue cue = {kind,         hook->target, hook->source, hook->effect,
                  hook->active, hook->level,  hook->stacks};
    for (size_t i = 0; i < gt_container_count(hook->data); i++) {
        gt_world_broadcast(hook->world, gt_container_at(hook->data, i),
                           &(gt_payload){GT_PAYLOAD_TYPE(gt_cue), &cue}, NULL);
    }
}

static bool cue_added(const gt_hook *hook) {
    send_cues(hook, GT_EFFECT_ADDED);
    return true;
}

static void cue_executed(const gt_hook *hook) {
    send_cues(hook, GT_EFFECT_EXECUTED);
}

static void cue_removed(const gt_hook *hook) {
    send_cues(hook, GT_EFFECT_REMOVED);
}

const gt_component_desc gti_cues = {.size = sizeof(gt_component_desc),
                                    .name = "cues",
                                    .setup = set_up_cues,
                                    .added = cue_added,
                                    .executed = cue_executed,
                                    .removed = cue_removed};
