/* Queueing events, and delivering them at the end of the outermost call. */
#include "base/error.h"
#include "world/events/history.h"
#include "world/world.h"

void gti_events_init(gti_events *events, const gt_allocator *allocator, const gt_world_desc *desc) {
    events->payloads.allocator = allocator;
    events->causes.links.items[0] = (gti_cause){.entity = GT_ENTITY_NONE};
    events->causes.budget =
        desc->max_events > 0 ? gti_min(desc->max_events, (size_t)1 << 30) : GT_DEFAULT_MAX_EVENTS;
    events->causes.max_nesting = desc->max_nesting > 0 ? desc->max_nesting : GT_DEFAULT_MAX_NESTING;
    gti_causes_reset(&events->causes);
}

void gti_events_free(gt_world *world) {
    const gt_allocator *allocator = gti_world_allocator(world);
    gti_events *events = &world->events;
    GTI_ARRAY_FREE(allocator, &events->queue);
    GTI_ARRAY_FREE(allocator, &events->woken);
    GTI_ARRAY_FREE(allocator, &events->causes.links);
    gti_bytes_free(&events->payloads);
    gti_map_free(allocator, &events->causes.deep_visits);
    gti_map_free(allocator, &events->causes.counts);
}

void gti_world_defer_error(gt_world *world) {
    gt_status earlier = world->events.deferred.status;
    world->events.has_work = true;
    if (earlier == GT_OK || (earlier != GT_ERROR_LOOP && world->error.status == GT_ERROR_LOOP)) {
        world->events.deferred = world->error;
    }
}

void gti_world_defer_no_memory(gt_world *world) {
    gti_fail_memory(&world->error);
    gti_world_defer_error(world);
}

gt_status gti_cause_refuse_cut(gt_world *world) {
    gti_cause_end(&world->events.causes);
    world->error = world->events.deferred;
    return GT_ERROR_LOOP;
}

gt_status gti_check_at_rest(const gt_world *world, const char *what, gt_error *error) {
    bool is_busy = world->events.depth > 0 || world->events.batches > 0;
    return is_busy ? gti_fail(error, GT_ERROR_REFUSED, "%s in a callback or a batch", what) : GT_OK;
}

/* The payload that is being delivered has to stay where it is. */
static bool grow_payloads(gti_events *events, size_t extra) {
    gti_bytes *payloads = &events->payloads;
    if (!events->is_delivering_payload || events->outgrown.items) {
        return GTI_RESERVE(payloads->allocator, payloads, extra);
    }
    gti_bytes roomy = {.allocator = payloads->allocator};
    if (!GTI_RESERVE(roomy.allocator, &roomy, payloads->capacity * 2 + extra)) {
        return false;
    }
    gti_bytes_add(&roomy, payloads->items, payloads->count);
    events->outgrown = *payloads;
    *payloads = roomy;
    return true;
}

bool gti_events_reserve(gt_world *world, size_t count, size_t payload_size) {
    gti_events *events = &world->events;
    size_t extra = count * gti_round_to_8(payload_size);
    return GTI_RESERVE(gti_world_allocator(world), &events->queue, events->promised + count) &&
           (events->payloads.capacity - events->payloads.count >= extra ||
            grow_payloads(events, extra));
}

/* The next place in the queue, with its cause, or NULL if the event is dropped. */
GTI_INLINE gti_event *extend_queue(gt_world *world, unsigned kind) {
    gti_events *events = &world->events;
    bool is_upkeep = kind >= GTI_EVENT_REACT;
    events->has_work = true;
    if (events->is_closed || (events->causes.current != 0 &&
                              ((!is_upkeep && gti_cause_is_cut(&events->causes)) ||
                               (kind != GTI_EVENT_FORGET && !gti_cause_spend(world, is_upkeep))))) {
        return NULL;
    }
    if (!GTI_RESERVE(gti_world_allocator(world), &events->queue, 1)) {
        gti_world_defer_no_memory(world);
        return NULL;
    }
    return &events->queue.items[events->queue.count++];
}

bool gti_events_queue(gt_world *world, gti_event event) {
    gti_event *queued = extend_queue(world, event.kind);
    if (queued) {
        *queued = event;
        queued->cause = gti_cause_keep(&world->events.causes);
    }
    return queued != NULL;
}

void *gti_events_queue_call(gt_world *world, gti_event_kind kind, gt_entity entity, size_t size) {
    gti_bytes *payloads = &world->events.payloads;
    if (payloads->count > UINT32_MAX / 2 || !gti_events_reserve(world, 1, size)) {
        gti_world_defer_no_memory(world);
        return NULL;
    }
    gti_event *queued = extend_queue(world, kind);
    if (!queued) {
        return NULL;
    }
    *queued = (gti_event){world->listeners.last_id, entity, gti_cause_keep(&world->events.causes),
                          (uint32_t)payloads->count, .kind = (uint8_t)kind};
    payloads->count += gti_round_to_8(size);
    return payloads->items + queued->detail;
}

/* One reaction goes through all of an entity's effects, so a second right behind it adds nothing.
 */
void gti_events_queue_reaction(gt_world *world, gt_entity entity) {
    const gti_events *events = &world->events;
    const gti_event *last =
        events->next < events->queue.count ? &events->queue.items[events->queue.count - 1] : NULL;
    if (last && last->kind == GTI_EVENT_REACT && last->entity == entity &&
        last->cause == events->causes.current) {
        return;
    }
    gti_events_queue(world, (gti_event){.entity = entity, .kind = GTI_EVENT_REACT});
}

bool gti_events_may_call(gt_world *world, gti_listener *listener) {
    if (world->events.is_closed || gti_cause_is_cut(&world->events.causes)) {
        return false;
    }
    if (listener->is.once) {
        gti_history_drop_fired(world, listener);
    }
    return true;
}

static inline void deliver_call(gt_world *world, const gti_event *queued) {
    gti_events *events = &world->events;
    gti_payload *payload = (void *)(events->payloads.items + queued->detail);
    events->is_delivering_payload = true;
    payload->deliver(world, payload, queued->listener);
    events->is_delivering_payload = false;
    if (GTI_UNLIKELY(events->outgrown.items != NULL)) {
        gti_bytes_free(&events->outgrown);
    }
}

static void deliver_reaction(gt_world *world, gt_entity entity) {
    GTI_FOR_SUBSYSTEMS (world, id, react) {
        const gti_record *record = gti_record_of(world, entity);
        if (record && record->watched_by >> id & 1) {
            world->subsystems[id]->react(world, entity);
        }
    }
}

/* A callback can make the queue move, so the event is read before any runs. */
static inline void deliver_event(gt_world *world, const gti_event *queued) {
    gti_causes *causes = &world->events.causes;
    causes->current = queued->cause;
    if (queued->kind == GTI_EVENT_REACT) {
        deliver_reaction(world, queued->entity);
    } else if (queued->kind == GTI_EVENT_FORGET) {
        gti_history_drop_despawned(world, queued->entity, queued->detail, queued->listener);
    } else if (gti_cause_begin(world, causes, queued->entity, queued->id, NULL) != GT_OK) {
        gti_world_defer_error(world);
    } else {
        if (queued->kind == GTI_EVENT_TAG) {
            gti_deliver_tag_event(world, queued);
        } else if (queued->kind == GTI_EVENT_WATCH) {
            gti_deliver_watch_event(world, queued);
        } else {
            deliver_call(world, queued);
        }
        gti_cause_end(causes);
    }
    causes->current = 0;
}

/* Has the first subsystem that has such work do a piece of it. */
static bool do_waiting_work(gt_world *world, bool is_before_events) {
    for (unsigned waiting = world->events.waiting; waiting != 0; waiting &= waiting - 1) {
        const gti_subsystem *subsystem = world->subsystems[gti_lowest_bit(waiting)];
        bool (*work)(gt_world *) =
            is_before_events ? subsystem->before_events : subsystem->after_events;
        if (work && work(world)) {
            world->events.causes.current = 0;
            return true;
        }
    }
    return false;
}

static inline bool run_one_pending(gt_world *world) {
    gti_events *events = &world->events;
    if (events->waiting && do_waiting_work(world, true)) {
        return true;
    }
    if (events->batches > 0) {
        return false;
    }
    if (events->next < events->queue.count) {
        deliver_event(world, &events->queue.items[events->next++]);
        return true;
    }
    return events->waiting && do_waiting_work(world, false);
}

gt_status gti_world_finish(gt_world *world, gt_status status) {
    gti_events *events = &world->events;
    gt_error own;
    if (status != GT_OK) {
        own = world->error;
    }
    /* A release is a callback too, so sweeping can queue more. */
    for (bool has_swept = true; has_swept;) {
        while (run_one_pending(world)) {
        }
        if (world->listeners.set_aside.count > 0) {
            gti_history_expire(world);
        }
        has_swept = world->listeners.removed != NULL;
        while (world->listeners.removed && gti_listeners_sweep_one(&world->listeners)) {
        }
    }
    if (events->batches == 0) {
        events->next = events->queue.count = events->payloads.count = 0;
        events->waiting = 0;
        gti_causes_reset(&events->causes);
    }
    events->has_work = events->batches > 0 || world->listeners.set_aside.count > 0;
    if (events->deferred.status == GT_ERROR_LOOP ||
        (status == GT_OK && events->deferred.status != GT_OK)) {
        world->error = events->deferred;
        status = world->error.status;
    } else if (status != GT_OK) {
        world->error = own;
    }
    events->deferred.status = GT_OK;
    events->causes.spent = events->causes.repeats = 0;
    events->depth = 0;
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
