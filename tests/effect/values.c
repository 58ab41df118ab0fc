/* The formula, clamps and magnitudes. */
#include "fight.h"

#include <math.h>

#define MODIFIER(op, magnitude) "{attribute: Speed, op: " #op ", magnitude: " #magnitude "},"
#define EVERY_OP                                                                                   \
    MODIFIER(add, 20)                                                                              \
    MODIFIER(multiply, 1.5)                                                                        \
    MODIFIER(divide, 2) MODIFIER(multiply_compound, 1.1) MODIFIER(add_final, 5)

static void multipliers_add_up(void **state) {
    fight *f = define(*state, "X: {duration: 1s, modifiers: [" MODIFIER(multiply, 1.1) "]}");
    apply(f, "X");
    apply(f, "X");
    assert_float_equal(current(f, "Speed"), 600, 0.001F);
}

static void every_operation_has_its_place_in_the_formula(void **state) {
    fight *f = define(*state, "X: {duration: 1s, modifiers: [" EVERY_OP "]}");
    set_base(f, HERO, "Speed", 100);
    apply(f, "X");
    assert_value(current(f, "Speed"), 104);
}

static void a_divisor_of_zero_counts_as_one(void **state) {
    fight *f = define(*state, "X: {duration: 1s, modifiers: [" MODIFIER(
                                  divide, 0.5) "]}, Y: {modifiers: [" MODIFIER(divide, 0) "]}");
    apply(f, "X");
    assert_value(current(f, "Speed"), 1000);
    apply(f, "X");
    apply(f, "Y");
    assert_value(current(f, "Speed"), 500);
}

static void divisors_that_cancel_but_for_rounding_count_as_one(void **state) {
    fight *f = define(
        *state,
        "X: {duration: 1s, modifiers: [" MODIFIER(
            divide, 0.9) "]}, Y: {duration: 1s, stacking: {}, modifiers: [" MODIFIER(divide,
                                                                                     0.9) "]}");
    for (int i = 0; i < 10; i++) {
        apply(f, "X");
        apply_from(f, "Y", ORC, ORC);
    }
    assert_value(current(f, "Speed"), 500);
    assert_value(gt_world_attribute(f->world, ORC, attribute(f, "Speed")), 500);
}

static void the_earliest_override_wins(void **state) {
    fight *f =
        define(*state, "X: {duration: 1s, modifiers: [" MODIFIER(
                           override, 1) "]}, Y: {duration: 2s, modifiers: [" MODIFIER(override, 2)
                           MODIFIER(add_final, 5) "]}");
    apply(f, "X");
    apply(f, "Y");
    assert_value(current(f, "Speed"), 1);
    wait_ms(f, 1000);
    assert_value(current(f, "Speed"), 2);
}

static void executing_applies_modifiers_one_at_a_time(void **state) {
    fight *f = define(*state, "X: {modifiers: [" MODIFIER(override, 10) MODIFIER(add_final, 2)
                                  MODIFIER(multiply, 3) MODIFIER(add, 4) MODIFIER(divide, 8)
                                      MODIFIER(multiply_compound,
                                               3) "]},"
                                                  "Y: {modifiers: [{attribute: Health, magnitude: "
                                                  "50}, {attribute: Health, magnitude: -30}]}");
    apply(f, "X");
    assert_value(base(f, "Speed"), 15);
    apply(f, "Y");
    assert_value(base(f, "Health"), 70);
}

static void a_base_is_clamped_when_it_is_written_and_when_a_limit_passes_it(void **state) {
    fight *f =
        define(*state, "X: {duration: 1s, modifiers: [{attribute: MaxHealth, magnitude: -60}]}");
    set_base(f, HERO, "Health", -5);
    assert_value(base(f, "Health"), 0);
    set_base(f, HERO, "Health", 500);
    apply(f, "X");
    assert_value(current(f, "Health"), 40);
    assert_value(base(f, "Health"), 40);
    wait_ms(f, 1000);
    assert_value(current(f, "Health"), 40);
}

static void stacks_scale_each_operation_in_its_own_way(void **state) {
    fight *f = define(*state, "X: {duration: 1s, stacking: {}, modifiers: [" EVERY_OP
                              "{attribute: Power, op: override, magnitude: 7}]}");
    for (int i = 0; i < 3; i++) {
        apply(f, "X");
    }
    assert_float_equal(current(f, "Speed"), 560 * 2.5F / 4 * 1.331F + 15, 0.001F);
    assert_value(current(f, "Power"), 7);
}

static void a_curve_is_linear_between_keys_and_flat_outside(void **state) {
    fight *f = *state;
    assert_ok(try_define(f, "{curves: {Row: [[10, 12.5], [1, 5], [5, 7]]}}"));
    define(
        f,
        "X: {modifiers: [{attribute: Score, op: override, magnitude: {curve: Row, scale: -2}}]}");
    static const float cases[][2] = {{-3, 5}, {0, 5},        {1, 5},      {3, 6},
                                     {5, 7},  {7.5F, 9.75F}, {10, 12.5F}, {99, 12.5F}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_ok(try_apply(f, "X", HERO, HERO, &GT_DESC(gt_apply_desc, .level = cases[i][0])));
        assert_value(base(f, "Score"), -2 * cases[i][1]);
    }
    define(f, "Y: {duration: 1s}");
    assert_value(info(f, apply(f, "Y")).level, 1);
    assert_ok(try_apply(f, "Y", HERO, HERO, &GT_DESC(gt_apply_desc, .level_is_set = true)));
    assert_value(info(f, f->last.active).level, 0);
}

static void an_attribute_is_captured_unless_it_is_followed(void **state) {
    fight *f = define(
        *state,
        "X: {duration: 1s, modifiers: ["
        "{attribute: Speed, magnitude: {attribute: Power, coefficient: 2, pre: 1, post: 3}},"
        "{attribute: Score, magnitude: {attribute: Power, from: source, snapshot: false}},"
        "{attribute: MaxHealth, magnitude: {attribute: Score, from: target, snapshot: false}}]}");
    set_base(f, ORC, "Power", 20);
    gt_active_effect active = apply_from(f, "X", HERO, ORC);
    assert_value(current(f, "MaxHealth"), 120);
    set_base(f, ORC, "Power", 30);
    assert_value(current(f, "Speed"), 545);
    assert_value(current(f, "MaxHealth"), 130);

    assert_ok(gt_world_despawn(f->world, ORC));
    set_base(f, ORC, "Power", 99);
    assert_value(current(f, "Score"), 30);
    assert_int_equal(info(f, active).source, GT_ENTITY_NONE);
}

static void ticks_follow_an_attribute_and_may_feed_it(void **state) {
    fight *f = define(*state, "X: {duration: 3s, period: 1s, modifiers: [{attribute: Power, "
                              "magnitude: {attribute: Power, snapshot: false}}]}");
    apply(f, "X");
    wait_ms(f, 3000);
    assert_value(base(f, "Power"), 160);
}

static bool empower_source(fight *f, const char *name, const gt_hook *hook) {
    if (strcmp(name, "a.can_apply") == 0) {
        set_base(f, hook->source, "Power", 77);
    }
    return true;
}

static void a_follower_sees_what_its_own_checks_changed(void **state) {
    fight *f = define(*state, "X: {duration: 1s, components: {a: {}}, modifiers: [{attribute: "
                              "Score, magnitude: {attribute: Power, snapshot: false}}]}");
    f->probe = empower_source;
    apply_from(f, "X", HERO, ORC);
    assert_value(current(f, "Score"), 77);
}

static void a_value_from_the_caller_must_be_supplied(void **state) {
    fight *f = define(*state, "X: {modifiers: [{attribute: Speed, magnitude: 1}, {attribute: "
                              "Score, magnitude: {set_by_caller: Data.Damage}}]}");
    assert_int_equal(try_apply(f, "X", HERO, HERO, NULL), GT_ERROR_ARGUMENT);
    assert_error(gt_world_error(f->world), GT_ERROR_ARGUMENT,
                 "\"X\" needs the caller to set \"Data.Damage\"");
    assert_value(base(f, "Speed"), 500);
    gt_caller_value value = {tag(&f->s, "Data.Damage"), 12};
    gt_apply_desc desc = GT_DESC(gt_apply_desc, .values = &value, .value_count = 1);
    assert_ok(try_apply(f, "X", HERO, HERO, &desc));
    assert_value(base(f, "Score"), 12);
    value.value = NAN;
    assert_int_equal(try_apply(f, "X", HERO, HERO, &desc), GT_ERROR_NOT_FINITE);
}

static float scaled_level(const gt_hook *hook) {
    return *(const float *)hook->user * hook->level;
}

static void the_host_can_work_out_a_magnitude_which_must_be_finite(void **state) {
    fight *f = *state;
    float scale = 4;
    assert_ok(
        gt_effect_library_add_magnitude(f->library, "Mine", scaled_level, &scale, NULL, NULL));
    define(f, "X: {duration: 1s, modifiers: [{attribute: Score, magnitude: {custom: Mine}}]}");
    assert_ok(try_apply(f, "X", HERO, HERO, &GT_DESC(gt_apply_desc, .level = 3)));
    scale = INFINITY;
    assert_int_equal(try_apply(f, "X", HERO, HERO, NULL), GT_ERROR_NOT_FINITE);
    assert_value(current(f, "Score"), 12);
    assert_int_equal(stacks(f, "X"), 1);
}

static void a_result_that_is_not_finite_is_an_error_and_is_not_kept(void **state) {
    fight *f = define(
        *state,
        "X: {modifiers: [" MODIFIER(multiply, 3e38) "]}, Y: {duration: 1s, modifiers: [" MODIFIER(
            multiply, 3e38) "]}");
    assert_int_equal(try_apply(f, "X", HERO, HERO, NULL), GT_ERROR_NOT_FINITE);
    assert_int_equal(try_apply(f, "Y", HERO, HERO, NULL), GT_ERROR_NOT_FINITE);
    assert_error(gt_world_error(f->world), GT_ERROR_NOT_FINITE, "\"Speed\"");
    assert_int_equal(gt_world_set_attribute_base(f->world, HERO, attribute(f, "Speed"), NAN),
                     GT_ERROR_NOT_FINITE);
    assert_value(base(f, "Speed"), 500);
    assert_value(current(f, "Speed"), 500);
    char text[300];
    gt_world_explain_attribute(f->world, HERO, attribute(f, "Speed"), text, sizeof text);
    assert_contains(text, "that is not a finite number, so it keeps its last value");
}

static void attributes_cannot_follow_each_other_in_a_cycle(void **state) {
    fight *f = define(*state, "X: {duration: 1s, modifiers: [{attribute: Power, magnitude: "
                              "{attribute: Power, snapshot: false}}]},"
                              "Y: {duration: 1s, modifiers: [{attribute: MaxHealth, magnitude: "
                              "{attribute: Health, snapshot: false}}]}");
    assert_int_equal(try_apply(f, "X", HERO, HERO, NULL), GT_ERROR_LOOP);
    assert_int_equal(try_apply(f, "Y", HERO, HERO, NULL), GT_ERROR_LOOP);
    assert_error(gt_world_error(f->world), GT_ERROR_LOOP,
                 "\"Y\" would make a cycle: \"MaxHealth\" would follow \"Health\"");
    apply_from(f, "X", ORC, HERO);
    apply_from(f, "X", ELF, ORC);
    assert_int_equal(try_apply(f, "X", HERO, ELF, NULL), GT_ERROR_LOOP);
    assert_value(gt_world_attribute(f->world, ELF, attribute(f, "Power")), 30);
    assert_int_equal(stacks(f, "X"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(multipliers_add_up),
        FIGHT_TEST(every_operation_has_its_place_in_the_formula),
        FIGHT_TEST(a_divisor_of_zero_counts_as_one),
        FIGHT_TEST(divisors_that_cancel_but_for_rounding_count_as_one),
        FIGHT_TEST(the_earliest_override_wins),
        FIGHT_TEST(executing_applies_modifiers_one_at_a_time),
        FIGHT_TEST(a_base_is_clamped_when_it_is_written_and_when_a_limit_passes_it),
        FIGHT_TEST(stacks_scale_each_operation_in_its_own_way),
        FIGHT_TEST(a_curve_is_linear_between_keys_and_flat_outside),
        FIGHT_TEST(an_attribute_is_captured_unless_it_is_followed),
        FIGHT_TEST(ticks_follow_an_attribute_and_may_feed_it),
        FIGHT_TEST(a_follower_sees_what_its_own_checks_changed),
        FIGHT_TEST(a_value_from_the_caller_must_be_supplied),
        FIGHT_TEST(the_host_can_work_out_a_magnitude_which_must_be_finite),
        FIGHT_TEST(a_result_that_is_not_finite_is_an_error_and_is_not_kept),
        FIGHT_TEST(attributes_cannot_follow_each_other_in_a_cycle),
    };
    return TEST_RUN(tests, NULL, NULL);
}
