/* From a change to its events. */
#include "world/world.h"

/* Effects' watchers come before the host's, since a restore or a load gives them new ids and must
 * not change the order. */
static bool is_told_before(const gt_world *world, const gti_listener *watcher, uint64_t other) {
    bool other_is_internal = gti_listeners_find(&world->listeners, other)->is.is_internal;
    return watcher->is.is_internal != other_is_internal ? watcher->is.is_internal
                                                        : watcher->id < other;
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
        for (size_t at = events->woken.count - 1;
             at > 0 && woken[at - 1].entity == entity &&
             is_told_before(world, watcher, woken[at - 1].listener);
             at--) {
            woken[at] = woken[at - 1];
            woken[at - 1] = event;
        }
    }
    return true;
}

static bool wake_for_edit(gt_world *world, const gti_edit *edit, const gti_change *changes) {
    world->events.change_count++;
    bool ok = edit->was_alive == (edit->fate != GTI_DIES) || wake_watchers(world, edit->entity, 0);
    for (size_t i = edit->first; ok && i < edit->first + edit->count; i++) {
        gti_path path;
        gti_path_of(world->registry, changes[i].id, &path);
        for (unsigned level = 0; ok && level < path.depth; level++) {
            ok = wake_watchers(world, edit->entity, path.ids[level]);
        }
    }
    return ok;
}

bool gti_events_prepare(gt_world *world, const gti_edit *edits, size_t count,
                        const gti_change *changes) {
    const size_t *listening = world->listeners.counts;
    world->events.woken.count = 0;
    size_t most_events = count;
    for (size_t at = 0; at < count; at++) {
        const gti_edit *edit = &edits[at];
        for (size_t i = 0; listening[GTI_TOPIC_TAG] > 0 && i < edit->count; i++) {
            most_events += gti_depth(world->registry, changes[edit->first + i].id);
        }
        if (listening[GTI_TOPIC_WATCH] > 0 && !wake_for_edit(world, edit, changes)) {
            return false;
        }
    }
    return GTI_RESERVE(&world->registry->allocator, &world->events.queue,
                       most_events + world->events.woken.count);
}

void gti_events_queue(gt_world *world, gti_event event) {
    gti_events *events = &world->events;
    event.generation = (uint8_t)(events->generation + 1);
    if (events->generation > 0 && events->queue.count >= events->flood_size) {
        events->has_run_away = events->has_flooded = true;
    }
    /* Room was made beforehand, but a module's events may have taken it. */
    if ((!events->has_run_away || event.kind == GTI_EVENT_FORGET) &&
        !GTI_PUSH(&world->registry->allocator, &events->queue, event)) {
        gti_fail_memory(&world->error);
        gti_world_defer_error(world);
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
        gti_events_queue(world, (gti_event){world->listeners.last_id, entity, id, (uint16_t)now,
                                            (uint16_t)(now - (uint32_t)difference),
                                            .kind = GTI_EVENT_TAG});
    }
}

static void record_death(gt_world *world, gt_entity entity) {
    gti_walk walk = {.horizon = UINT64_MAX};
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_ENTITY, entity, 0));
    if (walk.count > 0) {
        gti_events_queue(world,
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

static void record_tags(gt_world *world, const gti_edit *edit, const gti_change *changes) {
    for (size_t step = 0; world->listeners.counts[GTI_TOPIC_TAG] > 0 && step < edit->count;
         step++) {
        gti_path path;
        gti_path_of(world->registry, changes[edit->first + step].id, &path);
        for (unsigned level = path.depth; level-- > 0;) {
            record_tag(world, edit->entity, path.ids[level], changes + edit->first, edit->count,
                       step);
        }
    }
}

void gti_events_record(gt_world *world, const gti_edit *edits, size_t count,
                       const gti_change *changes) {
    const gti_event_list *woken = &world->events.woken;
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        record_tags(world, &edits[i], changes);
        for (; next < woken->count && woken->items[next].entity == edits[i].entity; next++) {
            gti_event event = woken->items[next];
            const gti_listener *watcher = gti_listeners_find(&world->listeners, event.listener);
            event.count = gt_world_matches(world, event.entity, watcher->is.query);
            if (event.count != event.previous_count) {
                gti_events_queue(world, event);
            }
        }
        if (edits[i].fate != GTI_LIVES && world->module) {
            world->module->entity_died(world, edits[i].entity);
        }
        if (edits[i].fate != GTI_LIVES) {
            record_death(world, edits[i].entity);
        }
    }
}
