#include "population.h"

#include <stdio.h>
#include <stdlib.h>

bench_population bench_population_draw(const bench_data *data, size_t count, size_t tags_each) {
    bench_population population = {data, count, tags_each,
                                   bench_allocate(count * tags_each, sizeof(uint16_t))};
    bench_random random = {bench_mix(count + tags_each)};
    for (size_t entity = 0; entity < count; entity++) {
        uint16_t *tags = bench_population_tags(&population, entity);
        for (size_t i = 0; i < tags_each; i++) {
            tags[i] = bench_data_draw_new(data, &random, tags, i);
        }
    }
    return population;
}

void bench_population_free(bench_population *population) {
    free(population->tags);
}

void bench_population_change(bench_population *population, uint64_t seed, bench_change *out,
                             size_t count) {
    bench_random random = {seed};
    for (size_t i = 0; i < count; i++) {
        uint32_t entity = bench_random_below(&random, population->count);
        uint16_t *tags = bench_population_tags(population, entity);
        uint16_t added =
            bench_data_draw_new(population->data, &random, tags, population->tags_each);
        uint16_t *old = &tags[bench_random_below(&random, population->tags_each)];
        out[i] = (bench_change){entity, added, *old};
        *old = added;
    }
}

const char *bench_population_label(const bench_population *population, char out[BENCH_LABEL_SIZE]) {
    char count[BENCH_LABEL_SIZE];
    snprintf(out, BENCH_LABEL_SIZE, "%.32s, %.16s entities", population->data->label,
             bench_format_count(count, population->count));
    return out;
}

gt_world *bench_population_world(const bench_population *population, gt_registry *registry) {
    gt_error error;
    gt_world *world = gt_world_create(registry, NULL, &error);
    if (!world) {
        bench_fail("cannot make a world", error.message);
    }
    for (gt_entity entity = 0; entity < population->count; entity++) {
        const uint16_t *tags = bench_population_tags(population, entity);
        for (size_t i = 0; i < population->tags_each; i++) {
            bench_check(gt_world_add(world, entity, (gt_tag){tags[i]}));
        }
    }
    return world;
}

bench_index_source bench_population_source(const bench_population *population) {
    return (bench_index_source){.tag_count = population->data->tag_count,
                                .parents = population->data->parents,
                                .entity_count = population->count,
                                .tags_each = population->tags_each,
                                .tags = population->tags};
}

bench_containers bench_containers_make_classic(const bench_population *population) {
    bench_containers made = {population->data, population->count, NULL,
                             bench_allocate(population->count, sizeof(classic_container))};
    for (size_t entity = 0; entity < made.count; entity++) {
        const uint16_t *tags = bench_population_tags(population, entity);
        for (size_t i = 0; i < population->tags_each; i++) {
            classic_add(made.data->classic, &made.classic[entity], tags[i]);
        }
    }
    return made;
}

bench_containers bench_containers_make(const bench_population *population) {
    bench_containers made = bench_containers_make_classic(population);
    made.ours = bench_allocate(made.count, sizeof *made.ours);
    for (size_t entity = 0; entity < made.count; entity++) {
        const uint16_t *tags = bench_population_tags(population, entity);
        for (size_t i = 0; i < population->tags_each; i++) {
            bench_check(
                gt_container_add(made.data->registry, &made.ours[entity], (gt_tag){tags[i]}));
        }
    }
    return made;
}

void bench_containers_free(bench_containers *containers) {
    for (size_t i = 0; i < containers->count; i++) {
        if (containers->ours) {
            gt_container_free(containers->data->registry, &containers->ours[i]);
        }
        classic_free(&containers->classic[i]);
    }
    free(containers->ours);
    free(containers->classic);
}

bool bench_formula_is_proper(bench_formula formula) {
    return formula.a != formula.b && formula.a != formula.c && formula.a != formula.d &&
           formula.b != formula.c && formula.b != formula.d && formula.c != formula.d;
}

gt_query *bench_formula_query(const bench_data *data, bench_formula formula) {
    char text[5 * GT_MAX_NAME_LENGTH];
    snprintf(text, sizeof text, "((\"%s\" && \"%s\") || \"%s\") && !\"%s\"", data->names[formula.a],
             data->names[formula.b], data->names[formula.c], data->names[formula.d]);
    gt_error error;
    gt_query *query = gt_query_parse(data->registry, text, &error);
    if (!query) {
        bench_fail("cannot read a query", error.message);
    }
    return query;
}

classic_query bench_formula_classic(bench_formula formula) {
    /* clang-format off */
    static const uint8_t tokens[] = {
        0, 1,
        CLASSIC_ALL_EXPRS, 2,
            CLASSIC_ANY_EXPRS, 2,
                CLASSIC_ALL_TAGS, 2, 0, 1,
                CLASSIC_ALL_TAGS, 1, 2,
            CLASSIC_NO_TAGS, 1, 3,
    };
    /* clang-format on */
    return (classic_query){{formula.a, formula.b, formula.c, formula.d}, tokens};
}
