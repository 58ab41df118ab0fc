/* Snapshots, restores and the hash, where each frame changes 2% of the entities. */
#include "battle.h"
#include "suites.h"

#include <stdlib.h>
#include <string.h>

enum {
    RING = 9,
    ENTITIES = 1000,
    FLAT_SIZE =
        ENTITIES * (8 * 4 + BENCH_ATTRIBUTES * 8 + 4 * 48) /* of the same state, laid flat */
};

typedef struct history {
    bench_battle *battle;
    gt_snapshot *ring[RING];
    uint64_t frame;
    char *flat; /* That state, and then a ring of copies. */
    size_t copies;
} history;

/* 1% of the entities tick, and 1% are hit and gain or lose a tag. */
static void play(const history *h, uint64_t frame) {
    const bench_battle *battle = h->battle;
    bench_random random = {bench_mix(frame)};
    for (size_t i = 0; i < battle->count / 100; i++) {
        gt_entity entity = bench_random_below(&random, battle->count);
        gt_tag tag = {bench_data_draw(battle->data, &(bench_random){entity})};
        bench_check((gt_world_has_added(battle->world, entity, tag)
                         ? gt_world_remove
                         : gt_world_add)(battle->world, entity, tag));
        bench_battle_apply(battle, entity, battle->hit);
    }
    bench_check(gt_world_advance(battle->world, BENCH_FRAME));
}

static uint64_t run_snapshot(void *state) {
    history *h = state;
    bench_check(gt_world_snapshot(h->battle->world, h->ring[h->frame % RING], NULL));
    return 0;
}

static void play_next(void *state, uint64_t seed) {
    (void)seed;
    history *h = state;
    play(h, ++h->frame);
}

static void play_a_guess(void *state, uint64_t seed) {
    play(state, seed);
}

static uint64_t run_restore(void *state) {
    history *h = state;
    bench_check(gt_world_restore(h->battle->world, h->ring[h->frame % RING]));
    return 0;
}

static uint64_t run_replay(void *state) {
    history *h = state;
    h->frame -= RING - 1;
    run_restore(h);
    for (size_t i = 1; i < RING; i++) {
        play_next(h, 0);
        run_snapshot(h);
    }
    return 0;
}

static uint64_t run_hash(void *state) {
    return gt_world_hash(((history *)state)->battle->world);
}

static uint64_t run_copy(void *state) {
    history *h = state;
    memcpy(h->flat + (1 + h->copies++ % RING) * FLAT_SIZE, h->flat, FLAT_SIZE);
    return 0;
}

void bench_rollback(const bench_data *data) {
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    history h = {bench_battle_open(data, ENTITIES), .flat = bench_allocate(RING + 1, FLAT_SIZE)};
    bench_battle_equip(h.battle);
    for (size_t i = 0; i < RING; i++) {
        play_next(&h, 0);
        h.ring[h.frame % RING] = gt_snapshot_create(h.battle->registry, NULL);
        run_snapshot(&h);
    }
    const char *label = h.battle->label;
    bench_variant copy = {
        "`memcpy` of the same state", run_copy, .state = &h, .must = 10, .goal = 3, .parts = 1};
    bench_measure(&(bench_case){"snapshot, into a ring of 9",
                                label,
                                1,
                                {NULL, run_snapshot, play_next, .state = &h},
                                {copy}});
    copy.must = 15;
    bench_measure(&(bench_case){"restore the last frame",
                                label,
                                1,
                                {NULL, run_restore, play_a_guess, .state = &h},
                                {copy}});
    bench_measure(&(bench_case){"roll back 8 frames, and play them with snapshots", label, 1,
                                .ours = {NULL, run_replay, .state = &h}});
    bench_measure(&(bench_case){"hash, after a frame", label, 1,
                                .ours = {NULL, run_hash, play_next, .state = &h}});
    for (size_t i = 0; i < RING; i++) {
        gt_snapshot_destroy(h.ring[i]);
    }
    free(h.flat);
    bench_battle_close(h.battle);
}
