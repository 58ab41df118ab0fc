/* Stacking, expiry and overflow policies. */
#include "fight.h"

/* X lasts 5 s and scores at each second. Burst adds 1 to Power. */
static fight *stacking(fight *f, const char *policy) {
    char text[400];
    snprintf(text, sizeof text,
             "Burst: {modifiers: [{attribute: Power, magnitude: 1}]},"
             "X: {duration: 5s, period: 1s, execute_on_apply: false, stacking: {%s}, modifiers: "
             "[{attribute: Score, magnitude: 1}], components: {target_tags: A}}",
             policy);
    return define(f, text);
}

static void without_stacking_each_application_is_an_instance(void **state) {
    fight *f = define(*state, "X: {duration: 1s, components: {target_tags: A}}");
    gt_active_effect first = apply(f, "X");
    assert_true(apply(f, "X").id > first.id);
    assert_int_equal(stacks(f, "X"), 2);
    assert_int_equal(count(f, "A"), 2);
}

static void a_stack_takes_the_application_that_keep_names_and_grants_once(void **state) {
    static const struct {
        const char *policy;
        float levels[3]; /* from the hero, the orc and the elf, whose Power is 10, 3 and 4 */
        gt_entity source;
        float score;
    } cases[] = {{"", {1, 9, 2}, ELF, 12},
                 {"keep: latest", {9, 9, 1}, ELF, 12},
                 {"keep: first", {1, 9, 2}, HERO, 30},
                 {"keep: highest", {1, 9, 2}, ORC, 9},
                 {"keep: highest", {1, 9, 9}, ELF, 12}};
    fight *f = *state;
    set_base(f, ORC, "Power", 3);
    set_base(f, ELF, "Power", 4);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "X: {duration: 1s, stacking: {%s}, modifiers: [{attribute: Score, magnitude: "
                 "{attribute: Power}}], components: {target_tags: A}}",
                 cases[i].policy);
        define(f, text);
        for (gt_entity source = HERO; source <= ELF; source++) {
            wait_ms(f, 100);
            assert_ok(try_apply(f, "X", HERO, source,
                                &GT_DESC(gt_apply_desc, .level = cases[i].levels[source])));
        }
        gt_effect_info stack = info(f, f->last.active);
        assert_int_equal(stack.stacks, 3);
        assert_int_equal(stack.time_left, 1000000);
        assert_int_equal(stack.source, cases[i].source);
        assert_value(stack.level, cases[i].levels[cases[i].source]);
        assert_value(current(f, "Score"), cases[i].score);
        assert_int_equal(count(f, "A"), 1);
        assert_ok(gt_world_remove_effect(f->world, stack.active));
    }
}

static void a_recast_ticks_with_its_own_callers_values(void **state) {
    fight *f = define(
        *state, "X: {duration: 5s, period: 1s, execute_on_apply: false, stacking: {limit: 1}, "
                "modifiers: [{attribute: Score, magnitude: {set_by_caller: Data.Damage}}]}");
    for (int i = 1; i <= 2; i++) {
        gt_caller_value value = {tag(&f->s, "Data.Damage"), (float)i * 10};
        assert_ok(try_apply(f, "X", HERO, ORC,
                            &GT_DESC(gt_apply_desc, .values = &value, .value_count = 1)));
        wait_ms(f, 1000);
    }
    assert_value(base(f, "Score"), 30);
}

static void a_poison_that_is_reapplied_faster_than_its_period_still_ticks(void **state) {
    fight *f = stacking(*state, "limit: 1");
    for (int i = 0; i < 20; i++) {
        apply(f, "X");
        wait_ms(f, 500);
    }
    assert_value(base(f, "Score"), 10);
}

static void by_source_there_is_one_stack_for_each(void **state) {
    fight *f = stacking(*state, "by: source, limit: 2");
    gt_active_effect orcs = apply_from(f, "X", HERO, ORC);
    for (int i = 0; i < 3; i++) {
        apply_from(f, "X", HERO, ELF);
    }
    assert_int_equal(info(f, orcs).stacks, 1);
    assert_int_equal(stacks(f, "X"), 3);
    assert_int_equal(count(f, "A"), 2);
}

static void reapplying_treats_duration_and_period_by_policy_and_does_not_execute(void **state) {
    static const struct {
        const char *policy;
        gt_time left_ms;
        gt_time next_ms;
    } cases[] = {{"", 5000, 700},
                 {"duration: refresh, period: restart", 5000, 1000},
                 {"duration: keep", 4700, 700},
                 {"duration: extend", 9700, 700},
                 {"period: keep", 5000, 700},
                 {"limit: 1", 5000, 700},
                 {"limit: 1, overflow: {deny: true}", 4700, 700}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        fight *f = stacking(*state, cases[i].policy);
        gt_active_effect active = apply(f, "X");
        wait_ms(f, 300);
        assert_ok(try_apply(f, "X", HERO, HERO, NULL));
        assert_int_equal(info(f, active).time_left, cases[i].left_ms * 1000);
        assert_int_equal(info(f, active).next_tick, cases[i].next_ms * 1000);
        assert_value(base(f, "Score"), 0);
        assert_ok(gt_world_remove_effect(f->world, active));
    }
}

static void expiry_takes_all_stacks_or_one_or_none(void **state) {
    static const struct {
        const char *policy;
        uint32_t stacks[3];
        float score;
    } cases[] = {
        {"", {0, 0, 0}, 15}, {"expiry: one", {2, 1, 0}, 30}, {"expiry: refresh", {3, 3, 3}, 45}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        fight *f = stacking(*state, cases[i].policy);
        set_base(f, HERO, "Score", 0);
        for (int n = 0; n < 3; n++) {
            apply(f, "X");
        }
        for (size_t n = 0; n < 3; n++) {
            wait_ms(f, 5000);
            assert_int_equal(stacks(f, "X"), cases[i].stacks[n]);
        }
        assert_value(base(f, "Score"), cases[i].score);
    }
}

static void overflow_applies_its_effects_whether_or_not_it_denies_or_clears(void **state) {
    static const struct {
        const char *policy;
        gt_outcome outcome;
        uint32_t stacks;
    } cases[] = {{"limit: 2, overflow: {apply: [Burst]}", GT_APPLIED, 2},
                 {"limit: 2, overflow: {apply: [Burst], deny: true}", GT_REFUSED_STACK_FULL, 2},
                 {"limit: 2, overflow: {apply: [Burst], deny: true, clear: true}",
                  GT_REFUSED_STACK_FULL, 0}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        fight *f = stacking(*state, cases[i].policy);
        apply(f, "X");
        apply(f, "X");
        assert_value(base(f, "Power"), 10);
        assert_ok(try_apply(f, "X", HERO, HERO, NULL));
        assert_int_equal(f->last.outcome, cases[i].outcome);
        assert_int_equal(stacks(f, "X"), cases[i].stacks);
        assert_value(base(f, "Power"), 11);
        assert_ok(gt_world_despawn(f->world, HERO));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(without_stacking_each_application_is_an_instance),
        FIGHT_TEST(a_stack_takes_the_application_that_keep_names_and_grants_once),
        FIGHT_TEST(a_recast_ticks_with_its_own_callers_values),
        FIGHT_TEST(a_poison_that_is_reapplied_faster_than_its_period_still_ticks),
        FIGHT_TEST(by_source_there_is_one_stack_for_each),
        FIGHT_TEST(reapplying_treats_duration_and_period_by_policy_and_does_not_execute),
        FIGHT_TEST(expiry_takes_all_stacks_or_one_or_none),
        FIGHT_TEST(overflow_applies_its_effects_whether_or_not_it_denies_or_clears),
    };
    return TEST_RUN(tests, NULL, NULL);
}
