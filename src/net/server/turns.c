#include "net/server/turns.h"

#include <string.h>

static void close_gap(gti_turns *turns) {
    if (turns->first > 0) {
        turns->turns.count -= turns->first;
        memmove(turns->turns.items, turns->turns.items + turns->first,
                turns->turns.count * sizeof(gti_turn));
        turns->first = 0;
    }
}

void gti_turns_make_room(gti_turns *turns, size_t count) {
    if (turns->first * 2 >= turns->turns.count ||
        turns->turns.capacity - turns->turns.count < count) {
        close_gap(turns);
    }
}

static bool comes_sooner(gti_turn a, gti_turn b) {
    return a.when != b.when ? gti_is_sooner(a.when, b.when) : a.entity < b.entity;
}

void gti_turns_sift_in(gti_turns *turns, gti_turn turn) {
    gti_turn *heap = turns->turns.items;
    size_t place = turns->turns.count++;
    for (; place > 0 && comes_sooner(turn, heap[(place - 1) / 2]); place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = turn;
}

gti_turn gti_turns_sift_out(gti_turns *turns) {
    gti_turn *heap = turns->turns.items;
    gti_turn first = heap[0];
    size_t count = --turns->turns.count;
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && comes_sooner(heap[child + 1], heap[child]);
        if (!comes_sooner(heap[child], heap[count])) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return first;
}
