/* The abilities that an owned entity has, in order. What a hidden effect grants goes as if the host
 * had given it. */
#include "net/records/records.h"

static void count_in_hidden(gti_seen_grant *grants, size_t count, const gti_running *running) {
    gti_ids granted = gti_abilities_granted_by(running);
    for (size_t i = 0; i < granted.count; i++) {
        for (gti_seen_grant *grant = grants; grant < grants + count; grant++) {
            if (grant->ability == granted.items[i] &&
                (!grant->stands || grant->standing_level < running->state.level)) {
                grant->stands = true;
                grant->standing_level = running->state.level;
            }
        }
    }
}

void gti_list_grants(gti_view *view, const gt_world *world, const gti_owner *owner,
                     const gti_viewer *viewer) {
    size_t start = view->bodies.count;
    size_t count = owner->grants.count;
    gti_seen_grant *grants =
        count > 0 ? gti_bytes_extend(&view->bodies, count * sizeof *grants) : NULL;
    if (!grants) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        gti_grant grant = owner->grants.items[i];
        grants[i] =
            (gti_seen_grant){grant.ability, grant.is_from_host, grant.host_level, grant.level};
    }
    GTI_FOR_RUNNING (world, running, owner->recharge.owner.index, GTI_ATTENTIVE) {
        if (!gti_sees_effect(world, viewer, running->def->seen_by, gti_grants_of(running))) {
            count_in_hidden(grants, count, running);
        }
    }
    gti_view_end_body(view, GTI_ITEM_GRANTS, 0, start);
}

static void put_grants(const gti_putter *p, const gti_item *item, const void *body) {
    const gti_seen_grant *grants = body;
    for (size_t i = 0; i < item->size / sizeof *grants; i++) {
        gti_put_name(p, GTI_NAME_OF_ABILITY, grants[i].ability);
        gti_put_float(p->out, grants[i].level);
        gti_put_optional_float(p->out,
                               grants[i].stands ? grants[i].standing_level : gti_unset_float());
    }
}

static void get_grants(gti_getter *g, gti_view *view, uint64_t number) {
    size_t start = view->bodies.count;
    while (!g->in.fault && gti_in_left(&g->in) > 0) {
        gti_seen_grant grant = {.ability = gti_get_name(g, GTI_NAME_OF_ABILITY)};
        grant.level = gti_get_float(&g->in);
        float standing_level = gti_get_optional_float(&g->in);
        grant.stands = gti_is_set(standing_level);
        grant.standing_level = grant.stands ? standing_level : 0;
        gti_bytes_add(&view->bodies, &grant, grant.ability != 0 ? sizeof grant : 0);
    }
    gti_view_end_body(view, GTI_ITEM_GRANTS, number, start);
}

const gti_record_type gti_grants_record = {put_grants, get_grants, false};
