/* What netplay's processes share. main.c starts them, and game.c has what both sides do alike. */
#ifndef NETPLAY_H
#define NETPLAY_H

#include <gametags/effect_file.h>
#include <gametags/gametags.h>
#include <gametags/project.h>

#include <enet/enet.h>

enum {
    FIGHTER_COUNT = 5,
    VICTIM = 1, /* The fighter who is poisoned. */
    BAR_LENGTH = 8,
    CLIENT_COUNT = 2,
    LOSS_PERCENT = 25,
    TICK_MS = 5,
    PACKET_SIZE = 256,
    GAME_OVER = 1 /* Goes with the server's disconnect, which tells it from a time-out. */
};

enum {
    CHANNEL_HELLO, /* Reliable: the handshake. */
    CHANNEL_STATE, /* Lossy and unordered: deltas one way, and acknowledgements the other. */
    CHANNEL_COUNT
};

/* One process's own game. */
typedef struct game {
    const char *name;
    gt_registry *registry;
    gt_net_table *table;
    gt_effect_library *effects;
    gt_world *world;
    uint64_t random;
    uint64_t loss_random; /* Apart from `random`, so that timing cannot change the match. */
    unsigned sent, lost, bytes;
    gt_error error;
} game;

/* These play to the end. Closing `gate` tells the late client to join. */
void server_run(game *self, ENetHost *host, int gate);
void client_run(game *self, const ENetAddress *server, bool predicts);

/* Loads the tags and effects, and makes an empty world. */
void game_begin(game *self, const char *name, uint64_t seed);
void game_end(game *self);

/* Prints a line under the process's name. */
#define SAY(self, format, ...) printf("%-7s " format "\n", (self)->name, __VA_ARGS__)

/* Unless `succeeded`, ends the process with the cause, or if that is NULL with `self->error`. */
void game_check(game *self, bool succeeded, const char *cause);

/* The same, for a call to the world. */
void game_check_world(game *self, gt_status status);

gt_tag game_tag(game *self, const char *name);

/* A number from 0 to `limit` - 1. */
uint32_t random_below(uint64_t *state, uint32_t limit);

/* A host on a free port of 127.0.0.1, or NULL. */
ENetHost *open_host(size_t peer_count);

void send_hello(game *self, ENetPeer *peer);

/* Ends the process unless the peer's table agrees with ours. */
void read_hello(game *self, const ENetPacket *packet);

/* Sends unreliably, and loses some packets on purpose. */
void send_lossy(game *self, ENetPeer *peer, const gt_bit_writer *writer);

/* Prints every fighter's tags and counts, one buff bar, and what was sent. */
void print_outcome(const game *self);

#endif
