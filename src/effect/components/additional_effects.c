/* Applies other effects when this one is applied, and when it ends. */
#include "effect/components/components.h"

typedef struct follow_ups {
    const gt_effect_list *on_apply;
    const gt_effect_list *on_expire;
    const gt_effect_list *on_removed_early;
    const gt_effect_list *on_end;
} follow_ups;

static const gt_effect_list *read_ending(gt_setup *setup, const gt_value *settings,
                                         const char *key) {
    gt_setup_needs_duration(setup, gt_value_get(settings, key));
    return gt_setup_effects(setup, gt_value_get(settings, key));
}

static const void *set_up_additional_effects(gt_setup *setup, const gt_value *settings,
                                             void *user) {
    (void)user;
    follow_ups *lists = gt_setup_allocate(setup, sizeof *lists);
    if (lists && gt_setup_object(setup, settings, "on_apply on_expire on_removed_early on_end")) {
        lists->on_apply = gt_setup_effects(setup, gt_value_get(settings, "on_apply"));
        lists->on_expire = read_ending(setup, settings, "on_expire");
        lists->on_removed_early = read_ending(setup, settings, "on_removed_early");
        lists->on_end = read_ending(setup, settings, "on_end");
    }
    return lists;
}

static void follow_application(const gt_hook *hook) {
    gt_hook_apply(hook, ((const follow_ups *)hook->data)->on_apply);
}

static void follow_removal(const gt_hook *hook) {
    const follow_ups *lists = hook->data;
    gt_hook_apply(hook, hook->has_expired ? lists->on_expire : lists->on_removed_early);
    gt_hook_apply(hook, lists->on_end);
}

const gt_component_desc gti_additional_effects = {.size = sizeof(gt_component_desc),
                                                  .name = "additional_effects",
                                                  .setup = set_up_additional_effects,
                                                  .applied = follow_application,
                                                  .removed = follow_removal};
