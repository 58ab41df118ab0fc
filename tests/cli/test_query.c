#include "command.h"

static void the_exit_status_is_the_answer(void **state) {
    (void)state;
    assert_prints(GAMETAGS("query", "A && !B", "--tags", "A.1,C"), 0, "match\n");
    assert_prints(GAMETAGS("query", "A && !B", "--tags", "A.1, B.2"), 1, "no match\n");
    assert_prints(GAMETAGS("query", "=A", "--tags", "A.1"), 1, "no match\n");
    assert_prints(GAMETAGS("query", "!A", "--tags", ""), 0, "match\n");
    assert_prints(GAMETAGS("query", "A", "--tags=B", "--format=json"), 1,
                  "{\n  \"matches\": false\n}\n");
}

static void an_explanation_names_the_tag_that_decided(void **state) {
    (void)state;
    test_result result = GAMETAGS("query", "Status && !Status.Wet", "--tags",
                                  "Status.Burning,Team.Red", "--explain");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "Status.Burning");
    result = GAMETAGS("query", "!A", "--tags", "A.1", "--explain", "--format", "json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\"type\": \"no_tags\"");
    assert_contains(result.out, "\"decided_by\": \"A.1\"");
}

static void only_a_named_project_makes_unknown_tags_errors(void **state) {
    (void)state;
    test_write_tag("Config/Tags/A.ini", "Status.Burning");
    assert_prints(GAMETAGS("query", "Other", "--tags", "Other"), 0, "match\n");
    assert_prints(GAMETAGS("query", "-p", ".", "Status", "--tags", "status.burning"), 0, "match\n");
    assert_refuses(GAMETAGS("query", "-p", ".", "Status.Burnig", "--tags="), "\"Status.Burning\"");
    assert_refuses(GAMETAGS("query", "-p", ".", "Status", "--tags", "Status,Other"),
                   "\n  Status,Other\n         ^\n");
}

static void an_error_has_a_caret_under_its_column(void **state) {
    (void)state;
    assert_refuses(GAMETAGS("query", "A && || B", "--tags="), "\n  A && || B\n       ^\n");
    assert_refuses(GAMETAGS("query", "A &&", "--tags="), "\n  A &&\n      ^\n");
    assert_refuses(GAMETAGS("query", "A &&\n\tB )", "--tags="), "\n   B )\n     ^\n");
    assert_refuses(GAMETAGS("query", "\xE7\x81\xAB )", "--tags="), " )\n     ^\n");
}

static void each_form_converts_to_each_other(void **state) {
    (void)state;
    static const char *const names[] = {"text", "description", "unreal"};
    static const char *const forms[] = {
        "A || B", " ANY( A, B )",
        ("(TokenStreamVersion=0,TagDictionary=((TagName=\"A\"),(TagName=\"B\")),"
         "QueryTokenStream=(0,1,1,2,0,1),UserDescription=\"\",AutoDescription=\" ANY( A, B )\")")};
    for (size_t i = 0; i < 9; i++) {
        char expected[256];
        snprintf(expected, sizeof expected, "%s\n", forms[i % 3]);
        assert_prints(GAMETAGS("query", forms[i / 3], "--to", names[i % 3]), 0, expected);
    }
    assert_prints(GAMETAGS("query", "any(A)", "--to=text", "--format=json"), 0,
                  "{\n  \"query\": \"A\"\n}\n");
    assert_refuses(GAMETAGS("query", "A", "--to=text", "--tags=A"), "cannot go with --tags");
}

static void a_query_too_large_for_tokens_is_refused(void **state) {
    (void)state;
    test_text text = {0};
    test_text_add(&text, "T0");
    for (int i = 1; i < 256; i++) {
        test_text_add(&text, "||T%d", i);
    }
    assert_refuses(GAMETAGS("query", test_text_get(&text), "--to=unreal"), "255");
    test_text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(the_exit_status_is_the_answer),
        TEST_IN_FOLDER(an_explanation_names_the_tag_that_decided),
        TEST_IN_FOLDER(only_a_named_project_makes_unknown_tags_errors),
        TEST_IN_FOLDER(each_form_converts_to_each_other),
        TEST_IN_FOLDER(a_query_too_large_for_tokens_is_refused),
        TEST_IN_FOLDER(an_error_has_a_caret_under_its_column)};
    return TEST_RUN(tests, NULL, NULL);
}
