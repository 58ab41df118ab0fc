/* Has, has any and has all, on containers of 16 tags. Each loop is written out so that it makes a
 * direct call. */
#include "population.h"
#include "probes.h"
#include "suites.h"

#include <stdlib.h>

enum {
    WANTED_TAGS = 4
};

typedef struct has_state {
    bench_containers held, wanted;
    bench_probes probes;
} has_state;

static uint64_t has_ours(void *state) {
    const gt_container *held = ((has_state *)state)->held.ours;
    bench_probes probes = ((has_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, gt_container_has(&held[probes.items[i].subject],
                                             (gt_tag){probes.items[i].question}));
    }
    return sum.weighted;
}

static uint64_t has_classic(void *state) {
    const classic_container *held = ((has_state *)state)->held.classic;
    bench_probes probes = ((has_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, classic_has(&held[probes.items[i].subject], probes.items[i].question));
    }
    return sum.weighted;
}

static uint64_t any_ours(void *state) {
    const gt_container *held = ((has_state *)state)->held.ours;
    const gt_container *wanted = ((has_state *)state)->wanted.ours;
    bench_probes probes = ((has_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, gt_container_has_any(&held[probes.items[i].subject],
                                                 &wanted[probes.items[i].question]));
    }
    return sum.weighted;
}

static uint64_t any_classic(void *state) {
    const classic_container *held = ((has_state *)state)->held.classic;
    const classic_container *wanted = ((has_state *)state)->wanted.classic;
    bench_probes probes = ((has_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, classic_has_any(&held[probes.items[i].subject],
                                            &wanted[probes.items[i].question]));
    }
    return sum.weighted;
}

static uint64_t all_ours(void *state) {
    const gt_container *held = ((has_state *)state)->held.ours;
    const gt_container *wanted = ((has_state *)state)->wanted.ours;
    bench_probes probes = ((has_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, gt_container_has_all(&held[probes.items[i].subject],
                                                 &wanted[probes.items[i].question]));
    }
    return sum.weighted;
}

static uint64_t all_classic(void *state) {
    const classic_container *held = ((has_state *)state)->held.classic;
    const classic_container *wanted = ((has_state *)state)->wanted.classic;
    bench_probes probes = ((has_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, classic_has_all(&held[probes.items[i].subject],
                                            &wanted[probes.items[i].question]));
    }
    return sum.weighted;
}

static bool any_is_hit(const void *state, bench_probe probe) {
    const has_state *has = state;
    return classic_has_any(&has->held.classic[probe.subject], &has->wanted.classic[probe.question]);
}

static bool all_is_hit(const void *state, bench_probe probe) {
    const has_state *has = state;
    return classic_has_all(&has->held.classic[probe.subject], &has->wanted.classic[probe.question]);
}

static bench_probes draw_has_probes(const bench_population *held) {
    const bench_data *data = held->data;
    bench_probes probes = bench_probes_allocate();
    bench_random random = {3};
    for (size_t i = 0; i < probes.count; i++) {
        uint32_t subject = bench_random_below(&random, held->count);
        const uint16_t *tags = bench_population_tags(held, subject);
        uint16_t tag =
            bench_data_widen(data, &random, tags[bench_random_below(&random, held->tags_each)]);
        if (!bench_draw_hit(&random)) {
            while (bench_data_covers(data, tags, held->tags_each, tag)) {
                tag = bench_data_widen(data, &random, bench_data_draw(data, &random));
            }
        }
        probes.items[i] = (bench_probe){(uint16_t)subject, tag};
    }
    return probes;
}

/* Each set is taken from what one container has, since four tags by chance are seldom all held. */
static bench_containers draw_wanted(const bench_population *held) {
    bench_population wanted = bench_population_draw(held->data, held->count, WANTED_TAGS);
    bench_random random = {4};
    for (size_t entity = 0; entity < held->count; entity++) {
        const uint16_t *from = bench_population_tags(held, entity);
        uint16_t *tags = bench_population_tags(&wanted, entity);
        for (size_t count = 0; count < WANTED_TAGS;) {
            tags[count] = bench_data_widen(held->data, &random,
                                           from[bench_random_below(&random, held->tags_each)]);
            size_t first = 0;
            while (tags[first] != tags[count]) {
                first++;
            }
            if (first == count) {
                count++;
            }
        }
    }
    bench_containers containers = bench_containers_make(&wanted);
    bench_population_free(&wanted);
    return containers;
}

/* Takes the probes, and frees them. */
static void measure(const char *operation, has_state *state, bench_probes probes,
                    uint64_t (*ours)(void *), bench_variant classic) {
    state->probes = probes;
    classic.name = "classic";
    classic.state = state;
    bench_measure(&(bench_case){
        .operation = operation,
        .data_set = state->held.data->label,
        .batch = probes.count,
        .ours = {.run = ours, .state = state},
        .rivals = {classic},
    });
    free(probes.items);
}

void bench_has(const bench_data *data) {
    bench_population held = bench_population_draw(data, BENCH_CONTAINERS, BENCH_CONTAINER_TAGS);
    has_state state = {.held = bench_containers_make(&held), .wanted = draw_wanted(&held)};

    measure("has, 16 tags", &state, draw_has_probes(&held), has_ours,
            (bench_variant){.run = has_classic, .must = 6, .goal = 14});
    measure("has any of 4, 16 tags", &state,
            bench_probes_pair(held.count, state.wanted.count, any_is_hit, &state), any_ours,
            (bench_variant){.run = any_classic, .must = 5, .goal = 12});
    measure("has all of 4, 16 tags", &state,
            bench_probes_pair(held.count, state.wanted.count, all_is_hit, &state), all_ours,
            (bench_variant){.run = all_classic, .must = 5, .goal = 12});

    bench_containers_free(&state.wanted);
    bench_containers_free(&state.held);
    bench_population_free(&held);
}
