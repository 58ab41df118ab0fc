#include "netplay.h"

#include <stdio.h>
#include <stdlib.h>

void game_check(game *self, bool succeeded, const char *cause) {
    if (!succeeded) {
        fprintf(stderr, "netplay: %s: %s\n", self->name, cause ? cause : self->error.message);
        exit(EXIT_FAILURE);
    }
}

void game_check_world(game *self, gt_status status) {
    game_check(self, status == GT_OK, gt_world_error(self->world)->message);
}

void game_begin(game *self, const char *name, uint64_t seed) {
    *self = (game){.name = name, .random = seed, .loss_random = ~seed};
    self->registry = gt_registry_create(NULL, &self->error);
    game_check(self, self->registry, NULL);
    gt_project *project = gt_project_load(self->registry, NETPLAY_PROJECT, NULL, &self->error);
    game_check(self, project, NULL);
    self->table = gt_project_net_table(project, &self->error);
    gt_project_destroy(project);
    game_check(self, self->table, NULL);
    self->world = gt_world_create(self->registry, NULL, &self->error);
    game_check(self, self->world, NULL);
    self->effects = gt_effect_library_create(self->registry, &self->error);
    game_check(self, self->effects, NULL);
    gt_status status = gt_effect_library_load(self->effects, NETPLAY_PROJECT "/Data/effects.json",
                                              NULL, &self->error);
    game_check(self, status == GT_OK, NULL);
    game_check_world(self, gt_world_enable_effects(self->world, self->effects, NULL));
}

void game_end(game *self) {
    gt_world_destroy(self->world);
    gt_effect_library_destroy(self->effects);
    gt_net_table_destroy(self->table);
    gt_registry_destroy(self->registry);
}

gt_tag game_tag(game *self, const char *name) {
    gt_tag tag = gt_tag_require(self->registry, name, &self->error);
    game_check(self, gt_tag_is_valid(tag), NULL);
    return tag;
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*state >> 32) * limit) >> 32);
}

ENetHost *open_host(size_t peer_count) {
    ENetAddress loopback = {.host = ENET_HOST_TO_NET_32(0x7F000001), .port = ENET_PORT_ANY};
    return enet_host_create(&loopback, peer_count, CHANNEL_COUNT, 0, 0);
}

static void send_packet(game *self, ENetPeer *peer, const gt_bit_writer *writer, uint8_t channel) {
    ENetPacket *packet = enet_packet_create(
        writer->data, (writer->position + 7) / 8,
        channel == CHANNEL_HELLO ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    game_check(self, packet, "out of memory");
    if (enet_peer_send(peer, channel, packet) != 0) {
        enet_packet_destroy(packet); /* The peer is leaving, and an event will say so. */
    }
}

void send_hello(game *self, ENetPeer *peer) {
    uint8_t buffer[PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(buffer, sizeof buffer);
    game_check(self, gt_net_table_write_hello(self->table, &writer, &self->error) == GT_OK, NULL);
    send_packet(self, peer, &writer, CHANNEL_HELLO);
}

void read_hello(game *self, const ENetPacket *packet) {
    gt_bit_reader reader = gt_bit_reader_over(packet->data, packet->dataLength);
    gt_net_agreement hello = {0};
    gt_status status = gt_net_table_read_hello(self->table, &reader, &hello, &self->error);
    game_check(self, status == GT_OK, NULL);
    game_check(self, hello.agrees, hello.reason);
}

void send_lossy(game *self, ENetPeer *peer, const gt_bit_writer *writer) {
    self->sent++;
    self->bytes += (unsigned)(writer->position + 7) / 8;
    if (random_below(&self->loss_random, 100) < LOSS_PERCENT) {
        self->lost++;
    } else {
        send_packet(self, peer, writer, CHANNEL_STATE);
    }
}

/* The same calls serve the server and the clients. */
static void print_buff_bar(const game *self, gt_entity fighter) {
    gt_attribute health = gt_attribute_require(self->effects, "Health", NULL);
    printf("%-7s fighter %u has %g health", self->name, (unsigned)fighter,
           (double)gt_world_attribute(self->world, fighter, health));
    gt_effect_info bar[BAR_LENGTH];
    size_t count = gt_world_effects(self->world, fighter, bar, BAR_LENGTH);
    for (size_t i = 0; i < count && i < BAR_LENGTH; i++) {
        printf(" [%s x%u]", gt_effect_name(self->effects, bar[i].effect), (unsigned)bar[i].stacks);
    }
    printf("\n");
}

void print_outcome(const game *self) {
    printf("\n");
    SAY(self, "sent %u packets of %.1f bytes on average, and %u were lost", self->sent,
        (double)self->bytes / self->sent, self->lost);
    for (gt_entity fighter = 0; fighter < FIGHTER_COUNT; fighter++) {
        printf("%-7s fighter %u:%s", self->name, (unsigned)fighter,
               gt_world_is_alive(self->world, fighter) ? "" : " gone");
        for (size_t i = 0; i < gt_net_table_count(self->table); i++) {
            gt_tag tag = gt_net_table_tag(self->table, i);
            uint32_t count = gt_world_count_exact(self->world, fighter, tag);
            if (count > 0) {
                printf(" %s", gt_tag_name(self->registry, tag));
            }
            if (count > 1) {
                printf(" x%u", (unsigned)count);
            }
        }
        printf("\n");
    }
    print_buff_bar(self, VICTIM);
    fflush(stdout);
}
