#include "trial.h"

#include <float.h>

#define START "effects fx.json\nspawn hero\n"

static const char effects[] =
    "{\"attributes\": {\"Health\": {\"base\": 50, \"max\": 80}, \"Power\": {\"base\": 3},"
    "  \"Damage\": {\"handler\": \"Hurt\"}},"
    " \"abilities\": {\"Dash\": {\"cooldown\": \"3s\"}},"
    " \"effects\": {"
    "  \"Hurt\": {\"modifiers\": [{\"attribute\": \"Health\", \"magnitude\": \"-amount\"}]},"
    "  \"Ask\": {\"modifiers\": [{\"attribute\": \"Health\", \"magnitude\": \"caller(Data)\"}]},"
    "  \"Burn\": {\"duration\": \"2s\", \"period\": \"1s\","
    "    \"modifiers\": [{\"attribute\": \"Health\", \"magnitude\": -2}]},"
    "  \"Rage\": {\"duration\": \"2s\", \"components\": {\"target_tags\": [\"Angry\"]},"
    "    \"modifiers\": [{\"attribute\": \"Power\", \"magnitude\": \"source.Health / 10\"}]}}}";

static void note(const gt_reading *reading, void *user) {
    test_text_add(user, "%u %s %s %s %g %lld\n", (unsigned)reading->line, reading->client,
                  reading->entity, reading->subject, reading->value,
                  reading->time_left == GT_TIME_NEVER ? -1 : (long long)reading->time_left);
}

static void note_explanation(const gt_reading *reading, void *user) {
    test_text_add(user, "%s", reading->explanation);
}

static const char *read_at(trial *t, gt_time elapsed, gt_reading_fn *read) {
    test_text_free(&t->text);
    t->error = (gt_error){.status = GT_OK};
    gt_scenario_read_at(t->scenario, elapsed, NULL, read, &t->text, &t->error);
    return test_text_get(&t->text);
}

static void a_moment_has_all_that_happened_up_to_it(void **state) {
    trial *t = *state;
    play(t, START "apply Burn to hero\nwait 1s\nset hero Power=4\nwait 5s");
    assert_string_equal(read_at(t, 999999, note),
                        "4  hero Health 48 -1\n4  hero Power 3 -1\n4  hero Burn 1 1000001\n");
    assert_string_equal(read_at(t, 1000000, note),
                        "6  hero Health 46 -1\n6  hero Power 4 -1\n6  hero Burn 1 1000000\n");
    assert_ok(t->error.status);
    assert_ok(gt_scenario_run(t->scenario, NULL));
    assert_int_equal(gt_scenario_end_time(t->scenario), 6000000);
}

static void a_reading_tells_its_modifiers_and_formulas_by_name(void **state) {
    play(*state, START "spawn orc\napply Rage to hero from orc\ngive Dash to hero\n"
                       "activate hero Dash\nwait 2s");
    const char *text = read_at(*state, 1000000, note_explanation);
    assert_contains(text, "add 5 by Rage #1 from orc\n    source.Health / 10, which is 50 / 10");
    assert_contains(read_at(*state, 1000000, note), "hero Dash 0 2000000\n7  hero Angry 1 -1\n");
}

static void a_load_does_not_set_the_moment_back(void **state) {
    play(*state, START "save s\nset hero Power=9\nwait 1s\nload s\nwait 1s for hero\nwait 1s");
    assert_contains(read_at(*state, 500000, note), "5  hero Power 9");
    assert_contains(read_at(*state, 1500000, note), "8  hero Power 3");
}

static void a_client_is_read_beside_the_server(void **state) {
    play(*state, START "client ann ping 200ms\nwait 1s\nset hero Power=9\nwait 1s");
    assert_string_equal(read_at(*state, 1050000, note), "6  hero Health 50 -1\n6  hero Power 9 -1\n"
                                                        "6 ann hero Health 50 -1\n"
                                                        "6 ann hero Power 3 -1\n");
}

static void a_run_that_fails_sooner_is_read_where_it_ends(void **state) {
    trial *t = *state;
    play(t, START "spawn orc\ndespawn orc\napply Ask to hero\nwait 1s");
    assert_string_equal(read_at(t, 500000, note), "5  hero Health 50 -1\n5  hero Power 3 -1\n");
    assert_int_equal(t->error.line, 5);
    assert_string_equal(read_at(t, -1, note), "");
    assert_int_equal(t->error.status, GT_ERROR_ARGUMENT);
}

static void a_change_has_its_maximum(void **state) {
    trial *t = *state;
    play(t, START "set hero Health=1\nset hero Power=1");
    assert_true(gt_scenario_entry(t->scenario, 1)->maximum == 80);
    assert_true(gt_scenario_entry(t->scenario, 2)->maximum == FLT_MAX);
}

static gt_status load_and_read(void *state, gt_error *error) {
    trial *t = state;
    gt_scenario *scenario = load(t, error);
    if (!scenario || gt_scenario_read_at(scenario, 1000, NULL, note, &t->text, error) != GT_OK) {
        test_text_free(&t->text);
    }
    gt_scenario_destroy(scenario);
    return *test_text_get(&t->text) ? GT_OK : error->status;
}

static void describe_readings(void *state, test_text *out) {
    test_text_add(out, "%s", test_text_get(&((trial *)state)->text));
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    trial t = {.effects = effects,
               .script = START "apply Rage to hero\ngive Dash to hero\nwait 1s"};
    test_sweep_run(&(test_sweep){&t, set_up_sweep, load_and_read, describe_readings, clear, true});
}

int main(void) {
    static trial shared = {.effects = effects};
#define TRIAL(test) cmocka_unit_test_prestate(test, &shared)
    const struct CMUnitTest tests[] = {TRIAL(a_moment_has_all_that_happened_up_to_it),
                                       TRIAL(a_reading_tells_its_modifiers_and_formulas_by_name),
                                       TRIAL(a_load_does_not_set_the_moment_back),
                                       TRIAL(a_client_is_read_beside_the_server),
                                       TRIAL(a_run_that_fails_sooner_is_read_where_it_ends),
                                       TRIAL(a_change_has_its_maximum),
                                       TRIAL(every_allocation_may_fail)};
    int status = TEST_RUN(tests, NULL, NULL);
    clear(&shared);
    return status;
}
