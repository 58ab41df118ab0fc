/* Perception filters, compared with a model on names. */
#include "scene.h"

#include "support/random.h"

enum {
    ENTITIES = 700,
    NAMES = 8
};

static const char *const names[NAMES] = {"Team",  "Team.Red",   "Team.Red.Elite", "Team.Blue",
                                         "Noise", "Noise.Step", "Rare",           "Unheld"};

/* Sets of names are bits. No name is the start of another, except at a dot. */
static bool model_passes(unsigned held, unsigned filter) {
    bool passes = filter == 0;
    for (size_t h = 0; h < NAMES; h++) {
        for (size_t f = 0; f < NAMES; f++) {
            passes = passes || ((held >> h & filter >> f & 1) &&
                                strncmp(names[h], names[f], strlen(names[f])) == 0);
        }
    }
    return passes;
}

static void fill(scene *s, gt_container *container, unsigned bits) {
    gt_container_clear(container);
    for (size_t i = 0; i < NAMES; i++) {
        assert_ok(bits >> i & 1 ? gt_container_add(s->registry, container, tag(s, names[i]))
                                : GT_OK);
    }
}

static void check_every_filter(scene *s, gt_entity stride) {
    test_random random = test_random_seeded(stride);
    gt_container *tags = set(s, "");
    unsigned held[ENTITIES];
    bool alive[ENTITIES];
    for (gt_entity i = 0; i < ENTITIES; i++) {
        held[i] = test_random_below(&random, 64);
        held[i] &= test_random_below(&random, 64);
        held[i] |= test_random_one_in(&random, 100) ? 64U : 0U;
        alive[i] = !test_random_one_in(&random, 5);
        fill(s, tags, held[i]);
        assert_ok(gt_world_set_tags(s->world, i * stride, tags));
        assert_ok(alive[i] ? GT_OK : gt_world_despawn(s->world, i * stride));
    }
    for (unsigned filter = 0; filter < 1U << NAMES; filter++) {
        gt_entity found[ENTITIES];
        gt_entity few[3];
        size_t count = 0;
        fill(s, tags, filter);
        size_t total = gt_world_select_passing(s->world, tags, found, ENTITIES);
        for (gt_entity i = 0; i < ENTITIES; i++) {
            bool passes = model_passes(alive[i] ? held[i] : 0, filter);
            assert_int_equal(gt_container_passes(gt_world_tags(s->world, i * stride), tags),
                             passes);
            assert_int_equal(gt_world_passes(s->world, i * stride, tags), alive[i] && passes);
            assert_true(!(alive[i] && passes) || (count < total && found[count++] == i * stride));
        }
        assert_int_equal(total, count);
        assert_int_equal(gt_world_select_passing(s->world, tags, NULL, 0), count);
        assert_int_equal(gt_world_select_passing(s->world, tags, few, 3), count);
        assert_memory_equal(few, found, (count < 3 ? count : 3) * sizeof *few);
    }
}

static void filters_agree_with_the_model_on_dense_entities(void **state) {
    check_every_filter(*state, 1);
}

static void filters_agree_with_the_model_on_scattered_entities(void **state) {
    check_every_filter(*state, 977);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(filters_agree_with_the_model_on_dense_entities),
        SCENE_TEST(filters_agree_with_the_model_on_scattered_entities),
    };
    return TEST_RUN(tests, NULL, NULL);
}
