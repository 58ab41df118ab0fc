/* Following what the multiplayer API is: offline, a server, or a client. */
#include "net/session.h"

#define CONNECTED 2

static gd_value driver;
static gt_net_table *table;
static int64_t connected_as; /* a client's own id, or 0 */
static int64_t reported_at;

void session_open(const gd_value *node) {
    gd_keep(&driver, node);
    packets_open(node);
}

void session_close(void) {
    server_close();
    if (connected_as != 0) {
        client_disconnect(true);
    }
    connected_as = 0;
    gt_net_table_destroy(table);
    table = NULL;
    packets_close();
    gd_drop(&driver);
}

/* The multiplayer API if it is connected, or else NULL. */
static const gd_value *connected_api(void) {
    if (!gd_to_object(&driver)) {
        return NULL;
    }
    const gd_value *api = gd_call(&driver, "get_multiplayer");
    const gd_value *peer = gd_to_object(api) ? gd_call(api, "get_multiplayer_peer") : api;
    return gd_to_object(peer) && gd_to_int(gd_call(peer, "get_connection_status")) == CONNECTED
               ? api
               : NULL;
}

int64_t session_own_peer(void) {
    const gd_value *api = connected_api();
    return api ? gd_to_int(gd_call(api, "get_unique_id")) : SERVER_PEER;
}

bool session_is_client(void) {
    return connected_as != 0;
}

bool session_is_hearing_server(void) {
    const gd_value *api = connected_api();
    return api && gd_to_int(gd_call(api, "get_remote_sender_id")) == SERVER_PEER &&
           session_own_peer() != SERVER_PEER;
}

const gd_value *session_node_at(const gd_value *path) {
    return gd_call(&driver, "get_node_or_null", gd_convert(GD_TYPE(NODE_PATH), path));
}

gt_net_link *session_make_link(void) {
    game_open();
    if (!table) {
        table = gt_net_table_create(game.registry, NULL, NULL);
    }
    return gt_net_link_create(table, &GT_DESC(gt_net_link_desc, .mode = GT_NET_DYNAMIC), NULL);
}

void session_report(int64_t peer, const char *message) {
    if (reported_at == 0 || game.now - reported_at >= 1000) {
        reported_at = game.now;
        gd_error("Replication with peer %lld: %s", (long long)peer, message);
    }
}

/* Brings the server or the client up to date with the API. Scripts may change that at any time. */
static void follow(void) {
    const gd_value *api = connected_api();
    int64_t own = session_own_peer();
    const gd_value *peers = api ? gd_call(api, "get_peers") : gd_null();
    bool is_client =
        api && own != SERVER_PEER && gd_is_true(gd_call(peers, "has", gd_int(SERVER_PEER)));
    server_follow(own == SERVER_PEER ? peers : gd_null());
    if (connected_as != 0 && (!is_client || own != connected_as)) {
        connected_as = 0;
        client_disconnect(false);
    }
    if (is_client && connected_as == 0) {
        connected_as = own;
        client_connect();
    }
}

void session_read(void) {
    follow();
    int64_t peer = 0;
    packet_kind kind = PACKET_STATE;
    const gd_value *content = NULL;
    gd_scope scope = gd_begin();
    while (packet_take(&peer, &kind, &content)) {
        if (connected_as != 0 && peer == SERVER_PEER) {
            client_read(kind, content);
        } else if (connected_as == 0 && kind == PACKET_STATE) {
            server_read(peer, content);
        } else {
            session_report(peer, "it sent what only a server may");
        }
        gd_end(scope);
    }
}

void session_write(void) {
    follow();
    if (connected_as != 0) {
        client_write();
    } else {
        server_write();
    }
    packets_flush();
}
