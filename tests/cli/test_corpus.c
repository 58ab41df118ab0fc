/* Real projects, read in place: projects/NAME must list as expected/NAME.txt, in any case. */
#define _XOPEN_SOURCE 700

#include "command.h"

#include <glob.h>
#include <strings.h>
#include <unistd.h>

#define TEST_CORPUS TEST_SHARED_DIR "/corpus"

static void check_project(const char *folder) {
    test_text path = {0};
    test_text expected = {0};
    test_text_add(&path, TEST_CORPUS "/expected%s.txt", strrchr(folder, '/'));
    test_read(test_text_get(&path), &expected);
    test_result result = GAMETAGS("list", "-p", folder);
    assert_that(result.status == 0, "%s: %s", folder, result.err);
    assert_that(strcasecmp(result.out, test_text_get(&expected)) == 0, "%s does not list as %s",
                folder, test_text_get(&path));
    test_text_free(&path);
    test_text_free(&expected);
}

static void every_real_project_lists_as_expected(void **state) {
    (void)state;
    glob_t projects;
    assert_int_equal(glob(TEST_CORPUS "/projects/*", 0, NULL, &projects), 0);
    assert_true(projects.gl_pathc >= 14);
    for (size_t i = 0; i < projects.gl_pathc; i++) {
        check_project(projects.gl_pathv[i]);
    }
    globfree(&projects);
}

int main(void) {
    if (access(TEST_CORPUS "/projects", F_OK) != 0) {
        puts("skipped: there is no " TEST_CORPUS);
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(every_real_project_lists_as_expected)};
    return TEST_RUN(tests, NULL, NULL);
}
