/* Reading the parts that components are made of: lists, matches and sets of tags. */
#include "effect/define/builder.h"

const gt_effect_list *gt_setup_effects(gt_setup *setup, const gt_value *value) {
    gti_value_list names = gti_setup_items(setup, value, GT_VALUE_TEXT);
    gt_effect_list *list =
        value ? gt_setup_allocate(setup, sizeof *list + names.count * sizeof(gt_effect)) : NULL;
    if (list) {
        gt_effect *effects = (gt_effect *)(list + 1);
        *list = (gt_effect_list){effects, names.count};
        for (size_t i = 0; i < names.count; i++) {
            effects[i].id = gti_setup_name(setup, &names.items[i], GTI_EFFECTS);
            gti_build_note(setup, &gti_builder_of(setup)->follow_ups, effects[i].id);
        }
    }
    return gti_setup_ok(setup) ? list : NULL;
}

static const gt_query *read_match_query(gt_setup *setup, const gt_value *value) {
    const gt_query *query = gt_setup_query(setup, value);
    if (value && !query) {
        gti_setup_fail(setup, value, GT_ERROR_SYNTAX,
                       "\"%s\" is blank; write a query, or leave the key out to match any effect",
                       value->key);
    }
    return query;
}

const gt_effect_match *gt_setup_effect_match(gt_setup *setup, const gt_value *value) {
    gti_value_list patterns = gti_setup_items(setup, value, GT_VALUE_OBJECT);
    gt_effect_match *matches =
        patterns.count > 0 ? gt_setup_allocate(setup, patterns.count * sizeof *matches) : NULL;
    for (size_t i = 0; matches && i < patterns.count &&
                       gt_setup_object(setup, &patterns.items[i], GTI_KEYS(GTI_MATCH_KEYS));
         i++) {
        const gt_value *pattern = &patterns.items[i];
        matches[i].asset_tags = read_match_query(setup, gt_value_get(pattern, "asset_tags"));
        matches[i].target_tags = read_match_query(setup, gt_value_get(pattern, "target_tags"));
        matches[i].effect = gti_setup_name(setup, gt_value_get(pattern, "effect"), GTI_EFFECTS);
        matches[i].next = i + 1 < patterns.count ? &matches[i + 1] : NULL;
    }
    return gti_setup_ok(setup) ? matches : NULL;
}

const gt_predicate_list *gt_setup_predicates(gt_setup *setup, const gt_value *value) {
    gti_value_list names = gti_setup_items(setup, value, GT_VALUE_TEXT);
    gt_predicate_list *list =
        value ? gt_setup_allocate(setup, sizeof *list + names.count * sizeof(void *)) : NULL;
    for (size_t i = 0; list && i < names.count; i++) {
        list->items[list->count++] = gti_def_or_null(
            setup->library, GTI_PREDICATES, gti_setup_name(setup, &names.items[i], GTI_PREDICATES));
    }
    return gti_setup_ok(setup) ? list : NULL;
}

static gti_effect_def *effect_in(gt_setup *setup) {
    return gti_builder_of(setup)->def;
}

void gt_setup_needs_duration(gt_setup *setup, const gt_value *value) {
    if (value && effect_in(setup)->duration == 0) {
        gti_setup_fail(setup, value, GT_ERROR_SYNTAX,
                       "%s does nothing in an instant effect; add a \"duration\", or leave it out",
                       gti_quote(gti_span_of(value->key)).text);
    }
}

static void add_tags(gt_setup *setup, const gt_container **set, const gt_container *tags) {
    const gt_registry *registry = setup->library->registry;
    gt_container both = {0};
    if (!tags || !gti_setup_ok(setup)) {
        return;
    }
    gt_status status = gt_container_copy(registry, &both, *set);
    status = status != GT_OK ? status : gt_container_union(registry, &both, tags);
    if (status != GT_OK) {
        gti_setup_fail(setup, NULL, status, "%s", gt_status_text(status));
    }
    const gt_container *kept = gti_setup_keep_tags(setup, &both);
    *set = kept ? kept : *set;
}

void gt_setup_label(gt_setup *setup, const gt_container *tags) {
    add_tags(setup, &effect_in(setup)->asset_tags, tags);
}

void gt_setup_grant(gt_setup *setup, const gt_container *tags) {
    add_tags(setup, &effect_in(setup)->target_tags, tags);
}

void gt_setup_cue(gt_setup *setup, const gt_container *channels) {
    add_tags(setup, &effect_in(setup)->cues, channels);
}

void gt_setup_watch(gt_setup *setup, const gt_query *query) {
    if (query) {
        gti_build_watch(gti_builder_of(setup), (gti_watch){query, NULL});
    }
}

void gt_setup_ignore_executions(gt_setup *setup) {
    gti_builder_of(setup)->ignores_executions = true;
}
