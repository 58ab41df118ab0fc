/* Figures over many runs, and sweeps. */
#include "balance_effects.h"

#define ROLL START "seed 99\napply Roll to orc\nwait 1s\nexpect orc Health > 75\n"

static gt_balance *measure(trial *t, const char *script, uint32_t runs, const char *vary) {
    play(t, script);
    assert_non_null(t->scenario);
    return gt_balance_measure(t->scenario,
                              &GT_DESC(gt_balance_desc, .runs = runs, .vary = vary, .threads = 3),
                              &t->error);
}

static const gt_figure *find(const gt_balance *balance, size_t point, gt_figure_kind kind,
                             const char *subject) {
    const gt_figure *figure = NULL;
    for (size_t i = 0; (figure = gt_balance_figure(balance, point, i)) != NULL; i++) {
        if (figure->kind == kind && strcmp(figure->subject, subject) == 0) {
            break;
        }
    }
    assert_that(figure, "there is no %s of %s", gt_figure_kind_text(kind), subject);
    return figure;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void check_against_single_runs(trial *t, uint32_t runs, double tolerance) {
    gt_balance *balance = measure(t, ROLL, runs, NULL);
    double *ends = test_zeroed(runs, sizeof *ends);
    double sum = 0;
    uint32_t failed = 0;
    uint32_t first_failed = 0;
    for (uint32_t seed = 0; seed < runs; seed++) {
        assert_ok(gt_scenario_run_with_seed(t->scenario, seed, NULL));
        sum += ends[seed] = gt_scenario_total(t->scenario, 0)->end;
        first_failed = failed == 0 ? seed : first_failed;
        failed += ends[seed] <= 75;
    }
    qsort(ends, runs, sizeof *ends, compare_doubles);
    const gt_figure *f = find(balance, 0, GT_FIGURE_END, "Health");
    assert_true(f->mean == sum / runs && f->min == ends[0] && f->max == ends[runs - 1]);
    assert_int_equal(f->is_exact, tolerance == 0);
    const double found[][2] = {{5, f->p5}, {25, f->p25}, {50, f->p50}, {75, f->p75}, {95, f->p95}};
    for (size_t i = 0; i < TEST_COUNT(found); i++) {
        assert_true(is_near(found[i][1], ends[(size_t)found[i][0] * runs / 100 - 1], tolerance));
    }
    uint32_t below = 0;
    for (uint32_t bin = 0, binned = 0; bin < f->bin_count; bin++) {
        while (below < runs && ends[below] < f->bin_start + f->bin_width * (bin + 1)) {
            below++;
        }
        binned += f->bins[bin];
        assert_true(is_near(binned, below, bin + 1 < f->bin_count ? tolerance * runs / 10 : 0));
    }
    assert_int_equal(below, runs);
    const gt_expectation *e = gt_balance_expectation(balance, 0, 0);
    assert_true(e->line == 7 && e->failed == failed && e->passed == runs - failed);
    assert_int_equal(e->seed, first_failed);
    assert_contains(e->failure, "expected > 75");
    free(ends);
    gt_balance_destroy(balance);
}

static void figures_are_those_of_the_single_runs(void **state) {
    check_against_single_runs(*state, 200, 0);
}

static void many_different_values_give_close_estimates(void **state) {
    check_against_single_runs(*state, 3000, 0.1);
}

static void a_runs_seed_replaces_the_scenarios_own(void **state) {
    trial *t = *state;
    play(t, START "seed 5\napply Roll to orc");
    double end = gt_scenario_total(t->scenario, 0)->end;
    const char *const scripts[] = {ROLL, START "apply Roll to orc"};
    for (size_t i = 0; i < TEST_COUNT(scripts); i++) {
        play(t, scripts[i]);
        assert_true(gt_scenario_total(t->scenario, 0)->end != end);
        assert_ok(gt_scenario_run_with_seed(t->scenario, 5, NULL));
        assert_true(gt_scenario_total(t->scenario, 0)->end == end);
    }
}

static void describe_balance(const gt_balance *balance, test_text *out) {
    for (size_t point = 0; balance && gt_balance_point_at(balance, point); point++) {
        for (size_t i = 0; gt_balance_figure(balance, point, i); i++) {
            const gt_figure *f = gt_balance_figure(balance, point, i);
            test_text_add(out, "%d %s %s %s %u %.17g %.17g %.17g %.17g %u\n", (int)f->kind,
                          f->entity, f->subject, f->credit.effect, (unsigned)f->count, f->mean,
                          f->p5, f->p95, f->bin_width, (unsigned)f->bins[0]);
        }
    }
}

static void threads_change_no_figure(void **state) {
    trial *t = *state;
    play(t, START "client alice owns mage loss 30% jitter 20ms\nwait 100ms\napply Roll to orc\n"
                  "on alice activate mage Bolt at orc\nwait 300ms\napply Coin to orc");
    test_text texts[3] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        gt_balance *balance =
            gt_balance_measure(t->scenario,
                               &GT_DESC(gt_balance_desc, .runs = 70, .vary = "orc.Armor=0..50:50",
                                        .threads = 7 - 3 * i),
                               NULL);
        describe_balance(balance, &texts[i]);
        gt_balance_destroy(balance);
        assert_contains(test_text_get(&texts[i]), "orc Health Roll 70");
        assert_string_equal(test_text_get(&texts[i]), test_text_get(&texts[0]));
    }
    for (size_t i = 0; i < 3; i++) {
        test_text_free(&texts[i]);
    }
}

static void only_a_time_to_the_minimum_leaves_runs_out(void **state) {
    gt_balance *balance =
        measure(*state, START "save s\nwait 1s\nload s\nwait 2s\napply Coin to orc", 400, NULL);
    const gt_figure *kill = find(balance, 0, GT_FIGURE_TIME_TO_MINIMUM, "Health");
    const gt_figure *part = find(balance, 0, GT_FIGURE_PART, "Health");
    assert_in_range(kill->count, 70, 130);
    assert_true(kill->mean == 2 && kill->bin_count == 1 && kill->bins[0] == kill->count);
    assert_true(part->count == 400 && part->mean == -100.0 * kill->count / 400);
    assert_true(part->bin_count == 2 && part->bins[0] == kill->count);
    assert_true(find(balance, 0, GT_FIGURE_END, "Health")->mean == 100 + part->mean);
    gt_balance_destroy(balance);
}

static void a_sweep_varies_starts_and_levels(void **state) {
    static const struct {
        const char *script, *vary;
        double ends[2];
    } cases[] = {
        {START "apply Hit to orc", "ORC.armor=0..100:100", {90, 95}},
        {"effects fx.json\nspawn orc Armor=7 Health=50\napply Hit to orc",
         "orc.Armor=0..100:100",
         {40, 45}},
        {START "apply Hit to orc level 9", "Hit.level=1..2", {90, 80}},
        {START "prepare Hit as h\napply h to orc", "hit.LEVEL = 2 .. 3.5", {80, 70}},
        {START "activate mage Bolt at orc\nwait 1s", "Bolt.level=0.5..3:2.5", {95, 70}},
        {START "give Bolt to orc\nactivate orc Bolt at orc\nwait 1s", "Bolt.level=2..3", {80, 70}},
        {"effects fx.json\nspawn a.b\napply Hit to a.b", "a.b.Health=20..30:10", {10, 20}}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        gt_balance *balance = measure(*state, cases[i].script, 0, cases[i].vary);
        assert_string_equal(((trial *)*state)->error.message, "");
        assert_true(find(balance, 0, GT_FIGURE_END, "Health")->mean == cases[i].ends[0]);
        assert_true(find(balance, 1, GT_FIGURE_END, "Health")->mean == cases[i].ends[1]);
        assert_null(gt_balance_point_at(balance, 2));
        gt_balance_destroy(balance);
    }
}

static void all_points_have_the_same_figures(void **state) {
    gt_balance *balance = measure(*state, START "apply Hit to orc", 2, "Hit.level=0..10:10");
    assert_int_equal(find(balance, 0, GT_FIGURE_TIME_TO_MINIMUM, "Health")->count, 0);
    assert_int_equal(find(balance, 1, GT_FIGURE_TIME_TO_MINIMUM, "Health")->count, 2);
    const gt_figure *part = find(balance, 0, GT_FIGURE_PART, "Health");
    assert_true(part->count == 2 && part->mean == 0);
    gt_balance_destroy(balance);
}

static void values_are_the_decimals_that_were_meant(void **state) {
    gt_balance *balance = measure(*state, START, 0, "orc.armor=-0.3..0.3:0.1");
    assert_string_equal(gt_balance_varied(balance), "orc.Armor");
    assert_true(gt_balance_point_at(balance, 3)->value == 0);
    assert_true(gt_balance_point_at(balance, 6)->value == 0.3);
    assert_true(gt_balance_point_at(balance, 2)->is_clamped);
    assert_false(gt_balance_point_at(balance, 4)->is_clamped);
    gt_balance_destroy(balance);
}

static void a_wrong_sweep_says_what_to_write(void **state) {
    static const char *const cases[][2] = {
        {"", "as in orc.Armor=0..100:10"},
        {"Armor=1..2", "as in orc.Armor=0..100:10"},
        {"ork.Armor=1..2", "no entity \"ork\"; did you mean \"orc\"?"},
        {"orc.Armour=1..2", "did you mean \"Armor\"?"},
        {"orc.Damage=1..2", "has a handler"},
        {"Bolts.level=1..2", "did you mean \"Bolt\"?"},
        {"Bolt.levle=1..2", "only its level can be varied, as in Bolt.level=1..10"},
        {"Hit.level=1..2", "no line applies or prepares that effect"},
        {"Hurry.level=1..2", "add a give line"},
        {"Calm.level=1..2", "give it with a give line instead"},
        {"orc.Armor=5", "two dots"},
        {"orc.Armor=1...5", "two dots"},
        {"orc.Armor=0..1,000", "\"1,000\" is not a number"},
        {"orc.Armor=0..1e99", "too large"},
        {"orc.Armor=5..1", "lower number first"},
        {"orc.Armor=1..5:0", "more than 0"},
        {"orc.Armor=0..10000", "the limit is 10000 values"}};
    trial *t = *state;
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_null(measure(t, START "spawn monk as Monk", 0, cases[i][0]));
        assert_contains(t->error.message, cases[i][1]);
    }
}

static void the_first_run_that_fails_is_named(void **state) {
    trial *t = *state;
    t->effects =
        "{\"attributes\": {\"X\": {}}, \"effects\": {\"Bad\": {\"modifiers\": [{\"attribute\": "
        "\"X\", \"magnitude\": \"level > 1 && random() < 0.02 ? sqrt(-level) : 1\"}]}}}";
    assert_null(
        measure(t, "effects fx.json\nspawn a\napply Bad to a level 2", 500, "Bad.level=1..3"));
    unsigned seed = 0;
    while (seed < 500 && gt_scenario_run_with_seed(t->scenario, seed, NULL) == GT_OK) {
        seed++;
    }
    char words[64];
    snprintf(words, sizeof words, "(with Bad.level=2) (with seed %u)", seed);
    assert_contains(t->error.message, "in/a.sim:3:1: ");
    assert_contains(t->error.message, words);
}

typedef struct watch {
    test_heap heap;
    size_t early; /* the bytes in use */
    size_t late;
} watch;

static bool note_memory(uint64_t done, uint64_t total, void *user) {
    watch *w = user;
    w->early = done <= 2000 ? w->heap.bytes : w->early;
    w->late = w->heap.bytes;
    return done < 10000 && total == UINT32_MAX;
}

static void memory_does_not_grow_and_the_runs_can_be_stopped(void **state) {
    trial *t = *state;
    watch w = {0};
    t->script = ROLL;
    set_up_sweep(t, test_heap_allocator(&w.heap));
    t->scenario = load(t, NULL);
    gt_error error;
    assert_null(gt_balance_measure(t->scenario,
                                   &GT_DESC(gt_balance_desc, .runs = UINT32_MAX, .threads = 1,
                                            .progress = note_memory, .user = &w),
                                   &error));
    clear(t);
    assert_error(&error, GT_ERROR_REFUSED, "stopped");
    assert_in_range(w.late, w.early - 1024, w.early + 1024);
    assert_int_equal(w.heap.blocks, 0);
}

static bool stop_at_once(uint64_t done, uint64_t total, void *user) {
    (void)total;
    *(uint64_t *)user = done;
    return false;
}

static void slow_runs_can_be_stopped_after_one_on_each_thread(void **state) {
    trial *t = *state;
    uint64_t done = 0;
    play(t, ROLL);
    assert_null(gt_balance_measure(t->scenario,
                                   &GT_DESC(gt_balance_desc, .runs = 1000, .threads = 2,
                                            .progress = stop_at_once, .user = &done),
                                   NULL));
    assert_int_equal(done, 2);
}

static void load_for_sweep(void *state, gt_allocator allocator) {
    set_up_sweep(state, allocator);
    ((trial *)state)->scenario = load(state, NULL);
}

static gt_status measure_for_sweep(void *state, gt_error *error) {
    trial *t = state;
    gt_balance *balance = gt_balance_measure(
        t->scenario, &GT_DESC(gt_balance_desc, .runs = 2, .vary = "orc.Armor=0..1", .threads = 1),
        error);
    describe_balance(balance, &t->text);
    gt_status status = balance ? GT_OK : error->status;
    gt_balance_destroy(balance);
    return status;
}

static void describe_for_sweep(void *state, test_text *out) {
    test_text_add(out, "%s", test_text_get(&((trial *)state)->text));
}

static void running_out_of_memory_is_an_error(void **state) {
    trial *t = *state;
    t->script = START "apply Burn to orc\nwait 200ms\nexpect orc Health 0";
    test_sweep_run(
        &(test_sweep){t, load_for_sweep, measure_for_sweep, describe_for_sweep, clear, true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_TRIAL(figures_are_those_of_the_single_runs),
        TEST_WITH_TRIAL(many_different_values_give_close_estimates),
        TEST_WITH_TRIAL(a_runs_seed_replaces_the_scenarios_own),
        TEST_WITH_TRIAL(threads_change_no_figure),
        TEST_WITH_TRIAL(only_a_time_to_the_minimum_leaves_runs_out),
        TEST_WITH_TRIAL(a_sweep_varies_starts_and_levels),
        TEST_WITH_TRIAL(all_points_have_the_same_figures),
        TEST_WITH_TRIAL(values_are_the_decimals_that_were_meant),
        TEST_WITH_TRIAL(a_wrong_sweep_says_what_to_write),
        TEST_WITH_TRIAL(the_first_run_that_fails_is_named),
        TEST_WITH_TRIAL(memory_does_not_grow_and_the_runs_can_be_stopped),
        TEST_WITH_TRIAL(slow_runs_can_be_stopped_after_one_on_each_thread),
        TEST_WITH_TRIAL(running_out_of_memory_is_an_error)};
    return TEST_RUN(tests, NULL, NULL);
}
