/* Lumina's tag file: {"GameplayTagsSettings": {"Tags": ["A.B"]}}. */
#include "io/json.h"
#include "io/tags/readers.h"

typedef struct reader {
    gti_load *load;
    gti_json_walk walk;
    gti_cursor cursor;
} reader;

/* It must walk past the whole of `value`. */
typedef void read_fn(reader *in, json_t *value);

static void skip_wrong_type(reader *in, json_t *value, const char *expected) {
    gti_place place = gti_cursor_place(&in->cursor, gti_json_skip(&in->walk, value));
    gti_load_report(in->load, GT_SEVERITY_ERROR, GTI_CODE_SYNTAX, place, NULL, "expected %s",
                    expected);
}

/* Reads the members that have this key, in any case, and returns whether there were any. */
static bool read_members(reader *in, json_t *object, const char *key, read_fn *read) {
    bool found = false;
    gti_json_step(&in->walk);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        gti_json_step(&in->walk);
        if (gti_span_is(gti_span_of(json_object_iter_key(at)), key)) {
            found = true;
            read(in, json_object_iter_value(at));
        } else {
            gti_json_skip(&in->walk, json_object_iter_value(at));
        }
    }
    return found;
}

static void read_tags(reader *in, json_t *tags) {
    if (!json_is_array(tags) && !json_is_null(tags)) {
        skip_wrong_type(in, tags, "Tags to be a list of names, such as [\"A.B\"]");
        return;
    }
    gti_json_step(&in->walk);
    gti_load_check(in->load,
                   GTI_RESERVE(in->load->allocator, &in->load->tags, json_array_size(tags)));
    for (size_t i = 0; i < json_array_size(tags) && in->load->status == GT_OK; i++) {
        json_t *tag = json_array_get(tags, i);
        if (!json_is_string(tag)) {
            skip_wrong_type(in, tag, "a tag's name in quotes");
            continue;
        }
        gti_place place = gti_cursor_place(&in->cursor, gti_json_step(&in->walk) + 1);
        const char *name =
            gti_load_copy(in->load, &in->load->scratch, gti_span_of(json_string_value(tag)));
        gti_load_add_tag(in->load, name, "", place);
    }
}

static void read_settings(reader *in, json_t *settings) {
    if (!json_is_object(settings)) {
        skip_wrong_type(in, settings, "GameplayTagsSettings to be an object");
        return;
    }
    gti_json_walk ahead = in->walk;
    gti_place place = gti_cursor_place(&in->cursor, gti_json_step(&ahead));
    if (!read_members(in, settings, "Tags", read_tags) && json_object_size(settings) > 0) {
        gti_load_report(in->load, GT_SEVERITY_WARNING, GTI_CODE_UNUSUAL_FORM, place, NULL,
                        "GameplayTagsSettings has no \"Tags\", so it declares nothing");
    }
}

const char *gti_read_lumina(gti_load *load, gti_span text) {
    json_t *document = gti_json_parse(load, text);
    if (!document) {
        return NULL;
    }
    reader in = {load, {text}, gti_cursor_over(text)};
    bool found = read_members(&in, document, "GameplayTagsSettings", read_settings);
    json_decref(document);
    return found ? NULL : "it is JSON with no \"GameplayTagsSettings\" at the top level";
}
