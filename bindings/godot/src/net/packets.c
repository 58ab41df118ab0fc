/* The queues of packets, in which the simulated lag and loss happen. */
#include "net/session.h"

#include <stdlib.h>

/* More unread packets of state than this are dropped, as the network might have done. */
#define MAX_UNREAD 8192
#define MAX_LAG 10.0

typedef struct packet {
    struct packet *next;
    int64_t own_peer; /* who this end was, so that it never reaches a later connection */
    int64_t peer;
    int64_t due;
    packet_kind kind;
    gd_value content;
} packet;

typedef struct packet_queue {
    packet *first;
    packet *last;
    size_t count;
} packet_queue;

static const char *const rpc_names[] = {
    [PACKET_STATE] = "_receive_state", [PACKET_PATHS] = "_receive_paths"};

static gd_value driver;
static packet_queue incoming;
static packet_queue outgoing;
static double lag;
static double loss;

static bool is_lost(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 40) / (double)(1 << 24) < loss;
}

static void push(packet_queue *queue, int64_t peer, packet_kind kind, const gd_value *content) {
    if (kind == PACKET_STATE && (is_lost() || queue->count >= MAX_UNREAD)) {
        return;
    }
    packet *added = gd_resize(NULL, sizeof *added);
    *added = (packet){.own_peer = session_own_peer(),
                      .peer = peer,
                      .due = game.now + (int64_t)(lag * 500),
                      .kind = kind};
    gd_keep(&added->content, content);
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->count++;
}

static void drop_first(packet_queue *queue) {
    packet *first = queue->first;
    queue->first = first->next;
    queue->count--;
    gd_drop(&first->content);
    free(first);
}

static bool pop(packet_queue *queue, int64_t *peer, packet_kind *kind, const gd_value **content) {
    while (queue->first && queue->first->own_peer != session_own_peer()) {
        drop_first(queue);
    }
    if (!queue->first || queue->first->due > game.now) {
        return false;
    }
    *peer = queue->first->peer;
    *kind = queue->first->kind;
    *content = gd_copy(&queue->first->content);
    drop_first(queue);
    return true;
}

void packet_send(int64_t peer, packet_kind kind, const gd_value *content) {
    push(&outgoing, peer, kind, content);
}

bool packet_take(int64_t *peer, packet_kind *kind, const gd_value **content) {
    return pop(&incoming, peer, kind, content);
}

void packets_flush(void) {
    int64_t peer = 0;
    packet_kind kind = PACKET_STATE;
    const gd_value *content = NULL;
    const gd_value *peers =
        outgoing.first ? gd_call(gd_call(&driver, "get_multiplayer"), "get_peers") : NULL;
    while (pop(&outgoing, &peer, &kind, &content)) {
        if (gd_is_true(gd_call(peers, "has", gd_int(peer)))) {
            gd_call(&driver, "rpc_id", gd_int(peer), gd_name(rpc_names[kind]), content);
        }
    }
}

static int64_t sender(void) {
    return gd_to_int(gd_call(gd_call(&driver, "get_multiplayer"), "get_remote_sender_id"));
}

static const gd_value *receive_state(const gd_frame *in) {
    if (gd_size(in->at[0].value) > MAX_PACKET_SIZE) {
        session_report(sender(), "a packet is too large");
    } else {
        push(&incoming, sender(), PACKET_STATE, in->at[0].value);
    }
    return NULL;
}

static const gd_value *receive_paths(const gd_frame *in) {
    if (sender() != SERVER_PEER) {
        session_report(sender(), "it sent what only a server may");
    } else {
        push(&incoming, SERVER_PEER, PACKET_PATHS, in->at[0].value);
    }
    return NULL;
}

void packets_open(const gd_value *node) {
    enum {
        ANY_PEER = 1,
        UNRELIABLE = 0,
        RELIABLE = 2
    };
    gd_keep(&driver, node);
    for (packet_kind kind = PACKET_STATE; kind <= PACKET_PATHS; kind++) {
        const gd_value *config = gd_new(GD_TYPE(DICTIONARY));
        gd_set_field(config, "rpc_mode", gd_int(ANY_PEER));
        gd_set_field(config, "transfer_mode", gd_int(kind == PACKET_STATE ? UNRELIABLE : RELIABLE));
        gd_call(node, "rpc_config", gd_name(rpc_names[kind]), config);
    }
}

void packets_close(void) {
    while (incoming.first) {
        drop_first(&incoming);
    }
    while (outgoing.first) {
        drop_first(&outgoing);
    }
    gd_drop(&driver);
}

static const gd_value *set_within(double *setting, double value, double most) {
    if (value >= 0 && value <= most) {
        *setting = value;
    } else {
        gd_error("%g is out of range: give a number from 0 to %g.", value, most);
    }
    return NULL;
}

static const gd_value *set_simulated_lag(const gd_frame *in) {
    return set_within(&lag, in->at[0].number, MAX_LAG);
}

static const gd_value *set_simulated_loss(const gd_frame *in) {
    return set_within(&loss, in->at[0].number, 1);
}

static const gd_value *get_simulated_lag(const gd_frame *in) {
    (void)in;
    return gd_float(lag);
}

static const gd_value *get_simulated_loss(const gd_frame *in) {
    (void)in;
    return gd_float(loss);
}

const gd_method packet_methods[] = {
    {"_receive_state(bytes: PackedByteArray)", .fn = receive_state},
    {"_receive_paths(entries: Array)", .fn = receive_paths},
    {0},
};

const gd_method lag_methods[] = {
    {"set_simulated_lag(seconds: float)", .fn = set_simulated_lag},
    {"get_simulated_lag() -> float", .fn = get_simulated_lag},
    {"set_simulated_loss(share: float)", .fn = set_simulated_loss},
    {"get_simulated_loss() -> float", .fn = get_simulated_loss},
    {0},
};
