/* Add and remove, on containers and in a world. Each change gives a random entity a new tag and
 * takes away a random old one, and no batch is ever replayed. */
#include "population.h"
#include "suites.h"

#include <stdlib.h>

/* The most tags that an entity here can hold, parents included. */
enum {
    MAX_HELD = BENCH_CONTAINER_TAGS * GT_MAX_DEPTH
};

/* Each variant has its own, and the same seeds keep them in step. */
typedef struct churn_state {
    bench_population model; /* What the entities hold once the changes are made. */
    bench_change *changes;
    size_t change_count;
    bench_containers *containers;
    gt_world *world;
} churn_state;

static void draw_changes(void *state, uint64_t seed) {
    churn_state *churn = state;
    bench_population_change(&churn->model, seed, churn->changes, churn->change_count);
}

static uint64_t run_containers(void *state) {
    const churn_state *churn = state;
    const gt_registry *registry = churn->model.data->registry;
    gt_container *containers = churn->containers->ours;
    uint64_t removed = 0;
    for (size_t i = 0; i < churn->change_count; i++) {
        bench_change next = churn->changes[i];
        bench_check(gt_container_add(registry, &containers[next.entity], (gt_tag){next.added}));
        removed += gt_container_remove(registry, &containers[next.entity], (gt_tag){next.removed});
    }
    return removed;
}

static uint64_t run_world(void *state) {
    const churn_state *churn = state;
    for (size_t i = 0; i < churn->change_count; i++) {
        bench_change next = churn->changes[i];
        bench_check(gt_world_add(churn->world, next.entity, (gt_tag){next.added}));
        bench_check(gt_world_remove(churn->world, next.entity, (gt_tag){next.removed}));
    }
    return churn->change_count;
}

static uint64_t run_classic(void *state) {
    const churn_state *churn = state;
    const classic_registry *registry = churn->model.data->classic;
    classic_container *containers = churn->containers->classic;
    uint64_t removed = 0;
    for (size_t i = 0; i < churn->change_count; i++) {
        bench_change next = churn->changes[i];
        classic_add(registry, &containers[next.entity], next.added);
        removed += classic_remove(registry, &containers[next.entity], next.removed);
    }
    return removed;
}

/* Explicit tags count with their place, from 1, and implied ones with a place of 0. */
static uint64_t digest_tag(uint64_t entity, uint64_t place, uint64_t tag) {
    return bench_mix(entity << 32 | place << 16 | tag);
}

static uint64_t digest_ours(void *state) {
    const churn_state *churn = state;
    uint64_t digest = 0;
    for (gt_entity entity = 0; entity < churn->model.count; entity++) {
        const gt_container *container =
            churn->world ? gt_world_tags(churn->world, entity) : &churn->containers->ours[entity];
        gt_tag tags[MAX_HELD];
        size_t count = gt_container_tags_with_parents(container, tags, MAX_HELD);
        size_t explicit_count = gt_container_count(container);
        for (size_t i = 0; i < count && i < MAX_HELD; i++) {
            digest += digest_tag(entity, i < explicit_count ? i + 1 : 0, tags[i].id);
        }
    }
    return digest;
}

static uint64_t digest_classic(void *state) {
    const churn_state *churn = state;
    uint64_t digest = 0;
    for (size_t entity = 0; entity < churn->model.count; entity++) {
        const classic_container *container = &churn->containers->classic[entity];
        const classic_container explicit_only = {.tags = container->tags};
        for (size_t i = 0; i < container->tags.count; i++) {
            digest += digest_tag(entity, i + 1, container->tags.items[i]);
        }
        for (size_t i = 0; i < container->parents.count; i++) {
            if (!classic_has(&explicit_only, container->parents.items[i])) {
                digest += digest_tag(entity, 0, container->parents.items[i]);
            }
        }
    }
    return digest;
}

static churn_state begin(const bench_data *data, size_t entities, size_t tags_each) {
    size_t count = bench_quick ? 1024 : 32768;
    return (churn_state){.model = bench_population_draw(data, entities, tags_each),
                         .changes = bench_allocate(count, sizeof(bench_change)),
                         .change_count = count};
}

static void end(churn_state *churn) {
    gt_world_destroy(churn->world);
    free(churn->changes);
    bench_population_free(&churn->model);
}

static void measure_containers(const bench_data *data) {
    churn_state ours = begin(data, BENCH_CONTAINERS, BENCH_CONTAINER_TAGS);
    churn_state classic = begin(data, BENCH_CONTAINERS, BENCH_CONTAINER_TAGS);
    bench_containers containers = bench_containers_make(&ours.model);
    ours.containers = classic.containers = &containers;

    bench_measure(&(bench_case){
        .operation = "add + remove, 16 tags",
        .data_set = data->label,
        .batch = ours.change_count,
        .ours = {NULL, run_containers, draw_changes, digest_ours, .state = &ours},
        .rivals = {{"classic", run_classic, draw_changes, digest_classic, .state = &classic,
                    .must = 5, .goal = 10}},
    });
    bench_containers_free(&containers);
    end(&classic);
    end(&ours);
}

static void measure_world(const bench_data *data) {
    size_t entities = bench_quick ? 5000 : 100000;
    churn_state ours = begin(data, entities, BENCH_ENTITY_TAGS);
    churn_state classic = begin(data, entities, BENCH_ENTITY_TAGS);
    bench_containers containers = bench_containers_make_classic(&classic.model);
    ours.world = bench_population_world(&ours.model, data->registry);
    classic.containers = &containers;

    char label[BENCH_LABEL_SIZE];
    bench_measure(&(bench_case){
        .operation = "world add + remove",
        .data_set = bench_population_label(&ours.model, label),
        .batch = ours.change_count,
        .ours = {NULL, run_world, draw_changes, digest_ours, .state = &ours},
        .rivals = {{"classic, which keeps no index", run_classic, draw_changes, digest_classic,
                    .state = &classic}},
    });
    bench_containers_free(&containers);
    end(&classic);
    end(&ours);
}

void bench_churn(const bench_data *data) {
    measure_containers(data);
    measure_world(data);
}
