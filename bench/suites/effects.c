/* A frame of many periodic effects of which few are due. */
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    EFFECTS_EACH = 4,
    FRAME = 16000,
    FRAMES_PER_PERIOD = 100,
    PERIOD = FRAME * FRAMES_PER_PERIOD
};

static const gt_value DEFINITIONS = GT_OBJECT(
    NULL,
    GT_OBJECT("attributes", GT_OBJECT("Health", GT_NUMBER("base", 1000000), GT_NUMBER("min", 0)),
              GT_OBJECT("Speed", GT_NUMBER("base", 500))),
    GT_OBJECT("effects",
              GT_OBJECT("Poison", GT_TEXT("duration", "1000000s"), GT_TEXT("period", "1600ms"),
                        GT_BOOL("execute_on_apply", false),
                        GT_LIST("modifiers", GT_OBJECT(NULL, GT_TEXT("attribute", "Health"),
                                                       GT_NUMBER("magnitude", -1))))));

/* The usual first design: each entity has an array of its effects, and each frame visits them all.
 * It keeps only what a tick needs, and has no hooks, events or order of time. */
typedef struct looped_effect {
    gt_time next_tick, expires, period;
    uint32_t attribute, stacks;
    float magnitude, level;
    gt_entity source;
    bool is_on;
} looped_effect;

typedef struct looped_entity {
    looped_effect *effects;
    size_t count;
    float base[2], current[2];
} looped_entity;

typedef struct fight {
    size_t entity_count;
    gt_effect_library *library;
    gt_world *world;
    looped_entity *looped;
    gt_time now;
} fight;

static void advance_looped(fight *f) {
    f->now += FRAME;
    for (looped_entity *entity = f->looped; entity < f->looped + f->entity_count; entity++) {
        for (size_t i = 0; i < entity->count; i++) {
            looped_effect *effect = &entity->effects[i];
            for (; effect->next_tick <= f->now && effect->next_tick <= effect->expires;
                 effect->next_tick += effect->period) {
                float value = entity->base[effect->attribute] +
                              (effect->is_on ? effect->magnitude * (float)effect->stacks : 0);
                entity->current[effect->attribute] = entity->base[effect->attribute] =
                    value < 0 ? 0 : value;
            }
            if (effect->expires <= f->now) {
                entity->effects[i--] = entity->effects[--entity->count];
            }
        }
    }
}

/* Both sides get the same effects, on random entities and spread evenly over one period. */
static fight begin(gt_registry *registry, size_t entity_count) {
    gt_error error;
    fight f = {entity_count, gt_effect_library_create(registry, &error),
               gt_world_create(registry, NULL, &error),
               .looped = bench_allocate(entity_count, sizeof(looped_entity))};
    if (!f.library || !f.world ||
        gt_effect_library_define(f.library, &DEFINITIONS, NULL, &error) != GT_OK) {
        bench_fail("cannot define effects", error.message);
    }
    bench_check(gt_world_enable_effects(f.world, f.library, NULL));
    for (size_t i = 0; i < entity_count; i++) {
        f.looped[i] = (looped_entity){
            bench_allocate(EFFECTS_EACH, sizeof(looped_effect)), 0, {1000000, 500}, {1000000, 500}};
    }
    bench_random random = {9};
    size_t total = entity_count * EFFECTS_EACH;
    for (size_t made = 0; made < total;) {
        gt_entity entity = bench_random_below(&random, entity_count);
        if (f.looped[entity].count < EFFECTS_EACH) {
            bench_check(gt_world_advance(f.world, (gt_time)(++made * PERIOD / total) - f.now));
            f.now = gt_world_time(f.world);
            bench_check(
                gt_world_apply_effect(f.world, entity, (gt_effect){1}, GT_ENTITY_NONE, NULL, NULL));
            f.looped[entity].effects[f.looped[entity].count++] = (looped_effect){
                f.now + PERIOD, f.now + INT64_C(1000000000000), PERIOD, 0, 1, -1, 1, entity, true};
        }
    }
    return f;
}

static void end(fight *f) {
    for (size_t i = 0; i < f->entity_count; i++) {
        free(f->looped[i].effects);
    }
    free(f->looped);
    gt_world_destroy(f->world);
    gt_effect_library_destroy(f->library);
}

/* Being prepared makes the harness run each variant equally often. */
static void keep_in_step(void *state, uint64_t seed) {
    (void)state;
    (void)seed;
}

static uint64_t run_ours(void *state) {
    for (int frame = 0; frame < FRAMES_PER_PERIOD; frame++) {
        bench_check(gt_world_advance(((fight *)state)->world, FRAME));
    }
    return (uint64_t)gt_world_time(((fight *)state)->world);
}

static uint64_t run_looped(void *state) {
    for (int frame = 0; frame < FRAMES_PER_PERIOD; frame++) {
        advance_looped(state);
    }
    return (uint64_t)((fight *)state)->now;
}

static uint64_t digest_ours(void *state) {
    const fight *f = state;
    bench_sum sum = {0};
    for (gt_entity entity = 0; entity < f->entity_count; entity++) {
        bench_sum_add(&sum, (uint64_t)gt_world_attribute(f->world, entity, (gt_attribute){1}));
    }
    return sum.weighted;
}

static uint64_t digest_looped(void *state) {
    const fight *f = state;
    bench_sum sum = {0};
    for (size_t entity = 0; entity < f->entity_count; entity++) {
        bench_sum_add(&sum, (uint64_t)f->looped[entity].current[0]);
    }
    return sum.weighted;
}

void bench_effects(const bench_data *data) {
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    fight f = begin(data->registry, bench_quick ? 250 : 25000);
    char count[BENCH_LABEL_SIZE];
    char label[BENCH_LABEL_SIZE];
    snprintf(label, sizeof label, "%.16s effects, 1%% due",
             bench_format_count(count, f.entity_count * EFFECTS_EACH));
    bench_measure(&(bench_case){
        .operation = "advance a frame",
        .data_set = label,
        .batch = FRAMES_PER_PERIOD,
        .ours = {NULL, run_ours, keep_in_step, digest_ours, .state = &f},
        .rivals = {{"a loop over all effects", run_looped, keep_in_step, digest_looped, .state = &f,
                    .must = 5, .goal = 20}},
    });
    end(&f);
}
