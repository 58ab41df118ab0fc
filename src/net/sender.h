/* A sender's books: what each entity was last seen to be, and what of that is acknowledged. */
#ifndef GTI_NET_SENDER_H
#define GTI_NET_SENDER_H

#include "net/delta.h"

/* One value. `since` is the first delta that could carry it, or 0 once one was acknowledged. */
typedef struct gti_sent_value {
    uint64_t key;   /* a tag's id, or an extra's key */
    uint64_t value; /* the count or the digest, or 0 when it is gone */
    uint32_t since;
    /* 0 for a tag, or an extra's slot plus 1. A new extra takes over the slot of one that is gone,
     * so effects that come and go unacknowledged do not pile up. */
    uint32_t place;
    bool was_seen; /* scratch for comparing */
} gti_sent_value;

typedef struct gti_sent_entity {
    GTI_ARRAY(gti_sent_value) values; /* from the world's pool */
    struct gti_sent_entity *next;     /* in the ring of those with something unacknowledged */
    struct gti_sent_entity *previous;
    gt_entity entity;
    uint32_t birth; /* its record's */
    uint32_t life;
    uint32_t life_since; /* as `since`, for being born or gone */
    bool is_alive;
} gti_sent_entity;

/* A delta that carried an entity. */
typedef struct gti_carried {
    uint32_t sequence;
    gt_entity entity;
} gti_carried;

struct gt_net_sender {
    gt_world *world;
    gt_net_link *link;
    gt_net_sender_desc desc;
    gt_container tags;
    gti_sparse entities;
    gti_sent_entity *turn; /* the next of the ring to be written, or NULL */
    uint64_t version;      /* of the world, that the books are up to date with */
    bool must_look_at_all;
    uint32_t sequence; /* of the last delta */
    GTI_ARRAY(gti_carried) log;
    size_t log_start;
};

/* Brings the books up to date with the world. If it fails, it can be tried again. */
bool gti_sender_catch_up(gt_net_sender *sender);

/* Notes that a delta which carried an entity has arrived. */
void gti_sender_confirm(gt_net_sender *sender, gti_carried carried);

void gti_sender_forget(gt_net_sender *sender, gti_sent_entity *sent);

#endif
