/* Questions in random order, too many for a branch predictor to learn, of which 30% are hits. */
#ifndef BENCH_PROBES_H
#define BENCH_PROBES_H

#include "harness.h"

enum {
    BENCH_HIT_PERCENT = 30
};

/* What is asked about, and what is asked of it. Each is a tag or a place in a suite's array. */
typedef struct bench_probe {
    uint16_t subject, question;
} bench_probe;

typedef struct bench_probes {
    bench_probe *items; /* For free(). */
    size_t count;
} bench_probes;

/* Room for one batch. */
bench_probes bench_probes_allocate(void);

static inline bool bench_draw_hit(bench_random *random) {
    return bench_random_below(random, 100) < BENCH_HIT_PERCENT;
}

/* Draws a batch from all pairs of a subject and a question, which `is_hit` sorts. */
bench_probes bench_probes_pair(size_t subjects, size_t questions,
                               bool (*is_hit)(const void *state, bench_probe probe),
                               const void *state);

/* Stands for what a caller does on a hit. It is out of line, so the caller has to branch. */
uint64_t bench_react(uint64_t checksum, size_t position);

#endif
