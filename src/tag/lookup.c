/* From text to a tag. */
#include "base/error.h"
#include "base/nearest.h"
#include "tag/registry.h"

gt_tag gt_tag_find_n(const gt_registry *registry, const char *name, size_t length) {
    /* The count comes first: an id that is only staged is then always above it. */
    uint32_t count = gti_load_u32(&registry->count);
    uint32_t id = gti_intern_value(&registry->names, gti_span_n(name, length));
    return (gt_tag){id <= count ? id : 0};
}

gt_tag gt_tag_find(const gt_registry *registry, const char *name) {
    return gt_tag_find_n(registry, name, gti_intern_span(&registry->names, name).length);
}

gt_tag gt_tag_suggest_n(const gt_registry *registry, const char *name, size_t length) {
    gti_nearest nearest = gti_nearest_to(gti_span_n(name, length));
    gt_tag best = GT_TAG_NONE;
    for (uint32_t id = gti_load_u32(&registry->count); id > 0; id--) {
        if (gti_nearest_offer(&nearest, gti_node_at(registry, (uint16_t)id)->name)) {
            best.id = id;
        }
    }
    return best;
}

gt_tag gt_tag_suggest(const gt_registry *registry, const char *name) {
    return gt_tag_suggest_n(registry, name, gti_span_of(name).length);
}

static gt_status check_name(const gt_registry *registry, gti_span name, gt_error *error) {
    return gt_tag_check_name_n(name.text, name.length, gt_registry_invalid_characters(registry),
                               error);
}

gt_tag gt_tag_require_n(const gt_registry *registry, const char *name, size_t length,
                        gt_error *error) {
    gti_span text = gti_span_n(name, length);
    gt_tag tag = gt_tag_find_n(registry, name, length);
    if (tag.id != 0 || !error || check_name(registry, text, error) != GT_OK) {
        return tag;
    }
    gti_error_set(error, GT_ERROR_UNKNOWN_TAG, "unknown tag %s", gti_quote(text).text);
    uint16_t nearest = (uint16_t)gt_tag_suggest_n(registry, name, length).id;
    if (nearest != 0) {
        gti_error_append(error, "; did you mean %s?",
                         gti_quote(gti_node_at(registry, nearest)->name).text);
    }
    return GT_TAG_NONE;
}

gt_tag gt_tag_require(const gt_registry *registry, const char *name, gt_error *error) {
    return gt_tag_require_n(registry, name, gti_span_of(name).length, error);
}

static gt_tag register_tag(gt_registry *registry, gti_span name, gt_error *error) {
    uint16_t id = 0;
    if (check_name(registry, name, error) == GT_OK &&
        gti_registry_stage(registry, name, &id, error) == GT_OK) {
        gti_registry_publish(registry);
    } else {
        gti_registry_drop_staged(registry);
    }
    return (gt_tag){id};
}

gt_tag gt_tag_request_n(gt_registry *registry, const char *name, size_t length, gt_error *error) {
    gt_tag tag = gt_tag_find_n(registry, name, length);
    if (tag.id != 0) {
        return tag;
    }
    gti_lock_enter(&registry->lock);
    bool sealed = gt_registry_is_sealed(registry);
    if (!sealed) {
        tag = register_tag(registry, gti_span_n(name, length), error);
    }
    gti_lock_leave(&registry->lock);
    return sealed ? gt_tag_require_n(registry, name, length, error) : tag;
}

gt_tag gt_tag_request(gt_registry *registry, const char *name, gt_error *error) {
    return gt_tag_request_n(registry, name, gti_span_of(name).length, error);
}

gt_status gt_resolve_by_request(const char *name, size_t length, gt_tag *tag, void *registry,
                                gt_error *error) {
    gt_error unwanted;
    unwanted.status = GT_OK;
    error = error ? error : &unwanted;
    *tag = gt_tag_request_n(registry, name, length, error);
    return tag->id != 0 ? GT_OK : error->status;
}

gt_status gti_fail_tag(gt_tag tag, gt_error *error) {
    if (tag.id == 0) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the tag is none; did its look-up fail?");
    }
    return gti_fail(error, GT_ERROR_ARGUMENT, "tag %u is not from this registry", (unsigned)tag.id);
}
