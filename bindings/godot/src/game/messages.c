#include "game/messages.h"

#include "game/hear.h"
#include "game/names.h"
#include "game/nodes.h"

#include <stdlib.h>

/* A message is delivered before its send returns, so it can lend the script's own value. */
typedef struct script_payload {
    const gd_value *value;
    bool *is_stopped;
} script_payload;

static gd_value subscriptions; /* Dictionary from a listener's id to its Callable */
static size_t sweep_at;        /* with this many, those whose objects were freed are dropped */
static bool *is_latest_stopped;

/* An entity belongs to the node above it, its body. Its parent is the entity of the nearest body
 * above that. */
static gt_entity parent_of(gt_entity entity, void *user) {
    (void)user;
    const entity_node *node = node_of(entity);
    const gd_value *body = node ? gd_call(&node->object, "get_parent") : gd_null();
    while (gd_to_object(body)) {
        body = gd_call(body, "get_parent");
        const entity_node *parent = node_find(body);
        if (parent && parent != node && parent->entity != GT_ENTITY_NONE) {
            return parent->entity;
        }
    }
    return GT_ENTITY_NONE;
}

static size_t find_below(const gd_value *body, gt_entity *out, size_t capacity, size_t found) {
    const gd_value *children = gd_call(body, "get_children");
    for (size_t i = 0, count = gd_size(children); i < count; i++) {
        const gd_value *child = gd_at(children, i);
        const entity_node *node = gd_self(&entity_class, child) ? NULL : node_find(child);
        if (!node || node->entity == GT_ENTITY_NONE) {
            found = find_below(child, out, capacity, found);
        } else if (found++ < capacity) {
            out[found - 1] = node->entity;
        }
    }
    return found;
}

static size_t children_of(gt_entity entity, gt_entity *out, size_t capacity, void *user) {
    (void)user;
    const entity_node *node = node_of(entity);
    const gd_value *body = node ? gd_call(&node->object, "get_parent") : gd_null();
    return gd_to_object(body) ? find_below(body, out, capacity, 0) : 0;
}

void messages_follow_tree(void) {
    gt_world_set_hierarchy(
        game.world, &GT_DESC(gt_hierarchy_desc, .parent = parent_of, .children = children_of));
}

bool message_deliver(const entity_node *node, const gd_value *channel, const gt_message *message) {
    const script_payload *payload = GT_MESSAGE_AS(script_payload, message);
    if (payload) {
        gd_emit(&node->object, "message_received", channel, payload->value,
                object_of(message->origin));
    }
    return payload && *payload->is_stopped;
}

static const gd_value *send_message(const gd_frame *in) {
    gt_tag channel = tag_of(in->at[0]);
    int64_t route = in->at[2].integer;
    if (route < GT_ROUTE_TO || route > GT_ROUTE_DESCENDANTS) {
        gd_error("%lld is no route. Use a constant such as ROUTE_UP.", (long long)route);
        return NULL;
    }
    gt_entity entity = channel.id ? entity_to_command(in->self) : GT_ENTITY_NONE;
    bool is_stopped = false;
    if (entity != GT_ENTITY_NONE) {
        bool *outer = is_latest_stopped;
        is_latest_stopped = &is_stopped;
        game_check(gt_world_send(game.world, entity, (gt_route)route, channel,
                                 GT_PAYLOAD(script_payload, in->at[1].value, &is_stopped), NULL));
        is_latest_stopped = outer;
    }
    return gd_bool(is_stopped);
}

static const gd_value *stop_message(const gd_frame *in) {
    (void)in;
    if (is_latest_stopped) {
        *is_latest_stopped = true;
    } else {
        gd_error("GameTags.stop_message() belongs in a handler of message_received.");
    }
    return NULL;
}

static const gd_value *broadcast(const gd_frame *in) {
    gt_tag channel = tag_of(in->at[0]);
    if (channel.id != 0 && game_is_writable()) {
        game_check(gt_world_broadcast(game.world, channel,
                                      GT_PAYLOAD(script_payload, in->at[1].value, NULL), NULL));
    }
    return NULL;
}

static void end_subscription(const gd_value *id) {
    if (gd_size(&subscriptions) > 0 && gd_is_true(gd_call(&subscriptions, "erase", id))) {
        gt_world_unlisten(game.world, (gt_listener){(uint64_t)gd_to_int(id)});
    }
}

static void end_subscriptions(bool even_valid) {
    const gd_value *ids = gd_size(&subscriptions) > 0 ? gd_call(&subscriptions, "keys") : gd_null();
    for (size_t i = 0, count = gd_size(ids); i < count; i++) {
        const gd_value *id = gd_at(ids, i);
        if (even_valid || !gd_is_true(gd_call(gd_get(&subscriptions, id), "is_valid"))) {
            end_subscription(id);
        }
    }
    sweep_at = gd_size(&subscriptions) * 2 + 64;
}

static bool on_broadcast(const gt_message *message, void *user) {
    const gt_listener *listener = user;
    hearing heard = hear_begin(GT_ENTITY_NONE);
    const gd_value *callable = gd_get(&subscriptions, gd_int((int64_t)listener->id));
    if (gd_is_true(gd_call(callable, "is_valid"))) {
        gd_call(callable, "call", name_of_id(NAME_TAG, message->channel.id),
                GT_MESSAGE_AS(script_payload, message)->value);
    }
    hear_end(heard);
    return false;
}

static const gd_value *subscribe(const gd_frame *in) {
    gt_tag channel = tag_of(in->at[0]);
    if (channel.id == 0 || !game_is_writable()) {
        return NULL;
    }
    if (gd_size(&subscriptions) >= sweep_at) {
        end_subscriptions(false);
    }
    gt_listener *listener = gd_resize(NULL, sizeof *listener);
    gt_subscribe_desc desc =
        GT_DESC(gt_subscribe_desc, .payload_type = GT_PAYLOAD_TYPE(script_payload),
                .exact = in->at[2].truth, .release = free);
    *listener = gt_world_subscribe(game.world, channel, &desc, on_broadcast, listener, NULL);
    const gd_value *id = gd_int((int64_t)listener->id);
    gd_set(gd_made(&subscriptions, GD_TYPE(DICTIONARY)), id, in->at[1].value);
    return id;
}

static const gd_value *unsubscribe(const gd_frame *in) {
    if (game_is_writable()) {
        end_subscription(gd_int(in->at[0].integer));
    }
    return NULL;
}

void messages_close(void) {
    end_subscriptions(true);
    gd_drop(&subscriptions);
}

const gd_method entity_message_methods[] = {
    {"send_message(channel: StringName, payload: Variant = null, route: int = 0) -> bool",
     .fn = send_message},
    {0},
};

const gd_method bus_methods[] = {
    {"broadcast(channel: StringName, payload: Variant = null)", .fn = broadcast},
    {"subscribe(channel: StringName, handler: Callable, exact: bool = false) -> int",
     .fn = subscribe},
    {"unsubscribe(subscription: int)", .fn = unsubscribe},
    {"stop_message()", .fn = stop_message},
    {0},
};
