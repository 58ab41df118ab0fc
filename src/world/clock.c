#include "base/digest.h"
#include "base/floats.h"
#include "world/pace.h"

enum {
    HEAP_WAYS = 4,
    LOOK_AHEAD = 12, /* how many places early a timer's record is fetched */
    SHORTEST_LANE = 16
};

static inline bool is_before(const gti_timer *a, const gti_timer *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void put_in_heap(gti_timer_heap *timers, size_t place, gti_timer *timer) {
    timers->items[place] = timer;
    timer->place = (uint32_t)place;
}

/* Fills the hole at `place` with a timer, wherever that then belongs. */
static void settle_in_heap(gti_timer_heap *timers, size_t place, gti_timer *timer) {
    gti_timer *const *heap = timers->items;
    for (; place > 0 && is_before(timer, heap[(place - 1) / HEAP_WAYS]);
         place = (place - 1) / HEAP_WAYS) {
        put_in_heap(timers, place, heap[(place - 1) / HEAP_WAYS]);
    }
    for (size_t first = place * HEAP_WAYS + 1; first < timers->count;
         first = place * HEAP_WAYS + 1) {
        size_t least = first;
        for (size_t child = first + 1; child < gti_min(first + HEAP_WAYS, timers->count); child++) {
            least = is_before(heap[child], heap[least]) ? child : least;
        }
        if (!is_before(heap[least], timer)) {
            break;
        }
        put_in_heap(timers, place, heap[least]);
        place = least;
    }
    put_in_heap(timers, place, timer);
}

static inline gti_timer **lane_at(const gti_lane *lane, uint32_t place) {
    return &lane->timers[place & (lane->capacity - 1)];
}

static inline void leave_lane(gti_lane *lane, uint32_t place) {
    *lane_at(lane, place) = NULL;
    lane->holes++;
    for (; lane->first != lane->end && !*lane_at(lane, lane->first); lane->first++) {
        lane->holes--;
    }
    for (; lane->holes > 0 && !*lane_at(lane, lane->end - 1); lane->end--) {
        lane->holes--;
    }
}

static inline void clear_timer(gti_clock *clock, gti_timer *timer) {
    if (timer->lane >= GTI_IN_HEAP) {
        gti_timer_heap *heap = timer->lane == GTI_IN_HEAP ? &clock->heap : &clock->heap_alone;
        if (timer->place < --heap->count) {
            settle_in_heap(heap, timer->place, heap->items[heap->count]);
        }
    } else if (timer->lane > 0) {
        leave_lane(&clock->lanes[timer->lane - 1], timer->place);
    }
    timer->lane = 0;
}

/* Closes a full lane's holes, in a longer ring unless they are many. */
static GTI_NOINLINE bool make_lane_room(gt_world *world, gti_lane *lane) {
    gti_lane roomy = {lane->delay, lane->timers, lane->capacity, lane->first, lane->first, 0};
    if (lane->holes <= lane->capacity / 4) {
        roomy.capacity = (uint32_t)gti_max(lane->capacity * (size_t)2, SHORTEST_LANE);
        roomy.timers = (gti_timer **)gti_alloc_zeroed(gti_world_allocator(world),
                                                      roomy.capacity * sizeof(void *));
        if (!roomy.timers) {
            return false;
        }
    }
    for (uint32_t place = lane->first; place != lane->end; place++) {
        gti_timer *timer = *lane_at(lane, place);
        *lane_at(lane, place) = NULL;
        if (timer) {
            timer->place = roomy.end++;
            *lane_at(&roomy, timer->place) = timer;
        }
    }
    if (roomy.timers != lane->timers) {
        gti_free(gti_world_allocator(world), (void *)lane->timers, lane->capacity * sizeof(void *));
    }
    *lane = roomy;
    return true;
}

/* The lane for a delay, or else an empty one, or NULL. */
static inline gti_lane *lane_for(gti_clock *clock, gt_time delay) {
    size_t empty = clock->lane_count;
    for (size_t i = 0; i < clock->lane_count; i++) {
        if (clock->lanes[i].delay == delay) {
            return &clock->lanes[i];
        }
        empty = clock->lanes[i].first != clock->lanes[i].end ? empty : i;
    }
    if (empty == GTI_LANE_COUNT) {
        return NULL;
    }
    clock->lanes[empty].delay = delay;
    clock->lane_count = gti_max(clock->lane_count, empty + 1);
    return &clock->lanes[empty];
}

/* Lanes are for the world's time, so that gti_timer_repeat need not ask whose a timer is. */
static GTI_NOINLINE void set_own_timer(gt_world *world, gti_timer *timer, gt_entity entity,
                                       gt_time due) {
    gti_clock *clock = &world->clock;
    bool is_alone = clock->alone == entity + 1;
    gti_timer_heap *heap = is_alone ? &clock->heap_alone : &clock->heap;
    clear_timer(clock, timer);
    timer->due =
        is_alone ? due : gti_world_time_of(gti_own_clock_of(world, entity), clock->state.now, due);
    if (timer->due != GT_TIME_NEVER) {
        timer->lane = is_alone ? GTI_IN_HEAP_ALONE : GTI_IN_HEAP;
        settle_in_heap(heap, heap->count++, timer);
    }
}

void gti_timer_set(gt_world *world, gti_timer *timer, gt_entity entity, gt_time due,
                   gt_time delay) {
    gti_clock *clock = &world->clock;
    if (GTI_UNLIKELY(clock->has_paces) &&
        (clock->alone == entity + 1 || gti_own_clock_of(world, entity))) {
        set_own_timer(world, timer, entity, due);
        return;
    }
    if (timer->lane != 0 && timer->lane != GTI_IN_HEAP_ALONE && timer->due == due) {
        return;
    }
    clear_timer(clock, timer);
    timer->due = due;
    if (due == GT_TIME_NEVER) {
        return;
    }
    gti_lane *lane = due - clock->state.now <= delay ? lane_for(clock, delay) : NULL;
    if (lane && (lane->first == lane->end || is_before(*lane_at(lane, lane->end - 1), timer)) &&
        (lane->end - lane->first < lane->capacity || make_lane_room(world, lane))) {
        timer->lane = (uint8_t)(lane - clock->lanes + 1);
        timer->place = lane->end++;
        *lane_at(lane, timer->place) = timer;
    } else {
        timer->lane = GTI_IN_HEAP;
        settle_in_heap(&clock->heap, clock->heap.count++, timer);
    }
}

bool gti_clock_reserve(gt_world *world, size_t count) {
    gti_clock *clock = &world->clock;
    return GTI_RESERVE_TOTAL(gti_world_allocator(world), &clock->heap,
                             clock->timer_count + count) &&
           (clock->alone == 0 || GTI_RESERVE_TOTAL(gti_world_allocator(world), &clock->heap_alone,
                                                   clock->timer_count + count));
}

gt_time gti_clock_first_due(const gti_clock *clock) {
    gt_time first = clock->heap.count > 0 ? clock->heap.items[0]->due : GT_TIME_NEVER;
    for (const gti_lane *lane = clock->lanes; lane < clock->lanes + clock->lane_count; lane++) {
        gt_time due = lane->first != lane->end ? (*lane_at(lane, lane->first))->due : first;
        first = due < first ? due : first;
    }
    return first;
}

gti_timer *gti_clock_take_alone(gti_clock *clock, gt_time end) {
    gti_timer *first = clock->heap_alone.count > 0 ? clock->heap_alone.items[0] : NULL;
    if (!first || first->due > end) {
        return NULL;
    }
    clock->last_lane = NULL;
    clear_timer(clock, first);
    return first;
}

/* Takes what is due first out of the schedule if that is by `end`, or returns NULL. */
static inline gti_timer *take_due_timer(gti_clock *clock, gt_time end) {
    gti_timer *first = clock->heap.count > 0 ? clock->heap.items[0] : NULL;
    gti_lane *its_lane = NULL;
    for (gti_lane *lane = clock->lanes; lane < clock->lanes + clock->lane_count; lane++) {
        if (lane->first != lane->end && (!first || is_before(*lane_at(lane, lane->first), first))) {
            first = *lane_at(lane, lane->first);
            its_lane = lane;
        }
    }
    if (!first || first->due > end) {
        return NULL;
    }
    clock->last_lane = its_lane;
    if (!its_lane) {
        clear_timer(clock, first);
        return first;
    }
    const char *later = (char *)*lane_at(its_lane, its_lane->first + LOOK_AHEAD);
    const gti_timer *soon = *lane_at(its_lane, its_lane->first + LOOK_AHEAD / 2);
    GTI_PREFETCH(later);
    GTI_PREFETCH(later ? later + 64 : later);
    GTI_PREFETCH(soon ? soon->hint : NULL);
    first->lane = 0;
    *lane_at(its_lane, its_lane->first++) = NULL;
    for (; its_lane->holes > 0 && !*lane_at(its_lane, its_lane->first); its_lane->first++) {
        its_lane->holes--;
    }
    return first;
}

static inline void move_clock(gt_world *world, gt_time now) {
    world->clock.state.now = now;
    world->rollback.is_replaying &=
        gti_clock_progress(&world->clock) <= world->rollback.replays_until;
}

void gti_clock_count_alone(gt_world *world, gt_time step) {
    world->clock.state.time_alone += (uint64_t)step;
    move_clock(world, world->clock.state.now);
}

static inline void run_timer(gt_world *world, gti_timer *timer, gt_error *first_error) {
    gti_world_enter(world);
    world->subsystems[timer->subsystem]->on_timer(world, timer);
    gt_status status = gti_world_leave(world, GT_OK);
    if (GTI_UNLIKELY(status != GT_OK) &&
        (status == GT_ERROR_LOOP || first_error->status == GT_OK)) {
        *first_error = world->error;
    }
}

void gti_timer_run(gt_world *world, gti_timer *timer, gt_error *first_error) {
    run_timer(world, timer, first_error);
}

gt_status gti_clock_advance(gt_world *world, gt_time end) {
    gt_error first_error;
    first_error.status = GT_OK;
    for (gti_timer *timer; first_error.status != GT_ERROR_LOOP &&
                           (timer = take_due_timer(&world->clock, end)) != NULL;) {
        move_clock(world, timer->due);
        run_timer(world, timer, &first_error);
    }
    if (first_error.status != GT_ERROR_LOOP) {
        move_clock(world, end);
    }
    if (first_error.status != GT_OK) {
        world->error = first_error;
    }
    return first_error.status;
}

/* SplitMix64. Saves hold its state, so it can never change. */
float gti_clock_random(gti_clock *clock) {
    if (GTI_UNLIKELY(clock->is_previewing || clock->is_blind)) {
        return clock->is_blind ? gti_unset_float() : 0.5F;
    }
    return (float)(gti_scramble(clock->state.random += 0x9E3779B97F4A7C15U) >> 40) / 16777216.0F;
}

void gti_clock_destroy(gt_world *world) {
    GTI_ARRAY_FREE(gti_world_allocator(world), &world->clock.heap);
    GTI_ARRAY_FREE(gti_world_allocator(world), &world->clock.heap_alone);
    for (size_t i = 0; i < world->clock.lane_count; i++) {
        gti_lane *lane = &world->clock.lanes[i];
        gti_free(gti_world_allocator(world), (void *)lane->timers, lane->capacity * sizeof(void *));
    }
}
