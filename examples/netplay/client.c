/* A client presses its hero's buttons at random, with the calls that a game alone would use. */
#include "netplay.h"

#include <stdio.h>

enum {
    HOT_BAR = 4,
    FRAMES_A_PRESS = 6 /* on average */
};

typedef struct client {
    game *game;
    gt_net_receiver *receiver;
    wire line; /* Its peer is NULL before the handshake. */
    unsigned asked, predicted, rejected, hits;
    bool is_over;
} client;

static void hear_ability(const gt_ability_event *event, void *user) {
    client *player = user;
    if (event->kind == GT_ABILITY_REJECTED) {
        player->rejected++;
        SAY(player->game, "takes back %s, as %s",
            gt_ability_name(player->game->library, event->ability), event->reason);
    }
}

static bool hear_hit(const gt_message *message, void *user) {
    const gt_cue *cue = GT_MESSAGE_AS(gt_cue, message);
    ((client *)user)->hits += cue && cue->amount > 0;
    return false;
}

static void handle(client *player, const ENetEvent *event) {
    game *self = player->game;
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        game_check(self, event->data == GAME_OVER, "lost the server");
        player->is_over = true;
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && event->channelID == CHANNEL_HELLO) {
        read_hello(self, event->packet);
        send_hello(self, event->peer);
        player->line.peer = event->peer;
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE && player->line.peer) {
        gt_bit_reader reader = gt_bit_reader_over(event->packet->data, event->packet->dataLength);
        if (gt_net_receiver_read(player->receiver, &reader, &self->error) != GT_OK) {
            SAY(self, "ignores a packet: %s", self->error.message);
        }
    }
    enet_packet_destroy(event->packet);
}

static void press_a_button(client *player, gt_entity hero) {
    game *self = player->game;
    gt_ability bar[HOT_BAR] = {{0}};
    size_t count = gt_world_abilities(self->world, hero, bar, HOT_BAR);
    gt_ability ability = bar[random_below(self, count < HOT_BAR ? (uint32_t)count : HOT_BAR)];
    gt_entity foe = gt_world_is_alive(self->world, IMP) ? IMP : OGRE;
    gt_activate_desc aim = GT_DESC(gt_activate_desc, .targets = &foe, .target_count = 1);
    gt_activation result;
    game_check_world(self, gt_world_activate(self->world, hero, ability, &aim, &result));
    player->asked += result.refusals == 0;
    player->predicted += result.run.id != 0;
}

static void take_inputs(client *player, gt_entity hero) {
    game *self = player->game;
    if (random_below(self, FRAMES_A_PRESS) == 0) {
        press_a_button(player, hero);
    } else if (gt_world_has(self->world, hero, game_tag(self, "State.Guarding")) &&
               random_below(self, FRAMES_A_PRESS) == 0) {
        game_check_world(self,
                         gt_world_release_ability(self->world, hero, game_ability(self, "Guard")));
    }
}

/* What has arrived has been read. */
static void play_frame(client *player) {
    game *self = player->game;
    for (gt_entity fighter = 0; fighter < FIGHTER_COUNT; fighter++) {
        if (gt_net_receiver_owns(player->receiver, fighter)) {
            take_inputs(player, fighter);
        }
    }
    game_check_world(self, gt_world_advance(self->world, (gt_time)FRAME_MS * 1000));
    uint8_t buffer[PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(buffer, sizeof buffer);
    game_check(self, gt_net_receiver_write_ack(player->receiver, &writer, &self->error) == GT_OK,
               NULL);
    wire_send(self, &player->line, &writer);
}

void client_run(game *self, const ENetAddress *server) {
    gt_net_link *link = gt_net_link_create(self->table, NULL, &self->error);
    game_check(self, link, NULL);
    client player = {.game = self,
                     .receiver = gt_net_receiver_create(self->world, link, NULL, &self->error)};
    game_check(self, player.receiver, NULL);
    gt_listener abilities = gt_world_listen_abilities(self->world, GT_ENTITY_ANY, NULL,
                                                      hear_ability, &player, &self->error);
    gt_listener hits = gt_world_subscribe(self->world, game_tag(self, "Cue.Hit"), NULL, hear_hit,
                                          &player, &self->error);
    game_check(self, abilities.id != 0 && hits.id != 0, NULL);

    ENetHost *host = open_host(1);
    game_check(self, host && enet_host_connect(host, server, CHANNEL_COUNT, 0), "cannot connect");
    while (!player.is_over) {
        for (ENetEvent event; next_event(self, host, &event);) {
            handle(&player, &event);
        }
        if (player.line.peer && !player.is_over) {
            play_frame(&player);
        }
        fflush(stdout);
    }
    SAY(self, "asked for %u abilities: %u showed at once, and %u were rejected; saw %u hits",
        player.asked, player.predicted, player.rejected, player.hits);
    fflush(stdout);

    gt_world_unlisten(self->world, abilities);
    gt_world_unlisten(self->world, hits);
    gt_net_receiver_destroy(player.receiver);
    gt_net_link_destroy(link);
    enet_host_destroy(host);
}
