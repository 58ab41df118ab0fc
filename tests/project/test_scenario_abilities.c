/* The lines of a scenario that are about abilities, and their entries. */
#include "trial.h"

#include <gametags/ability.h>

#define START "effects fx.json\nspawn hero\nspawn orc\n"

static const char effects[] =
    "{\"attributes\": {\"Health\": {\"base\": 100}, \"Mana\": {\"base\": 50}, \"Charges\": {}},"
    " \"effects\": {"
    "  \"Hit\": {\"modifiers\": [{\"attribute\": \"Health\", \"magnitude\": \"-10 * level\"}]},"
    "  \"Boots\": {\"duration\": \"infinite\", \"components\": {\"grant_abilities\": [\"Hold\"]}}},"
    " \"abilities\": {"
    "  \"Bolt\": {\"cost\": {\"Mana\": 30}, \"cooldown\": \"2s\", \"target_requires\": \"!Dead\","
    "    \"steps\": [{\"wait\": \"1s\"}, {\"apply\": \"Hit\"}]},"
    "  \"Sap\": {\"cooldown\": \"2 / target.Charges\"},"
    "  \"Hold\": {\"steps\": [{\"wait\": \"infinite\", \"until\": \"release\"}]},"
    "  \"Ping\": {\"trigger\": {\"event\": \"Ping\"}, \"again\": \"parallel\","
    "    \"steps\": [{\"send\": \"Ping\", \"to\": \"source\"}]}}}";

static void a_cast_is_told_from_its_cost_to_its_next_charge(void **state) {
    assert_string_equal(
        play(*state, START "give Bolt to hero level 2\nactivate hero Bolt at orc\nwait 2s\n"
                           "take Bolt from hero"),
        "0 hero spawned \n0 orc spawned \n0 hero given Bolt: level 2\n"
        "0 hero changed Mana: 50 -> 20\n0 hero committed Bolt\n"
        "0 hero started Bolt: at orc, level 2\n"
        "1000 orc applied Hit: by Bolt, from hero, level 2\n1000 orc changed Health: 100 -> 80\n"
        "1000 hero ended Bolt\n2000 hero recharged Bolt\n2000 hero taken Bolt\n");
}

static void entries_name_the_ability_that_caused_them(void **state) {
    trial *t = *state;
    play(t, START "give Bolt to hero\nactivate hero Bolt at orc\nwait 1s\napply Hit to hero");
    test_text found = {0};
    for (size_t i = 0; i < gt_scenario_entry_count(t->scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(t->scenario, i);
        if (entry->kind == GT_TIMELINE_CHANGED || entry->kind == GT_TIMELINE_APPLIED) {
            test_text_add(&found, "%s<%s> ", entry->subject, entry->ability);
        }
    }
    assert_string_equal(test_text_get(&found), "Mana<Bolt> Hit<Bolt> Health<Bolt> Hit<> Health<> ");
    test_text_free(&found);
}

static void a_refusal_is_an_entry_with_all_its_reasons(void **state) {
    trial *t = *state;
    assert_contains(play(t, START "give Bolt to hero\nactivate hero Bolt at orc\nadd orc Dead\n"
                                  "activate hero Bolt at orc"),
                    "0 hero refused Bolt: running,cooldown,cost,target: ");
    assert_int_equal(t->error.status, GT_OK);
    assert_int_equal(
        gt_scenario_entry(t->scenario, gt_scenario_entry_count(t->scenario) - 1)->refusals,
        GT_REFUSAL_RUNNING | GT_REFUSAL_COOLDOWN | GT_REFUSAL_COST | GT_REFUSAL_TARGET);
}

static void lists_may_have_spaces_quotes_and_the_despawned(void **state) {
    assert_passes(*state, START "spawn \"a, b\"\nspawn imp\ndespawn imp\nGIVE bolt TO hero\n"
                                "activate hero Bolt at imp,orc , \"a, b\"\nwait 1s\n"
                                "expect orc Health 90\nexpect \"a, b\" Health 90\n"
                                "expect hero cannot Bolt COST, cooldown at orc\n"
                                "expect hero cannot Bolt at orc\nexpect hero cannot Bolt\n"
                                "expect hero Charges 0\nexpect hero charges Bolt < 1");
}

static void charges_can_be_checked_when_the_cooldown_needs_a_target(void **state) {
    assert_passes(*state, START "set orc Charges=4\ngive Sap to hero\nactivate hero Sap at orc\n"
                                "expect hero charges Sap 0\nexpect hero cooldown Sap 500ms");
}

static void releasing_and_cancelling_need_a_run(void **state) {
    const char *timeline =
        play(*state, START "apply Boots to hero\nrelease hero Hold\nactivate hero Hold\n"
                           "release hero Hold\nactivate hero Hold\ncancel hero Hold\n"
                           "cancel hero Hold\ntake Hold from hero\ngive Hold to hero level 3");
    assert_contains(timeline, "0 hero released Hold\n0 hero ended Hold\n");
    assert_contains(timeline, "0 hero cancelled Hold");
    assert_contains(timeline,
                    "0 hero ignored Hold: it is not running\n"
                    "0 hero ignored Hold: it was not given, or an effect still grants it\n"
                    "0 hero given Hold: again, level 3\n");
}

static void a_false_expect_of_each_kind_says_what_it_found(void **state) {
    static const char *const cases[][2] = {
        {"can Bolt at orc", "is refused for running,cooldown,cost: "},
        {"cannot Bolt blocked,cost at orc",
         "is refused for running,cooldown,cost, expected cost,blocked: "},
        {"running Bolt 0", "run count is 1, expected 0\n"},
        {"started Bolt > 1", "times started is 1, expected > 1\n"},
        {"charges Bolt 1", "charge count is 0, expected 1\n"},
        {"cooldown Bolt 0s", "cooldown is 2s, expected 0s\n"},
        {"cannot Hold", "can start, expected a refusal\n"}};
    trial *t = *state;
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        char script[256];
        snprintf(script, sizeof script,
                 START "give Bolt to hero\ngive Hold to hero\nactivate hero Bolt at orc\n"
                       "expect hero %s",
                 cases[i][0]);
        assert_contains(play(t, script), cases[i][1]);
        const gt_timeline_entry *last =
            gt_scenario_entry(t->scenario, gt_scenario_entry_count(t->scenario) - 1);
        assert_int_equal(last->kind, GT_TIMELINE_FAILED);
        assert_contains(last->explanation, last->ability);
    }
}

static void a_load_continues_runs_and_keeps_the_count_of_starts(void **state) {
    trial *t = *state;
    assert_passes(t, START "give Bolt to hero\nsave before\nactivate hero Bolt at orc\nwait 400ms\n"
                           "save during\nload before\nexpect hero started Bolt 1\n"
                           "expect hero running Bolt 0\nload during\nwait 600ms\n"
                           "expect orc Health 90\nexpect hero cooldown Bolt 1s");
    assert_contains(test_text_get(&t->text), "400 hero continued Bolt: at orc, waits 600ms more\n");
}

static void a_wrong_line_gives_its_place_and_cause(void **state) {
    static const char *const cases[][2] = {
        {"give Bolx to hero", "4:6: unknown ability \"Bolx\"; did you mean \"Bolt\"?"},
        {"give Bolt hero", "4:11: expected \"to\""},
        {"activate hero Bolt at", "4:22: a name is missing"},
        {"activate hero Bolt at orc,", "4:27: a name is missing"},
        {"activate hero Bolt at orc,herp", "4:27: unknown entity \"herp\"; did you mean \"hero\"?"},
        {"activate hero Bolt orc", "4:20: \"orc\" does not belong here"},
        {"expect hero cannot Bolt cost,coldown",
         "4:30: unknown reason \"coldown\"; did you mean \"cooldown\"?"},
        {"expect hero cannot Bolt xyzzy", "write: not_given, running,"},
        {"expect hero runing Bolt 1", "did you mean \"running\"?"},
        {"despawn orc\nactivate orc Bolt", "5:10: \"orc\" was despawned"}};
    assert_wrong_lines(*state, START, cases, TEST_COUNT(cases));
}

static void an_endless_trigger_ends_the_run_and_is_named(void **state) {
    trial *t = *state;
    play(t, START "give Ping to hero\nsend Ping to hero");
    assert_int_equal(t->error.status, GT_ERROR_LOOP);
    assert_contains(t->error.message, "a.sim:5:1: ");
    assert_contains(t->error.message, "Ping");
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    sweep_trial(&(trial){.effects = effects,
                         .script = START "give Bolt to hero\nactivate hero Bolt at orc,hero\n"
                                         "save s\nrelease hero Bolt\nwait 1s\nload s\n"
                                         "expect hero can Bolt\nexpect hero running Bolt 1"});
}

int main(void) {
    static trial shared = {.effects = effects};
#define TRIAL(test) cmocka_unit_test_prestate(test, &shared)
    const struct CMUnitTest tests[] = {
        TRIAL(a_cast_is_told_from_its_cost_to_its_next_charge),
        TRIAL(entries_name_the_ability_that_caused_them),
        TRIAL(a_refusal_is_an_entry_with_all_its_reasons),
        TRIAL(lists_may_have_spaces_quotes_and_the_despawned),
        TRIAL(charges_can_be_checked_when_the_cooldown_needs_a_target),
        TRIAL(releasing_and_cancelling_need_a_run),
        TRIAL(a_false_expect_of_each_kind_says_what_it_found),
        TRIAL(a_load_continues_runs_and_keeps_the_count_of_starts),
        TRIAL(a_wrong_line_gives_its_place_and_cause),
        TRIAL(an_endless_trigger_ends_the_run_and_is_named),
        TRIAL(every_allocation_may_fail)};
    int status = TEST_RUN(tests, NULL, NULL);
    clear(&shared);
    return status;
}
