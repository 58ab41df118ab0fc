/* Answering a query for every entity, from the index. */
#include "world/selection.h"
#include "world/world.h"

/* Field by field: zeroing it would take a good part of a small select. */
static void start_selection(gti_selection *s, const gt_world *world, gt_entity *out,
                            size_t capacity) {
    s->index = &world->index;
    s->kernels = world->kernels;
    s->out = out;
    s->capacity = out ? capacity : 0;
    s->count = 0;
}

static size_t select_exprs(const gt_world *world, const gti_expr *exprs, gt_entity *out,
                           size_t capacity) {
    gti_selection s;
    start_selection(&s, world, out, capacity);
    s.exprs = exprs;
    for (size_t i = 0; i < world->index.alive.count; i++) {
        s.alive = &world->index.alive.chunks[i];
        for (uint32_t at = 0; at < gti_min(exprs->end, GTI_CACHED_EXPRS); at++) {
            s.chunks[at] = exprs[at].type == GT_QUERY_TAG ? gti_selection_find_chunk(&s, at) : NULL;
        }
        if (!gti_select_lists(&s)) {
            gti_select_pages(&s);
        }
    }
    return s.count;
}

size_t gt_world_select(const gt_world *world, const gt_query *query, gt_entity *out,
                       size_t capacity) {
    if (query->registry != world->registry || gt_query_is_empty(query)) {
        return 0;
    }
    return select_exprs(world, query->exprs.items, out, capacity);
}

size_t gt_world_select_count(const gt_world *world, const gt_query *query) {
    return gt_world_select(world, query, NULL, 0);
}

size_t gt_world_entities(const gt_world *world, gt_entity *out, size_t capacity) {
    static const gti_expr anyone = {.type = GT_QUERY_ALL_TAGS, .end = 1};
    return select_exprs(world, &anyone, out, capacity);
}

size_t gt_world_select_passing(const gt_world *world, const gt_container *filter, gt_entity *out,
                               size_t capacity) {
    if (gt_container_is_empty(filter)) {
        return gt_world_entities(world, out, capacity);
    }
    gti_selection s;
    start_selection(&s, world, out, capacity);
    for (size_t i = 0; i < world->index.alive.count; i++) {
        s.alive = &world->index.alive.chunks[i];
        gti_select_any(&s, gti_container_ids(filter), gti_container_explicit(filter));
    }
    return s.count;
}
