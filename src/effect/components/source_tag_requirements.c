/* What the source's tags must be for the effect to apply. */
#include "effect/components/components.h"

static const void *set_up_source_tag_requirements(gt_setup *setup, const gt_value *settings,
                                                  void *user) {
    (void)user;
    gt_setup_object(setup, settings, "application");
    return gt_setup_query(setup, gt_value_get(settings, "application"));
}

static bool source_qualifies(const gt_hook *hook) {
    if (hook->data && !gt_hook_require_source(hook)) {
        return false;
    }
    if (!hook->data || gt_query_matches(hook->data, gt_world_tags(hook->world, hook->source))) {
        return true;
    }
    gt_hook_explain(hook, "the source must match", hook->data, hook->source);
    return false;
}

const gt_component_desc gti_source_tag_requirements = {.size = sizeof(gt_component_desc),
                                                       .name = "source_tag_requirements",
                                                       .setup = set_up_source_tag_requirements,
                                                       .can_apply = source_qualifies};
