/* Recovering from a journal and copies that are not as an edit left them, or from another release.
 */
#define _XOPEN_SOURCE 700

#include "crash.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define HEADING "[gametags edit 1]\n"
#define STEP(path) "Change=(Path=\"" path "\",Old=1,New=2)\n"

static void expect_failure(const trial *t, gt_status status, const char *words) {
    test_text before = tree_now();
    gt_error error;
    assert_int_equal(gt_edit_recover(t->registry, t->path, NULL, &error), status);
    assert_error(&error, status, words);
    assert_contains(error.message, ".gametags-edit");
    assert_int_equal(gt_edit_apply(t->edit, &error), status);
    assert_tree(&before);
    test_text_free(&before);
}

static void a_reverted_file_undoes_the_rest(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    test_text old = {0};
    test_read(FIRST_SOURCE, &old);
    trial_cut_short(&t);
    test_write(FIRST_SOURCE, test_text_get(&old));
    assert_int_equal(trial_recover(&t), GT_RECOVERY_UNDONE);
    assert_tree(&t.old_tree);
    test_text_free(&old);
    trial_end(&t);
}

static void a_lost_or_damaged_copy_leaves_the_other_way(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    const char *copies[] = {LAST_SOURCE ".gametags-new", FIRST_SOURCE ".gametags-old"};
    for (size_t i = 0; i < 4; i++) {
        trial_cut_short(&t);
        assert_int_equal(i < 2 ? remove(copies[i % 2]) : truncate(copies[i % 2], 5), 0);
        trial_recover(&t);
        assert_tree(i % 2 ? &t.new_tree : &t.old_tree);
    }
    trial_end(&t);
}

static void changes_that_bar_both_ways_are_left_to_the_user(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    trial_cut_short(&t);
    test_write(FIRST_SOURCE, "mine");
    test_write(LAST_SOURCE, "mine too");
    expect_failure(&t, GT_ERROR_REFUSED, "Source/A.cpp");
    trial_cut_short(&t);
    test_write(FIRST_SOURCE, "mine");
    test_write(LAST_SOURCE ".gametags-new", "damaged");
    expect_failure(&t, GT_ERROR_REFUSED, "Source/A.cpp");
    trial_end(&t);
}

static void a_journal_that_cannot_be_trusted_touches_nothing(void **state) {
    (void)state;
    static const char *const journals[] = {"nonsense",
                                           "[gametags edit 2]\n",
                                           HEADING "Delete=(Path=\"x\",Old=1,New=2)\n",
                                           HEADING "Change=(Path=\"x\",New=1,Old=2)\n",
                                           HEADING "Change=(Path=\"x\",Old=1,New=2,More=3)\n",
                                           HEADING "Staged=True\n" STEP("Source/Z.cpp"),
                                           HEADING STEP("Source/Z.cpp") "Staged=True\r\n",
                                           HEADING STEP("../x"),
                                           HEADING STEP("Source/../../x"),
                                           HEADING STEP("..\\\\x"),
                                           HEADING STEP("."),
                                           HEADING STEP("Source/"),
                                           HEADING STEP("")};
    trial t = trial_start(PROJECT_SEVERAL);
    trial_cut_short(&t);
    test_write("x.gametags-new", "outside");
    test_write("P.gametags-new", "outside");
    struct stat facts;
    assert_int_equal(stat(JOURNAL, &facts), 0);
    assert_int_equal(truncate(JOURNAL, facts.st_size - 1), 0);
    expect_failure(&t, GT_ERROR_DAMAGED, "damaged");
    for (size_t i = 0; i < TEST_COUNT(journals); i++) {
        test_write(JOURNAL, journals[i]);
        expect_failure(&t, GT_ERROR_DAMAGED, "damaged, or from a later release");
    }
    trial_end(&t);
}

static void a_journal_must_be_a_regular_file(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    test_link(JOURNAL, "../target");
    expect_failure(&t, GT_ERROR_FILE, "it is a symbolic link");
    test_write("target", "");
    expect_failure(&t, GT_ERROR_FILE, "it is a symbolic link");
    trial_reset(&t);
    assert_int_equal(mkfifo(JOURNAL, 0600), 0);
    expect_failure(&t, GT_ERROR_FILE, "not a regular file");
    trial_end(&t);
}

static void a_journal_alone_removes_no_file_or_link(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    test_write("Outside/Empty", "");
    test_link("P/Link", "../Outside");
    test_text before = tree_now();
    test_write(JOURNAL, HEADING "Folder=(Path=\"Link\",Old=0,New=0)\n");
    trial_recover(&t);
    assert_tree(&before);
    test_write(JOURNAL, HEADING "Create=(Path=\"Link/Empty\",Old=0,New=0)\n"
                                "Create=(Path=\"Missing\",Old=0,New=0)\nStaged=True\n");
    test_write("P/Missing.gametags-new", "");
    trial_recover(&t);
    assert_int_equal(access("Outside/Empty", F_OK), 0);
    test_text_free(&before);
    trial_end(&t);
}

static void the_golden_journal_is_recovered(void **state) {
    (void)state;
    trial t = {.path = "P", .registry = gt_registry_create(NULL, NULL)};
    test_write("P/Source/\"H\xC3\xA9\", 1.cpp", "old 1");
    test_write("P/Source/Z.cpp", "old 2");
    t.old_tree = tree_now();
    test_text journal = {0};
    test_read(TEST_SOURCE_DIR "/tests/golden/edit.v1.journal", &journal);
    test_write(JOURNAL, test_text_get(&journal));
    test_write("P/Config/New.ini", "made");
    test_write("P/Config/New.ini.gametags-old", "");
    test_write("P/Source/\"H\xC3\xA9\", 1.cpp", "new 1");
    test_write("P/Source/\"H\xC3\xA9\", 1.cpp.gametags-old", "old 1");
    test_write("P/Source/Z.cpp.gametags-new", "new 2");
    test_write("P/Source/Z.cpp.gametags-old", "old 2");
    assert_int_equal(trial_recover(&t), GT_RECOVERY_UNDONE);
    assert_tree(&t.old_tree);
    test_text_free(&journal);
    trial_end(&t);
}

static size_t count_unfinished_edits(const char *path) {
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project *project = gt_project_load(registry, path, NULL, NULL);
    assert_non_null(project);
    size_t count = 0;
    for (size_t i = 0; i < gt_project_finding_count(project); i++) {
        const gt_finding *finding = gt_project_finding(project, i);
        count +=
            strcmp(finding->code, "unfinished-edit") == 0 && finding->severity == GT_SEVERITY_ERROR;
    }
    gt_project_destroy(project);
    gt_registry_destroy(registry);
    return count;
}

static void a_load_tells_of_a_half_done_edit(void **state) {
    (void)state;
    trial t = trial_start(PROJECT_SEVERAL);
    trial_cut_short(&t);
    assert_int_equal(count_unfinished_edits(t.path), 1);
    trial_recover(&t);
    assert_int_equal(count_unfinished_edits(t.path), 0);
    trial_end(&t);
}

static void an_access_control_list_is_kept(void **state) {
    (void)state;
    /* The owner and the user 12345 may write, and the group and the others may do nothing. */
    static const char list[] = "\2\0\0\0"
                               "\1\0\6\0\xFF\xFF\xFF\xFF"
                               "\2\0\6\0\x39\x30\0\0"
                               "\4\0\0\0\xFF\xFF\xFF\xFF"
                               "\x10\0\6\0\xFF\xFF\xFF\xFF"
                               "\x20\0\0\0\xFF\xFF\xFF\xFF";
    static const char name[] = "system.posix_acl_access";
    trial t = trial_start(PROJECT_SEVERAL);
    if (setxattr(FIRST_SOURCE, name, list, sizeof list - 1, 0) != 0) {
        assert_true(errno == ENOTSUP || errno == EINVAL);
        trial_end(&t);
        skip();
    }
    assert_ok(gt_edit_apply(t.edit, NULL));
    char kept[sizeof list];
    assert_int_equal(getxattr(FIRST_SOURCE, name, kept, sizeof kept), sizeof list - 1);
    assert_memory_equal(kept, list, sizeof list - 1);
    trial_end(&t);
}

int run_journal_tests(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_reverted_file_undoes_the_rest),
        TEST_IN_FOLDER(a_lost_or_damaged_copy_leaves_the_other_way),
        TEST_IN_FOLDER(changes_that_bar_both_ways_are_left_to_the_user),
        TEST_IN_FOLDER(a_journal_that_cannot_be_trusted_touches_nothing),
        TEST_IN_FOLDER(a_journal_must_be_a_regular_file),
        TEST_IN_FOLDER(a_journal_alone_removes_no_file_or_link),
        TEST_IN_FOLDER(the_golden_journal_is_recovered),
        TEST_IN_FOLDER(a_load_tells_of_a_half_done_edit),
        TEST_IN_FOLDER(an_access_control_list_is_kept),
    };
    return TEST_RUN(tests, NULL, NULL);
}
