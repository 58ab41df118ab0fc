#include "net/sender.h"

static void join_ring(gt_net_sender *sender, gti_sent_entity *sent) {
    if (sent->next) {
        return;
    }
    sender->turn = sender->turn ? sender->turn : sent;
    sent->next = sender->turn;
    sent->previous = sender->turn->previous ? sender->turn->previous : sent;
    sent->previous->next = sent->next->previous = sent;
}

static void leave_ring(gt_net_sender *sender, gti_sent_entity *sent) {
    if (!sent->next) {
        return;
    }
    if (sender->turn == sent) {
        sender->turn = sent->next != sent ? sent->next : NULL;
    }
    sent->previous->next = sent->next;
    sent->next->previous = sent->previous;
    sent->next = sent->previous = NULL;
}

void gti_sender_forget(gt_net_sender *sender, gti_sent_entity *sent) {
    gt_world *world = sender->world;
    leave_ring(sender, sent);
    gti_sparse_remove(&world->pool, &sender->entities, sent->entity);
    GTI_ARRAY_FREE(&world->pooled, &sent->values);
    gti_pool_give(&world->pool, sent, sizeof *sent);
}

static void set_value(gt_net_sender *sender, gti_sent_entity *sent, gti_sent_value *known,
                      uint64_t value) {
    if (known->value != value) {
        known->value = value;
        known->since = sender->sequence + 1;
        join_ring(sender, sent);
    }
}

static gti_sent_value *find_value(const gti_sent_entity *sent, uint64_t key, bool is_extra) {
    for (size_t i = 0; i < sent->values.count; i++) {
        if (sent->values.items[i].key == key && (sent->values.items[i].place != 0) == is_extra) {
            return &sent->values.items[i];
        }
    }
    return NULL;
}

static uint32_t lowest_free_place(const gti_sent_entity *sent) {
    uint32_t place = 1;
    for (uint32_t tried = 0; tried != place;) {
        tried = place;
        for (size_t i = 0; i < sent->values.count; i++) {
            place += sent->values.items[i].place == place;
        }
    }
    return place;
}

/* Returns one whose value is 0, or NULL. */
static gti_sent_value *enter_value(gt_world *world, gti_sent_entity *sent, uint64_t key,
                                   bool is_extra) {
    for (size_t i = 0; is_extra && i < sent->values.count; i++) {
        if (sent->values.items[i].place != 0 && sent->values.items[i].value == 0) {
            sent->values.items[i].key = key;
            return &sent->values.items[i];
        }
    }
    gti_sent_value value = {.key = key, .place = is_extra ? lowest_free_place(sent) : 0};
    return GTI_PUSH(&world->pooled, &sent->values, value)
               ? &sent->values.items[sent->values.count - 1]
               : NULL;
}

static bool see_value(gt_net_sender *sender, gti_sent_entity *sent, uint64_t key, bool is_extra,
                      uint64_t value) {
    gti_sent_value *known = find_value(sent, key, is_extra);
    known = known ? known : enter_value(sender->world, sent, key, is_extra);
    if (known) {
        known->was_seen = true;
        set_value(sender, sent, known, value);
    }
    return known != NULL;
}

typedef struct extras_audit {
    gt_net_sender *sender;
    gti_sent_entity *sent;
} extras_audit;

static bool see_extra(void *user, uint64_t key, uint64_t digest) {
    const extras_audit *audit = user;
    return see_value(audit->sender, audit->sent, key, true, digest);
}

static bool compare_values(gt_net_sender *sender, gti_sent_entity *sent, const gti_record *record) {
    for (size_t i = 0; i < sent->values.count; i++) {
        sent->values.items[i].was_seen = false;
    }
    for (size_t i = 0; i < gti_container_explicit(&record->tags); i++) {
        gt_tag tag = gt_container_at(&record->tags, i);
        bool is_sent =
            !sender->desc.tags || gt_tag_matches_any(sender->world->registry, tag, &sender->tags);
        if (is_sent && !see_value(sender, sent, tag.id, false, gti_holdings(record)[i].count)) {
            return false;
        }
    }
    if (sender->world->definitions &&
        !gti_extras_list(sender->world, sent->entity, see_extra, &(extras_audit){sender, sent})) {
        return false;
    }
    for (size_t i = 0; i < sent->values.count; i++) {
        if (!sent->values.items[i].was_seen) {
            set_value(sender, sent, &sent->values.items[i], 0);
        }
    }
    return true;
}

static gti_sent_entity *open_books(gt_net_sender *sender, gt_entity entity) {
    gti_pool *pool = &sender->world->pool;
    gti_sent_entity *sent = gti_pool_take(pool, sizeof *sent);
    if (!sent || !gti_sparse_set(pool, &sender->entities, entity, sent)) {
        gti_pool_give(pool, sent, sizeof *sent);
        return NULL;
    }
    *sent = (gti_sent_entity){.entity = entity, .life = UINT32_MAX};
    return sent;
}

static bool look_at(gt_net_sender *sender, gt_entity entity) {
    const gti_record *record = gti_record_of(sender->world, entity);
    if (record && sender->desc.is_relevant &&
        !sender->desc.is_relevant(entity, sender->desc.user)) {
        record = NULL;
    }
    gti_sent_entity *sent = gti_sparse_get(&sender->entities, entity);
    sent = sent || !record ? sent : open_books(sender, entity);
    if (!sent) {
        return !record;
    }
    if (sent->is_alive != (record != NULL) || (record && record->birth != sent->birth)) {
        sent->is_alive = record != NULL;
        sent->birth = record ? record->birth : 0;
        sent->life += sent->is_alive;
        sent->life_since = sender->sequence + 1;
        sent->values.count = 0;
        join_ring(sender, sent);
    }
    return !record || compare_values(sender, sent, record);
}

static bool look_at_range(void *user, gt_entity first, gt_entity end) {
    gt_net_sender *sender = user;
    if (end - first == 1) {
        return look_at(sender, first);
    }
    while ((first = gti_sparse_next(&sender->entities, first)) < end && look_at(sender, first)) {
        first++;
    }
    return first >= end;
}

bool gti_sender_catch_up(gt_net_sender *sender) {
    uint64_t since = sender->must_look_at_all ? 0 : sender->version;
    if (!gti_entities_changed(&sender->world->entities, since, look_at_range, sender)) {
        return false;
    }
    sender->must_look_at_all = false;
    sender->version = gti_world_observe(sender->world);
    return true;
}

void gti_sender_confirm(gt_net_sender *sender, gti_carried carried) {
    gti_sent_entity *sent = gti_sparse_get(&sender->entities, carried.entity);
    if (!sent) {
        return;
    }
    sent->life_since = sent->life_since > carried.sequence ? sent->life_since : 0;
    bool is_settled = sent->life_since == 0;
    size_t kept = 0;
    for (size_t i = 0; i < sent->values.count; i++) {
        gti_sent_value value = sent->values.items[i];
        value.since = value.since > carried.sequence ? value.since : 0;
        is_settled = is_settled && value.since == 0;
        sent->values.items[kept] = value;
        kept += value.since != 0 || value.value != 0;
    }
    sent->values.count = kept;
    if (is_settled && sent->is_alive) {
        leave_ring(sender, sent);
    } else if (is_settled) {
        gti_sender_forget(sender, sent);
    }
}
