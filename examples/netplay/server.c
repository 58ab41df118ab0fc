/* The server plays a seeded match, and keeps a sender for each client. */
#include "netplay.h"

#include <stdio.h>
#include <unistd.h>

enum {
    LATE_TICK = 100,
    POISON_TICKS = 60,
    DEATH_TICK = 170,
    LAST_TICK = 200
};

typedef struct seat {
    ENetPeer *peer; /* NULL before the handshake, and after the goodbye. */
    gt_net_link *link;
    gt_net_sender *sender;
} seat;

typedef struct server {
    game *game;
    seat seats[CLIENT_COUNT];
    unsigned joined, left, tick;
} server;

static void spawn_fighters(game *self) {
    for (gt_entity fighter = 0; fighter < FIGHTER_COUNT; fighter++) {
        gt_tag team = game_tag(self, fighter % 2 ? "Team.Blue" : "Team.Red");
        game_check_world(self, gt_world_add(self->world, fighter, team));
    }
}

static void play(game *self, unsigned tick) {
    static const char *const passing[] = {"Status.Buff.Hasted", "Status.Debuff.Burning",
                                          "Action.Casting"};
    gt_entity fighter = random_below(&self->random, FIGHTER_COUNT);
    gt_tag tag = game_tag(self, passing[random_below(&self->random, 3)]);
    bool ends = random_below(&self->random, 3) < 2 * gt_world_count(self->world, fighter, tag);
    game_check_world(self, gt_world_advance(self->world, (gt_time)TICK_MS * 1000));
    if (tick % POISON_TICKS == 0) {
        gt_effect poison = gt_effect_require(self->effects, "Poison", NULL);
        game_check_world(self, gt_world_apply_effect(self->world, VICTIM, poison, 0, NULL, NULL));
    }
    if (tick == DEATH_TICK) {
        SAY(self, "tick %u: fighter %d falls", tick, FIGHTER_COUNT - 1);
        game_check_world(self, gt_world_despawn(self->world, FIGHTER_COUNT - 1));
    } else if (gt_world_is_alive(self->world, fighter)) {
        game_check_world(self, ends ? gt_world_revoke(self->world, fighter, tag, 1)
                                    : gt_world_grant(self->world, fighter, tag, 1));
    }
}

/* A new sender has everything still to tell, so a late joiner needs no code of its own. */
static void admit(server *host, ENetPeer *peer) {
    game *self = host->game;
    game_check(self, host->joined < CLIENT_COUNT, "too many clients");
    seat *place = &host->seats[host->joined++];
    place->link = gt_net_link_create(self->table, NULL, &self->error);
    game_check(self, place->link, NULL);
    place->sender = gt_net_sender_create(self->world, place->link, NULL, &self->error);
    game_check(self, place->sender, NULL);
    place->peer = peer;
    peer->data = place;
    SAY(self, "tick %u: client %u joins", host->tick, host->joined);
}

static void handle(server *host, const ENetEvent *event) {
    game *self = host->game;
    seat *place = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        send_hello(self, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        game_check(self, place && !place->peer, "a client left early");
        host->left++;
    } else if (event->channelID == CHANNEL_HELLO) {
        read_hello(self, event->packet);
        admit(host, event->peer);
    } else if (place) {
        gt_bit_reader reader = gt_bit_reader_over(event->packet->data, event->packet->dataLength);
        if (gt_net_sender_read_ack(place->sender, &reader, &self->error) != GT_OK) {
            SAY(self, "ignores a packet: %s", self->error.message);
        }
    }
    enet_packet_destroy(event->packet);
}

static void update(server *host, seat *place) {
    game *self = host->game;
    if (!gt_net_sender_is_idle(place->sender)) {
        uint8_t buffer[PACKET_SIZE];
        gt_bit_writer writer = gt_bit_writer_over(buffer, sizeof buffer);
        game_check(self, gt_net_sender_write(place->sender, &writer, &self->error) == GT_OK, NULL);
        send_lossy(self, place->peer, &writer);
    } else if (host->tick == LAST_TICK) {
        enet_peer_disconnect(place->peer, GAME_OVER);
        place->peer = NULL;
    }
}

void server_run(game *self, ENetHost *host, int gate) {
    server state = {.game = self};
    spawn_fighters(self);
    while (state.left < CLIENT_COUNT) {
        ENetEvent event;
        while (enet_host_service(host, &event, TICK_MS) > 0) {
            handle(&state, &event);
        }
        if (state.joined > 0 && state.tick < LAST_TICK) {
            play(self, ++state.tick);
            if (state.tick == LATE_TICK) {
                close(gate);
            }
        }
        for (unsigned i = 0; i < state.joined; i++) {
            if (state.seats[i].peer) {
                update(&state, &state.seats[i]);
            }
        }
        fflush(stdout);
    }
    print_outcome(self);
    for (unsigned i = 0; i < state.joined; i++) {
        gt_net_sender_destroy(state.seats[i].sender);
        gt_net_link_destroy(state.seats[i].link);
    }
}
