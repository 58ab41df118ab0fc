/* Reading acknowledgements. Nothing in one is trusted, and it is read whole before it is used. */
#include "net/server/sender.h"

/* In microseconds. */
enum {
    LEAD_WINDOW = 2000000,
    WIDEST_MARGIN = 150000,
    LEAD_SLACK = 20000 /* a lead that is too long by less is left */
};

typedef struct ack_head {
    uint32_t connection; /* or 0 if the client has had no delta */
    bool is_established; /* it has had one that said so */
    gti_ack deltas;
    bool has_time;
    gt_time time;
} ack_head;

void gti_sender_trim_log(gt_net_sender *sender, uint32_t sequence) {
    while (sender->log_start < sender->log.count &&
           sender->log.items[sender->log_start].sequence <= sequence) {
        sender->entries_start += sender->log.items[sender->log_start++].entry_count;
    }
    if (sender->log_start > 0 && sender->log_start * 2 >= sender->log.count) {
        sender->log.count -= sender->log_start;
        sender->entries.count -= sender->entries_start;
        memmove(sender->log.items, sender->log.items + sender->log_start,
                sender->log.count * sizeof(gti_logged));
        if (sender->entries.count > 0) {
            memmove(sender->entries.items, sender->entries.items + sender->entries_start,
                    sender->entries.count * sizeof(uint32_t));
        }
        sender->log_start = sender->entries_start = 0;
    }
}

static void confirm_notes(gt_net_sender *sender, const gti_logged *logged) {
    sender->sweep = logged->sweep == sender->sweep ? 0 : sender->sweep;
    sender->lead.acked_serial = (uint32_t)gti_max(sender->lead.acked_serial, logged->lead_serial);
    if (logged->reported > sender->acked_confirmed) {
        size_t staying = 0;
        sender->acked_confirmed = logged->reported;
        for (size_t i = 0; i < sender->results.count; i++) {
            sender->results.items[staying] = sender->results.items[i];
            staying += sender->results.items[i].number > logged->reported;
        }
        sender->results.count = staying;
    }
}

static void confirm_delta(gt_net_sender *sender, const gti_logged *logged, size_t first_entry) {
    for (size_t i = first_entry; i < first_entry + logged->entry_count; i++) {
        uint32_t entry = sender->entries.items[i];
        if (i + GTI_PREFETCH_AHEAD < first_entry + logged->entry_count) {
            gti_known_prefetch(sender, sender->entries.items[i + GTI_PREFETCH_AHEAD]);
        }
        uint32_t kind = entry & GTI_LOGGED_KINDS;
        gti_known *known = kind == 0 ? gti_known_of(sender, entry) : NULL;
        if (known && logged->sequence >= known->life) {
            gti_known_confirm(sender, known, logged->sequence, logged->version);
        } else if (kind == GTI_LOGGED_NAME) {
            sender->names.items[(entry & ~GTI_LOGGED_KINDS) - 1].is_acked = true;
        } else if (kind == GTI_LOGGED_PIECE) {
            gti_note_piece(sender, &sender->entries.items[i], true);
            i += 3;
        }
    }
    confirm_notes(sender, logged);
}

static void confirm_deltas(gt_net_sender *sender, gti_ack ack) {
    size_t first_entry = sender->entries_start;
    for (size_t i = sender->log_start;
         i < sender->log.count && sender->log.items[i].sequence <= ack.newest; i++) {
        const gti_logged *logged = &sender->log.items[i];
        uint32_t age = ack.newest - logged->sequence;
        if (age == 0 || (age <= 64 && ack.earlier >> (age - 1) & 1)) {
            confirm_delta(sender, logged, first_entry);
        }
        first_entry += logged->entry_count;
    }
    gti_sender_trim_log(sender, ack.newest);
}

/* The earliest input that comes with an acknowledgement was made just after the last one that
 * arrived. So the lead that it needed covers the trip, a frame, jitter and loss. */
static void measure_lead(gt_net_sender *sender, gt_time client_time) {
    gti_lead *lead = &sender->lead;
    if (lead->is_known && client_time < lead->client_time) {
        return;
    }
    gt_time needed = sender->time - (lead->is_known ? lead->client_time : client_time);
    gt_time widest = sender->time - client_time + WIDEST_MARGIN;
    if (!lead->is_known || sender->time - lead->since > LEAD_WINDOW) {
        lead->most[1] = lead->is_known ? lead->most[0] : needed;
        lead->most[0] = needed;
        lead->since = sender->time;
    }
    lead->most[0] = needed > lead->most[0] ? needed : lead->most[0];
    for (size_t i = 0; i < 2; i++) {
        lead->most[i] = lead->most[i] < widest ? lead->most[i] : widest;
    }
    gt_time value = lead->most[0] > lead->most[1] ? lead->most[0] : lead->most[1];
    if (lead->serial == 0 || value > lead->value || value < lead->value - LEAD_SLACK) {
        lead->value = value;
        lead->serial += lead->serial < UINT32_MAX;
    }
    lead->is_known = true;
    lead->client_time = client_time;
}

/* With a `sender`, it holds the inputs. */
static void read_ack_notes(gti_in *in, ack_head *head, gt_net_sender *sender) {
    for (uint64_t kind; (kind = gti_get_number(in, GTI_SMALL_GROUP, UINT32_MAX)) != GTI_NOTE_END;) {
        gti_in note = gti_get_sized(in);
        gti_input input;
        if (kind == GTI_NOTE_TIME) {
            head->has_time = true;
            head->time = (gt_time)gti_get_number(&note, GTI_BYTE_GROUP, GTI_LAST_NET_TIME);
        } else if (kind == GTI_NOTE_INPUT) {
            gti_get_input(&note, &input);
        } else {
            continue;
        }
        gti_end_sized(in, &note);
        if (sender && kind == GTI_NOTE_INPUT) {
            gti_sender_hold(sender, &input);
        }
    }
}

/* The first exchange is a handshake. A client that follows another sender with a number as high as
 * this one's, as of a server before its restart, is outbid. */
static bool is_for_this_connection(gt_net_sender *sender, const ack_head *head) {
    bool is_anothers = head->connection > sender->connection ||
                       (head->connection == sender->connection &&
                        (head->is_established || head->deltas.newest > sender->sequence));
    if (!sender->is_established && is_anothers && head->connection < UINT32_MAX) {
        sender->connection = head->connection + 1;
        gti_sender_trim_log(sender, sender->sequence);
    }
    return head->connection == sender->connection && (sender->is_established || !is_anothers);
}

gt_status gt_net_sender_read_ack(gt_net_sender *sender, gt_bit_reader *reader, gt_error *error) {
    gti_in in = gti_in_at(reader);
    ack_head head = {.connection = gti_get_count(&in, GTI_SMALL_GROUP, UINT32_MAX)};
    head.is_established = gti_get_bits(&in, 1);
    head.deltas.newest = gti_get_count(&in, GTI_BYTE_GROUP, UINT32_MAX);
    head.deltas.earlier = gti_get_bits(&in, 1) ? UINT64_MAX : gti_get_bits(&in, 64);
    gti_in_expect(&in,
                  !sender->is_established || head.connection != sender->connection ||
                      head.deltas.newest <= sender->sequence,
                  "it acknowledges a delta that was never sent");
    gti_in notes = in;
    read_ack_notes(&in, &head, NULL);
    gt_bit_reader tokens = in.bits;
    gti_link_skip_token_acks(sender->link, &in);
    gt_status status = gti_in_close(&in, NULL, "acknowledgement", error);
    bool is_ours = status == GT_OK && is_for_this_connection(sender, &head);
    status = is_ours ? gt_net_read_token_acks(sender->link, &tokens, error) : status;
    if (status != GT_OK) {
        return status;
    }
    reader->position = in.bits.position;
    gti_sender_tell_time(sender);
    if (head.has_time && (is_ours || (head.connection == 0 && !sender->is_established))) {
        /* What came before may have been an earlier receiver's. */
        sender->lead.is_known = sender->lead.is_known &&
                                (sender->is_established || head.time >= sender->lead.client_time);
        measure_lead(sender, head.time);
    }
    if (!is_ours) {
        return GT_OK;
    }
    sender->is_established = sender->is_established || head.deltas.newest > 0;
    /* The inputs go first, while the books still have who the client saw. */
    read_ack_notes(&notes, &head, sender);
    confirm_deltas(sender, head.deltas);
    sender->stalled_acks++;
    return sender->next_input < sender->inputs.count ? gti_sender_run_inputs(sender, error) : GT_OK;
}
