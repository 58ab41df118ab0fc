/* Deltas against a model, over channels that lose, repeat and reorder in both directions.
 *
 * The model keeps what the server held at each write. After a delta, each entity on the client must
 * be as it was at some write, never going back, and with room in the packet, at that write. */
#include "peer.h"

enum {
    ENTITIES = 10,
    TAGS = 6,
    CLIENTS = 3,
    FRAMES = 250
};

static const char *const names[TAGS] = {"A", "A.B", "A.C", "D", "E", "E.F"};
static const gt_entity indices[ENTITIES] = {0, 1, 2, 3, 31, 32, 700, 4096, 70000, 70001};

typedef struct entity_state {
    uint32_t is_alive;
    uint32_t counts[TAGS];
} entity_state;

typedef struct client {
    peer *p;
    peer end; /* The server's link and sender for it. */
    channel deltas;
    channel acks;
    size_t packet_bits;
    gt_entity offset;
    bool has_filter;
    bool hides[ENTITIES];
    entity_state written[FRAMES + 1][ENTITIES];
    size_t write_count;
    size_t newest;
    size_t shown_write[ENTITIES];
    entity_state told[ENTITIES];
    uint32_t local[ENTITIES][TAGS];
    uint32_t heard[ENTITIES][TAGS];
} client;

typedef struct game {
    test_random random;
    gt_net_mode mode;
    peer *server;
    entity_state state[ENTITIES];
    client clients[CLIENTS];
} game;

static size_t slot_of(gt_entity entity) {
    size_t slot = 0;
    while (slot < ENTITIES - 1 && indices[slot] != entity) {
        slot++;
    }
    assert_int_equal(indices[slot], entity);
    return slot;
}

static bool is_relevant(gt_entity entity, void *c) {
    return !((client *)c)->hides[slot_of(entity)];
}

static gt_entity map_entity(gt_entity remote, void *c) {
    return remote + ((client *)c)->offset;
}

static void hear(const gt_tag_event *event, void *user) {
    client *c = user;
    for (size_t t = 0; t < TAGS; t++) {
        if (event->tag.id == tag(&c->p->s, names[t]).id) {
            uint32_t *heard = &c->heard[slot_of(event->entity - c->offset)][t];
            assert_int_equal(event->previous_count, *heard);
            assert_int_not_equal(event->count, *heard);
            *heard = event->count;
        }
    }
}

static void join(game *g, client *c) {
    gt_net_link_desc link =
        GT_DESC(gt_net_link_desc, .mode = g->mode, .max_tokens = test_random_below(&g->random, 5));
    c->p = peer_create(g->mode == GT_NET_FAST ? "E.F D A.C A.B" : "E.F D A.C A.B A.A", NULL, &link);
    link.max_tokens = test_random_below(&g->random, 5);
    c->end.link = gt_net_link_create(g->server->table, &link, NULL);
    c->has_filter = test_random_one_in(&g->random, 3);
    c->offset = test_random_one_in(&g->random, 2) ? 5 : 0;
    c->packet_bits = test_random_one_in(&g->random, 2) ? SIZE_MAX
                     : g->mode == GT_NET_FAST          ? 140
                                                       : 320;
    c->end.sender = gt_net_sender_create(
        g->server->s.world, c->end.link,
        &GT_DESC(gt_net_sender_desc, .tags = c->has_filter ? set(&g->server->s, "A, D") : NULL,
                 .is_relevant = is_relevant, .user = c),
        NULL);
    c->p->receiver = gt_net_receiver_create(
        c->p->s.world, c->p->link,
        &GT_DESC(gt_net_receiver_desc, .map_entity = c->offset ? map_entity : NULL, .user = c),
        NULL);
    gt_world_listen(c->p->s.world, GT_ENTITY_ANY, GT_TAG_NONE,
                    &GT_DESC(gt_listen_desc, .any_tag = true, .every_change = true), hear, c, NULL);
}

static void change_server(game *g) {
    size_t slot = test_random_below(&g->random, ENTITIES);
    size_t t = test_random_below(&g->random, TAGS);
    gt_world *world = g->server->s.world;
    entity_state *state = &g->state[slot];
    uint32_t choice = test_random_below(&g->random, 12);
    if (choice < 2) {
        assert_ok(gt_world_despawn(world, indices[slot]));
        *state = (entity_state){.is_alive = choice};
        assert_ok(choice ? gt_world_spawn_at(world, indices[slot]) : GT_OK);
    } else if (state->counts[t] == 0 || (choice < 6 && state->counts[t] < 3)) {
        assert_ok(gt_world_grant(world, indices[slot], tag(&g->server->s, names[t]), 1));
        state->is_alive = 1;
        state->counts[t]++;
    } else {
        assert_ok(gt_world_revoke(world, indices[slot], tag(&g->server->s, names[t]), 1));
        state->counts[t]--;
    }
}

static void change_client(game *g, client *c) {
    size_t slot = test_random_below(&g->random, ENTITIES);
    size_t t = test_random_below(&g->random, TAGS);
    if (test_random_one_in(&g->random, 8)) {
        c->hides[slot] = !c->hides[slot];
        gt_net_sender_refresh(c->end.sender, t == 0 ? GT_ENTITY_ANY : indices[slot]);
    } else if (c->told[slot].is_alive) {
        bool grants = c->local[slot][t] == 0;
        assert_ok((grants ? gt_world_grant : gt_world_revoke)(
            c->p->s.world, indices[slot] + c->offset, tag(&c->p->s, names[t]), 100));
        c->local[slot][t] = grants ? 100 : 0;
    }
}

static entity_state meant_for(const game *g, const client *c, size_t slot) {
    entity_state state = c->hides[slot] ? (entity_state){0} : g->state[slot];
    for (size_t t = 0; t < TAGS; t++) {
        state.counts[t] = c->has_filter && names[t][0] == 'E' ? 0 : state.counts[t];
    }
    return state;
}

/* The server's part of an entity on the client. Local grants are the hundreds, and may only go all
 * together, when the entity does. */
static entity_state observe(client *c, size_t slot) {
    gt_world *world = c->p->s.world;
    gt_entity entity = indices[slot] + c->offset;
    entity_state state = {.is_alive = gt_world_is_alive(world, entity)};
    uint32_t local[TAGS];
    uint32_t any_local = 0;
    for (size_t t = 0; t < TAGS; t++) {
        gt_tag held = tag(&c->p->s, names[t]);
        state.counts[t] = gt_world_count_exact(world, entity, held) % 100;
        local[t] = gt_world_count_exact(world, entity, held) - state.counts[t];
        any_local |= local[t];
        assert_int_equal(c->heard[slot][t], gt_world_count(world, entity, held));
    }
    assert_true(!any_local || memcmp(local, c->local[slot], sizeof local) == 0);
    memcpy(c->local[slot], local, sizeof local);
    return state;
}

static bool is_same(const entity_state *a, const entity_state *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* It follows a small connection's number and a bit. */
static size_t sequence_of(const packet *delta) {
    size_t groups =
        (delta->bytes[0] | (size_t)delta->bytes[1] << 8 | (size_t)delta->bytes[2] << 16) >> 5;
    return groups & 128 ? (groups & 127) + (groups >> 8 & 127) * 128 : groups & 127;
}

/* Whether it is as at a write since the one that it last showed. Only a parcel is ever older than
 * the delta that brings it. */
static bool is_as_written(client *c, size_t slot, const entity_state *now, size_t sequence) {
    size_t write = c->packet_bits == SIZE_MAX ? sequence : c->shown_write[slot];
    while (write <= sequence && !is_same(now, &c->written[write][slot])) {
        write++;
    }
    c->shown_write[slot] = write;
    return write <= sequence;
}

static void deliver(client *c, const packet *delta) {
    size_t sequence = sequence_of(delta);
    take_delta(c->p, delta);
    bool is_new = sequence > c->newest;
    c->newest = is_new ? sequence : c->newest;
    for (size_t slot = 0; slot < ENTITIES; slot++) {
        entity_state now = observe(c, slot);
        assert_that(is_new ? is_as_written(c, slot, &now, sequence) : is_same(&now, &c->told[slot]),
                    "entity %u is wrong after delta %zu", (unsigned)indices[slot], sequence);
        c->told[slot] = now;
    }
}

static void exchange(game *g, client *c) {
    packet p;
    if (gt_net_sender_is_idle(c->end.sender)) {
        for (size_t slot = 0; slot < ENTITIES; slot++) {
            entity_state meant = meant_for(g, c, slot);
            assert_true(is_same(&c->told[slot], &meant));
        }
    } else {
        p = delta_packet(&c->end, c->packet_bits);
        c->write_count++;
        for (size_t slot = 0; slot < ENTITIES; slot++) {
            c->written[c->write_count][slot] = meant_for(g, c, slot);
        }
        channel_send(&c->deltas, &g->random, &p);
    }
    while (channel_receive(&c->deltas, &g->random, &p)) {
        deliver(c, &p);
    }
    p = ack_packet(c->p);
    channel_send(&c->acks, &g->random, &p);
    while (channel_receive(&c->acks, &g->random, &p)) {
        take_ack(&c->end, &p);
    }
}

static void leave(client *c) {
    assert_true(gt_net_sender_is_idle(c->end.sender));
    assert_ok(gt_net_receiver_withdraw(c->p->receiver, NULL));
    for (size_t slot = 0; slot < ENTITIES; slot++) {
        uint32_t local[TAGS];
        memcpy(local, c->local[slot], sizeof local);
        entity_state left = observe(c, slot);
        assert_true(is_same(&left, &(entity_state){.is_alive = c->told[slot].is_alive}));
        assert_memory_equal(local, c->local[slot], sizeof local);
    }
    gt_net_sender_destroy(c->end.sender);
    gt_net_link_destroy(c->end.link);
    peer_destroy(c->p);
}

static void play(gt_net_mode mode, uint64_t seed) {
    game *g = test_zeroed(1, sizeof *g);
    g->random = test_random_seeded(seed);
    g->mode = mode;
    g->server = peer_create("A.B A.C D E.F", NULL, NULL);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        bool is_busy = frame < 140;
        for (uint32_t n = is_busy ? test_random_below(&g->random, 2 + (uint32_t)(seed % 7)) : 0;
             n > 0; n--) {
            change_server(g);
        }
        for (size_t i = 0; i < CLIENTS && i * 50 <= frame; i++) {
            if (i * 50 == frame) {
                join(g, &g->clients[i]);
            }
            if (is_busy) {
                change_client(g, &g->clients[i]);
            }
            exchange(g, &g->clients[i]);
        }
    }
    for (size_t i = 0; i < CLIENTS; i++) {
        leave(&g->clients[i]);
    }
    peer_destroy(g->server);
    free(g);
}

static void clients_only_hold_what_the_server_held_and_converge(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 42; seed++) {
        play((gt_net_mode)(seed % 3), seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_only_hold_what_the_server_held_and_converge)};
    return TEST_RUN(tests, NULL, NULL);
}
