/* Plays a scenario from memory, and describes its timeline. */
#ifndef TEST_PROJECT_TRIAL_H
#define TEST_PROJECT_TRIAL_H

#include "support/sweep.h"
#include "support/test.h"

#include <gametags/scenario.h>

typedef struct trial {
    const char *effects; /* the text of fx.json */
    const char *script;
    uint32_t max_entries; /* by default 500 */
    gt_registry *registry;
    gt_scenario *scenario;
    gt_error error;
    test_text text;
} trial;

static inline const char *path_of(size_t index, void *user) {
    (void)user;
    return index == 0 ? "in/a.sim" : index == 1 ? "in/fx.json" : NULL;
}

static inline gt_status read_file(size_t index, const void **bytes, size_t *size, void *user) {
    const char *text = index == 0 ? ((trial *)user)->script : ((trial *)user)->effects;
    *bytes = text;
    *size = strlen(text);
    return GT_OK;
}

static inline gt_scenario *load(trial *t, gt_error *error) {
    gt_scenario_desc desc = GT_DESC(gt_scenario_desc, .resolve = gt_resolve_by_request,
                                    .user = t->registry, .files = {path_of, read_file, t, NULL},
                                    .max_entries = t->max_entries > 0 ? t->max_entries : 500);
    return gt_scenario_load(t->registry, "in/a.sim", &desc, error);
}

static inline void describe(void *state, test_text *out) {
    const gt_scenario *scenario = ((trial *)state)->scenario;
    for (size_t i = 0; scenario && i < gt_scenario_entry_count(scenario); i++) {
        const gt_timeline_entry *entry = gt_scenario_entry(scenario, i);
        test_text_add(out, "%lld %s %s %s%s%s\n%s", (long long)(entry->time / 1000), entry->entity,
                      gt_timeline_kind_text(entry->kind), entry->subject, *entry->text ? ": " : "",
                      entry->text, entry->explanation);
    }
}

static inline void clear(void *state) {
    trial *t = state;
    gt_scenario_destroy(t->scenario);
    gt_registry_destroy(t->registry);
    test_text_free(&t->text);
    *t = (trial){.effects = t->effects, .script = t->script, .max_entries = t->max_entries};
}

/* Gives the timeline, and leaves any failure in `error`. */
static inline const char *play(trial *t, const char *script) {
    clear(t);
    t->script = script;
    t->registry = gt_registry_create(NULL, NULL);
    t->scenario = load(t, &t->error);
    if (t->scenario) {
        gt_scenario_run(t->scenario, &t->error);
    }
    describe(t, &t->text);
    return test_text_get(&t->text);
}

static inline void assert_passes(trial *t, const char *script) {
    const char *timeline = play(t, script);
    assert_string_equal(t->error.message, "");
    assert_that(gt_scenario_entry_count_of(t->scenario, GT_TIMELINE_FAILED) == 0, "%s", timeline);
    assert_true(gt_scenario_entry_count_of(t->scenario, GT_TIMELINE_PASSED) > 0);
}

/* Each case is the lines that follow `start`, and a part of their error. */
static inline void assert_wrong_lines(trial *t, const char *start, const char *const cases[][2],
                                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        char script[256];
        snprintf(script, sizeof script, "%s%s", start, cases[i][0]);
        assert_string_equal(play(t, script), "");
        assert_contains(t->error.message, cases[i][1]);
    }
}

static inline void set_up_sweep(void *state, gt_allocator allocator) {
    ((trial *)state)->registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL);
}

static inline gt_status load_and_run(void *state, gt_error *error) {
    trial *t = state;
    gt_scenario *scenario = load(t, error);
    if (!scenario || gt_scenario_run(scenario, error) != GT_OK) {
        gt_scenario_destroy(scenario);
        return error->status;
    }
    t->scenario = scenario;
    return GT_OK;
}

/* Plays it with each allocation failing in turn. */
static inline void sweep_trial(trial *t) {
    test_sweep_run(&(test_sweep){t, set_up_sweep, load_and_run, describe, clear, true});
}

#endif
