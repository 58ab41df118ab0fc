/* What a world's senders share.
 *
 * A *feed* keeps a view of each entity, for all clients with one filter, with the version at which
 * each item last changed. So an entity is compared once, however many clients there are, and a
 * sender keeps only how far its client has got. The *journal* keeps what just happened. */
#ifndef GTI_NET_SERVER_SERVER_H
#define GTI_NET_SERVER_SERVER_H

#include "base/sparse.h"
#include "net/records/records.h"
#include "net/server/turns.h"

enum {
    GTI_MOST_LONE_BITS = 54
};

/* What has gone stays as an item that says so, unless it is numbered. */
typedef struct gti_kept_view {
    uint64_t looked_at; /* these five are versions of the world */
    uint64_t changed;
    uint64_t changed_before;
    uint64_t numbered_changed;
    uint64_t floor; /* a client that has less needs it whole */
    /* If the last change was to one value and nothing else: what follows its name on the wire, and
     * its attribute, which is otherwise 0. */
    uint64_t lone_code;
    uint16_t lone_attribute;
    uint8_t lone_bits;
    uint32_t birth;
    uint32_t latest_first; /* the items of the last change lie from this up to the next */
    uint32_t latest_end;
    GTI_ARRAY(gti_item) items; /* from the pool, as are their bodies */
    uint64_t pruned;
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

/* Indices that were stamped. More than one have no living entity. */
typedef struct gti_stamped {
    uint64_t stamp;
    gt_entity first;
    gt_entity end;
    uint32_t birth; /* or 0 */
} gti_stamped;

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
    /* What was stamped after one version and up to the next, for all senders of a frame. */
    GTI_ARRAY(gti_stamped) stamped;
    uint64_t stamped_since;
    uint64_t stamped_until;
    gti_view view; /* this and the next are scratch */
    GTI_ARRAY(gti_turn) taken;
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

gti_stamped gti_stamped_at(const gt_world *world, gt_entity first, gt_entity end);

/* Makes the list of what was stamped cover at least these versions, or returns false. */
bool gti_server_list_stamped(gt_world *world, uint64_t since, uint64_t until);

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
