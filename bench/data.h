/* Data sets: a tree of tags, known to both the library and the baseline, and how often each is
 * used. Tags are numbered from 1 with parents first, and that number is the tag on every side. */
#ifndef BENCH_DATA_H
#define BENCH_DATA_H

#include "harness.h"
#include "rivals/classic.h"

typedef enum bench_data_kind {
    BENCH_DATA_SMALL,
    BENCH_DATA_REAL,
    BENCH_DATA_LARGE
} bench_data_kind;

typedef struct bench_data {
    bench_data_kind kind;
    char label[BENCH_LABEL_SIZE];
    size_t tag_count;
    char **names;      /* By tag. */
    uint16_t *parents; /* By tag; 0 for a root. */
    uint16_t *draws;   /* Each tag as many times over as Zipf's law gives it. */
    size_t draw_count;
    double mean_depth, mean_length;
    gt_registry *registry;
    classic_registry *classic;
} bench_data;

/* Makes up tags with a mean depth of 4. They are the same in every run. */
void bench_data_generate(bench_data *data, bench_data_kind kind, size_t tag_count);

/* Reads one tag a line, each after its parent. Returns false if there is no such file. */
bool bench_data_load(bench_data *data, const char *path);

typedef struct bench_memory_use {
    size_t bytes;       /* That are given out now. */
    size_t allocations; /* So far. */
} bench_memory_use;

/* Another registry with the same tags, whose allocator keeps count in `use`. */
gt_registry *bench_data_counted_registry(const bench_data *data, bench_memory_use *use);

void bench_data_free(bench_data *data);

/* A tag as entities hold them: the one of rank r comes with a chance in proportion to 1/r. */
static inline uint16_t bench_data_draw(const bench_data *data, bench_random *random) {
    return data->draws[bench_random_below(random, data->draw_count)];
}

/* A drawn tag that is not among `taken`. */
uint16_t bench_data_draw_new(const bench_data *data, bench_random *random, const uint16_t *taken,
                             size_t taken_count);

/* The tag or one of its ancestors, each as likely: what code that cares about it might ask for. */
uint16_t bench_data_widen(const bench_data *data, bench_random *random, uint16_t tag);

/* Whether any of `tags` is `query` or lies below it. */
bool bench_data_covers(const bench_data *data, const uint16_t *tags, size_t count, uint16_t query);

#endif
