/* Containers as text: ours and Unreal's. */
#include "base/error.h"
#include "tag/container.h"
#include "tag/tag_text.h"

static gt_status add_read_tag(const gti_reading *reading, gt_container *container, gt_tag tag) {
    bool ok = tag.id == 0 || gt_container_add(reading->registry, container, tag) == GT_OK;
    return ok ? GT_OK : gti_fail_memory(reading->error);
}

static gt_status read_unreal_array(const gti_reading *reading, gti_span value,
                                   gt_container *container) {
    gt_status status = GT_OK;
    gti_props items = gti_reading_props(value);
    for (gti_prop item; status == GT_OK && gti_props_next(&items, &item);) {
        gt_tag tag = GT_TAG_NONE;
        status = item.key.length > 0 ? gti_reading_fail_field(reading, &item, "(TagName=...)")
                                     : gti_read_tag(reading, item.value, &tag);
        status = status != GT_OK ? status : add_read_tag(reading, container, tag);
    }
    return status != GT_OK ? status : gti_reading_close(reading, &items);
}

static gt_status read_unreal_container(const gti_reading *reading, gt_container *container) {
    gt_status status = GT_OK;
    gti_props fields = gti_props_open(reading->text);
    for (gti_prop field; status == GT_OK && gti_props_next(&fields, &field);) {
        if (gti_span_is(field.key, "GameplayTags")) {
            status = read_unreal_array(reading, field.value, container);
        } else if (!gti_span_is(field.key, "ParentTags")) {
            status = gti_reading_fail_field(reading, &field, "GameplayTags=");
        }
    }
    return status != GT_OK ? status : gti_reading_close(reading, &fields);
}

static gt_status read_name_list(const gti_reading *reading, gti_span rest,
                                gt_container *container) {
    for (const char *end = gti_span_end(rest);;) {
        size_t quoted = rest.length > 0 && rest.text[0] == '"' ? gti_quoted_length(rest) : 0;
        const char *comma = memchr(rest.text + quoted, ',', rest.length - quoted);
        gti_span name = gti_span_trim(gti_span_between(rest.text, comma ? comma : end));
        if (name.length == 0) {
            return gti_reading_fail(reading, rest.text, GT_ERROR_SYNTAX, "expected a tag");
        }
        if (name.text[0] == '"' && quoted != name.length) {
            return gti_reading_fail(reading, name.text + quoted, GT_ERROR_SYNTAX, "%s",
                                    quoted ? "expected ','" : "this quote is never closed");
        }
        gt_tag tag;
        gt_status status = gti_read_name(reading, name, &tag);
        status = status != GT_OK ? status : add_read_tag(reading, container, tag);
        if (status != GT_OK || !comma) {
            return status;
        }
        rest = gti_span_trim(gti_span_between(comma + 1, end));
    }
}

gt_status gt_container_parse_with(const gt_registry *registry, gt_container *container,
                                  const char *text, size_t length, const gt_parse_desc *desc,
                                  gt_error *error) {
    gti_reading reading;
    gt_status status = gti_reading_open(&reading, registry, gti_span_n(text, length), desc, error);
    gti_span trimmed = gti_span_trim(reading.text);
    gt_container read = {0};
    if (status == GT_OK && trimmed.length > 0) {
        status = trimmed.text[0] == '(' ? read_unreal_container(&reading, &read)
                                        : read_name_list(&reading, trimmed, &read);
    }
    gt_container_free(registry, status == GT_OK ? container : &read);
    if (status == GT_OK) {
        *container = read;
    }
    return status;
}

gt_status gt_container_parse(const gt_registry *registry, gt_container *container, const char *text,
                             gt_error *error) {
    return gt_container_parse_with(registry, container, text, gti_span_of(text).length, NULL,
                                   error);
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
