/* What the tests of applying an edit share: faults in the calls that write, and projects to edit.
 */
#ifndef TEST_PROJECT_CRASH_H
#define TEST_PROJECT_CRASH_H

#include "../io/folder.h"

#include <gametags/edit.h>

/* A point is the moment before a call that writes, or halfway through a write. */
typedef enum fault_kind {
    FAULT_NONE,
    FAULT_KILL,
    FAULT_FULL_ONCE,
    FAULT_FULL,
    FAULT_CALL
} fault_kind;

typedef struct fault {
    fault_kind kind;
    size_t at;            /* the point, counting from 1 */
    const char *only;     /* if set, only calls of this name are points */
    void (*meddle)(void); /* for FAULT_CALL */
} fault;

void fault_start(fault next);

/* Returns whether its point was reached. */
bool fault_stop(void);

#define MAIN_FILE "P/Config/DefaultGameplayTags.ini"
#define FIRST_SOURCE "P/Source/A.cpp"
#define LAST_SOURCE "P/Source/Z.cpp"
#define READ_FILE "P/Config/Tags/Other.ini"
#define JOURNAL "P/.gametags-edit"

/* Each lies in the folder P, and has the tag Status.Hot. */
typedef enum project_kind {
    PROJECT_SEVERAL,  /* a rename changes the main file and both sources, and only reads one file */
    PROJECT_CREATING, /* it creates the main file and its folder, and changes three files */
    PROJECT_SINGLE,
    PROJECT_KINDS
} project_kind;

typedef struct trial {
    project_kind kind;
    const char *path;
    gt_registry *registry;
    gt_edit *edit; /* renames Status.Hot to Status.Warm */
    test_text old_tree;
    test_text new_tree;
} trial;

/* Leaves the project old, as does trial_reset. */
trial trial_start(project_kind kind);
void trial_reset(const trial *t);
void trial_end(trial *t);

gt_edit *plan_rename(gt_registry *registry, const char *path, const char *new_name);

/* Applies or recovers in a child with this fault. Returns whether that killed it. */
bool is_killed_applying(const trial *t, fault kill);
bool is_killed_recovering(const trial *t, fault kill);

/* Leaves the project with all but its last file replaced. */
void trial_cut_short(const trial *t);

/* It must succeed. */
gt_recovery trial_recover(const trial *t);

/* The names, modes, bytes and links of all in the current folder. */
void tree_describe(test_text *out);
test_text tree_now(void);
bool tree_is(const test_text *expected);
#define assert_tree(expected) tree_check(expected, __FILE__, __LINE__)
void tree_check(const test_text *expected, const char *file, int line);

int run_journal_tests(void);

#endif
