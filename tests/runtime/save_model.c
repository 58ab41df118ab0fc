/* Random saves, against the same state made by ordinary calls in the registry that loads them. */
#include "model.h"
#include "save_support.h"

enum {
    WORDS = 40,
    ENTITIES = 24
};

static void assert_alike(game *a, game *b, save_kind kind) {
    test_text expected = {0};
    game_describe(a, kind, &expected);
    assert_game(b, kind, test_text_get(&expected));
    test_text_free(&expected);
    saved first = game_save(a, kind);
    saved second = game_save(b, kind);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
    free(first.bytes);
    free(second.bytes);
}

/* The same seed makes the same calls, leaving out those for a word that stands for none. */
static void play(game *g, const gt_tag tags[WORDS], uint64_t seed) {
    test_random random = test_random_seeded(seed);
    scene *s = &g->scene;
    for (int step = 0; step < 120; step++) {
        gt_entity entity = test_random_below(&random, ENTITIES);
        entity *= entity * entity * entity;
        g->tag = tags[test_random_below(&random, WORDS)];
        uint32_t grants = test_random_below(&random, 3) * test_random_below(&random, 100);
        bool dies = test_random_one_in(&random, 8);
        assert_ok(gt_world_spawn_at(s->world, entity));
        if (g->tag.id != 0) {
            assert_ok(gt_container_add(s->registry, &g->container, g->tag));
            assert_ok(grants > 0 ? gt_world_grant(s->world, entity, g->tag, grants)
                                 : gt_world_add(s->world, entity, g->tag));
        }
        if (dies) {
            assert_ok(gt_world_despawn(s->world, entity));
        }
    }
}

/* Each saved word is kept, renamed to one of a few that others share, or gone. */
static void change_words(game *g, gt_tag tags[WORDS], const gt_tag old[WORDS], const game *from,
                         uint64_t seed) {
    test_random random = test_random_seeded(seed);
    for (size_t i = WORDS; i-- > 0;) {
        const char *name = gt_tag_name(from->scene.registry, old[i]);
        uint32_t fate = test_random_below(&random, 4);
        tags[i] = fate >= 2 ? tag(&g->scene, name) : GT_TAG_NONE;
        if (fate == 1) {
            tags[i] = numbered_tag(&g->scene, "New.N", test_random_below(&random, 3));
            game_redirect(g, name, gt_tag_name(g->scene.registry, tags[i]));
        }
    }
}

static void a_load_equals_playing_again_with_the_new_names(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        game *from = game_make();
        game *to = game_make();
        game *model = game_make();
        gt_tag old[WORDS];
        gt_tag tags[WORDS];
        for (size_t i = 0; i < WORDS; i++) {
            old[i] = numbered_tag(&from->scene, i % 2 == 0 ? "A.B.T" : "T", i);
        }
        play(from, old, seed);
        change_words(model, tags, old, from, seed);
        play(model, tags, seed);
        numbered_set(&to->scene, "Other", 9);
        change_words(to, tags, old, from, seed);
        play(to, tags, seed + 1000);
        game_listen(to, GT_ENTITY_ANY);
        static const save_kind kinds[] = {SAVE_TAG, SAVE_CONTAINER, SAVE_WORLD};
        for (size_t i = 0; i < TEST_COUNT(kinds); i++) {
            game_transfer(from, to, kinds[i], NULL);
            assert_alike(model, to, kinds[i]);
        }
        assert_int_equal(
            gt_world_select_count(to->scene.world, query(&to->scene, "New || A")),
            gt_world_select_count(model->scene.world, query(&model->scene, "New || A")));
        game_free(from);
        game_free(to);
        game_free(model);
    }
}

static void assert_same_answers(game *to, const model_query *expression, const vocabulary *all,
                                test_random *random) {
    model_set held = {0};
    gt_container_clear(&to->container);
    for (int i = 0; i < 10; i++) {
        const word *added = vocabulary_pick(all, random);
        model_set_add(&held, added);
        assert_ok(
            gt_container_add(to->scene.registry, &to->container, tag(&to->scene, added->name)));
        assert_int_equal(gt_query_matches(to->query, &to->container),
                         model_query_matches(expression, &held));
    }
    model_set_free(&held);
}

static void queries_of_any_size_keep_their_shape_and_meaning(void **state) {
    (void)state;
    test_random random = test_random_seeded(5);
    game *from = game_make();
    game *to = game_make();
    vocabulary all = vocabulary_make(&from->scene, &random, 400, 10);
    for (uint32_t i = all.count; i-- > 0;) {
        tag(&to->scene, all.words[i].name);
    }
    for (uint32_t size = 1; size <= 400; size += size / 4 + 1) {
        model_query expression = model_query_make(&random, all.words, size, size * 2);
        gt_query_destroy(from->query);
        from->query = model_query_build(&expression, &from->scene);
        game_transfer(from, to, SAVE_QUERY, NULL);
        assert_alike(from, to, SAVE_QUERY);
        assert_same_answers(to, &expression, &all, &random);
        model_query_free(&expression);
    }
    vocabulary_free(&all);
    game_free(from);
    game_free(to);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_equals_playing_again_with_the_new_names),
        cmocka_unit_test(queries_of_any_size_keep_their_shape_and_meaning)};
    return TEST_RUN(tests, NULL, NULL);
}
