/* A world of entities with 8 tags and 20 attributes, and the effects that the suites put on them.
 */
#ifndef BENCH_BATTLE_H
#define BENCH_BATTLE_H

#include "population.h"

enum {
    BENCH_FRAME = 16000,
    BENCH_ATTRIBUTES = 20
};

typedef struct bench_battle {
    const bench_data *data;
    size_t count;
    bench_memory_use memory;
    size_t bytes_without_world;
    gt_registry *registry;
    gt_effect_library *library;
    gt_world *world;
    gt_effect hit;        /* Takes 1 from the first attribute. */
    gt_effect buffs[3];   /* Each has two modifiers, and grants a tag. */
    gt_effect tickers[2]; /* As `hit`, each second and each 100 frames. */
    char label[BENCH_LABEL_SIZE];
} bench_battle;

bench_battle *bench_battle_open(const bench_data *data, size_t entity_count);
void bench_battle_close(bench_battle *battle);

/* Defines more, and returns the first of its effects. */
gt_effect bench_battle_define(const bench_battle *battle, const gt_value *definitions);

static inline gt_attribute bench_battle_attribute(const bench_battle *battle, const char *name) {
    return gt_attribute_require(battle->library, name, NULL);
}

static inline void bench_battle_apply(const bench_battle *battle, gt_entity entity,
                                      gt_effect effect) {
    bench_check(gt_world_apply_effect(battle->world, entity, effect, GT_ENTITY_NONE, NULL, NULL));
}

/* Gives each entity this many of a periodic effect, spread evenly over one period. */
void bench_battle_spread(const bench_battle *battle, gt_effect ticker, size_t each);

/* Gives each entity the three buffs and the slow ticker. */
void bench_battle_equip(const bench_battle *battle);

#endif
