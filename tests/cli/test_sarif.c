/* gametags check --format sarif, against what GitHub's code scanning requires of a log. */
#include "command.h"

#include <jansson.h>

#define USE(name) "auto t = RequestGameplayTag(\"" name "\");\n"

typedef struct sarif {
    json_t *document;
    json_t *rules;
    json_t *results;
} sarif;

typedef struct result {
    const char *rule;
    const char *message;
    const char *uri;
    const char *fingerprint;
    int region[4];
} result;

static void unpack(json_t *value, const char *format, ...) {
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    int status = json_vunpack_ex(value, &error, 0, format, arguments);
    va_end(arguments);
    assert_that(status == 0, "%s", error.text);
}

static sarif check(int status) {
    test_write_tag("Config/Tags/a.ini", "Status.Wet");
    test_result run = GAMETAGS("check", "--format", "sarif");
    assert_int_equal(run.status, status);
    sarif log = {.document = json_loads(run.out, 0, NULL)};
    const char *schema = NULL;
    const char *version = NULL;
    const char *name = NULL;
    const char *columns = NULL;
    unpack(log.document, "{s:s, s:s, s:[{s:{s:{s:s, s:o}}, s:s, s:o}!]}", "$schema", &schema,
           "version", &version, "runs", "tool", "driver", "name", &name, "rules", &log.rules,
           "columnKind", &columns, "results", &log.results);
    assert_contains(schema, "sarif-2.1.0");
    assert_string_equal(version, "2.1.0");
    assert_string_equal(name, "gametags");
    assert_string_equal(columns, "unicodeCodePoints");
    return log;
}

static result result_at(sarif log, size_t index) {
    result r = {0};
    unpack(json_array_get(log.results, index),
           "{s:s, s:{s:s}, s:{s:s}, s:[{s:{s:{s:s}, s:{s:i, s:i, s:i, s:i}}}!]}", "ruleId", &r.rule,
           "message", "text", &r.message, "partialFingerprints", "codeTagFile/v1", &r.fingerprint,
           "locations", "physicalLocation", "artifactLocation", "uri", &r.uri, "region",
           "startLine", &r.region[0], "startColumn", &r.region[1], "endLine", &r.region[2],
           "endColumn", &r.region[3]);
    return r;
}

static void every_rule_has_both_descriptions_and_help(void **state) {
    (void)state;
    sarif log = check(0);
    assert_int_equal(json_array_size(log.results), 0);
    bool has_stale_tag = false;
    for (size_t i = 0; i < json_array_size(log.rules); i++) {
        const char *texts[4];
        unpack(json_array_get(log.rules, i), "{s:s, s:{s:s}, s:{s:s}, s:{s:s}}", "id", &texts[0],
               "shortDescription", "text", &texts[1], "fullDescription", "text", &texts[2], "help",
               "text", &texts[3]);
        for (size_t n = 0; n < TEST_COUNT(texts); n++) {
            assert_in_range(strlen(texts[n]), 1, 1024);
        }
        has_stale_tag |= strcmp(texts[0], "stale-tag") == 0;
    }
    assert_true(has_stale_tag);
    json_decref(log.document);
}

static void a_result_has_a_whole_region_and_a_plain_message(void **state) {
    (void)state;
    test_write("Source/b #1.cpp", USE("{0}[a](b)"));
    test_write("Content/a.uasset", "no asset");
    sarif log = check(1);
    result use = result_at(log, 0);
    assert_string_equal(use.rule, "undeclared-tag");
    assert_contains(use.message, "\"{{0}}\\[a\\](b)\" is not declared");
    assert_string_equal(use.uri, "Source/b%20%231.cpp");
    assert_memory_equal(use.region, ((int[]){1, 30, 1, 39}), sizeof use.region);
    result asset = result_at(log, 1);
    assert_string_equal(asset.uri, "Content/a.uasset");
    assert_memory_equal(asset.region, ((int[]){1, 1, 1, 1}), sizeof asset.region);
    json_decref(log.document);
}

static void each_line_has_its_own_result_which_is_known_again_when_it_moves(void **state) {
    (void)state;
    test_write("a.cpp", USE("X") USE("X"));
    sarif before = check(1);
    test_write("a.cpp", "\n" USE("X") "\n" USE("X"));
    sarif after = check(1);
    assert_int_equal(result_at(after, 1).region[0], 4);
    assert_string_equal(result_at(after, 1).fingerprint, result_at(before, 1).fingerprint);
    assert_string_not_equal(result_at(after, 0).fingerprint, result_at(after, 1).fingerprint);
    json_decref(before.document);
    json_decref(after.document);
}

static void results_past_the_limit_are_left_out_with_a_word(void **state) {
    (void)state;
    test_text code = {0};
    test_text_repeat(&code, USE("X"), 25001);
    test_write("a.cpp", test_text_get(&code));
    test_write_tag("Config/Tags/a.ini", "Status.Wet");
    test_text_free(&code);
    assert_contains(GAMETAGS("check", "--format", "sarif").err, "GitHub takes at most 25000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(every_rule_has_both_descriptions_and_help),
        TEST_IN_FOLDER(a_result_has_a_whole_region_and_a_plain_message),
        TEST_IN_FOLDER(each_line_has_its_own_result_which_is_known_again_when_it_moves),
        TEST_IN_FOLDER(results_past_the_limit_are_left_out_with_a_word)};
    return TEST_RUN(tests, NULL, NULL);
}
