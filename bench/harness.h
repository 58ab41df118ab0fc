/* Times variants of one job side by side, checks that they agree, and prints the table. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <gametags/gametags.h>

#define BENCH_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    BENCH_MAX_RIVALS = 4,
    BENCH_LABEL_SIZE = 96
};

/* One way to do the job. */
typedef struct bench_variant {
    const char *name;
    /* Does one batch and returns a checksum of the answers. NULL shows as "not measured". */
    uint64_t (*run)(void *state);
    /* Optional and untimed, before each batch. Every variant gets the same series of seeds. */
    void (*prepare)(void *state, uint64_t seed);
    /* Optional and untimed, after each timed batch: a checksum of what the batch left behind. */
    uint64_t (*digest)(void *state);
    void *state;
    /* A rival's time over ours: what it must reach, and the goal. Zero is no target. */
    double must, goal;
    /* It only moves the same bytes, so it has no answers and the ratio is our share of it. */
    bool is_limit;
    /* If not zero, it does our work in this many equal parts. The row then shows the time of the
     * whole, of one part, and their ratio, for which `must` and `goal` are upper bounds. */
    size_t parts;
} bench_variant;

typedef struct bench_case {
    const char *operation;
    const char *data_set;
    size_t batch; /* Operations in one run. */
    bench_variant ours;
    bench_variant rivals[BENCH_MAX_RIVALS]; /* Up to the first with no name. */
} bench_case;

/* One line of the table. A NULL cell is left empty. */
typedef struct bench_row {
    const char *operation, *data_set, *against, *ours, *theirs, *ratio, *must, *goal, *met;
} bench_row;

/* Set by --quick: small sizes and few rounds, which test the checksums and prove no speed. */
extern bool bench_quick;

/* Measures a case and prints a row for each rival, or one if it has none. Exits if any answers
 * differ. */
void bench_measure(const bench_case *job);

void bench_print_heading(void);
void bench_print_row(const bench_row *row);

/* The text of the "met" cell. */
const char *bench_verdict(bool meets_must, bool meets_goal);

/* Writes a number with commas between its thousands, and returns `out`. */
const char *bench_format_count(char out[BENCH_LABEL_SIZE], size_t count);

/* Ends the program with a failure status, saying what went wrong and where. */
_Noreturn void bench_fail(const char *what, const char *detail);

static inline void bench_check(gt_status status) {
    if (status != GT_OK) {
        bench_fail("a library call failed", gt_status_text(status));
    }
}

/* Zeroed memory that starts on a cache line, for free(). Exits if there is none. */
void *bench_allocate(size_t count, size_t size);

/* A checksum that depends on the order of the answers, for the price of two additions. */
typedef struct bench_sum {
    uint64_t total, weighted;
} bench_sum;

static inline void bench_sum_add(bench_sum *sum, uint64_t answer) {
    sum->total += answer;
    sum->weighted += sum->total;
}

/* Scatters the bits of a number, so that a sum of results is a checksum of a set. */
static inline uint64_t bench_mix(uint64_t value) {
    value = (value + 0x9E3779B97F4A7C15U) * 0xD6E8FEB86659FD93U;
    value = (value ^ (value >> 32)) * 0xD6E8FEB86659FD93U;
    return value ^ (value >> 32);
}

/* A seeded generator; any state will do. */
typedef struct bench_random {
    uint64_t state;
} bench_random;

static inline uint32_t bench_random_below(bench_random *random, size_t limit) {
    random->state += 0x9E3779B97F4A7C15U;
    return (uint32_t)(((bench_mix(random->state) >> 32) * limit) >> 32);
}

#endif
