/* Writing a delta: who gets its room, and the notes that follow. */
#include "net/server/sender.h"

enum {
    LOGGED_DELTAS = 1024, /* an older one counts as lost, which bounds what a silent client costs */
    MOST_PARCELS = 64,
    CLOSING_BITS = 1 + GTI_SMALL_GROUP + 1,
    SMALLEST_SHARE = 512 /* bits of a piece, where others wait */
};

typedef struct delta_writer {
    gt_net_sender *sender;
    gti_out out;
    gti_logged logged;
    size_t result_count; /* that it has */
    size_t kept_bits;    /* for its own notes and its end */
    gt_entity last;
    size_t written[2];    /* by list of turns */
    size_t taken_ends[2]; /* where each list's turns end among those taken */
    size_t unswept_count; /* that it has whole */
    bool is_full;
} delta_writer;

/* All of its own notes but the sweep. */
static void put_input_notes(const delta_writer *w, gti_out *out) {
    const gt_net_sender *sender = w->sender;
    for (size_t i = 0; i < w->result_count; i++) {
        const gti_input_result *result = &sender->results.items[i];
        gti_put_note(out, GTI_NOTE_RESULT,
                     (uint64_t[]){result->number, result->refusals, (uint64_t)result->lateness}, 3);
    }
    if (w->logged.confirmed != 0) {
        gti_put_note(out, GTI_NOTE_CONFIRMED, (uint64_t[]){w->logged.confirmed, w->logged.reported},
                     2);
    }
    if (w->logged.lead_serial != 0) {
        gti_put_note(out, GTI_NOTE_LEAD, &(uint64_t){gti_zigzag(sender->lead.value)}, 1);
    }
}

static void put_sweep_note(const gt_net_sender *sender, gti_out *out) {
    gti_put_note(out, GTI_NOTE_SWEEP, &(uint64_t){sender->sweep}, 1);
}

/* Results take a small share of the room, and the rest follow in later deltas. */
static void plan_notes(delta_writer *w) {
    const gt_net_sender *sender = w->sender;
    if (sender->acked_confirmed != sender->confirmed) {
        w->result_count = gti_min(sender->results.count, w->out.bits.capacity / 512 + 1);
        w->logged.confirmed = sender->confirmed;
        w->logged.reported = w->result_count < sender->results.count
                                 ? sender->results.items[w->result_count].number - 1
                                 : sender->confirmed;
    }
    if (sender->owned.count > 0 && sender->lead.acked_serial != sender->lead.serial) {
        w->logged.lead_serial = sender->lead.serial;
    }
    gti_out counting = gti_out_counting();
    put_input_notes(w, &counting);
    if (sender->sweep != 0 && sender->unswept_count == 0) {
        put_sweep_note(sender, &counting);
    }
    w->kept_bits = counting.bits.position + CLOSING_BITS;
}

/* The bits that are left for entities, or 0. */
static inline size_t room_left(const delta_writer *w, const gti_out *out) {
    size_t used = out->bits.position + w->kept_bits + w->sender->draft.owed_bits;
    return out->is_full || used > out->bits.capacity ? 0 : out->bits.capacity - used + 1;
}

static inline gti_out begin_entity(const delta_writer *w, gt_entity entity) {
    gti_out out = w->out;
    gti_put_bits(&out, 1, 1);
    gti_put_number(&out, gti_zigzag((int64_t)entity - w->last), GTI_ENTITY_GROUP);
    return out;
}

static inline bool try_entity(delta_writer *w, const gti_known *known, gt_entity entity,
                              bool repeats) {
    gt_net_sender *sender = w->sender;
    gti_draft before = sender->draft;
    size_t entry_count = sender->entries.count;
    gti_out out = begin_entity(w, entity);
    gti_put_known(sender, &out, known, entity, repeats);
    if (room_left(w, &out) == 0) {
        gti_draft_undo(sender, before, entry_count);
        return false;
    }
    gti_draft_log(sender, entity);
    w->unswept_count += known->is_unswept;
    w->out = out;
    return true;
}

static bool try_piece(delta_writer *w, const gti_known *known, gt_entity entity, bool others_wait) {
    gti_out out = begin_entity(w, entity);
    size_t room = room_left(w, &out);
    size_t share = others_wait ? gti_min(room, gti_max(room / 2, SMALLEST_SHARE)) : room;
    if (room == 0 || !gti_put_piece(w->sender, &out, known->more->parcel, entity, share - 1)) {
        return false;
    }
    w->out = out;
    return true;
}

typedef enum turn_outcome {
    TURN_WRITTEN,
    TURN_PASSED,
    TURN_HAS_NO_ROOM
} turn_outcome;

/* Only one that would not fit on its own becomes a parcel. Any other is first in a later delta. */
static GTI_NOINLINE turn_outcome take_hard_turn(delta_writer *w, gti_known *known,
                                                gt_entity entity) {
    gt_net_sender *sender = w->sender;
    size_t entry_count = sender->entries.count;
    if (!known->more || !known->more->parcel) {
        if (known->more && try_entity(w, known, entity, false)) {
            return TURN_WRITTEN;
        }
        if (w->written[0] + w->written[1] > 0) {
            return TURN_HAS_NO_ROOM;
        }
        if (!known->is_alive) {
            if (known->more) {
                known->more->unheard.count = 0;
            }
            return try_entity(w, known, entity, false) ? TURN_WRITTEN : TURN_HAS_NO_ROOM;
        }
        if (sender->parcel_count >= MOST_PARCELS) {
            return TURN_PASSED;
        }
        sender->draft.failed = !gti_parcel_make(sender, known, entity);
    }
    if (!sender->draft.failed && try_piece(w, known, entity, sender->changed_count > 1)) {
        return TURN_WRITTEN;
    }
    sender->entries.count = entry_count;
    gti_parcel_drop_unsent(sender, known);
    return TURN_HAS_NO_ROOM;
}

static void take_turns(delta_writer *w, size_t list) {
    gt_net_sender *sender = w->sender;
    const gt_allocator *allocator = gti_world_allocator(sender->world);
    gti_turns *turns = &sender->turns[list];
    size_t first_taken = sender->taken.count;
    gti_turns_compact(turns);
    while (gti_turns_count(turns) > 0 && !sender->draft.failed) {
        gti_turn turn = gti_turns_take(turns);
        gti_known *known = gti_known_of(sender, turn.entity);
        if (known->changed_since == 0 || known->is_owned != list) {
            gti_known_leave_turns(sender, known, turn.entity, list);
            continue;
        }
        sender->draft.failed =
            !GTI_RESERVE(allocator, &sender->taken, 1) ||
            !GTI_RESERVE(allocator, &turns->turns, sender->taken.count - first_taken + 2);
        turn_outcome outcome =
            sender->draft.failed ? TURN_HAS_NO_ROOM
            : !(known->more && known->more->parcel) && try_entity(w, known, turn.entity, true)
                ? TURN_WRITTEN
                : take_hard_turn(w, known, turn.entity);
        if (outcome == TURN_HAS_NO_ROOM) {
            gti_turns_put_back(turns, turn);
            w->is_full = true;
            break;
        }
        sender->taken.items[sender->taken.count++] = turn;
        w->written[list] += outcome == TURN_WRITTEN;
        w->last = outcome == TURN_WRITTEN ? turn.entity : w->last;
    }
    w->taken_ends[list] = sender->taken.count;
}

/* Those that were taken are unacknowledged, so they go to the back, or else back where they were.
 */
static void give_turns_back(const delta_writer *w, size_t list, size_t first, bool was_sent) {
    gt_net_sender *sender = w->sender;
    gti_turns *turns = &sender->turns[list];
    const gti_turn *taken = sender->taken.items;
    for (size_t i = w->taken_ends[list]; !was_sent && i > first; i--) {
        gti_turns_put_back(turns, taken[i - 1]);
        gti_parcel_drop_unsent(sender, gti_known_of(sender, taken[i - 1].entity));
    }
    for (size_t i = first; was_sent && i < w->taken_ends[list]; i++) {
        gt_entity entity = taken[i].entity;
        bool has_priority = turns->is_heap && gti_known_of(sender, entity)->is_alive;
        turns->now = turns->is_heap && taken[i].when > turns->now ? taken[i].when : turns->now;
        gti_turns_add(turns, entity,
                      has_priority ? sender->desc.priority(entity, sender->desc.user) : 1);
    }
}

static void commit_delta(delta_writer *w) {
    gt_net_sender *sender = w->sender;
    w->logged.sequence = ++sender->sequence;
    w->logged.version = sender->version;
    w->logged.entry_count = sender->entries.count - sender->draft.first_entry;
    sender->log.items[sender->log.count++] = w->logged;
    for (size_t i = sender->draft.first_entry; i < sender->entries.count; i++) {
        uint32_t entry = sender->entries.items[i];
        uint32_t kind = entry & GTI_LOGGED_KINDS;
        if (kind == 0) {
            gti_known_of(sender, entry)->written_in = sender->sequence;
        } else if (kind == GTI_LOGGED_TAG) {
            gti_link_count(sender->link, (uint16_t)entry);
        } else if (kind == GTI_LOGGED_PIECE) {
            gti_note_piece(sender, &sender->entries.items[i], false);
            i += 3;
        }
    }
    sender->others_go_first = !sender->others_go_first && w->written[GTI_OTHERS_TURNS] == 0 &&
                              gti_turns_count(&sender->turns[GTI_OTHERS_TURNS]) > 0;
    if (sender->sequence > LOGGED_DELTAS) {
        gti_sender_trim_log(sender, sender->sequence - LOGGED_DELTAS);
    }
}

static void put_notes(delta_writer *w) {
    gt_net_sender *sender = w->sender;
    gti_put_bits(&w->out, 0, 1);
    gti_put_owed_notes(sender, &w->out);
    put_input_notes(w, &w->out);
    if (sender->sweep != 0 && w->unswept_count == sender->unswept_count) {
        gti_out longer = w->out;
        put_sweep_note(sender, &longer);
        if (!longer.is_full && longer.bits.capacity - longer.bits.position > GTI_SMALL_GROUP) {
            w->out = longer;
            w->logged.sweep = sender->sweep;
        }
    }
    gti_put_number(&w->out, GTI_NOTE_END, GTI_SMALL_GROUP);
}

gt_status gt_net_sender_write(gt_net_sender *sender, gt_bit_writer *writer, gt_error *error) {
    if (sender->sequence == UINT32_MAX - 1) {
        return gti_fail(error, GT_ERROR_LIMIT, "a sender's limit is 2^32 deltas; make a new one");
    }
    if (!gti_sender_catch_up(sender) ||
        !GTI_RESERVE(gti_world_allocator(sender->world), &sender->log, 1)) {
        return gti_fail_memory(error);
    }
    delta_writer w = {.sender = sender, .out = gti_out_at(writer)};
    size_t first = sender->others_go_first ? GTI_OTHERS_TURNS : GTI_OWNED_TURNS;
    gti_draft_begin(sender);
    sender->taken.count = 0;
    gti_put_number(&w.out, sender->connection, GTI_SMALL_GROUP);
    gti_put_bits(&w.out, sender->is_established, 1);
    gti_put_number(&w.out, sender->sequence + 1, GTI_BYTE_GROUP);
    plan_notes(&w);
    take_turns(&w, first);
    take_turns(&w, 1 - first);
    put_notes(&w);
    w.out.is_full = w.out.is_full || (w.is_full && w.written[0] + w.written[1] == 0);
    gt_status status = sender->draft.failed ? gti_fail_memory(error)
                                            : gti_out_close(&w.out, writer, "delta", error);
    bool was_sent = status == GT_OK && writer->data;
    if (was_sent) {
        commit_delta(&w);
    } else {
        sender->entries.count = sender->draft.first_entry;
    }
    give_turns_back(&w, first, 0, was_sent);
    give_turns_back(&w, 1 - first, w.taken_ends[first], was_sent);
    return status;
}
