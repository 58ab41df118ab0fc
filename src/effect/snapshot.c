/* Snapshots: a world's tags, and an image of its effects. */
#include "effect/image.h"

#include <gametags/snapshot.h>

struct gt_snapshot {
    const gt_registry *registry;
    const gt_effect_library *library; /* or NULL if the world had no effects */
    size_t definitions;               /* how many the library had taken */
    gti_plan tags;
    gti_image image;
    bool is_taken;
};

gt_snapshot *gt_snapshot_create(const gt_registry *registry, gt_error *error) {
    gt_snapshot *snapshot = gti_alloc_zeroed(&registry->allocator, sizeof *snapshot);
    if (!snapshot) {
        gti_fail_memory(error);
        return NULL;
    }
    snapshot->registry = registry;
    return snapshot;
}

void gt_snapshot_destroy(gt_snapshot *snapshot) {
    if (snapshot) {
        const gt_allocator *allocator = &snapshot->registry->allocator;
        GTI_ARRAY_FREE(allocator, &snapshot->tags.edits);
        GTI_ARRAY_FREE(allocator, &snapshot->tags.changes);
        gti_image_free(allocator, &snapshot->image);
        gti_free(allocator, snapshot, sizeof *snapshot);
    }
}

static bool make_tag_room(gti_plan *tags, const gt_world *world) {
    const gt_allocator *allocator = &world->registry->allocator;
    size_t entities = 0;
    size_t holdings = 0;
    for (gt_entity entity = 0;
         (entity = gti_sparse_next(&world->records, entity)) < GT_MAX_ENTITIES; entity++) {
        entities++;
        holdings += gti_container_explicit(&gti_record_of(world, entity)->tags);
    }
    return GTI_RESERVE_TOTAL(allocator, &tags->edits, entities) &&
           GTI_RESERVE_TOTAL(allocator, &tags->changes, holdings);
}

/* A tag that is only kept gets a step of nothing, which holds its place in the order. */
static void copy_tags(gti_plan *tags, const gt_world *world) {
    gti_plan_clear(tags);
    for (gt_entity entity = 0;
         (entity = gti_sparse_next(&world->records, entity)) < GT_MAX_ENTITIES; entity++) {
        const gti_record *record = gti_record_of(world, entity);
        const uint16_t *ids = gti_container_ids(&record->tags);
        size_t count = gti_container_explicit(&record->tags);
        tags->edits.items[tags->edits.count++] =
            (gti_edit){.entity = entity, .first = tags->changes.count, .count = count};
        for (size_t i = 0; i < count; i++) {
            gti_holding held = record->holdings[i];
            tags->changes.items[tags->changes.count++] =
                (gti_change){ids[i], (int8_t)held.added, held.granted, held.granted + held.added};
        }
    }
}

static gt_status check_snapshot(const gt_world *world, const gt_snapshot *snapshot,
                                gt_error *error) {
    return snapshot && snapshot->registry == world->registry
               ? GT_OK
               : gti_fail(error, GT_ERROR_ARGUMENT,
                          "the snapshot is NULL, or from another registry");
}

gt_status gt_world_snapshot(const gt_world *world, gt_snapshot *snapshot, gt_error *error) {
    gt_status status = check_snapshot(world, snapshot, error);
    status =
        status != GT_OK ? status : gti_check_at_rest(world, "a snapshot cannot be taken", error);
    if (status != GT_OK) {
        return status;
    }
    if (!make_tag_room(&snapshot->tags, world) ||
        (world->effects && !gti_image_take(&snapshot->image, world))) {
        return gti_fail_memory(error);
    }
    copy_tags(&snapshot->tags, world);
    snapshot->library = gt_world_effect_library(world);
    snapshot->definitions = snapshot->library ? snapshot->library->storage.count : 0;
    snapshot->is_taken = true;
    return GT_OK;
}

static gt_status check_restore(gt_world *world, const gt_snapshot *snapshot) {
    gt_status status = check_snapshot(world, snapshot, &world->error);
    if (status != GT_OK) {
        return status;
    }
    if (!snapshot->is_taken) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "the snapshot is empty; see gt_world_snapshot");
    }
    if (snapshot->library && snapshot->library != gt_world_effect_library(world)) {
        return gti_fail(&world->error, GT_ERROR_ARGUMENT,
                        "the snapshot has effects from a library that this world does not use");
    }
    return gti_check_at_rest(world, "a snapshot cannot be restored", &world->error);
}

static gt_status put_back(gt_world *world, const gt_snapshot *snapshot) {
    if (!world->effects) {
        gti_plan_replacement(world, &world->restoring, &snapshot->tags, NULL, NULL);
        return gti_plan_apply(world, &world->restoring);
    }
    gti_image bare = gti_image_bare(world);
    gt_status status = gti_image_restore(world, snapshot->library ? &snapshot->image : &bare,
                                         &snapshot->tags, &world->restoring);
    bool is_outdated =
        snapshot->library && snapshot->definitions != snapshot->library->storage.count;
    return status == GT_OK && is_outdated ? gti_effects_redefine(world) : status;
}

gt_status gt_world_restore(gt_world *world, const gt_snapshot *snapshot) {
    gt_status status = check_restore(world, snapshot);
    if (status != GT_OK) {
        return status;
    }
    gt_time reached = world->is_replaying ? world->replays_until : gt_world_time(world);
    world->is_replaying = true;
    world->replays_until = reached;
    gti_world_enter(world);
    status = gti_world_leave(world, put_back(world, snapshot));
    world->is_replaying = gt_world_time(world) < reached;
    return status;
}

bool gt_world_is_replaying(const gt_world *world) {
    return world->is_replaying;
}
