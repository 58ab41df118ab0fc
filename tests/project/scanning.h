/* Scans the current folder into a new registry, and keeps what came of it as text. The tests of the
 * scanner are one program, with a file for each subject. */
#ifndef TEST_PROJECT_SCANNING_H
#define TEST_PROJECT_SCANNING_H

#include "loading.h"

#include <gametags/scan.h>

typedef struct test_scanned {
    /* `uses A.B, declares C`. The other kinds are `filters`, `maybe`, `builds` and `mirrors`. After
     * a name,
     * `?` is optional, `@` is by variable, `#` is in an asset, `+` may declare, `_` is by constant,
     * `~` is inferred and `=` is a plain name. */
    test_text references;
    test_text places;   /* of those: `file:line:column` */
    test_text native;   /* the tags that code declares: `A.B C(comment)`; `*` allows children */
    test_text findings; /* as they are printed */
    size_t unread_sources;
    size_t unread_assets;
} test_scanned;

/* Enters a folder whose project declares A.B.C, D.E, D.Hit_1 and Solo, and redirects Old.Name. */
#define TEST_IN_PROJECT(test)                                                                      \
    cmocka_unit_test_setup_teardown(test, test_project_enter, test_project_leave)

int test_project_enter(void **state);
int test_project_leave(void **state);

/* The result is valid until the next of these calls. Either `desc` may be NULL. */
const test_scanned *test_scan_with(const gt_project_desc *project_desc, const gt_scan_desc *desc);
const test_scanned *test_scan(void);

/* Scans with one more file, which is then removed. */
const test_scanned *test_scan_file(const char *path, const char *text);

void test_describe_references(const gt_scan *scan, test_text *references, test_text *places);

/* Writes an asset whose list of names starts at `offset`. The names end with NULL. */
void test_write_asset(const char *path, uint32_t offset, const char *const *names);

#define assert_references(expected) assert_text(test_scan()->references, expected)
#define assert_file(path, text, expected)                                                          \
    assert_text(test_scan_file(path, text)->references, expected)
#define assert_code(text, expected) assert_file("a.cpp", text, expected)

typedef struct test_text_example {
    const char *path;
    const char *text;
    const char *references;
} test_text_example;

/* Each gives the same references at the same places, however it is saved. */
void test_check_examples(const test_text_example *examples, size_t count);

/* Each returns how many of its tests failed. */
int test_tokenizer(void);
int test_spellings(void);
int test_wrappers(void);
int test_csharp(void);
int test_scanned_files(void);
int test_asset_maps(void);
int test_other_text(void);
int test_godot(void);

#endif
