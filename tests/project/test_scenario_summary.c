/* The totals and uptimes of one run. */
#include "balance_effects.h"
#include "support/random.h"

static const char *summary_of(trial *t, const char *script) {
    play(t, script);
    assert_string_equal(t->error.message, "");
    test_text_free(&t->text);
    for (size_t i = 0; gt_scenario_total(t->scenario, i); i++) {
        const gt_attribute_total *total = gt_scenario_total(t->scenario, i);
        test_text_add(&t->text, "%s %s %g..%g\n", total->entity, total->attribute, total->start,
                      total->end);
        for (size_t at = 0; gt_scenario_part(t->scenario, i, at); at++) {
            const gt_change_part *part = gt_scenario_part(t->scenario, i, at);
            test_text_add(&t->text, " %s %s/%s/%s x%u +%g -%g\n",
                          gt_change_cause_text(part->credit.cause), part->credit.effect,
                          part->credit.ability, part->credit.source, (unsigned)part->count,
                          part->gained, part->lost);
        }
    }
    return test_text_get(&t->text);
}

static void a_handlers_change_goes_to_its_effect_and_ability(void **state) {
    assert_string_equal(summary_of(*state, START "activate mage Bolt at orc\nwait 1s\n"
                                                 "apply Hit to orc level 2"),
                        "mage Mana 40..35\n cost /Bolt/mage x1 +0 -5\n"
                        "orc Health 100..70\n executed Hit//orc x1 +0 -20\n"
                        " executed Hit/Bolt/mage x1 +0 -10\n");
}

static void changes_stay_with_a_source_that_is_gone(void **state) {
    assert_string_equal(
        summary_of(*state, START "apply Burn to orc from mage\nwait 100ms\ndespawn mage\nwait 1s"),
        "orc Health 100..85\n executed Burn//mage x5 +0 -15\n");
    assert_string_equal(
        summary_of(*state, START "prepare Hit as trap from mage\ndespawn mage\n"
                                 "apply trap to orc\napply Burn to orc from mage\nwait 100ms"),
        "orc Health 100..87\n executed Hit//mage x1 +0 -10\n executed Burn//mage x1 +0 -3\n");
}

static void each_modifier_takes_back_what_it_gave(void **state) {
    assert_string_equal(summary_of(*state, START "apply Haste to orc from mage\napply Slow to orc\n"
                                                 "apply Slow to orc from mage\nadd orc Wet\n"
                                                 "remove orc Wet\nwait 1s"),
                        "orc Speed 10..10\n modifier Haste//mage x4 +8 -8\n"
                        " modifier Slow//orc x3 +2 -2\n");
}

static void modifiers_that_overlap_take_back_what_they_gave(void **state) {
    assert_string_equal(summary_of(*state, START "apply Mud to orc\napply Frost to orc\nwait 1s"),
                        "orc Speed 10..10\n modifier Mud//orc x2 +5 -5\n"
                        " modifier Frost//orc x2 +2.5 -2.5\n");
    assert_string_equal(
        summary_of(*state, START "apply Frost to orc\nwait 400ms\napply Mud to orc\nwait 1s"),
        "orc Speed 10..10\n modifier Mud//orc x2 +2.5 -2.5\n"
        " modifier Frost//orc x2 +2.5 -2.5\n");
    assert_string_equal(
        summary_of(*state, START "apply Mud to orc\napply Haste to orc\nwait 300ms"),
        "orc Speed 10..14\n modifier Mud//orc x2 +5 -5\n"
        " modifier Haste//orc x2 +4 -0\n");
}

static void a_modifier_keeps_its_last_step_if_the_base_moved_under_it(void **state) {
    assert_string_equal(
        summary_of(*state,
                   START "apply Haste to orc\napply Mud to orc\nset orc Speed=20\nwait 300ms"),
        "orc Speed 10..24\n modifier Mud//orc x2 +12 -7\n set // x1 +5 -0\n"
        " modifier Haste//orc x1 +4 -0\n");
}

static void a_full_stack_and_a_follower_get_their_changes(void **state) {
    assert_string_equal(summary_of(*state, START "apply Plate to orc\napply Slow to orc\n"
                                                 "apply Slow to orc\napply Slow to orc level 3"),
                        "orc Speed 10..4\n modifier Slow//orc x3 +0 -6\n"
                        "orc Armor 0..4\n modifier Plate//orc x4 +10 -6\n");
}

static void a_full_stack_gets_its_change_among_other_modifiers(void **state) {
    assert_string_equal(summary_of(*state,
                                   START "apply Haste to orc\napply Slow to orc\n"
                                         "apply Slow to orc\napply Slow to orc level 3\nwait 1s"),
                        "orc Speed 10..10\n modifier Slow//orc x4 +6 -6\n"
                        " modifier Haste//orc x2 +4 -4\n");
}

static void a_limit_passes_its_credit_on(void **state) {
    assert_string_equal(
        summary_of(*state, START "apply Frail to orc from mage\nwait 1s\n"
                                 "set orc MaxHealth=50"),
        "orc Health 100..50\n limit Frail//mage x1 +0 -30\n limit // x1 +0 -20\n"
        "orc MaxHealth 100..50\n modifier Frail//mage x2 +30 -30\n set // x1 +0 -50\n"
        "orc Mana 40..40\n limit Frail//mage x2 +20 -20\n"
        "orc MaxMana 40..40\n modifier Frail//mage x2 +20 -20\n");
}

static void a_load_and_a_second_spawn_are_parts_too(void **state) {
    trial *t = *state;
    assert_string_equal(summary_of(t,
                                   START "give Hurry to mage\nactivate mage Hurry at orc\nsave a\n"
                                         "apply Hit to orc\nwait 500ms\nload a\nwait 1s\n"
                                         "despawn orc\nspawn orc Health=99"),
                        "orc Health 100..99\n executed Hit//orc x1 +0 -10\n load // x1 +10 -0\n"
                        " spawn // x1 +0 -1\n"
                        "orc Speed 10..10\n modifier Haste/Hurry/mage x2 +4 -4\n");
    assert_int_equal(gt_scenario_duration(t->scenario), 1500000);
    assert_string_equal(gt_scenario_uptime(t->scenario, 1)->subject, "Haste");
    assert_int_equal(gt_scenario_uptime(t->scenario, 1)->time, 1200000);
    assert_null(gt_scenario_uptime(t->scenario, 2));
}

static void the_first_fall_to_the_minimum_counts(void **state) {
    trial *t = *state;
    assert_contains(summary_of(t,
                               "effects fx.json\nspawn orc Health=7\napply Burn to orc\nwait 1s\n"
                               "apply Heal to orc\napply Hit to orc level 9\nset orc Armor=5"),
                    " executed Burn//orc x3 +0 -7\n");
    assert_int_equal(gt_scenario_total(t->scenario, 0)->time_to_minimum, 300000);
    assert_string_equal(gt_scenario_total(t->scenario, 1)->attribute, "Armor");
    assert_int_equal(gt_scenario_total(t->scenario, 1)->time_to_minimum, GT_TIME_NEVER);
}

/* Random scenarios ask the world itself, with an `expect`, for all that the summary has to match.
 */

static const char *const names[] = {"a", "b", "c"};
static const char *const attributes[] = {"Health",  "MaxHealth", "Mana",
                                         "MaxMana", "Speed",     "Armor"};

typedef struct writer {
    test_random random;
    test_text script;
    bool has_client;
    bool has_save;
    bool is_alive[3];
    bool was_alive[3]; /* at the save */
} writer;

#define PICK(w, list) (list)[test_random_below(&(w)->random, TEST_COUNT(list))]

static void ask_values(writer *w) {
    for (size_t e = 0; e < 3; e++) {
        for (size_t i = 0; w->is_alive[e] && i < TEST_COUNT(attributes); i++) {
            test_text_add(&w->script, "expect %s %s != -12345\n", names[e], attributes[i]);
        }
    }
}

static void write_spawn(writer *w, size_t e) {
    test_text_add(&w->script, "spawn %s as Mage Health=%u\n", names[e],
                  test_random_below(&w->random, 130));
    w->is_alive[e] = true;
    ask_values(w);
}

/* All times are whole steps, so what holds before a step holds throughout it. */
static void write_step(writer *w) {
    for (size_t e = 0; e < 3; e++) {
        if (w->is_alive[e]) {
            test_text_add(&w->script, "expect %s count Burning >= 0\nexpect %s running Bolt >= 0\n",
                          names[e], names[e]);
        }
    }
    test_text_add(&w->script, "wait 100ms\n");
}

static void write_save_or_load(writer *w) {
    bool loads = w->has_save && test_random_one_in(&w->random, 2);
    ask_values(w);
    test_text_add(&w->script, loads ? "load s\n" : "save s\n");
    memcpy(loads ? w->is_alive : w->was_alive, loads ? w->was_alive : w->is_alive,
           sizeof w->is_alive);
    w->has_save = true;
}

static void write_line(writer *w) {
    static const char *const effects[] = {"Hit", "Roll",  "Heal", "Wither", "Burn",   "Haste",
                                          "Mud", "Frost", "Slow", "Frail",  "Shield", "Plate"};
    size_t e = test_random_below(&w->random, 3);
    const char *other = PICK(w, names);
    uint32_t choice = test_random_below(&w->random, 20);
    uint32_t number = test_random_below(&w->random, 150);
    if (!w->is_alive[e]) {
        write_spawn(w, e);
    } else if (choice < 7) {
        test_text_add(&w->script, "apply %s to %s from %s level %u\n", PICK(w, effects), names[e],
                      other, 1 + number % 3);
    } else if (choice < 9) {
        test_text_add(&w->script, "%sactivate %s Bolt at %s\n", w->has_client ? "on alice " : "",
                      names[e], other);
    } else if (choice == 9) {
        test_text_add(&w->script, "set %s %s=%u.5\n", names[e], PICK(w, attributes), number);
    } else if (choice == 10) {
        test_text_add(&w->script, "%s %s Wet\n", number % 2 ? "add" : "remove", names[e]);
    } else if (choice == 11) {
        test_text_add(&w->script, "dispel %s from %s stacks 1\n", PICK(w, effects), names[e]);
    } else if (choice == 12) {
        ask_values(w);
        test_text_add(&w->script, "despawn %s\n", names[e]);
        w->is_alive[e] = false;
    } else if (choice == 13 && !w->has_client) {
        write_save_or_load(w);
    } else {
        write_step(w);
    }
}

static bool is_answer(const gt_timeline_entry *entry, const char *entity, const char *subject) {
    return entry->kind == GT_TIMELINE_PASSED && strcmp(entry->entity, entity) == 0 &&
           strcmp(entry->subject, subject) == 0;
}

/* Returns the causes that it saw, as bits. */
static unsigned check_total(const trial *t, const char *entity, const char *attribute) {
    const gt_timeline_entry *first = NULL;
    const gt_timeline_entry *last = NULL;
    for (size_t i = 0; i < gt_scenario_entry_count(t->scenario); i++) {
        if (is_answer(gt_scenario_entry(t->scenario, i), entity, attribute)) {
            last = gt_scenario_entry(t->scenario, i);
            first = first ? first : last;
        }
    }
    assert_that(first, "%s was never asked", entity);
    double sum = 0;
    unsigned causes = 0;
    for (size_t i = 0; gt_scenario_total(t->scenario, i); i++) {
        const gt_attribute_total *total = gt_scenario_total(t->scenario, i);
        if (strcmp(total->entity, entity) != 0 || strcmp(total->attribute, attribute) != 0) {
            continue;
        }
        assert_that(total->start == first->value && total->end == last->value, "%s %s in:\n%s",
                    entity, attribute, t->script);
        for (size_t at = 0; at < total->part_count; at++) {
            const gt_change_part *part = gt_scenario_part(t->scenario, i, at);
            gt_change_cause cause = part->credit.cause;
            assert_that(*part->credit.effect ||
                            (cause != GT_CHANGE_EXECUTED && cause != GT_CHANGE_MODIFIER),
                        "a change of %s %s has no effect in:\n%s", entity, attribute, t->script);
            assert_string_not_equal(part->credit.effect, "Take");
            sum += part->gained - part->lost;
            causes |= 1U << cause;
        }
    }
    assert_that(is_near(sum, last->value - first->value, 1e-6), "%s %s adds up to %g in:\n%s",
                entity, attribute, sum, t->script);
    return causes;
}

static void check_uptime(const trial *t, const char *entity, const char *subject,
                         const char *asked) {
    gt_time expected = 0;
    for (size_t i = 0; i < gt_scenario_entry_count(t->scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(t->scenario, i);
        expected += is_answer(entry, entity, asked) && entry->value > 0 ? 100000 : 0;
    }
    gt_time found = 0;
    for (size_t i = 0; gt_scenario_uptime(t->scenario, i); i++) {
        const gt_uptime *uptime = gt_scenario_uptime(t->scenario, i);
        found += strcmp(uptime->entity, entity) == 0 && strcmp(uptime->subject, subject) == 0
                     ? uptime->time
                     : 0;
    }
    assert_that(found == expected, "%s %s is up for %lld, not %lld, in:\n%s", entity, subject,
                (long long)found, (long long)expected, t->script);
}

static void totals_add_up_in_random_scenarios(void **state) {
    trial *t = *state;
    unsigned causes = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        writer w = {.random = test_random_seeded(seed), .has_client = seed % 4 == 0};
        test_text_add(&w.script, "effects fx.json\nseed %u\n", (unsigned)seed);
        for (size_t e = 0; e < 3; e++) {
            write_spawn(&w, e);
        }
        test_text_add(&w.script,
                      w.has_client ? "client alice owns a,b,c ping 50ms loss 10%%\n" : "\n");
        for (size_t i = 0; i < 80; i++) {
            write_line(&w);
        }
        ask_values(&w);
        play(t, test_text_get(&w.script));
        assert_string_equal(t->error.message, "");
        for (size_t e = 0; e < 3; e++) {
            for (size_t i = 0; i < TEST_COUNT(attributes); i++) {
                causes |= check_total(t, names[e], attributes[i]);
            }
            check_uptime(t, names[e], "Burning", "Burning");
            check_uptime(t, names[e], "Burn", "Burning");
            /* A client's input arrives within a step. */
            if (!w.has_client) {
                check_uptime(t, names[e], "Bolt", "Bolt");
            }
        }
        test_text_free(&w.script);
    }
    assert_int_equal(causes, (2U << GT_CHANGE_LOAD) - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_TRIAL(a_handlers_change_goes_to_its_effect_and_ability),
        TEST_WITH_TRIAL(changes_stay_with_a_source_that_is_gone),
        TEST_WITH_TRIAL(each_modifier_takes_back_what_it_gave),
        TEST_WITH_TRIAL(modifiers_that_overlap_take_back_what_they_gave),
        TEST_WITH_TRIAL(a_modifier_keeps_its_last_step_if_the_base_moved_under_it),
        TEST_WITH_TRIAL(a_full_stack_and_a_follower_get_their_changes),
        TEST_WITH_TRIAL(a_full_stack_gets_its_change_among_other_modifiers),
        TEST_WITH_TRIAL(a_limit_passes_its_credit_on),
        TEST_WITH_TRIAL(a_load_and_a_second_spawn_are_parts_too),
        TEST_WITH_TRIAL(the_first_fall_to_the_minimum_counts),
        TEST_WITH_TRIAL(totals_add_up_in_random_scenarios)};
    return TEST_RUN(tests, NULL, NULL);
}
