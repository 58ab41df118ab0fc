/* The evidence for a container's size: how many containers each size would keep off the heap, and
 * what it costs to be on the heap or to be larger, when containers are too many for the cache. */
#include "population.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct size_state {
    gt_container *containers;
    size_t count, stride;
    gt_tag wanted;
} size_state;

static uint64_t run(void *state) {
    const size_state *s = state;
    bench_sum sum = {0};
    for (size_t i = 0; i < s->count; i++) {
        bench_sum_add(&sum, gt_container_has(&s->containers[i * s->stride], s->wanted));
    }
    return sum.weighted;
}

/* Containers that go to the heap get there in random order, as they would in a game. */
static size_state lay_out(const bench_containers *source, size_t stride, bool on_heap) {
    const gt_registry *registry = source->data->registry;
    size_state state = {bench_allocate(source->count * stride, sizeof(gt_container)), source->count,
                        stride, gt_container_at(&source->ours[0], 0)};
    gt_container large = {0};
    for (uint32_t id = 1; on_heap && id <= GT_CONTAINER_INLINE_TAGS + 1; id++) {
        bench_check(gt_container_add(registry, &large, (gt_tag){id}));
    }
    for (size_t step = 0; step < source->count; step++) {
        size_t i = step * 7919 % source->count;
        bench_check(gt_container_copy(registry, &state.containers[i * stride], &large));
        bench_check(gt_container_copy(registry, &state.containers[i * stride], &source->ours[i]));
    }
    gt_container_free(registry, &large);
    return state;
}

static void report_fits(const bench_data *data, size_t tags_each) {
    bench_population population = bench_population_draw(data, 2000, tags_each);
    bench_containers containers = bench_containers_make(&population);
    size_t fits[3] = {0};
    for (size_t i = 0; i < containers.count; i++) {
        size_t ids = gt_container_tags_with_parents(&containers.ours[i], NULL, 0);
        for (size_t size = 0; size < BENCH_COUNT_OF(fits); size++) {
            fits[size] += ids <= ((size_t)32 << size) - 4;
        }
    }
    char operation[BENCH_LABEL_SIZE];
    char ours[BENCH_LABEL_SIZE];
    char theirs[BENCH_LABEL_SIZE];
    snprintf(operation, sizeof operation, "containers of %zu tags that need no heap", tags_each);
    size_t total = containers.count > 0 ? containers.count : 1;
    snprintf(ours, sizeof ours, "%zu%%", fits[1] * 100 / total);
    snprintf(theirs, sizeof theirs, "%zu%%; %zu%%", fits[0] * 100 / total, fits[2] * 100 / total);
    bench_print_row(
        &(bench_row){operation, data->label, "64 bytes; 256 bytes", ours, .theirs = theirs});
    bench_containers_free(&containers);
    bench_population_free(&population);
}

void bench_size(const bench_data *data) {
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    report_fits(data, BENCH_ENTITY_TAGS);
    report_fits(data, BENCH_CONTAINER_TAGS);
    bench_population population =
        bench_population_draw(data, bench_quick ? 1000 : 250000, BENCH_ENTITY_TAGS);
    bench_containers containers = bench_containers_make(&population);
    size_state states[] = {lay_out(&containers, 1, false), lay_out(&containers, 1, true),
                           lay_out(&containers, 2, false)};
    char label[BENCH_LABEL_SIZE];
    bench_measure(&(bench_case){
        .operation = "has, 8 tags, over all containers",
        .data_set = bench_population_label(&population, label),
        .batch = population.count,
        .ours = {.run = run, .state = &states[0]},
        .rivals = {{.name = "the same on the heap", .run = run, .state = &states[1]},
                   {.name = "the same, 256 bytes apart", .run = run, .state = &states[2]}},
    });
    for (size_t s = 0; s < BENCH_COUNT_OF(states); s++) {
        for (size_t i = 0; i < population.count; i++) {
            gt_container_free(data->registry, &states[s].containers[i * states[s].stride]);
        }
        free(states[s].containers);
    }
    bench_containers_free(&containers);
    bench_population_free(&population);
}
