/* A snapshot: an image of each entity, and one of the world as a whole.
 *
 * It remembers which world it was taken from, and at which version. Taking it again from that world
 * copies only the entities stamped since, and restoring it writes back only those. */
#ifndef GTI_WORLD_SNAPSHOT_H
#define GTI_WORLD_SNAPSHOT_H

#include "base/sparse.h"
#include "world/world.h"

#include <gametags/snapshot.h>

/* An item of the tags' image. */
typedef struct gti_held_tag {
    uint16_t id;
    gti_holding holding;
    uint8_t zero; /* in place of padding */
} gti_held_tag;

/* The subsystems' images, end to end. */
typedef struct gti_entity_image {
    uint32_t birth;
    uint32_t ends[GTI_SUBSYSTEM_COUNT];
    uint64_t words[];
} gti_entity_image;

/* An index's new state, on its way into a snapshot. */
typedef struct gti_taken {
    gti_entity_image *image; /* or NULL if it does not live */
    gt_entity entity;
    bool is_used;
    bool was_used;
} gti_taken;

struct gt_snapshot {
    const gt_registry *registry;
    gti_pool pool;
    gti_sparse images; /* of the living */
    gti_column used;
    gti_entity_image *whole; /* NULL until it is first taken */
    gti_pin in_world;
    gti_pin in_definitions;
    bool has_definitions;
    uint64_t taking; /* the version that it holds, which no other taking from its world has */
    gti_bytes scratch;
    GTI_ARRAY(gti_taken) taken;
};

/* One subsystem's image. `image` may be NULL. */
static inline gti_image gti_image_of(const gti_entity_image *image, size_t id) {
    size_t start = image && id > 0 ? image->ends[id - 1] : 0;
    return image ? (gti_image){(const char *)image->words + start, image->ends[id] - start}
                 : (gti_image){NULL, 0};
}

static inline const gti_entity_image *gti_snapshot_image(const gt_snapshot *snapshot,
                                                         gt_entity entity) {
    return entity == GT_ENTITY_NONE ? snapshot->whole : gti_sparse_get(&snapshot->images, entity);
}

/* Whether it was last taken from this world. */
bool gti_snapshot_is_of(const gt_snapshot *snapshot, const gt_world *world);

/* Visits each index that a world or a snapshot has used, among those that the world stamped after a
 * version. With 0, it visits them all. Returning false stops. */
typedef bool gti_index_fn(void *user, gt_entity entity);

bool gti_visit_differences(const gt_world *world, const gt_snapshot *snapshot, uint64_t since,
                           gti_index_fn *visit, void *user);

/* For a load, which builds a snapshot by hand. These return false when memory is exhausted. */

/* Adds an index that has no image yet. With a birth of 0, it is gone. */
bool gti_snapshot_add_entity(gt_snapshot *snapshot, gt_entity entity, uint32_t birth);

/* Moves the scratch into a subsystem's image of a living entity, or of GT_ENTITY_NONE. */
bool gti_snapshot_put_scratch(gt_snapshot *snapshot, gt_entity entity, gti_subsystem_id id);

/* Makes a world what a snapshot says, inside the bracket, or fails with nothing changed. Unless a
 * replay of its own past follows, it drops the listeners of the entities that go. */
gt_status gti_world_restore(gt_world *world, const gt_snapshot *snapshot, bool is_replay);

#endif
