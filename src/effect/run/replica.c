#include "effect/run/replica.h"

#include "effect/run/life.h"

gti_running *gti_replica_make(gt_world *world, const gti_effect_def *def, gt_entity entity) {
    const gti_effect_lists *lists =
        gti_part_reserve(world, entity, GTI_EFFECT_SUBSYSTEM, sizeof *lists);
    bool has_room = lists && gti_store_reserve(world, 1) &&
                    gti_cues_reserve(world, GTI_USUAL_EVENTS + gti_container_explicit(def->cues)) &&
                    GTI_RESERVE(gti_world_allocator(world), &gti_effects_of(world)->arrivals, 1);
    gti_running *replica = has_room ? gti_running_make(world, def, entity) : NULL;
    if (replica) {
        replica->is_replica = true;
        replica->not_added = (uint8_t)def->component_count;
    }
    return replica;
}

void gti_replica_add(gt_world *world, gti_running *replica, bool was_running, const char *why_off) {
    gti_effects *effects = gti_effects_of(world);
    replica->state.id = gti_next_replica_id(world);
    gti_store(world, replica);
    gti_world_stamp(world, replica->target);
    effects->arrivals.items[effects->arrivals.count++].id = replica->state.id;
    gti_events_note_work(&world->events, GTI_EFFECT_SUBSYSTEM);
    gti_notify_about(world, replica, GT_EFFECT_ADDED, NULL);
    if (replica->state.is_on) {
        replica->was_running = was_running;
        gti_cue(world, replica, GT_EFFECT_ADDED);
        replica->was_running = false;
    } else {
        gti_notify_about(world, replica, GT_EFFECT_INHIBITED, why_off);
    }
}

void gti_replica_update(gt_world *world, gti_running *replica, uint32_t stacks, bool is_on,
                        const char *why_off) {
    gti_world_stamp(world, replica->target);
    if (replica->state.stacks != stacks) {
        replica->state.stacks = stacks;
        gti_notify_about(world, replica, GT_EFFECT_STACKS_CHANGED, NULL);
    }
    if ((bool)replica->state.is_on != is_on) {
        replica->state.is_on = is_on;
        gti_notify_about(world, replica, is_on ? GT_EFFECT_UNINHIBITED : GT_EFFECT_INHIBITED,
                         is_on ? NULL : why_off);
        gti_cue(world, replica, is_on ? GT_EFFECT_ADDED : GT_EFFECT_REMOVED);
    }
}

void gti_replica_remove(gt_world *world, gti_running *replica, const char *reason) {
    gti_world_stamp(world, replica->target);
    replica->has_expired = !reason;
    gti_orphan(world, replica, reason);
}
