/* From text to a tag. */
#include "base/error.h"
#include "base/nearest.h"
#include "tag/aliases.h"

/* The count is read before the id, which if it is only staged is then always above it. */
static gt_tag tag_of_entry(const gt_registry *registry, const gti_entry *entry) {
    uint32_t count = gti_load_u32(&registry->count);
    uint32_t id = entry ? gti_entry_id(entry) : 0;
    return (gt_tag){id <= count ? id : 0};
}

static GTI_NOINLINE gt_tag find_redirected(const gt_registry *registry, gti_span name) {
    return tag_of_entry(registry, gti_follow_redirects(registry, name).entry);
}

gt_tag gt_tag_find_n(const gt_registry *registry, const char *name, size_t length) {
    uint32_t count = gti_load_u32(&registry->count);
    uint32_t id = gti_intern_value(&registry->names, gti_span_n(name, length));
    return GTI_LIKELY(id <= count) ? (gt_tag){id}
                                   : find_redirected(registry, gti_span_n(name, length));
}

gt_tag gt_tag_find(const gt_registry *registry, const char *name) {
    uint32_t count = gti_load_u32(&registry->count);
    gti_look_up found = gti_intern_terminated(&registry->names, name);
    return GTI_LIKELY(found.value <= count)
               ? (gt_tag){found.value}
               : find_redirected(registry, gti_span_n(name, found.length));
}

gt_tag gt_tag_find_unredirected_n(const gt_registry *registry, const char *name, size_t length) {
    return tag_of_entry(registry, gti_intern_find(&registry->names, gti_span_n(name, length)));
}

gt_tag gt_tag_find_unredirected(const gt_registry *registry, const char *name) {
    return gt_tag_find_unredirected_n(registry, name, gti_span_of(name).length);
}

const char *gt_tag_redirect_target_n(const gt_registry *registry, const char *name, size_t length) {
    gti_target target = gti_follow_redirects(registry, gti_span_n(name, length));
    if (!target.is_redirected) {
        return NULL;
    }
    return target.entry ? target.entry->text : "";
}

const char *gt_tag_redirect_target(const gt_registry *registry, const char *name) {
    return gt_tag_redirect_target_n(registry, name, gti_span_of(name).length);
}

gt_tag gt_tag_suggest_n(const gt_registry *registry, const char *name, size_t length) {
    gti_nearest nearest = gti_nearest_to(gti_span_n(name, length));
    gt_tag best = GT_TAG_NONE;
    for (uint32_t id = gti_load_u32(&registry->count); id > 0; id--) {
        const gti_node *node = gti_node_at(registry, (uint16_t)id);
        if (gti_nearest_offer(&nearest, node->name)) {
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

/* Turns a name into the one that it stands for, or fails if that is none or is not valid. */
static gt_status settle_name(const gt_registry *registry, gti_span *name, gt_error *error) {
    gti_target target = gti_follow_redirects(registry, *name);
    if (target.is_redirected && !target.entry) {
        return gti_fail(error, GT_ERROR_UNKNOWN_TAG, "unknown tag %s: %s", gti_quote(*name).text,
                        target.is_cycle ? "its redirects form a cycle"
                                        : "a redirect says that it was deleted");
    }
    *name = target.is_redirected ? gti_entry_text(target.entry) : *name;
    return check_name(registry, *name, error);
}

gt_tag gt_tag_require_n(const gt_registry *registry, const char *name, size_t length,
                        gt_error *error) {
    gti_span given = gti_span_n(name, length);
    gti_span text = given;
    gt_tag tag = gt_tag_find_n(registry, name, length);
    if (tag.id != 0 || !error || settle_name(registry, &text, error) != GT_OK) {
        return tag;
    }
    gti_error_set(error, GT_ERROR_UNKNOWN_TAG, "unknown tag %s", gti_quote(text).text);
    if (!gti_span_equals(text, given)) {
        gti_error_append(error, ", to which %s is redirected", gti_quote(given).text);
    }
    uint16_t nearest = (uint16_t)gt_tag_suggest_n(registry, text.text, text.length).id;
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
    if (settle_name(registry, &name, error) == GT_OK &&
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

gt_status gti_fail_tag(const gt_registry *registry, gt_tag tag, gt_error *error) {
    if (tag.id == 0) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the tag is none; did its look-up fail?");
    }
    if (registry->made_by != &gti_this_binary && gti_is_other_default_tag(registry, tag.id)) {
        return gti_fail(error, GT_ERROR_ARGUMENT,
                        "tag %u may be from this binary's own default registry, but another "
                        "binary made the one in use; call gt_default_registry_set before using a "
                        "native tag, or link gametags as a shared library",
                        (unsigned)tag.id);
    }
    return gti_fail(error, GT_ERROR_ARGUMENT, "tag %u is not from this registry", (unsigned)tag.id);
}
