#include "io/effects/value_tree.h"

#include "format/printable.h"
#include "io/json.h"

enum {
    MOST_DEPTH = 64
};

gt_value *gti_value_make_items(gti_load *load, gt_value *parent, size_t count) {
    gt_value *items = NULL;
    if (count > 0 && gti_load_check(load, count <= SIZE_MAX / sizeof *items)) {
        items = gti_arena_alloc(load->allocator, &load->scratch, count * sizeof *items);
        gti_load_check(load, items != NULL);
    }
    parent->items = items;
    parent->count = items ? count : 0;
    return items;
}

typedef struct conversion {
    gti_load *load;
    gti_json_walk walk;
    gti_cursor cursor;
} conversion;

static gt_value_kind kind_of(const json_t *json) {
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return GT_VALUE_OBJECT;
    case JSON_ARRAY:
        return GT_VALUE_LIST;
    case JSON_STRING:
        return GT_VALUE_TEXT;
    case JSON_INTEGER:
    case JSON_REAL:
        return GT_VALUE_NUMBER;
    case JSON_TRUE:
    case JSON_FALSE:
        return GT_VALUE_BOOL;
    default:
        return GT_VALUE_NULL;
    }
}

static gt_value convert(conversion *c, json_t *json, const char *key, int depth) {
    gti_load *load = c->load;
    gti_place place = gti_cursor_place(&c->cursor, gti_json_step(&c->walk));
    gt_value value = gti_value_at(load, kind_of(json), place);
    if (key) {
        value.key = gti_load_copy(load, &load->scratch, gti_span_of(key));
        gti_json_step(&c->walk);
    }
    if (value.kind == GT_VALUE_TEXT) {
        value.text = gti_load_copy(load, &load->scratch, gti_span_of(json_string_value(json)));
    }
    value.number = json_is_true(json) ? 1 : json_number_value(json);
    if (depth > MOST_DEPTH) {
        gti_load_fail(load, GT_ERROR_LIMIT, place,
                      "lists and objects are nested deeper than the limit of %d", MOST_DEPTH);
    }
    gt_value *items =
        gti_value_make_items(load, &value, json_array_size(json) + json_object_size(json));
    void *member = json_object_iter(json);
    for (size_t i = 0; items && i < value.count && load->status == GT_OK; i++) {
        if (member) {
            items[i] =
                convert(c, json_object_iter_value(member), json_object_iter_key(member), depth + 1);
            member = json_object_iter_next(json, member);
        } else {
            items[i] = convert(c, json_array_get(json, i), NULL, depth + 1);
        }
    }
    return value;
}

bool gti_value_read_json(gti_load *load, gti_span text, gt_value *root) {
    json_t *document = gti_json_parse(load, text);
    if (document) {
        conversion c = {load, {text}, gti_cursor_over(text)};
        *root = convert(&c, document, NULL, 0);
        json_decref(document);
    } else if (load->status == GT_OK) {
        const gti_findings *findings = &load->project->findings;
        const gt_finding *fault = &findings->list.items[findings->list.count - 1];
        /* jansson quotes the file's bytes as they are, and may stop inside a character. */
        char cause[sizeof(gt_error)];
        gti_text out = gti_text_over(cause, sizeof cause);
        gti_text_add_printable(&out, gti_span_of(fault->message));
        gti_text_finish(&out);
        gti_load_fail(load, GT_ERROR_SYNTAX, (gti_place){fault->line, fault->column}, "%s", cause);
    }
    return load->status == GT_OK;
}
