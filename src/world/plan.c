#include "world/world.h"

void gti_plan_entity(const gt_world *world, gti_plan *plan, gt_entity entity, gti_fate fate) {
    gti_edit edit = {.entity = entity, .fate = fate, .first = plan->changes.count};
    plan->failed = plan->failed || !GTI_PUSH(&world->registry->allocator, &plan->edits, edit);
}

void gti_plan_step(const gt_world *world, gti_plan *plan, gti_change change) {
    if (plan->failed) {
        return;
    }
    gti_edit *edit = &plan->edits.items[plan->edits.count - 1];
    for (size_t i = edit->first; i < plan->changes.count; i++) {
        gti_change *earlier = &plan->changes.items[i];
        if (earlier->id == change.id) {
            earlier->added = (int8_t)(earlier->added + change.added);
            /* Far past the limit a sum only has to stay past it. */
            earlier->granted += earlier->amount < INT32_MAX / 2 ? change.granted : 0;
            earlier->amount += earlier->amount < INT32_MAX / 2 ? change.amount : 0;
            return;
        }
    }
    plan->failed = !GTI_PUSH(&world->registry->allocator, &plan->changes, change);
    edit->count = plan->changes.count - edit->first;
}

void gti_plan_losses(const gt_world *world, gti_plan *plan, bool kept_too) {
    const gti_record *record =
        plan->failed ? NULL : gti_record_of(world, plan->edits.items[plan->edits.count - 1].entity);
    for (size_t i = 0; record && i < gti_container_explicit(&record->tags); i++) {
        gti_plan_step(world, plan, gti_record_loss(record, i, kept_too));
    }
}

/* Plans the death of those from `doomed` up to `end`, and returns the next one that lives. */
static gt_entity plan_deaths(const gt_world *world, gti_plan *plan, gt_entity doomed,
                             gt_entity end) {
    for (; doomed < end; doomed = gti_sparse_next(&world->records, doomed + 1)) {
        gti_plan_entity(world, plan, doomed, GTI_DIES);
        gti_plan_losses(world, plan, true);
    }
    return doomed;
}

void gti_plan_replacement(const gt_world *world, gti_plan *plan, const gti_plan *wanted,
                          gti_plan_kept_fn *plan_kept, const void *user) {
    gti_plan_clear(plan);
    gt_entity living = gti_sparse_next(&world->records, 0);
    for (size_t at = 0; at < wanted->edits.count; at++) {
        const gti_edit *edit = &wanted->edits.items[at];
        living = plan_deaths(world, plan, living, edit->entity);
        if (living == edit->entity) {
            living = gti_sparse_next(&world->records, living + 1);
        }
        gti_plan_entity(world, plan, edit->entity, GTI_LIVES);
        for (size_t i = 0; i < edit->count; i++) {
            gti_plan_step(world, plan, wanted->changes.items[edit->first + i]);
        }
        if (plan_kept) {
            plan_kept(world, plan, edit->entity, user);
        }
        gti_plan_losses(world, plan, false);
        if (!plan->failed) {
            plan->edits.items[plan->edits.count - 1].sets_order = true;
        }
    }
    plan_deaths(world, plan, living, GT_MAX_ENTITIES);
}

gt_status gti_plan_apply(gt_world *world, gti_plan *plan) {
    return plan->failed
               ? gti_fail_memory(&world->error)
               : gti_world_edit(world, plan->edits.items, plan->edits.count, plan->changes.items);
}

void gti_plan_free(const gt_world *world, gti_plan *plan) {
    GTI_ARRAY_FREE(&world->registry->allocator, &plan->edits);
    GTI_ARRAY_FREE(&world->registry->allocator, &plan->changes);
}
