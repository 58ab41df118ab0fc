/* Runs actions when the effect is applied, when it executes, and when it ends. */
#include "effect/components/components.h"
#include "syntax/keys.h"

typedef struct follow_ups {
    const gt_action_list *on_apply;
    const gt_action_list *on_execute;
    const gt_action_list *on_expire;
    const gt_action_list *on_removed_early;
    const gt_action_list *on_end;
} follow_ups;

static const gt_action_list *read_ending(gt_setup *setup, const gt_value *settings,
                                         const char *key) {
    gt_setup_needs_duration(setup, gt_value_get(settings, key));
    return gt_setup_actions(setup, gt_value_get(settings, key), true);
}

static const void *set_up_additional_effects(gt_setup *setup, const gt_value *settings,
                                             void *user) {
    (void)user;
    follow_ups *lists = gt_setup_allocate(setup, sizeof *lists);
    if (lists && gt_setup_object(setup, settings, GTI_KEYS(GTI_MOMENT_KEYS))) {
        lists->on_apply = gt_setup_actions(setup, gt_value_get(settings, "on_apply"), false);
        lists->on_execute = gt_setup_actions(setup, gt_value_get(settings, "on_execute"), false);
        lists->on_expire = read_ending(setup, settings, "on_expire");
        lists->on_removed_early = read_ending(setup, settings, "on_removed_early");
        lists->on_end = read_ending(setup, settings, "on_end");
    }
    if (lists && !lists->on_execute) {
        gt_setup_ignore_executions(setup);
    }
    return lists;
}

static void follow_application(const gt_hook *hook) {
    gt_hook_act(hook, ((const follow_ups *)hook->data)->on_apply);
}

static void follow_execution(const gt_hook *hook) {
    gt_hook_act(hook, ((const follow_ups *)hook->data)->on_execute);
}

static void follow_removal(const gt_hook *hook) {
    const follow_ups *lists = hook->data;
    gt_hook_act(hook, hook->has_expired ? lists->on_expire : lists->on_removed_early);
    gt_hook_act(hook, lists->on_end);
}

const gt_component_desc gti_additional_effects = {.size = sizeof(gt_component_desc),
                                                  .name = "additional_effects",
                                                  .setup = set_up_additional_effects,
                                                  .applied = follow_application,
                                                  .executed = follow_execution,
                                                  .removed = follow_removal};
