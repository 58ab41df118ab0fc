/* Effects as a subsystem. */
#include "effect/run/life.h"
#include "effect/run/state/image.h"
#include "save/save.h"

static void destroy_effects(gt_world *world) {
    const gt_allocator *allocator = gti_world_allocator(world);
    gti_effects *effects = gti_effects_of(world);
    gti_slots_free(allocator, &effects->slots);
    gti_slots_free(allocator, &effects->crowd_nodes);
    gti_map_free(allocator, &effects->followers);
    gti_map_free(allocator, &effects->tag_followers);
    gti_map_free(allocator, &effects->crowds);
    GTI_ARRAY_FREE(allocator, &effects->stalled);
    GTI_ARRAY_FREE(allocator, &effects->by_id);
    GTI_ARRAY_FREE(allocator, &effects->arrivals);
    GTI_ARRAY_FREE(allocator, &effects->steps);
    GTI_ARRAY_FREE(allocator, &effects->late_cues);
}

static void reschedule_effects(gt_world *world, gt_entity entity) {
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        if (!running->is_replica) {
            gti_schedule(world, running);
        }
    }
}

static gt_time first_due_effect(const gt_world *world, gt_entity entity) {
    gt_time first = GT_TIME_NEVER;
    GTI_FOR_RUNNING (world, running, entity, GTI_ON_TARGET) {
        gt_time due = running->state.next_tick < running->state.expires ? running->state.next_tick
                                                                        : running->state.expires;
        first = due < first && !running->is_replica ? due : first;
    }
    return first;
}

const gti_subsystem gti_effect_subsystem = {.snapshot = gti_effects_snapshot,
                                            .hash = gti_effects_hash,
                                            .names_others = gti_effects_name_others,
                                            .stage = gti_effects_stage,
                                            .restore = gti_effects_restore,
                                            .end_restore = gti_effects_end_restore,
                                            .section = GTI_SECTION_EFFECTS,
                                            .save = gti_effects_save,
                                            .stage_load = gti_effects_stage_load,
                                            .commit_load = gti_effects_commit_load,
                                            .reload = gti_effects_reload,
                                            .before_despawn = gti_effects_before_despawn,
                                            .forget = gti_effects_forget,
                                            .react = gti_effects_react,
                                            .on_timer = gti_effects_on_timer,
                                            .reschedule = reschedule_effects,
                                            .first_due = first_due_effect,
                                            .before_events = gti_effects_before_events,
                                            .after_events = gti_effects_after_events,
                                            .destroy = destroy_effects};
