/* What netplay's processes share. main.c starts them, game.c has what both sides do alike, and
 * wire.c is the bad network between them. The rules of the fight are in Data/fight.json. */
#ifndef NETPLAY_H
#define NETPLAY_H

#include <gametags/effect_file.h>
#include <gametags/gametags.h>
#include <gametags/project.h>

#include <enet/enet.h>

/* The nth client to join owns the nth of these. */
enum {
    KNIGHT,
    MAGE,
    OGRE,
    IMP,
    FIGHTER_COUNT
};

enum {
    CLIENT_COUNT = 2,
    FRAME_MS = 16,
    MOST_LAG_MS = 1000,
    MOST_LOSS = 75,
    PACKET_SIZE = 512,
    MOST_DELAYED = MOST_LAG_MS / 2 / FRAME_MS + 2,
    GAME_OVER = 1 /* Goes with the server's disconnect, which tells it from a time-out. */
};

enum {
    CHANNEL_HELLO, /* Reliable: the handshake. */
    CHANNEL_STATE, /* Lossy and unordered: deltas one way, and acknowledgements the other. */
    CHANNEL_COUNT
};

typedef struct options {
    unsigned lag;  /* the round trip, in milliseconds */
    unsigned loss; /* in percent, each way */
    unsigned seed;
} options;

/* One process's own game. */
typedef struct game {
    const char *name;
    options options;
    gt_registry *registry;
    gt_net_table *table;
    gt_effect_library *library;
    gt_world *world;
    uint64_t random;
    unsigned frame;
    uint32_t next_frame; /* on ENet's clock */
    unsigned sent, lost, bytes;
    gt_error error;
} game;

typedef struct packet {
    size_t size; /* 0 if it was lost */
    uint8_t bytes[PACKET_SIZE];
} packet;

/* The sending end of a connection. It takes one packet a frame, and holds it for half the lag. */
typedef struct wire {
    ENetPeer *peer;
    packet delayed[MOST_DELAYED];
} wire;

/* These play to the end. Closing `gate` tells the late client to join. */
void server_run(game *self, ENetHost *host, int gate);
void client_run(game *self, const ENetAddress *server);

/* From game.c. */

/* Loads the tags and the rules, and makes an empty world. */
void game_begin(game *self, const char *name, options settings);
void game_end(game *self);

/* Prints a line under the process's name. */
#define SAY(self, format, ...) printf("%-7s " format "\n", (self)->name, __VA_ARGS__)

/* Unless `succeeded`, ends the process with the cause, or if that is NULL with `self->error`. */
void game_check(game *self, bool succeeded, const char *cause);

/* The same, for a call to the world. */
void game_check_world(game *self, gt_status status);

gt_tag game_tag(game *self, const char *name);
gt_attribute game_attribute(game *self, const char *name);
gt_ability game_ability(game *self, const char *name);
const char *fighter_name(gt_entity fighter);

/* A number from 0 to `limit` - 1. */
uint32_t random_below(game *self, uint32_t limit);

/* Prints what was sent, and all that this process knows of each fighter. */
void print_outcome(game *self);

/* From wire.c. */

/* A host on a free port of 127.0.0.1, or NULL. */
ENetHost *open_host(size_t peer_count);

/* Waits for an event. Returns false once there is none, and it is time for the next frame. */
bool next_event(game *self, ENetHost *host, ENetEvent *event);

void send_hello(game *self, ENetPeer *peer);

/* Ends the process unless the peer's table agrees with ours. */
void read_hello(game *self, const ENetPacket *hello);

/* Takes this frame's packet, which it may lose, and sends the one whose lag is over. */
void wire_send(game *self, wire *line, const gt_bit_writer *writer);

#endif
