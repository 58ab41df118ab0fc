/* ENet on loopback, made as slow and as lossy as the options say. */
#include "netplay.h"

#include <string.h>

ENetHost *open_host(size_t peer_count) {
    ENetAddress loopback = {.host = ENET_HOST_TO_NET_32(0x7F000001), .port = ENET_PORT_ANY};
    return enet_host_create(&loopback, peer_count, CHANNEL_COUNT, 0, 0);
}

bool next_event(game *self, ENetHost *host, ENetEvent *event) {
    int32_t left = (int32_t)(self->next_frame - enet_time_get());
    int result = enet_host_service(host, event, left > 0 ? (uint32_t)left : 0);
    game_check(self, result >= 0, "the socket failed");
    if (result == 0) {
        self->frame++;
        self->next_frame += FRAME_MS;
    }
    return result > 0;
}

static void send_packet(game *self, ENetPeer *peer, const uint8_t *bytes, size_t size,
                        uint8_t channel) {
    ENetPacket *sent = enet_packet_create(bytes, size,
                                          channel == CHANNEL_HELLO ? ENET_PACKET_FLAG_RELIABLE
                                                                   : ENET_PACKET_FLAG_UNSEQUENCED);
    game_check(self, sent, "out of memory");
    if (enet_peer_send(peer, channel, sent) != 0) {
        enet_packet_destroy(sent); /* The peer is leaving, and an event will say so. */
    }
}

void send_hello(game *self, ENetPeer *peer) {
    uint8_t buffer[PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(buffer, sizeof buffer);
    game_check(self, gt_net_table_write_hello(self->table, &writer, &self->error) == GT_OK, NULL);
    send_packet(self, peer, buffer, (writer.position + 7) / 8, CHANNEL_HELLO);
}

void read_hello(game *self, const ENetPacket *hello) {
    gt_bit_reader reader = gt_bit_reader_over(hello->data, hello->dataLength);
    gt_net_agreement answer = {0};
    gt_status status = gt_net_table_read_hello(self->table, &reader, &answer, &self->error);
    game_check(self, status == GT_OK, NULL);
    game_check(self, answer.agrees, answer.reason);
}

void wire_send(game *self, wire *line, const gt_bit_writer *writer) {
    unsigned delay = (self->options.lag + FRAME_MS) / 2 / FRAME_MS; /* in frames, rounded */
    size_t size = (writer->position + 7) / 8;
    bool is_lost = random_below(self, 100) < self->options.loss;
    self->sent++;
    self->lost += is_lost;
    self->bytes += (unsigned)size;

    packet *later = &line->delayed[(self->frame + delay) % MOST_DELAYED];
    later->size = is_lost ? 0 : size;
    memcpy(later->bytes, writer->data, size);

    const packet *due = &line->delayed[self->frame % MOST_DELAYED];
    if (due->size > 0) {
        send_packet(self, line->peer, due->bytes, due->size, CHANNEL_STATE);
    }
}
