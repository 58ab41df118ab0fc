/* What a world asks of its allocator, index included, for each entity with 8 tags, and with effects
 * too. */
#include "battle.h"
#include "suites.h"

#include <stdio.h>

enum {
    MUST_BYTES = 400,
    GOAL_BYTES = 200
};

/* The registry's own memory is left out, since it does not grow with the entities. */
static size_t world_bytes(const bench_population *population) {
    bench_memory_use use;
    gt_registry *registry = bench_data_counted_registry(population->data, &use);
    size_t before = use.bytes;
    gt_world *world = bench_population_world(population, registry);
    size_t bytes = use.bytes - before;
    gt_world_destroy(world);
    gt_registry_destroy(registry);
    if (use.bytes != 0) {
        bench_fail("cannot count memory", "the sizes allocated and freed differ");
    }
    return bytes;
}

static const char *format_bytes(char out[BENCH_LABEL_SIZE], double bytes) {
    snprintf(out, BENCH_LABEL_SIZE, "%.0f B", bytes);
    return out;
}

static void measure_fighter(const bench_data *data) {
    bench_battle *battle = bench_battle_open(data, bench_quick ? 1000 : 100000);
    bench_battle_equip(battle);
    char ours[BENCH_LABEL_SIZE];
    double bytes =
        (double)(battle->memory.bytes - battle->bytes_without_world) / (double)battle->count;
    bench_print_row(
        &(bench_row){.operation = "memory for an entity with 20 attributes and 4 effects",
                     .data_set = battle->label,
                     .ours = format_bytes(ours, bytes)});
    bench_battle_close(battle);
}

void bench_memory(const bench_data *data) {
    if (data->kind == BENCH_DATA_REAL) {
        return;
    }
    bench_population population =
        bench_population_draw(data, bench_quick ? 10000 : 1000000, BENCH_ENTITY_TAGS);
    bench_index_source source = bench_population_source(&population);
    double ours = (double)world_bytes(&population) / (double)population.count;
    double theirs = (double)bench_croaring_bytes(&source) / (double)population.count;

    char cells[7][BENCH_LABEL_SIZE];
    snprintf(cells[0], BENCH_LABEL_SIZE, "%s, the index alone", bench_croaring.name);
    snprintf(cells[1], BENCH_LABEL_SIZE, "%.2fx", theirs / ours);
    bench_print_row(&(bench_row){
        .operation = "memory for an entity",
        .data_set = bench_population_label(&population, cells[2]),
        .against = cells[0],
        .ours = format_bytes(cells[3], ours),
        .theirs = theirs > 0 ? format_bytes(cells[4], theirs) : "not measured",
        .ratio = theirs > 0 ? cells[1] : NULL,
        .must = format_bytes(cells[5], MUST_BYTES),
        .goal = format_bytes(cells[6], GOAL_BYTES),
        .met = bench_verdict(ours <= MUST_BYTES, ours <= GOAL_BYTES),
    });
    bench_population_free(&population);
    if (data->kind == BENCH_DATA_SMALL) {
        measure_fighter(data);
    }
}
