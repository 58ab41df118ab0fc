#include "world/events/listeners.h"

#include "base/error.h"

static size_t listener_size(size_t link_count) {
    return sizeof(gti_listener) + link_count * sizeof(gti_link);
}

/* The map has room for the topic. `first` may be NULL. */
static void set_first_link(gti_listeners *table, uint64_t topic, const gti_link *first) {
    if (first) {
        gti_map_put(table->pool->allocator, &table->lists, topic, (uintptr_t)first);
    } else {
        gti_map_remove(&table->lists, topic);
    }
    gti_topic_kind kind = (gti_topic_kind)(topic >> 48);
    if (topic == gti_topic(kind, GT_ENTITY_ANY, 0)) {
        table->of_all[kind] = first;
    }
}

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
        set_first_link(table, topic, link);
    }
}

static void unlink_one(gti_listeners *table, gti_link *link) {
    gti_link *first = gti_map_get_pointer(&table->lists, link->topic);
    (link->next ? link->next : first)->previous = link->previous;
    if (link != first) {
        link->previous->next = link->next;
    } else {
        set_first_link(table, link->topic, link->next);
    }
}

/* Enters a listener in the counts, or with -1 takes it out. */
static void count_listener(gti_listeners *table, const gti_listener *listener, int step) {
    uint64_t seat = listener->seat > 0 ? (uint64_t)1 << (listener->seat - 1) : 0;
    table->taken_seats ^= seat;
    gti_topic_kind kind = listener->is.kind;
    bool is_for_one = listener->entity < GT_MAX_ENTITIES;
    table->counts[kind] += (size_t)step;
    table->entity_counts[kind] += is_for_one ? (size_t)step : 0;
    table->every_change_count += listener->is.every_change ? (size_t)step : 0;
    for (size_t i = 0; kind <= GTI_TOPIC_WATCH && i < listener->link_count - is_for_one; i++) {
        gti_audience *audience =
            &table->audiences.items[(uint16_t)(listener->links[i].topic >> 32)];
        *(kind == GTI_TOPIC_TAG ? &audience->count : &audience->watch_count) += (uint32_t)step;
        audience->unseated_count += kind == GTI_TOPIC_WATCH && seat == 0 ? (uint32_t)step : 0;
        audience->seats ^= seat;
    }
    if (kind != GTI_TOPIC_EFFECT) {
        return;
    }
    table->buckets[listener->entity % GTI_ENTITY_BUCKETS] += is_for_one ? (uint32_t)step : 0;
    table->kinds[is_for_one] = 0;
    for (unsigned bit = 0; bit < GTI_EFFECT_KINDS; bit++) {
        uint32_t *count = &table->kind_counts[is_for_one][bit];
        *count += listener->is.kinds >> bit & 1 ? (uint32_t)step : 0;
        table->kinds[is_for_one] |= (uint32_t)(*count > 0) << bit;
    }
}

static bool reserve_audiences(gti_listeners *table, gti_listener_ids ids) {
    size_t count = 1;
    for (size_t i = 0; i < ids.count; i++) {
        count = gti_max(count, ids.items[i] + (size_t)1);
    }
    if (!GTI_RESERVE_TOTAL(table->pool->allocator, &table->audiences,
                           gti_max(count, table->audiences.count) + 1)) {
        return false;
    }
    while (table->audiences.count < count) {
        table->audiences.items[table->audiences.count++] = (gti_audience){0};
    }
    table->audiences.items[table->audiences.count] = (gti_audience){0};
    return true;
}

gti_listener *gti_listeners_add(gti_listeners *table, const gti_listener_settings *settings,
                                gt_entity entity, gti_listener_ids ids) {
    const gt_allocator *allocator = table->pool->allocator;
    size_t most_links = ids.count + ids.also_zero + (entity < GT_MAX_ENTITIES);
    bool has_room = gti_map_reserve(allocator, &table->lists, most_links) &&
                    gti_map_reserve(allocator, &table->by_id, 1) &&
                    GTI_RESERVE_TOTAL(allocator, &table->set_aside, table->by_id.count + 1) &&
                    (settings->kind > GTI_TOPIC_WATCH || reserve_audiences(table, ids));
    gti_listener *listener =
        has_room ? gti_pool_take(table->pool, listener_size(most_links)) : NULL;
    if (!listener) {
        return NULL;
    }
    *listener = (gti_listener){.is = *settings,
                               .id = ++table->last_id,
                               .entity = entity,
                               .size = listener_size(most_links)};
    for (size_t i = 0; i < ids.count + ids.also_zero; i++) {
        link_last(table, listener,
                  gti_topic(settings->kind, entity, i < ids.count ? ids.items[i] : 0));
    }
    if (entity < GT_MAX_ENTITIES) {
        link_last(table, listener, gti_topic(GTI_TOPIC_ENTITY, entity, 0));
    }
    gti_map_put(allocator, &table->by_id, listener->id, (uintptr_t)listener);
    if (settings->kind == GTI_TOPIC_WATCH && entity == GT_ENTITY_ANY && ~table->taken_seats != 0) {
        unsigned seat = gti_lowest_bit(~table->taken_seats);
        table->seats[seat] = listener;
        table->seated_queries[seat] = settings->query;
        listener->seat = (uint8_t)(seat + 1);
    }
    count_listener(table, listener, 1);
    return listener;
}

bool gti_listeners_entity_hears(const gti_listeners *table, gt_entity entity, uint32_t kinds) {
    gti_walk walk = {.last_id = UINT64_MAX};
    gti_walk_add(&walk, table, gti_topic(GTI_TOPIC_EFFECT, entity, 0));
    const gti_listener *listener = NULL;
    while ((listener = gti_walk_next(&walk)) != NULL && !(listener->is.kinds & kinds)) {
    }
    return listener != NULL;
}

void gti_listeners_resume(gti_listeners *table, gti_listener *listener) {
    if (listener->place > 0) {
        gti_listener *last = table->set_aside.items[--table->set_aside.count];
        table->set_aside.items[listener->place - 1] = last;
        last->place = listener->place;
        listener->place = 0;
    }
    listener->state = GTI_LISTENING;
    listener->has_fired = listener->is_leaving = false;
}

gti_listener *gti_listeners_find(const gti_listeners *table, uint64_t id) {
    return gti_map_get_pointer(&table->by_id, id);
}

static void mark_removed(gti_listeners *table, gti_listener *listener) {
    gti_listeners_resume(table, listener);
    listener->state = GTI_REMOVED;
    listener->next_removed = table->removed;
    table->removed = listener;
    count_listener(table, listener, -1);
}

void gti_listeners_remove(gti_listeners *table, gti_listener *listener) {
    if (listener && listener->state != GTI_REMOVED) {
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
    GTI_ARRAY_FREE(table->pool->allocator, &table->set_aside);
    GTI_ARRAY_FREE(table->pool->allocator, &table->audiences);
}
