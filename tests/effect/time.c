/* Ticks, expiry, and times as text. */
#include "fight.h"

#define SCORES "modifiers: [{attribute: Score, magnitude: 1}]"

static void no_tick_is_lost_at_any_step_size(void **state) {
    fight *f = define(*state, "X: {duration: 1s, period: 100ms, execute_on_apply: false," SCORES
                              "}, Y: {duration: 1s, period: 100ms," SCORES "}");
    static const int steps[] = {1, 16, 5000};
    for (size_t i = 0; i < 2 * TEST_COUNT(steps); i++) {
        set_base(f, HERO, "Score", 0);
        apply(f, i % 2 ? "Y" : "X");
        for (int passed = 0; passed < 5000; passed += steps[i / 2]) {
            wait_ms(f, steps[i / 2]);
        }
        assert_value(base(f, "Score"), i % 2 ? 11 : 10);
    }
}

static void an_event_at_the_end_of_a_step_runs_in_it(void **state) {
    fight *f =
        define(*state, "X: {duration: 700ms, period: 300ms, execute_on_apply: false," SCORES "}");
    gt_active_effect active = apply(f, "X");
    assert_ok(gt_world_advance(f->world, 299999));
    assert_value(base(f, "Score"), 0);
    assert_int_equal(info(f, active).next_tick, 1);
    assert_ok(gt_world_advance(f->world, 1));
    assert_value(base(f, "Score"), 1);
    wait_ms(f, 300);
    assert_int_equal(info(f, active).time_left, 100000);
    assert_int_equal(info(f, active).next_tick, GT_TIME_NEVER);
    wait_ms(f, 100);
    assert_value(base(f, "Score"), 2);
    assert_int_equal(stacks(f, "X"), 0);
    assert_int_equal(gt_world_time(f->world), 700000);
}

static void events_run_by_time_then_by_addition_and_a_tick_before_its_expiry(void **state) {
    fight *f = define(*state, "X: {duration: 2s, period: 2s}, Y: {duration: 2s, period: 1s}");
    apply_from(f, "X", ORC, ORC);
    apply(f, "Y");
    log_events(f);
    wait_ms(f, 9000);
    assert_log(f, "executed:Y executed:X expired:X executed:Y expired:Y");
}

static void ticks_while_off_are_skipped_and_the_policy_says_how_they_resume(void **state) {
    fight *f = *state;
    static const struct {
        const char *policy;
        float score;
        gt_time next;
    } cases[] = {{"", 0, 700000},
                 {"on_uninhibit: keep", 0, 700000},
                 {"on_uninhibit: restart", 0, 1000000},
                 {"on_uninhibit: execute", 1, 1000000}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        char text[300];
        snprintf(text, sizeof text,
                 "X: {duration: 9s, period: 1s, %s," SCORES
                 ", components: {target_tag_requirements: {ongoing: !A}}}",
                 cases[i].policy);
        add_tag(f, "A");
        gt_active_effect active = apply(define(f, text), "X");
        wait_ms(f, 2300);
        remove_tag(f, "A");
        assert_value(base(f, "Score"), cases[i].score);
        assert_int_equal(info(f, active).next_tick, cases[i].next);
        assert_int_equal(info(f, active).time_left, 6700000);
        assert_ok(gt_world_remove_effect(f->world, active));
    }
}

static void hear_nothing(const gt_effect_event *event, void *user) {
    (void)event;
    (void)user;
}

/* Ticks that nobody hears are run in batches, and the others one by one. */
static void a_listener_changes_no_outcome(void **state) {
    fight *f = define(
        *state, "X: {duration: 3s, period: 100ms," SCORES "},"
                "Y: {duration: 2050ms, period: 70ms, modifiers: [{attribute: Score, op: multiply,"
                "magnitude: 1.01}], components: {target_tag_requirements: {ongoing: !A}}},"
                "Z: {duration: infinite, period: 100ms, modifiers: [{attribute: Score, op: divide,"
                "magnitude: 1.02}, {attribute: MaxHealth, magnitude: -0.5}]}");
    static const char *const names[] = {"X", "Y", "Z", "X"};
    for (uint32_t i = 0; i < 400; i++) {
        apply_from(f, names[i % 4], i * 7 % 23, ORC);
        wait_ms(f, (int)(i % 3));
    }
    add_tag(f, "A");
    gt_snapshot *start = gt_snapshot_create(gt_world_registry(f->world), NULL);
    assert_ok(gt_world_snapshot(f->world, start, NULL));
    uint64_t hashes[8];
    for (size_t i = 0; i < TEST_COUNT(hashes); i++) {
        wait_ms(f, 450);
        hashes[i] = gt_world_hash(f->world);
    }
    assert_ok(gt_world_restore(f->world, start));
    gt_world_listen_effects(f->world, GT_ENTITY_ANY, NULL, hear_nothing, NULL, NULL);
    for (size_t i = 0; i < TEST_COUNT(hashes); i++) {
        wait_ms(f, 450);
        assert_int_equal(gt_world_hash(f->world), hashes[i]);
    }
    gt_snapshot_destroy(start);
}

static bool try_to_advance(fight *f, const char *name, const gt_hook *hook) {
    (void)name;
    f->count += gt_world_advance(hook->world, 1) == GT_ERROR_REFUSED;
    return true;
}

static void the_clock_only_goes_forward_from_outside_and_within_its_limit(void **state) {
    fight *f = define(*state, "X: {duration: infinite, components: {a: {}}}");
    f->probe = try_to_advance;
    gt_active_effect active = apply(f, "X");
    assert_int_equal(f->count, 3);
    assert_int_equal(gt_world_advance(f->world, -1), GT_ERROR_ARGUMENT);
    assert_ok(gt_world_advance(f->world, GT_MAX_TIME));
    assert_int_equal(gt_world_advance(f->world, 1), GT_ERROR_LIMIT);
    assert_int_equal(info(f, active).time_left, GT_TIME_NEVER);
}

static void times_read_and_write_exactly(void **state) {
    fight *f = *state;
    static const struct {
        const char *text;
        gt_time time;
    } good[] = {{"0s", 0},
                {"20us", 20},
                {"1.001ms", 1001},
                {"100ms", 100000},
                {"1.5s", 1500000},
                {"1.000001s", 1000001},
                {"1152921504606.846976s", GT_MAX_TIME}};
    gt_time time = 0;
    char text[32];
    for (size_t i = 0; i < TEST_COUNT(good); i++) {
        assert_ok(gt_time_parse(&time, good[i].text, NULL));
        assert_int_equal(time, good[i].time);
        gt_time_to_text(time, text, sizeof text);
        assert_string_equal(text, good[i].text);
    }
    gt_time_to_text(GT_TIME_NEVER, text, sizeof text);
    assert_string_equal(text, "infinite");
    static const char *const bad[] = {NULL,     "",     "s",  ".s",    "5",         "-1s",
                                      "1.2.3s", "1e3s", "2m", "0.5us", "1.0000001s"};
    for (size_t i = 0; i < TEST_COUNT(bad); i++) {
        gt_time_parse(&time, bad[i], &f->s.error);
        assert_error(&f->s.error, GT_ERROR_SYNTAX, "is not a time");
    }
    assert_int_equal(gt_time_parse(&time, "1152921504606846977us", NULL), GT_ERROR_LIMIT);
    assert_int_equal(gt_time_parse(&time, "99999999999999999999999999s", NULL), GT_ERROR_LIMIT);
    assert_int_equal(time, GT_MAX_TIME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(no_tick_is_lost_at_any_step_size),
        FIGHT_TEST(an_event_at_the_end_of_a_step_runs_in_it),
        FIGHT_TEST(events_run_by_time_then_by_addition_and_a_tick_before_its_expiry),
        FIGHT_TEST(ticks_while_off_are_skipped_and_the_policy_says_how_they_resume),
        FIGHT_TEST(a_listener_changes_no_outcome),
        FIGHT_TEST(the_clock_only_goes_forward_from_outside_and_within_its_limit),
        FIGHT_TEST(times_read_and_write_exactly),
    };
    return TEST_RUN(tests, NULL, NULL);
}
