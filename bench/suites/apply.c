/* Applying effects and ticking them, by who is listening. */
#include "battle.h"
#include "suites.h"

enum {
    APPLICATIONS = 20000,
    FRAMES = 125
};

static void hear_effect(const gt_effect_event *event, void *heard) {
    *(uint64_t *)heard += event->target;
}

static bench_battle *with_listener(bench_battle *battle, gt_entity entity, uint32_t kinds) {
    static uint64_t heard;
    gt_world_listen_effects(battle->world, entity, &GT_DESC(gt_effect_listen_desc, .kinds = kinds),
                            hear_effect, &heard, NULL);
    return battle;
}

static uint64_t run_hits(void *state) {
    const bench_battle *battle = state;
    bench_random random = {14};
    for (size_t i = 0; i < APPLICATIONS; i++) {
        bench_battle_apply(battle, bench_random_below(&random, battle->count), battle->hit);
    }
    return 0;
}

static uint64_t run_buffs(void *state) {
    const bench_battle *battle = state;
    bench_random random = {15};
    for (size_t i = 0; i < APPLICATIONS; i++) {
        gt_application made;
        bench_check(gt_world_apply_effect(battle->world, bench_random_below(&random, battle->count),
                                          battle->buffs[0], GT_ENTITY_NONE, NULL, &made));
        bench_check(gt_world_remove_effect(battle->world, made.active));
    }
    return 0;
}

static uint64_t run_frames(void *state) {
    for (size_t i = 0; i < FRAMES; i++) {
        bench_check(gt_world_advance(((bench_battle *)state)->world, BENCH_FRAME));
    }
    return 0;
}

static void measure_applying(const bench_data *data, const char *operation,
                             uint64_t (*run)(void *)) {
    bench_battle *quiet = bench_battle_open(data, 1000);
    bench_battle *heard = with_listener(bench_battle_open(data, 1000), GT_ENTITY_ANY, 0);
    bench_measure(&(bench_case){operation,
                                quiet->label,
                                APPLICATIONS,
                                {.run = run, .state = quiet},
                                {{"the same with a listener", run, .state = heard}}});
    bench_battle_close(quiet);
    bench_battle_close(heard);
}

static void measure_ticking(const bench_data *data, size_t count) {
    static const struct {
        const char *operation;
        gt_entity entity;
        uint32_t kinds;
        double must;
    } rows[] = {
        {"advance a frame, a listener of all", GT_ENTITY_ANY, 0, 0},
        {"advance a frame, a listener of one entity", 0, 0, 1.3},
        {"advance a frame, a listener of expiry", GT_ENTITY_ANY, 1U << GT_EFFECT_EXPIRED, 1.3}};
    bench_battle *quiet = bench_battle_open(data, count);
    bench_battle_spread(quiet, quiet->tickers[0], 4);
    for (size_t i = 0; i < BENCH_COUNT_OF(rows); i++) {
        bench_battle *heard = bench_battle_open(data, count);
        bench_battle_spread(heard, heard->tickers[0], 4);
        with_listener(heard, rows[i].entity, rows[i].kinds);
        bench_measure(&(bench_case){rows[i].operation,
                                    quiet->label,
                                    FRAMES,
                                    {.run = run_frames, .state = heard},
                                    {{"a quiet frame", run_frames, .state = quiet,
                                      .must = rows[i].must, .goal = 1.1, .parts = 1}}});
        bench_battle_close(heard);
    }
    bench_battle_close(quiet);
}

void bench_apply(const bench_data *data) {
    if (data->kind == BENCH_DATA_SMALL) {
        measure_applying(data, "apply an instant effect", run_hits);
        measure_applying(data, "apply + remove a buff", run_buffs);
        measure_ticking(data, 1000);
        measure_ticking(data, bench_quick ? 100 : 10000);
    }
}
