/* What a world knows of the entities that a server speaks for, so that the server's word stands
 * through a restore or a load. An entity's part lists the counts of tags that are the server's. */
#ifndef GTI_NET_SERVED_H
#define GTI_NET_SERVED_H

#include "world/world.h"

typedef struct gti_served_count {
    uint16_t id;
    uint16_t count;
} gti_served_count;

typedef struct gti_served {
    gti_part part;
    uint32_t birth; /* of the entity that the server speaks for, or 0 */
    uint32_t count;
    gti_served_count items[];
} gti_served;

extern const gti_subsystem gti_net_subsystem;

/* A living entity's part, with room for this many counts, or NULL. */
static inline gti_served *gti_served_reserve(gt_world *world, gt_entity entity, size_t count) {
    return gti_part_reserve(world, entity, GTI_NET_SUBSYSTEM,
                            sizeof(gti_served) + count * sizeof(gti_served_count));
}

#endif
