/* When formulas are worked out and what they read: captures, following, stacks, times, conditions
 * and groups. */
#include "fight.h"

#define ON_SCORE(rest) "modifiers: [{attribute: Score, " rest "}]"

static void assert_explained(fight *f, const char *name, const char *expected) {
    char text[1024];
    gt_world_explain_attribute(f->world, HERO, attribute(f, name), text, sizeof text);
    assert_contains(text, expected);
}

static void modifiers_share_one_roll_and_see_the_state_from_before(void **state) {
    fight *f =
        define(*state, "Swap: {let: {roll: 'random()'}, modifiers: [{attribute: Power, op: "
                       "override, magnitude: 'target.Speed + roll'},"
                       "{attribute: Speed, op: override, magnitude: 'target.Power'}, {attribute: "
                       "Score, magnitude: '500 + roll', when: 'target.Power == 10'},"
                       "{attribute: Health, magnitude: '1 / 0', when: '0'}]}");
    apply(f, "Swap");
    assert_value(current(f, "Speed"), 10);
    assert_value(current(f, "Score"), current(f, "Power"));
    assert_true(current(f, "Score") > 500);
}

static void a_check_may_use_let(void **state) {
    fight *f = define(*state, "X: {let: {odds: 'target.Power / 10'}, components: {chance_to_apply: "
                              "odds, conditions: {application: 'odds < 2'}}}");
    apply(f, "X");
    set_base(f, HERO, "Power", 20);
    assert_refused(f, "X", GT_REFUSED_COMPONENT, "conditions: it needs odds < 2, which is 2 < 2");
    set_base(f, HERO, "Power", 0);
    assert_refused(f, "X", GT_REFUSED_COMPONENT, "chance_to_apply: it missed its chance of 0%");
}

static void a_tick_reads_the_source_as_captured_and_the_target_as_it_is(void **state) {
    fight *f = define(*state, "Dot: {duration: 9s, period: 1s," ON_SCORE(
                                  "magnitude: 'source.Power + target.Speed + has(source, A)'") "}");
    apply_from(f, "Dot", HERO, ORC);
    set_base(f, ORC, "Power", 99);
    assert_ok(gt_world_add(f->world, ORC, tag(&f->s, "A")));
    set_base(f, HERO, "Speed", 100);
    wait_ms(f, 1000);
    assert_value(current(f, "Score"), 510 + 110);
    assert_ok(gt_world_despawn(f->world, ORC));
    save_and_load(f);
    wait_ms(f, 1000);
    assert_value(current(f, "Score"), 510 + 220);
}

static void a_lasting_modifier_keeps_what_it_read_unless_it_follows(void **state) {
    fight *f =
        define(*state,
               "Kept: {duration: 9s," ON_SCORE(
                   "magnitude: 'source.Power + target.Speed'") "},"
                                                               "Bond: {duration: 9s, let: {p: "
                                                               "'source.Power * (1 + count(source, "
                                                               "A))'}, modifiers: [{attribute: "
                                                               "MaxHealth, magnitude: 'p + "
                                                               "target.Speed', follow: true}]}");
    apply_from(f, "Kept", HERO, ORC);
    apply_from(f, "Bond", HERO, ORC);
    set_base(f, ORC, "Power", 20);
    set_base(f, HERO, "Speed", 1);
    assert_ok(gt_world_grant(f->world, ORC, tag(&f->s, "A"), 1));
    assert_ok(gt_world_grant(f->world, ORC, tag(&f->s, "A"), 1));
    save_and_load(f);
    assert_value(current(f, "Score"), 510);
    assert_value(current(f, "MaxHealth"), 161);
    assert_explained(f, "MaxHealth",
                     "  add 61 by Bond #2 from entity 1\n    p + target.Speed, which is 60 + 1\n   "
                     " p = source.Power * (1 + count(source, A)), which is 20 * (1 + 2)\n");
}

static void a_despawned_source_freezes_as_it_was_just_before(void **state) {
    fight *f =
        define(*state, "Bond: {duration: 9s," ON_SCORE(
                           "magnitude: 'source.Power * (1 + has(source, A)) + target.Speed', "
                           "follow: true") "},"
                                           "Might: {duration: 9s, modifiers: [{attribute: Power, "
                                           "magnitude: 5}]}");
    apply_from(f, "Bond", HERO, ORC);
    apply_from(f, "Might", ORC, ORC);
    gt_snapshot *before = gt_snapshot_create(f->s.registry, NULL);
    assert_ok(gt_world_snapshot(f->world, before, NULL));
    gt_world_begin_batch(f->world);
    assert_ok(gt_world_add(f->world, ORC, tag(&f->s, "A")));
    assert_ok(gt_world_despawn(f->world, ORC));
    assert_ok(gt_world_end_batch(f->world));
    assert_value(current(f, "Score"), 530);
    set_base(f, ORC, "Power", 1000);
    save_and_load(f);
    set_base(f, HERO, "Speed", 1);
    assert_value(current(f, "Score"), 31);
    assert_ok(gt_world_restore(f->world, before));
    assert_ok(gt_world_add(f->world, ORC, tag(&f->s, "A")));
    assert_value(current(f, "Score"), 530);
    gt_snapshot_destroy(before);
}

static void when_follows_on_a_lasting_modifier_and_guards_one_that_follows(void **state) {
    fight *f = define(
        *state, "X: {duration: 9s," ON_SCORE("magnitude: '100 / target.Power', follow: true, when: "
                                             "'target.Power > 0 && has(target, !A)'") "}");
    apply(f, "X");
    set_base(f, HERO, "Power", 0);
    assert_value(current(f, "Score"), 0);
    assert_explained(f, "Score", "add by X #1, which is left out\n");
    set_base(f, HERO, "Power", 4);
    assert_value(current(f, "Score"), 25);
    add_tag(f, "A");
    assert_value(current(f, "Score"), 0);
}

static void a_follower_that_fails_keeps_its_value_also_through_a_save(void **state) {
    fight *f = define(
        *state, "X: {duration: 9s," ON_SCORE("magnitude: '100 / target.Power', follow: true") "}");
    apply(f, "X");
    assert_failed(f, gt_world_set_attribute_base(f->world, HERO, attribute(f, "Power"), 0),
                  GT_ERROR_NOT_FINITE, "\"X\" divides by zero");
    save_and_load(f);
    assert_value(current(f, "Score"), 10);
}

static void what_would_follow_itself_or_a_roll_is_an_error(void **state) {
    fight *f = define(
        *state,
        "Own: {duration: 9s," ON_SCORE(
            "magnitude: 1, when: 'target.Score < 5'") "},"
                                                      "Base: {duration: 9s," ON_SCORE(
                                                          "magnitude: 'base(target.Score) / 2', "
                                                          "follow: true") "},"
                                                                          "Flip: {duration: 9s, "
                                                                          "modifiers: [{attribute: "
                                                                          "Power, magnitude: 9}], "
                                                                          "components: "
                                                                          "{conditions: {ongoing: "
                                                                          "'target.Power < 15'}}}");
    assert_failed(f, try_apply(f, "Own", HERO, HERO, NULL), GT_ERROR_LOOP,
                  "\"Own\" would make a cycle");
    apply(f, "Base");
    set_base(f, HERO, "Score", 10);
    assert_value(current(f, "Score"), 15);
    assert_failed(f, try_apply(f, "Flip", HERO, HERO, NULL), GT_ERROR_LOOP, "\"Flip\"");
    assert_not_defined(f,
                       "{effects: {X: {duration: 1s, let: {r: 'random()'}," ON_SCORE(
                           "magnitude: r, follow: true") "}}}",
                       "cannot use random()");
    assert_not_defined(
        f, "{effects: {X: {duration: 1s," ON_SCORE("magnitude: 1, when: 'random()'") "}}}",
        "cannot use random()");
    assert_not_defined(
        f, "{effects: {X: {duration: 1s, components: {conditions: {removal: 'random()'}}}}}",
        "cannot use random()");
}

static void a_formula_with_stacks_keeps_its_rolls_and_values_as_they_change(void **state) {
    fight *f = define(
        *state, "X: {duration: 1s, stacking: {keep: first, expiry: one}, let: {each: 'target.Power "
                "+ random()', all: 'each * stacks * stacks'}," ON_SCORE("magnitude: all") "}");
    gt_active_effect active = apply(f, "X");
    float each = current(f, "Score");
    set_base(f, HERO, "Power", 99);
    apply(f, "X");
    apply(f, "X");
    assert_value(current(f, "Score"), each * 3 * 3);
    save_and_load(f);
    wait_ms(f, 1000);
    assert_value(current(f, "Score"), each * 2 * 2);
    assert_ok(gt_world_remove_stacks(f->world, active, 1));
    assert_value(current(f, "Score"), each);
}

static void times_are_worked_out_at_each_application(void **state) {
    fight *f =
        define(*state, "X: {duration: 'target.Power / 3', period: {attribute: Speed, coefficient: "
                       "0.001}, stacking: {duration: extend, keep: first, expiry: one}}");
    gt_active_effect active = apply(f, "X");
    assert_int_equal(info(f, active).time_left, 3333000);
    assert_int_equal(info(f, active).period, 500000);
    set_base(f, HERO, "Power", 3);
    apply(f, "X");
    save_and_load(f);
    wait_ms(f, 4333);
    assert_int_equal(info(f, active).time_left, 1000000);
    assert_int_equal(info(f, active).duration, 1000000);
    set_base(f, HERO, "Speed", 0.4F);
    assert_failed(f, try_apply(f, "X", HERO, HERO, NULL), GT_ERROR_ARGUMENT,
                  "the period of \"X\" comes to 0.0004s");
    set_base(f, HERO, "Power", 0.001F);
    assert_refused(f, "X", GT_REFUSED_NO_TIME, "its duration comes to 0.000333333s: 0.001 / 3");
    assert_not_defined(f, "{effects: {X: {duration: '1s - 2s'}}}", "must be positive");
}

static void conditions_follow_both_sides_and_the_stacks(void **state) {
    fight *f = define(*state,
                      "X: {duration: 9s, stacking: {}, components: {target_tags: C, conditions: "
                      "{ongoing: 'source.Health > 0 && has(source, !A)', removal: 'stacks > 2'}}}");
    apply_from(f, "X", HERO, ORC);
    set_base(f, ORC, "Health", 0);
    assert_int_equal(count(f, "C"), 0);
    set_base(f, ORC, "Health", 1);
    assert_int_equal(count(f, "C"), 1);
    assert_ok(gt_world_add(f->world, ORC, tag(&f->s, "A")));
    assert_int_equal(count(f, "C"), 0);
    apply_from(f, "X", HERO, ELF);
    assert_int_equal(count(f, "C"), 1);
    assert_refused(f, "X", GT_REFUSED_COMPONENT,
                   "conditions: it goes when stacks > 2, which is 3 > 2");
}

static float count_call(const gt_hook *hook) {
    ((fight *)hook->user)->count++;
    return 50;
}

static void many_conditions_on_one_value_are_each_asked_only_a_few_times(void **state) {
    fight *f = *state;
    assert_ok(gt_effect_library_add_magnitude(f->library, "Half", count_call, f, NULL, NULL));
    define(f, "X: {duration: 9s, " ON_SCORE("magnitude: 1") ", components: {conditions: {ongoing: "
                                                            "'target.Health < custom(Half)'}}}");
    for (int i = 0; i < 200; i++) {
        apply(f, "X");
    }
    f->count = 0;
    set_base(f, HERO, "Health", 1);
    assert_value(current(f, "Score"), 200);
    assert_in_range(f->count, 200, 200 * 8);
}

static void assert_strongest_counts(fight *f) {
    gt_active_effect frost = apply(f, "Frost");
    gt_active_effect mud = apply(f, "Mud");
    apply(f, "Tar");
    assert_value(current(f, "Speed"), 250);
    assert_explained(f, "Speed", "which is not the strongest of its group");
    apply(f, "Frost");
    apply(f, "Frost");
    assert_value(current(f, "Speed"), 125);
    add_tag(f, "A");
    save_and_load(f);
    assert_value(current(f, "Speed"), 250);
    remove_tag(f, "A");
    assert_ok(gt_world_remove_effect(f->world, frost));
    assert_ok(gt_world_remove_effect(f->world, mud));
    assert_value(current(f, "Speed"), 750);
    assert_ok(gt_world_dispel(f->world, HERO, effect(f, "Tar")));
}

static void only_the_strongest_of_a_group_counts_however_many_effects_there_are(void **state) {
    fight *f = define(
        *state, "Frost: {duration: 9s, stacking: {}, modifiers: [{attribute: Speed, op: multiply, "
                "magnitude: 0.75, group: Slow, when: 'has(target, !A)'}]},"
                "Mud: {duration: 9s, modifiers: [{attribute: Speed, op: multiply, magnitude: 0.5, "
                "group: slow}]},"
                "Tar: {duration: 9s, modifiers: [{attribute: Speed, op: multiply, magnitude: 1.5, "
                "group: Slow}]},"
                "Chill: {duration: 9s, modifiers: [{attribute: Speed, op: multiply, magnitude: "
                "0.875, group: Slow}, {attribute: Power, magnitude: 1, group: Slow}]}");
    assert_strongest_counts(f);
    for (int i = 0; i < 100; i++) {
        apply(f, "Chill");
    }
    assert_strongest_counts(f);
    assert_value(current(f, "Speed"), 437.5);
    assert_value(current(f, "Power"), 11);
    assert_not_defined(
        f, "{effects: {X: {duration: 1s," ON_SCORE("op: override, magnitude: 1, group: G") "}}}",
        "takes no \"group\"");
}

static void a_reload_works_formulas_out_again_with_what_was_captured(void **state) {
    fight *f = *state;
    assert_ok(try_define(f, "{curves: {C: [[1, 2]]}, effects: {X: {duration: 9s," ON_SCORE(
                                "magnitude: 'source.Power * curve(C, 1)'") "}}}"));
    apply_from(f, "X", HERO, ORC);
    set_base(f, ORC, "Power", 99);
    assert_ok(try_define(f, "{curves: {C: [[1, 3]]}}"));
    assert_value(current(f, "Score"), 30);
    define(f, "X: {duration: 9s," ON_SCORE("magnitude: 'source.Power + source.Speed'") "}");
    assert_ok(gt_world_despawn(f->world, ORC));
    save_and_load(f);
    assert_value(current(f, "Score"), 510);
}

static void a_reloaded_effect_follows_the_tags_that_it_now_grants(void **state) {
    fight *f = define(*state, "X: {duration: 9s}");
    apply(f, "X");
    define(f, "X: {duration: 9s, components: {target_tags: A}," ON_SCORE(
                  "magnitude: 5, when: 'has(target, A)'") "}");
    assert_value(current(f, "Score"), 5);
    save_and_load(f);
}

static void the_numbers_of_an_explanation_agree_with_each_other(void **state) {
    fight *f =
        define(*state,
               "X: {duration: 'target.Power', let: {p: target.Power}," ON_SCORE(
                   "magnitude: 'p', when: 'p < 5'") "}, Dot: {duration: 9s, period: 1s, let: {p: "
                                                    "target.Speed}, modifiers: [{attribute: Speed, "
                                                    "magnitude: '-p / 2'}]}");
    gt_active_effect active = apply(f, "X");
    apply(f, "Dot");
    set_base(f, HERO, "Power", 3);
    assert_explained(f, "Score",
                     "    p, which is 10\n    p = target.Power, which is 10\n"
                     "    when p < 5, which is 3 < 5\n    p = target.Power, which is 3\n");
    assert_explained(f, "Speed", "which is -250 / 2\n    p = target.Speed, which is 250\n");
    char text[256];
    gt_world_explain_effect(f->world, active, text, sizeof text);
    assert_contains(text, "its duration is 10s\n    target.Power, which would now be 3\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(modifiers_share_one_roll_and_see_the_state_from_before),
        FIGHT_TEST(a_check_may_use_let),
        FIGHT_TEST(a_tick_reads_the_source_as_captured_and_the_target_as_it_is),
        FIGHT_TEST(a_lasting_modifier_keeps_what_it_read_unless_it_follows),
        FIGHT_TEST(a_despawned_source_freezes_as_it_was_just_before),
        FIGHT_TEST(when_follows_on_a_lasting_modifier_and_guards_one_that_follows),
        FIGHT_TEST(a_follower_that_fails_keeps_its_value_also_through_a_save),
        FIGHT_TEST(what_would_follow_itself_or_a_roll_is_an_error),
        FIGHT_TEST(a_formula_with_stacks_keeps_its_rolls_and_values_as_they_change),
        FIGHT_TEST(times_are_worked_out_at_each_application),
        FIGHT_TEST(conditions_follow_both_sides_and_the_stacks),
        FIGHT_TEST(many_conditions_on_one_value_are_each_asked_only_a_few_times),
        FIGHT_TEST(only_the_strongest_of_a_group_counts_however_many_effects_there_are),
        FIGHT_TEST(a_reload_works_formulas_out_again_with_what_was_captured),
        FIGHT_TEST(a_reloaded_effect_follows_the_tags_that_it_now_grants),
        FIGHT_TEST(the_numbers_of_an_explanation_agree_with_each_other),
    };
    return TEST_RUN(tests, NULL, NULL);
}
