/* The one table behind tag listeners, watchers and the bus: lists of listeners by topic.
 *
 * A removed listener stays in its lists, marked, until the table is swept. The world sweeps only
 * when no callback is under way, so a walk is safe whatever its callbacks do. */
#ifndef GTI_WORLD_LISTENERS_H
#define GTI_WORLD_LISTENERS_H

#include "base/map.h"
#include "base/pool.h"

#include <gametags/message.h>

typedef enum gti_topic_kind {
    GTI_TOPIC_TAG,     /* id 0 is any tag */
    GTI_TOPIC_WATCH,   /* id 0 is spawning and despawning */
    GTI_TOPIC_MESSAGE, /* GT_ENTITY_NONE is broadcasts */
    GTI_TOPIC_EFFECT,
    GTI_TOPIC_KINDS,
    GTI_TOPIC_ENTITY = GTI_TOPIC_KINDS /* all that listens to one entity */
} gti_topic_kind;

static inline uint64_t gti_topic(gti_topic_kind kind, gt_entity entity, uint16_t id) {
    return (uint64_t)kind << 48 | (uint64_t)id << 32 | entity;
}

typedef struct gti_listener gti_listener;

/* A listener's place in one list. The first link's `previous` is the last one. */
typedef struct gti_link {
    struct gti_link *next;
    struct gti_link *previous;
    gti_listener *listener;
    uint64_t topic;
} gti_link;

typedef struct gti_listener_settings {
    union {
        gt_tag_fn *tag;
        gt_watch_fn *watch;
        gt_message_fn *message;
        void (*other)(void); /* of a type that a higher layer knows */
    } fn;
    void *user;
    gt_release_fn *release;
    gt_query *query; /* retained */
    gt_payload_type payload_type;
    gti_topic_kind kind;
    uint32_t kinds;   /* of effect events */
    bool is_internal; /* it is not among its entity's listeners, which users can drop */
    bool once;
    bool every_change;
    bool exact;
} gti_listener_settings;

struct gti_listener {
    gti_listener_settings is;
    uint64_t id;       /* its handle, which also gives the order of subscription */
    uint64_t woken_by; /* the last change that woke a watcher */
    gti_listener *next_removed;
    bool removed;
    size_t size;
    size_t link_count;
    gti_link links[];
};

/* All zero but for the pool is empty. */
typedef struct gti_listeners {
    gti_pool *pool;
    gti_map lists; /* from a topic to its first link */
    gti_map by_id;
    uint64_t last_id;
    size_t counts[GTI_TOPIC_KINDS];
    gti_listener *removed;
} gti_listeners;

/* Adds a listener to its kind's list for the entity and each of these ids, and for id 0
 * too if `also_zero`. Returns none when memory is exhausted. */
gt_listener gti_listeners_add(gti_listeners *table, const gti_listener_settings *settings,
                              gt_entity entity, const uint16_t *ids, size_t id_count,
                              bool also_zero, gt_error *error);

/* The listener, unless it was removed. */
gti_listener *gti_listeners_find(const gti_listeners *table, uint64_t id);

/* `listener` may be NULL, or removed already. */
void gti_listeners_remove(gti_listeners *table, gti_listener *listener);

/* Frees one removed listener and calls its release. Returns false if there was none. */
bool gti_listeners_sweep_one(gti_listeners *table);

/* Releases every listener, and frees the table. */
void gti_listeners_free(gti_listeners *table);

/* Goes through up to four lists at once, in order of subscription. */
typedef struct gti_walk {
    const gti_link *at[4];
    size_t count;
    uint64_t horizon; /* the last id that is included */
} gti_walk;

static inline void gti_walk_add(gti_walk *walk, const gti_listeners *table, uint64_t topic) {
    walk->at[walk->count] = gti_map_get_pointer(&table->lists, topic);
    walk->count += walk->at[walk->count] != NULL;
}

/* The next listener that was not removed, or NULL. */
gti_listener *gti_walk_next(gti_walk *walk);

#endif
