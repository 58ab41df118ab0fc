/* Types: named sets of roots. */
#include "base/nearest.h"
#include "tag/aliases.h"

#include <gametags/typed.h>

gti_span gti_type_in_filter(gti_span filter) {
    const gti_span opening = gti_span_of("TypedTag{");
    bool is_type = filter.length > opening.length && filter.text[filter.length - 1] == '}' &&
                   gti_span_equals_folded((gti_span){filter.text, opening.length}, opening);
    return is_type ? gti_span_between(filter.text + opening.length, gti_span_end(filter) - 1)
                   : (gti_span){0};
}

/* The type that an alias gives a root to, or NULL text. */
static gti_span type_of(const gti_alias *alias) {
    return alias->is_category ? gti_type_in_filter(gti_span_of(alias->names.old_name))
                              : (gti_span){0};
}

gt_status gti_fail_unknown_type(const gt_registry *registry, gti_span type, gt_error *error) {
    const gti_aliases *aliases = gti_aliases_of(registry);
    gti_nearest nearest = gti_nearest_to(type);
    for (size_t i = 0; i < aliases->count; i++) {
        if (type_of(&aliases->items[i]).text) {
            gti_nearest_offer(&nearest, type_of(&aliases->items[i]));
        }
    }
    gti_error_set(error, GT_ERROR_UNKNOWN_NAME, "unknown type %s", gti_quote(type).text);
    if (nearest.best.text) {
        gti_error_append(error, "; did you mean %s?", gti_quote(nearest.best).text);
    }
    return GT_ERROR_UNKNOWN_NAME;
}

static bool is_root_of(const gti_alias *alias, gti_span type) {
    return type_of(alias).text && gti_span_equals_folded(type_of(alias), type);
}

bool gt_tag_is_of_type_n(const gt_registry *registry, gt_tag tag, const char *type, size_t length) {
    const gti_aliases *aliases = gti_aliases_of(registry);
    for (size_t i = 0; i < aliases->count; i++) {
        if (is_root_of(&aliases->items[i], gti_span_n(type, length)) &&
            gt_tag_matches(registry, tag,
                           gt_tag_find(registry, aliases->items[i].names.new_name))) {
            return true;
        }
    }
    return false;
}

bool gt_tag_is_of_type(const gt_registry *registry, gt_tag tag, const char *type) {
    return gt_tag_is_of_type_n(registry, tag, type, gti_span_of(type).length);
}

gt_status gt_typed_container_init_n(const gt_registry *registry, gt_typed_container *container,
                                    const char *type, size_t length, gt_error *error) {
    const gti_aliases *aliases = gti_aliases_of(registry);
    for (size_t i = 0; i < aliases->count; i++) {
        if (is_root_of(&aliases->items[i], gti_span_n(type, length))) {
            *container = (gt_typed_container){.filter = aliases->items[i].names.old_name};
            return GT_OK;
        }
    }
    return gti_fail_unknown_type(registry, gti_span_n(type, length), error);
}

gt_status gt_typed_container_init(const gt_registry *registry, gt_typed_container *container,
                                  const char *type, gt_error *error) {
    return gt_typed_container_init_n(registry, container, type, gti_span_of(type).length, error);
}

/* A type of either kind: its name, and the roots that code gives it. */
typedef struct any_type {
    const gt_registry *registry;
    gti_span name;
    const gt_tag_type *in_code;
} any_type;

static any_type type_of_container(const gt_registry *registry,
                                  const gt_typed_container *container) {
    return (any_type){registry, gti_type_in_filter(gti_span_of(container->filter)), NULL};
}

static any_type type_in_code(const gt_tag_type *type) {
    return (any_type){gt_default_registry(NULL), gti_span_of(type->name), type};
}

static bool type_accepts(const any_type *type, gt_tag tag) {
    for (size_t i = 0; type->registry && type->in_code && i < type->in_code->root_count; i++) {
        if (gt_tag_matches(type->registry, tag, gt_private_native_tag(type->in_code->roots[i]()))) {
            return true;
        }
    }
    return type->registry &&
           gt_tag_is_of_type_n(type->registry, tag, type->name.text, type->name.length);
}

static gt_status set_filtered(any_type type, gt_container *container, const gt_container *source) {
    gt_status status =
        type.registry ? gt_container_copy(type.registry, container, source) : GT_ERROR_MEMORY;
    for (size_t i = gt_container_count(container); status == GT_OK && i-- > 0;) {
        if (!type_accepts(&type, gt_container_at(container, i))) {
            gt_container_remove(type.registry, container, gt_container_at(container, i));
        }
    }
    return status;
}

gt_status gt_typed_container_add(const gt_registry *registry, gt_typed_container *container,
                                 gt_tag tag) {
    any_type type = type_of_container(registry, container);
    if (gti_tag_id(registry, tag) == 0) {
        return GT_ERROR_ARGUMENT;
    }
    return type_accepts(&type, tag) ? gt_container_add(registry, &container->tags, tag)
                                    : GT_ERROR_REFUSED;
}

gt_status gt_typed_container_set_filtered(const gt_registry *registry,
                                          gt_typed_container *container,
                                          const gt_container *source) {
    return set_filtered(type_of_container(registry, container), &container->tags, source);
}

bool gt_tag_type_accepts(const gt_tag_type *type, gt_tag tag) {
    any_type any = type_in_code(type);
    return type_accepts(&any, tag);
}

size_t gt_tag_type_view(const gt_tag_type *type, const gt_container *container, gt_tag *out,
                        size_t capacity) {
    any_type any = type_in_code(type);
    size_t count = 0;
    for (size_t i = 0; i < gt_container_count(container); i++) {
        if (type_accepts(&any, gt_container_at(container, i)) && count++ < capacity) {
            out[count - 1] = gt_container_at(container, i);
        }
    }
    return count;
}

gt_status gt_tag_type_filter(const gt_tag_type *type, gt_container *container,
                             const gt_container *source) {
    return set_filtered(type_in_code(type), container, source);
}
