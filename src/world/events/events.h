/* The queue of events. A change is complete first, and the outermost call delivers them at its end.
 */
#ifndef GTI_WORLD_EVENTS_EVENTS_H
#define GTI_WORLD_EVENTS_EVENTS_H

#include "base/bytes.h"
#include "world/events/causes.h"
#include "world/events/listeners.h"
#include "world/plan.h"

typedef enum gti_event_kind {
    GTI_EVENT_TAG,
    GTI_EVENT_WATCH,
    GTI_EVENT_CALL,  /* a subsystem's own, with a payload */
    GTI_EVENT_REACT, /* this and the rest keep the world consistent, even on a cut chain */
    GTI_EVENT_UPKEEP_CALL,
    GTI_EVENT_FORGET /* drops a despawned entity's listeners, once they have heard the rest */
} gti_event_kind;

typedef struct gti_event {
    uint64_t listener; /* the watcher, or the newest listener that is concerned */
    gt_entity entity;
    uint32_t cause;
    uint32_t detail; /* where its payload is, or the birth of one that was despawned */
    uint16_t id;
    uint16_t count; /* for a watcher, whether it matches */
    uint16_t previous_count;
    uint8_t kind; /* a gti_event_kind */
} gti_event;

/* How a payload starts. `last_listener` is the newest that may hear it. */
typedef struct gti_payload {
    void (*deliver)(gt_world *world, struct gti_payload *payload, uint64_t last_listener);
} gti_payload;

enum {
    GTI_USUAL_PAYLOAD = 192,
    GTI_USUAL_EVENTS = 8 /* what one call makes room for, beside those that it can count */
};

/* A watcher that a change may concern, and its answer before. */
typedef struct gti_woken {
    const gti_listener *watcher;
    gt_entity entity;
    uint16_t id;
    bool matched;
} gti_woken;

typedef struct gti_events {
    unsigned depth;   /* of brackets */
    unsigned batches; /* that are open */
    bool has_work;    /* for the end of the outermost call */
    bool is_closed;   /* the world is being destroyed */
    uint8_t waiting;  /* a bit for each subsystem that has some of that work */
    gti_causes causes;
    GTI_ARRAY(gti_event) queue;
    size_t next; /* the first event that is still pending */
    gti_bytes payloads;
    gti_bytes outgrown; /* where the payload that is being delivered lies, if they have moved */
    bool is_delivering_payload;
    GTI_ARRAY(gti_woken) woken; /* by the change under way */
    size_t next_woken;
    size_t promised; /* room in the queue for that change's events */
    uint64_t change_count;
    gt_error deferred; /* the first failure of what a call set off, or GT_OK */
} gti_events;

void gti_events_init(gti_events *events, const gt_allocator *allocator, const gt_world_desc *desc);
void gti_events_free(gt_world *world);

/* Has a subsystem's `before_events` and `after_events` called when the outermost call ends. */
static inline void gti_events_note_work(gti_events *events, unsigned subsystem) {
    events->has_work = true;
    events->waiting |= (uint8_t)(1U << subsystem);
}

/* Starts a link inside the bracket, which gti_cause_end ends, unless this fails. The link may be
 * cut. `tag` and `name` are for the error of a loop, and may be 0. */
static inline gt_status gti_cause_begin(gt_world *world, gti_causes *causes, gt_entity entity,
                                        uint16_t tag, const char *name) {
    if (causes->current != 0 || causes->spent > 0 ||
        causes->links.count == causes->links.capacity) {
        return gti_cause_begin_inner(world, entity, tag, name);
    }
    causes->current = (uint32_t)causes->links.count++;
    causes->links.items[causes->current] = (gti_cause){name, 0, 1, entity, tag, .is_cut = false};
    causes->nesting++;
    return GT_OK;
}

/* The same, but a link that is cut is a failure too. */
gt_status gti_cause_refuse_cut(gt_world *world);

static inline gt_status gti_cause_begin_uncut(gt_world *world, gti_causes *causes, gt_entity entity,
                                              uint16_t tag, const char *name) {
    gt_status status = gti_cause_begin(world, causes, entity, tag, name);
    return status == GT_OK && gti_cause_is_cut(causes) ? gti_cause_refuse_cut(world) : status;
}

/* Makes room for this many events with payloads, so that a failure can come before a change. */
bool gti_events_reserve(gt_world *world, size_t count, size_t payload_size);

/* Queues an event that the current link caused. Returns false if it was dropped. */
bool gti_events_queue(gt_world *world, gti_event event);

/* Queues a subsystem's own event, and returns its payload to fill in, or NULL. */
void *gti_events_queue_call(gt_world *world, gti_event_kind kind, gt_entity entity, size_t size);

/* Has the subsystems that watch an entity react in their turn. */
void gti_events_queue_reaction(gt_world *world, gt_entity entity);

/* Keeps the world's error, inside the bracket, for the outermost call to return. */
void gti_world_defer_error(gt_world *world);

/* The same for a lack of memory. */
void gti_world_defer_no_memory(gt_world *world);

/* Fails in a callback or a batch, saying that `what` there. */
gt_status gti_check_at_rest(const gt_world *world, const char *what, gt_error *error);

/* The events of edits. Preparing comes before any change, and may fail. Then each is recorded in
 * order, once it is applied. Unpreparing ends that, whether or not they were. */
bool gti_events_prepare(gt_world *world, gti_edits edits);
void gti_events_record(gt_world *world, const gti_edit *edit, const gti_change *changes);
void gti_events_record_despawn(gt_world *world, gt_entity entity, uint32_t birth);
void gti_events_unprepare(gt_world *world);

void gti_deliver_tag_event(gt_world *world, const gti_event *queued);
void gti_deliver_watch_event(gt_world *world, const gti_event *queued);

/* Before each callback. It takes out a once-only listener, and gives false on a cut chain. */
bool gti_events_may_call(gt_world *world, gti_listener *listener);

#endif
