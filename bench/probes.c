#include "probes.h"

#include <stdlib.h>

bench_probes bench_probes_allocate(void) {
    size_t count = bench_quick ? 4096 : 262144;
    return (bench_probes){bench_allocate(count, sizeof(bench_probe)), count};
}

bench_probes bench_probes_pair(size_t subjects, size_t questions,
                               bool (*is_hit)(const void *state, bench_probe probe),
                               const void *state) {
    /* Hits fill it from the front, and misses from the back. */
    size_t total = subjects * questions;
    bench_probe *pairs = bench_allocate(total, sizeof *pairs);
    size_t hits = 0;
    size_t misses = 0;
    for (size_t subject = 0; subject < subjects; subject++) {
        for (size_t question = 0; question < questions; question++) {
            bench_probe pair = {(uint16_t)subject, (uint16_t)question};
            pairs[is_hit(state, pair) ? hits++ : total - ++misses] = pair;
        }
    }
    if (hits == 0 || misses == 0) {
        bench_fail("cannot draw probes", "every pair has the same answer");
    }

    bench_probes probes = bench_probes_allocate();
    bench_random random = {total};
    for (size_t i = 0; i < probes.count; i++) {
        probes.items[i] = bench_draw_hit(&random)
                              ? pairs[bench_random_below(&random, hits)]
                              : pairs[hits + bench_random_below(&random, misses)];
    }
    free(pairs);
    return probes;
}

uint64_t bench_react(uint64_t checksum, size_t position) {
    return checksum + position;
}
