#include "project/registry_lists.h"

bool gti_list_categories(const gt_allocator *allocator, const gt_registry *registry,
                         gti_categories *list) {
    size_t count = gt_registry_categories(registry, NULL, 0);
    list->count = 0;
    if (!GTI_RESERVE(allocator, list, count)) {
        return false;
    }
    list->count = gti_min(gt_registry_categories(registry, list->items, count), count);
    return true;
}

bool gti_list_declarations(const gt_allocator *allocator, const gt_registry *registry, gt_tag tag,
                           gti_declarations *list) {
    /* A list that is reused nearly always has room, and then the registry is asked only once. */
    size_t count = gt_tag_declarations(registry, tag, list->items, list->capacity);
    list->count = 0;
    if (count > list->capacity) {
        if (!GTI_RESERVE(allocator, list, count)) {
            return false;
        }
        gt_tag_declarations(registry, tag, list->items, count);
    }
    list->count = count;
    return true;
}

bool gti_list_redirects(const gt_allocator *allocator, const gt_registry *registry,
                        gti_redirects *list) {
    size_t count = gt_registry_redirects(registry, NULL, 0);
    list->count = 0;
    if (!GTI_RESERVE(allocator, list, count)) {
        return false;
    }
    list->count = gti_min(gt_registry_redirects(registry, list->items, count), count);
    return true;
}

bool gti_index_redirects(const gt_allocator *allocator, const gti_redirects *list,
                         gti_intern *first) {
    for (size_t i = list->count; i > 0; i--) {
        gti_entry *entry =
            gti_intern_add(allocator, first, gti_span_of(list->items[i - 1].old_name));
        if (!entry) {
            return false;
        }
        gti_store_u32(&entry->value, (uint32_t)i);
    }
    return true;
}
