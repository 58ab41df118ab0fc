/* The text syntax of queries. */
#include "scene.h"

static void text_parses_to_lists_of_tags_or_of_expressions(void **state) {
    scene *s = *state;
    static const char *const rows[][2] = {
        {"A || B || C", "1(A,B,C)"},
        {"A&&B&&C", "2(A,B,C)"},
        {"!A", "3(A)"},
        {"(A && B || C) && !D", "5(4(2(A,B),2(C)),3(D))"},
        {"A || B && C", "4(2(A),2(B,C))"},
        {"!A && B", "5(3(A),2(B))"},
        {"=A || =B", "4(8(A),8(B))"},
        {"=A", "8(A)"},
        {"ALL( ANY( ALL(A,B), ALL(C) ), NONE(D) )", "5(4(2(A,B),2(C)),3(D))"},
        {" ALL(  ANY( A, B ),  NONE( C ) )", "5(1(A,B),3(C))"},
        {"none(any_exact(A), All_Exact(B))", "6(7(A),8(B))"},
        {"ANY(A && B, !C) && NONE(D)", "5(4(2(A,B),3(C)),3(D))"},
        {"ANY(A, A)", "1(A,A)"},
        {"ALL()", "2()"},
        {"Any && All.X", "2(Any,All.X)"},
        {"\"Big One\" ||\n\"R&&D (old)\" || 火.a-b?", "1(Big One,R&&D (old),火.a-b?)"},
    };
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        assert_shape(s, query(s, rows[i][0]), rows[i][1]);
    }
}

static void exact_and_plain_tags_mix(void **state) {
    scene *s = *state;
    const gt_query *implied_only = query(s, "A && !=A");
    assert_true(gt_query_matches(implied_only, set(s, "A.1")));
    assert_false(gt_query_matches(implied_only, set(s, "A.1, A")));
    assert_false(gt_query_matches(implied_only, set(s, "")));
    assert_true(gt_query_matches(query(s, "!!A"), set(s, "A.1")));
}

static void bad_text_gives_its_column(void **state) {
    scene *s = *state;
    static const struct {
        const char *text;
        gt_status status;
        uint32_t column;
    } rows[] = {
        {"A &&", GT_ERROR_SYNTAX, 5},
        {"&& A", GT_ERROR_SYNTAX, 1},
        {"A & A", GT_ERROR_SYNTAX, 3},
        {"A | A", GT_ERROR_SYNTAX, 3},
        {"A A", GT_ERROR_SYNTAX, 3},
        {"A, A", GT_ERROR_SYNTAX, 2},
        {"A)", GT_ERROR_SYNTAX, 2},
        {"(A", GT_ERROR_SYNTAX, 3},
        {"!()", GT_ERROR_SYNTAX, 3},
        {"!", GT_ERROR_SYNTAX, 2},
        {"=(A)", GT_ERROR_SYNTAX, 2},
        {"A || \"A", GT_ERROR_SYNTAX, 6},
        {"ALL(A,)", GT_ERROR_SYNTAX, 7},
        {"ALL(A A)", GT_ERROR_SYNTAX, 7},
        {"ANY_EXACT(!A)", GT_ERROR_SYNTAX, 11},
        {"火火 && || A", GT_ERROR_SYNTAX, 7},
        {"火火 && Nope", GT_ERROR_UNKNOWN_TAG, 7},
    };
    set(s, "A, 火火, Status.Burning");
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        assert_that(!gt_query_parse(s->registry, rows[i].text, &s->error), "<%s> was accepted",
                    rows[i].text);
        assert_error_at(&s->error, rows[i].status, 1, rows[i].column, "");
        assert_null(gt_query_parse(s->registry, rows[i].text, NULL));
    }
    assert_null(gt_query_parse(s->registry, "A &&\n  Status.Burnin", &s->error));
    assert_error_at(&s->error, GT_ERROR_UNKNOWN_TAG, 2, 3, "Status.Burning");
    assert_null(gt_query_parse(s->registry, "A && Status..Burning", &s->error));
    assert_error(&s->error, GT_ERROR_INVALID_NAME, "Status.Burning");
    assert_null(gt_query_parse_with(s->registry, "A\0 && A", 7, NULL, NULL));
}

static void text_cut_short_is_never_read_past_its_end(void **state) {
    scene *s = *state;
    const char *whole = "(ANY_EXACT(A, \"B C\") && !=火 || none(A))";
    query(s, whole);
    for (size_t length = 1; length < strlen(whole); length++) {
        char *part = memcpy(test_zeroed(length, 1), whole, length);
        gt_query *parsed = gt_query_parse_with(s->registry, part, length, NULL, &s->error);
        free(part);
        assert_null(parsed);
        assert_in_range(s->error.column, 1, length + 1);
    }
}

static gt_query *parse_nested(scene *s, const char *open, const char *close, size_t levels) {
    test_text text = {0};
    test_text_repeat(&text, open, levels);
    test_text_add(&text, "A");
    test_text_repeat(&text, close, levels);
    s->error = (gt_error){0};
    gt_query *parsed = gt_query_parse(s->registry, test_text_get(&text), &s->error);
    test_text_free(&text);
    return parsed;
}

static void text_nests_64_levels(void **state) {
    scene *s = *state;
    static const char *const forms[][2] = {{"(", ")"}, {"ALL(", ")"}, {"!", ""}};
    const gt_container *held = set(s, "A");
    for (size_t i = 0; i < TEST_COUNT(forms); i++) {
        const char *open = forms[i][0];
        const char *close = forms[i][1];
        assert_true(gt_query_matches(keep(s, parse_nested(s, open, close, GT_MAX_DEPTH)), held));
        assert_null(parse_nested(s, open, close, GT_MAX_DEPTH + 1));
        assert_error(&s->error, GT_ERROR_LIMIT, "64");
        assert_in_range(s->error.column, 1, strlen(open) * (GT_MAX_DEPTH + 1));
        assert_null(parse_nested(s, open, close, 100000));
        assert_error(&s->error, GT_ERROR_LIMIT, "64");
    }
    assert_null(parse_nested(s, "A || A && (", ")", 40));
    assert_error(&s->error, GT_ERROR_LIMIT, "64");
    assert_int_not_equal(s->error.column, 0);
    assert_true(gt_query_matches(keep(s, parse_nested(s, "(A) && ", "", 1000)), held));
}

static void text_is_written_with_operators(void **state) {
    scene *s = *state;
    char text[64];
    gt_query_to_text(query(s, "ALL(ANY(A, B), NONE(C), ALL_EXACT(\"D E\"))"), text, sizeof text);
    assert_string_equal(text, "(A || B) && !C && =\"D E\"");
}

static void awkward_names_are_read_back(void **state) {
    scene *s = *state;
    static const char *const names[] = {"a b", "R&D", "a|b", "!a",      "=a",  "a=b",      "(a)",
                                        "a,b", "ALL", "\"q", "a\\ b\\", "a\\", "undefined"};
    assert_ok(gt_registry_declare(s->registry, &GT_DESC(gt_declare_desc, .invalid_characters = ""),
                                  NULL));
    gt_query_builder *builder = gt_query_builder_create(s->registry, NULL);
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        gt_query_builder_begin(builder, GT_QUERY_ALL_TAGS);
        gt_query_builder_add_tag(builder, tag(s, names[i]));
        gt_query_builder_end(builder);
        char text[64];
        gt_query_to_text(keep(s, gt_query_builder_finish(builder, &s->error)), text, sizeof text);
        gt_tag tags[2];
        assert_tags(s, tags, gt_query_tags(query(s, text), tags, 2), names[i]);
    }
    gt_query_builder_destroy(builder);
}

/* Refuses `Secret`, and gives none for what is unknown. */
static gt_status resolve(const char *name, size_t length, gt_tag *found, void *registry,
                         gt_error *error) {
    if (length == strlen("Secret") && memcmp(name, "Secret", length) == 0) {
        *error = (gt_error){.status = GT_ERROR_REFUSED, .message = "not for you"};
        return GT_ERROR_REFUSED;
    }
    *found = gt_tag_find_n(registry, name, length);
    return GT_OK;
}

static gt_query *parse_resolving(scene *s, const char *text, gt_error *error) {
    gt_parse_desc desc = GT_DESC(gt_parse_desc, .resolve = resolve, .user = s->registry);
    return gt_query_parse_with(s->registry, text, strlen(text), &desc, error);
}

static void a_name_resolved_to_none_is_a_tag_that_nothing_holds(void **state) {
    scene *s = *state;
    static const struct {
        const char *text;
        bool result;
    } rows[] = {{"Gone", false},      {"=Gone", false},    {"!Gone", true},
                {"A && Gone", false}, {"Gone || A", true}, {"NONE(Gone, Lost)", true}};
    const gt_container *held = set(s, "A");
    assert_ok(gt_world_set_tags(s->world, 0, held));
    for (size_t i = 0; i < TEST_COUNT(rows); i++) {
        const gt_query *parsed = keep(s, parse_resolving(s, rows[i].text, &s->error));
        assert_int_equal(gt_query_matches(parsed, held), rows[i].result);
        assert_int_equal(gt_world_select_count(s->world, parsed), rows[i].result);
        char text[64];
        gt_query_to_text(parsed, text, sizeof text);
        assert_int_equal(gt_query_matches(query(s, text), held), rows[i].result);
    }
}

static void a_resolvers_error_gets_its_column(void **state) {
    scene *s = *state;
    assert_null(parse_resolving(s, "A || Secret", NULL));
    assert_null(parse_resolving(s, "A || Secret", &s->error));
    assert_error_at(&s->error, GT_ERROR_REFUSED, 1, 6, "not for you");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(text_parses_to_lists_of_tags_or_of_expressions),
        SCENE_TEST(exact_and_plain_tags_mix),
        SCENE_TEST(bad_text_gives_its_column),
        SCENE_TEST(text_cut_short_is_never_read_past_its_end),
        SCENE_TEST(text_nests_64_levels),
        SCENE_TEST(text_is_written_with_operators),
        SCENE_TEST(awkward_names_are_read_back),
        SCENE_TEST(a_name_resolved_to_none_is_a_tag_that_nothing_holds),
        SCENE_TEST(a_resolvers_error_gets_its_column),
    };
    return TEST_RUN(tests, NULL, NULL);
}
