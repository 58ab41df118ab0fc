#include "io/effects/value_tree.h"

#include "base/error.h"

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

static void check_is_text(gti_load *load, const char *text, gti_place place) {
    if (!gti_load_is_text(load, gti_span_of(text))) {
        gti_load_fail(load, GT_ERROR_INVALID_NAME, place, GTI_NOT_TEXT,
                      gti_quote(gti_span_of(text)).text);
    }
}

static gt_value convert(gti_load *load, gti_cursor *cursor, const gti_json *json, int depth) {
    gti_place place =
        gti_cursor_place(cursor, json->key ? json->key_source.text : json->source.text);
    gt_value value = gti_value_at(load, json->kind, place);
    value.key = json->key;
    value.text = json->text;
    value.number = json->number;
    if (depth > MOST_DEPTH) {
        gti_load_fail(load, GT_ERROR_LIMIT, place,
                      "lists and objects are nested deeper than the limit of %d", MOST_DEPTH);
    }
    gt_value *items = gti_value_make_items(load, &value, json->count);
    for (size_t i = 0; items && i < value.count && load->status == GT_OK; i++) {
        items[i] = convert(load, cursor, &json->items[i], depth + 1);
    }
    return value;
}

bool gti_value_read_json(gti_load *load, gti_span text, gt_value *root) {
    gti_json json;
    if (gti_load_json(load, text, &json)) {
        gti_cursor cursor = gti_cursor_over(text);
        *root = convert(load, &cursor, &json, 0);
    } else if (load->status == GT_OK) {
        const gti_findings *findings = &load->project->findings;
        const gt_finding *fault = &findings->list.items[findings->list.count - 1];
        gti_load_fail(load, GT_ERROR_SYNTAX, (gti_place){fault->line, fault->column}, "%s",
                      fault->message);
    }
    return load->status == GT_OK;
}

void gti_value_check_text(gti_load *load, const gt_value *value) {
    check_is_text(load, value->key, gti_value_place(value));
    check_is_text(load, value->text, gti_value_place(value));
    for (size_t i = 0; i < value->count && load->is_damaged && load->status == GT_OK; i++) {
        gti_value_check_text(load, &value->items[i]);
    }
}
