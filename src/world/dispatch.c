/* Delivering events, and stopping those that run away. */
#include "base/error.h"
#include "world/world.h"

/* A loop whose callbacks each set off several events would fill memory long before its last
 * generation. No honest cascade comes near this many, beside those of the outer call. */
enum {
    FLOOD_EVENTS = 1 << 20,
    FLOOD_EVENTS_PER_ENTITY = 16,
    MOST_NAMED_TAGS = 6
};

gti_walk gti_walk_tag_listeners(const gt_world *world, gt_entity entity, uint16_t id,
                                uint64_t horizon) {
    gti_walk walk = {.horizon = horizon};
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_TAG, entity, id));
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_TAG, entity, 0));
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_TAG, GT_ENTITY_ANY, id));
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_TAG, GT_ENTITY_ANY, 0));
    return walk;
}

/* Moves a tag to the front of those that a runaway would be blamed on. */
static void note_suspect(gti_events *events, uint16_t id) {
    size_t at = 0;
    while (at < events->trail_count && events->trail[at] != id) {
        at++;
    }
    at = gti_min(at, GTI_TRAIL_LENGTH - 1);
    events->trail_count += at == events->trail_count;
    memmove(events->trail + 1, events->trail, at * sizeof *events->trail);
    events->trail[0] = id;
}

bool gti_events_may_call(gt_world *world, gti_listener *listener, uint16_t id) {
    gti_events *events = &world->events;
    events->has_run_away = events->has_run_away || events->generation > GT_MAX_GENERATIONS;
    if (events->has_run_away) {
        return false;
    }
    bool a_callback_sent_it = world->bus.depth > (events->generation == 0 ? 1U : 0U);
    if (a_callback_sent_it) {
        note_suspect(events, id);
    }
    if (listener->is.once) {
        gti_listeners_remove(&world->listeners, listener);
    }
    return true;
}

void gti_events_blame(gti_events *events, const char *name) {
    size_t at = 0;
    while (at < events->culprit_count && events->culprits[at] != name) {
        at++;
    }
    at = gti_min(at, GTI_CULPRIT_COUNT - 1);
    events->culprit_count += at == events->culprit_count;
    for (; at > 0; at--) {
        events->culprits[at] = events->culprits[at - 1];
    }
    events->culprits[0] = name;
}

void gti_world_defer_error(gt_world *world) {
    if (world->events.deferred.status == GT_OK) {
        world->events.deferred = world->error;
    }
}

gt_status gti_check_at_rest(const gt_world *world, const char *what, gt_error *error) {
    bool is_busy = world->events.depth > 0 || world->events.batches > 0;
    return is_busy ? gti_fail(error, GT_ERROR_REFUSED, "%s in a callback or a batch", what) : GT_OK;
}

gt_status gti_fail_runaway(gt_world *world) {
    const gti_events *events = &world->events;
    gti_error_set(&world->error, GT_ERROR_LOOP, "callbacks keep setting each other off");
    if (events->has_flooded) {
        gti_error_append(&world->error, ", past the limit of %zu events in one call",
                         events->flood_size);
    } else {
        gti_error_append(&world->error, ", past the limit of %d generations", GT_MAX_GENERATIONS);
    }
    for (size_t i = 0; i < gti_min(events->trail_count, MOST_NAMED_TAGS); i++) {
        gti_error_append(&world->error, "%s%s", i == 0 ? "; the tags involved are " : ", ",
                         gti_quote_tag(world->registry, events->trail[i]).text);
    }
    for (size_t i = 0; i < events->culprit_count; i++) {
        gti_error_append(&world->error, "%s%s", i == 0 ? "; the effects involved are " : ", ",
                         gti_quote(gti_span_of(events->culprits[i])).text);
    }
    return GT_ERROR_LOOP;
}

void gti_world_drop_listeners(gt_world *world, gt_entity entity, uint64_t horizon) {
    gti_walk walk = {.horizon = horizon};
    gti_walk_add(&walk, &world->listeners, gti_topic(GTI_TOPIC_ENTITY, entity, 0));
    for (gti_listener *listener; (listener = gti_walk_next(&walk)) != NULL;) {
        gti_listeners_remove(&world->listeners, listener);
    }
}

static void deliver_tag_event(gt_world *world, gti_event queued) {
    const gt_tag_event event = {
        world, queued.entity, {queued.id}, queued.count, queued.previous_count};
    bool came_or_went = queued.count == 0 || queued.previous_count == 0;
    gti_walk walk = gti_walk_tag_listeners(world, queued.entity, queued.id, queued.listener);
    for (gti_listener *listener; (listener = gti_walk_next(&walk)) != NULL;) {
        if ((came_or_went || listener->is.every_change) &&
            gti_events_may_call(world, listener, queued.id)) {
            listener->is.fn.tag(&event, listener->is.user);
        }
    }
}

static void deliver_event(gt_world *world, gti_event queued) {
    size_t queued_before = world->events.queue.count;
    world->events.generation = queued.generation;
    if (queued.kind == GTI_EVENT_TAG) {
        deliver_tag_event(world, queued);
    } else if (queued.kind == GTI_EVENT_MODULE && world->module) {
        world->module->deliver(world, queued.entity, queued.listener);
    } else if (queued.kind == GTI_EVENT_FORGET) {
        gti_world_drop_listeners(world, queued.entity, queued.listener);
    } else {
        gti_listener *watcher = gti_listeners_find(&world->listeners, queued.listener);
        if (watcher && gti_events_may_call(world, watcher, queued.id)) {
            watcher->is.fn.watch(&(gt_watch_event){world, queued.entity, queued.count != 0},
                                 watcher->is.user);
        }
    }
    /* An event that set nothing off is a bystander. */
    if (queued.id != 0 && world->events.queue.count > queued_before) {
        note_suspect(&world->events, queued.id);
    }
}

static size_t living_entities(const gt_world *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->index.alive.count; i++) {
        count += world->index.alive.chunks[i].count;
    }
    return count;
}

GTI_INLINE bool run_one_pending(gt_world *world) {
    gti_events *events = &world->events;
    if (world->module && world->module->finish_one(world)) {
        return true;
    }
    if (events->batches > 0 || events->next == events->queue.count) {
        return false;
    }
    deliver_event(world, events->queue.items[events->next++]);
    return true;
}

void gti_world_enter(gt_world *world) {
    world->events.depth++;
}

gt_status gti_world_leave(gt_world *world, gt_status status) {
    gti_events *events = &world->events;
    if (events->depth > 1) {
        events->depth--;
        return status;
    }
    size_t honest = events->queue.count > 0 ? living_entities(world) + events->queue.count : 0;
    events->flood_size = FLOOD_EVENTS + FLOOD_EVENTS_PER_ENTITY * honest;
    /* A release is a callback too, so sweeping can queue more. All that are due run before their
     * events, which are then one generation and not one each. */
    do {
        while (run_one_pending(world)) {
        }
        while (world->listeners.removed && gti_listeners_sweep_one(&world->listeners)) {
        }
    } while (run_one_pending(world));
    if (events->next == events->queue.count) {
        events->next = events->queue.count = 0;
    }
    if (events->has_run_away) {
        status = gti_fail_runaway(world);
    } else if (status == GT_OK && events->deferred.status != GT_OK) {
        world->error = events->deferred;
        status = world->error.status;
    }
    events->deferred.status = GT_OK;
    events->has_run_away = events->has_flooded = false;
    events->generation = events->depth = 0;
    events->trail_count = events->culprit_count = events->nested_calls = 0;
    return status;
}

void gt_world_begin_batch(gt_world *world) {
    world->events.batches++;
}

gt_status gt_world_end_batch(gt_world *world) {
    if (world->events.batches == 0) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT, "no batch is open, so none can end");
    }
    world->events.batches--;
    gti_world_enter(world);
    return gti_world_leave(world, GT_OK);
}
