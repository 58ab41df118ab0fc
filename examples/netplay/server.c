/* The server plays the monsters, and keeps a sender for each client. It never names a hero's
 * ability: the senders run those, as the clients ask. */
#include "netplay.h"

#include <stdio.h>
#include <unistd.h>

enum {
    LATE_FRAME = 50,   /* when the second client is told to join */
    FIGHT_FRAMES = 200 /* after it has */
};

typedef struct seat {
    wire line; /* Its peer is NULL before the handshake, and after the goodbye. */
    gt_net_link *link;
    gt_net_sender *sender;
} seat;

typedef struct server {
    game *game;
    seat seats[CLIENT_COUNT];
    unsigned joined, left;
    unsigned frames_fought;
    unsigned starts[FIGHTER_COUNT];
} server;

static void count_start(const gt_ability_event *event, void *user) {
    ((server *)user)->starts[event->owner] += event->kind == GT_ABILITY_STARTED;
}

/* The data says what an ability may hit. How many, and how far away, is for the game to judge. */
static bool has_one_target_at_most(const gt_net_input *input, void *user) {
    (void)user;
    return input->target_count <= 1;
}

static void spawn(game *self, gt_entity fighter) {
    gt_archetype kind = gt_archetype_require(self->library, fighter_name(fighter), &self->error);
    game_check(self, kind.id != 0, NULL);
    game_check_world(self, gt_world_give_archetype(self->world, fighter, kind));
}

/* A new sender has everything still to tell, so a late joiner needs no code of its own. */
static void admit(server *host, ENetPeer *peer) {
    game *self = host->game;
    game_check(self, host->joined < CLIENT_COUNT, "too many clients");
    gt_entity hero = host->joined++;
    seat *place = &host->seats[hero];
    place->link = gt_net_link_create(self->table, NULL, &self->error);
    game_check(self, place->link, NULL);
    gt_net_sender_desc desc = GT_DESC(gt_net_sender_desc, .allows = has_one_target_at_most);
    place->sender = gt_net_sender_create(self->world, place->link, &desc, &self->error);
    game_check(self, place->sender, NULL);
    spawn(self, hero);
    game_check(self, gt_net_sender_set_owned(place->sender, hero, true, &self->error) == GT_OK,
               NULL);
    place->line.peer = peer;
    peer->data = place;
    SAY(self, "frame %u: a client joins as the %s", self->frame, fighter_name(hero));
}

static void handle(server *host, const ENetEvent *event) {
    game *self = host->game;
    seat *place = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        send_hello(self, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        game_check(self, place && !place->line.peer, "a client left early");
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

/* A client cannot foresee the ogre's stun, so this is what makes predictions wrong. */
static void play_monsters(server *host) {
    game *self = host->game;
    gt_entity victim = random_below(self, host->joined);
    gt_activate_desc aim = GT_DESC(gt_activate_desc, .targets = &victim, .target_count = 1);
    game_check_world(self,
                     gt_world_activate(self->world, OGRE, game_ability(self, "Smash"), &aim, NULL));
    if (gt_world_is_alive(self->world, IMP) &&
        gt_world_attribute(self->world, IMP, game_attribute(self, "Health")) == 0) {
        SAY(self, "frame %u: the Imp falls", self->frame);
        game_check_world(self, gt_world_despawn(self->world, IMP));
    }
}

static void play(server *host) {
    game *self = host->game;
    if (host->joined > 0) {
        play_monsters(host);
    }
    if (host->joined == CLIENT_COUNT && ++host->frames_fought == FIGHT_FRAMES) {
        SAY(self, "frame %u: calls a truce", self->frame);
        for (gt_entity fighter = KNIGHT; fighter <= OGRE; fighter++) {
            game_check_world(self,
                             gt_world_add(self->world, fighter, game_tag(self, "State.Truce")));
        }
    }
    game_check_world(self, gt_world_advance(self->world, (gt_time)FRAME_MS * 1000));
}

/* A client is sent home once nothing more will happen, and it has heard everything. */
static void update(server *host, seat *place) {
    game *self = host->game;
    if (host->frames_fought >= FIGHT_FRAMES && gt_world_idle_time(self->world) == GT_TIME_NEVER &&
        gt_net_sender_is_idle(place->sender)) {
        enet_peer_disconnect(place->line.peer, GAME_OVER);
        place->line.peer = NULL;
        return;
    }
    uint8_t buffer[PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(buffer, sizeof buffer);
    game_check(self, gt_net_sender_write(place->sender, &writer, &self->error) == GT_OK, NULL);
    wire_send(self, &place->line, &writer);
}

void server_run(game *self, ENetHost *host, int gate) {
    server state = {.game = self};
    gt_listener listener = gt_world_listen_abilities(self->world, GT_ENTITY_ANY, NULL, count_start,
                                                     &state, &self->error);
    game_check(self, listener.id != 0, NULL);
    gt_world_seed(self->world, self->options.seed);
    spawn(self, OGRE);
    spawn(self, IMP);
    for (unsigned frames_hosted = 0; state.left < CLIENT_COUNT;) {
        for (ENetEvent event; next_event(self, host, &event);) {
            handle(&state, &event);
        }
        if (state.joined > 0 && ++frames_hosted == LATE_FRAME) {
            close(gate);
        }
        play(&state);
        for (unsigned i = 0; i < state.joined; i++) {
            if (state.seats[i].line.peer) {
                update(&state, &state.seats[i]);
            }
        }
        fflush(stdout);
    }
    for (gt_entity hero = 0; hero < CLIENT_COUNT; hero++) {
        SAY(self, "started %u abilities for the %s", state.starts[hero], fighter_name(hero));
        gt_net_sender_destroy(state.seats[hero].sender);
        gt_net_link_destroy(state.seats[hero].link);
    }
    gt_world_unlisten(self->world, listener);
    print_outcome(self);
}
