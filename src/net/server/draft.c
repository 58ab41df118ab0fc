/* Writing one entity's records. A name goes as a number, and is spelt out in a note at the end of
 * each delta that uses it, until one of those is acknowledged. */
#include "net/server/sender.h"

enum {
    TIME_NOTE_BITS = 4 + 8 + 72 /* at most */
};

void gti_draft_begin(gt_net_sender *sender) {
    sender->draft_count = sender->draft_count % UINT32_MAX + 1;
    sender->draft = (gti_draft){sender->draft_count, sender->entries.count, .owed_bits = 0};
}

void gti_draft_undo(gt_net_sender *sender, gti_draft earlier, size_t entry_count) {
    for (size_t i = entry_count; i < sender->entries.count; i++) {
        uint32_t entry = sender->entries.items[i];
        if ((entry & GTI_LOGGED_KINDS) == GTI_LOGGED_NAME) {
            sender->names.items[(entry & ~GTI_LOGGED_KINDS) - 1].spelt_in = 0;
        }
        i += (entry & GTI_LOGGED_KINDS) == GTI_LOGGED_PIECE ? 3 : 0;
    }
    earlier.failed = earlier.failed || sender->draft.failed;
    sender->entries.count = entry_count;
    sender->draft = earlier;
}

static void put_name_note(const gt_net_sender *sender, gti_out *out, uint32_t number) {
    const gt_world *world = sender->world;
    const gti_sent_name *name = &sender->names.items[number - 1];
    gti_span text = name->kind == GTI_NAME_OF_TAG
                        ? gti_node_at(world->registry, (uint16_t)name->id)->name
                        : gti_span_of(gti_def_name(gti_library_of(world),
                                                   gti_catalog_for(name->kind), name->id));
    gti_put_number(out, GTI_NOTE_NAME, GTI_SMALL_GROUP);
    gti_put_number(out,
                   gti_number_bits(number, GTI_NAME_GROUP) + GTI_SMALL_GROUP + 1 +
                       gti_number_bits(text.length, GTI_BYTE_GROUP) + 8 * text.length,
                   GTI_BYTE_GROUP);
    gti_put_number(out, number, GTI_NAME_GROUP);
    gti_put_number(out, name->kind, GTI_SMALL_GROUP);
    gti_put_text(out, text);
}

/* Returns its number, or 0 when memory is exhausted. */
static GTI_NOINLINE uint32_t owe_name(gt_net_sender *sender, gti_name_kind kind, uint32_t id,
                                      uint32_t number) {
    const gt_allocator *allocator = gti_world_allocator(sender->world);
    if (number == 0) {
        if (sender->draft.failed || !gti_map_reserve(allocator, &sender->numbers, 1) ||
            !GTI_PUSH(allocator, &sender->names, (gti_sent_name){id, .kind = (uint8_t)kind})) {
            sender->draft.failed = true;
            return 0;
        }
        number = (uint32_t)sender->names.count;
        gti_map_put(allocator, &sender->numbers, (uint64_t)kind << 32 | id, number);
    }
    if (sender->names.items[number - 1].spelt_in != sender->draft.serial) {
        gti_out counting = gti_out_counting();
        put_name_note(sender, &counting, number);
        sender->draft.owed_bits += counting.bits.position;
        sender->names.items[number - 1].spelt_in = sender->draft.serial;
        gti_draft_log(sender, GTI_LOGGED_NAME | number);
    }
    return number;
}

void gti_put_name(const gti_putter *p, gti_name_kind kind, uint32_t id) {
    gt_net_sender *sender = p->sender;
    uint32_t number = id != 0 ? gti_recent_number(sender, kind, id) : 0;
    if (id != 0 && number == 0) {
        number = (uint32_t)gti_map_get(&sender->numbers, (uint64_t)kind << 32 | id);
        if (number != 0 && sender->names.items[number - 1].is_acked) {
            uint32_t key = gti_recent_key(kind, id);
            sender->recent[key % GTI_RECENT_NAMES] = (gti_recent_name){key, number};
        } else {
            number = owe_name(sender, kind, id, number);
        }
    }
    gti_put_number(p->out, number, GTI_NAME_GROUP);
}

void gti_put_tag(const gti_putter *p, uint32_t id) {
    gt_net_link *link = p->sender->link;
    bool is_fast = link->desc.mode == GT_NET_FAST;
    bool is_in_table =
        is_fast && gt_net_table_index(link->table, (gt_tag){id}) < link->table->count;
    gti_put_bits(p->out, is_in_table, is_fast);
    if (is_in_table) {
        gti_link_put(link, p->out, (uint16_t)id);
    } else {
        gti_put_name(p, GTI_NAME_OF_TAG, id);
    }
    if (link->desc.usage && p->out->bits.data) {
        gti_draft_log(p->sender, GTI_LOGGED_TAG | id);
    }
}

bool gti_is_known_entity(const gti_putter *p, gti_reference entity) {
    const gti_known *known = entity.birth != 0 ? gti_known_of(p->sender, entity.index) : NULL;
    return known && known->birth == entity.birth && (known->is_alive || known == p->known);
}

/* 0 for nobody, 1 for the entity itself, or else an index plus 2. */
void gti_put_entity(const gti_putter *p, gti_reference entity) {
    gti_put_number(p->out,
                   !gti_is_known_entity(p, entity)   ? 0
                   : entity.birth == p->known->birth ? 1
                                                     : entity.index + 2U,
                   GTI_ENTITY_GROUP);
}

void gti_put_time(const gti_putter *p, gt_time time) {
    gt_time left = time - p->now;
    left = left > GT_MAX_TIME ? GT_MAX_TIME : left < -GT_MAX_TIME ? -GT_MAX_TIME : left;
    gti_put_bits(p->out, time != GT_TIME_NEVER, 1);
    if (time != GT_TIME_NEVER) {
        gti_put_number(p->out, gti_zigzag(left), GTI_BYTE_GROUP);
    }
}

void gti_put_number_of(const gti_putter *p, uint64_t id, bool or_earlier) {
    const gti_known_more *more = p->known->more;
    size_t low = 0;
    for (size_t high = more ? more->numbered.count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        if (more->numbered.items[middle].id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const gti_numbered *entry = more && low > 0 ? &more->numbered.items[low - 1] : NULL;
    gti_put_number(p->out, entry && (or_earlier || entry->id == id) ? entry->number : 0,
                   GTI_SMALL_GROUP);
}

void gti_put_origin(const gti_putter *p, uint64_t origin) {
    gti_put_number(p->out,
                   origin >> 32 == p->sender->serial && p->known->is_owned ? (uint32_t)origin : 0,
                   GTI_BYTE_GROUP);
}

static void owe_time(gt_net_sender *sender) {
    sender->draft.owed_bits += sender->draft.has_times ? 0 : TIME_NOTE_BITS;
    sender->draft.has_times = true;
}

static void put_other_head(gti_out *out, unsigned kind, uint32_t number, gti_presence presence) {
    gti_put_bits(out, GTI_HEAD_OTHER, 2);
    gti_put_number(out, kind, GTI_SMALL_GROUP);
    gti_put_number(out, number, GTI_SMALL_GROUP);
    gti_put_bits(out, presence, 2);
}

static GTI_NOINLINE void put_other(const gti_putter *p, const gti_item *item, const void *body,
                                   uint32_t number, gti_presence presence) {
    const gti_record_type *type = gti_record_type_of(item->kind);
    put_other_head(p->out, item->kind, number, presence);
    if (type->has_times) {
        owe_time(p->sender);
    }
    if (presence < GTI_REMOVED_EARLY && !p->out->is_full) {
        gti_out counting = gti_out_counting();
        gti_putter measuring = *p;
        measuring.out = &counting;
        type->put(&measuring, item, body);
        gti_put_number(p->out, counting.bits.position, GTI_BYTE_GROUP);
        type->put(p, item, body);
    }
}

static void put_numbered(const gti_putter *p, const gti_item *item, const gti_item *end,
                         uint64_t since, bool repeats) {
    const gti_known_more *more = p->known->more;
    for (size_t i = 0; i < more->numbered.count && !p->out->is_full; i++) {
        const gti_numbered *entry = &more->numbered.items[i];
        if (entry->gone_since != 0) {
            if (repeats || since > 0 || entry->gone_since > p->known->written_in) {
                put_other_head(p->out, entry->kind, entry->number,
                               entry->has_expired ? GTI_EXPIRED : GTI_REMOVED_EARLY);
            }
        } else if (item < end && item++->version > since) {
            bool began_before =
                entry->seen_at < 0 || p->sender->time - entry->seen_at >= GTI_CUE_LIFE;
            put_other(p, item - 1, item[-1].body, entry->number,
                      began_before ? GTI_PRESENT_BEFORE : GTI_PRESENT);
        }
    }
}

static void put_unheard(const gti_putter *p, bool repeats) {
    gt_net_sender *sender = p->sender;
    gti_server *server = gti_server_of(p->world);
    const gti_known_more *more = p->known->more;
    for (size_t i = 0; i < more->unheard.count && !p->out->is_full; i++) {
        const gti_unheard *unheard = &more->unheard.items[i];
        const gti_happening *entry = gti_journal_at(server, unheard->place);
        if (!entry || (!repeats && unheard->since <= p->known->written_in)) {
            continue;
        }
        gti_seen_happening seen = entry->seen;
        seen.age = gti_time_until(entry->time, p->world->clock.state.now);
        seen.ability = gti_sender_owns(sender, entry->actor) ? seen.ability : 0;
        gti_view_clear(&server->view);
        gti_list_happening(&server->view, entry->kind, 0, seen, gti_context_in(entry->inputs));
        sender->draft.failed = sender->draft.failed || server->view.bodies.failed;
        if (!server->view.bodies.failed && seen.age < GTI_CUE_LIFE) {
            put_other(p, server->view.items.items, server->view.bodies.items, unheard->number,
                      GTI_PRESENT);
        }
    }
}

static inline void put_view(const gti_putter *p, const gti_kept_view *view, uint64_t since,
                            bool repeats) {
    const gti_item *item = view->items.items;
    const gti_item *end = item ? item + view->items.count : NULL;
    const gti_item *last = end;
    if (item && since >= view->changed_before && view->numbered_changed <= since) {
        last = item + view->latest_end;
        item += view->latest_first;
    }
    for (; item != last && item->kind < GTI_ITEM_EFFECT; item++) {
        if (GTI_LIKELY(item->version <= since) || (since == 0 && item->presence != GTI_PRESENT)) {
            continue;
        }
        if (item->kind == GTI_ITEM_VALUE) {
            gti_put_bits(p->out, GTI_HEAD_VALUE, 2);
            gti_put_name(p, GTI_NAME_OF_ATTRIBUTE, (uint32_t)item->id);
            gti_put_value_numbers(p->out, item);
        } else if (item->kind == GTI_ITEM_TAG) {
            gti_put_bits(p->out, GTI_HEAD_TAG, 2);
            gti_put_count(p, item);
        } else {
            put_other(p, item, item->size > 0 ? item->body : NULL, 0, item->presence);
        }
    }
    if (p->known->more && view->numbered_changed > since) {
        put_numbered(p, item, end, since, repeats);
    }
}

void gti_put_known(gt_net_sender *sender, gti_out *out, const gti_known *known, gt_entity entity,
                   bool repeats) {
    const gt_world *world = sender->world;
    gti_putter p = {out, world, sender, known, gti_own_time(world, entity)};
    gti_news news = !known->is_alive          ? GTI_NEWS_GONE
                    : known->whole_since != 0 ? GTI_NEWS_WHOLE
                                              : GTI_NEWS_CHANGED;
    gti_put_bits(out, news, 2);
    if (news != GTI_NEWS_CHANGED) {
        gti_put_number(out, sender->sequence + 1 - known->life, GTI_SMALL_GROUP);
    }
    if (news == GTI_NEWS_WHOLE) {
        gti_put_bits(out, known->is_owned, 1);
    }
    if (known->is_owned && world->definitions) {
        owe_time(sender);
    }
    if (known->is_alive) {
        put_view(&p, gti_view_for(sender, known, entity), news == GTI_NEWS_WHOLE ? 0 : known->acked,
                 repeats);
    }
    if (known->more) {
        put_unheard(&p, repeats);
    }
    gti_put_bits(out, GTI_HEAD_END, 2);
}

void gti_put_owed_notes(gt_net_sender *sender, gti_out *out) {
    for (size_t i = sender->draft.first_entry;
         sender->draft.owed_bits > 0 && i < sender->entries.count; i++) {
        uint32_t entry = sender->entries.items[i];
        if ((entry & GTI_LOGGED_KINDS) == GTI_LOGGED_NAME) {
            put_name_note(sender, out, entry & ~GTI_LOGGED_KINDS);
        }
        i += (entry & GTI_LOGGED_KINDS) == GTI_LOGGED_PIECE ? 3 : 0;
    }
    if (sender->draft.has_times) {
        gti_put_note(out, GTI_NOTE_TIME, &(uint64_t){(uint64_t)sender->time}, 1);
    }
}
