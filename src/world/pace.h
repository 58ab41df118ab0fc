/* An entity's own time.
 *
 * Most entities have the world's. One that was given a pace, or advanced alone, has a part that
 * says what its time was at some moment of the world's. Subsystems keep all times in the entity's
 * own, and gti_timer_set turns them into the world's. */
#ifndef GTI_WORLD_PACE_H
#define GTI_WORLD_PACE_H

#include "world/world.h"

enum {
    GTI_NORMAL_PACE = 1000,
    GTI_MAX_PACE = 1000000
};

typedef struct gti_own_clock {
    gt_time since; /* on the world's clock */
    gt_time own;
    uint32_t carry; /* thousandths of a microsecond beyond `own` */
    uint32_t pace;
} gti_own_clock;

typedef struct gti_pace {
    gti_part part;
    bool is_set;
    gti_own_clock clock;
} gti_pace;

/* An entity's own clock, or NULL if it has the world's. */
static inline const gti_own_clock *gti_own_clock_of(const gt_world *world, gt_entity entity) {
    const gti_pace *pace =
        world->clock.has_paces ? gti_part_of(world, entity, GTI_CLOCK_SUBSYSTEM) : NULL;
    return pace && pace->is_set ? &pace->clock : NULL;
}

/* The same clock, as of a later moment. `clock` may be NULL. */
gti_own_clock gti_own_clock_at(const gti_own_clock *clock, gt_time now);

static inline gt_time gti_own_time(const gt_world *world, gt_entity entity) {
    const gti_own_clock *clock = gti_own_clock_of(world, entity);
    return GTI_LIKELY(!clock) ? world->clock.state.now
                              : gti_own_clock_at(clock, world->clock.state.now).own;
}

static inline bool gti_is_worlds_clock(gti_own_clock clock) {
    return clock.pace == GTI_NORMAL_PACE && clock.own == clock.since && clock.carry == 0;
}

/* The first moment from `now` on at which a clock shows this time, or GT_TIME_NEVER. */
gt_time gti_world_time_of(const gti_own_clock *clock, gt_time now, gt_time own);

/* Gives a living entity a clock of its own that shows the same, or returns false. */
bool gti_pace_reserve(gt_world *world, gt_entity entity);

/* After that. It sets the entity's timers again. */
void gti_pace_set(gt_world *world, gt_entity entity, gti_own_clock clock);

/* As gti_clock_advance, for one living entity, up to a time of its own. */
gt_status gti_pace_advance(gt_world *world, gt_entity entity, gt_time end);

/* The clock's part in snapshots and the hash. The save layer adds the rest. */
void gti_clock_snapshot(const gt_world *world, gt_entity entity, gti_bytes *out);
uint64_t gti_clock_hash(const gt_world *world, gt_entity entity);
bool gti_clock_stage(gt_world *world, gt_entity entity, gti_image image);
void gti_clock_restore(gt_world *world, gt_entity entity, gti_image image);
void gti_clock_forget(gt_world *world, gt_entity entity);

#endif
