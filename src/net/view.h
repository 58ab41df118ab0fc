/* A view: what a client may see of one entity, as a list of plain items.
 *
 * All of replication is done with views. A server takes them of its world, and sends what differs
 * from the last. A client decodes one from its books, and makes its world show that. To predict, it
 * plays such a view forward in a rehearsal, and takes another. What is hidden is never in a view,
 * so nothing that follows can depend on it. records/ has a file for each kind of item. */
#ifndef GTI_NET_VIEW_H
#define GTI_NET_VIEW_H

#include "net/wire.h"

/* These numbers are on the wire. */
typedef enum gti_item_kind {
    GTI_ITEM_TAG,
    GTI_ITEM_VALUE,
    GTI_ITEM_ARCHETYPE, /* an entity has at most one of this, and of each of the next four */
    GTI_ITEM_PACE,
    GTI_ITEM_GRANTS,
    GTI_ITEM_CHARGES,
    GTI_ITEM_TIES,
    GTI_ITEM_EFFECT, /* each sender numbers this and the next, and they lie together by id */
    GTI_ITEM_RUN,
    GTI_ITEM_CUE, /* this and the next are *happenings*, which are shown once and not kept */
    GTI_ITEM_ENDING,
    GTI_ITEM_KINDS
} gti_item_kind;

typedef struct gti_item {
    uint64_t id; /* of the tag, the attribute, the effect or the run; or 0 */
    union {
        uint64_t small; /* a count, an archetype, or a base and a value */
        size_t offset;  /* of the body in a view that is being made */
        void *body;     /* in one that is kept */
    };
    uint64_t version; /* in one that is kept: the world's, when it last changed */
    uint32_t size;    /* of its body, or 0 */
    uint8_t kind;
    uint8_t presence;
} gti_item;

/* By kind, and then by id. All zero but for the bodies' allocator is empty. */
typedef struct gti_view {
    GTI_ARRAY(gti_item) items;
    gti_bytes bodies; /* whose failure is the view's */
} gti_view;

static inline void gti_view_clear(gti_view *view) {
    view->items.count = 0;
    gti_bytes_clear(&view->bodies);
}

static inline void gti_view_free(gti_view *view) {
    GTI_ARRAY_FREE(view->bodies.allocator, &view->items);
    gti_bytes_free(&view->bodies);
}

static inline void gti_view_add(gti_view *view, gti_item_kind kind, uint64_t id, uint64_t small) {
    gti_item item = {.id = id, .small = small, .kind = (uint8_t)kind};
    view->bodies.failed =
        !GTI_PUSH(view->bodies.allocator, &view->items, item) || view->bodies.failed;
}

/* Adds an item whose body is all that was added to the bodies from `start` on. */
void gti_view_end_body(gti_view *view, gti_item_kind kind, uint64_t id, size_t start);

static inline void *gti_body_in(const gti_view *view, const gti_item *item) {
    return view->bodies.items + item->offset;
}

/* The item of a kind that an entity has only one of, or NULL. */
const gti_item *gti_view_find(const gti_view *view, gti_item_kind kind);

/* Runs the statement that follows for each item of a kind. */
#define GTI_FOR_VIEW(item, view, wanted)                                                           \
    for (const gti_item *(item) = (view)->items.items;                                             \
         (item) && (item) < (view)->items.items + (view)->items.count; (item)++)                   \
        if ((item)->kind == (wanted))

static inline bool gti_is_numbered(unsigned kind) {
    return kind == GTI_ITEM_EFFECT || kind == GTI_ITEM_RUN;
}

/* Below 0, 0 or above, in the order that items lie. */
static inline int gti_compare_keys(unsigned kind, uint64_t id, unsigned other_kind,
                                   uint64_t other_id) {
    int order =
        (int)(kind - (kind == GTI_ITEM_RUN)) - (int)(other_kind - (other_kind == GTI_ITEM_RUN));
    return order != 0 ? order : (id > other_id) - (id < other_id);
}

/* Whom a view is for. */
typedef struct gti_viewer {
    const gt_container *tags; /* the filter, or NULL */
    bool is_owner;
    /* Optional, and asked only for an owner: whether it sees another entity that lives. */
    bool (*is_relevant)(gt_entity entity, void *user);
    void *user;
} gti_viewer;

static inline bool gti_sees_tag(const gt_world *world, const gti_viewer *viewer, uint32_t id) {
    return !viewer->tags || gt_tag_matches_any(world->registry, (gt_tag){id}, viewer->tags);
}

static inline bool gti_sees(const gti_viewer *viewer, gti_seen_by seen_by) {
    return seen_by <= (viewer->is_owner ? GTI_SEEN_BY_OWNER : GTI_SEEN_BY_ALL);
}

/* Whether it sees an effect with this setting, which grants these tags. */
bool gti_sees_effect(const gt_world *world, const gti_viewer *viewer, gti_seen_by seen_by,
                     gti_grants grants);

/* Replaces a view with that of a living entity. Returns false when memory is exhausted. */
bool gti_view_take(gti_view *view, const gt_world *world, gt_entity entity,
                   const gti_viewer *viewer);

#endif
