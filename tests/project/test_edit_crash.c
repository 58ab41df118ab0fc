/* Whatever happens while an edit is applied, the project ends wholly old or wholly new. */
#define _XOPEN_SOURCE 700

#include "../cli/command.h"
#include "crash.h"
#include "support/sweep.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void a_kill_at_any_point_leaves_the_project_old_or_new(void **state) {
    (void)state;
    for (int kind = 0; kind < PROJECT_KINDS; kind++) {
        trial t = trial_start((project_kind)kind);
        size_t outcomes[3] = {0};
        for (size_t at = 1; is_killed_applying(&t, (fault){FAULT_KILL, .at = at}); at++) {
            gt_recovery outcome = trial_recover(&t);
            outcomes[outcome]++;
            assert_tree(outcome == GT_RECOVERY_FINISHED ? &t.new_tree : &t.old_tree);
            trial_reset(&t);
        }
        assert_tree(&t.new_tree);
        assert_true(outcomes[GT_RECOVERY_UNDONE] >= 7 * gt_edit_file_count(t.edit));
        assert_true(outcomes[GT_RECOVERY_FINISHED] > gt_edit_file_count(t.edit));
        trial_end(&t);
    }
}

static void kill_each_recovery(const trial *t, fault first, const test_text *expected) {
    bool is_killed = true;
    for (size_t at = 1; is_killed; at++) {
        trial_reset(t);
        assert_true(is_killed_applying(t, first));
        is_killed = is_killed_recovering(t, (fault){FAULT_KILL, .at = at});
        assert_true(is_killed || at > 2);
        trial_recover(t);
        assert_tree(expected);
    }
}

static void recovery_may_be_killed_too(void **state) {
    (void)state;
    for (int kind = 0; kind < PROJECT_KINDS; kind++) {
        trial t = trial_start((project_kind)kind);
        kill_each_recovery(&t, (fault){FAULT_KILL, 4, .only = "pwrite"}, &t.old_tree);
        for (size_t at = 1; at <= gt_edit_file_count(t.edit); at++) {
            kill_each_recovery(&t, (fault){FAULT_KILL, at, .only = "rename"}, &t.old_tree);
        }
        kill_each_recovery(&t, (fault){FAULT_KILL, 1, .only = "unlink"}, &t.new_tree);
        trial_end(&t);
    }
}

static void the_next_command_or_edit_recovers(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_CREATING);
    trial_cut_short(&t);
    test_result result = GAMETAGS("list", "-p", "P");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "is now undone");
    assert_contains(result.out, "Hot");
    assert_int_equal(remove(".out") | remove(".err"), 0);
    assert_tree(&t.old_tree);
    trial_cut_short(&t);
    assert_ok(gt_edit_apply(t.edit, NULL));
    assert_tree(&t.new_tree);
    trial_end(&t);
}

/* Returns whether the point was reached. */
static bool fill_the_disk(const trial *t, fault full) {
    gt_error error;
    trial_reset(t);
    fault_start(full);
    gt_status status = gt_edit_apply(t->edit, &error);
    bool is_reached = fault_stop();
    if (status != GT_OK) {
        assert_error(&error, GT_ERROR_FILE, "No space left on device");
        assert_that(strstr(error.message, ".gametags-edit") || strstr(error.message, "Config") ||
                        strstr(error.message, ".cpp") || strstr(error.message, "Tags.ini"),
                    "no file in: %s", error.message);
    }
    if (status == GT_OK || full.kind == FAULT_FULL) {
        trial_recover(t); /* even removing failed */
    }
    assert_tree(status == GT_OK ? &t->new_tree : &t->old_tree);
    return is_reached;
}

static void a_full_disk_leaves_what_the_status_says(void **state) {
    (void)state;
    for (int kind = 0; kind < PROJECT_KINDS; kind++) {
        trial t = trial_start((project_kind)kind);
        size_t at = 1;
        while (fill_the_disk(&t, (fault){FAULT_FULL, .at = at})) {
            assert_true(fill_the_disk(&t, (fault){FAULT_FULL_ONCE, .at = at++}));
        }
        assert_true(at > 10 * gt_edit_file_count(t.edit));
        trial_end(&t);
    }
}

static void a_real_limit_on_file_size_changes_nothing(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SINGLE);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    gt_error error;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){120, usual.rlim_max}), 0);
    gt_edit_apply(t.edit, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_error(&error, GT_ERROR_FILE, "DefaultGameplayTags.ini");
    assert_contains(error.message, "File too large; no file was changed");
    assert_tree(&t.old_tree);
    trial_end(&t);
}

/* What a user does to a file: writes it or, with no text, deletes it. */
static struct change {
    project_kind kind;
    const char *path;
    const char *text;
} change;

static const struct change changes[] = {
    {PROJECT_SEVERAL, FIRST_SOURCE, "mine"}, {PROJECT_SEVERAL, FIRST_SOURCE, NULL},
    {PROJECT_SEVERAL, LAST_SOURCE, "mine"},  {PROJECT_SEVERAL, READ_FILE, "mine"},
    {PROJECT_SEVERAL, READ_FILE, NULL},      {PROJECT_CREATING, MAIN_FILE, "mine"}};

static void make_change(void) {
    if (change.text) {
        test_write(change.path, change.text);
    } else {
        assert_int_equal(remove(change.path), 0);
    }
}

/* The folder is made first, so that its mode is the same whoever comes to need it. */
static void make_change_in_its_folder(void) {
    mkdir("P/Config", 0777);
    make_change();
}

static test_text changed_tree(const trial *t, bool is_applied) {
    trial_reset(t);
    if (is_applied) {
        assert_ok(gt_edit_apply(t->edit, NULL));
    }
    make_change_in_its_folder();
    return tree_now();
}

static void expect_refusal(const gt_edit *edit, const char *words) {
    test_text before = tree_now();
    gt_error error;
    fault_start((fault){FAULT_FULL, 1, .only = "pwrite"});
    gt_status status = gt_edit_apply(edit, &error);
    assert_false(fault_stop());
    assert_int_equal(status, GT_ERROR_REFUSED);
    assert_contains(error.message, words);
    assert_tree(&before);
    test_text_free(&before);
}

static void a_change_since_the_plan_stops_the_edit(void **state) {
    (void)state;
    for (size_t i = 0; i < TEST_COUNT(changes); i++) {
        change = changes[i];
        trial t = trial_start(change.kind);
        make_change();
        expect_refusal(t.edit, change.path + strlen("P/"));
        trial_end(&t);
    }
}

/* Each fsync is a point: one follows every move, and none lies between a comparison and a move. */
static void a_change_while_applying_is_kept(void **state) {
    (void)state;
    for (size_t i = 0; i < TEST_COUNT(changes); i++) {
        change = changes[i];
        trial t = trial_start(change.kind);
        test_text trees[] = {changed_tree(&t, false), changed_tree(&t, true)};
        size_t counts[2] = {0};
        for (size_t at = 1;; at++) {
            trial_reset(&t);
            fault_start((fault){FAULT_CALL, at, "fsync", make_change_in_its_folder});
            bool is_applied = gt_edit_apply(t.edit, NULL) == GT_OK;
            if (!fault_stop()) {
                break;
            }
            counts[is_applied]++;
            assert_tree(&trees[is_applied]);
        }
        assert_true(counts[0] > 0 && counts[1] > 0);
        test_text_free(&trees[0]);
        test_text_free(&trees[1]);
        trial_end(&t);
    }
}

static void a_change_after_a_kill_is_kept_even_if_recovery_is_killed(void **state) {
    (void)state;
    for (size_t i = 0; i < TEST_COUNT(changes); i++) {
        change = changes[i];
        trial t = trial_start(change.kind);
        test_text trees[] = {changed_tree(&t, false), changed_tree(&t, true)};
        for (size_t at = 1; at <= gt_edit_file_count(t.edit); at++) {
            bool is_killed = true;
            for (size_t again = 1; is_killed; again++) {
                trial_reset(&t);
                assert_true(is_killed_applying(&t, (fault){FAULT_KILL, at, .only = "rename"}));
                make_change_in_its_folder();
                is_killed = is_killed_recovering(&t, (fault){FAULT_KILL, again, .only = "rename"});
                trial_recover(&t);
                assert_tree(&trees[tree_is(&trees[1])]);
            }
        }
        test_text_free(&trees[0]);
        test_text_free(&trees[1]);
        trial_end(&t);
    }
}

static void a_file_that_may_not_be_written_stops_the_edit(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    assert_int_equal(chmod(LAST_SOURCE, 0444), 0);
    expect_refusal(t.edit, "read-only");
    trial_reset(&t);
    test_write(LAST_SOURCE ".gametags-old", "mine");
    expect_refusal(t.edit, "an earlier edit left");
    trial_end(&t);

    t = trial_start(PROJECT_CREATING);
    test_link(MAIN_FILE, "nowhere");
    expect_refusal(t.edit, "has changed");
    trial_end(&t);
}

static void a_refused_plan_applies_nothing(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    gt_edit *edit = plan_rename(t.registry, t.path, "Other");
    assert_true(gt_edit_is_refused(edit));
    expect_refusal(edit, "Other");
    gt_edit_destroy(edit);
    trial_end(&t);
}

static void a_file_that_no_journal_could_name_stops_the_edit(void **state) {
    (void)state;
    test_write("P/gametags.ini", "[project]\ntables = ../Tags.csv\n");
    test_write(MAIN_FILE, SETTINGS_HEADER);
    test_write("Tags.csv", "Name,Tag,DevComment\n1,Status.Hot,\n");
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_edit *edit = plan_rename(registry, "P", "Status.Warm");
    expect_refusal(edit, "outside the project's folder");
    gt_edit_destroy(edit);
    gt_registry_destroy(registry);
}

static void anothers_copy_is_left_alone(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    change = (struct change){t.kind, LAST_SOURCE ".gametags-new", "theirs"};
    test_text expected = changed_tree(&t, false);
    trial_reset(&t);
    fault_start((fault){FAULT_CALL, 1, "pwrite", make_change});
    assert_int_equal(gt_edit_apply(t.edit, NULL), GT_ERROR_REFUSED);
    assert_tree(&expected);
    test_text_free(&expected);
    trial_end(&t);
}

static void modes_and_symbolic_links_survive(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    assert_int_equal(rename(FIRST_SOURCE, "Shared.cpp"), 0);
    test_link(FIRST_SOURCE, "../../Shared.cpp");
    test_link("P/Source/B.cpp", "A.cpp");
    gt_edit_destroy(t.edit);
    t.edit = plan_rename(t.registry, t.path, "Status.Warm");
    test_text tree = tree_now();
    assert_true(is_killed_applying(&t, (fault){FAULT_KILL, 3, .only = "rename"}));
    assert_int_equal(trial_recover(&t), GT_RECOVERY_UNDONE);
    assert_tree(&tree);
    test_text_free(&tree);

    assert_ok(gt_edit_apply(t.edit, NULL));
    tree = tree_now();
    assert_contains(test_text_get(&tree), "A.cpp 120777: ../../Shared.cpp\n");
    assert_contains(test_text_get(&tree), "B.cpp 120777: A.cpp\n");
    assert_contains(test_text_get(&tree), "Tags.ini 100640: ");
    assert_contains(test_text_get(&tree),
                    "Shared.cpp 100775: auto a = RequestGameplayTag(\"Status.Warm\");\r\n");
    assert_null(strstr(test_text_get(&tree), ".gametags-"));
    test_text_free(&tree);
    trial_end(&t);
}

static void pause_briefly(void) {
    nanosleep(&(struct timespec){0, 2000000}, NULL);
}

static void of_two_processes_one_wins_whole(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    gt_edit *edits[] = {t.edit, plan_rename(t.registry, t.path, "Status.Mild")};
    assert_ok(gt_edit_apply(edits[1], NULL));
    test_text other_tree = tree_now();
    for (size_t at = 1; at < 60; at += 3) {
        trial_reset(&t);
        pid_t children[2];
        int statuses[2];
        for (size_t i = 0; i < 2; i++) {
            children[i] = fork();
            if (children[i] == 0) {
                fault_start((fault){FAULT_CALL, at, NULL, pause_briefly});
                _exit((int)gt_edit_apply(edits[i], NULL));
            }
        }
        for (size_t i = 0; i < 2; i++) {
            assert_int_equal(waitpid(children[i], &statuses[i], 0), children[i]);
        }
        size_t winner = statuses[0] != 0;
        assert_int_equal(statuses[winner], 0);
        assert_int_equal(WEXITSTATUS(statuses[1 - winner]), GT_ERROR_REFUSED);
        assert_tree(winner == 0 ? &t.new_tree : &other_tree);
    }
    test_text_free(&other_tree);
    gt_edit_destroy(edits[1]);
    trial_end(&t);
}

typedef struct starved {
    trial trial;
    bool recovers;
    gt_registry *registry;
    gt_edit *edit;
} starved;

static void set_up_starved(void *state, gt_allocator allocator) {
    starved *s = state;
    s->registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL);
    if (s->recovers) {
        trial_cut_short(&s->trial);
    } else {
        trial_reset(&s->trial);
        s->edit = plan_rename(s->registry, "P", "Status.Warm");
    }
}

static gt_status act_starved(void *state, gt_error *error) {
    starved *s = state;
    return s->recovers ? gt_edit_recover(s->registry, "P", NULL, error)
                       : gt_edit_apply(s->edit, error);
}

static void describe_starved(void *state, test_text *out) {
    (void)state;
    tree_describe(out);
}

static void tear_down_starved(void *state) {
    starved *s = state;
    gt_edit_destroy(s->edit);
    gt_registry_destroy(s->registry);
}

static void a_want_of_memory_changes_nothing(void **state) {
    (void)state;
    for (int recovers = 0; recovers < 2; recovers++) {
        starved s = {trial_start(PROJECT_CREATING), .recovers = recovers};
        test_sweep_run(&(test_sweep){&s, set_up_starved, act_starved, describe_starved,
                                     tear_down_starved, false});
        assert_tree(recovers ? &s.trial.old_tree : &s.trial.new_tree);
        trial_end(&s.trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_kill_at_any_point_leaves_the_project_old_or_new),
        TEST_IN_FOLDER(recovery_may_be_killed_too),
        TEST_IN_FOLDER(the_next_command_or_edit_recovers),
        TEST_IN_FOLDER(a_full_disk_leaves_what_the_status_says),
        TEST_IN_FOLDER(a_real_limit_on_file_size_changes_nothing),
        TEST_IN_FOLDER(a_change_since_the_plan_stops_the_edit),
        TEST_IN_FOLDER(a_change_while_applying_is_kept),
        TEST_IN_FOLDER(a_change_after_a_kill_is_kept_even_if_recovery_is_killed),
        TEST_IN_FOLDER(a_file_that_may_not_be_written_stops_the_edit),
        TEST_IN_FOLDER(a_refused_plan_applies_nothing),
        TEST_IN_FOLDER(a_file_that_no_journal_could_name_stops_the_edit),
        TEST_IN_FOLDER(anothers_copy_is_left_alone),
        TEST_IN_FOLDER(modes_and_symbolic_links_survive),
        TEST_IN_FOLDER(of_two_processes_one_wins_whole),
        TEST_IN_FOLDER(a_want_of_memory_changes_nothing),
    };
    return run_journal_tests() | TEST_RUN(tests, NULL, NULL);
}
