/* From text to a handle, whatever its case. GLib's quarks mind case, so their text is folded first.
 */
#include "probes.h"
#include "suites.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef BENCH_HAS_GLIB
#include <glib.h>
#endif

/* A miss is a known name with this after it. Quarks are global and never go away, so it has to be
 * something that no data set ends a tag with. */
static const char MISS_SUFFIX[] = "Qz";

typedef struct name_state {
    const bench_data *data;
    gt_name_pool *pool;
    const char **texts;
    size_t count;
} name_state;

typedef uint64_t look_up_fn(const name_state *state);

static uint64_t find_names(const name_state *state) {
    bench_sum sum = {0};
    for (size_t i = 0; i < state->count; i++) {
        bench_sum_add(&sum, gt_name_find(state->pool, state->texts[i]).index != 0);
    }
    return sum.weighted;
}

static uint64_t find_tags(const name_state *state) {
    bench_sum sum = {0};
    for (size_t i = 0; i < state->count; i++) {
        bench_sum_add(&sum, gt_tag_find(state->data->registry, state->texts[i]).id != 0);
    }
    return sum.weighted;
}

#ifdef BENCH_HAS_GLIB
enum {
    FOLDED_SIZE = GT_MAX_NAME_LENGTH + sizeof MISS_SUFFIX
};

/* On the stack and without branches, which is faster than g_ascii_strdown(). */
static inline const char *fold(char out[FOLDED_SIZE], const char *text) {
    size_t size = strlen(text) + 1;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        out[i] = (char)(byte + ((unsigned char)(byte - 'A') < 26 ? 'a' - 'A' : 0));
    }
    return out;
}

static uint64_t find_quarks(const name_state *state) {
    char folded[FOLDED_SIZE];
    bench_sum sum = {0};
    for (size_t i = 0; i < state->count; i++) {
        bench_sum_add(&sum, g_quark_try_string(fold(folded, state->texts[i])) != 0);
    }
    return sum.weighted;
}

/* Returns the look-up to time, or NULL without GLib. */
static look_up_fn *add_quarks(const bench_data *data) {
    char folded[FOLDED_SIZE];
    for (size_t tag = 1; tag <= data->tag_count; tag++) {
        g_quark_from_string(fold(folded, data->names[tag]));
    }
    return find_quarks;
}
#else
static look_up_fn *add_quarks(const bench_data *data) {
    (void)data;
    return NULL;
}
#endif

typedef struct look_up_job {
    const name_state *state;
    look_up_fn *look_up;
    bool two_threads;
    atomic_bool second_started;
    uint64_t second_checksum;
} look_up_job;

static void *run_second_thread(void *state) {
    look_up_job *job = state;
    atomic_store(&job->second_started, true);
    job->second_checksum = job->look_up(job->state);
    return NULL;
}

/* Each thread does the whole batch, so the time is for one look-up as its caller sees it. */
static uint64_t run(void *state) {
    look_up_job *job = state;
    if (!job->two_threads) {
        return job->look_up(job->state);
    }

    pthread_t second;
    atomic_store(&job->second_started, false);
    if (pthread_create(&second, NULL, run_second_thread, job) != 0) {
        bench_fail("cannot go on", "no thread could be started");
    }
    while (!atomic_load(&job->second_started)) {
        sched_yield();
    }
    uint64_t checksum = job->look_up(job->state);
    pthread_join(second, NULL);
    return checksum + job->second_checksum;
}

static const struct {
    const char *operation;
    look_up_fn *look_up;
    bool two_threads;
    uint32_t hit_percent;
    double must, goal;
} ROWS[] = {
    {"`gt_name_find`, 1 thread", find_names, false, BENCH_HIT_PERCENT, 3, 5},
    {"`gt_name_find`, 2 threads", find_names, true, BENCH_HIT_PERCENT, 10, 25},
    {"`gt_tag_find`, 1 thread", find_tags, false, BENCH_HIT_PERCENT, 3, 5},
    {"`gt_tag_find`, 2 threads", find_tags, true, BENCH_HIT_PERCENT, 10, 25},
    {"`gt_tag_find`, 1 thread, all hits", find_tags, false, 100, 0, 0},
};

/* Fills the pool, and returns a text that misses for each tag. */
static char **add_names(const bench_data *data, gt_name_pool *pool) {
    char **misses = bench_allocate(data->tag_count + 1, sizeof *misses);
    for (size_t tag = 1; tag <= data->tag_count; tag++) {
        const char *text = data->names[tag];
        gt_name name = gt_name_request(pool, text, NULL);
        if (!gt_name_is_valid(name) || !gt_name_equals(name, gt_name_find(pool, text)) ||
            gt_tag_find(data->registry, text).id != tag) {
            bench_fail("a name does not lead back to itself", text);
        }

        size_t size = strlen(text) + sizeof MISS_SUFFIX;
        misses[tag] = bench_allocate(size, 1);
        snprintf(misses[tag], size, "%s%s", text, MISS_SUFFIX);
    }
    return misses;
}

void bench_name(const bench_data *data) {
    gt_error error;
    name_state state = {data, gt_name_pool_create(NULL, &error), NULL, bench_quick ? 4096 : 131072};
    if (!state.pool) {
        bench_fail("cannot make a name pool", error.message);
    }
    state.texts = bench_allocate(state.count, sizeof *state.texts);
    char **misses = add_names(data, state.pool);
    look_up_fn *quarks = add_quarks(data);

    for (size_t row = 0; row < BENCH_COUNT_OF(ROWS); row++) {
        bench_random random = {6};
        for (size_t i = 0; i < state.count; i++) {
            uint16_t tag = bench_data_draw(data, &random);
            bool hit = bench_random_below(&random, 100) < ROWS[row].hit_percent;
            state.texts[i] = hit ? data->names[tag] : misses[tag];
        }
        look_up_job ours = {&state, ROWS[row].look_up, .two_threads = ROWS[row].two_threads};
        look_up_job theirs = {&state, quarks, .two_threads = ROWS[row].two_threads};
        bench_measure(&(bench_case){
            .operation = ROWS[row].operation,
            .data_set = data->label,
            .batch = state.count,
            .ours = {.run = run, .state = &ours},
            .rivals = {{.name = "GLib quarks, with folding",
                        .run = quarks ? run : NULL,
                        .state = &theirs,
                        .must = ROWS[row].must,
                        .goal = ROWS[row].goal}},
        });
    }

    for (size_t tag = 1; tag <= data->tag_count; tag++) {
        free(misses[tag]);
    }
    free(misses);
    free(state.texts);
    gt_name_pool_destroy(state.pool);
}
