/* What a world's senders share.
 *
 * A *feed* keeps a view of each entity, for all clients with one filter, with the version at which
 * each item last changed. So an entity is compared once, however many clients there are, and a
 * sender keeps only how far its client has got. The *journal* keeps what just happened. */
#ifndef GTI_NET_SERVER_SERVER_H
#define GTI_NET_SERVER_SERVER_H

#include "base/sparse.h"
#include "net/records/records.h"

/* What has gone stays as an item that says so, unless it is numbered. */
typedef struct gti_kept_view {
    uint64_t looked_at; /* these four are versions of the world */
    uint64_t changed;
    uint64_t numbered_changed;
    uint64_t floor; /* a client that has less needs it whole */
    GTI_ARRAY(gti_item) items; /* from the pool, as are their bodies */
    uint64_t pruned;
    uint32_t birth;
} gti_kept_view;

typedef struct gti_feed {
    struct gti_feed *next;
    size_t users;
    gt_container tags;
    gti_sparse views;
} gti_feed;

typedef struct gti_happening {
    gti_seen_happening seen;
    gti_item_kind kind;
    gti_seen_by seen_by;
    gt_time time;
    gti_reference entity;
    gti_reference holder;       /* of the effect that sent it */
    gti_reference actor;        /* the owner of its ability */
    const gt_container *grants; /* of that effect */
    gti_inputs *inputs;         /* or NULL */
} gti_happening;

typedef struct gti_server {
    gti_feed *feeds;
    size_t sender_count;
    uint32_t last_connection;
    gti_map owners; /* by birth, how many clients own it */
    /* Views that were looked at before these versions are stale, and so are their times. */
    uint64_t stale_before;
    uint64_t retime_before;
    uint64_t edition; /* this and the next three are as a sender last saw them */
    uint64_t jumps;
    uint64_t last_id;
    gt_time now;
    GTI_ARRAY(gti_happening) journal;
    size_t journal_start;
    uint64_t journal_dropped; /* how many came before the array's first */
    gti_map expired[2];       /* the ids of effects, lately and before that */
    gt_time expired_since;
    gti_view view; /* scratch */
} gti_server;

/* The feed for a filter, which may be NULL, with one more user; or NULL. */
gti_feed *gti_feed_join(gt_world *world, const gt_container *tags);
void gti_feed_leave(gt_world *world, gti_feed *feed);

/* Frees the views from `first` up to `end`. */
void gti_feed_drop(gt_world *world, gti_feed *feed, gt_entity first, gt_entity end);

/* `kept` may be NULL. */
void gti_kept_view_free(gt_world *world, gti_kept_view *kept);

/* Brings a living entity's view up to a version, and makes it if it is NULL. If this fails, it can
 * be tried again. */
bool gti_kept_view_update(gt_world *world, gti_kept_view **kept, gt_entity entity,
                          const gti_viewer *viewer, uint64_t version);

/* Notes what has befallen the world as a whole, before a sender looks at it. */
void gti_server_catch_up(gt_world *world, uint64_t version);

/* Has the journal hear of the world, or with no senders left cease to. */
void gti_journal_attach(gt_world *world);

/* Drops what is too old to send. */
void gti_journal_trim(gt_world *world);

static inline uint64_t gti_journal_end(const gti_server *server) {
    return server->journal_dropped + server->journal.count;
}

/* An entry by its place in all that there were, or NULL if it was dropped. */
static inline const gti_happening *gti_journal_at(const gti_server *server, uint64_t place) {
    return place >= server->journal_dropped + server->journal_start
               ? &server->journal.items[place - server->journal_dropped]
               : NULL;
}

static inline bool gti_has_expired(const gti_server *server, uint64_t id) {
    return gti_map_get(&server->expired[0], id) != 0 || gti_map_get(&server->expired[1], id) != 0;
}

void gti_server_on_timer(gt_world *world, gti_timer *timer);
void gti_server_free(gt_world *world);

#endif
