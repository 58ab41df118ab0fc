/* From a change to its events. */
#include "world/world.h"

static bool reserve_events(gt_world *world, size_t count) {
    return GTI_RESERVE(&world->registry->allocator, &world->events.queue, count);
}

/* Notes the watchers of one id that this change has not woken yet, with their result so far. */
static bool wake_watchers(gt_world *world, gt_entity entity, uint16_t id) {
    gti_events *events = &world->events;
    gti_walk walk = {.horizon = UINT64_MAX};
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_WATCH, entity, id));
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_WATCH, GT_ENTITY_ANY, id));
    for (gti_listener *watcher; (watcher = gti_walk_next(&walk)) != NULL;) {
        if (watcher->woken_by == events->change_count) {
            continue;
        }
        watcher->woken_by = events->change_count;
        gti_event event = {watcher->id, entity, id, .kind = GTI_EVENT_WATCH,
                           .previous_count = gt_world_matches(world, entity, watcher->is.query)};
        if (!GTI_PUSH(&world->registry->allocator, &events->woken, event)) {
            return false;
        }
        gti_event *woken = events->woken.items;
        for (size_t at = events->woken.count - 1; at > 0 && woken[at - 1].listener > event.listener;
             at--) {
            woken[at] = woken[at - 1];
            woken[at - 1] = event;
        }
    }
    return true;
}

bool gti_events_prepare(gt_world *world, gt_entity entity, const gti_change *changes, size_t count,
                        bool changes_life) {
    bool has_watchers = world->listeners.counts[GTI_TOPIC_WATCH] > 0;
    world->events.woken.count = 0;
    world->events.change_count++;
    size_t most_events = 1;
    for (size_t i = 0; i < count; i++) {
        gti_path path;
        gti_path_of(world->registry, changes[i].id, &path);
        most_events += path.depth;
        for (unsigned level = 0; has_watchers && level < path.depth; level++) {
            if (!wake_watchers(world, entity, path.ids[level])) {
                return false;
            }
        }
    }
    return (!has_watchers || !changes_life || wake_watchers(world, entity, 0)) &&
           reserve_events(world, most_events + world->events.woken.count);
}

static void queue_event(gti_events *events, gti_event event) {
    event.generation = (uint8_t)(events->generation + 1);
    if (events->generation > 0 && events->queue.count >= events->flood_size) {
        events->has_run_away = events->has_flooded = true;
    }
    if (!events->has_run_away || event.kind == GTI_EVENT_FORGET) {
        events->queue.items[events->queue.count++] = event;
    }
}

/* Queues one tag's event, unless a later step changes that tag too and will queue it then. */
static void record_tag(gt_world *world, gt_entity entity, uint16_t id, const gti_change *changes,
                       size_t count, size_t step) {
    gti_walk walk = gti_walk_tag_listeners(world, entity, id, UINT64_MAX);
    int32_t difference = 0;
    for (size_t i = count; walk.count > 0 && i-- > 0;) {
        if (gti_matches(world->registry, changes[i].id, id)) {
            if (i > step) {
                return;
            }
            difference += changes[i].amount;
        }
    }
    if (difference != 0) {
        uint32_t now = gt_world_count(world, entity, (gt_tag){id});
        queue_event(&world->events,
                    (gti_event){world->listeners.last_id, entity, id, (uint16_t)now,
                                (uint16_t)(now - (uint32_t)difference), .kind = GTI_EVENT_TAG});
    }
}

void gti_events_record(gt_world *world, gt_entity entity, const gti_change *changes, size_t count) {
    for (size_t step = 0; world->listeners.counts[GTI_TOPIC_TAG] > 0 && step < count; step++) {
        gti_path path;
        gti_path_of(world->registry, changes[step].id, &path);
        for (unsigned level = path.depth; level-- > 0;) {
            record_tag(world, entity, path.ids[level], changes, count, step);
        }
    }
    for (size_t i = 0; i < world->events.woken.count; i++) {
        gti_event event = world->events.woken.items[i];
        const gti_listener *watcher = gti_listeners_find(&world->listeners, event.listener);
        event.count = gt_world_matches(world, entity, watcher->is.query);
        if (event.count != event.previous_count) {
            queue_event(&world->events, event);
        }
    }
}

void gti_events_forget(gt_world *world, gt_entity entity) {
    gti_walk walk = {.horizon = UINT64_MAX};
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_ENTITY, entity, 0));
    if (walk.count > 0) {
        queue_event(&world->events,
                    (gti_event){world->listeners.last_id, entity, .kind = GTI_EVENT_FORGET});
    }
    /* While that event waits its turn, messages do not wait, and must not reach the dead. */
    bool will_wait = world->events.depth > 0 || world->events.batches > 0;
    for (gti_listener *listener; will_wait && (listener = gti_walk_next(&walk)) != NULL;) {
        if (listener->is.kind == GTI_TOPIC_MESSAGE) {
            gti_listeners_remove(&world->listeners, listener);
        }
    }
}
