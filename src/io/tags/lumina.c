/* Lumina's tag file: {"GameplayTagsSettings": {"Tags": ["A.B"]}}. */
#include "io/tags/readers.h"

typedef struct reader {
    gti_load *load;
    gti_cursor cursor;
} reader;

typedef void read_fn(reader *in, const gti_json *value);

static void report_wrong_type(reader *in, const gti_json *value, const char *expected) {
    gti_load_report(in->load,
                    gti_load_error(GTI_CODE_SYNTAX, gti_cursor_range(&in->cursor, value->source)),
                    "expected %s", expected);
}

/* Reads the members that have this key, in any case, and returns whether there were any. */
static bool read_members(reader *in, const gti_json *object, const char *key, read_fn *read) {
    for (size_t i = 0; i < object->count; i++) {
        if (gti_json_key_is(&object->items[i], key)) {
            read(in, &object->items[i]);
        }
    }
    return gti_json_member(object, key) != NULL;
}

static void read_tags(reader *in, const gti_json *tags) {
    if (tags->kind != GT_VALUE_LIST && tags->kind != GT_VALUE_NULL) {
        report_wrong_type(in, tags, "Tags to be a list of names, such as [\"A.B\"]");
        return;
    }
    gti_load_check(in->load, GTI_RESERVE(in->load->allocator, &in->load->tags, tags->count));
    for (size_t i = 0; i < tags->count && in->load->status == GT_OK; i++) {
        const gti_json *tag = &tags->items[i];
        if (tag->kind == GT_VALUE_TEXT) {
            gti_load_add_tag(in->load, tag->text, "",
                             gti_cursor_place(&in->cursor, tag->source.text + 1));
        } else {
            report_wrong_type(in, tag, "a tag's name in quotes");
        }
    }
}

static void read_settings(reader *in, const gti_json *settings) {
    if (settings->kind != GT_VALUE_OBJECT) {
        report_wrong_type(in, settings, "GameplayTagsSettings to be an object");
    } else if (!read_members(in, settings, "Tags", read_tags) && settings->count > 0) {
        gti_load_report(in->load,
                        gti_load_warning(GTI_CODE_UNUSUAL_FORM,
                                         gti_cursor_range(&in->cursor, settings->source)),
                        "GameplayTagsSettings has no \"Tags\", so it declares nothing; put the "
                        "names under that key");
    }
}

const char *gti_read_lumina(gti_load *load, gti_span text) {
    gti_json root;
    reader in = {load, gti_cursor_over(text)};
    return !gti_load_json(load, text, &root) ||
                   read_members(&in, &root, "GameplayTagsSettings", read_settings)
               ? NULL
               : "it is JSON with no \"GameplayTagsSettings\" at the top level";
}
