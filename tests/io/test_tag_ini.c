#include "loading.h"

typedef struct example {
    const char *lines;
    const char *tags;
    const char *findings;
} example;

/* The lines go between the header and one more tag, which must always load. */
static void check_examples(const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[512];
        char tags[128];
        snprintf(text, sizeof text, SETTINGS_HEADER "%s\n+GameplayTagList=(Tag=Z)",
                 examples[i].lines);
        snprintf(tags, sizeof tags, "%s%sZ", examples[i].tags, *examples[i].tags ? " " : "");
        assert_loaded(test_load_text(text), tags, examples[i].findings);
    }
}

static void ordinary_lines_load_with_no_finding(void **state) {
    (void)state;
    static const example examples[] = {
        {"+GameplayTagList=(Tag=\"A.B\",DevComment=\"\")", "A.B", ""},
        {"\t+ gameplaytagLIST = ( devcomment = \"c\" , TAG = \"A.B\" , ) ", "A.B(c)", ""},
        {"GameplayTagList=(Tag=A.B c,DevComment=one, two (three))", "A.B c(one, two (three))", ""},
        {"+GameplayTagList=(Tag=\"A\",DevComment=\"a ; \\\"b\\\", (\\'c // d\")",
         "A(a ; \"b\", ('c // d)", ""},
        {"+GameplayTagList=(Tag=A);\n+GameplayTagList=(Tag=B) // it's \"b", "A B", ""},
        {"; +GameplayTagList=(Tag=A)\n  // +GameplayTagList=(Tag=B)\n#x\n\n", "", ""},
        {"+GameplayTagList=(Tag=A)\r+GameplayTagList=(Tag=B)\r\n+GameplayTagList=(Tag=A)", "A B",
         ""},
        {"GameplayTags=A.B ; old\nGameplayTags = \"C\"", "A.B C", ""},
        {"+GameplayTagList=(Tag=A,Later=(1,2))\nUnknownKey=(", "A", ""},
        {"[Other]\nGameplayTags=A\nnoise\n[ /script/gameplaytags.gameplaytagslist ] ;", "", ""},
        {"\xEF\xBB\xBF+GameplayTagList=(Tag=A)", "A", ""}};
    check_examples(examples, TEST_COUNT(examples));
}

static void operators_act_in_order(void **state) {
    (void)state;
    static const example examples[] = {
        {"+GameplayTagList=(Tag=A)\n.GameplayTagList=(Tag=B)", "A B", ""},
        {"+GameplayTagList=(Tag=A)\n-GameplayTagList=(DevComment=\"\", Tag=\"a\")", "", ""},
        {"-GameplayTagList=(Tag=A)\n+GameplayTagList=(Tag=A)", "A", ""},
        {"+GameplayTagList=(Tag=A,DevComment=x)\n-GameplayTagList=(Tag=A)", "A(x)", ""},
        {"+GameplayTagList=(Tag=A)\n!GameplayTagList=ClearArray", "", ""},
        {"+GameplayTagList=(Tag=A)\n+GameplayTags=B\n!GameplayTagList", "B", ""}};
    check_examples(examples, TEST_COUNT(examples));
}

static void an_unreadable_line_has_its_place_and_the_rest_loads(void **state) {
    (void)state;
    static const example examples[] = {
        {"+GameplayTagList=(Tag=\"A)", "", "2:23:error:syntax"},
        {"+GameplayTagList=(Tag=\"\xC3\xA9\"", "", "2:26:error:syntax"},
        {"+GameplayTagList=A.B", "", "2:18:error:syntax"},
        {"+GameplayTagList(Tag=\"A\")", "", "2:17:error:syntax"},
        {"+GameplayTagList=(Tag=A) B", "", "2:25:error:syntax"},
        {"+GameplayTagList=(Tga=A)", "", "2:18:error:syntax"},
        {"+GameplayTagList=(\"A\")", "", "2:19:error:syntax"},
        {"+GameplayTagList=(Tag=A,Tag=B)", "", "2:29:error:syntax"},
        {"GameplayTags=\"A", "", "2:14:error:syntax"},
        {"[/Script/GameplayTags.GameplayTagsList", "", "2:39:error:syntax"}};
    check_examples(examples, TEST_COUNT(examples));
    assert_message(test_load_text(LIST_HEADER "GameplayTagList=(Tag=\"A)"),
                   "f:2:22: error: this quote is never closed [syntax]");
    static const char zero[] = LIST_HEADER "GameplayTags=A\0B\nGameplayTags=C";
    assert_loaded(test_load_bytes(zero, sizeof zero - 1), "C", "2:15:error:syntax");
}

static void nothing_that_looks_like_a_tag_is_dropped_in_silence(void **state) {
    (void)state;
    static const example examples[] = {
        {"+GameplayTagLst=(Tag=A)", "", "2:2:warning:unusual-form"},
        {"<<<<<<< ours", "", "2:1:error:merge-conflict"},
        {"[Other]\n+GameplayTagList=(Tag=A)\n" LIST_HEADER, "", "3:1:warning:unusual-form"},
        {"+GameplayTagTableList=/Game/T.T", "", "2:23:warning:unreadable-source"},
        {"+GameplayTagTablesList=/Game/T.T", "", "2:2:warning:unusual-form"},
        {"+TagRedirects=(OldTagName=A)", "", "2:2:warning:unusual-form"},
        {"+GameplayTagList=(Tag=A,DevComent=x)", "A", "2:25:warning:unusual-form"}};
    check_examples(examples, TEST_COUNT(examples));
    assert_loaded(test_load_text("GameplayTags=A\nGameplayTags=B"), "A B",
                  "1:1:warning:unusual-form");
}

static void invalid_names_are_repaired_or_skipped(void **state) {
    (void)state;
    static const example examples[] = {
        {"+GameplayTagList=(Tag=\" A..B,c.\")", "A.B_c", "2:24:warning:invalid-name"},
        {"+GameplayTagList=(Tag=\"A\\tB\")", "A_B", "2:24:warning:invalid-name"},
        {"+GameplayTagList=(Tag=\"None\")", "", "2:24:warning:invalid-name"},
        {"+GameplayTagList=()", "", "2:18:warning:invalid-name"},
        {"GameplayTags=A&B,C\nInvalidTagCharacters=\"&\"", "A_B,C", "2:14:warning:invalid-name"}};
    check_examples(examples, TEST_COUNT(examples));
    assert_message(test_load_text(LIST_HEADER "GameplayTags=A..B"), "f:2:14: warning: \"A..B\" is");
}

static void every_line_that_declares_a_tag_is_kept(void **state) {
    (void)state;
    const test_loaded *loaded = test_load_text(
        SETTINGS_HEADER "+GameplayTagList=(Tag=\"A\")\r\n\r+GameplayTagList=(Tag=A)");
    assert_loaded(loaded, "A", "");
    assert_text(loaded->places, "f:2:24 f:4:23");
}

static void a_very_long_line_loads_whole(void **state) {
    (void)state;
    test_text text = {0};
    test_text_add(&text, LIST_HEADER "GameplayTagList=(DevComment=\"");
    test_text_repeat(&text, "long;", 40000);
    test_text_add(&text, "\",Tag=A)");
    assert_int_equal(test_load_text(test_text_get(&text))->tags.length, 200000 + strlen("A()"));
    test_text_free(&text);
}

static void a_file_of_another_kind_says_so(void **state) {
    (void)state;
    assert_error(&test_load_text("[Core.Log]\nLevel=1\n")->error, GT_ERROR_SYNTAX,
                 "f: not a tag file: it has no [/Script/GameplayTags");
    assert_error(&test_load_text("")->error, GT_ERROR_SYNTAX, "it is empty");
    assert_error(&test_load_bytes("\x89PNG\r\n\0\0\0\0", 10)->error, GT_ERROR_SYNTAX, "not text");
    assert_loaded(test_load_text(LIST_HEADER), "", "");
}

static void a_file_cut_in_a_line_never_loads_part_of_its_tag(void **state) {
    (void)state;
    static const char text[] = SETTINGS_HEADER "+GameplayTagList=(Tag=\"A.B\",DevComment=\"\\\"\")";
    for (size_t size = 0; size < strlen(text); size++) {
        const test_loaded *loaded = test_load_bytes(text, size);
        assert_text(loaded->tags, "");
        if (size > strlen(SETTINGS_HEADER)) {
            assert_message(loaded, "[syntax]");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_lines_load_with_no_finding),
        cmocka_unit_test(operators_act_in_order),
        cmocka_unit_test(an_unreadable_line_has_its_place_and_the_rest_loads),
        cmocka_unit_test(nothing_that_looks_like_a_tag_is_dropped_in_silence),
        cmocka_unit_test(invalid_names_are_repaired_or_skipped),
        cmocka_unit_test(every_line_that_declares_a_tag_is_kept),
        cmocka_unit_test(a_very_long_line_loads_whole),
        cmocka_unit_test(a_file_of_another_kind_says_so),
        cmocka_unit_test(a_file_cut_in_a_line_never_loads_part_of_its_tag)};
    return TEST_RUN(tests, NULL, NULL);
}
