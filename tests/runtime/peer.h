/* One end of a connection, and an unreliable way between two of them. */
#ifndef TEST_RUNTIME_PEER_H
#define TEST_RUNTIME_PEER_H

#include "scene.h"
#include "support/random.h"

typedef struct peer {
    scene s;
    gt_net_table *table;
    gt_net_link *link;
    gt_net_sender *sender;     /* Optional. The peer owns it. */
    gt_net_receiver *receiver; /* The same. */
} peer;

typedef struct packet {
    uint8_t bytes[1024];
    size_t bits;
} packet;

/* Loses, repeats and reorders. {0} is empty. */
typedef struct channel {
    packet waiting[8];
    uint32_t count;
} channel;

/* Declares names that have spaces between them, in place of the last that were declared. */
void declare(scene *s, const char *names);

/* Appends `count` names from T00000 on, whose lexical order is that of their numbers. */
void add_numbered_names(test_text *names, size_t count);

/* Both descs may be NULL. */
peer *peer_create(const char *names, const gt_net_table_desc *table, const gt_net_link_desc *link);
peer *peer_in_mode(const char *names, gt_net_mode mode);
peer *peer_numbered(size_t count, const gt_net_table_desc *table);

/* Fails if anything leaked. */
void peer_destroy(peer *p);

gt_bit_writer packet_writer(packet *p);
gt_bit_reader packet_reader(const packet *p);

/* From pairs of a value and its width, which end with a width of 0. */
packet packet_of(const uint64_t *fields);
#define PACKET_OF(...) packet_of((const uint64_t[]){__VA_ARGS__, 0, 0})

/* Fields of a delta by hand, for small numbers: its head, an entity that is this far after the
 * last, its news, the end of its records, and the end of a delta with no notes. */
#define DELTA_HEAD(sequence) 1, 4, 0, 1, sequence, 8
#define NEXT_ENTITY(step) 1, 1, (step)*UINT64_C(2), 6
#define IS_CHANGED 0, 2
#define IS_WHOLE 1, 2, 0, 4, 0, 1
#define IS_GONE 2, 2, 0, 4
#define RECORDS_END 0, 2
#define DELTA_END 0, 1, 0, 4

/* `hex` is as in "04 0d". */
void assert_packet(const packet *p, size_t bits, const char *hex);

/* These must succeed, and reading must use up the packet. */
packet tag_packet(peer *from, gt_tag sent);
packet container_packet(peer *from, const gt_container *sent);
packet token_ack_packet(peer *from);
packet delta_packet(peer *server, size_t most_bits);
packet ack_packet(peer *client);
gt_tag take_tag(peer *to, const packet *p);
void take_container(peer *to, const packet *p, gt_container *container);
void take_token_acks(peer *to, const packet *p);
void take_delta(peer *client, const packet *p);
void take_ack(peer *server, const packet *p);

/* Gives the server a new sender, and the client a new receiver. Both descs may be NULL. */
void peers_connect(peer *server, const gt_net_sender_desc *sender, peer *client,
                   const gt_net_receiver_desc *receiver);

/* Passes deltas and acknowledgements, losing none, until the server is idle. */
void peers_sync(peer *server, peer *client);

void channel_send(channel *c, test_random *random, const packet *p);

/* Takes any waiting packet, or at times none. */
bool channel_receive(channel *c, test_random *random, packet *p);

#endif
