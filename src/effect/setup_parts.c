/* Reading the parts that components are made of: tags, queries, magnitudes and lists. */
#include "base/bits.h"
#include "effect/setup.h"
#include "tag/tag_text.h"

typedef struct value_list {
    const gt_value *items;
    size_t count;
} value_list;

/* A list's items, or a value of the kind that they would have as a list of one. */
static value_list items_of(gt_setup *setup, const gt_value *value, gt_value_kind item_kind) {
    if (value && value->kind == item_kind && gti_setup_ok(setup)) {
        return (value_list){value, 1};
    }
    return gti_setup_expect(setup, value, GT_VALUE_LIST) && value
               ? (value_list){value->items, value->count}
               : (value_list){NULL, 0};
}

static uint16_t read_setup_tag(gt_setup *setup, const gt_value *value) {
    if (!gti_setup_expect(setup, value, GT_VALUE_TEXT)) {
        return 0;
    }
    gt_error cause;
    gt_tag tag = GT_TAG_NONE;
    gti_reading reading = {setup->library->registry, gti_span_of(value->text), setup->parsing,
                           &cause};
    if (gti_resolve_at(&reading, reading.text, reading.text.text, &tag) != GT_OK) {
        /* Without its "column 1: ". */
        gti_setup_fail(setup, value, cause.status, "%s", strstr(cause.message, ": ") + 2);
    }
    return (uint16_t)tag.id;
}

gt_container *gti_setup_new_container(gt_setup *setup) {
    gt_container *tags = gt_setup_allocate(setup, sizeof *tags);
    if (tags && !GTI_PUSH(&setup->library->registry->allocator, &setup->storage.containers, tags)) {
        gti_setup_fail(setup, NULL, GT_ERROR_MEMORY, "out of memory");
    }
    return gti_setup_ok(setup) ? tags : NULL;
}

static void note_memory(gt_setup *setup, gt_status status) {
    if (status != GT_OK) {
        gti_setup_fail(setup, NULL, status, "%s", gt_status_text(status));
    }
}

const gt_container *gt_setup_tags(gt_setup *setup, const gt_value *value) {
    value_list names = items_of(setup, value, GT_VALUE_TEXT);
    gt_container *tags = value ? gti_setup_new_container(setup) : NULL;
    for (size_t i = 0; tags && i < names.count; i++) {
        uint16_t id = read_setup_tag(setup, &names.items[i]);
        note_memory(setup, id != 0 ? gt_container_add(setup->library->registry, tags, (gt_tag){id})
                                   : GT_OK);
    }
    return gti_setup_ok(setup) ? tags : NULL;
}

const gt_query *gt_setup_query(gt_setup *setup, const gt_value *value) {
    if (!gti_setup_expect(setup, value, GT_VALUE_TEXT)) {
        return NULL;
    }
    gt_error cause;
    gti_span text = gti_span_of(value->text);
    gt_query *query = gt_query_parse_with(setup->library->registry, text.text, text.length,
                                          &setup->parsing, &cause);
    if (!query) {
        gti_setup_fail(setup, value, cause.status, "in the query %s, %s", gti_quote(text).text,
                       cause.message);
    } else if (!GTI_PUSH(&setup->library->registry->allocator, &setup->storage.queries, query)) {
        gt_query_destroy(query);
        note_memory(setup, GT_ERROR_MEMORY);
        return NULL;
    }
    return query && !gt_query_is_empty(query) ? query : NULL;
}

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
        *m = (gt_magnitude){GTI_FROM_CALLER, .id = read_setup_tag(setup, name)};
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
    value_list names = items_of(setup, value, GT_VALUE_TEXT);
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
    value_list patterns = items_of(setup, value, GT_VALUE_OBJECT);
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
    value_list names = items_of(setup, value, GT_VALUE_TEXT);
    gt_predicate_list *list =
        value ? gt_setup_allocate(setup, sizeof *list + names.count * sizeof(void *)) : NULL;
    for (size_t i = 0; list && i < names.count; i++) {
        list->items[list->count++] = gti_def_or_null(
            setup->library, GTI_PREDICATES, gti_setup_name(setup, &names.items[i], GTI_PREDICATES));
    }
    return gti_setup_ok(setup) ? list : NULL;
}

void gt_setup_needs_duration(gt_setup *setup, const gt_value *value) {
    if (value && setup->effect->duration == 0) {
        gti_setup_fail(setup, value, GT_ERROR_SYNTAX,
                       "%s does nothing in an instant effect; add a \"duration\", or leave it out",
                       gti_quote(gti_span_of(value->key)).text);
    }
}

void gt_setup_label(gt_setup *setup, const gt_container *tags) {
    note_memory(setup,
                tags ? gt_container_union(setup->library->registry, setup->effect->asset_tags, tags)
                     : GT_OK);
}

void gt_setup_grant(gt_setup *setup, const gt_container *tags) {
    note_memory(
        setup, tags ? gt_container_union(setup->library->registry, setup->effect->target_tags, tags)
                    : GT_OK);
}

void gt_setup_watch(gt_setup *setup, const gt_query *query) {
    gti_effect_def *effect = setup->effect;
    if (query && effect->watch_count == GTI_MAX_WATCHES) {
        gti_setup_fail(setup, NULL, GT_ERROR_LIMIT, "an effect's limit is %d watched queries",
                       GTI_MAX_WATCHES);
    } else if (query) {
        effect->watches[effect->watch_count++] = query;
    }
}
