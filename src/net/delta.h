/* What the sender and the receiver of deltas agree on. docs/formats.md has the layout.
 *
 * A delta carries absolute values, for everything that the client has not acknowledged since it
 * last changed. The receiver ignores a delta that is older than one it has applied. So whichever
 * deltas arrive, the newest value of everything arrives with them or is already there. */
#ifndef GTI_NET_DELTA_H
#define GTI_NET_DELTA_H

#include "base/sparse.h"
#include "net/extras.h"
#include "net/link.h"

#include <gametags/replication.h>

/* The sizes of the groups that numbers are written in. */
enum {
    GTI_SEQUENCE_GROUP = 7,
    GTI_ENTITY_GROUP = 5,
    GTI_LIFE_GROUP = 1,
    GTI_COUNT_GROUP = 1,
    GTI_SLOT_GROUP = 3,
    GTI_EXTRA_SIZE_BITS = 5
};

/* What a delta says of an entity, in 2 bits. */
typedef enum gti_news {
    GTI_NEWS_CHANGED,
    GTI_NEWS_BORN, /* with the number of its life, which tells a new entity from the last one */
    GTI_NEWS_GONE,
    GTI_NEWS_WITH_EXTRAS /* one more bit has one of the first two, and extras follow the counts */
} gti_news;

_Static_assert(GTI_EXTRA_SIZE == (1 << GTI_EXTRA_SIZE_BITS) - 1, "any size on the wire fits");

/* An acknowledgement is the newest sequence number, and then either a 1 if all 64 before it arrived
 * or a 0 and a bit for each of them, newest first. */
typedef struct gti_ack {
    uint32_t newest;
    uint64_t earlier;
} gti_ack;

static inline gt_status gti_check_link(const gt_world *world, const gt_net_link *link,
                                       gt_error *error) {
    if (world && link && link->table->registry == world->registry) {
        return GT_OK;
    }
    return gti_fail(error, GT_ERROR_ARGUMENT,
                    "the world and the link must be made from one registry");
}

#endif
