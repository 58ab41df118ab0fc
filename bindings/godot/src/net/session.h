/* Replication over Godot's own multiplayer.
 *
 * The driver, a hidden child of the root, carries two RPCs. One is unreliable, and has the
 * library's deltas and acknowledgements. The other is reliable, and tells a client the node path
 * and the owner of each entity that it sees. Packets are queued as they arrive and read in the
 * physics step, so no script runs inside the multiplayer poll on their account. */
#ifndef GAMETAGS_GODOT_SESSION_H
#define GAMETAGS_GODOT_SESSION_H

#include "game/slots.h"

#define SERVER_PEER 1
#define MAX_PACKET_SIZE 1200

extern const gd_method packet_methods[];      /* of the driver */
extern const gd_method lag_methods[];         /* of GameTags */
extern const gd_method input_check_methods[]; /* of GameTags */

/* ---- session.c ---- */

void session_open(const gd_value *node);
void session_close(void);

/* The two halves of a physics step, with the advance between them. */
void session_read(void);
void session_write(void);

int64_t session_own_peer(void);
bool session_is_client(void);

/* Whether the engine is acting on a packet from the server, such as a spawner's. */
bool session_is_hearing_server(void);

/* The node at a path, or null. */
const gd_value *session_node_at(const gd_value *path);

/* A link that sends tags by name at first, so that the two ends need not have the same ones. */
gt_net_link *session_make_link(void);

/* Logs a failure, but at most one a second, since it may come with every packet. */
void session_report(int64_t peer, const char *message);

/* ---- packets.c ---- */

typedef enum packet_kind {
    PACKET_STATE,
    PACKET_PATHS
} packet_kind;

void packets_open(const gd_value *node);
void packets_close(void);
void packet_send(int64_t peer, packet_kind kind, const gd_value *content);

/* Sends what the simulated lag has held back for long enough. */
void packets_flush(void);

/* Takes the oldest packet that has arrived, unless there is none. */
bool packet_take(int64_t *peer, packet_kind *kind, const gd_value **content);

/* ---- server.c ---- */

/* Makes the clients those in an array of peer ids, which may be null. */
void server_follow(const gd_value *peers);
void server_read(int64_t peer, const gd_value *bytes);
void server_write(void);
void server_close(void);

/* ---- client.c ---- */

void client_connect(void);

/* Unless the game is ending, the nodes go back to entities of their own. */
void client_disconnect(bool is_ending);
void client_read(packet_kind kind, const gd_value *content);
void client_write(void);

/* Tries node_pair() again after each delta, until it is done. */
void session_pair_later(gt_entity entity);

#endif
