/* Formulas that must be true for the effect to apply and to be on, and false for it to stay. */
#include "effect/components/components.h"
#include "syntax/keys.h"

typedef struct conditions {
    const gt_magnitude *application;
    const gt_magnitude *ongoing;
    const gt_magnitude *removal;
} conditions;

static const void *set_up_conditions(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    conditions *own = gt_setup_allocate(setup, sizeof *own);
    if (own && gt_setup_object(setup, settings, GTI_KEYS(GTI_CONDITION_KEYS))) {
        gt_setup_needs_duration(setup, gt_value_get(settings, "ongoing"));
        own->application = gt_setup_formula(setup, gt_value_get(settings, "application"));
        own->ongoing = gt_setup_condition(setup, gt_value_get(settings, "ongoing"));
        own->removal = gt_setup_condition(setup, gt_value_get(settings, "removal"));
    }
    return own;
}

static bool is_true(const gt_hook *hook, const gt_magnitude *formula, bool if_none) {
    return formula ? gt_hook_magnitude(hook, formula) != 0 : if_none;
}

static bool has_to_go(const gt_hook *hook) {
    const conditions *own = hook->data;
    bool goes = is_true(hook, own->removal, false);
    if (goes) {
        gt_hook_explain_formula(hook, "it goes when", own->removal);
    }
    return goes;
}

static bool meets_conditions(const gt_hook *hook) {
    const conditions *own = hook->data;
    if (!is_true(hook, own->application, true)) {
        gt_hook_explain_formula(hook, "it needs", own->application);
        return false;
    }
    return !has_to_go(hook);
}

static bool ongoing_holds(const gt_hook *hook) {
    return is_true(hook, ((const conditions *)hook->data)->ongoing, true);
}

static void check_conditions_again(const gt_hook *hook) {
    if (has_to_go(hook)) {
        gt_hook_remove(hook);
    } else {
        gt_hook_set_on(hook, ongoing_holds(hook));
    }
}

static void explain_condition(const gt_hook *hook) {
    gt_hook_explain_formula(hook, "it needs", ((const conditions *)hook->data)->ongoing);
}

const gt_component_desc gti_conditions = {.size = sizeof(gt_component_desc),
                                          .name = "conditions",
                                          .setup = set_up_conditions,
                                          .can_apply = meets_conditions,
                                          .added = ongoing_holds,
                                          .changed = check_conditions_again,
                                          .watched = check_conditions_again,
                                          .explain_off = explain_condition};
