/* An entity's own time. */
#include "fight.h"
#include "support/random.h"

#define DOT                                                                                        \
    "Dot: {duration: 4s, period: 1s, execute_on_apply: false, modifiers: [{attribute: Score, "     \
    "magnitude: 1}]}"

static void a_pace_scales_the_time_of_the_effects_on_an_entity(void **state) {
    fight *f = define(*state, DOT);
    gt_active_effect dot = apply(f, "Dot");
    apply_from(f, "Dot", ORC, HERO);
    assert_ok(gt_world_set_pace(f->world, HERO, 500));
    assert_int_equal(gt_world_entity_idle_time(f->world, HERO), 1000000);
    wait_ms(f, 3000);
    assert_true(current(f, "Score") == 1 && value_of(f, ORC, "Score") == 3);
    assert_int_equal(info(f, dot).time_left, 2500000);
    assert_ok(gt_world_set_pace(f->world, HERO, 0));
    wait_ms(f, 60000);
    save_and_load(f);
    assert_int_equal(gt_world_idle_time(f->world), GT_TIME_NEVER);
    assert_ok(gt_world_set_pace(f->world, HERO, 2500));
    assert_int_equal(gt_world_idle_time(f->world), 200000);
    wait_ms(f, 1000);
    assert_true(current(f, "Score") == 4 && stacks(f, "Dot") == 0);
    assert_ok(gt_world_despawn(f->world, HERO));
    assert_int_equal(gt_world_pace(f->world, HERO), GT_NORMAL_PACE);
    assert_failed(f, gt_world_set_pace(f->world, HERO, GT_MAX_PACE + 1), GT_ERROR_LIMIT,
                  "thousandths");
}

static void an_entity_advances_alone_whatever_its_pace(void **state) {
    fight *f = define(*state, DOT);
    apply(f, "Dot");
    apply_from(f, "Dot", ORC, HERO);
    assert_ok(gt_world_set_pace(f->world, HERO, 0));
    assert_ok(gt_world_advance_entity(f->world, HERO, 2000000));
    assert_ok(gt_world_advance_entity(f->world, ORC, 500000));
    assert_ok(gt_world_advance_entity(f->world, ELF, 500000));
    assert_true(current(f, "Score") == 2 && value_of(f, ORC, "Score") == 0);
    assert_true(gt_world_time(f->world) == 0 && !gt_world_is_alive(f->world, ELF));
    save_and_load(f);
    wait_ms(f, 500);
    assert_true(current(f, "Score") == 2 && value_of(f, ORC, "Score") == 1);
}

static void one_long_step_and_many_short_ones_give_the_same_state(void **state) {
    fight *f = define(*state, "Dot: {duration: 3ms, period: 7us, modifiers: [{attribute: Score, "
                              "magnitude: 'random()'}]}");
    test_random random = test_random_seeded(5);
    gt_snapshot *start = gt_snapshot_create(f->s.registry, NULL);
    for (int round = 0; round < 60; round++) {
        for (gt_entity entity = 0; entity < 3; entity++) {
            assert_ok(gt_world_set_pace(f->world, entity,
                                        test_random_below(&random, round % 2 ? 1100 : 30000)));
            apply_from(f, "Dot", entity, entity);
        }
        gt_time length = 1 + test_random_below(&random, 2000);
        assert_ok(gt_world_snapshot(f->world, start, NULL));
        assert_ok(gt_world_advance(f->world, length));
        uint64_t hash = gt_world_hash(f->world);
        assert_ok(gt_world_restore(f->world, start));
        for (gt_time step = 0; length > 0; length -= step) {
            step = 1 + test_random_below(&random, length < 9 ? (uint32_t)length : 9);
            assert_ok(gt_world_advance(f->world, step));
            if (test_random_one_in(&random, 50)) {
                save_and_load(f);
            }
        }
        assert_int_equal(gt_world_hash(f->world), hash);
    }
    gt_snapshot_destroy(start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(a_pace_scales_the_time_of_the_effects_on_an_entity),
        FIGHT_TEST(an_entity_advances_alone_whatever_its_pace),
        FIGHT_TEST(one_long_step_and_many_short_ones_give_the_same_state),
    };
    return TEST_RUN(tests, NULL, NULL);
}
