#include "support/sweep.h"
#include "support/test.h"

static gt_query *parse(gt_registry *registry, const char *text, gt_error *error) {
    return gt_query_parse_with(
        registry, text, strlen(text),
        &GT_DESC(gt_parse_desc, .resolve = gt_resolve_by_request, .user = registry), error);
}

static int set_up(void **state) {
    *state = gt_registry_create(NULL, NULL);
    return 0;
}

static int tear_down(void **state) {
    gt_registry_destroy(*state);
    return 0;
}

static void assert_converts(gt_registry *registry, const char *from, const char *description,
                            const char *unreal) {
    char text[512];
    gt_query *query = parse(registry, from, NULL);
    assert_non_null(query);
    gt_query_to_description(query, text, sizeof text);
    assert_string_equal(text, description);
    size_t length = gt_query_to_unreal(query, text, sizeof text, NULL);
    assert_int_equal(length, strlen(text));
    assert_contains(text, unreal);
    gt_query_destroy(query);
}

static void each_form_converts_to_the_others(void **state) {
    const char *whole = "(TokenStreamVersion=0,TagDictionary=((TagName=\"A\")),QueryTokenStream=(0,"
                        "1,1,1,0),UserDescription=\"\",AutoDescription=\" ANY( A )\")";
    assert_converts(*state, "any(A)", " ANY( A )", whole);
    assert_converts(*state, whole, " ANY( A )", whole);
    assert_converts(*state, "(A && B || C) && !D",
                    " ALL(  ANY(  ALL( A, B ),  ALL( C ) ),  NONE( D ) )",
                    "=(0,1,5,2,4,2,2,2,0,1,2,1,2,3,1,3),");
    assert_converts(*state, " ALL(  ANY_EXACT( B, A, B ),  NONE( ) )",
                    " ALL(  ANY_EXACT( B, A, B ),  NONE( ) )", "=(0,1,5,2,7,3,0,1,0,3,0),");
}

static void the_empty_query_keeps_its_spelling(void **state) {
    assert_converts(*state, "", "undefined", "TagDictionary=,QueryTokenStream=(0,0),");
    assert_converts(*state, "undefined", "undefined", "QueryTokenStream=(0,0),");
    assert_converts(*state, "()", "undefined", "QueryTokenStream=,");
    assert_converts(*state, "( querytokenstream = ( 0, 0 ) )", "undefined",
                    "QueryTokenStream=(0,0),");
}

static void a_dictionary_is_kept_as_it_came(void **state) {
    assert_converts(
        *state,
        "(QueryTokenStream=(0,1,2,2,2,1),TagDictionary=((TagName=Unused),(TagName=\"\"),(TagName=B)"
        "))",
        " ALL( B, None )",
        "=((TagName=\"Unused\"),(TagName=\"\"),(TagName=\"B\")),QueryTokenStream=(0,1,2,2,2,1),");
    assert_converts(*state, " ALL( B, None )", " ALL( B, None )", "(TagName=\"\")");
}

static void an_odd_tag_cannot_change_what_a_list_means(void **state) {
    gt_tag_request(*state, "!X", NULL);
    gt_tag_request(*state, "X || Y", NULL);
    gt_tag_request(*state, "R & D (old)", NULL);
    assert_converts(*state, "ALL(!X, X || Y)", " ALL(  NONE( X ),  ANY( X, Y ) )", "=(0,1,5,2,");
    assert_converts(*state, " ANY( Two Words, R & D (old) )", " ANY( Two Words, R & D (old) )",
                    "=(0,1,1,2,0,1)");
}

static void a_user_description_stays_text(void **state) {
    const char *words = "say \"hi\"),X=(\\\n";
    gt_query *query = gt_query_from_tokens(*state, NULL, 0, NULL, 0, words, NULL);
    char text[256];
    gt_query_to_unreal(query, text, sizeof text, NULL);
    assert_null(strchr(text, '\n'));
    gt_query *again = gt_query_parse(*state, text, NULL);
    assert_string_equal(gt_query_user_description(again), words);
    gt_query_destroy(again);
    gt_query_destroy(query);
}

static void a_bad_stream_is_refused_at_its_token(void **state) {
    static const struct {
        const char *text;
        uint32_t column;
        const char *words;
    } cases[] = {
        {"(QueryTokenStream=(1,0))", 20, "version"},
        {"(QueryTokenStream=(0))", 21, "ends"},
        {"(QueryTokenStream=(0,2))", 22, "has-root"},
        {"(QueryTokenStream=(0,1,9,0))", 24, "type"},
        {"(QueryTokenStream=(0,1,1,1,0))", 28, "dictionary"},
        {"(QueryTokenStream=(0,1,4,2,1,0))", 31, "ends"},
        {"(QueryTokenStream=(0,0,0))", 24, "the stream has 3"},
        {"(QueryTokenStream=(0,256))", 22, "0 to 255"},
        {"(TokenStreamVersion=1)", 21, "version"},
        {"(TagDictonary=)", 2, "TagDictionary"},
        {"(TagDictionary=,TagDictionary=)", 17, "twice"},
        {"(UserDescription=\"x)", 18, "quote"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        gt_error error;
        assert_null(gt_query_parse(*state, cases[i].text, &error));
        assert_error_at(&error, GT_ERROR_SYNTAX, 1, cases[i].column, cases[i].words);
    }
    static const char with_zero[] = "(UserDescription=\"x\0\")";
    gt_error error;
    assert_null(gt_query_parse_with(*state, with_zero, sizeof with_zero - 1, NULL, &error));
    assert_error_at(&error, GT_ERROR_SYNTAX, 1, 20, "NUL");
}

static void a_stream_nests_to_the_limit_and_no_further(void **state) {
    for (size_t depth = GT_MAX_DEPTH; depth <= GT_MAX_DEPTH + 1; depth++) {
        uint8_t tokens[200] = {0, 1};
        for (size_t i = 0; i < depth; i++) {
            tokens[2 + 2 * i] = GT_QUERY_ALL_EXPRS;
            tokens[3 + 2 * i] = i + 1 < depth;
        }
        gt_error error = {0};
        gt_query *query =
            gt_query_from_tokens(*state, tokens, 2 + 2 * depth, NULL, 0, NULL, &error);
        assert_int_equal(error.status, depth > GT_MAX_DEPTH ? GT_ERROR_LIMIT : GT_OK);
        gt_query_destroy(query);
    }
}

static void a_query_too_large_for_tokens_still_matches(void **state) {
    for (unsigned items = 255; items <= 256; items++) {
        for (unsigned distinct = 1; distinct <= items; distinct += items - 1) {
            gt_query_builder *builder = gt_query_builder_create(*state, NULL);
            gt_query_builder_begin(builder, GT_QUERY_NO_TAGS);
            for (unsigned i = 0; i < items; i++) {
                char name[16];
                snprintf(name, sizeof name, "T%u", i % distinct);
                gt_query_builder_add_tag(builder, gt_tag_request(*state, name, NULL));
            }
            gt_query_builder_end(builder);
            gt_query *query = gt_query_builder_finish(builder, NULL);
            gt_error of_tokens = {.status = GT_OK};
            gt_error of_text = {.status = GT_OK};
            assert_int_equal(gt_query_to_tokens(query, NULL, 0, &of_tokens),
                             items == 255 ? 259 : 0);
            assert_int_equal(gt_query_to_unreal(query, NULL, 0, &of_text) > 0, items == 255);
            assert_int_equal(of_tokens.status, items == 255 ? GT_OK : GT_ERROR_LIMIT);
            assert_int_equal(of_text.status, of_tokens.status);
            assert_true(gt_query_matches(query, &(gt_container){0}));
            gt_query_destroy(query);
            gt_query_builder_destroy(builder);
        }
    }
}

typedef struct reading {
    gt_registry *registry;
    gt_query *query;
} reading;

static void sweep_set_up(void *state, gt_allocator allocator) {
    reading *r = state;
    *r = (reading){
        .registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL)};
    gt_tag_request(r->registry, "A", NULL);
}

static gt_status sweep_act(void *state, gt_error *error) {
    reading *r = state;
    r->query = gt_query_parse(
        r->registry, "(TagDictionary=(A),QueryTokenStream=(0,1,1,1,0),UserDescription=\"x\")",
        error);
    return r->query ? GT_OK : error->status;
}

static void sweep_describe(void *state, test_text *out) {
    const reading *r = state;
    test_text_add(out, "%s", r->query ? gt_query_user_description(r->query) : "none");
}

static void sweep_tear_down(void *state) {
    reading *r = state;
    gt_query_destroy(r->query);
    gt_registry_destroy(r->registry);
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    test_sweep_run(&(test_sweep){&(reading){0}, sweep_set_up, sweep_act, sweep_describe,
                                 sweep_tear_down, false});
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void no_tokens_at_all_is_no_failure(void **state) {
    gt_query *query = gt_query_from_tokens(*state, NULL, 0, NULL, 0, NULL, NULL);
    gt_error error = {.status = GT_ERROR_FILE};
    assert_int_equal(gt_query_to_tokens(query, NULL, 0, &error), 0);
    assert_int_equal(error.status, GT_ERROR_FILE);
    assert_true(gt_query_is_empty(query));
    gt_query_destroy(query);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(no_tokens_at_all_is_no_failure),
        TEST(each_form_converts_to_the_others),
        TEST(the_empty_query_keeps_its_spelling),
        TEST(a_dictionary_is_kept_as_it_came),
        TEST(an_odd_tag_cannot_change_what_a_list_means),
        TEST(a_user_description_stays_text),
        TEST(a_bad_stream_is_refused_at_its_token),
        TEST(a_stream_nests_to_the_limit_and_no_further),
        TEST(a_query_too_large_for_tokens_still_matches),
        TEST(running_out_of_memory_is_an_error),
    };
    return TEST_RUN(tests, NULL, NULL);
}
