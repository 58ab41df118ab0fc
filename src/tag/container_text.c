/* Containers as text: ours and Unreal's. */
#include "base/error.h"
#include "tag/aliases.h"
#include "tag/container.h"
#include "tag/tag_text.h"

/* A container being read. */
typedef struct container_reader {
    gti_reading reading;
    gt_container tags;
    bool is_filter;
} container_reader;

static gt_status take_tag(gt_tag tag, void *user, gt_error *error) {
    container_reader *r = user;
    bool ok = tag.id == 0 || gt_container_add(r->reading.registry, &r->tags, tag) == GT_OK;
    return ok ? GT_OK : gti_fail_memory(error);
}

static gt_status read_unreal_container(container_reader *r) {
    gt_status status = GT_OK;
    gti_props fields = gti_props_open(r->reading.text);
    for (gti_prop field; status == GT_OK && gti_props_next(&fields, &field);) {
        if (gti_span_is(field.key, "GameplayTags")) {
            status = gti_read_tag_array(&r->reading, field.value, take_tag, r);
        } else if (!gti_span_is(field.key, "ParentTags")) {
            status = gti_reading_fail_field(&r->reading, &field, "GameplayTags=");
        }
    }
    return status != GT_OK ? status : gti_reading_close(&r->reading, &fields);
}

/* Takes a name, or in a filter the roots of the category that it names. */
static gt_status take_listed_name(container_reader *r, gti_span name) {
    const gti_aliases *aliases = gti_aliases_of(r->reading.registry);
    gt_status status = GT_OK;
    gt_tag tag = GT_TAG_NONE;
    bool is_category = false;
    for (size_t i = 0; r->is_filter && status == GT_OK && i < aliases->count; i++) {
        const gti_alias *alias = &aliases->items[i];
        if (alias->is_category && gti_span_is(name, alias->names.old_name)) {
            gti_span root = gti_span_of(alias->names.new_name);
            is_category = true;
            status = root.length > 0 ? gti_resolve_at(&r->reading, root, name.text, &tag) : GT_OK;
            status = status != GT_OK ? status : take_tag(tag, r, r->reading.error);
        }
    }
    if (is_category) {
        return status;
    }
    gti_span type = r->is_filter ? gti_type_in_filter(name) : (gti_span){0};
    if (type.text) {
        gt_error cause;
        gti_fail_unknown_type(r->reading.registry, type, &cause);
        return gti_reading_fail(&r->reading, name.text, cause.status, "%s", cause.message);
    }
    status = gti_read_name(&r->reading, name, &tag);
    return status != GT_OK ? status : take_tag(tag, r, r->reading.error);
}

static gt_status read_name_list(container_reader *r, gti_span rest) {
    for (const char *end = gti_span_end(rest);;) {
        size_t quoted = rest.length > 0 && rest.text[0] == '"' ? gti_quoted_length(rest) : 0;
        const char *comma = memchr(rest.text + quoted, ',', rest.length - quoted);
        gti_span name = gti_span_trim(gti_span_between(rest.text, comma ? comma : end));
        if (name.length == 0) {
            return gti_reading_fail(&r->reading, rest.text, GT_ERROR_SYNTAX, "expected a tag");
        }
        if (name.text[0] == '"' && quoted != name.length) {
            return gti_reading_fail(&r->reading, name.text + quoted, GT_ERROR_SYNTAX, "%s",
                                    quoted ? "expected ','" : "this quote is never closed");
        }
        gt_status status = take_listed_name(r, name);
        if (status != GT_OK || !comma) {
            return status;
        }
        rest = gti_span_trim(gti_span_between(comma + 1, end));
    }
}

static gt_status parse_container(const gt_registry *registry, gt_container *container,
                                 gti_span text, bool is_filter, const gt_parse_desc *desc,
                                 gt_error *error) {
    container_reader r = {.is_filter = is_filter};
    gt_status status = gti_reading_open(&r.reading, registry, text, desc, error);
    gti_span trimmed = gti_span_trim(text);
    if (status == GT_OK && trimmed.length > 0) {
        status = trimmed.text[0] == '(' && !is_filter ? read_unreal_container(&r)
                                                      : read_name_list(&r, trimmed);
    }
    gt_container_free(registry, status == GT_OK ? container : &r.tags);
    if (status == GT_OK) {
        *container = r.tags;
    }
    return status;
}

gt_status gt_container_parse_with(const gt_registry *registry, gt_container *container,
                                  const char *text, size_t length, const gt_parse_desc *desc,
                                  gt_error *error) {
    return parse_container(registry, container, gti_span_n(text, length), false, desc, error);
}

gt_status gt_container_parse(const gt_registry *registry, gt_container *container, const char *text,
                             gt_error *error) {
    return parse_container(registry, container, gti_span_of(text), false, NULL, error);
}

gt_status gt_container_parse_filter_with(const gt_registry *registry, gt_container *container,
                                         const char *text, size_t length, const gt_parse_desc *desc,
                                         gt_error *error) {
    return parse_container(registry, container, gti_span_n(text, length), true, desc, error);
}

gt_status gt_container_parse_filter(const gt_registry *registry, gt_container *container,
                                    const char *text, gt_error *error) {
    return parse_container(registry, container, gti_span_of(text), true, NULL, error);
}

size_t gt_container_to_text(const gt_registry *registry, const gt_container *container, char *out,
                            size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    for (size_t i = 0; i < gti_container_explicit(container); i++) {
        gti_text_add(&text, i > 0 ? ", " : "");
        gti_text_add_tag(&text, registry, gt_container_at(container, i), ",\"(");
    }
    return gti_text_finish(&text);
}

size_t gt_container_to_unreal(const gt_registry *registry, const gt_container *container, char *out,
                              size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    gti_text_add(&text, "(GameplayTags=");
    gti_text_add_unreal_tags(&text, registry, gti_container_ids(container),
                             gti_container_explicit(container));
    gti_text_add_char(&text, ')');
    return gti_text_finish(&text);
}
