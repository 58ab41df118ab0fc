/* Applying edits. Every change to a world's tags comes through here.
 *
 * Gains go first, because only they can fail and undoing them cannot. So a caller that has more to
 * make room for can stage the edits, do that, and then commit or cancel them. */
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
    int64_t gains = 0;
    for (size_t i = 0; i < edit->count; i++) {
        gains += steps[i].amount > 0 ? steps[i].amount : 0;
    }
    const gti_row *rows = world->registry->rows;
    bool may_pass = gains > 0 && gti_record_most_total(record) + gains > GT_MAX_COUNT;
    for (size_t i = 0, checked = 0; may_pass && i < edit->count; i++) {
        uint16_t root = rows[steps[i].id].ids[0];
        if (root == checked || steps[i].amount <= 0) {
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
    gti_record *record = gti_record_of(world, edit->entity);
    while (count-- > 0) {
        gti_change gain = steps[count];
        if (gain.amount > 0) {
            gti_record_change(
                world, edit->entity, record,
                (gti_change){gain.id, (int8_t)-gain.added, -gain.granted, -gain.amount});
        }
    }
    if (record && !edit->was_alive) {
        gti_record_destroy(world, edit->entity);
    }
    if (!edit->was_used) {
        gti_world_set_used(world, edit->entity, false);
    }
}

static bool apply_gains(gt_world *world, gti_edit *edit, const gti_change *steps) {
    gti_record *record = gti_record_of(world, edit->entity);
    edit->was_used = record || gti_world_is_gone(world, edit->entity);
    if (!edit->was_used && !gti_world_set_used(world, edit->entity, true)) {
        return false;
    }
    if (edit->fate == GTI_DIES || edit->fate == GTI_VANISHES) {
        return true;
    }
    record = record ? record : gti_record_create(world, edit->entity);
    size_t done = 0;
    while (
        record && done < edit->count &&
        (steps[done].amount <= 0 || gti_record_change(world, edit->entity, record, steps[done]))) {
        done++;
    }
    if (!record || done < edit->count) {
        undo_gains(world, edit, steps, done);
        return false;
    }
    return true;
}

static void apply_losses(gt_world *world, const gti_edit *edit, const gti_change *steps) {
    gti_record *record = gti_record_of(world, edit->entity);
    if (!record) {
        return;
    }
    if (edit->fate == GTI_DIES || edit->fate == GTI_VANISHES) {
        gti_record_clear(world, edit->entity, record);
        return;
    }
    gti_world_stamp(world, edit->entity);
    for (size_t i = 0; i < edit->count; i++) {
        if (steps[i].amount < 0 ||
            (steps[i].amount == 0 && (steps[i].added != 0 || steps[i].granted != 0))) {
            gti_record_change(world, edit->entity, record, steps[i]);
        }
    }
    if (edit->sets_order) {
        gti_record_reorder(record, steps, edit->count);
    }
}

/* The rest of an edit that ends a life, once the events of its tags are queued. */
static void end_life(gt_world *world, const gti_edit *edit) {
    gti_record *record = gti_record_of(world, edit->entity);
    GTI_FOR_SUBSYSTEMS (world, id, forget) {
        if (record) {
            world->subsystems[id]->forget(world, edit->entity);
        }
    }
    gti_events_record_despawn(world, edit->entity, record ? record->birth : 0);
    if (record) {
        gti_record_destroy(world, edit->entity);
    }
}

gt_status gti_edits_stage(gt_world *world, gti_edits edits) {
    for (size_t i = 0; i < edits.count; i++) {
        gti_edit *edit = &edits.items[i];
        const gti_record *record = gti_record_of(world, edit->entity);
        edit->was_alive = record != NULL;
        gt_status status = check_counts(world, record, edit, steps_of(edit, edits.changes));
        if (status != GT_OK) {
            return status;
        }
    }
    if (!gti_events_prepare(world, edits)) {
        gti_fail_memory(&world->error);
        if (!edits.cannot_fail) {
            gti_events_unprepare(world);
            return GT_ERROR_MEMORY;
        }
        gti_world_defer_error(world);
    }
    for (size_t done = 0; done < edits.count; done++) {
        if (!apply_gains(world, &edits.items[done], steps_of(&edits.items[done], edits.changes))) {
            edits.count = done;
            gti_edits_cancel(world, edits);
            return gti_fail_memory(&world->error);
        }
    }
    return GT_OK;
}

void gti_edits_cancel(gt_world *world, gti_edits edits) {
    for (size_t i = edits.count; i-- > 0;) {
        undo_gains(world, &edits.items[i], steps_of(&edits.items[i], edits.changes),
                   edits.items[i].count);
    }
    gti_events_unprepare(world);
}

void gti_edits_commit(gt_world *world, gti_edits edits) {
    world->events.promised = 0;
    for (size_t i = 0; i < edits.count; i++) {
        const gti_edit *edit = &edits.items[i];
        if (edit->fate == GTI_DIES && edit->was_alive) {
            GTI_FOR_SUBSYSTEMS (world, id, before_despawn) {
                world->subsystems[id]->before_despawn(world, edit->entity);
            }
        }
        apply_losses(world, edit, steps_of(edit, edits.changes));
        gti_events_record(world, edit, edits.changes);
        if (edit->fate == GTI_DIES) {
            end_life(world, edit);
        }
    }
    gti_events_unprepare(world);
}

gt_status gti_edits_finish(gt_world *world, gti_edits edits, bool has_room) {
    (has_room ? gti_edits_commit : gti_edits_cancel)(world, edits);
    return has_room ? GT_OK : gti_fail_memory(&world->error);
}

gt_status gti_world_edit(gt_world *world, gti_edits edits) {
    gti_world_enter(world);
    gt_status status = gti_edits_stage(world, edits);
    if (status == GT_OK) {
        gti_edits_commit(world, edits);
    }
    return gti_world_leave(world, status);
}

gt_status gti_world_change(gt_world *world, gt_entity entity, const gti_change *changes,
                           size_t count) {
    gti_edit edit = {.entity = entity, .count = count};
    return gti_world_edit(world, (gti_edits){&edit, 1, changes, false});
}
