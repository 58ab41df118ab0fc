#define _XOPEN_SOURCE 700

#include "crash.h"

#include <dirent.h>
#include <ftw.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void describe(const char *path, test_text *out) {
    struct stat facts;
    assert_int_equal(lstat(path, &facts), 0);
    test_text_add(out, "\n%s %o: ", path, (unsigned)facts.st_mode);
    char other[1024];
    if (S_ISREG(facts.st_mode)) {
        test_read(path, out);
    } else if (S_ISLNK(facts.st_mode)) {
        test_text_add(out, "%.*s", (int)readlink(path, other, sizeof other), other);
    } else if (S_ISDIR(facts.st_mode)) {
        struct dirent **entries = NULL;
        int count = scandir(path, &entries, NULL, alphasort);
        for (int i = 0; i < count; i++) {
            const char *name = entries[i]->d_name;
            if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
                snprintf(other, sizeof other, "%s/%s", path, name);
                describe(other, out);
            }
            free(entries[i]);
        }
        free(entries);
    }
}

void tree_describe(test_text *out) {
    describe(".", out);
}

test_text tree_now(void) {
    test_text tree = {0};
    tree_describe(&tree);
    return tree;
}

bool tree_is(const test_text *expected) {
    test_text now = tree_now();
    bool is_same = strcmp(test_text_get(&now), test_text_get(expected)) == 0;
    test_text_free(&now);
    return is_same;
}

void tree_check(const test_text *expected, const char *file, int line) {
    if (!tree_is(expected)) {
        test_text now = tree_now();
        fprintf(stderr, "Expected:%s\nFound:%s\n", test_text_get(expected), test_text_get(&now));
        test_text_free(&now);
        fail_with("%s:%d: the files differ", file, line);
    }
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts;
    (void)kind;
    return walk->level > 0 ? remove(path) : 0;
}

void trial_reset(const trial *t) {
    assert_int_equal(nftw(".", remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    if (t->kind == PROJECT_CREATING) {
        test_write("P/Game.uproject", "{}");
        test_write("P/Plugins/X/X.uplugin", "{}");
        test_write_tag("P/Plugins/X/Config/Tags/X.ini", "Status.Hot");
    } else {
        test_write(MAIN_FILE, SETTINGS_HEADER "+GameplayTagList=(Tag=\"Status.Hot\")\n");
        assert_int_equal(chmod(MAIN_FILE, 0640), 0);
    }
    if (t->kind == PROJECT_SEVERAL) {
        test_write_tag(READ_FILE, "Other");
    }
    if (t->kind != PROJECT_SINGLE) {
        test_write(FIRST_SOURCE, "auto a = RequestGameplayTag(\"Status.Hot\");\r\n");
        test_write(LAST_SOURCE, "auto z = RequestGameplayTag(\"Status.Hot\");\n");
        assert_int_equal(chmod(FIRST_SOURCE, 0775), 0);
    }
}

gt_edit *plan_rename(gt_registry *registry, const char *path, const char *new_name) {
    gt_error error = {0};
    gt_project *project = gt_project_load(registry, path, NULL, &error);
    assert_that(project, "%s", error.message);
    gt_edit *edit = gt_edit_rename(project, "Status.Hot", new_name, NULL, &error);
    gt_project_destroy(project);
    assert_that(edit, "%s", error.message);
    return edit;
}

trial trial_start(project_kind kind) {
    static const size_t file_counts[PROJECT_KINDS] = {3, 4, 1};
    trial t = {kind, kind == PROJECT_SINGLE ? MAIN_FILE : "P",
               .registry = gt_registry_create(NULL, NULL)};
    trial_reset(&t);
    t.old_tree = tree_now();
    t.edit = plan_rename(t.registry, t.path, "Status.Warm");
    assert_int_equal(gt_edit_file_count(t.edit), file_counts[kind]);
    assert_ok(gt_edit_apply(t.edit, NULL));
    t.new_tree = tree_now();
    assert_contains(test_text_get(&t.new_tree), "(Tag=\"Status.Warm\"");
    assert_null(strstr(test_text_get(&t.new_tree), "Tag(\"Status.Hot"));
    assert_null(strstr(test_text_get(&t.new_tree), ".gametags-"));
    trial_reset(&t);
    return t;
}

void trial_end(trial *t) {
    gt_edit_destroy(t->edit);
    gt_registry_destroy(t->registry);
    test_text_free(&t->old_tree);
    test_text_free(&t->new_tree);
}

static bool is_killed(const trial *t, fault kill, bool applies) {
    pid_t child = fork();
    if (child == 0) {
        fault_start(kill);
        _exit((int)(applies ? gt_edit_apply(t->edit, NULL)
                            : gt_edit_recover(t->registry, t->path, NULL, NULL)));
    }
    int status = 0;
    assert_that(child > 0 && waitpid(child, &status, 0) == child, "no child");
    assert_that(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL),
                "the child ended with %#x", (unsigned)status);
    return status != 0;
}

bool is_killed_applying(const trial *t, fault kill) {
    return is_killed(t, kill, true);
}

bool is_killed_recovering(const trial *t, fault kill) {
    return is_killed(t, kill, false);
}

void trial_cut_short(const trial *t) {
    trial_reset(t);
    assert_true(
        is_killed_applying(t, (fault){FAULT_KILL, gt_edit_file_count(t->edit), .only = "rename"}));
}

gt_recovery trial_recover(const trial *t) {
    gt_error error;
    gt_recovery outcome = GT_RECOVERY_NONE;
    assert_that(gt_edit_recover(t->registry, t->path, &outcome, &error) == GT_OK, "%s",
                error.message);
    return outcome;
}
