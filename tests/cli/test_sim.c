#include "command.h"

#define CASES TEST_SOURCE_DIR "/tests/cases/effects/"
#define START "effects " CASES "effects.json\nspawn hero\n"

static void the_sample_scenarios_pass(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {CASES "fire.sim", "\n8 passed, 0 failed\n"},
        {CASES "poison.sim", "\n8 passed, 0 failed\n"},
        {CASES "ward.sim", "\n10 passed, 0 failed\n"},
        {CASES "../abilities/casting.sim", "\n16 passed, 0 failed\n"},
        {CASES "../abilities/lag.sim", "\n14 passed, 0 failed\n"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        test_result result = GAMETAGS("sim", cases[i][0]);
        assert_string_equal(result.err, "");
        assert_contains(result.out, cases[i][1]);
        assert_int_equal(result.status, 0);
    }
}

/* Writes the block of the manual that has this fence to a file, and gives its text. */
static const char *take_block(const char *page, const char *fence, const char *path,
                              test_text *out) {
    const char *start = strstr(page, fence);
    assert_that(start, "the manual has no %s", fence);
    start += strlen(fence);
    const char *end = strstr(start, "```");
    assert_that(end, "%s never ends", fence);
    test_text_free(out);
    test_text_add(out, "%.*s", (int)(end - start), start);
    test_write(path, test_text_get(out));
    return test_text_get(out);
}

static void the_manual_shows_what_is_printed(void **state) {
    (void)state;
    test_text page = {0};
    test_text block = {0};
    test_read(TEST_SOURCE_DIR "/docs/scenarios.md", &page);
    take_block(test_text_get(&page), "```json\n", "effects.json", &block);
    take_block(test_text_get(&page), "```sh\n", "burn.sim", &block);
    take_block(test_text_get(&page), "```console\n$ gametags sim burn.sim\n", "output", &block);
    assert_prints(GAMETAGS("sim", "burn.sim"), 1, test_text_get(&block));
    test_text_free(&block);
    test_text_free(&page);
}

static void colour_is_only_for_a_terminal(void **state) {
    (void)state;
    test_write("a.sim", START "expect hero Health 1");
    test_command command = {.words = {"sim", "a.sim"}};
    assert_null(strchr(test_command_run(&command).out, '\033'));
    command.on_terminal = true;
    assert_contains(test_command_run(&command).out, "\033[31mfailed");
    command.no_color = true;
    assert_null(strchr(test_command_run(&command).out, '\033'));
}

static void entries_and_failures_name_their_client(void **state) {
    (void)state;
    test_write("a.sim", "spawn orc\nclient alice\nadd orc Wet\nwait 1s\n"
                        "on alice expect orc count Wet 2\n");
    test_result result = GAMETAGS("sim", "a.sim");
    assert_contains(result.out, "0.000s         orc  spawned\n");
    assert_contains(result.out, "s  alice  orc  spawned\n        alice  orc  gained   Wet\n");
    assert_contains(result.out, "a.sim:5: on alice orc Wet count is 1, expected 2\n");
    result = GAMETAGS("sim", "a.sim", "--format", "json");
    assert_contains(result.out, "\"line\": 3,\n      \"client\": \"\",");
    assert_contains(result.out, "\"line\": 5,\n      \"client\": \"alice\",");
}

static void json_gives_an_ability_and_its_refusals(void **state) {
    (void)state;
    test_write("a.sim",
               "effects " CASES "../abilities/game.json\nspawn mage\nactivate mage Meteor");
    test_result result = GAMETAGS("sim", "a.sim", "--format", "json");
    assert_contains(result.out, "\"ability\": \"Meteor\",\n      \"refusals\": [\n"
                                "        \"not_given\",\n        \"target\"\n      ],");
    assert_int_equal(result.status, 0);
}

static void json_has_every_field(void **state) {
    (void)state;
    test_write("a.sim", START "wait 1ms\nexpect hero Health 1");
    test_result result = GAMETAGS("sim", "a.sim", "--format", "json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\"passed\": 0,\n  \"failed\": 1,\n  \"error\": null,");
    assert_contains(result.out, "\"time_us\": 1000,\n      \"line\": 4,\n      \"client\": \"\",\n "
                                "     \"entity\": \"hero\",\n"
                                "      \"kind\": \"failed\",\n      \"subject\": \"Health\",\n"
                                "      \"value\": 100.0,");
    assert_contains(result.out, "\"explanation\": \"Health is 100\\n");
}

static void only_a_named_project_makes_unknown_tags_errors(void **state) {
    (void)state;
    test_write_tag("Config/Tags/A.ini", "Status.Wet");
    test_write("a.sim", "spawn hero\nadd hero Status.Wet\nadd hero Status.Wett\n");
    assert_int_equal(GAMETAGS("sim", "a.sim").status, 0);
    assert_refuses(GAMETAGS("sim", "-p", ".", "a.sim"), "a.sim:3:10: ");
    assert_refuses(GAMETAGS("sim", "-p", ".", "a.sim"), "\"Status.Wet\"?");
    assert_refuses(GAMETAGS("sim", "-p", ".", CASES "fire.sim"), "effects.json:");
}

static void text_from_windows_is_decoded(void **state) {
    (void)state;
    static const char wide[] = "\xFF\xFEs\0p\0a\0w\0n\0 \0\xE9\0\r\0\n\0";
    test_write_bytes("a.sim", wide, sizeof wide - 1);
    assert_prints(GAMETAGS("sim", "a.sim"), 0, "0s  \xC3\xA9  spawned\n");
    test_write("a.sim", "spawn e # \xE9\r\n");
    assert_prints(GAMETAGS("sim", "a.sim"), 0, "0s  e  spawned\n");
    test_write("a.sim", "spawn \xE9\r\n");
    assert_refuses(GAMETAGS("sim", "a.sim"), "a.sim:1:7: these bytes are not text");
}

static void errors_exit_with_2(void **state) {
    (void)state;
    assert_refuses(GAMETAGS("sim", "gone.sim"), "gone.sim: ");
    assert_refuses(GAMETAGS("sim", "."), "there is no scenario below it");
#ifdef _WIN32
    test_write("a.sim", "effects NUL");
#else
    test_write("a.sim", "effects /dev/null");
#endif
    assert_refuses(GAMETAGS("sim", "a.sim"), "a.sim:1:9: this is a pipe or a device");
    test_write("a.sim", START "wait 1000s step 1us");
    assert_refuses(GAMETAGS("sim", "a.sim"), "a.sim:3:17: this makes 1000000000 steps");
    test_write(
        "loop.json",
        "{\"effects\": {\"A\": {\"duration\": \"1s\", \"components\": {\"target_tags\": [\"Up\"],"
        "\"target_tag_requirements\": {\"ongoing\": \"!Up\"}}}}}");
    test_write("a.sim", "effects loop.json\nspawn hero\nexpect hero count Up 1\napply A to hero");
    test_result result = GAMETAGS("sim", "a.sim");
    assert_int_equal(result.status, 2);
    assert_contains(result.out, "applied");
    assert_contains(result.err, "a.sim:4:1: ");
    assert_contains(GAMETAGS("sim", "a.sim", "--format=json").out, "\"error\": \"a.sim:4:1: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(the_sample_scenarios_pass),
        TEST_IN_FOLDER(the_manual_shows_what_is_printed),
        TEST_IN_FOLDER(colour_is_only_for_a_terminal),
        TEST_IN_FOLDER(json_has_every_field),
        TEST_IN_FOLDER(entries_and_failures_name_their_client),
        TEST_IN_FOLDER(json_gives_an_ability_and_its_refusals),
        TEST_IN_FOLDER(only_a_named_project_makes_unknown_tags_errors),
        TEST_IN_FOLDER(text_from_windows_is_decoded),
        TEST_IN_FOLDER(errors_exit_with_2)};
    return TEST_RUN(tests, NULL, NULL);
}
