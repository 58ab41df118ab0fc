/* What happens to a value when its limit moves. */
#include "fight.h"

#define EFFECTS                                                                                    \
    "Curse: {duration: 1s, modifiers: [{attribute: MaxHealth, magnitude: -50}]},"                  \
    "Vigour: {duration: 1s, modifiers: [{attribute: MaxHealth, magnitude: 100}]},"                 \
    "Hit: {modifiers: [{attribute: Health, magnitude: -40}]}"

static fight *with_policy(fight *f, const char *policy) {
    char text[200];
    snprintf(text, sizeof text, "{attributes: {Health: {base: 100, min: 0, max: MaxHealth, %s}}}",
             policy);
    assert_ok(try_define(f, text));
    return define(f, EFFECTS);
}

static void a_hit_comes_off_what_is_shown_and_nothing_is_healed_for_free(void **state) {
    static const struct {
        const char *policy;
        float base_when_cursed;
        float afterwards;
    } cases[] = {{"", 50, 10},
                 {"on_limit_change: clamp", 50, 10},
                 {"on_limit_change: scale", 50, 20},
                 {"on_limit_change: keep", 100, 10}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        fight *f = with_policy(*state, cases[i].policy);
        apply(f, "Curse");
        assert_value(current(f, "Health"), 50);
        assert_value(base(f, "Health"), cases[i].base_when_cursed);
        apply(f, "Hit");
        assert_value(current(f, "Health"), 10);
        wait_ms(f, 1000);
        assert_value(current(f, "Health"), cases[i].afterwards);
        assert_ok(gt_world_despawn(f->world, HERO));
    }
}

static void keep_gives_the_value_back_when_a_passing_cap_ends(void **state) {
    fight *f = with_policy(*state, "on_limit_change: keep");
    apply(f, "Curse");
    wait_ms(f, 1000);
    assert_value(current(f, "Health"), 100);
}

static void a_limit_is_applied_when_the_batch_ends(void **state) {
    fight *f = with_policy(*state, "");
    gt_active_effect vigour = apply(f, "Vigour");
    set_base(f, HERO, "Health", 200);
    gt_world_begin_batch(f->world);
    assert_ok(gt_world_remove_effect(f->world, vigour));
    apply(f, "Vigour");
    assert_ok(gt_world_end_batch(f->world));
    assert_value(current(f, "Health"), 200);
}

static void the_size_of_a_step_changes_nothing(void **state) {
    fight *f =
        define(with_policy(*state, ""),
               "Later: {duration: 1500ms, components: {additional_effects: {on_end: Vigour}}}");
    for (int step = 100; step <= 2000; step *= 20) {
        apply(f, "Vigour");
        apply(f, "Later");
        set_base(f, HERO, "Health", 200);
        for (int time = 0; time < 2000; time += step) {
            wait_ms(f, step);
        }
        assert_value(current(f, "MaxHealth"), 200);
        assert_value(current(f, "Health"), 100);
        assert_ok(gt_world_despawn(f->world, HERO));
    }
}

static void scale_skips_a_base_written_in_the_same_change_and_an_old_maximum_of_zero(void **state) {
    fight *f = define(with_policy(*state, "on_limit_change: scale"),
                      "Grow: {modifiers: [{attribute: MaxHealth, magnitude: 100}, {attribute: "
                      "Health, magnitude: 5}]}");
    set_base(f, HERO, "Health", 30);
    apply(f, "Grow");
    assert_value(base(f, "Health"), 35);
    set_base(f, HERO, "MaxHealth", 400);
    assert_value(base(f, "Health"), 70);
    set_base(f, HERO, "MaxHealth", 0);
    set_base(f, HERO, "MaxHealth", 100);
    assert_value(base(f, "Health"), 0);
}

static void scale_needs_a_maximum_that_is_an_attribute(void **state) {
    fight *f = *state;
    assert_int_not_equal(try_define(f, "{attributes: {Mana: {max: 5, on_limit_change: scale}}}"),
                         GT_OK);
    assert_contains(f->s.error.message, "max");
}

static void a_minimum_that_rises_moves_the_base_too(void **state) {
    fight *f = *state;
    assert_ok(try_define(f, "{attributes: {Score: {base: 12, min: Power}}}"));
    set_base(f, HERO, "Power", 20);
    set_base(f, HERO, "Power", 0);
    assert_value(current(f, "Score"), 20);
}

static void a_scale_that_waits_is_in_a_save_and_outlasts_another_limit(void **state) {
    fight *f = *state;
    char save[1024];
    assert_ok(try_define(
        f,
        "{attributes: {Health: {base: 80, min: Score, max: MaxHealth, on_limit_change: scale}}}"));
    gt_world_begin_batch(f->world);
    set_base(f, HERO, "Score", 90);
    set_base(f, HERO, "Score", 0);
    set_base(f, HERO, "MaxHealth", 200);
    size_t size = gt_world_save(f->world, save, sizeof save, NULL);
    assert_ok(gt_world_end_batch(f->world));
    assert_value(current(f, "Health"), 160);
    assert_ok(gt_world_load(f->world, save, size, NULL, NULL));
    assert_value(current(f, "Health"), 160);
}

static void
a_base_at_its_start_does_not_scale_in_a_reload_whether_or_not_it_was_touched(void **state) {
    fight *f = *state;
    assert_ok(try_define(
        f, "{attributes: {Health: {base: 100, max: MaxHealth, on_limit_change: scale}}}"));
    assert_ok(gt_world_spawn_at(f->world, ORC));
    set_base(f, HERO, "MaxHealth", 100);
    assert_ok(try_define(f, "{attributes: {MaxHealth: {base: 200}}}"));
    assert_value(current(f, "Health"), value_of(f, ORC, "Health"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(a_hit_comes_off_what_is_shown_and_nothing_is_healed_for_free),
        FIGHT_TEST(keep_gives_the_value_back_when_a_passing_cap_ends),
        FIGHT_TEST(a_limit_is_applied_when_the_batch_ends),
        FIGHT_TEST(the_size_of_a_step_changes_nothing),
        FIGHT_TEST(scale_skips_a_base_written_in_the_same_change_and_an_old_maximum_of_zero),
        FIGHT_TEST(scale_needs_a_maximum_that_is_an_attribute),
        FIGHT_TEST(a_minimum_that_rises_moves_the_base_too),
        FIGHT_TEST(a_scale_that_waits_is_in_a_save_and_outlasts_another_limit),
        FIGHT_TEST(a_base_at_its_start_does_not_scale_in_a_reload_whether_or_not_it_was_touched),
    };
    return TEST_RUN(tests, NULL, NULL);
}
