/* Applying deltas. One is read whole, into new books and a plan, before anything changes. */
#include "net/delta.h"
#include "net/served.h"

typedef struct told_count {
    uint32_t id; /* as gti_link_get gives it */
    uint16_t count;
} told_count;

/* What the server has said of one of its entities. */
typedef struct told_entity {
    GTI_ARRAY(told_count) counts; /* these two are from the world's pool */
    gti_extra_list extras;
    const struct told_entity *old; /* while it is staged: the books of the same life, or NULL */
    gt_entity remote;
    gt_entity local;
    uint32_t birth; /* of the local record that holds these counts */
    uint32_t life;
    bool is_gone;
} told_entity;

struct gt_net_receiver {
    gt_world *world;
    gt_net_link *link;
    gt_net_receiver_desc desc;
    gti_map books; /* from a remote entity to its told_entity */
    gti_ack received;
    /* Scratch for one delta. */
    GTI_ARRAY(told_entity *) staged;
    gti_map touched; /* remote entities, and local ones with bit 32 set */
    gti_plan plan;
};

/* What a reading of a delta is for. */
typedef enum reading_pass {
    PASS_SKIP,
    PASS_STAGE,
    PASS_ACCEPT
} reading_pass;

#define LOCAL_KEY(entity) ((uint64_t)1 << 32 | (entity))

gt_net_receiver *gt_net_receiver_create(gt_world *world, gt_net_link *link,
                                        const gt_net_receiver_desc *desc, gt_error *error) {
    gt_net_receiver_desc options;
    if (GTI_DESC_READ(gt_net_receiver_desc, &options, desc, error) != GT_OK ||
        gti_check_link(world, link, error) != GT_OK) {
        return NULL;
    }
    gt_net_receiver *receiver = gti_alloc(&world->registry->allocator, sizeof *receiver);
    if (!receiver) {
        gti_fail_memory(error);
        return NULL;
    }
    world->subsystems[GTI_NET_SUBSYSTEM] = &gti_net_subsystem;
    *receiver = (gt_net_receiver){.world = world, .link = link, .desc = options};
    return receiver;
}

static void free_told(gt_world *world, told_entity *told) {
    if (told) {
        GTI_ARRAY_FREE(&world->pooled, &told->counts);
        GTI_ARRAY_FREE(&world->pooled, &told->extras);
        gti_pool_give(&world->pool, told, sizeof *told);
    }
}

static told_entity *told_in_slot(const gt_net_receiver *receiver, size_t slot) {
    return gti_map_pointer(receiver->books.slots[slot].value);
}

static void close_books(gt_net_receiver *receiver) {
    for (size_t slot = 0; slot < receiver->books.capacity; slot++) {
        free_told(receiver->world, told_in_slot(receiver, slot));
    }
    gti_map_free(&receiver->world->registry->allocator, &receiver->books);
    receiver->received = (gti_ack){0};
    /* The next server may give these tokens other meanings, and must not take them as known. The
     * same one just sends the names again. */
    for (size_t token = 0; token < receiver->link->desc.max_tokens; token++) {
        receiver->link->tokens[token].owes_ack = false;
    }
    receiver->link->owed_acks = 0;
}

void gt_net_receiver_destroy(gt_net_receiver *receiver) {
    if (!receiver) {
        return;
    }
    const gt_allocator *allocator = &receiver->world->registry->allocator;
    gt_net_receiver_desc desc = receiver->desc;
    close_books(receiver);
    GTI_ARRAY_FREE(allocator, &receiver->staged);
    gti_map_free(allocator, &receiver->touched);
    gti_plan_free(receiver->world, &receiver->plan);
    gti_free(allocator, receiver, sizeof *receiver);
    if (desc.release) {
        desc.release(desc.user);
    }
}

/* Whether the world still has the entity that got these counts. The host may have despawned it. */
static bool is_in_world(const gt_world *world, const told_entity *told) {
    const gti_record *record = told ? gti_record_of(world, told->local) : NULL;
    return record && record->birth == told->birth;
}

static void plan_counts(gt_net_receiver *receiver, const told_entity *told, int32_t sign) {
    for (size_t i = 0; i < told->counts.count; i++) {
        told_count count = told->counts.items[i];
        gti_plan_step(receiver->world, &receiver->plan,
                      (gti_change){.id = (uint16_t)count.id, .amount = sign * count.count});
    }
}

static bool set_count(gt_world *world, told_entity *told, told_count count) {
    for (size_t i = 0; i < told->counts.count; i++) {
        if (told->counts.items[i].id == count.id) {
            told->counts.items[i] =
                count.count > 0 ? count : told->counts.items[--told->counts.count];
            return true;
        }
    }
    return count.count == 0 || count.id == 0 || GTI_PUSH(&world->pooled, &told->counts, count);
}

static bool set_extra(gt_world *world, told_entity *told, const gti_extra *extra) {
    for (size_t i = 0; i < told->extras.count; i++) {
        if (told->extras.items[i].slot == extra->slot) {
            told->extras.items[i] =
                extra->size > 0 ? *extra : told->extras.items[--told->extras.count];
            return true;
        }
    }
    return extra->size == 0 || GTI_PUSH(&world->pooled, &told->extras, *extra);
}

/* With no books to put them in, or no effects, they are passed over. */
static bool read_extras(gt_world *world, gti_in *in, told_entity *told) {
    bool keeps = told && world->definitions;
    bool ok = true;
    while (ok && gti_get_bits(in, 1)) {
        gti_extra extra = {.slot = (uint32_t)gti_get_number(in, GTI_SLOT_GROUP, UINT32_MAX)};
        extra.size = (uint8_t)gti_get_bits(in, GTI_EXTRA_SIZE_BITS);
        for (size_t at = 0; at < extra.size; at++) {
            extra.bytes[at] = (uint8_t)gti_get_bits(in, 8);
        }
        if (keeps && extra.size > 0) {
            gti_extra_read(world, &extra, in);
        }
        ok = !keeps || in->fault || set_extra(world, told, &extra);
    }
    return ok;
}

static bool copy_books(gt_world *world, told_entity *told, const told_entity *old) {
    bool ok = GTI_RESERVE(&world->pooled, &told->extras, old->extras.count);
    for (size_t i = 0; ok && i < old->extras.count; i++) {
        told->extras.items[told->extras.count++] = old->extras.items[i];
    }
    for (size_t i = 0; ok && i < old->counts.count; i++) {
        ok = GTI_PUSH(&world->pooled, &told->counts, old->counts.items[i]);
    }
    return ok;
}

/* Starts an entity's new books, from its old ones if it lives on. Returns NULL on failure. */
static told_entity *stage_entity(gt_net_receiver *receiver, gti_in *in, gt_entity remote,
                                 gti_news news, uint32_t life) {
    gt_world *world = receiver->world;
    const gt_allocator *allocator = &world->registry->allocator;
    const told_entity *old = gti_map_get_pointer(&receiver->books, remote);
    if (!gti_in_expect(in, gti_map_get(&receiver->touched, remote) == 0,
                       "it names an entity twice") ||
        !gti_in_expect(in, old || news != GTI_NEWS_CHANGED,
                       "it changes an entity that was never born")) {
        return NULL;
    }
    bool has_room = GTI_RESERVE(allocator, &receiver->staged, 1) &&
                    gti_map_reserve(allocator, &receiver->touched, 2);
    told_entity *told = has_room ? gti_pool_take(&world->pool, sizeof *told) : NULL;
    if (!told) {
        return NULL;
    }
    life = old && news == GTI_NEWS_CHANGED ? old->life : life;
    *told = (told_entity){
        .remote = remote, .local = GT_ENTITY_NONE, .life = life, .is_gone = news == GTI_NEWS_GONE};
    receiver->staged.items[receiver->staged.count++] = told;
    gti_map_put(allocator, &receiver->touched, remote, 1);
    bool lives_on = old && !told->is_gone && old->life == life;
    return !lives_on || copy_books(world, told, old) ? told : NULL;
}

static const gti_extra_list *old_extras(const told_entity *told) {
    return told->old ? &told->old->extras : NULL;
}

static void commit_told(gt_world *world, told_entity *told, bool is_served) {
    gti_served *served = gti_served_reserve(world, told->local, told->counts.count);
    served->birth = is_served ? gti_record_of(world, told->local)->birth : 0;
    for (served->count = 0; served->count < told->counts.count; served->count++) {
        told_count count = told->counts.items[served->count];
        served->items[served->count] = (gti_served_count){(uint16_t)count.id, count.count};
    }
    if (world->definitions) {
        gti_extras_commit(world, told->local, &told->extras, old_extras(told));
    }
}

/* Applies the plan with the staged books, unless `status` is a failure already. */
static gt_status carry_out_plan(gt_net_receiver *receiver, gt_status status, bool is_served) {
    gt_world *world = receiver->world;
    gti_edits edits = gti_plan_edits(&receiver->plan);
    status = status == GT_OK && receiver->plan.failed ? gti_fail_memory(&world->error) : status;
    status = status != GT_OK ? status : gti_edits_stage(world, edits);
    gti_plan_clear(&receiver->plan);
    if (status != GT_OK) {
        return status;
    }
    bool ok = true;
    for (size_t i = 0, staged_count = 0; ok && i < receiver->staged.count; i++) {
        told_entity *told = receiver->staged.items[i];
        ok = told->is_gone ||
             (gti_served_reserve(world, told->local, told->counts.count) &&
              (!world->definitions || gti_extras_stage(world, told->local, &told->extras,
                                                       old_extras(told), &staged_count)));
    }
    (ok ? gti_edits_commit : gti_edits_cancel)(world, edits);
    for (size_t i = 0; i < receiver->staged.count; i++) {
        told_entity *told = receiver->staged.items[i];
        if (!ok) {
            gti_extras_cancel(world, &told->extras);
        } else if (!told->is_gone) {
            commit_told(world, told, is_served);
        }
    }
    return ok ? GT_OK : gti_fail_memory(&world->error);
}

/* Adds the difference between an entity's old and new books to the plan. */
static gt_status plan_entity(gt_net_receiver *receiver, told_entity *told, gt_error *error) {
    gt_world *world = receiver->world;
    const told_entity *old = gti_map_get_pointer(&receiver->books, told->remote);
    old = is_in_world(world, old) ? old : NULL;
    if (!old && told->is_gone) {
        return GT_OK;
    }
    gt_entity local = receiver->desc.map_entity && !old
                          ? receiver->desc.map_entity(told->remote, receiver->desc.user)
                          : told->remote;
    local = old ? old->local : local;
    if (local >= GT_MAX_ENTITIES || gti_map_get(&receiver->touched, LOCAL_KEY(local)) != 0) {
        return gti_fail(error, GT_ERROR_ARGUMENT,
                        "map_entity gave no entity of its own for the server's %u",
                        (unsigned)told->remote);
    }
    told->local = local;
    gti_map_put(&world->registry->allocator, &receiver->touched, LOCAL_KEY(local), 1);
    gti_fate fate = told->is_gone                    ? GTI_DIES
                    : old && old->life != told->life ? GTI_REBORN
                                                     : GTI_LIVES;
    gti_plan_entity(world, &receiver->plan, local, fate);
    plan_counts(receiver, told, 1);
    if (fate != GTI_LIVES) {
        gti_plan_losses(world, &receiver->plan, true);
    } else if (old) {
        plan_counts(receiver, old, -1);
    }
    told->old = fate == GTI_LIVES ? old : NULL;
    return GT_OK;
}

static gt_status read_entity(gt_net_receiver *receiver, gti_in *in, gt_entity remote,
                             reading_pass pass, gt_error *error) {
    gti_news news = (gti_news)gti_get_bits(in, 2);
    bool with_extras = news == GTI_NEWS_WITH_EXTRAS;
    news = with_extras ? (gti_news)gti_get_bits(in, 1) : news;
    uint32_t life =
        news == GTI_NEWS_BORN ? (uint32_t)gti_get_number(in, GTI_LIFE_GROUP, UINT32_MAX) : 0;
    bool stages = !in->fault && pass == PASS_STAGE;
    told_entity *told = stages ? stage_entity(receiver, in, remote, news, life) : NULL;
    bool ok = told || !stages || in->fault;
    while (ok && news != GTI_NEWS_GONE && gti_get_bits(in, 1)) {
        uint32_t id = gti_link_get(receiver->link, in, pass == PASS_ACCEPT);
        uint16_t count = (uint16_t)gti_get_number(in, GTI_COUNT_GROUP, GT_MAX_COUNT);
        ok = !told || set_count(receiver->world, told, (told_count){id, count});
    }
    if (!ok || (with_extras && !read_extras(receiver->world, in, told))) {
        return gti_fail_memory(error);
    }
    return told && !in->fault ? plan_entity(receiver, told, error) : GT_OK;
}

static gt_status read_entities(gt_net_receiver *receiver, gti_in *in, reading_pass pass,
                               gt_error *error) {
    gt_status status = GT_OK;
    for (gt_entity remote = 0; status == GT_OK && gti_get_bits(in, 1);) {
        uint32_t step =
            (uint32_t)gti_get_number(in, GTI_ENTITY_GROUP, 2 * (uint64_t)GT_MAX_ENTITIES);
        remote = step % 2 ? remote - (step + 1) / 2 : remote + step / 2;
        gti_in_expect(in, remote < GT_MAX_ENTITIES, "an entity is past the limit");
        status = read_entity(receiver, in, remote, pass, error);
    }
    return status != GT_OK ? status : gti_in_close(in, NULL, "delta", error);
}

/* Puts the staged books in place of the old ones, or drops them. */
static void settle_staged(gt_net_receiver *receiver, bool keep) {
    gt_world *world = receiver->world;
    for (size_t i = 0; i < receiver->staged.count; i++) {
        told_entity *told = receiver->staged.items[i];
        gti_map_remove(&receiver->touched, told->remote);
        gti_map_remove(&receiver->touched, LOCAL_KEY(told->local));
        if (keep) {
            free_told(world, gti_map_get_pointer(&receiver->books, told->remote));
            gti_map_remove(&receiver->books, told->remote);
        }
        if (keep && !told->is_gone) {
            told->birth = gti_record_of(world, told->local)->birth;
            gti_map_put(&world->registry->allocator, &receiver->books, told->remote,
                        (uintptr_t)told);
        } else {
            free_told(world, told);
        }
    }
    receiver->staged.count = 0;
}

static gt_status check_entity_count(const gt_net_receiver *receiver) {
    size_t count = receiver->books.count;
    for (size_t i = 0; i < receiver->staged.count; i++) {
        const told_entity *told = receiver->staged.items[i];
        count = count + !told->is_gone - (gti_map_get(&receiver->books, told->remote) != 0);
    }
    size_t most = receiver->desc.max_entities;
    return most == 0 || count <= most
               ? GT_OK
               : gti_fail(&receiver->world->error, GT_ERROR_LIMIT,
                          "the delta would bring %zu entities; max_entities is %zu", count, most);
}

static gt_status apply_delta(gt_net_receiver *receiver, gti_in *in, uint32_t sequence) {
    gt_world *world = receiver->world;
    gti_in again = *in;
    gt_status status = read_entities(receiver, in, PASS_STAGE, &world->error);
    status = status != GT_OK ? status : check_entity_count(receiver);
    receiver->plan.failed =
        receiver->plan.failed ||
        (status == GT_OK &&
         !gti_map_reserve(&world->registry->allocator, &receiver->books, receiver->staged.count));
    status = carry_out_plan(receiver, status, true);
    settle_staged(receiver, status == GT_OK);
    if (status != GT_OK) {
        return status;
    }
    gti_ack *received = &receiver->received;
    uint32_t gap = sequence - received->newest;
    /* The deltas before the first count as received, which keeps early acknowledgements short. */
    uint64_t earlier = received->newest > 0 ? received->earlier << 1 | 1 : UINT64_MAX;
    *received = (gti_ack){sequence, gap <= 64 ? earlier << (gap - 1) : 0};
    return gti_link_needs_accepting(receiver->link)
               ? read_entities(receiver, &again, PASS_ACCEPT, NULL)
               : GT_OK;
}

/* Delivers the events. Their callbacks may even destroy the receiver. */
static gt_status finish_call(gt_world *world, gt_status status, gt_error *error) {
    status = gti_world_leave(world, status);
    if (status != GT_OK && error) {
        *error = world->error;
    }
    return status;
}

gt_status gt_net_receiver_read(gt_net_receiver *receiver, gt_bit_reader *reader, gt_error *error) {
    gt_world *world = receiver->world;
    gti_in in = gti_in_at(reader);
    uint32_t sequence = (uint32_t)gti_get_number(&in, GTI_SEQUENCE_GROUP, UINT32_MAX);
    gti_in_expect(&in, sequence > 0, "its sequence number is 0");
    gti_world_enter(world);
    gt_status status = sequence > receiver->received.newest
                           ? apply_delta(receiver, &in, sequence)
                           : read_entities(receiver, &in, PASS_SKIP, &world->error);
    if (status == GT_OK) {
        reader->position = in.bits.position;
    }
    return finish_call(world, status, error);
}

gt_status gt_net_receiver_write_ack(gt_net_receiver *receiver, gt_bit_writer *writer,
                                    gt_error *error) {
    gti_out out = gti_out_at(writer);
    bool has_all = receiver->received.earlier == UINT64_MAX || receiver->received.newest == 0;
    gti_put_number(&out, receiver->received.newest, GTI_SEQUENCE_GROUP);
    gti_put_bits(&out, has_all, 1);
    if (!has_all) {
        gti_put_bits(&out, receiver->received.earlier, 64);
    }
    gt_status status = gti_out_close(&out, NULL, "acknowledgement", error);
    status = status != GT_OK ? status : gt_net_write_token_acks(receiver->link, &out.bits, error);
    writer->position = status == GT_OK ? out.bits.position : writer->position;
    return status;
}

gt_status gt_net_receiver_withdraw(gt_net_receiver *receiver, gt_error *error) {
    gt_world *world = receiver->world;
    for (size_t slot = 0; slot < receiver->books.capacity; slot++) {
        const told_entity *told = told_in_slot(receiver, slot);
        if (!is_in_world(world, told)) {
            continue;
        }
        told_entity *nothing = GTI_RESERVE(&world->registry->allocator, &receiver->staged, 1)
                                   ? gti_pool_take(&world->pool, sizeof *nothing)
                                   : NULL;
        receiver->plan.failed = receiver->plan.failed || !nothing;
        if (nothing) {
            *nothing = (told_entity){.old = told, .remote = told->remote, .local = told->local};
            receiver->staged.items[receiver->staged.count++] = nothing;
        }
        gti_plan_entity(world, &receiver->plan, told->local, GTI_LIVES);
        plan_counts(receiver, told, -1);
    }
    gti_world_enter(world);
    gt_status status = carry_out_plan(receiver, GT_OK, false);
    settle_staged(receiver, false);
    if (status == GT_OK) {
        close_books(receiver);
    }
    return finish_call(world, status, error);
}
