/* Renaming, in data and in code. */
#define _POSIX_C_SOURCE 200809L

#include "editing.h"

#define S SETTINGS_HEADER

static void a_subtree_moves_in_the_settings_with_a_redirect_for_each_tag(void **state) {
    (void)state;
    test_write(
        MAIN,
        S "+CommonlyReplicatedTags=a.b.c.d\n+CommonlyReplicatedTags=A.Bc\n"
          "+CategoryRemapping=(BaseCategory=\"K\",RemapCategories=(\"A.Bc\",\"A.B\"))\n" REDIRECT(
              "Old", "A.B.C.D") TAG("A.B.C.D") TAG("A.Bc") TAG("Q.A.B"));
    test_write("gametags.ini", "[rules]\nwarn_only = A.Bc, A.B.C ; A.B\n[tag A.B]\nowner = A.B\n"
                               "[tag A.Bc]\nowner = x\n[type T]\nroots = a.b\n");
    assert_edit(EDIT(.rename = "a.b", .to = "q.N"), "");
    assert_holds(
        MAIN,
        S "+CommonlyReplicatedTags=Q.N.C.D\n+CommonlyReplicatedTags=A.Bc\n"
          "+CategoryRemapping=(BaseCategory=\"K\",RemapCategories=(\"A.Bc\",\"Q.N\"))\n" REDIRECT(
              "A.B", "Q.N") REDIRECT("A.B.C", "Q.N.C") REDIRECT("A.B.C.D", "Q.N.C.D")
              REDIRECT("Old", "Q.N.C.D") TAG("Q.N.C.D") TAG("A.Bc") TAG("Q.A.B"));
    assert_holds("gametags.ini", "[rules]\nwarn_only = A.Bc, Q.N.C ; A.B\n[tag Q.N]\nowner = A.B\n"
                                 "[tag A.Bc]\nowner = x\n[type T]\nroots = Q.N\n");
}

/* In the text, % stands for the name that changes. */
static void check_source(const char *path, const char *pattern, test_saving saving) {
    test_text texts[2] = {{0}};
    for (const char *c = pattern; *c; c++) {
        test_text_add(&texts[0], "%.*s", *c == '%' ? 3 : 1, *c == '%' ? "A.B" : c);
        test_text_add(&texts[1], "%.*s", *c == '%' ? 6 : 1, *c == '%' ? "Longer" : c);
    }
    test_write(MAIN, S TAG("A.B.C") TAG("A.Bc") TAG("Q.A.B"));
    test_save(path, texts[0].bytes, saving);
    assert_edit(EDIT(.rename = "A.B", .to = "Longer"), "");
    assert_saved(path, texts[1].bytes, saving);
    assert_int_equal(remove(path), 0);
    test_text_free(&texts[0]);
    test_text_free(&texts[1]);
}

static void code_is_rewritten_in_each_language_and_encoding(void **state) {
    (void)state;
    for (test_encoding encoding = TEST_UTF8; encoding < TEST_ENCODING_COUNT; encoding++) {
        test_saving saving = {encoding, encoding % 2 ? "\r\n" : "\n"};
        check_source(
            "a.cpp",
            "// A.B\nUE_DEFINE_GAMEPLAY_TAG_COMMENT(V, \"%.N\", \"Why\");\n"
            "/* é */\tauto a = RequestGameplayTag(\n  FName(TEXT(\"%.C\")));\n" USE("A.Bc") USE(
                "Q.A.B") "FGameplayTag Find(FName n) { return RequestGameplayTag(n); }\n"
                         "auto b = Find(\"%\"), c = Find(R\"x(%.C)x\"), d = V;\n"
                         "auto q = gt_query_parse(r, \"%&&!(A.Bc || %.C)\\n|| % || Q.A.B\", 0);\n"
                         "UPROPERTY(meta=(Categories=\"A.Bc,%.C, %\")) int x;",
            saving);
        check_source("a.cs", "var a = RequestGameplayTag(@\"%.C\"); var s = @\"\\\";\n" USE("%"),
                     saving);
        check_source("a.as", "auto a = FGameplayTag::RequestGameplayTag(n\"%.C\");\n", saving);
    }
}

static void effect_files_are_rewritten(void **state) {
    (void)state;
    test_write("gametags.ini", "[project]\neffects = *.json\n");
    check_source("fx.json",
                 "{\"effects\": {\"E\": {\"duration\": \"1s\",\n"
                 "  \"components\": {\"target_tags\": [\"A.Bc\", \"%.C\", \"%\"],\n"
                 "  \"target_tag_requirements\": {\"application\": \"% && !A.Bc\"}}}}}",
                 (test_saving){0});
}

static void a_rename_that_would_break_an_effect_file_is_refused(void **state) {
    (void)state;
    test_write(MAIN, S TAG("Health"));
    test_write("gametags.ini", "[project]\neffects = *.json\n");
    test_write("fx.json",
               "{\"attributes\": {\"A\": {}}, \"effects\": {\"E\": {\n"
               "\"modifiers\": [{\"attribute\": \"A\", \"magnitude\": \"caller(Health)\"}]}}}");
    assert_message(EDIT(.rename = "Health", .to = "Life)"), "[invalid-effect]");
}

#define COMBAT(tag)                                                                                \
    "{'attributes': {'Damage': {}, 'Max \\u00e9': {}}, 'effects': {'Damage': {\n"                  \
    "'let': {'Damage': 'target.\\'Max \\u00e9\\' * has(effect, !(" tag                             \
    " || B)) + count(source, " tag ")'},\n"                                                        \
    "'modifiers': [{'attribute': 'Damage', 'magnitude': 'Damage + target.Damage * caller(" tag     \
    ", Damage)'}],\n"                                                                              \
    "'components': {'additional_effects': {'on_apply': [{'send': '" tag                            \
    "', 'amount': 'Damage'},\n"                                                                    \
    "{'apply': 'Damage', 'when': 'HAS (source," tag ")', 'with': {'" tag "': 'Damage'}},\n"        \
    "{'remove': {'effect': 'Damage', 'asset_tags': '" tag "'}}]}}}},\n"                            \
    "'archetypes': {'Damage': {'attributes': {'Damage': 1}, 'tags': '" tag "', 'effects': []}}}"

static const char *as_json(char *text) {
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return text;
}

static void tags_in_formulas_and_actions_are_renamed_and_other_names_stay(void **state) {
    (void)state;
    char before[] = COMBAT("Damage");
    char after[] = COMBAT("Harm");
    test_write(MAIN, S TAG("Damage") TAG("B"));
    test_write("gametags.ini", "[project]\neffects = *.json\n");
    test_write("fx.json", as_json(before));
    assert_edit(EDIT(.rename = "Damage", .to = "Harm"), "");
    assert_holds("fx.json", as_json(after));
}

#define ABILITIES(tag)                                                                             \
    "{'attributes': {'Dash': {}}, 'archetypes': {'Dash': {'abilities': ['Dash']}},\n"              \
    "'effects': {'Dash': {'duration': '1s', 'components': {'grant_abilities': ['Dash'],\n"         \
    "'additional_effects': {'on_apply': {'shorten': '" tag "', 'by': 'source.Dash'}}}}},\n"        \
    "'abilities': {'Dash': {'tags': ['" tag "'], 'requires': '!" tag "', 'blocks': '" tag "',\n"   \
    "'cancels': '" tag "', 'target_requires': '" tag "', 'cooldown_group': 'Dash',\n"              \
    "'cost': {'Dash': 'source.Dash + count(source, " tag ")'}, 'cooldown': 'source.Dash',\n"       \
    "'trigger': {'event': '" tag "'}, 'active_tags': ['" tag "'], 'steps': ['Dash',\n"             \
    "{'repeat': 'source.Dash', 'steps': [{'wait_for': '" tag "', 'timeout': 'source.Dash'},\n"     \
    "{'wait': 'source.Dash'}, {'send': '" tag "'}]}]},\n"                                          \
    "'Other': {'trigger': {'while': '" tag "'}, 'cancel_when': 'B && " tag "'}}}"

static void tags_in_abilities_are_renamed_and_keep_a_tag_from_removal(void **state) {
    (void)state;
    char before[] = ABILITIES("Dash");
    char after[] = ABILITIES("Leap");
    test_write(MAIN, S TAG("Dash") TAG("B"));
    test_write("gametags.ini", "[project]\neffects = *.json\n");
    test_write("fx.json", as_json(before));
    assert_edit(EDIT(.rename = "Dash", .to = "Leap"), "");
    assert_holds("fx.json", as_json(after));
    assert_edit(EDIT(.remove = "B"), "error in-use");
}

static void a_use_gets_the_declared_spelling_however_it_was_written(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A.Bee"));
    test_write("a.cpp", USE("a.BEE") USE("A.\" \"Bee") USE("A.\"\n\"Bee") USE("A\\056Bee"));
    assert_edit(EDIT(.rename = "A", .to = "N"), "");
    assert_holds("a.cpp", USE("N.Bee") USE("N.Bee\" \"") USE("N.Bee\"\n\"") USE("N.Bee"));
}

static void a_name_that_would_break_a_query_is_refused(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A") TAG("B"));
    test_write("a.cpp", "auto q = gt_query_parse(r, \"A && B\", 0);");
    assert_true(EDIT(.rename = "A", .to = "X||B")->is_refused);
}

static void assets_and_possible_uses_are_listed_and_left(void **state) {
    (void)state;
    const char *code = "f(\"A.B\");\nRequestGameplayTag(FName(\"A.\" + x));\n";
    test_write(MAIN, S TAG("A.B") TAG("A.C"));
    test_write("a.cpp", code);
    test_write_asset("Content/X.uasset", 44, (const char *[]){"A.B", "A.C", NULL});
    test_write_asset("Content/Y.uasset", 44, (const char *[]){"A.Bc", NULL});
    const test_edited *edited = EDIT(.rename = "A", .to = "N");
    assert_edit(edited, "warning resave, warning left-alone, warning left-alone");
    assert_message(edited, "Content/X.uasset: warning: resave");
    assert_holds("a.cpp", code);
}

static void a_parent_that_is_in_use_cannot_lose_its_last_child(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A.B") TAG("C.D.E"));
    test_write("a.cpp", USE("A"));
    test_write_asset("Content/X.uasset", 44, (const char *[]){"C.D", NULL});
    assert_edit(EDIT(.rename = "A.B", .to = "N"), "error undeclared-tag");
    assert_edit(EDIT(.rename = "C.D.E", .to = "N"), "error in-use");
}

static void a_root_that_an_asset_lists_cannot_be_removed(void **state) {
    (void)state;
    test_write(MAIN, S TAG("Solo"));
    test_write_asset("Content/X.uasset", 44, (const char *[]){"Solo", NULL});
    assert_edit(EDIT(.remove = "Solo"), "error in-use");
}

static void two_hard_links_to_one_file_are_refused(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A"));
    test_write("a.cpp", USE("A"));
    test_hard_link("b.cpp", "a.cpp");
    assert_edit(EDIT(.rename = "A", .to = "N"), "error not-editable");
    assert_holds("a.cpp", USE("A"));
}

static void a_change_of_case_needs_no_redirect(void **state) {
    (void)state;
    test_write(MAIN, S REDIRECT("Old", "A.fire") TAG("A.fire") TAG("A.fire.Big"));
    test_write("a.cpp", USE("A.fire.Big"));
    assert_edit(EDIT(.rename = "A.fire", .to = "A.Fire"), "");
    assert_holds(MAIN, S REDIRECT("Old", "A.Fire") TAG("A.Fire") TAG("A.Fire.Big"));
    assert_holds("a.cpp", USE("A.Fire.Big"));
    assert_text(EDIT(.rename = "A.Fire", .to = "A.Fire")->files, "");
}

static void a_tag_can_take_back_its_own_earlier_name_only(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A") TAG("Z"));
    assert_edit(EDIT(.rename = "A", .to = "B"), "");
    assert_edit(EDIT(.rename = "B", .to = "C"), "");
    assert_edit(EDIT(.rename = "Z", .to = "A"), "error name-taken");
    assert_edit(EDIT(.rename = "A", .to = "D"), "error unknown-tag");
    assert_edit(EDIT(.rename = "C", .to = "C.D"), "error name-taken");
    assert_edit(EDIT(.rename = "C", .to = "A"), "");
    assert_holds(MAIN, S REDIRECT("B", "A") REDIRECT("C", "A") TAG("A") TAG("Z"));
}

static void a_merge_leaves_one_line_for_each_tag(void **state) {
    (void)state;
    test_write(MAIN, S NOTED("A", "a") NOTED("A.X", "x") TAG("A.Y") NOTED("B", "b") TAG("B.X"));
    assert_edit(EDIT(.rename = "A", .to = "B"), "error name-taken");
    assert_edit(EDIT(.rename = "A", .to = "B", .merge = true), "warning comment-dropped");
    assert_holds(MAIN, S REDIRECT("A", "B") REDIRECT("A.X", "B.X") REDIRECT("A.Y", "B.Y") TAG("B.Y")
                           NOTED("B", "b") NOTED("B.X", "x"));
}

static void a_literal_tree_is_renamed_by_hand_and_then_merged(void **state) {
    (void)state;
    test_write(MAIN, S);
    test_write("t.hpp", "GT_LITERAL_ROOT(M, \"\", 0) GT_LITERAL(P, \"\", 0) GT_LITERAL_END()\n");
    test_write("a.cpp", USE("M.P"));
    assert_edit(EDIT(.rename = "M.P", .to = "M.Q"), "error not-editable");
    test_write("t.hpp", "GT_LITERAL_ROOT(M, \"\", 0) GT_LITERAL(Q, \"\", 0) GT_LITERAL_END()\n");
    assert_edit(EDIT(.rename = "M.P", .to = "M.Q", .merge = true), "");
    assert_holds(MAIN, S REDIRECT("M.P", "M.Q"));
    assert_holds("a.cpp", USE("M.Q"));
}

static void redirects_go_below_a_line_that_clears_them(void **state) {
    (void)state;
    const char *before[] = {S TAG("A") "!GameplayTagRedirects=ClearArray\n",
                            S REDIRECT("X", "Y") "!GameplayTagRedirects=\n" TAG("A")};
    const char *after[] = {S TAG("B") "!GameplayTagRedirects=ClearArray\n" REDIRECT("A", "B"),
                           S REDIRECT("X", "Y") "!GameplayTagRedirects=\n" REDIRECT("A", "B")
                               TAG("B")};
    for (size_t i = 0; i < TEST_COUNT(before); i++) {
        test_write(MAIN, before[i]);
        assert_edit(EDIT(.rename = "A", .to = "B"), "");
        assert_holds(MAIN, after[i]);
    }
}

static void a_rename_whose_redirect_would_not_count_is_refused(void **state) {
    (void)state;
    test_write(MAIN, S TAG("A") "-GameplayTagRedirects=(OldTagName=\"A\",NewTagName=\"B\")\n");
    assert_edit(EDIT(.rename = "A", .to = "B"), "error not-editable");
}

static void a_lumina_save_from_before_loads_after(void **state) {
    (void)state;
    test_write("Config/GameplayTags.json", LUMINA("[\"A.B\"]"));
    unsigned char save[128];
    test_version version = test_version_open(".", (gt_allocator){0});
    size_t size = gt_tag_save(version.registry, gt_tag_find(version.registry, "A.B"), save,
                              sizeof save, NULL);
    test_version_close(&version);

    assert_edit(EDIT(.rename = "A", .to = "N"), "warning engine");
    assert_holds(MAIN, S REDIRECT("A", "N") REDIRECT("A.B", "N.B"));
    version = test_version_open(".", (gt_allocator){0});
    gt_tag tag = GT_TAG_NONE;
    assert_ok(gt_tag_load(version.registry, &tag, save, size, NULL, NULL));
    assert_string_equal(gt_tag_name(version.registry, tag), "N.B");
    test_version_close(&version);
}

int test_renames(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_subtree_moves_in_the_settings_with_a_redirect_for_each_tag),
        TEST_IN_FOLDER(code_is_rewritten_in_each_language_and_encoding),
        TEST_IN_FOLDER(effect_files_are_rewritten),
        TEST_IN_FOLDER(a_rename_that_would_break_an_effect_file_is_refused),
        TEST_IN_FOLDER(tags_in_abilities_are_renamed_and_keep_a_tag_from_removal),
        TEST_IN_FOLDER(tags_in_formulas_and_actions_are_renamed_and_other_names_stay),
        TEST_IN_FOLDER(a_use_gets_the_declared_spelling_however_it_was_written),
        TEST_IN_FOLDER(a_name_that_would_break_a_query_is_refused),
        TEST_IN_FOLDER(assets_and_possible_uses_are_listed_and_left),
        TEST_IN_FOLDER(a_parent_that_is_in_use_cannot_lose_its_last_child),
        TEST_IN_FOLDER(a_root_that_an_asset_lists_cannot_be_removed),
        TEST_IN_FOLDER(two_hard_links_to_one_file_are_refused),
        TEST_IN_FOLDER(a_change_of_case_needs_no_redirect),
        TEST_IN_FOLDER(a_tag_can_take_back_its_own_earlier_name_only),
        TEST_IN_FOLDER(a_merge_leaves_one_line_for_each_tag),
        TEST_IN_FOLDER(a_literal_tree_is_renamed_by_hand_and_then_merged),
        TEST_IN_FOLDER(redirects_go_below_a_line_that_clears_them),
        TEST_IN_FOLDER(a_rename_whose_redirect_would_not_count_is_refused),
        TEST_IN_FOLDER(a_lumina_save_from_before_loads_after)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
