/* Applying edits. Every change to a world's tags comes through here. */
#include "world/world.h"

/* An edit's steps. There may be no array at all. */
static const gti_change *steps_of(const gti_edit *edit, const gti_change *changes) {
    return edit->count > 0 ? changes + edit->first : NULL;
}

gt_status gti_fail_count(gt_world *world, gt_entity entity, uint16_t id) {
    return gti_fail(&world->error, GT_ERROR_LIMIT,
                    "the count of %s on entity %u would pass the limit of %u",
                    gti_quote_tag(world->registry, id).text, (unsigned)entity, GT_MAX_COUNT);
}

/* No count under a root can be higher than the root's own. */
static gt_status check_counts(gt_world *world, const gti_record *record, const gti_edit *edit,
                              const gti_change *steps) {
    int64_t total = record ? record->total : 0;
    for (size_t i = 0; i < edit->count; i++) {
        total += steps[i].amount;
    }
    const gti_row *rows = world->registry->rows;
    for (size_t i = 0, checked = 0; total > GT_MAX_COUNT && i < edit->count; i++) {
        uint16_t root = rows[steps[i].id].ids[0];
        if (root == checked) {
            continue;
        }
        int64_t after = record ? gti_record_count(world->registry, record, root) : 0;
        for (size_t other = 0; other < edit->count; other++) {
            after += rows[steps[other].id].ids[0] == root ? steps[other].amount : 0;
        }
        if (after > GT_MAX_COUNT) {
            return gti_fail_count(world, edit->entity, root);
        }
        checked = root;
    }
    return GT_OK;
}

/* Takes back the gains among an edit's first `count` steps, and the life that it gave. */
static void undo_gains(gt_world *world, const gti_edit *edit, const gti_change *steps,
                       size_t count) {
    while (count-- > 0) {
        gti_change gain = steps[count];
        if (gain.amount > 0) {
            gti_record_change(
                world, edit->entity,
                (gti_change){gain.id, (int8_t)-gain.added, -gain.granted, -gain.amount});
        }
    }
    if (!edit->was_alive && edit->fate != GTI_DIES) {
        gti_record_destroy(world, edit->entity);
    }
}

static bool apply_gains(gt_world *world, const gti_edit *edit, const gti_change *steps) {
    if (!edit->was_alive && edit->fate != GTI_DIES && !gti_record_create(world, edit->entity)) {
        return false;
    }
    for (size_t i = 0; i < edit->count; i++) {
        if (steps[i].amount > 0 && !gti_record_change(world, edit->entity, steps[i])) {
            undo_gains(world, edit, steps, i);
            return false;
        }
    }
    return true;
}

static void apply_losses(gt_world *world, const gti_edit *edit, const gti_change *steps) {
    gti_world_note_change(world, edit->entity);
    if (edit->fate == GTI_DIES) {
        if (edit->was_alive) {
            gti_record_destroy(world, edit->entity);
        }
        return;
    }
    for (size_t i = 0; i < edit->count; i++) {
        if (steps[i].amount < 0 ||
            (steps[i].amount == 0 && (steps[i].added != 0 || steps[i].granted != 0))) {
            gti_record_change(world, edit->entity, steps[i]);
        }
    }
    if (edit->sets_order) {
        gti_record_reorder(gti_record_of(world, edit->entity), steps, edit->count);
    }
    if (edit->fate == GTI_REBORN || !edit->was_alive) {
        gti_record_of(world, edit->entity)->birth = ++world->births;
    }
}

gt_status gti_world_edit(gt_world *world, gti_edit *edits, size_t count,
                         const gti_change *changes) {
    for (size_t i = 0; i < count; i++) {
        const gti_record *record = gti_record_of(world, edits[i].entity);
        edits[i].was_alive = record != NULL;
        gt_status status = check_counts(world, record, &edits[i], steps_of(&edits[i], changes));
        if (status != GT_OK) {
            return status;
        }
    }
    bool is_heard = world->listeners.by_id.count > 0;
    bool is_trial = count > 0 && edits->is_trial;
    if (is_heard && !gti_events_prepare(world, edits, count, changes)) {
        gti_fail_memory(&world->error);
        if (count == 0 || !edits->cannot_fail) {
            return GT_ERROR_MEMORY;
        }
        gti_world_defer_error(world);
        is_heard = false;
    }
    /* Gains go first, because only they can fail and undoing them cannot. */
    size_t done = 0;
    while (done < count && apply_gains(world, &edits[done], steps_of(&edits[done], changes))) {
        done++;
    }
    if (done < count || is_trial) {
        gt_status status = done < count ? gti_fail_memory(&world->error) : GT_OK;
        while (done-- > 0) {
            undo_gains(world, &edits[done], steps_of(&edits[done], changes), edits[done].count);
        }
        return status;
    }
    for (size_t i = 0; i < count; i++) {
        apply_losses(world, &edits[i], steps_of(&edits[i], changes));
    }
    if (!is_heard && !world->module) {
        return GT_OK;
    }
    world->events.woken.count = is_heard ? world->events.woken.count : 0;
    gti_events_record(world, edits, count, changes);
    gti_world_enter(world);
    return gti_world_leave(world, GT_OK);
}

gt_status gti_world_change(gt_world *world, gt_entity entity, const gti_change *changes,
                           size_t count) {
    return gti_world_edit(world, &(gti_edit){.entity = entity, .count = count}, 1, changes);
}
