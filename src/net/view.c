#include "base/sort.h"
#include "net/records/records.h"

void gti_view_end_body(gti_view *view, gti_item_kind kind, uint64_t id, size_t start) {
    gti_view_add(view, kind, id, 0);
    if (!view->bodies.failed) {
        view->items.items[view->items.count - 1].offset = start;
        view->items.items[view->items.count - 1].size = (uint32_t)(view->bodies.count - start);
    }
}

const gti_item *gti_view_find(const gti_view *view, gti_item_kind kind) {
    GTI_FOR_VIEW(item, view, kind) {
        return item;
    }
    return NULL;
}

bool gti_sees_effect(const gt_world *world, const gti_viewer *viewer, gti_seen_by seen_by,
                     gti_grants grants) {
    bool sees = gti_sees(viewer, seen_by);
    for (size_t i = 0; sees && viewer->tags && i < gti_container_explicit(grants.tags); i++) {
        sees = gti_sees_tag(world, viewer, gti_container_ids(grants.tags)[i]);
    }
    for (size_t i = 0; sees && i < grants.more.count; i++) {
        sees = gti_sees_tag(world, viewer, grants.more.items[i]);
    }
    return sees;
}

static int compare_view_items(const void *a, const void *b, const void *context) {
    (void)context;
    const gti_item *x = a;
    const gti_item *y = b;
    return gti_compare_keys(x->kind, x->id, y->kind, y->id);
}

enum {
    FEW_ITEMS = 32
};

/* They are all tags, or all numbered. */
static inline void sort_items_from(gti_view *view, size_t first) {
    gti_item *items = view->items.items;
    if (view->items.count > first + FEW_ITEMS) {
        gti_sort(items + first, view->items.count - first, sizeof *items, compare_view_items, NULL);
        return;
    }
    for (size_t i = first + 1; i < view->items.count; i++) {
        gti_item item = items[i];
        size_t place = i;
        for (; place > first && item.id < items[place - 1].id; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

bool gti_view_take(gti_view *view, const gt_world *world, gt_entity entity,
                   const gti_viewer *viewer) {
    const gti_owner *owner = viewer->is_owner ? gti_own_owner_of(world, entity) : NULL;
    gti_view_clear(view);
    gti_list_tags(view, world, entity, viewer);
    sort_items_from(view, 0);
    if (!world->definitions) {
        return !view->bodies.failed;
    }
    gti_list_values(view, world, entity, viewer);
    gti_list_pace(view, world, entity);
    if (owner) {
        gti_list_grants(view, world, owner, viewer);
        gti_list_charges(view, owner);
    }
    if (viewer->is_owner) {
        gti_list_ties(view, world, entity, viewer);
    }
    size_t first_numbered = view->items.count;
    gti_list_seen_effects(view, world, entity, viewer);
    if (owner && owner->runs.first) {
        gti_list_seen_runs(view, owner);
        sort_items_from(view, first_numbered);
    }
    return !view->bodies.failed;
}
