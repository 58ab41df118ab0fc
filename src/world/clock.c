#include "base/digest.h"
#include "world/world.h"

enum {
    HEAP_WAYS = 4,
    LOOK_AHEAD = 12, /* how many places early a timer's record is fetched */
    SHORTEST_LANE = 16
};

static inline bool is_before(const gti_timer *a, const gti_timer *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void put_in_heap(gti_clock *clock, size_t place, gti_timer *timer) {
    clock->heap.items[place] = timer;
    timer->place = (uint32_t)place;
}

/* Fills the hole at `place` with a timer, wherever that then belongs. */
static void settle_in_heap(gti_clock *clock, size_t place, gti_timer *timer) {
    gti_timer *const *heap = clock->heap.items;
    for (; place > 0 && is_before(timer, heap[(place - 1) / HEAP_WAYS]);
         place = (place - 1) / HEAP_WAYS) {
        put_in_heap(clock, place, heap[(place - 1) / HEAP_WAYS]);
    }
    for (size_t first = place * HEAP_WAYS + 1; first < clock->heap.count;
         first = place * HEAP_WAYS + 1) {
        size_t least = first;
        for (size_t child = first + 1; child < gti_min(first + HEAP_WAYS, clock->heap.count);
             child++) {
            least = is_before(heap[child], heap[least]) ? child : least;
        }
        if (!is_before(heap[least], timer)) {
            break;
        }
        put_in_heap(clock, place, heap[least]);
        place = least;
    }
    put_in_heap(clock, place, timer);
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
    if (timer->lane == GTI_IN_HEAP) {
        if (timer->place < --clock->heap.count) {
            settle_in_heap(clock, timer->place, clock->heap.items[clock->heap.count]);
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

void gti_timer_set(gt_world *world, gti_timer *timer, gt_time due, gt_time delay) {
    gti_clock *clock = &world->clock;
    if (timer->lane != 0 && timer->due == due) {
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
        settle_in_heap(clock, clock->heap.count++, timer);
    }
}

bool gti_clock_reserve(gt_world *world, size_t count) {
    return GTI_RESERVE_TOTAL(gti_world_allocator(world), &world->clock.heap,
                             world->clock.timer_count + count);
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
    world->rollback.is_replaying &= now <= world->rollback.replays_until;
}

gt_status gti_clock_advance(gt_world *world, gt_time end) {
    gti_clock *clock = &world->clock;
    gt_status status = GT_OK;
    gt_error first_error;
    for (gti_timer *timer; (timer = take_due_timer(clock, end)) != NULL;) {
        move_clock(world, timer->due);
        gti_world_enter(world);
        world->subsystems[timer->subsystem]->on_timer(world, timer);
        gt_status outcome = gti_world_leave(world, GT_OK);
        if (GTI_UNLIKELY(outcome != GT_OK)) {
            if (outcome == GT_ERROR_LOOP) {
                return outcome;
            }
            first_error = status == GT_OK ? world->error : first_error;
            status = first_error.status;
        }
    }
    move_clock(world, end);
    if (status != GT_OK) {
        world->error = first_error;
    }
    return status;
}

/* SplitMix64. Saves hold its state, so it can never change. */
float gti_clock_random(gti_clock *clock) {
    return (float)(gti_scramble(clock->state.random += 0x9E3779B97F4A7C15U) >> 40) / 16777216.0F;
}

void gti_clock_snapshot(const gt_world *world, gt_entity entity, gti_bytes *out) {
    if (entity == GT_ENTITY_NONE) {
        gti_bytes_add(out, &world->clock.state, sizeof world->clock.state);
    }
}

uint64_t gti_clock_hash(const gt_world *world, gt_entity entity) {
    const gti_clock_state *state = &world->clock.state;
    return entity == GT_ENTITY_NONE
               ? gti_digest(gti_digest(gti_digest(0, (uint64_t)state->now), state->random),
                            state->last_id)
               : 0;
}

void gti_clock_restore(gt_world *world, gt_entity entity, gti_image image) {
    if (entity == GT_ENTITY_NONE && image.size > 0) {
        const gti_clock_state *state = gti_image_take(&image, sizeof *state);
        world->clock.jumps += state->now != world->clock.state.now;
        world->clock.state = *state;
    }
}

void gti_clock_destroy(gt_world *world) {
    GTI_ARRAY_FREE(gti_world_allocator(world), &world->clock.heap);
    for (size_t i = 0; i < world->clock.lane_count; i++) {
        gti_lane *lane = &world->clock.lanes[i];
        gti_free(gti_world_allocator(world), (void *)lane->timers, lane->capacity * sizeof(void *));
    }
}
