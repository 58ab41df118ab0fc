#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    ROUNDS = 11,
    QUICK_ROUNDS = 3,
    CACHE_LINE = 64
};

/* A batch this long has warmed the caches within its first few percent. */
static const double SELF_WARMING_NS = 20e6;

bool bench_quick;

_Noreturn void bench_fail(const char *what, const char *detail) {
    fflush(stdout);
    fprintf(stderr, "gametags_bench: %s: %s\n", what, detail);
    _Exit(EXIT_FAILURE);
}

void *bench_allocate(size_t count, size_t size) {
    size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *block = aligned_alloc(CACHE_LINE, bytes);
    if (!block) {
        bench_fail("cannot go on", "out of memory");
    }
    return memset(block, 0, bytes);
}

const char *bench_format_count(char out[BENCH_LABEL_SIZE], size_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%zu", count);
    char *end = out;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *end++ = ',';
        }
        *end++ = digits[i];
    }
    *end = '\0';
    return out;
}

const char *bench_verdict(bool meets_must, bool meets_goal) {
    if (bench_quick) {
        return NULL;
    }
    if (!meets_must) {
        return "**no**";
    }
    return meets_goal ? "yes, and the goal" : "yes";
}

void bench_print_heading(void) {
    puts("| Operation | Data set | Against | Ours | Theirs | Ratio | Must reach | Goal | Met |");
    puts("|---|---|---|--:|--:|--:|--:|--:|---|");
}

void bench_print_row(const bench_row *row) {
    const char *cells[] = {row->operation, row->data_set, row->against, row->ours, row->theirs,
                           row->ratio,     row->must,     row->goal,    row->met};
    for (size_t i = 0; i < BENCH_COUNT_OF(cells); i++) {
        printf("| %s ", cells[i] ? cells[i] : "");
    }
    puts("|");
    fflush(stdout);
}

static const char *format_figure(char out[BENCH_LABEL_SIZE], double value, const char *unit) {
    int decimals = (value < 100) + (value < 10);
    snprintf(out, BENCH_LABEL_SIZE, "%.*f%s", decimals, value, unit);
    return out;
}

static const char *format_time(char out[BENCH_LABEL_SIZE], double ns) {
    if (ns < 1e3) {
        return format_figure(out, ns, " ns");
    }
    return ns < 1e6 ? format_figure(out, ns / 1e3, " us") : format_figure(out, ns / 1e6, " ms");
}

static void print_result(const bench_case *job, const bench_variant *rival, double ours_ns,
                         double theirs_ns) {
    char ours[BENCH_LABEL_SIZE];
    char theirs[BENCH_LABEL_SIZE];
    char ratio[BENCH_LABEL_SIZE];
    char must[BENCH_LABEL_SIZE];
    char goal[BENCH_LABEL_SIZE];
    bench_row row = {.operation = job->operation,
                     .data_set = job->data_set,
                     .against = rival->name,
                     .ours = format_time(ours, ours_ns),
                     .theirs = "not measured"};
    bool is_growth = rival->parts > 0;
    double times = is_growth ? ours_ns / theirs_ns : theirs_ns / ours_ns;
    if (rival->run) {
        row.theirs = format_time(theirs, theirs_ns);
        row.ratio = rival->is_limit ? format_figure(ratio, times * 100, "%")
                                    : format_figure(ratio, times, "x");
    }
    if (rival->must > 0) {
        snprintf(must, sizeof must, "%s%gx", is_growth ? "at most " : "", rival->must);
        snprintf(goal, sizeof goal, "%s%gx", is_growth ? "at most " : "", rival->goal);
        row.must = must;
        row.goal = goal;
        if (rival->run) {
            row.met = is_growth ? bench_verdict(times <= rival->must, times <= rival->goal)
                                : bench_verdict(times >= rival->must, times >= rival->goal);
        }
    }
    bench_print_row(&row);
}

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Warms a variant, since the others have run in between, and then times one batch. A variant that
 * is prepared is always warmed, so that all of them go through the same changes. */
static uint64_t sample(const bench_variant *variant, size_t round, double times[ROUNDS]) {
    if (variant->prepare) {
        variant->prepare(variant->state, bench_mix(2 * round));
    }
    if (variant->prepare || round == 0 || times[round - 1] < SELF_WARMING_NS) {
        variant->run(variant->state);
    }
    if (variant->prepare) {
        variant->prepare(variant->state, bench_mix(2 * round + 1));
    }

    double start = now_ns();
    uint64_t checksum = variant->run(variant->state);
    times[round] = now_ns() - start;
    return variant->digest ? checksum + variant->digest(variant->state) : checksum;
}

static int compare_times(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

void bench_measure(const bench_case *job) {
    size_t rounds = bench_quick ? QUICK_ROUNDS : ROUNDS;
    size_t rival_count = 0;
    while (rival_count < BENCH_MAX_RIVALS && job->rivals[rival_count].name) {
        rival_count++;
    }

    double ours[ROUNDS] = {0};
    double theirs[BENCH_MAX_RIVALS][ROUNDS] = {{0}};
    for (size_t round = 0; round < rounds; round++) {
        uint64_t expected = sample(&job->ours, round, ours);
        for (size_t i = 0; i < rival_count; i++) {
            const bench_variant *rival = &job->rivals[i];
            if (rival->run && sample(rival, round, theirs[i]) != expected && !rival->is_limit) {
                char place[4 * BENCH_LABEL_SIZE];
                snprintf(place, sizeof place, "%s; %s; against %s", job->operation, job->data_set,
                         rival->name);
                bench_fail("the answers differ", place);
            }
        }
    }

    double batch = (double)job->batch;
    if (rival_count == 0) {
        char time[BENCH_LABEL_SIZE];
        bench_print_row(&(bench_row){job->operation, job->data_set,
                                     .ours = format_time(time, median(ours, rounds) / batch)});
    }
    for (size_t i = 0; i < rival_count; i++) {
        double parts = job->rivals[i].parts > 0 ? (double)job->rivals[i].parts : 1;
        print_result(job, &job->rivals[i], median(ours, rounds) / batch,
                     median(theirs[i], rounds) / batch / parts);
    }
}
