/* The queue of events, and the bracket around every call that may run a callback. */
#ifndef GTI_WORLD_EVENTS_H
#define GTI_WORLD_EVENTS_H

#include "world/listeners.h"
#include "world/plan.h"

typedef enum gti_event_kind {
    GTI_EVENT_TAG,
    GTI_EVENT_WATCH,
    GTI_EVENT_MODULE, /* for the module to deliver; `entity` is its own index */
    GTI_EVENT_FORGET  /* drops a despawned entity's listeners, once they have heard the rest */
} gti_event_kind;

typedef struct gti_event {
    uint64_t listener; /* the watcher, or the newest listener that is concerned */
    gt_entity entity;
    uint16_t id;
    uint16_t count; /* for a watcher, whether it matches */
    uint16_t previous_count;
    uint8_t kind; /* a gti_event_kind */
    uint8_t generation;
} gti_event;

enum {
    GTI_TRAIL_LENGTH = 32,
    GTI_CULPRIT_COUNT = 6
};

typedef GTI_ARRAY(gti_event) gti_event_list;

typedef struct gti_events {
    gti_event_list queue;
    size_t next;          /* the first event that is still pending */
    gti_event_list woken; /* the watchers of the change under way */
    uint64_t change_count;
    unsigned depth;      /* of brackets */
    unsigned batches;    /* that are open */
    unsigned generation; /* of the event being delivered, or 0 */
    size_t flood_size;   /* more events than this in one queue are a runaway */
    bool has_run_away;   /* no callback runs until the outermost call returns */
    bool has_flooded;
    uint16_t trail[GTI_TRAIL_LENGTH]; /* the tags of the latest callbacks, for the error */
    size_t trail_count;
    const char *culprits[GTI_CULPRIT_COUNT]; /* the same for effects, latest first */
    size_t culprit_count;
    size_t nested_calls; /* that the module made within the outermost one */
    gt_error deferred;   /* the first failure of one of those, or GT_OK */
} gti_events;

/* Queues an event of the generation after the current one. */
void gti_events_queue(gt_world *world, gti_event event);

/* Notes an effect's name for the error of a runaway. */
void gti_events_blame(gti_events *events, const char *name);

/* Keeps the world's error, inside the bracket, for the outermost call to return. */
void gti_world_defer_error(gt_world *world);

/* Fails in a callback or a batch, saying that `what` there. */
gt_status gti_check_at_rest(const gt_world *world, const char *what, gt_error *error);

/* Edits are applied between these two. The first may fail, and it is fine to stop after it. */
bool gti_events_prepare(gt_world *world, const gti_edit *edits, size_t count,
                        const gti_change *changes);
void gti_events_record(gt_world *world, const gti_edit *edits, size_t count,
                       const gti_change *changes);

/* Opens the bracket, and closes it. Closing the outermost delivers the events, sweeps the
 * listeners, and turns `status` into GT_ERROR_LOOP after a runaway. */
void gti_world_enter(gt_world *world);
gt_status gti_world_leave(gt_world *world, gt_status status);

/* Before each callback. It removes a once-only listener, and gives false after a runaway. */
bool gti_events_may_call(gt_world *world, gti_listener *listener, uint16_t id);

/* Fails with GT_ERROR_LOOP, naming the tags of the latest callbacks. */
gt_status gti_fail_runaway(gt_world *world);

#endif
