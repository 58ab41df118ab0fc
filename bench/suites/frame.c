/* Whole frames, as games have them: hundreds of different selects, or heavy churn with a few. The
 * queries name tags as gameplay code does, so they range from rare to common. */
#include "population.h"
#include "suites.h"

#include <stdlib.h>

enum {
    ENTITIES = 10000,
    MANY_QUERIES = 200,
    FEW_QUERIES = 10,
    MANY_CHANGES = ENTITIES / 2
};

typedef struct questions {
    size_t count;
    bench_formula formulas[MANY_QUERIES];
    gt_query *queries[MANY_QUERIES];
    uint32_t out[ENTITIES];
} questions;

/* Each variant has its own, and the same seeds keep them in step. */
typedef struct frame_state {
    questions *asked;
    bench_population model;
    bench_change changes[MANY_CHANGES];
    size_t change_count;
    gt_world *world;
    bench_containers containers;
    const bench_index *peer;
    void *index;
} frame_state;

static void draw_changes(void *state, uint64_t seed) {
    frame_state *frame = state;
    bench_population_change(&frame->model, seed, frame->changes, frame->change_count);
}

static uint64_t run_ours(void *state) {
    const frame_state *frame = state;
    for (const bench_change *next = frame->changes; next < frame->changes + frame->change_count;
         next++) {
        bench_check(gt_world_add(frame->world, next->entity, (gt_tag){next->added}));
        bench_check(gt_world_remove(frame->world, next->entity, (gt_tag){next->removed}));
    }
    bench_sum sum = {0};
    for (size_t i = 0; i < frame->asked->count; i++) {
        bench_sum_add(&sum, gt_world_select(frame->world, frame->asked->queries[i],
                                            frame->asked->out, ENTITIES));
    }
    return sum.weighted;
}

static uint64_t run_classic(void *state) {
    const frame_state *frame = state;
    const classic_registry *registry = frame->model.data->classic;
    classic_container *containers = frame->containers.classic;
    for (const bench_change *next = frame->changes; next < frame->changes + frame->change_count;
         next++) {
        classic_add(registry, &containers[next->entity], next->added);
        classic_remove(registry, &containers[next->entity], next->removed);
    }
    bench_sum sum = {0};
    for (size_t i = 0; i < frame->asked->count; i++) {
        classic_query query = bench_formula_classic(frame->asked->formulas[i]);
        bench_sum_add(&sum, classic_select(&query, containers, ENTITIES, frame->asked->out));
    }
    return sum.weighted;
}

static uint64_t run_peer(void *state) {
    const frame_state *frame = state;
    bench_sum sum = {0};
    for (size_t i = 0; i < frame->asked->count; i++) {
        bench_sum_add(
            &sum, frame->peer->select(frame->index, frame->asked->formulas[i], frame->asked->out));
    }
    return sum.weighted;
}

static void draw_questions(const bench_data *data, questions *asked, bool *is_named) {
    bench_random random = {11};
    for (size_t found = 0; found < asked->count;) {
        uint16_t tags[4];
        for (size_t i = 0; i < BENCH_COUNT_OF(tags); i++) {
            tags[i] = bench_data_widen(data, &random, bench_data_draw(data, &random));
            is_named[tags[i]] = true;
        }
        bench_formula formula = {tags[0], tags[1], tags[2], tags[3]};
        if (bench_formula_is_proper(formula)) {
            asked->formulas[found] = formula;
            asked->queries[found++] = bench_formula_query(data, formula);
        }
    }
}

static bench_variant peer_variant(frame_state *frame, const bench_index *peer,
                                  const bool *is_named) {
    bench_index_source source = bench_population_source(&frame->model);
    source.indexed = is_named;
    frame->peer = peer;
    frame->index = peer->create ? peer->create(&source) : NULL;
    return (bench_variant){peer->name, frame->index ? run_peer : NULL, .state = frame};
}

static void end_frame(frame_state *frame) {
    if (frame->index) {
        frame->peer->destroy(frame->index);
    }
    gt_world_destroy(frame->world);
    bench_containers_free(&frame->containers);
    bench_population_free(&frame->model);
}

/* The peers' indexes are built once, so they take part only where nothing changes. */
static void measure(const bench_data *data, const char *operation, size_t query_count,
                    size_t change_count) {
    questions *asked = bench_allocate(1, sizeof *asked);
    bool *is_named = bench_allocate(data->tag_count + 1, sizeof *is_named);
    size_t count = change_count > 0 ? 2 : 4;
    frame_state *frames = bench_allocate(count, sizeof *frames);
    asked->count = bench_quick ? 4 : query_count;
    draw_questions(data, asked, is_named);
    for (size_t i = 0; i < count; i++) {
        frames[i].asked = asked;
        frames[i].model = bench_population_draw(data, ENTITIES, BENCH_ENTITY_TAGS);
        frames[i].change_count = change_count;
    }
    frames[0].world = bench_population_world(&frames[0].model, data->registry);
    frames[1].containers = bench_containers_make_classic(&frames[1].model);

    char label[BENCH_LABEL_SIZE];
    void (*prepare)(void *, uint64_t) = change_count > 0 ? draw_changes : NULL;
    bench_case job = {operation, bench_population_label(&frames[0].model, label), 1,
                      .ours = {NULL, run_ours, prepare, .state = &frames[0]},
                      .rivals = {{"classic", run_classic, prepare, .state = &frames[1]}}};
    if (change_count == 0) {
        job.rivals[1] = peer_variant(&frames[2], &bench_croaring, is_named);
        job.rivals[2] = peer_variant(&frames[3], &bench_entt, is_named);
    }
    bench_measure(&job);

    for (size_t i = 0; i < count; i++) {
        end_frame(&frames[i]);
    }
    for (size_t i = 0; i < asked->count; i++) {
        gt_query_destroy(asked->queries[i]);
    }
    free(frames);
    free(is_named);
    free(asked);
}

void bench_frame(const bench_data *data) {
    measure(data, "a frame of 200 selects", MANY_QUERIES, 0);
    measure(data, "a frame of 5,000 adds, 5,000 removes and 10 selects", FEW_QUERIES, MANY_CHANGES);
}
