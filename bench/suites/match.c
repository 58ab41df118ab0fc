/* One tag against another, with the answer summed and with the caller branching on it. */
#include "probes.h"
#include "suites.h"

#include <stdlib.h>

typedef struct match_state {
    const bench_data *data;
    bench_probes probes;
} match_state;

static uint64_t run_ours(void *state) {
    const gt_registry *registry = ((match_state *)state)->data->registry;
    bench_probes probes = ((match_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, gt_tag_matches(registry, (gt_tag){probes.items[i].subject},
                                           (gt_tag){probes.items[i].question}));
    }
    return sum.weighted;
}

/* The brackets reach the exported function, as a binding does, instead of its inline form. */
static uint64_t call_ours(void *state) {
    const gt_registry *registry = ((match_state *)state)->data->registry;
    bench_probes probes = ((match_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(&sum, (gt_tag_matches)(registry, (gt_tag){probes.items[i].subject},
                                             (gt_tag){probes.items[i].question}));
    }
    return sum.weighted;
}

static uint64_t run_classic(void *state) {
    const classic_registry *registry = ((match_state *)state)->data->classic;
    bench_probes probes = ((match_state *)state)->probes;
    bench_sum sum = {0};
    for (size_t i = 0; i < probes.count; i++) {
        bench_sum_add(
            &sum, classic_tag_matches(registry, probes.items[i].subject, probes.items[i].question));
    }
    return sum.weighted;
}

static uint64_t branch_ours(void *state) {
    const gt_registry *registry = ((match_state *)state)->data->registry;
    bench_probes probes = ((match_state *)state)->probes;
    uint64_t checksum = 0;
    for (size_t i = 0; i < probes.count; i++) {
        if (gt_tag_matches(registry, (gt_tag){probes.items[i].subject},
                           (gt_tag){probes.items[i].question})) {
            checksum = bench_react(checksum, i);
        }
    }
    return checksum;
}

static uint64_t branch_classic(void *state) {
    const classic_registry *registry = ((match_state *)state)->data->classic;
    bench_probes probes = ((match_state *)state)->probes;
    uint64_t checksum = 0;
    for (size_t i = 0; i < probes.count; i++) {
        if (classic_tag_matches(registry, probes.items[i].subject, probes.items[i].question)) {
            checksum = bench_react(checksum, i);
        }
    }
    return checksum;
}

static bench_probe draw_probe(const bench_data *data, bench_random *random) {
    uint16_t tag = bench_data_draw(data, random);
    uint16_t query = bench_data_widen(data, random, tag);
    if (!bench_draw_hit(random)) {
        while (bench_data_covers(data, &tag, 1, query)) {
            query = bench_data_widen(data, random, bench_data_draw(data, random));
        }
    }
    return (bench_probe){tag, query};
}

void bench_match(const bench_data *data) {
    match_state state = {data, bench_probes_allocate()};
    bench_random random = {2};
    for (size_t i = 0; i < state.probes.count; i++) {
        state.probes.items[i] = draw_probe(data, &random);
    }

    bench_measure(&(bench_case){
        .operation = "tag match",
        .data_set = data->label,
        .batch = state.probes.count,
        .ours = {.run = run_ours, .state = &state},
        .rivals =
            {{.name = "classic", .run = run_classic, .state = &state, .must = 10, .goal = 20}},
    });
    bench_measure(&(bench_case){
        .operation = "tag match, not inlined",
        .data_set = data->label,
        .batch = state.probes.count,
        .ours = {.run = call_ours, .state = &state},
        .rivals = {{.name = "classic", .run = run_classic, .state = &state}},
    });
    bench_measure(&(bench_case){
        .operation = "tag match, caller branches",
        .data_set = data->label,
        .batch = state.probes.count,
        .ours = {.run = branch_ours, .state = &state},
        .rivals = {{.name = "classic", .run = branch_classic, .state = &state}},
    });
    free(state.probes.items);
}
