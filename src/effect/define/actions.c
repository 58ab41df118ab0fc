#include "effect/define/actions.h"

#include "effect/define/builder.h"

static const struct {
    const char *key;
    const char *keys;
    const char *number;
} action_forms[GTI_ACTION_ADDED] = {{"apply", GTI_KEYS(GTI_APPLY_KEYS), "level"},
                                    {"remove", GTI_KEYS(GTI_REMOVE_KEYS), "stacks"},
                                    {"send", GTI_KEYS(GTI_SEND_KEYS), "amount"},
                                    {"cue", GTI_KEYS(GTI_CUE_KEYS), "amount"}};

static void read_given_values(gt_setup *setup, const gt_value *object, gti_action *action) {
    if (gti_setup_expect(setup, object, GT_VALUE_OBJECT) && object->count > GTI_MAX_CALLER_VALUES) {
        gti_setup_fail(setup, object, GT_ERROR_LIMIT, "the limit is %d values",
                       GTI_MAX_CALLER_VALUES);
    }
    gti_given_value *values = object && gti_setup_ok(setup)
                                  ? gt_setup_allocate(setup, object->count * sizeof *values)
                                  : NULL;
    action->values = values;
    for (; values && action->value_count < object->count; action->value_count++) {
        const gt_value *item = &object->items[action->value_count];
        gt_value name = gti_key_as_text(item);
        gt_tag tag = gt_setup_tag(setup, &name);
        for (size_t earlier = 0; earlier < action->value_count; earlier++) {
            if (values[earlier].tag.id == tag.id) {
                gti_setup_fail(setup, item, GT_ERROR_SYNTAX, "%s is given twice",
                               gti_quote(gti_span_of(item->key)).text);
            }
        }
        values[action->value_count] =
            (gti_given_value){tag, gti_setup_action_magnitude(setup, item)};
    }
}

static void read_applied(gt_setup *setup, const gt_value *name, gti_action *action) {
    action->id = gti_setup_name(setup, name, GTI_EFFECTS);
    gti_build_note(setup, &gti_builder_of(setup)->follow_ups, action->id);
}

static void read_built_in(gt_setup *setup, const gt_value *value, gti_action_place place,
                          gti_action *action) {
    const gt_value *subject = gt_value_get(value, action_forms[action->kind].key);
    const gt_value *until_end = gt_value_get(value, "until_end");
    gt_setup_object(setup, value, action_forms[action->kind].keys);
    if (action->kind == GTI_ACTION_APPLY) {
        read_applied(setup, subject, action);
    } else if (action->kind == GTI_ACTION_REMOVE) {
        action->match = gt_setup_effect_match(setup, subject);
    } else {
        action->id = gt_setup_tag(setup, subject).id;
    }
    action->number =
        gti_setup_action_magnitude(setup, gt_value_get(value, action_forms[action->kind].number));
    read_given_values(setup, gt_value_get(value, "with"), action);
    action->lasts_until_end = gt_setup_bool(setup, until_end, false);
    if (action->lasts_until_end && (place == GTI_IN_INSTANT_EFFECT || place == GTI_IN_ENDING)) {
        gt_setup_fail(
            setup, until_end,
            place == GTI_IN_ENDING
                ? "\"until_end\" has no meaning in a list that runs when the effect has ended"
                : "\"until_end\" has no meaning in an instant effect; add a \"duration\", or leave "
                  "it out");
    }
}

static void fail_no_action(gt_setup *setup, const gt_value *value, const char *other_keys) {
    char keys[320];
    gti_text text = gti_text_over(keys, sizeof keys);
    gti_text_add(&text, "apply remove send cue");
    for (uint32_t id = 1; id <= gti_catalog_count(setup->library, GTI_ACTIONS); id++) {
        gti_text_printf(&text, " %s", gti_def_name(setup->library, GTI_ACTIONS, id));
    }
    gti_text_add(&text, other_keys);
    size_t length = text.length;
    gti_text_add(&text, " when to from level with until_end stacks amount by");
    gt_setup_object(setup, value, gti_text_span(&text).text);
    gti_setup_fail(setup, value, GT_ERROR_SYNTAX, "this needs one of the keys: %.*s", (int)length,
                   keys);
}

void gti_setup_action(gt_setup *setup, const gt_value *value, gti_action_place place,
                      const char *other_keys, gti_action *action) {
    if (value->kind == GT_VALUE_TEXT) {
        read_applied(setup, value, action);
        return;
    }
    while (action->kind < GTI_ACTION_ADDED &&
           !gt_value_get(value, action_forms[action->kind].key)) {
        action->kind++;
    }
    for (uint32_t id = 1;
         action->kind == GTI_ACTION_ADDED && id <= gti_catalog_count(setup->library, GTI_ACTIONS);
         id++) {
        const gti_action_type *type = gti_def(setup->library, GTI_ACTIONS, id);
        action->type = gt_value_get(value, type->hosted.named.name) ? type : action->type;
    }
    if (action->kind < GTI_ACTION_ADDED) {
        read_built_in(setup, value, place, action);
    } else if (!action->type) {
        fail_no_action(setup, value, other_keys);
    } else if (gt_setup_object(setup, value, action->type->keys)) {
        action->data = action->type->read(setup, value);
    }
    const gt_value *aim = gt_value_get(value, action->kind == GTI_ACTION_REMOVE ? "from" : "to");
    action->is_at_source =
        aim ? gt_setup_choice(setup, aim, GTI_AIM_WORDS) == 1
            : place == GTI_IN_ABILITY && action->type && action->type->is_for_owner;
    action->when = gt_setup_formula(setup, gt_value_get(value, "when"));
}

const gt_action_list *gt_setup_actions(gt_setup *setup, const gt_value *value, bool is_ending) {
    gti_value_list items = gti_setup_items(
        setup, value, value && value->kind == GT_VALUE_OBJECT ? GT_VALUE_OBJECT : GT_VALUE_TEXT);
    gt_action_list *list =
        items.count > 0 ? gt_setup_allocate(setup, sizeof *list + items.count * sizeof(gti_action))
                        : NULL;
    gti_action_place place = gti_builder_of(setup)->def->duration == 0 ? GTI_IN_INSTANT_EFFECT
                             : is_ending                               ? GTI_IN_ENDING
                                                                       : GTI_IN_RUNNING_EFFECT;
    for (; list && list->count < items.count; list->count++) {
        gti_setup_action(setup, &items.items[list->count], place, "", &list->items[list->count]);
    }
    return gti_setup_ok(setup) ? list : NULL;
}
