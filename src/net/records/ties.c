/* What an owned entity's effects and runs applied to itself with `until_end`, so that a client can
 * predict their removal. */
#include "net/records/records.h"

static bool sees_on(const gt_world *world, gt_entity entity, const gti_viewer *viewer,
                    uint64_t id) {
    const gti_running *running = gti_running_find(world, (gt_active_effect){id});
    return running && running->target == entity &&
           gti_sees_effect(world, viewer, running->def->seen_by, gti_grants_of(running));
}

void gti_list_ties(gti_view *view, const gt_world *world, gt_entity entity,
                   const gti_viewer *viewer) {
    const gti_tie_part *part = gti_part_of(world, entity, GTI_TIE_SUBSYSTEM);
    size_t start = view->bodies.count;
    for (size_t i = 0; part && part->list && i < part->list->count; i++) {
        const gti_tie_item *tie = &part->list->items[i];
        if (sees_on(world, entity, viewer, tie->effect) &&
            (tie->owner == 0 || sees_on(world, entity, viewer, tie->owner) ||
             gti_has_run(world, entity, tie->owner))) {
            gti_bytes_add(&view->bodies, tie, sizeof *tie);
        }
    }
    if (view->bodies.count > start) {
        gti_view_end_body(view, GTI_ITEM_TIES, 0, start);
    }
}

static void put_ties(const gti_putter *p, const gti_item *item, const void *body) {
    const gti_tie_item *ties = body;
    for (size_t i = 0; i < item->size / sizeof *ties; i++) {
        gti_put_number_of(p, ties[i].owner, false);
        gti_put_number_of(p, ties[i].effect, false);
        gti_put_number(p->out, ties[i].stacks - 1, GTI_TINY_GROUP);
    }
}

static void get_ties(gti_getter *g, gti_view *view, uint64_t number) {
    size_t start = view->bodies.count;
    while (!g->in.fault && gti_in_left(&g->in) > 0) {
        gti_tie_item tie = {.owner = gti_get_count(&g->in, GTI_SMALL_GROUP, UINT32_MAX)};
        tie.effect = gti_get_count(&g->in, GTI_SMALL_GROUP, UINT32_MAX);
        tie.stacks = gti_get_count(&g->in, GTI_TINY_GROUP, GT_MAX_STACKS - 1) + 1;
        gti_bytes_add(&view->bodies, &tie, sizeof tie);
    }
    gti_view_end_body(view, GTI_ITEM_TIES, number, start);
}

const gti_record_type gti_ties_record = {put_ties, get_ties, false};
