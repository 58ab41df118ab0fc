/* Every change to a world against lists of strings with counts. */
#include "model.h"

enum {
    ENTITY_COUNT = 12,
    MOST_WORDS = 150
};

static const gt_entity indices[ENTITY_COUNT] = {
    0, 1, 2, 63, 64, 4095, 4096, 65535, 65536, 1000003, GT_MAX_ENTITIES - 65, GT_MAX_ENTITIES - 1};

typedef struct model_entity {
    gt_entity index;
    bool alive;
    model_set held; /* Added or granted, in the order gained. */
    model_set added;
    uint32_t grants[MOST_WORDS + 1]; /* By tag id. */
} model_entity;

typedef struct trial {
    scene *s;
    test_random random;
    vocabulary all;
    gt_container *batch;
    model_entity entities[ENTITY_COUNT];
} trial;

static uint32_t exact_count(const model_entity *entity, const word *of) {
    return entity->grants[of->tag.id] + model_set_has(&entity->added, of, true);
}

static void settle(model_entity *entity, const word *changed) {
    if (exact_count(entity, changed) > 0) {
        entity->alive = true;
        model_set_add(&entity->held, changed);
    } else {
        model_set_remove(&entity->held, changed);
    }
}

static void set_added(model_entity *entity, word changed, bool is_added) {
    if (is_added) {
        model_set_add(&entity->added, &changed);
    } else {
        model_set_remove(&entity->added, &changed);
    }
    settle(entity, &changed);
}

static void keep_added_only(model_entity *entity, const model_set *kept) {
    for (size_t i = entity->added.count; i-- > 0;) {
        word added = entity->added.items[i];
        set_added(entity, added, model_set_has(kept, &added, true));
    }
}

static void forget(model_entity *entity) {
    model_set_free(&entity->held);
    model_set_free(&entity->added);
    *entity = (model_entity){.index = entity->index};
}

static void change_one_tag(trial *t, model_entity *entity) {
    gt_world *world = t->s->world;
    word picked = *vocabulary_pick(&t->all, &t->random);
    if (entity->held.count > 0 && test_random_one_in(&t->random, 2)) {
        picked = entity->held.items[test_random_below(&t->random, (uint32_t)entity->held.count)];
    }
    uint32_t *grants = &entity->grants[picked.tag.id];
    uint32_t count = test_random_below(&t->random, 3);
    uint32_t roll = test_random_below(&t->random, 4);
    if (roll < 2) {
        assert_ok((roll ? gt_world_add : gt_world_remove)(world, entity->index, picked.tag));
        set_added(entity, picked, roll);
    } else if (roll == 2) {
        assert_ok(gt_world_grant(world, entity->index, picked.tag, count));
        *grants += count;
    } else {
        assert_int_equal(gt_world_revoke(world, entity->index, picked.tag, count),
                         count > *grants ? GT_ERROR_REFUSED : GT_OK);
        *grants -= count > *grants ? 0 : count;
    }
    settle(entity, &picked);
}

/* Half of the batches are the world's own containers, often that of the entity being changed. */
static const gt_container *pick_batch(trial *t, const model_entity *entity, model_set *batch) {
    uint32_t roll = test_random_below(&t->random, 4);
    if (roll < 2) {
        const model_entity *source =
            roll ? entity : &t->entities[test_random_below(&t->random, ENTITY_COUNT)];
        for (size_t i = 0; i < source->held.count; i++) {
            model_set_add(batch, &source->held.items[i]);
        }
        return gt_world_tags(t->s->world, source->index);
    }
    for (uint32_t left = test_random_below(&t->random, t->all.count / 2) + 1; left > 0; left--) {
        model_set_add(batch, vocabulary_pick(&t->all, &t->random));
    }
    model_set_store(batch, t->s, t->batch);
    return t->batch;
}

static void change_many_tags(trial *t, model_entity *entity) {
    gt_world *world = t->s->world;
    model_set batch = {0};
    const gt_container *tags = pick_batch(t, entity, &batch);
    uint32_t roll = test_random_below(&t->random, 3);
    if (roll == 0) {
        assert_ok(gt_world_remove_tags(world, entity->index, tags));
    } else if (roll == 1 && batch.count > 0) {
        assert_ok(gt_world_add_tags(world, entity->index, tags));
    } else {
        assert_ok(gt_world_set_tags(world, entity->index, tags));
        keep_added_only(entity, &batch);
        entity->alive = true;
    }
    for (size_t i = 0; i < batch.count; i++) {
        set_added(entity, batch.items[i], roll != 0);
    }
    model_set_free(&batch);
}

static void change_at_random(trial *t, model_entity *entity) {
    uint32_t roll = test_random_below(&t->random, 100);
    if (roll < 78) {
        change_one_tag(t, entity);
    } else if (roll < 92) {
        change_many_tags(t, entity);
    } else if (roll < 95) {
        assert_ok(gt_world_clear(t->s->world, entity->index));
        keep_added_only(entity, &(model_set){0});
    } else if (roll < 97) {
        assert_ok(gt_world_spawn_at(t->s->world, entity->index));
        entity->alive = true;
    } else {
        assert_ok(gt_world_despawn(t->s->world, entity->index));
        forget(entity);
    }
}

static void check_entity(const trial *t, const model_entity *entity) {
    const gt_world *world = t->s->world;
    gt_entity index = entity->index;
    const gt_container *tags = gt_world_tags(world, index);
    assert_int_equal(gt_world_is_alive(world, index), entity->alive);
    model_set_expect(&entity->held, tags);
    uint32_t exact[MOST_WORDS + 1] = {0};
    for (size_t i = 0; i < entity->held.count; i++) {
        exact[entity->held.items[i].tag.id] = exact_count(entity, &entity->held.items[i]);
    }
    for (const word *asked = t->all.words; asked < t->all.words + t->all.count; asked++) {
        uint32_t total = 0;
        for (size_t i = 0; i < entity->held.count; i++) {
            const word *held = &entity->held.items[i];
            total += word_matches(held, asked, false) ? exact[held->tag.id] : 0;
        }
        uint32_t own = exact[asked->tag.id];
        assert_int_equal(gt_world_count(world, index, asked->tag), total);
        assert_int_equal(gt_world_has(world, index, asked->tag), total > 0);
        assert_int_equal(gt_container_has(tags, asked->tag), total > 0);
        assert_int_equal(gt_world_count_exact(world, index, asked->tag), own);
        assert_int_equal(gt_world_has_exact(world, index, asked->tag), own > 0);
        assert_int_equal(gt_world_has_added(world, index, asked->tag),
                         own > entity->grants[asked->tag.id]);
    }
}

static void check_a_query(trial *t) {
    uint32_t distinct = 1 + test_random_below(&t->random, 4);
    const word *named = t->all.words + test_random_below(&t->random, t->all.count - distinct + 1);
    model_query expression = model_query_make(&t->random, named, distinct, distinct);
    gt_query *built = model_query_build(&expression, t->s);
    gt_entity expected[ENTITY_COUNT] = {0};
    gt_entity found[ENTITY_COUNT] = {0};
    size_t count = 0;
    for (size_t i = 0; i < ENTITY_COUNT; i++) {
        const model_entity *entity = &t->entities[i];
        bool matches = entity->alive && model_query_matches(&expression, &entity->held);
        assert_int_equal(gt_world_matches(t->s->world, entity->index, built), matches);
        if (matches) {
            expected[count++] = entity->index;
        }
    }
    assert_int_equal(gt_world_select(t->s->world, built, found, ENTITY_COUNT), count);
    assert_memory_equal(found, expected, sizeof found);
    gt_query_destroy(built);
    model_query_free(&expression);
}

static void compare_with_model(scene *s, uint32_t words, uint32_t depth, int steps) {
    trial t = {.s = s, .random = test_random_seeded(words), .batch = set(s, "")};
    t.all = vocabulary_make(s, &t.random, words, depth);
    for (size_t i = 0; i < ENTITY_COUNT; i++) {
        t.entities[i].index = indices[i];
    }
    for (int step = 0; step < steps; step++) {
        model_entity *entity = &t.entities[test_random_below(&t.random, ENTITY_COUNT)];
        change_at_random(&t, entity);
        check_entity(&t, entity);
        check_a_query(&t);
    }
    for (size_t i = 0; i < ENTITY_COUNT; i++) {
        check_entity(&t, &t.entities[i]);
        forget(&t.entities[i]);
    }
    vocabulary_free(&t.all);
}

static void entities_with_few_tags_agree_with_the_model(void **state) {
    compare_with_model(*state, 16, 4, 5000);
}

static void entities_with_many_tags_agree_with_the_model(void **state) {
    compare_with_model(*state, MOST_WORDS, 6, 1500);
}

static void entities_with_deep_tags_agree_with_the_model(void **state) {
    compare_with_model(*state, 100, GT_MAX_DEPTH, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(entities_with_few_tags_agree_with_the_model),
        SCENE_TEST(entities_with_many_tags_agree_with_the_model),
        SCENE_TEST(entities_with_deep_tags_agree_with_the_model),
    };
    return TEST_RUN(tests, NULL, NULL);
}
