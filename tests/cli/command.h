/* Runs the real `gametags` program. Use it in a TEST_IN_FOLDER test. */
#ifndef TEST_CLI_COMMAND_H
#define TEST_CLI_COMMAND_H

#include "../io/folder.h"

typedef struct test_command {
    const char *words[16];
    const char *folder; /* to run in; by default the test's own */
    bool no_color;      /* sets NO_COLOR */
    bool on_terminal;   /* standard output is a terminal; on Windows the test is skipped */
    bool cannot_write;  /* writing to standard output fails */
} test_command;

typedef struct test_result {
    int status;
    const char *out;
    const char *err;
} test_result;

/* The result is valid until the next run. A crash or a hang fails the test. */
test_result test_command_run(const test_command *command);

#define GAMETAGS(...) test_command_run(&(test_command){.words = {__VA_ARGS__}})

/* It printed exactly this, and nothing on standard error. */
#define assert_prints(result, expected_status, expected)                                           \
    do {                                                                                           \
        test_result outcome = (result);                                                            \
        assert_string_equal(outcome.err, "");                                                      \
        assert_string_equal(outcome.out, expected);                                                \
        assert_int_equal(outcome.status, expected_status);                                         \
    } while (0)

/* It exited with 2 and no output, and standard error holds these words. */
#define assert_refuses(result, words)                                                              \
    do {                                                                                           \
        test_result outcome = (result);                                                            \
        assert_contains(outcome.err, words);                                                       \
        assert_string_equal(outcome.out, "");                                                      \
        assert_int_equal(outcome.status, 2);                                                       \
    } while (0)

#endif
