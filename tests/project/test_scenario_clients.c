/* The lines of a scenario that are about clients, and their entries. */
#include "trial.h"

#include <gametags/ability.h>

#define START "effects fx.json\nspawn hero as Hero\nspawn orc as Hero\n"

static const char effects[] =
    "{\"attributes\": {\"Health\": {\"base\": 100},"
    "                  \"Mana\": {\"base\": 50, \"replicate\": \"owner\"}},"
    " \"archetypes\": {\"Hero\": {\"abilities\": [\"Dash\", \"Pray\"]}},"
    " \"abilities\": {"
    "  \"Dash\": {\"cost\": {\"Mana\": 30}, \"cooldown\": \"2s\"},"
    "  \"Pray\": {\"net\": \"confirmed\","
    "    \"steps\": [{\"wait\": \"infinite\", \"until\": \"release\"}]}}}";

/* The first of a kind that a client heard, or with empty text the server. */
static const gt_timeline_entry *first(const trial *t, const char *client, gt_timeline_kind kind) {
    const gt_timeline_entry *entry = NULL;
    for (size_t i = 0; (entry = gt_scenario_entry(t->scenario, i)) != NULL; i++) {
        if (entry->kind == kind && strcmp(entry->client, client) == 0) {
            break;
        }
    }
    assert_non_null(entry);
    return entry;
}

static void an_input_starts_at_once_and_on_the_server_after_the_trip(void **state) {
    trial *t = *state;
    assert_passes(t, START "client alice owns hero ping 200ms\nwait 1s\n"
                           "on alice activate hero Dash\non alice expect hero Mana 20\n"
                           "expect hero Mana 50\nwait 1s\nexpect hero Mana 20\n"
                           "on alice expect hero started Dash 1");
    assert_int_equal(first(t, "alice", GT_TIMELINE_STARTED)->time, 1000000);
    assert_in_range(first(t, "", GT_TIMELINE_STARTED)->time, 1100000, 1200000);
    for (size_t i = 1; i < gt_scenario_entry_count(t->scenario); i++) {
        assert_true(gt_scenario_entry(t->scenario, i - 1)->time <=
                    gt_scenario_entry(t->scenario, i)->time);
    }
}

static void a_rejection_is_an_entry_of_the_client_with_its_reasons(void **state) {
    trial *t = *state;
    assert_passes(t, START "client alice owns hero ping 100ms\nwait 1s\nset hero Mana=5\n"
                           "on alice activate hero Dash\nwait 1s\non alice expect hero Mana 5");
    const gt_timeline_entry *entry = first(t, "alice", GT_TIMELINE_REJECTED);
    assert_int_equal(entry->refusals, GT_REFUSAL_COST);
    assert_string_equal(entry->ability, "Dash");
    assert_contains(test_text_get(&t->text), " hero rejected Dash: cost\n");
}

static void each_client_sees_and_acts_for_its_own(void **state) {
    assert_passes(*state, START "set hero Mana=40 Health=7\nset orc Mana=45\n"
                                "client alice owns hero\nCLIENT bob OWNS orc , hero\nclient eve\n"
                                "wait 200ms\non alice expect hero Mana 40\n"
                                "on alice expect orc Mana 50\non bob expect orc Mana 45\n"
                                "on bob expect hero Mana 40\non eve expect hero Mana 50\n"
                                "on eve expect hero Health 7\n"
                                "on alice expect orc cannot Dash not_allowed");
}

static void an_entity_that_is_spawned_again_is_owned_again(void **state) {
    assert_passes(*state, START "despawn orc\nclient alice owns hero,orc\nwait 200ms\n"
                                "despawn hero\nspawn hero as Hero\nspawn orc as Hero\nwait 200ms\n"
                                "on alice activate hero Dash\non alice activate orc Dash\n"
                                "wait 200ms\nexpect hero started Dash 1\n"
                                "expect orc started Dash 1");
}

static void a_client_tells_of_each_life_when_it_hears_of_it(void **state) {
    trial *t = *state;
    assert_passes(t, "effects fx.json\nspawn orc\nadd orc Old\nclient alice ping 200ms\nwait 1s\n"
                     "despawn orc\nspawn orc Health=7\nadd orc New\nwait 1s\ndespawn orc\nwait 1s\n"
                     "spawn orc\nwait 1s\non alice expect orc Health 100");
    test_text_free(&t->text);
    const gt_timeline_entry *entry = NULL;
    for (size_t i = 0; (entry = gt_scenario_entry(t->scenario, i)) != NULL; i++) {
        if (*entry->client) {
            test_text_add(&t->text, "%d %s, ", (int)(entry->time / 100000),
                          gt_timeline_kind_text(entry->kind));
        }
    }
    assert_string_equal(test_text_get(&t->text),
                        "1 spawned, 1 gained, 11 despawned, 11 lost, 11 spawned, 11 gained, "
                        "11 changed, 21 despawned, 21 lost, 31 spawned, 40 passed, ");
}

static void each_client_numbers_its_instances_with_few_digits(void **state) {
    trial *t = *state;
    assert_passes(t, START "client alice owns hero\nclient bob owns orc\nwait 1s\n"
                           "on alice activate hero Dash\non bob activate orc Dash\nwait 1s\n"
                           "expect orc started Dash 1");
    assert_int_equal(first(t, "alice", GT_TIMELINE_STARTED)->instance, 1000000001);
    assert_int_equal(first(t, "alice", GT_TIMELINE_ENDED)->instance, 1000000001);
    assert_int_equal(first(t, "bob", GT_TIMELINE_STARTED)->instance, 2000000001);
}

static void a_release_is_sent_before_the_start_is_confirmed(void **state) {
    assert_passes(*state, START "client alice owns hero ping 100ms\nwait 1s\n"
                                "on alice activate hero Pray\non alice expect hero running Pray 0\n"
                                "on alice release hero Pray\nwait 1s\nexpect hero started Pray 1\n"
                                "expect hero running Pray 0");
}

static void with_total_loss_nothing_arrives(void **state) {
    assert_passes(*state, START "set hero Health=7\nclient alice loss 100%\nclient bob loss 0 %\n"
                                "wait 1s\non alice expect hero Health 100\n"
                                "on bob expect hero Health 7");
}

static gt_time arrival(trial *t, int seed, const char *step) {
    char script[256];
    snprintf(script, sizeof script,
             START "seed %d\nclient alice loss 50%% jitter 300ms\nwait 2s\nset hero Health=7\n"
                   "wait 2s %s\non alice expect hero Health 7",
             seed, step);
    assert_passes(t, script);
    return first(t, "alice", GT_TIMELINE_CHANGED)->time;
}

static void the_seed_decides_loss_and_jitter_and_the_step_does_not(void **state) {
    gt_time time = arrival(*state, 1, "");
    assert_int_equal(arrival(*state, 1, "step 7ms"), time);
    bool differs = false;
    for (int seed = 2; seed < 6; seed++) {
        differs = differs || arrival(*state, seed, "") != time;
    }
    assert_true(differs);
}

static void a_wrong_line_gives_its_place_and_cause(void **state) {
    static const char *const cases[][2] = {
        {"client a\nclient A", "5:8: \"a\" is a client already"},
        {"client a owns heor", "4:15: unknown entity \"heor\"; did you mean \"hero\"?"},
        {"client a ping 1s ping 2s", "4:18: \"ping\" is given twice"},
        {"client a jitter 11s", "4:17: the limit is 10s"},
        {"client a loss 20", "4:15: a loss is from 0% to 100%, with the sign"},
        {"client a loss 101%", "4:15: a loss is from 0% to 100%"},
        {"client a loss %", "4:15: a loss is from 0% to 100%"},
        {"repeat 2\nclient a\nend", "5:1: a client joins once"},
        {"client alice\non alcie expect hero Mana 1", "5:4: unknown client \"alcie\"; did you"},
        {"client a\non a set hero Mana=1", "5:6: a client can only activate, release, cancel or"},
        {"client a\non a on a cancel hero Dash", "5:6: a client can only"},
        {"client a\non a", "a command"},
        {"client a\nsave s\nload s", "6:1: a scenario cannot have both a client and \"load\""},
        {"wait 1s for hero\nclient a", "5:1: a scenario cannot have both a client and \"wait"},
        {"client a\nwait 1s for hero", "5:9: a scenario cannot have both"},
        {"client a\nwait 1000s", "wait less, or have fewer clients"}};
    assert_wrong_lines(*state, START, cases, TEST_COUNT(cases));
}

static void describe_passes(void *state, test_text *out) {
    const gt_scenario *scenario = ((trial *)state)->scenario;
    test_text_add(out, "%d",
                  scenario ? (int)gt_scenario_entry_count_of(scenario, GT_TIMELINE_PASSED) : 0);
}

/* An input that the server has no memory for comes again, so the outcome stays but its time moves.
 */
static void every_allocation_may_fail(void **state) {
    (void)state;
    trial t = {.effects = effects,
               .script = START "client alice owns hero ping 20ms\nwait 100ms\n"
                               "on alice activate hero Dash\nwait 100ms\n"
                               "on alice expect hero Mana 20\nexpect hero started Dash 1"};
    test_sweep_run(&(test_sweep){&t, set_up_sweep, load_and_run, describe_passes, clear, true});
}

int main(void) {
    static trial shared = {.effects = effects};
#define TRIAL(test) cmocka_unit_test_prestate(test, &shared)
    const struct CMUnitTest tests[] = {
        TRIAL(an_input_starts_at_once_and_on_the_server_after_the_trip),
        TRIAL(a_rejection_is_an_entry_of_the_client_with_its_reasons),
        TRIAL(each_client_sees_and_acts_for_its_own),
        TRIAL(an_entity_that_is_spawned_again_is_owned_again),
        TRIAL(a_client_tells_of_each_life_when_it_hears_of_it),
        TRIAL(each_client_numbers_its_instances_with_few_digits),
        TRIAL(a_release_is_sent_before_the_start_is_confirmed),
        TRIAL(with_total_loss_nothing_arrives),
        TRIAL(the_seed_decides_loss_and_jitter_and_the_step_does_not),
        TRIAL(a_wrong_line_gives_its_place_and_cause),
        TRIAL(every_allocation_may_fail)};
    int status = TEST_RUN(tests, NULL, NULL);
    clear(&shared);
    return status;
}
