#ifndef CONSUMER_MAIN_JOB_H
#define CONSUMER_MAIN_JOB_H

#include <gametags/gametags.h>

/* Tags two entities with tags that the registry must have, and selects one of them. */
static inline bool selects_the_burning_entity(gt_registry *registry) {
    gt_world *world = gt_world_create(registry, NULL, NULL);
    gt_query *query = gt_query_parse(registry, "Status && !Status.Dead", NULL);
    gt_entity found[2] = {0};
    bool right = world && query &&
                 gt_world_add(world, 7, gt_tag_find(registry, "Status.Burning")) == GT_OK &&
                 gt_world_add(world, 8, gt_tag_find(registry, "Status.Dead")) == GT_OK &&
                 gt_world_select(world, query, found, 2) == 1 && found[0] == 7;
    gt_query_destroy(query);
    gt_world_destroy(world);
    return right;
}

#endif
