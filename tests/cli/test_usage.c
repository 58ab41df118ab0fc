#include "command.h"

static void every_help_has_an_example(void **state) {
    (void)state;
    static const test_command commands[] = {{.words = {"--help"}},
                                            {.words = {"list", "-h"}},
                                            {.words = {"init", "-h"}},
                                            {.words = {"query", "--help"}},
                                            {.words = {"help", "query"}}};
    for (size_t i = 0; i < TEST_COUNT(commands); i++) {
        test_result result = test_command_run(&commands[i]);
        assert_int_equal(result.status, 0);
        assert_contains(result.out, "Example:\n  gametags ");
    }
}

static void the_version_is_the_librarys(void **state) {
    (void)state;
    char expected[64];
    snprintf(expected, sizeof expected, "gametags %s\n", gt_version());
    assert_prints(GAMETAGS("--version"), 0, expected);
}

static void a_misspelt_word_gets_a_suggestion(void **state) {
    (void)state;
    assert_refuses(GAMETAGS("lsit"), "did you mean \"list\"?");
    assert_refuses(GAMETAGS("list", "--explict"), "did you mean \"--explicit\"?");
    assert_refuses(GAMETAGS("--verison"), "did you mean \"--version\"?");
}

static void bad_usage_says_what_is_wrong(void **state) {
    (void)state;
    assert_refuses(GAMETAGS(NULL), "a command is needed");
    assert_refuses(GAMETAGS("list", "--under"), "--under needs a value");
    assert_refuses(GAMETAGS("list", "--under", "--tree"), "--under needs a value");
    assert_refuses(GAMETAGS("list", "--tree=yes"), "--tree takes no value");
    assert_refuses(GAMETAGS("list", "--format", "xml"), "takes text|json, not \"xml\"");
    assert_refuses(GAMETAGS("list", "Game"), "a project is named with -p");
    assert_refuses(GAMETAGS("-p", "a", "list", "-p", "b"), "given twice");
    assert_refuses(GAMETAGS("query", "--tags", "A"), "query needs EXPR");
    assert_refuses(GAMETAGS("query", "A"), "query needs --tags");
}

static void options_go_anywhere_in_either_form(void **state) {
    (void)state;
    test_write_tag("tags.ini", "A");
    assert_prints(GAMETAGS("-p", "tags.ini", "list"), 0, "A\n");
    assert_prints(GAMETAGS("list", "-p", "tags.ini"), 0, "A\n");
    assert_prints(GAMETAGS("list", "--project=tags.ini", "--under=A"), 0, "A\n");
    assert_prints(GAMETAGS("query", "--tags=-x", "--", "-x"), 0, "match\n");
}

static void output_that_is_lost_is_an_error(void **state) {
    (void)state;
    assert_refuses(test_command_run(&(test_command){.words = {"--help"}, .cannot_write = true}),
                   "cannot write to standard output");
}

static void colour_needs_a_terminal_and_no_objection(void **state) {
    (void)state;
    test_command command = {.words = {"query", "A", "--tags", "A"}, .on_terminal = true};
    assert_prints(test_command_run(&command), 0, "\033[32mmatch\033[0m\r\n");
    command.no_color = true;
    assert_prints(test_command_run(&command), 0, "match\r\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(every_help_has_an_example),
                                       TEST_IN_FOLDER(the_version_is_the_librarys),
                                       TEST_IN_FOLDER(a_misspelt_word_gets_a_suggestion),
                                       TEST_IN_FOLDER(bad_usage_says_what_is_wrong),
                                       TEST_IN_FOLDER(options_go_anywhere_in_either_form),
                                       TEST_IN_FOLDER(output_that_is_lost_is_an_error),
                                       TEST_IN_FOLDER(colour_needs_a_terminal_and_no_objection)};
    return TEST_RUN(tests, NULL, NULL);
}
