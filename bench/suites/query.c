/* `((A && B) || C) && !D` against containers of 16 tags. */
#include "population.h"
#include "probes.h"
#include "suites.h"

#include <stdlib.h>

enum {
    QUERIES = 64
};

typedef struct query_state {
    bench_containers held;
    gt_query *ours[QUERIES];
    classic_query classic[QUERIES];
    bench_probes probes;
} query_state;

static uint64_t run_ours(void *state) {
    gt_query *const *queries = ((query_state *)state)->ours;
    const gt_container *held = ((query_state *)state)->held.ours;
    bench_probes probes = ((query_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, gt_query_matches(queries[probes.items[i].question],
                                             &held[probes.items[i].subject]));
    }
    return sum.weighted;
}

static uint64_t run_classic(void *state) {
    const classic_query *queries = ((query_state *)state)->classic;
    const classic_container *held = ((query_state *)state)->held.classic;
    bench_probes probes = ((query_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, classic_query_matches(&queries[probes.items[i].question],
                                                  &held[probes.items[i].subject]));
    }
    return sum.weighted;
}

static bool is_hit(const void *state, bench_probe probe) {
    const query_state *query = state;
    return classic_query_matches(&query->classic[probe.question],
                                 &query->held.classic[probe.subject]);
}

static bench_formula draw_formula(const bench_data *data, bench_random *random) {
    for (;;) {
        uint16_t tags[4];
        for (size_t i = 0; i < BENCH_COUNT_OF(tags); i++) {
            tags[i] = bench_data_widen(data, random, bench_data_draw(data, random));
        }
        bench_formula formula = {tags[0], tags[1], tags[2], tags[3]};
        if (bench_formula_is_proper(formula)) {
            return formula;
        }
    }
}

void bench_query(const bench_data *data) {
    bench_population held = bench_population_draw(data, BENCH_CONTAINERS, BENCH_CONTAINER_TAGS);
    query_state state = {.held = bench_containers_make(&held)};
    bench_random random = {5};
    for (size_t i = 0; i < QUERIES; i++) {
        bench_formula formula = draw_formula(data, &random);
        state.ours[i] = bench_formula_query(data, formula);
        state.classic[i] = bench_formula_classic(formula);
    }
    state.probes = bench_probes_pair(held.count, QUERIES, is_hit, &state);

    bench_measure(&(bench_case){
        .operation = "4-tag query, 16 tags",
        .data_set = data->label,
        .batch = state.probes.count,
        .ours = {.run = run_ours, .state = &state},
        .rivals = {{.name = "classic", .run = run_classic, .state = &state, .must = 6, .goal = 15}},
    });

    free(state.probes.items);
    for (size_t i = 0; i < QUERIES; i++) {
        gt_query_destroy(state.ours[i]);
    }
    bench_containers_free(&state.held);
    bench_population_free(&held);
}
