/* The order in which entities get room in a delta.
 *
 * With no priorities it is a plain queue. With them, an entity's next turn comes the inverse of its
 * priority after its last, or for a newcomer after anyone's. So each gets its share and none
 * starves. */
#ifndef GTI_NET_SERVER_TURNS_H
#define GTI_NET_SERVER_TURNS_H

#include "base/array.h"

#include <gametags/world.h>

typedef struct gti_turn {
    uint32_t when; /* it wraps, and no two are 2^31 apart */
    gt_entity entity;
} gti_turn;

/* All zero is an empty queue. */
typedef struct gti_turns {
    GTI_ARRAY(gti_turn) turns;
    size_t first; /* of a queue */
    bool is_heap;
    uint32_t now;
} gti_turns;

static inline size_t gti_turns_count(const gti_turns *turns) {
    return turns->turns.count - turns->first;
}

static inline bool gti_is_sooner(uint32_t when, uint32_t other) {
    return (uint32_t)(when - other) >> 31 != 0;
}

/* Closes the gap before the first, if that is worth it, or is needed to add so many. No turn may be
 * put back after that. */
void gti_turns_make_room(gti_turns *turns, size_t count);

void gti_turns_sift_in(gti_turns *turns, gti_turn turn);
gti_turn gti_turns_sift_out(gti_turns *turns);

static inline uint32_t gti_turn_step(float priority) {
    return (uint32_t)(1048576.0F / (!(priority > 0.001F) ? 0.001F
                                    : priority < 1e5F    ? priority
                                                         : 1e5F));
}

/* There is room for it, as for the next. Those that come together are spread over half a step, or
 * they would stay in one block, which all others wait for. */
static inline void gti_turns_add(gti_turns *turns, gt_entity entity, float priority) {
    if (turns->is_heap) {
        uint32_t step = gti_turn_step(priority);
        uint32_t sooner = (uint32_t)((uint64_t)step * (uint32_t)(entity * 0x9E3779B9U) >> 33);
        gti_turns_sift_in(turns, (gti_turn){turns->now + step - sooner, entity});
    } else {
        turns->turns.items[turns->turns.count++].entity = entity;
    }
}

/* Adds the turn after one that was taken. If that is due already it goes first, but saves nothing
 * up. */
static inline void gti_turns_add_next(gti_turns *turns, gti_turn turn, float priority) {
    if (turns->is_heap) {
        turn.when += gti_turn_step(priority);
        turn.when = gti_is_sooner(turn.when, turns->now) ? turns->now - 1 : turn.when;
        gti_turns_sift_in(turns, turn);
    } else {
        turns->turns.items[turns->turns.count++] = turn;
    }
}

/* There is one. */
static inline gti_turn gti_turns_take(gti_turns *turns) {
    return turns->is_heap ? gti_turns_sift_out(turns) : turns->turns.items[turns->first++];
}

/* Takes back the last taking. */
static inline void gti_turns_put_back(gti_turns *turns, gti_turn turn) {
    if (turns->is_heap) {
        gti_turns_sift_in(turns, turn);
    } else {
        turns->turns.items[--turns->first] = turn;
    }
}

#endif
