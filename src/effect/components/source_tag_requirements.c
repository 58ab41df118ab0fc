/* What the source's tags must be for the effect to apply. */
#include "effect/components/components.h"
#include "syntax/keys.h"

typedef struct source_requirement {
    const gt_query *query;
    const gt_magnitude *test;
} source_requirement;

static const void *set_up_source_tag_requirements(gt_setup *setup, const gt_value *settings,
                                                  void *user) {
    (void)user;
    source_requirement *own = gt_setup_allocate(setup, sizeof *own);
    if (own && gt_setup_object(setup, settings, GTI_KEYS(GTI_SOURCE_NEED_KEYS))) {
        own->query = gt_setup_query(setup, gt_value_get(settings, "application"));
        own->test = gt_setup_source_test(setup, own->query);
    }
    return own;
}

static bool source_qualifies(const gt_hook *hook) {
    const source_requirement *own = hook->data;
    if (!own->test || gt_hook_magnitude(hook, own->test) != 0) {
        return true;
    }
    /* A spec's source may have other tags by now. */
    bool matches_now = gt_query_matches(own->query, gt_world_tags(hook->world, hook->source));
    gt_hook_explain(hook, "the source must match", own->query,
                    matches_now ? GT_ENTITY_NONE : hook->source);
    return false;
}

const gt_component_desc gti_source_tag_requirements = {.size = sizeof(gt_component_desc),
                                                       .name = "source_tag_requirements",
                                                       .setup = set_up_source_tag_requirements,
                                                       .can_apply = source_qualifies};
