/* What changing a world's tags costs, by who is listening, and asking one entity of many. */
#include "population.h"
#include "suites.h"

#include <stdlib.h>

enum {
    CHANGES = 20000,
    QUERIES = 50,
    SPAWNS = 1000,
    PROBES = 262144
};

typedef enum audience {
    NOBODY,
    ONE_TAG,
    EVERY_TAG,
    WATCHERS
} audience;

typedef struct stage {
    bench_population model;
    gt_world *world;
    gt_query *queries[QUERIES]; /* They stay alive, so that the world has an index to keep. */
    bench_change changes[CHANGES];
    gt_container spawned[SPAWNS];
    gt_entity indices[SPAWNS];
    bench_change probes[PROBES];
    uint64_t heard;
} stage;

static void hear_tag(const gt_tag_event *event, void *state) {
    ((stage *)state)->heard += event->count;
}

static void hear_match(const gt_watch_event *event, void *state) {
    ((stage *)state)->heard += event->matches;
}

static stage *open_stage(const bench_data *data, size_t entity_count, audience who) {
    stage *s = bench_allocate(1, sizeof *s);
    s->model = bench_population_draw(data, entity_count, BENCH_ENTITY_TAGS);
    s->world = bench_population_world(&s->model, data->registry);
    bench_random random = {12};
    for (size_t found = 0; found < QUERIES;) {
        uint16_t tags[4];
        for (size_t i = 0; i < BENCH_COUNT_OF(tags); i++) {
            tags[i] = bench_data_widen(data, &random, bench_data_draw(data, &random));
        }
        bench_formula formula = {tags[0], tags[1], tags[2], tags[3]};
        if (bench_formula_is_proper(formula)) {
            s->queries[found++] = bench_formula_query(data, formula);
        }
    }
    for (size_t i = 0; who == WATCHERS && i < QUERIES; i++) {
        gt_world_watch(s->world, GT_ENTITY_ANY, s->queries[i], NULL, hear_match, s, NULL);
    }
    if (who == ONE_TAG || who == EVERY_TAG) {
        gt_tag common = {who == ONE_TAG ? data->draws[data->draw_count / 3] : 0U};
        gt_world_listen(s->world, GT_ENTITY_ANY, common,
                        &GT_DESC(gt_listen_desc, .any_tag = who == EVERY_TAG), hear_tag, s, NULL);
    }
    return s;
}

static void measure_and_close(stage *s, const char *operation, size_t batch, bench_variant ours) {
    char label[BENCH_LABEL_SIZE];
    ours.state = s;
    bench_measure(
        &(bench_case){operation, bench_population_label(&s->model, label), batch, .ours = ours});
    gt_world_destroy(s->world);
    for (size_t i = 0; i < QUERIES; i++) {
        gt_query_destroy(s->queries[i]);
    }
    for (size_t i = 0; i < SPAWNS; i++) {
        gt_container_free(s->model.data->registry, &s->spawned[i]);
    }
    bench_population_free(&s->model);
    free(s);
}

static void draw_changes(void *state, uint64_t seed) {
    stage *s = state;
    bench_population_change(&s->model, seed, s->changes, CHANGES);
}

static uint64_t run_changes(void *state) {
    stage *s = state;
    for (const bench_change *next = s->changes; next < s->changes + CHANGES; next++) {
        bench_check(gt_world_add(s->world, next->entity, (gt_tag){next->added}));
        bench_check(gt_world_remove(s->world, next->entity, (gt_tag){next->removed}));
    }
    return s->heard;
}

static uint64_t run_spawns(void *state) {
    stage *s = state;
    for (size_t i = 0; i < SPAWNS; i++) {
        s->indices[i] = gt_world_spawn(s->world, NULL);
        bench_check(gt_world_add_tags(s->world, s->indices[i], &s->spawned[i]));
    }
    for (size_t i = 0; i < SPAWNS; i++) {
        bench_check(gt_world_despawn(s->world, s->indices[i]));
    }
    return 0;
}

static uint64_t run_probes(void *state) {
    const stage *s = state;
    uint64_t hits = 0;
    for (const bench_change *next = s->probes; next < s->probes + PROBES; next++) {
        hits += gt_world_has(s->world, next->entity, (gt_tag){next->added});
    }
    return hits;
}

void bench_changes(const bench_data *data) {
    static const char *const operations[] = {
        "world add + remove, unheard", "world add + remove, a listener of one tag",
        "world add + remove, a listener of every tag", "world add + remove, 50 watchers"};
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    size_t most = bench_quick ? 1000 : 100000;
    for (size_t count = 1000; count <= most; count *= 10) {
        for (size_t who = NOBODY; who <= WATCHERS; who++) {
            measure_and_close(open_stage(data, count, (audience)who), operations[who], CHANGES,
                              (bench_variant){.run = run_changes, .prepare = draw_changes});
        }
    }
    stage *s = open_stage(data, 10000, NOBODY);
    for (size_t i = 0; i < SPAWNS; i++) {
        bench_check(gt_container_copy(data->registry, &s->spawned[i],
                                      gt_world_tags(s->world, (gt_entity)i)));
    }
    measure_and_close(s, "spawn with 8 tags + despawn", SPAWNS, (bench_variant){.run = run_spawns});

    s = open_stage(data, most, NOBODY);
    bench_random random = {13};
    for (size_t i = 0; i < PROBES; i++) {
        s->probes[i].entity = bench_random_below(&random, most);
        s->probes[i].added = bench_data_widen(data, &random, bench_data_draw(data, &random));
    }
    measure_and_close(s, "`gt_world_has`", PROBES, (bench_variant){.run = run_probes});
}
