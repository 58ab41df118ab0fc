/* A client applies the server's deltas to a world of its own, and acknowledges them. */
#include "netplay.h"

#include <stdio.h>

static void count_fire(const gt_tag_event *event, void *fires) {
    *(unsigned *)fires += event->count > 0;
}

static void receive(game *self, gt_net_receiver *receiver, const ENetEvent *event) {
    gt_bit_reader reader = gt_bit_reader_over(event->packet->data, event->packet->dataLength);
    if (gt_net_receiver_read(receiver, &reader, &self->error) != GT_OK) {
        SAY(self, "ignores a packet: %s", self->error.message);
        return;
    }
    uint8_t buffer[PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(buffer, sizeof buffer);
    game_check(self, gt_net_receiver_write_ack(receiver, &writer, &self->error) == GT_OK, NULL);
    send_lossy(self, event->peer, &writer);
}

/* Runs until the server says that the game is over. */
static void follow(game *self, ENetHost *host, gt_net_receiver *receiver) {
    bool agreed = false;
    for (;;) {
        fflush(stdout);
        ENetEvent event;
        game_check(self, enet_host_service(host, &event, TICK_MS) >= 0, "the socket failed");
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            game_check(self, event.data == GAME_OVER, "lost the server");
            return;
        }
        if (event.type == ENET_EVENT_TYPE_RECEIVE && event.channelID == CHANNEL_HELLO) {
            read_hello(self, event.packet);
            send_hello(self, event.peer);
            agreed = true;
            SAY(self, "has the server's table: %zu tags, hash %08x",
                gt_net_table_count(self->table), (unsigned)gt_net_table_hash(self->table));
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE && agreed) {
            receive(self, receiver, &event);
        }
        enet_packet_destroy(event.packet);
    }
}

void client_run(game *self, const ENetAddress *server, bool predicts) {
    gt_net_link *link = gt_net_link_create(self->table, NULL, &self->error);
    game_check(self, link, NULL);
    gt_net_receiver *receiver = gt_net_receiver_create(self->world, link, NULL, &self->error);
    game_check(self, receiver, NULL);

    unsigned fires = 0;
    gt_listener listener =
        gt_world_listen(self->world, GT_ENTITY_ANY, game_tag(self, "Status.Debuff.Burning"), NULL,
                        count_fire, &fires, &self->error);
    game_check(self, listener.id != 0, NULL);

    /* The server grants and revokes this tag too, and never disturbs our count. */
    gt_tag hasted = game_tag(self, "Status.Buff.Hasted");
    if (predicts) {
        game_check_world(self, gt_world_grant(self->world, 0, hasted, 1));
        SAY(self, "grants fighter 0 %s locally", gt_tag_name(self->registry, hasted));
    }

    ENetHost *host = open_host(1);
    game_check(self, host && enet_host_connect(host, server, CHANNEL_COUNT, 0), "cannot connect");
    follow(self, host, receiver);

    SAY(self, "saw fighters catch fire %u times", fires);
    if (predicts) {
        unsigned with_ours = gt_world_count(self->world, 0, hasted);
        game_check_world(self, gt_world_revoke(self->world, 0, hasted, 1));
        SAY(self, "revokes the local grant: the count goes from %u to the server's %u", with_ours,
            (unsigned)gt_world_count(self->world, 0, hasted));
    }
    fflush(stdout);
    gt_world_unlisten(self->world, listener);
    gt_net_receiver_destroy(receiver);
    gt_net_link_destroy(link);
    enet_host_destroy(host);
}
