/* Selecting from large worlds against asking the model about each entity, while tags go from rare
 * to common and back. */
#include "model.h"

enum {
    WORD_COUNT = 8,
    COMBINATIONS = 1 << WORD_COUNT,
    DEAD = COMBINATIONS,
    GUARD_COUNT = 70
};

typedef struct trial {
    scene *s;
    test_random random;
    vocabulary all;
    uint32_t count;
    gt_entity *indices; /* Ascending. */
    uint32_t *holds;    /* For each entity, a bit for each word that it holds, or DEAD. */
    gt_entity *expected;
    gt_entity *found;
} trial;

static void check_capacity(trial *t, const gt_query *asked, size_t total, size_t capacity) {
    memset(t->found, 0xFF, (capacity + GUARD_COUNT) * sizeof(gt_entity));
    assert_int_equal(asked ? gt_world_select(t->s->world, asked, t->found, capacity)
                           : gt_world_entities(t->s->world, t->found, capacity),
                     total);
    size_t written = total < capacity ? total : capacity;
    assert_that(memcmp(t->found, t->expected, written * sizeof(gt_entity)) == 0,
                "wrong entities among %zu, with room for %zu", total, capacity);
    for (size_t i = written; i < capacity + GUARD_COUNT; i++) {
        assert_int_equal(t->found[i], GT_ENTITY_NONE);
    }
}

/* With no query, it checks the list of the living. */
static void check_selection(trial *t, const model_query *expression, const gt_query *asked) {
    bool matches[COMBINATIONS + 1] = {false};
    word items[WORD_COUNT];
    for (uint32_t bits = 0; bits < COMBINATIONS; bits++) {
        model_set held = {items, 0};
        for (uint32_t i = 0; i < WORD_COUNT; i++) {
            if (bits >> i & 1) {
                items[held.count++] = t->all.words[i];
            }
        }
        matches[bits] = !asked || model_query_matches(expression, &held);
    }
    uint32_t total = 0;
    for (uint32_t i = 0; i < t->count; i++) {
        if (matches[t->holds[i]]) {
            t->expected[total++] = t->indices[i];
        }
    }
    const size_t capacities[] = {0,
                                 test_random_below(&t->random, GUARD_COUNT),
                                 test_random_below(&t->random, total + 1),
                                 total - (total > 0),
                                 total,
                                 (size_t)total + GUARD_COUNT};
    for (size_t i = 0; i < TEST_COUNT(capacities); i++) {
        check_capacity(t, asked, total, capacities[i]);
    }
    if (asked) {
        assert_int_equal(gt_world_select_count(t->s->world, asked), total);
        assert_int_equal(gt_world_select(t->s->world, asked, NULL, 0), total);
    }
}

static void check_queries(trial *t) {
    static const uint32_t mentions[] = {1, 1, 2, 2, 3, 4, 6, 10, 18, 70};
    check_selection(t, NULL, NULL);
    for (size_t i = 0; i < TEST_COUNT(mentions); i++) {
        uint32_t distinct = mentions[i] < WORD_COUNT ? mentions[i] : WORD_COUNT;
        const word *named = t->all.words + test_random_below(&t->random, WORD_COUNT - distinct + 1);
        model_query expression = model_query_make(&t->random, named, distinct, mentions[i]);
        gt_query *built = model_query_build(&expression, t->s);
        check_selection(t, &expression, built);
        gt_query_destroy(built);
        model_query_free(&expression);
    }
}

/* Gives the word to about one entity in `odds`, and takes it from the rest. */
static void spread(trial *t, uint32_t which, uint32_t odds) {
    gt_tag spreading = t->all.words[which].tag;
    uint32_t bit = 1U << which;
    uint32_t start = test_random_below(&t->random, t->count);
    for (uint32_t step = 0; step < t->count; step++) {
        uint32_t i = (start + step) % t->count;
        if (test_random_one_in(&t->random, odds)) {
            assert_ok(gt_world_add(t->s->world, t->indices[i], spreading));
            t->holds[i] = (t->holds[i] & ~(uint32_t)DEAD) | bit;
        } else if (t->holds[i] & bit) {
            assert_ok(gt_world_remove(t->s->world, t->indices[i], spreading));
            t->holds[i] &= ~bit;
        }
    }
}

static void despawn_a_run(trial *t) {
    uint32_t start = test_random_below(&t->random, t->count);
    uint32_t stop = start + test_random_below(&t->random, t->count - start + 1);
    for (uint32_t i = start; i < stop; i++) {
        assert_ok(gt_world_despawn(t->s->world, t->indices[i]));
        t->holds[i] = DEAD;
    }
}

/* Entities start at `first`, come in runs of `run` neighbours, and have gaps of up to `gap`. */
static void compare_with_model(scene *s, gt_entity first, uint32_t count, uint32_t run,
                               uint32_t gap) {
    trial t = {.s = s, .random = test_random_seeded(count), .count = count};
    t.all = vocabulary_make(s, &t.random, WORD_COUNT, 3);
    t.indices = test_zeroed(count, sizeof *t.indices);
    t.holds = test_zeroed(count, sizeof *t.holds);
    t.expected = test_zeroed(count, sizeof *t.expected);
    t.found = test_zeroed(count + 2 * GUARD_COUNT, sizeof *t.found);
    for (uint32_t i = 0; i < count; i++) {
        t.indices[i] = first;
        t.holds[i] = DEAD;
        first += 1 + (i % run == run - 1 ? test_random_below(&t.random, gap + 1) : 0);
    }

    static const uint32_t tide[] = {5000, 300, 80, 50, 8, 1, 2, 70, 400, UINT32_MAX};
    check_queries(&t);
    for (size_t phase = 0; phase < TEST_COUNT(tide); phase++) {
        /* Half of the words follow the tide together, and the rest are out of step with it. */
        for (uint32_t which = 0; which < WORD_COUNT; which++) {
            size_t lag = which % 2 && phase > 2 ? which : 0;
            spread(&t, which, tide[(phase + lag) % TEST_COUNT(tide)]);
        }
        if (phase % 3 == 2) {
            despawn_a_run(&t);
        }
        check_queries(&t);
    }
    free(t.indices);
    free(t.holds);
    free(t.expected);
    free(t.found);
    vocabulary_free(&t.all);
}

static void a_small_world_agrees_with_the_model(void **state) {
    compare_with_model(*state, 0, 130, 1, 0);
}

static void a_dense_world_agrees_with_the_model(void **state) {
    compare_with_model(*state, 0, 70001, 1, 0);
}

static void a_world_that_ends_at_the_limit_agrees_with_the_model(void **state) {
    compare_with_model(*state, GT_MAX_ENTITIES - 9000, 9000, 1, 0);
}

static void a_world_of_clusters_agrees_with_the_model(void **state) {
    compare_with_model(*state, 65000, 12000, 1500, 100000);
}

static void a_scattered_world_agrees_with_the_model(void **state) {
    compare_with_model(*state, 5, 600, 1, GT_MAX_ENTITIES / 601);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_small_world_agrees_with_the_model),
        SCENE_TEST(a_dense_world_agrees_with_the_model),
        SCENE_TEST(a_world_that_ends_at_the_limit_agrees_with_the_model),
        SCENE_TEST(a_world_of_clusters_agrees_with_the_model),
        SCENE_TEST(a_scattered_world_agrees_with_the_model),
    };
    return TEST_RUN(tests, NULL, NULL);
}
