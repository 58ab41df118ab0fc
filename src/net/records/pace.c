/* How fast an entity's own time runs. Its times are sent as what is left, so only the pace is. */
#include "net/records/records.h"

void gti_list_pace(gti_view *view, const gt_world *world, gt_entity entity) {
    const gti_own_clock *clock = gti_own_clock_of(world, entity);
    if (clock) {
        size_t start = view->bodies.count;
        gti_seen_pace pace = {gti_clock_hash(world, entity), clock->pace};
        gti_bytes_add(&view->bodies, &pace, sizeof pace);
        gti_view_end_body(view, GTI_ITEM_PACE, 0, start);
    }
}

static void put_pace(const gti_putter *p, const gti_item *item, const void *body) {
    (void)item;
    gti_put_number(p->out, ((const gti_seen_pace *)body)->pace, GTI_BYTE_GROUP);
}

static void get_pace(gti_getter *g, gti_view *view, uint64_t number) {
    (void)number;
    gti_view_add(view, GTI_ITEM_PACE, 0, gti_get_number(&g->in, GTI_BYTE_GROUP, GTI_MAX_PACE));
}

const gti_record_type gti_pace_record = {put_pace, get_pace, true};
