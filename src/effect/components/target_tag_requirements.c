/* What the target's tags must be for the effect to apply, to be on, and to stay. */
#include "effect/components/components.h"
#include "syntax/keys.h"

typedef struct requirements {
    const gt_query *application;
    const gt_query *ongoing;
    const gt_query *removal;
} requirements;

static const void *set_up_target_tag_requirements(gt_setup *setup, const gt_value *settings,
                                                  void *user) {
    (void)user;
    requirements *needs = gt_setup_allocate(setup, sizeof *needs);
    if (needs && gt_setup_object(setup, settings, GTI_KEYS(GTI_TARGET_NEED_KEYS))) {
        gt_setup_needs_duration(setup, gt_value_get(settings, "ongoing"));
        needs->application = gt_setup_query(setup, gt_value_get(settings, "application"));
        needs->ongoing = gt_setup_query(setup, gt_value_get(settings, "ongoing"));
        needs->removal = gt_setup_query(setup, gt_value_get(settings, "removal"));
        gt_setup_watch(setup, needs->ongoing);
        gt_setup_watch(setup, needs->removal);
    }
    return needs;
}

static bool target_matches(const gt_hook *hook, const gt_query *query, bool if_none) {
    return query ? gt_query_matches(query, gt_world_tags(hook->world, hook->target)) : if_none;
}

static bool calls_for_removal(const gt_hook *hook) {
    const requirements *needs = hook->data;
    bool matches = target_matches(hook, needs->removal, false);
    if (matches) {
        gt_hook_explain(hook, "it goes when the target matches", needs->removal, hook->target);
    }
    return matches;
}

static bool target_qualifies(const gt_hook *hook) {
    const requirements *needs = hook->data;
    if (!target_matches(hook, needs->application, true)) {
        gt_hook_explain(hook, "the target must match", needs->application, hook->target);
        return false;
    }
    return !calls_for_removal(hook);
}

static bool may_be_on(const gt_hook *hook) {
    return target_matches(hook, ((const requirements *)hook->data)->ongoing, true);
}

static void check_again(const gt_hook *hook) {
    if (calls_for_removal(hook)) {
        gt_hook_remove(hook);
    } else {
        gt_hook_set_on(hook, may_be_on(hook));
    }
}

static void explain_ongoing(const gt_hook *hook) {
    gt_hook_explain(hook, "the target must match", ((const requirements *)hook->data)->ongoing,
                    hook->target);
}

const gt_component_desc gti_target_tag_requirements = {.size = sizeof(gt_component_desc),
                                                       .name = "target_tag_requirements",
                                                       .setup = set_up_target_tag_requirements,
                                                       .can_apply = target_qualifies,
                                                       .added = may_be_on,
                                                       .changed = check_again,
                                                       .watched = check_again,
                                                       .explain_off = explain_ongoing};
