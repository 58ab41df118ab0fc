/* The charges that an owned entity has spent. */
#include "net/records/records.h"

void gti_list_charges(gti_view *view, const gti_owner *owner) {
    size_t start = view->bodies.count;
    if (owner->charges.count > 0) {
        gti_bytes_add(&view->bodies, owner->charges.items,
                      owner->charges.count * sizeof(gti_charge));
        gti_view_end_body(view, GTI_ITEM_CHARGES, 0, start);
    }
}

static void put_charges(const gti_putter *p, const gti_item *item, const void *body) {
    const gti_charge *charges = body;
    for (size_t i = 0; i < item->size / sizeof *charges; i++) {
        gti_put_name(p, GTI_NAME_OF_ABILITY, (uint32_t)charges[i].ability);
        gti_put_number_of(p, charges[i].id, true);
        gti_put_number(p->out, charges[i].length - 1, GTI_BYTE_GROUP);
        gti_put_time(p, charges[i].due);
    }
}

static void get_charges(gti_getter *g, gti_view *view, uint64_t number) {
    size_t start = view->bodies.count;
    while (!g->in.fault && gti_in_left(&g->in) > 0) {
        gti_charge charge = {.ability = gti_get_name(g, GTI_NAME_OF_ABILITY)};
        charge.id = gti_get_count(&g->in, GTI_SMALL_GROUP, UINT32_MAX);
        charge.length = gti_get_number(&g->in, GTI_BYTE_GROUP, GT_MAX_TIME - 1) + 1;
        charge.due = gti_get_time(g);
        gti_bytes_add(&view->bodies, &charge, charge.ability != 0 ? sizeof charge : 0);
    }
    gti_view_end_body(view, GTI_ITEM_CHARGES, number, start);
}

const gti_record_type gti_charges_record = {put_charges, get_charges, true};
