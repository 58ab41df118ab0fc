/* Reading the parts that components are made of: magnitudes, lists and matches. */
#include "base/bits.h"
#include "effect/define/effect.h"
#include "library/setup.h"

static uint32_t add_float(uint32_t crc, float value) {
    uint32_t bits = gti_float_bits(value);
    uint8_t bytes[4] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                        (uint8_t)(bits >> 24)};
    return gti_crc32(crc, bytes, sizeof bytes);
}

static const gt_value *read_magnitude_object(gt_setup *setup, const gt_value *value,
                                             gt_magnitude *m) {
    const gt_value *name = NULL;
    if ((name = gt_value_get(value, "curve")) != NULL) {
        gt_setup_object(setup, value, "curve scale");
        *m = (gt_magnitude){GTI_FROM_CURVE, gti_setup_name(setup, name, GTI_CURVES), .value = 1};
        m->value = gt_setup_number(setup, gt_value_get(value, "scale"), 1);
    } else if ((name = gt_value_get(value, "attribute")) != NULL) {
        gt_setup_object(setup, value, "attribute from snapshot coefficient pre post");
        *m = (gt_magnitude){GTI_FROM_ATTRIBUTE, .id = gt_setup_attribute(setup, name).id};
        m->from_target = gt_setup_choice(setup, gt_value_get(value, "from"), "source target") == 1;
        m->follows = !gt_setup_bool(setup, gt_value_get(value, "snapshot"), true);
        m->value = gt_setup_number(setup, gt_value_get(value, "coefficient"), 1);
        m->pre = gt_setup_number(setup, gt_value_get(value, "pre"), 0);
        m->post = gt_setup_number(setup, gt_value_get(value, "post"), 0);
    } else if ((name = gt_value_get(value, "set_by_caller")) != NULL) {
        gt_setup_object(setup, value, "set_by_caller");
        *m = (gt_magnitude){GTI_FROM_CALLER, .id = gti_setup_tag(setup, name)};
    } else if ((name = gt_value_get(value, "custom")) != NULL) {
        gt_setup_object(setup, value, "custom");
        *m = (gt_magnitude){GTI_FROM_HOST, .id = gti_setup_name(setup, name, GTI_MAGNITUDES)};
    } else {
        gt_setup_object(
            setup, value,
            "curve attribute set_by_caller custom scale from snapshot coefficient pre post");
        gt_setup_fail(
            setup, value,
            "a magnitude needs one of \"curve\", \"attribute\", \"set_by_caller\" and \"custom\"");
    }
    return name;
}

void gti_setup_read_magnitude(gt_setup *setup, const gt_value *value, gt_magnitude *magnitude) {
    const gt_value *name = NULL;
    if (value && value->kind == GT_VALUE_OBJECT) {
        name = read_magnitude_object(setup, value, magnitude);
    } else {
        magnitude->value = gt_setup_number(setup, value, 0);
    }
    uint8_t flags[3] = {(uint8_t)magnitude->kind, magnitude->from_target, magnitude->follows};
    uint32_t crc =
        gti_crc32(name && gti_setup_ok(setup) ? gti_name_hash(gti_span_of(name->text)) : 0, flags,
                  sizeof flags);
    magnitude->fingerprint =
        add_float(add_float(add_float(crc, magnitude->value), magnitude->pre), magnitude->post);
}

const gt_magnitude *gt_setup_magnitude(gt_setup *setup, const gt_value *value) {
    gt_magnitude *magnitude = value ? gt_setup_allocate(setup, sizeof *magnitude) : NULL;
    if (magnitude) {
        gti_setup_read_magnitude(setup, value, magnitude);
    }
    return gti_setup_ok(setup) ? magnitude : NULL;
}

const gt_effect_list *gt_setup_effects(gt_setup *setup, const gt_value *value) {
    gti_value_list names = gti_setup_items(setup, value, GT_VALUE_TEXT);
    gt_effect_list *list =
        value ? gt_setup_allocate(setup, sizeof *list + names.count * sizeof(gt_effect)) : NULL;
    if (list) {
        gt_effect *effects = (gt_effect *)(list + 1);
        *list = (gt_effect_list){effects, names.count};
        for (size_t i = 0; i < names.count; i++) {
            effects[i].id = gti_setup_name(setup, &names.items[i], GTI_EFFECTS);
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
                       gt_setup_object(setup, &patterns.items[i], "asset_tags target_tags effect");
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
    return (gti_effect_def *)setup->subject;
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
    gti_effect_def *effect = effect_in(setup);
    if (query && effect->watch_count == GTI_MAX_WATCHES) {
        gti_setup_fail(setup, NULL, GT_ERROR_LIMIT, "an effect's limit is %d watched queries",
                       GTI_MAX_WATCHES);
    } else if (query) {
        effect->watches[effect->watch_count++] = query;
    }
}

bool gti_effect_matches(const gti_effect_def *def, const gt_effect_match *match) {
    for (; def && match; match = match->next) {
        if ((match->effect == 0 || match->effect == def->named.id) &&
            (!match->asset_tags || gt_query_matches(match->asset_tags, def->asset_tags)) &&
            (!match->target_tags || gt_query_matches(match->target_tags, def->target_tags))) {
            return true;
        }
    }
    return false;
}
