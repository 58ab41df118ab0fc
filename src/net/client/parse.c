/* Reading a delta's bits into staged entities. Only names and pieces are kept so far, and both can
 * be taken back. */
#include "base/sort.h"
#include "net/client/receiver.h"

typedef struct delta_reader {
    gt_net_receiver *receiver;
    gti_connection *connection; /* or NULL if it is only passed over */
    bool lacks_memory;
} delta_reader;

static bool has_room(delta_reader *r, gti_in *in, bool has_memory) {
    r->lacks_memory = r->lacks_memory || (!has_memory && !in->fault);
    return gti_in_expect(in, has_memory, "out of memory");
}

static void keep_bits(delta_reader *r, gti_in *in, gti_in body, gti_told_item *item) {
    size_t size = gti_in_left(&body);
    uint8_t *bits = size > 0 && gti_in_expect(in, size < UINT32_MAX - 8, "a record is too long")
                        ? gti_pool_take(&r->receiver->world->pool, (size + 7) / 8)
                        : NULL;
    if (size > 0 && has_room(r, in, bits != NULL) && bits) {
        item->bits = bits;
        item->size = (uint32_t)size;
        while (gti_in_left(&body) > 0) {
            *bits++ = (uint8_t)gti_get_bits(&body, (unsigned)gti_min(gti_in_left(&body), 8));
        }
    }
}

/* Returns whether it is of a kind that this release knows. */
static bool read_other(delta_reader *r, gti_in *in, gti_told_item *item) {
    uint32_t kind = gti_get_count(in, GTI_SMALL_GROUP, UINT32_MAX);
    item->kind = (uint8_t)kind;
    item->id = gti_get_count(in, GTI_SMALL_GROUP, UINT32_MAX);
    item->presence = (uint8_t)gti_get_bits(in, 2);
    gti_in body =
        item->presence < GTI_REMOVED_EARLY ? gti_get_sized(in) : (gti_in){{NULL, 0, 0}, NULL, 0};
    if (kind >= GTI_ITEM_KINDS ||
        !gti_in_expect(in, kind > GTI_ITEM_VALUE && (item->id != 0) == (kind >= GTI_ITEM_EFFECT),
                       "a record's number does not fit its kind")) {
        return false;
    }
    if (r->connection) {
        keep_bits(r, in, body, item);
    }
    return true;
}

static int compare_told_items(const void *a, const void *b, const void *context) {
    (void)context;
    const gti_told_item *x = a;
    const gti_told_item *y = b;
    return x->kind >= GTI_ITEM_CUE && y->kind >= GTI_ITEM_CUE
               ? (x->id > y->id) - (x->id < y->id)
               : gti_compare_keys(x->kind, x->id, y->kind, y->id);
}

static void read_items(delta_reader *r, gti_in *in, gti_staged *staged) {
    gt_net_receiver *receiver = r->receiver;
    gti_told_items *items = &receiver->staged_items;
    staged->first = items->count;
    for (uint64_t head;
         (head = gti_get_bits(in, 2)) != GTI_HEAD_END &&
         has_room(r, in,
                  !r->connection || GTI_RESERVE(gti_world_allocator(receiver->world), items, 1));) {
        gti_told_item item = {.sequence = staged->sequence};
        bool is_present = true;
        if (head == GTI_HEAD_TAG) {
            item.id = gti_get_tag_key(receiver->link, in);
            item.small = gti_get_number(in, GTI_TINY_GROUP, GT_MAX_COUNT);
            is_present = item.small > 0;
        } else if (head == GTI_HEAD_VALUE) {
            item.kind = GTI_ITEM_VALUE;
            item.id = gti_get_number(in, GTI_NAME_GROUP, UINT32_MAX);
            is_present = gti_get_value(in, &item.small);
        } else if (!read_other(r, in, &item)) {
            continue;
        }
        item.presence = is_present ? item.presence : GTI_REMOVED_EARLY;
        if (r->connection) {
            items->items[items->count++] = item;
        }
    }
    staged->count = items->count - staged->first;
    if (staged->count > 1) {
        gti_sort(items->items + staged->first, staged->count, sizeof(gti_told_item),
                 compare_told_items, NULL);
    }
    for (size_t i = staged->first + 1; i < items->count; i++) {
        gti_in_expect(in, compare_told_items(&items->items[i - 1], &items->items[i], NULL) != 0,
                      "an entity has one record twice");
    }
}

static void read_news(delta_reader *r, gti_in *in, gti_staged *staged) {
    if (staged->news != GTI_NEWS_CHANGED) {
        staged->life = staged->sequence - gti_get_count(in, GTI_SMALL_GROUP, staged->sequence - 1);
    }
    staged->is_owned = staged->news == GTI_NEWS_WHOLE && gti_get_bits(in, 1);
    read_items(r, in, staged);
}

static void read_result(delta_reader *r, gti_in *in, gti_in *note) {
    gti_told_result result = {.number = gti_get_count(note, GTI_BYTE_GROUP, UINT32_MAX)};
    result.refusals = gti_get_count(note, GTI_BYTE_GROUP, UINT32_MAX);
    result.lateness = (gt_time)gti_get_number(note, GTI_BYTE_GROUP, GTI_LAST_NET_TIME);
    has_room(r, in,
             GTI_PUSH(gti_world_allocator(r->receiver->world), &r->receiver->results, result));
}

static void read_notes(delta_reader *r, gti_in *in, gti_notes *notes) {
    for (uint64_t kind; (kind = gti_get_number(in, GTI_SMALL_GROUP, UINT32_MAX)) != GTI_NOTE_END;) {
        gti_in note = gti_get_sized(in);
        if (!r->connection || kind > GTI_NOTE_SWEEP) {
            continue;
        }
        if (kind == GTI_NOTE_NAME) {
            has_room(r, in, gti_learn_name(r->receiver->world, r->connection, &note));
        } else if (kind == GTI_NOTE_TIME) {
            notes->has_time = true;
            notes->time = (gt_time)gti_get_number(&note, GTI_BYTE_GROUP, GTI_LAST_NET_TIME);
        } else if (kind == GTI_NOTE_CONFIRMED) {
            notes->confirmed = gti_get_count(&note, GTI_BYTE_GROUP, UINT32_MAX);
            notes->reported = gti_get_count(&note, GTI_BYTE_GROUP, notes->confirmed);
        } else if (kind == GTI_NOTE_RESULT) {
            read_result(r, in, &note);
        } else if (kind == GTI_NOTE_LEAD) {
            notes->has_lead = true;
            notes->lead = gti_get_signed(&note, GTI_BYTE_GROUP, 2 * GTI_LAST_NET_TIME);
        } else {
            notes->sweep = gti_get_count(&note, GTI_BYTE_GROUP, UINT32_MAX);
        }
        gti_end_sized(in, &note);
    }
}

static void read_parcel(delta_reader *r, gti_in *in, gti_staged *staged) {
    const gt_allocator *allocator = gti_world_allocator(r->receiver->world);
    const gti_open_parcel *parcel = staged->parcel;
    size_t size = parcel->cell_count * (size_t)(GTI_CELL_BITS / 8);
    uint8_t *bytes = gti_alloc(allocator, size);
    if (has_room(r, in, bytes != NULL) && bytes) {
        for (const gti_cell *cell = parcel->cells.items;
             cell < parcel->cells.items + parcel->cell_count; cell++) {
            for (size_t i = 0; i < GTI_CELL_BITS / 8; i++) {
                bytes[cell->place * (size_t)(GTI_CELL_BITS / 8) + i] =
                    (uint8_t)(cell->bits >> 8 * i);
            }
        }
        gti_in whole = {{bytes, size * 8, 0}, NULL, 0};
        staged->is_from_parcel = true;
        staged->news = (gti_news)gti_get_bits(&whole, 2);
        gti_in_expect(&whole, staged->news != GTI_NEWS_PIECE, "a parcel holds a piece");
        read_news(r, &whole, staged);
        read_notes(r, &whole, &staged->notes);
        gti_in_expect(in, !whole.fault, whole.fault);
    }
    gti_free(allocator, bytes, size);
}

/* Its parcel, or NULL for a piece that is not needed. */
static gti_open_parcel *parcel_for(delta_reader *r, gti_in *in, gti_staged *staged,
                                   uint32_t cell_count) {
    gt_world *world = r->receiver->world;
    const gti_told *told = gti_told_of(r->connection, staged->remote);
    if (!r->connection || in->fault || (told && told->sequence >= staged->sequence)) {
        return NULL;
    }
    gti_open_parcel *parcel = gti_map_get_pointer(&r->connection->parcels, staged->remote);
    if (parcel && parcel->sequence == staged->sequence) {
        staged->cells_before = parcel->cells.count;
        return gti_in_expect(in, parcel->cell_count == cell_count, "a parcel changes its size")
                   ? parcel
                   : NULL;
    }
    parcel = gti_pool_take(&world->pool, sizeof *parcel);
    if (has_room(r, in, parcel != NULL) && parcel) {
        *parcel = (gti_open_parcel){staged->sequence, cell_count, .places = {0}};
        staged->is_new_parcel = true;
    }
    return parcel;
}

static void read_piece(delta_reader *r, gti_in *in, gti_staged *staged) {
    const gt_allocator *allocator = gti_world_allocator(r->receiver->world);
    staged->sequence -= gti_get_count(in, GTI_SMALL_GROUP, staged->sequence - 1);
    uint32_t cell_count = gti_get_count(in, GTI_BYTE_GROUP, GTI_MOST_CELLS);
    gti_cell cell = {.place = gti_get_count(in, GTI_BYTE_GROUP, cell_count)};
    uint32_t end = cell.place + gti_get_count(in, GTI_BYTE_GROUP, cell_count - cell.place);
    gti_in_expect(in, end > cell.place, "a piece is empty");
    gti_open_parcel *parcel = staged->parcel = parcel_for(r, in, staged, cell_count);
    for (; cell.place < end && !in->fault; cell.place++) {
        cell.bits = gti_get_bits(in, GTI_CELL_BITS);
        if (parcel && gti_map_get(&parcel->places, cell.place) == 0 &&
            has_room(r, in,
                     GTI_RESERVE(allocator, &parcel->cells, 1) &&
                         gti_map_put(allocator, &parcel->places, cell.place, 1))) {
            parcel->cells.items[parcel->cells.count++] = cell;
        }
    }
    if (parcel && !in->fault && parcel->cells.count == cell_count) {
        read_parcel(r, in, staged);
    }
}

bool gti_stage_delta(gt_net_receiver *receiver, gti_connection *connection, gti_in *in,
                     uint32_t sequence, gti_notes *notes) {
    const gt_allocator *allocator = gti_world_allocator(receiver->world);
    delta_reader r = {receiver, connection, false};
    for (gt_entity remote = 0; gti_get_bits(in, 1);) {
        remote += (gt_entity)gti_get_signed(in, GTI_ENTITY_GROUP, GT_MAX_ENTITIES);
        gti_staged staged = {.remote = remote, .local = GT_ENTITY_NONE, .sequence = sequence};
        if (!gti_in_expect(in, remote < GT_MAX_ENTITIES, "an entity is past the limit") ||
            !gti_in_expect(in, gti_map_get(&receiver->touched, remote) == 0,
                           "it names an entity twice") ||
            !has_room(&r, in,
                      !connection || (GTI_RESERVE(allocator, &receiver->staged, 1) &&
                                      gti_map_reserve(allocator, &receiver->touched, 1)))) {
            break;
        }
        staged.news = (gti_news)gti_get_bits(in, 2);
        (staged.news == GTI_NEWS_PIECE ? read_piece : read_news)(&r, in, &staged);
        if (connection) {
            receiver->staged.items[receiver->staged.count++] = staged;
            gti_map_put(allocator, &receiver->touched, remote, receiver->staged.count);
        }
    }
    read_notes(&r, in, notes);
    gti_view *view = &gti_client_of(receiver->world)->view;
    for (size_t i = 0; i < receiver->staged.count && !in->fault; i++) {
        const gti_staged *staged = &receiver->staged.items[i];
        gti_in_expect(in,
                      staged->news != GTI_NEWS_CHANGED || gti_told_of(connection, staged->remote),
                      "it changes an entity that was never born");
        gti_view_clear(view);
        if (staged->count > 0) {
            gti_decode_told(receiver, connection, staged->remote,
                            receiver->staged_items.items + staged->first, staged->count, view, in);
            has_room(&r, in, !view->bodies.failed);
        }
    }
    return !r.lacks_memory;
}
