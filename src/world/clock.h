/* The clock, the generator, and the schedule of what falls due.
 *
 * Timers fall due by time and then by `order`. Whatever waits the same delay falls due in the order
 * that it was scheduled, and games have few distinct periods and durations. So each delay gets a
 * *lane*, a plain queue, which costs the same however many timers there are. What would not be last
 * in its lane goes to a heap.
 *
 * The schedule is derived: a subsystem sets its timers again when it is restored. */
#ifndef GTI_WORLD_CLOCK_H
#define GTI_WORLD_CLOCK_H

#include "world/subsystem.h"

#include <gametags/value.h>

/* It lies in the record that it is for. All zero but for `order` and `subsystem` is not set. */
typedef struct gti_timer {
    gt_time due;
    uint64_t order;
    void *hint; /* what its owner will write, which is fetched early, or NULL */
    uint32_t place;
    uint8_t lane; /* plus 1, or which heap it is in, or 0 */
    uint8_t subsystem;
} gti_timer;

enum {
    GTI_LANE_COUNT = 16,
    GTI_IN_HEAP = GTI_LANE_COUNT + 1,
    GTI_IN_HEAP_ALONE
};

/* A ring, with holes where timers were cleared, though never at either end. */
typedef struct gti_lane {
    gt_time delay;
    gti_timer **timers;
    uint32_t capacity; /* a power of 2, or 0 */
    uint32_t first;    /* these two count on, and wrap round */
    uint32_t end;
    uint32_t holes;
} gti_lane;

/* What snapshots and saves hold of it. */
typedef struct gti_clock_state {
    gt_time now;
    uint64_t random;
    uint64_t last_id;    /* of all that was ever added; it gives timers their order */
    uint64_t time_alone; /* that entities were advanced by, which only tells when a replay ends */
} gti_clock_state;

typedef GTI_ARRAY(gti_timer *) gti_timer_heap;

typedef struct gti_clock {
    gti_clock_state state;
    uint64_t jumps;      /* how often a restore or a load has moved it */
    size_t lane_count;   /* that were ever used */
    size_t timer_count;  /* that exist, set or not */
    gti_timer_heap heap; /* it has room for them all */
    /* While an entity advances alone: its index plus 1, and its timers, by its own time. */
    gt_entity alone;
    gti_timer_heap heap_alone;
    bool has_paces;      /* some entity has had a time of its own */
    bool is_previewing;  /* so the generator gives 0.5 */
    bool is_blind;       /* so the generator gives no number, as in a rehearsal */
    gti_lane *last_lane; /* that a timer fell due from, or NULL */
    gti_lane lanes[GTI_LANE_COUNT];
} gti_clock;

void gti_clock_destroy(gt_world *world);

/* Makes sure that `count` more timers can exist. Their owner then keeps `timer_count`. */
bool gti_clock_reserve(gt_world *world, size_t count);

/* Sets, moves or with GT_TIME_NEVER clears an entity's timer. `due` is in its own time, and `delay`
 * is what such timers usually wait. */
void gti_timer_set(gt_world *world, gti_timer *timer, gt_entity entity, gt_time due, gt_time delay);

/* The same for the timer that has just fallen due, which is quick if it waits as long again. */
static inline void gti_timer_repeat(gt_world *world, gti_clock *clock, gti_timer *timer,
                                    gt_entity entity, gt_time due, gt_time delay) {
    gti_lane *lane = clock->last_lane;
    const gti_timer *last =
        lane && lane->delay == delay ? lane->timers[(lane->end - 1) & (lane->capacity - 1)] : NULL;
    if (!last || last->due > due || (last->due == due && last->order > timer->order)) {
        gti_timer_set(world, timer, entity, due, delay);
        return;
    }
    timer->due = due;
    timer->lane = (uint8_t)(lane - clock->lanes + 1);
    timer->place = lane->end++;
    lane->timers[timer->place & (lane->capacity - 1)] = timer;
}

/* Runs all that is due up to and including a time, each as a call of its own. */
gt_status gti_clock_advance(gt_world *world, gt_time end);

/* When the first timer falls due, or GT_TIME_NEVER. */
gt_time gti_clock_first_due(const gti_clock *clock);

/* For an entity that advances alone. */
gti_timer *gti_clock_take_alone(gti_clock *clock, gt_time end);
void gti_clock_count_alone(gt_world *world, gt_time step);

/* Runs one that is due as a call of its own. `first_error` keeps the first failure, or a loop. */
void gti_timer_run(gt_world *world, gti_timer *timer, gt_error *first_error);

/* What a replay has to pass. */
static inline uint64_t gti_clock_progress(const gti_clock *clock) {
    return (uint64_t)clock->state.now + clock->state.time_alone;
}

/* `delay` from a time, either of which may be GT_TIME_NEVER. */
static inline gt_time gti_time_after(gt_time time, gt_time delay) {
    return delay == GT_TIME_NEVER || time > 2 * GT_MAX_TIME ? GT_TIME_NEVER : time + delay;
}

/* From `now` until a time, which may be GT_TIME_NEVER or past. */
static inline gt_time gti_time_until(gt_time now, gt_time time) {
    return time == GT_TIME_NEVER ? time : time > now ? time - now : 0;
}

/* The generator's next number, at least 0 and below 1. */
float gti_clock_random(gti_clock *clock);

#endif
