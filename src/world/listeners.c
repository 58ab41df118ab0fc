#include "world/listeners.h"

#include "base/error.h"

static size_t listener_size(size_t link_count) {
    return sizeof(gti_listener) + link_count * sizeof(gti_link);
}

/* The map has room for the topic. */
static void link_last(gti_listeners *table, gti_listener *listener, uint64_t topic) {
    gti_link *first = gti_map_get_pointer(&table->lists, topic);
    if (first && first->previous->listener == listener) {
        return;
    }
    gti_link *link = &listener->links[listener->link_count++];
    *link = (gti_link){
        .previous = first ? first->previous : link, .listener = listener, .topic = topic};
    if (first) {
        first->previous->next = link;
        first->previous = link;
    } else {
        gti_map_put(table->pool->allocator, &table->lists, topic, (uintptr_t)link);
    }
}

static void unlink_one(gti_listeners *table, gti_link *link) {
    gti_link *first = gti_map_get_pointer(&table->lists, link->topic);
    (link->next ? link->next : first)->previous = link->previous;
    if (link != first) {
        link->previous->next = link->next;
    } else if (link->next) {
        gti_map_put(table->pool->allocator, &table->lists, link->topic, (uintptr_t)link->next);
    } else {
        gti_map_remove(&table->lists, link->topic);
    }
}

gt_listener gti_listeners_add(gti_listeners *table, const gti_listener_settings *settings,
                              gt_entity entity, const uint16_t *ids, size_t id_count,
                              bool also_zero, gt_error *error) {
    const gt_allocator *allocator = table->pool->allocator;
    size_t most_links = id_count + also_zero + (entity < GT_MAX_ENTITIES);
    gti_listener *listener = NULL;
    if (gti_map_reserve(allocator, &table->lists, most_links) &&
        gti_map_reserve(allocator, &table->by_id, 1)) {
        listener = gti_pool_take(table->pool, listener_size(most_links));
    }
    if (!listener) {
        gti_fail_memory(error);
        return (gt_listener){0};
    }
    *listener =
        (gti_listener){.is = *settings, .id = ++table->last_id, .size = listener_size(most_links)};
    for (size_t i = 0; i < id_count + also_zero; i++) {
        link_last(table, listener, gti_topic(settings->kind, entity, i < id_count ? ids[i] : 0));
    }
    if (entity < GT_MAX_ENTITIES && !settings->is_internal) {
        link_last(table, listener, gti_topic(GTI_TOPIC_ENTITY, entity, 0));
    }
    gti_map_put(allocator, &table->by_id, listener->id, (uintptr_t)listener);
    table->counts[settings->kind]++;
    return (gt_listener){listener->id};
}

gti_listener *gti_listeners_find(const gti_listeners *table, uint64_t id) {
    return gti_map_get_pointer(&table->by_id, id);
}

static void mark_removed(gti_listeners *table, gti_listener *listener) {
    listener->removed = true;
    listener->next_removed = table->removed;
    table->removed = listener;
    table->counts[listener->is.kind]--;
}

void gti_listeners_remove(gti_listeners *table, gti_listener *listener) {
    if (listener && !listener->removed) {
        gti_map_remove(&table->by_id, listener->id);
        mark_removed(table, listener);
    }
}

bool gti_listeners_sweep_one(gti_listeners *table) {
    gti_listener *listener = table->removed;
    if (!listener) {
        return false;
    }
    table->removed = listener->next_removed;
    for (size_t i = 0; i < listener->link_count; i++) {
        unlink_one(table, &listener->links[i]);
    }
    gti_listener_settings settings = listener->is;
    gti_pool_give(table->pool, listener, listener->size);
    gt_query_destroy(settings.query);
    if (settings.release) {
        settings.release(settings.user);
    }
    return true;
}

void gti_listeners_free(gti_listeners *table) {
    /* A release may remove other listeners, or even add some. */
    while (table->by_id.count > 0 || table->removed) {
        for (size_t i = 0; i < table->by_id.capacity; i++) {
            if (table->by_id.slots[i].value != 0) {
                mark_removed(table, gti_map_pointer(table->by_id.slots[i].value));
            }
        }
        gti_map_free(table->pool->allocator, &table->by_id);
        while (gti_listeners_sweep_one(table)) {
        }
    }
    gti_map_free(table->pool->allocator, &table->by_id);
    gti_map_free(table->pool->allocator, &table->lists);
}

gti_listener *gti_walk_next(gti_walk *walk) {
    while (walk->count > 0) {
        size_t oldest = 0;
        for (size_t i = 1; i < walk->count; i++) {
            oldest = walk->at[i]->listener->id < walk->at[oldest]->listener->id ? i : oldest;
        }
        const gti_link *link = walk->at[oldest];
        if (link->listener->id > walk->horizon) {
            return NULL;
        }
        walk->at[oldest] = link->next ? link->next : walk->at[--walk->count];
        if (!link->listener->removed) {
            return link->listener;
        }
    }
    return NULL;
}
