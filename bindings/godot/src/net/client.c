/* The receiver, and pairing the server's entities with nodes. */
#include "game/nodes.h"
#include "net/session.h"

static gt_net_link *to_server;
static gt_net_receiver *receiver;
static gd_value locals;  /* Dictionary from the server's index to its slot here */
static gd_value unready; /* Dictionary with a key for each slot that node_pair() put off */

/* A server uses its indices again, so each keeps its slot for the whole connection. */
static gt_entity local_of(gt_entity remote, void *user) {
    (void)user;
    gd_scope scope = gd_begin();
    const gd_value *known = gd_get(&locals, gd_int(remote));
    gt_entity local =
        gd_type(known) == GD_TYPE(INT) ? (gt_entity)gd_to_int(known) : slot_take(SLOT_REMOTE);
    if (local != GT_ENTITY_NONE) {
        gd_set(&locals, gd_int(remote), gd_int(local));
    }
    gd_end(scope);
    return local;
}

void client_connect(void) {
    to_server = session_make_link();
    receiver = gt_net_receiver_create(game.world, to_server,
                                      &GT_DESC(gt_net_receiver_desc, .map_entity = local_of), NULL);
    gd_keep(&locals, gd_new(GD_TYPE(DICTIONARY)));
    gd_keep(&unready, gd_new(GD_TYPE(DICTIONARY)));
}

void client_disconnect(bool is_ending) {
    const gd_value *entities = gd_call(&locals, "values");
    size_t count = is_ending ? 0 : gd_size(entities);
    for (size_t i = 0; i < count; i++) {
        slot_claim((gt_entity)gd_to_int(gd_at(entities, i)), gd_null());
    }
    if (!is_ending) {
        nodes_unpair();
        gt_net_receiver_withdraw(receiver, NULL);
    }
    gt_net_receiver_destroy(receiver);
    gt_net_link_destroy(to_server);
    receiver = NULL;
    to_server = NULL;
    for (size_t i = 0; i < count; i++) {
        slot_free((gt_entity)gd_to_int(gd_at(entities, i)));
    }
    gd_drop(&locals);
    gd_drop(&unready);
}

void session_pair_later(gt_entity entity) {
    gd_set(&unready, gd_int(entity), gd_bool(true));
}

static void take_path(gt_entity entity, const gd_value *path, int64_t owner) {
    slot_claim(entity, gd_is_true(path) ? path : gd_null());
    slots.at[entity].owner_peer = owner;
    if (!gd_is_true(path)) {
        if (node_of(entity)) {
            node_rebind(node_of(entity), GT_ENTITY_NONE);
        }
        return;
    }
    if (!node_pair(entity)) {
        session_pair_later(entity);
    }
    entity_node *node = node_of(entity);
    if (node && node->owner_peer != owner) {
        node->owner_peer = owner;
        gd_emit(&node->object, "owner_changed");
    }
}

static bool are_paths(const gd_value *entries) {
    static const GDExtensionVariantType types[] = {GD_TYPE(INT), GD_TYPE(STRING), GD_TYPE(INT)};
    size_t count = gd_size(entries);
    bool is_valid = count % 3 == 0;
    for (size_t i = 0; i < count && is_valid; i++) {
        gd_scope scope = gd_begin();
        const gd_value *item = gd_at(entries, i);
        is_valid =
            gd_type(item) == types[i % 3] && (i % 3 != 0 || (uint64_t)gd_to_int(item) < MAX_SLOTS);
        gd_end(scope);
    }
    return is_valid;
}

static void read_paths(const gd_value *entries) {
    if (!are_paths(entries)) {
        session_report(SERVER_PEER, "its list of node paths is damaged");
        return;
    }
    for (size_t i = 0, count = gd_size(entries); i < count; i += 3) {
        gd_scope scope = gd_begin();
        gt_entity entity = local_of((gt_entity)gd_to_int(gd_at(entries, i)), NULL);
        if (entity != GT_ENTITY_NONE) {
            take_path(entity, gd_at(entries, i + 1), gd_to_int(gd_at(entries, i + 2)));
        }
        gd_end(scope);
    }
}

static void read_delta(const gd_value *bytes) {
    size_t size = 0;
    const uint8_t *data = gd_to_bytes(bytes, &size);
    gt_bit_reader reader = gt_bit_reader_over(data, size);
    gt_error error;
    if (gt_net_receiver_read(receiver, &reader, &error) != GT_OK) {
        session_report(SERVER_PEER, error.message);
    }
    const gd_value *entities = gd_call(&unready, "keys");
    for (size_t i = 0, count = gd_size(entities); i < count; i++) {
        const gd_value *number = gd_at(entities, i);
        gt_entity entity = (gt_entity)gd_to_int(number);
        if (gt_world_is_alive(game.world, entity) && node_pair(entity)) {
            gd_call(&unready, "erase", number);
        }
    }
}

void client_read(packet_kind kind, const gd_value *content) {
    if (kind == PACKET_PATHS) {
        read_paths(content);
    } else {
        read_delta(content);
    }
}

void client_write(void) {
    uint8_t bytes[MAX_PACKET_SIZE];
    gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
    gt_error error;
    if (gt_net_receiver_write_ack(receiver, &writer, &error) == GT_OK) {
        packet_send(SERVER_PEER, PACKET_STATE, gd_bytes(bytes, (writer.position + 7) / 8));
    } else {
        session_report(SERVER_PEER, error.message);
    }
}
