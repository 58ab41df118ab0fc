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

void gti_plan_free(const gt_world *world, gti_plan *plan) {
    GTI_ARRAY_FREE(&world->registry->allocator, &plan->edits);
    GTI_ARRAY_FREE(&world->registry->allocator, &plan->changes);
}
