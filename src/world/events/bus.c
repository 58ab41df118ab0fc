/* Subscribing to messages, and delivering them. */
#include "base/error.h"
#include "world/world.h"

void gti_bus_free(gt_world *world) {
    const gt_allocator *allocator = &world->registry->allocator;
    gti_intern_free(allocator, &world->bus.type_names);
    GTI_ARRAY_FREE(allocator, &world->bus.routes);
    GTI_ARRAY_FREE(allocator, &world->bus.pending);
    gti_map_free(allocator, &world->bus.visited);
}

static bool types_agree(gt_payload_type a, gt_payload_type b) {
    return a.size == b.size && a.name && b.name && strcmp(a.name, b.name) == 0;
}

const void *gt_message_payload(const gt_message *message, const char *type_name, size_t size) {
    return types_agree(message->payload.type, (gt_payload_type){type_name, size})
               ? message->payload.data
               : NULL;
}

static gt_status check_payload_type(gt_payload_type type, gt_error *error) {
    return type.name || type.size == 0
               ? GT_OK
               : gti_fail(error, GT_ERROR_ARGUMENT, "a payload type with a size needs a name");
}

static gt_listener subscribe(gt_world *world, gt_entity entity, gt_tag channel,
                             const gt_subscribe_desc *desc, gt_message_fn *fn, void *user,
                             gt_error *error) {
    gt_subscribe_desc options;
    uint16_t id = gti_tag_id(world->registry, channel);
    gt_status status = GTI_DESC_READ(gt_subscribe_desc, &options, desc, error);
    status = status != GT_OK ? status : check_payload_type(options.payload_type, error);
    if (status == GT_OK && id == 0) {
        status = gti_fail_tag(world->registry, channel, error);
    }
    if (status == GT_OK && options.payload_type.name) {
        const gti_entry *name = gti_intern_add(&world->registry->allocator, &world->bus.type_names,
                                               gti_span_of(options.payload_type.name));
        options.payload_type.name = name ? name->text : NULL;
        status = name ? GT_OK : gti_fail_memory(error);
    }
    if (status != GT_OK) {
        return (gt_listener){0};
    }
    gti_listener_settings settings = {.fn.message = fn,
                                      .user = user,
                                      .release = options.release,
                                      .payload_type = options.payload_type,
                                      .kind = GTI_TOPIC_MESSAGE,
                                      .once = options.once,
                                      .exact = options.exact};
    return gti_world_add_listener(world, &settings, entity, (gti_listener_ids){&id, 1, false},
                                  error);
}

gt_listener gt_world_subscribe(gt_world *world, gt_tag channel, const gt_subscribe_desc *desc,
                               gt_message_fn *fn, void *user, gt_error *error) {
    bool ok = gti_check_listener(GT_ENTITY_ANY, fn != NULL, error) == GT_OK;
    return ok ? subscribe(world, GT_ENTITY_NONE, channel, desc, fn, user, error) : (gt_listener){0};
}

gt_listener gt_world_subscribe_entity(gt_world *world, gt_entity entity, gt_tag channel,
                                      const gt_subscribe_desc *desc, gt_message_fn *fn, void *user,
                                      gt_error *error) {
    bool ok = gti_check_listener(entity, fn != NULL, error) == GT_OK;
    return ok ? subscribe(world, entity, channel, desc, fn, user, error) : (gt_listener){0};
}

typedef struct sending {
    gt_message message;
    gti_path channels;
    uint64_t last_listener;
    bool has_waited;
    bool is_upkeep;
    gt_delivery delivery;
} sending;

/* Offers the message to one listener, and returns whether that ends its route. */
static bool offer_message(sending *s, gti_listener *listener) {
    if (listener->is.payload_type.name &&
        !types_agree(listener->is.payload_type, s->message.payload.type)) {
        s->delivery.wrong_type++;
        return false;
    }
    if (!gti_events_may_call(s->message.world, listener) && !s->is_upkeep) {
        return false;
    }
    s->delivery.heard++;
    return listener->is.fn.message(&s->message, listener->is.user) &&
           s->message.entity != GT_ENTITY_NONE;
}

/* Delivers at one entity, or with GT_ENTITY_NONE to the plain listeners. */
static void deliver_at(sending *s, gt_entity entity) {
    const gti_listeners *table = &s->message.world->listeners;
    s->message.entity = entity;
    for (unsigned level = s->channels.depth; level-- > 0;) {
        gti_walk walk = {.last_id = s->last_listener};
        gti_walk_add(&walk, table, gti_topic(GTI_TOPIC_MESSAGE, entity, s->channels.ids[level]));
        if (entity != GT_ENTITY_NONE) {
            gti_walk_add(&walk, table,
                         gti_topic(GTI_TOPIC_MESSAGE, GT_ENTITY_ANY, s->channels.ids[level]));
        }
        for (gti_listener *listener; (listener = gti_walk_next(&walk)) != NULL;) {
            if ((!listener->is.exact || level + 1 == s->channels.depth) &&
                (!listener->is_leaving || s->has_waited) && offer_message(s, listener)) {
                s->delivery.stopped_at = entity;
                return;
            }
        }
    }
}

static gt_status deliver_message(sending *s, gt_route route) {
    gt_world *world = s->message.world;
    if (s->message.origin == GT_ENTITY_NONE) {
        deliver_at(s, GT_ENTITY_NONE);
        return GT_OK;
    }
    gti_entity_list *routes = &world->bus.routes;
    size_t first = routes->count;
    gt_status status = gti_route_settle(world, s->message.origin, route);
    bool skips_origin = route == GT_ROUTE_ANCESTORS || route == GT_ROUTE_DESCENDANTS;
    for (size_t i = first + skips_origin;
         i < routes->count && s->delivery.stopped_at == GT_ENTITY_NONE; i++) {
        deliver_at(s, routes->items[i]);
    }
    routes->count = first;
    return status;
}

static gt_status check_message(gt_world *world, const gt_message *message) {
    if (gti_tag_id(world->registry, message->channel) == 0) {
        return gti_fail_tag(world->registry, message->channel, &world->error);
    }
    if (message->payload.type.size > 0 && !message->payload.data) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "the payload has a size, but its data is NULL");
    }
    return check_payload_type(message->payload.type, &world->error);
}

/* What a send reports if it fails before any handler runs. */
static void clear_delivery(gt_delivery *delivery) {
    if (delivery) {
        *delivery = (gt_delivery){.stopped_at = GT_ENTITY_NONE};
    }
}

static gt_status send_message(gt_world *world, gt_entity origin, gt_route route, gt_tag channel,
                              const gt_payload *payload, gt_delivery *delivery) {
    sending s;
    s.message =
        (gt_message){world, channel, origin, origin, payload ? *payload : (gt_payload){{0}, NULL}};
    s.last_listener = world->listeners.last_id;
    s.has_waited = s.is_upkeep = false;
    clear_delivery(&s.delivery);
    gt_status status = check_message(world, &s.message);
    if (status != GT_OK) {
        return status;
    }
    gti_path_of(world->registry, (uint16_t)channel.id, &s.channels);
    gti_world_enter(world);
    gti_causes *causes = &world->events.causes;
    /* A broadcast has no entity, so it stays with that of its cause. */
    status = gti_cause_begin_uncut(
        world, causes,
        origin != GT_ENTITY_NONE ? origin : causes->links.items[causes->current].entity,
        (uint16_t)channel.id, NULL);
    if (status == GT_OK) {
        status = deliver_message(&s, route);
        gti_cause_end(causes);
    } else {
        gti_world_defer_error(world);
    }
    if (delivery) {
        *delivery = s.delivery;
    }
    return gti_world_leave(world, status);
}

void gti_bus_deliver(const gt_message *message, uint64_t last_listener, bool is_upkeep) {
    sending s = {.message = *message,
                 .last_listener = last_listener,
                 .has_waited = true,
                 .is_upkeep = is_upkeep};
    gti_path_of(message->world->registry, (uint16_t)message->channel.id, &s.channels);
    deliver_at(&s, message->entity);
}

gt_status gt_world_broadcast(gt_world *world, gt_tag channel, const gt_payload *payload,
                             gt_delivery *delivery) {
    clear_delivery(delivery);
    return send_message(world, GT_ENTITY_NONE, GT_ROUTE_TO, channel, payload, delivery);
}

gt_status gt_world_send(gt_world *world, gt_entity entity, gt_route route, gt_tag channel,
                        const gt_payload *payload, gt_delivery *delivery) {
    clear_delivery(delivery);
    gt_status status = gti_check_entity(entity, &world->error);
    return status != GT_OK ? status
                           : send_message(world, entity, route, channel, payload, delivery);
}
