/* Entities with drawn tags, the one shape of query that is asked of them, and both in the forms
 * that the library and the baseline take. */
#ifndef BENCH_POPULATION_H
#define BENCH_POPULATION_H

#include "data.h"
#include "rivals/index.h"

enum {
    BENCH_CONTAINERS = 256, /* Few enough to stay in cache: those rows time code, not memory. */
    BENCH_CONTAINER_TAGS = 16,
    BENCH_ENTITY_TAGS = 8
};

typedef struct bench_population {
    const bench_data *data;
    size_t count, tags_each;
    uint16_t *tags; /* Distinct within each entity. */
} bench_population;

/* The same arguments always give the same tags. */
bench_population bench_population_draw(const bench_data *data, size_t count, size_t tags_each);
void bench_population_free(bench_population *population);

static inline uint16_t *bench_population_tags(const bench_population *population, size_t entity) {
    return population->tags + entity * population->tags_each;
}

/* An entity gains a new tag, and loses one that it had. */
typedef struct bench_change {
    uint32_t entity;
    uint16_t added, removed;
} bench_change;

/* Draws changes, and makes them to the population itself. */
void bench_population_change(bench_population *population, uint64_t seed, bench_change *out,
                             size_t count);

/* Writes "2,000 tags, 10,000 entities", and returns `out`. */
const char *bench_population_label(const bench_population *population, char out[BENCH_LABEL_SIZE]);

/* Its entities as the indices from 0. `registry` must number its tags as the data set does. */
gt_world *bench_population_world(const bench_population *population, gt_registry *registry);

/* What a peer's index is built from, with every tag indexed. */
bench_index_source bench_population_source(const bench_population *population);

/* One container for each entity, on both sides. */
typedef struct bench_containers {
    const bench_data *data;
    size_t count;
    gt_container *ours; /* NULL if only the baseline's were asked for. */
    classic_container *classic;
} bench_containers;

bench_containers bench_containers_make(const bench_population *population);
bench_containers bench_containers_make_classic(const bench_population *population);
void bench_containers_free(bench_containers *containers);

/* Whether the four tags differ. */
bool bench_formula_is_proper(bench_formula formula);
gt_query *bench_formula_query(const bench_data *data, bench_formula formula);
classic_query bench_formula_classic(bench_formula formula);

#endif
