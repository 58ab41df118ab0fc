/* cmocka, and the assertions and entry point that every test program uses. */
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include <gametags/gametags.h>

#ifndef __wasi__
#include <setjmp.h>
#endif
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

/* There cmocka prints with the system's old printf, which has no %zu. */
#ifdef __MINGW32__
#define print_error(...) ((void)fprintf(stderr, __VA_ARGS__))
#define print_message(...) ((void)printf(__VA_ARGS__))
#endif

/* The exit code of a program that could not run its tests. */
#define TEST_SKIPPED 77

#define TEST_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* What main returns. It skips if GAMETAGS_SIMD names a path that this CPU lacks. */
#define TEST_RUN(tests, set_up, tear_down)                                                         \
    (test_simd_path_is_missing() ? TEST_SKIPPED                                                    \
                                 : cmocka_run_group_tests(tests, set_up, tear_down) != 0)

bool test_simd_path_is_missing(void);

/* Fails with a printf message. Unlike after cmocka's own assertions, analysers can see that the
 * test goes no further. */
#define assert_that(condition, ...) ((condition) ? (void)0 : (fail_with(__VA_ARGS__), abort()))
#define fail_with(...) (print_error(__VA_ARGS__), print_error("\n"), fail())

#define assert_ok(status) assert_int_equal(status, GT_OK)

/* The text holds these words. */
#define assert_contains(text, words) test_check_contains(text, words, __FILE__, __LINE__)

/* The error has this status, and a message of one line that holds these words. */
#define assert_error(error, status, words)                                                         \
    test_check_error(error, status, words, __FILE__, __LINE__)

/* As assert_error(), and both its fields and its message give this place. */
#define assert_error_at(error, status, line, column, words)                                        \
    (assert_error(error, status, words), test_check_place(error, line, column, __FILE__, __LINE__))

void test_check_contains(const char *text, const char *words, const char *file, int line);
void test_check_error(const gt_error *error, gt_status status, const char *words, const char *file,
                      int line);
void test_check_place(const gt_error *error, uint32_t error_line, uint32_t column, const char *file,
                      int line);

/* Zeroed memory for the test's own use, which the caller frees. Never NULL. */
void *test_zeroed(size_t count, size_t size);

#ifdef __cplusplus
}
#endif

#endif
