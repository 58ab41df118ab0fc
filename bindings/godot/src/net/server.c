/* A sender for each client, and the paths that each has been told. */
#include "game/names.h"
#include "net/session.h"

#include <stdlib.h>

typedef struct client {
    struct client *next;
    int64_t peer;
    gt_net_link *link;
    gt_net_sender *sender;
    gd_value told; /* Dictionary with a key for each entity whose path it knows */
    bool is_new;
} client;

static client *clients;
static gd_value input_check;

static bool is_visible(gt_entity entity, void *user) {
    const client *to = user;
    const entity_node *node = node_of(entity);
    if (!node || !node->is_in_tree || !node->is_replicated) {
        return false;
    }
    if (node->owner_peer == to->peer) {
        return true;
    }
    gd_scope scope = gd_begin();
    const gd_value *choice = gd_get(&node->visibility, gd_int(to->peer));
    bool is_seen = gd_type(choice) == GD_TYPE(BOOL) ? gd_is_true(choice) : node->is_public;
    gd_end(scope);
    return is_seen;
}

static bool allows(const gt_net_input *input, void *user) {
    const entity_node *node = node_of(input->entity);
    /* The sender hears of a new owner only at the end of the step. */
    if (!node || node->owner_peer != ((const client *)user)->peer) {
        return false;
    }
    if (!gd_is_true(&input_check)) {
        return true;
    }
    gd_scope scope = gd_begin();
    const gd_value *targets = gd_array_of(GD_TYPE(OBJECT), "GameplayEntity", 0);
    for (size_t i = 0; i < input->target_count; i++) {
        if (node_of(input->targets[i])) {
            gd_append(targets, object_of(input->targets[i]));
        }
    }
    game.is_read_only = true;
    bool is_allowed = gd_is_true(gd_call(gd_copy(&input_check), "call", object_of(input->entity),
                                         name_of_id(NAME_ABILITY, input->ability.id), targets,
                                         value_from_context(input->context)));
    game.is_read_only = false;
    gd_end(scope);
    return is_allowed;
}

static client *client_of(int64_t peer) {
    client *each = clients;
    while (each && each->peer != peer) {
        each = each->next;
    }
    return each;
}

static void add_client(int64_t peer) {
    client *added = gd_resize(NULL, sizeof *added);
    *added = (client){.next = clients, .peer = peer, .link = session_make_link(), .is_new = true};
    gt_net_sender_desc desc =
        GT_DESC(gt_net_sender_desc, .is_relevant = is_visible, .allows = allows, .user = added);
    added->sender = gt_net_sender_create(game.world, added->link, &desc, NULL);
    gd_keep(&added->told, gd_new(GD_TYPE(DICTIONARY)));
    clients = added;
}

/* Returns the slots that changed, and starts a new list if there are clients to keep one for. */
static const gd_value *take_changes(void) {
    const gd_value *changed = gd_copy(&slots.changed);
    for (size_t i = 0, count = gd_size(changed); i < count; i++) {
        slots.at[gd_to_int(gd_at(changed, i))].is_changed = false;
    }
    gd_keep(&slots.changed, clients ? gd_new(GD_TYPE(ARRAY)) : gd_null());
    return changed;
}

void server_follow(const gd_value *peers) {
    size_t count = gd_size(peers);
    bool had_clients = clients != NULL;
    client **link = &clients;
    while (*link) {
        client *each = *link;
        if (count > 0 && gd_is_true(gd_call(peers, "has", gd_int(each->peer)))) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        gt_net_sender_destroy(each->sender);
        gt_net_link_destroy(each->link);
        gd_drop(&each->told);
        free(each);
    }
    for (size_t i = 0; i < count; i++) {
        int64_t peer = gd_to_int(gd_at(peers, i));
        if (!client_of(peer)) {
            add_client(peer);
        }
    }
    if (had_clients != (clients != NULL)) {
        take_changes();
    }
}

void server_close(void) {
    server_follow(gd_null());
    gd_drop(&input_check);
}

void server_read(int64_t peer, const gd_value *bytes) {
    const client *from = client_of(peer);
    size_t size = 0;
    const uint8_t *data = gd_to_bytes(bytes, &size);
    gt_bit_reader reader = gt_bit_reader_over(data, size);
    gt_error error;
    if (from && gt_net_sender_read_ack(from->sender, &reader, &error) != GT_OK) {
        session_report(peer, error.message);
    }
}

/* Adds an entity, its path and its owner to `entries`. An empty path says that it has gone. */
static void tell_path(client *to, gt_entity entity, const gd_value *entries) {
    gd_scope scope = gd_begin();
    const gd_value *number = gd_int(entity);
    bool is_seen = is_visible(entity, to);
    int64_t owner = is_seen ? node_of(entity)->owner_peer : 0;
    if (is_seen) {
        gd_set(&to->told, number, gd_bool(true));
    }
    if (is_seen || gd_is_true(gd_call(&to->told, "erase", number))) {
        gd_append(entries, number);
        gd_append(entries, is_seen ? &slots.at[entity].path : gd_string(""));
        gd_append(entries, gd_int(owner));
    }
    gt_net_sender_refresh(to->sender, entity);
    if (gt_world_is_alive(game.world, entity)) {
        gt_net_sender_set_owned(to->sender, entity, owner == to->peer, NULL);
    }
    gd_end(scope);
}

static void tell_paths(client *to, const gd_value *changed) {
    const gd_value *entries = gd_new(GD_TYPE(ARRAY));
    size_t count = to->is_new ? slots.count : gd_size(changed);
    for (size_t i = 0; i < count; i++) {
        tell_path(to, (gt_entity)(to->is_new ? (int64_t)i : gd_to_int(gd_at(changed, i))), entries);
    }
    to->is_new = false;
    if (gd_size(entries) > 0) {
        packet_send(to->peer, PACKET_PATHS, entries);
    }
}

void server_write(void) {
    const gd_value *changed = clients ? take_changes() : NULL;
    for (client *to = clients; to; to = to->next) {
        tell_paths(to, changed);
        if (gt_net_sender_is_idle(to->sender)) {
            continue;
        }
        uint8_t bytes[MAX_PACKET_SIZE];
        gt_bit_writer writer = gt_bit_writer_over(bytes, sizeof bytes);
        gt_error error;
        if (gt_net_sender_write(to->sender, &writer, &error) == GT_OK) {
            packet_send(to->peer, PACKET_STATE, gd_bytes(bytes, (writer.position + 7) / 8));
        } else {
            session_report(to->peer, error.message);
        }
    }
}

static const gd_value *set_input_check(const gd_frame *in) {
    gd_keep(&input_check, in->at[0].value);
    return NULL;
}

static const gd_value *get_input_check(const gd_frame *in) {
    (void)in;
    return gd_type(&input_check) == GD_TYPE(NIL) ? NULL : &input_check;
}

const gd_method input_check_methods[] = {
    {"set_input_check(check: Callable)", .fn = set_input_check},
    {"get_input_check() -> Callable", .fn = get_input_check},
    {0},
};
