/* Writing deltas, and reading their acknowledgements. */
#include "net/sender.h"

enum {
    LOGGED_DELTAS = 1024 /* an older one counts as lost, which bounds what a silent client costs */
};

gt_net_sender *gt_net_sender_create(gt_world *world, gt_net_link *link,
                                    const gt_net_sender_desc *desc, gt_error *error) {
    gt_net_sender_desc options;
    if (GTI_DESC_READ(gt_net_sender_desc, &options, desc, error) != GT_OK ||
        gti_check_link(world, link, error) != GT_OK) {
        return NULL;
    }
    gt_net_sender *sender = gti_alloc_zeroed(&world->registry->allocator, sizeof *sender);
    if (!sender || (options.tags &&
                    gt_container_copy(world->registry, &sender->tags, options.tags) != GT_OK)) {
        gti_free(&world->registry->allocator, sender, sizeof *sender);
        gti_fail_memory(error);
        return NULL;
    }
    sender->world = world;
    sender->link = link;
    sender->desc = options;
    sender->desc.tags = gt_container_is_empty(&sender->tags) ? NULL : &sender->tags;
    sender->must_look_at_all = true;
    return sender;
}

void gt_net_sender_destroy(gt_net_sender *sender) {
    if (!sender) {
        return;
    }
    gt_world *world = sender->world;
    gt_net_sender_desc desc = sender->desc;
    for (gt_entity entity = 0;
         (entity = gti_sparse_next(&sender->entities, entity)) < GT_MAX_ENTITIES;) {
        gti_sender_forget(sender, gti_sparse_get(&sender->entities, entity));
    }
    gt_container_free(world->registry, &sender->tags);
    GTI_ARRAY_FREE(&world->registry->allocator, &sender->log);
    gti_free(&world->registry->allocator, sender, sizeof *sender);
    if (desc.release) {
        desc.release(desc.user);
    }
}

bool gt_net_sender_is_idle(const gt_net_sender *sender) {
    return !sender->turn && !sender->must_look_at_all &&
           !gti_entities_any_changed(&sender->world->entities, sender->version);
}

void gt_net_sender_refresh(gt_net_sender *sender, gt_entity entity) {
    if (entity < GT_MAX_ENTITIES) {
        gti_entities_stamp(&sender->world->entities, entity);
    }
    sender->must_look_at_all = sender->must_look_at_all || entity == GT_ENTITY_ANY;
}

static bool is_unsettled_extra(const gti_sent_value *value) {
    return value->place != 0 && value->since != 0;
}

static bool has_extras(const gti_sent_entity *sent) {
    for (size_t i = 0; i < sent->values.count; i++) {
        if (is_unsettled_extra(&sent->values.items[i])) {
            return true;
        }
    }
    return false;
}

static void put_extras(const gt_world *world, gti_out *out, const gti_sent_entity *sent) {
    for (size_t i = 0; i < sent->values.count; i++) {
        const gti_sent_value *value = &sent->values.items[i];
        if (!is_unsettled_extra(value)) {
            continue;
        }
        gti_extra extra = {0};
        if (value->value != 0) {
            gti_extra_write(world, sent->entity, value->key, &extra);
        }
        gti_put_bits(out, 1, 1);
        gti_put_number(out, value->place - 1, GTI_SLOT_GROUP);
        gti_put_bits(out, extra.size, GTI_EXTRA_SIZE_BITS);
        for (size_t at = 0; at < extra.size; at++) {
            gti_put_bits(out, extra.bytes[at], 8);
        }
    }
    gti_put_bits(out, 0, 1);
}

static gt_status put_entity(const gt_net_sender *sender, gti_out *out, const gti_sent_entity *sent,
                            gt_entity last, gt_error *error) {
    gti_news news = !sent->is_alive         ? GTI_NEWS_GONE
                    : sent->life_since != 0 ? GTI_NEWS_BORN
                                            : GTI_NEWS_CHANGED;
    gti_put_bits(out, 1, 1);
    gti_put_number(out,
                   sent->entity >= last ? (sent->entity - last) * 2 : (last - sent->entity) * 2 - 1,
                   GTI_ENTITY_GROUP);
    bool with_extras = has_extras(sent);
    if (with_extras) {
        gti_put_bits(out, GTI_NEWS_WITH_EXTRAS, 2);
    }
    gti_put_bits(out, news, with_extras ? 1 : 2);
    if (news == GTI_NEWS_GONE) {
        return GT_OK;
    }
    if (news == GTI_NEWS_BORN) {
        gti_put_number(out, sent->life, GTI_LIFE_GROUP);
    }
    for (size_t i = 0; i < sent->values.count; i++) {
        const gti_sent_value *value = &sent->values.items[i];
        if (value->place != 0) {
            continue;
        }
        gt_status status = gti_link_check(sender->link, (gt_tag){(uint32_t)value->key},
                                          value->value != 0 ? error : NULL);
        /* A tag that cannot be sent never was, so once it is gone there is nothing to say. */
        if (status != GT_OK && value->value != 0) {
            gti_error_prepend(error, "entity %u: ", (unsigned)sent->entity);
            return status;
        }
        if (status == GT_OK && value->since != 0) {
            gti_put_bits(out, 1, 1);
            gti_link_put(sender->link, out, (uint16_t)value->key);
            gti_put_number(out, value->value, GTI_COUNT_GROUP);
        }
    }
    gti_put_bits(out, 0, 1);
    if (with_extras) {
        put_extras(sender->world, out, sent);
    }
    return GT_OK;
}

/* Writes entities from the ring while they fit with the closing bit, and logs them. */
static gt_status put_entities(gt_net_sender *sender, gti_out *out, gt_error *error) {
    gt_entity last = 0;
    for (const gti_sent_entity *sent = sender->turn; sent;
         sent = sent->next != sender->turn ? sent->next : NULL) {
        gti_out longer = *out;
        gt_status status = put_entity(sender, &longer, sent, last, error);
        if (status != GT_OK) {
            return status;
        }
        if (longer.is_full || longer.bits.position == longer.bits.capacity) {
            return sent != sender->turn
                       ? GT_OK
                       : gti_fail(error, GT_ERROR_NO_ROOM,
                                  "the changes to entity %u do not fit in the buffer of %zu bits",
                                  (unsigned)sent->entity, out->bits.capacity);
        }
        if (!GTI_PUSH(&sender->world->registry->allocator, &sender->log,
                      (gti_carried){sender->sequence + 1, sent->entity})) {
            return gti_fail_memory(error);
        }
        *out = longer;
        last = sent->entity;
    }
    return GT_OK;
}

/* Drops the log's entries up to this delta, and closes the gap once that is worth it. */
static void trim_log(gt_net_sender *sender, uint32_t sequence) {
    while (sender->log_start < sender->log.count &&
           sender->log.items[sender->log_start].sequence <= sequence) {
        sender->log_start++;
    }
    if (sender->log_start > 0 && sender->log_start * 2 >= sender->log.count) {
        sender->log.count -= sender->log_start;
        memmove(sender->log.items, sender->log.items + sender->log_start,
                sender->log.count * sizeof(gti_carried));
        sender->log_start = 0;
    }
}

/* The entities from this place in the log are on their way, so the turn passes them. */
static void commit_delta(gt_net_sender *sender, size_t logged) {
    for (; logged < sender->log.count && sender->turn;
         logged++, sender->turn = sender->turn->next) {
        for (size_t i = 0; i < sender->turn->values.count; i++) {
            const gti_sent_value *value = &sender->turn->values.items[i];
            if (value->since != 0 && value->place == 0) {
                gti_link_count(sender->link, (uint16_t)value->key);
            }
        }
    }
    if (++sender->sequence > LOGGED_DELTAS) {
        trim_log(sender, sender->sequence - LOGGED_DELTAS);
    }
}

gt_status gt_net_sender_write(gt_net_sender *sender, gt_bit_writer *writer, gt_error *error) {
    if (sender->sequence == UINT32_MAX - 1) {
        return gti_fail(error, GT_ERROR_LIMIT, "a sender's limit is 2^32 deltas; make a new one");
    }
    if (!gti_sender_catch_up(sender)) {
        return gti_fail_memory(error);
    }
    size_t logged = sender->log.count;
    gti_out out = gti_out_at(writer);
    gti_put_number(&out, sender->sequence + 1, GTI_SEQUENCE_GROUP);
    gt_status status = put_entities(sender, &out, error);
    gti_put_bits(&out, 0, 1);
    status = status != GT_OK ? status : gti_out_close(&out, writer, "delta", error);
    if (status == GT_OK && writer->data) {
        commit_delta(sender, logged);
    } else {
        sender->log.count = logged;
    }
    return status;
}

gt_status gt_net_sender_read_ack(gt_net_sender *sender, gt_bit_reader *reader, gt_error *error) {
    gti_in in = gti_in_at(reader);
    gti_ack ack = {(uint32_t)gti_get_number(&in, GTI_SEQUENCE_GROUP, sender->sequence), UINT64_MAX};
    ack.earlier = gti_get_bits(&in, 1) ? ack.earlier : gti_get_bits(&in, 64);
    gt_status status = gti_in_close(&in, NULL, "acknowledgement", error);
    status = status != GT_OK ? status : gt_net_read_token_acks(sender->link, &in.bits, error);
    if (status != GT_OK) {
        return status;
    }
    reader->position = in.bits.position;
    for (size_t i = sender->log_start;
         i < sender->log.count && sender->log.items[i].sequence <= ack.newest; i++) {
        uint32_t age = ack.newest - sender->log.items[i].sequence;
        if (age == 0 || (age <= 64 && ack.earlier >> (age - 1) & 1)) {
            gti_sender_confirm(sender, sender->log.items[i]);
        }
    }
    trim_log(sender, ack.newest);
    return GT_OK;
}
