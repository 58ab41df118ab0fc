/* The message bus's state, and its routes. */
#ifndef GTI_WORLD_EVENTS_BUS_H
#define GTI_WORLD_EVENTS_BUS_H

#include "base/array.h"
#include "base/intern.h"
#include "base/map.h"

#include <gametags/message.h>

typedef GTI_ARRAY(gt_entity) gti_entity_list;

typedef struct gti_bus {
    gti_intern type_names;
    gt_hierarchy_desc hierarchy;
    gti_entity_list routes; /* those of the sends under way, one after another */
    /* Scratch for settling one route. */
    gti_entity_list pending;
    gti_map visited;
} gti_bus;

/* Appends a route's entities to `routes`, or fails and appends nothing. */
gt_status gti_route_settle(gt_world *world, gt_entity entity, gt_route route);

/* Delivers a message that waited in the queue, at its entity or as a broadcast. With `is_upkeep`,
 * it is heard even on a cut chain. */
void gti_bus_deliver(const gt_message *message, uint64_t last_listener, bool is_upkeep);

void gti_bus_free(gt_world *world);

#endif
