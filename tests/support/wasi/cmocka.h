/* The part of cmocka's interface that the runtime's tests use, for WASI, which has neither setjmp
 * nor signals. The first failure ends the program. */
#ifndef TEST_SUPPORT_WASI_CMOCKA_H
#define TEST_SUPPORT_WASI_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef int test_fixture_fn(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    test_fixture_fn *set_up;
    test_fixture_fn *tear_down;
};

#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)
#define cmocka_unit_test_teardown(test, tear_down)                                                 \
    cmocka_unit_test_setup_teardown(test, NULL, tear_down)
#define cmocka_unit_test_setup_teardown(test, set_up, tear_down)                                   \
    { #test, test, set_up, tear_down }
#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    test_run_group(tests, sizeof(tests) / sizeof((tests)[0]), set_up, tear_down)

#define print_message(...) ((void)printf(__VA_ARGS__))
#define print_error(...) ((void)fprintf(stderr, __VA_ARGS__))
#define _fail(file, line) test_expect(false, "no failure", file, line)
#define fail() _fail(__FILE__, __LINE__)
#define skip() return

#define TEST_EXPECT(condition) test_expect(condition, #condition, __FILE__, __LINE__)
#define assert_true(value) TEST_EXPECT(!!(value))
#define assert_false(value) TEST_EXPECT(!(value))
#define assert_null(pointer) TEST_EXPECT((pointer) == NULL)
#define assert_non_null(pointer) TEST_EXPECT((pointer) != NULL)
#define assert_ptr_equal(a, b) TEST_EXPECT((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) test_expect_equal((uint64_t)(a), (uint64_t)(b), __FILE__, __LINE__)
#define assert_int_not_equal(a, b) TEST_EXPECT((uint64_t)(a) != (uint64_t)(b))
#define assert_in_range(value, least, most)                                                        \
    test_expect_range((uint64_t)(value), (uint64_t)(least), (uint64_t)(most), __FILE__, __LINE__)
#define assert_float_equal(a, b, margin)                                                           \
    TEST_EXPECT(__builtin_fabsf((float)(a) - (float)(b)) <= (float)(margin))
#define assert_string_equal(a, b) TEST_EXPECT(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) TEST_EXPECT(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) TEST_EXPECT(memcmp(a, b, size) == 0)

void test_expect(bool holds, const char *claim, const char *file, int line);
void test_expect_equal(uint64_t a, uint64_t b, const char *file, int line);
void test_expect_range(uint64_t value, uint64_t least, uint64_t most, const char *file, int line);
int test_run_group(const struct CMUnitTest *tests, size_t count, test_fixture_fn *set_up,
                   test_fixture_fn *tear_down);

#endif
