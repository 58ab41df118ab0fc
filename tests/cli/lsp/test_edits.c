/* gametags lsp: quick fixes and renaming. */
#include "editor.h"

#define TAGS                                                                                       \
    SETTINGS_HEADER TAG("Status.Stunned") TAG("Status.Wet") REDIRECT("Soaked", "Status.Wet")
#define FIRE "\xF0\x9F\x94\xA5"

static void assert_on_disk(const char *path, const char *expected) {
    test_text text = {0};
    test_read(path, &text);
    assert_string_equal(test_text_get(&text), expected);
    test_text_free(&text);
}

static json_t *rename_at(const char *path, const char *place, const char *name) {
    return editor_request("textDocument/rename",
                          editor_at(path, place, json_pack("{s:s}", "newName", name)));
}

static void assert_refused(const json_t *response, const char *words) {
    assert_string_equal(text_at(response, "error.code"), "-32803");
    assert_contains(text_at(response, "error.message"), words);
}

static void a_fix_takes_the_suggestion_or_follows_the_redirect(void **state) {
    (void)state;
    test_write(MAIN, TAGS);
    START_EDITOR(0);
    editor_type("a.cpp", "/*" FIRE "*/" USE("Status.Stuned") USE("Soaked"));
    editor_type("a.as", "f(GameplayTags::Status_Stuned);");
    assert_string_equal(editor_show_fixes("a.cpp", "Stu|ned"),
                        "Change to \"Status.Stunned\"\nDeclare \"Status.Stuned\"");
    assert_string_equal(editor_show_fixes("a.cpp", "Soaked|"),
                        "Follow the redirect to \"Status.Wet\"");
    editor_apply(json_at(editor_fixes("a.cpp", "Stu|ned"), "0.edit"));
    editor_apply(json_at(editor_fixes("a.cpp", "|Soaked"), "0.edit"));
    editor_apply(json_at(editor_fixes("a.as", "Stu|ned"), "0.edit"));
    assert_string_equal(editor_text("a.cpp"),
                        "/*" FIRE "*/" USE("Status.Stunned") USE("Status.Wet"));
    assert_string_equal(editor_text("a.as"), "f(GameplayTags::Status_Stunned);");
    assert_string_equal(editor_show_diagnostics("a.cpp"), "");
    editor_stop();
}

static void no_suggestion_replaces_a_variable_or_half_a_name(void **state) {
    (void)state;
    test_write(MAIN, TAGS);
    START_EDITOR(0);
    editor_type("a.cpp", "Has(TAG_Soaked);\nRequestGameplayTag(\"Status.\" \"Stuned\");\n");
    assert_string_equal(editor_show_diagnostics("a.cpp"),
                        "warning redirected-use 1:TAG_Soaked\nerror undeclared-tag 2:Status.\n");
    assert_string_equal(editor_show_fixes("a.cpp", "TAG_|"), "");
    assert_string_equal(editor_show_fixes("a.cpp", "Sta|tus."), "Declare \"Status.Stuned\"");
    editor_stop();
}

static void a_fix_declares_the_tag_as_add_would(void **state) {
    (void)state;
    for (int is_plain = 0; is_plain <= 1; is_plain++) {
        test_write(MAIN, TAGS);
        START_EDITOR(.is_plain = is_plain);
        editor_type("a.cpp", USE("status.Tired"));
        json_t *fix = json_at(editor_fixes("a.cpp", "Tir|ed"), "0");
        assert_int_equal(json_at(fix, "edit") != NULL, is_plain);
        if (!is_plain) {
            fix = json_at(editor_request("codeAction/resolve", json_incref(fix)), "result");
        }
        editor_apply(json_at(fix, "edit"));
        assert_string_equal(editor_show_diagnostics("a.cpp"), "");
        assert_on_disk(MAIN, TAGS);
        assert_int_equal(GAMETAGS("add", "status.Tired").status, 0);
        assert_on_disk(MAIN, editor_text(MAIN));
        editor_stop();
    }
}

static void a_declaration_that_breaks_a_rule_is_refused(void **state) {
    (void)state;
    test_write(MAIN, TAGS);
    test_write("gametags.ini", "[rules]\nstyle = PascalCase\n");
    test_write("a.cpp", USE("very_tired"));
    START_EDITOR(0);
    assert_refused(editor_request("codeAction/resolve",
                                  json_incref(json_at(editor_fixes("a.cpp", "very|"), "0"))),
                   "PascalCase");
    editor_stop();
    START_EDITOR(.is_plain = true);
    assert_string_equal(editor_show_fixes("a.cpp", "very|"), "");
    editor_stop();
}

static void a_rename_gives_the_files_that_the_command_would_write(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {MAIN, "[/Script/"
               "GameplayTags.GameplayTagsSettings]\r\n+GameplayTagList=(Tag=\"Status.Wet\","
               "DevComment=\"" FIRE "\")\r\n+GameplayTagList=(Tag=\"Status.Wet.Very\")"},
        {"a.cpp", "/*" FIRE "*/ RequestGameplayTag(\"status.wet\"); /*" FIRE
                  "*/ " USE("Status.Wet.Very") USE("Status")},
        {"b.cpp", "\xEF\xBB\xBF" USE("Status.Wet")},
        {"a.as", "f(GameplayTags::Status_Wet);"},
        {"gametags.ini", "[tag Status.Wet]\nowner = Us\n"}};
    static const editor_setup setups[] = {
        {.encoding = "utf-8"}, {.encoding = "utf-16"}, {.is_plain = true}};
    for (size_t n = 0; n < TEST_COUNT(setups); n++) {
        for (size_t i = 0; i < TEST_COUNT(files); i++) {
            test_write(files[i][0], i == 1 ? "" : files[i][1]);
        }
        editor_start(setups[n]);
        editor_type("a.cpp", files[1][1]);
        json_t *prepared = editor_ask("textDocument/prepareRename", "a.cpp", "status.w|et");
        assert_string_equal(editor_show_range("a.cpp", json_at(prepared, "range")), "1:status.wet");
        assert_string_equal(text_at(prepared, "placeholder"), "Status.Wet");
        editor_apply(json_at(rename_at("a.cpp", "status.w|et", "Status.D\xC3\xA4mp"), "result"));
        assert_string_equal(editor_show_diagnostics("a.cpp"), "");
        assert_contains(editor_text(MAIN), "+GameplayTagRedirects=(OldTagName=\"Status.Wet.Very\","
                                           "NewTagName=\"Status.D\xC3\xA4mp.Very\")");
        assert_on_disk(MAIN, files[0][1]);
        test_write("a.cpp", files[1][1]);
        assert_int_equal(GAMETAGS("rename", "Status.Wet", "Status.D\xC3\xA4mp").status, 0);
        for (size_t i = 0; i < TEST_COUNT(files); i++) {
            char typed[1024];
            snprintf(typed, sizeof typed, "%s%s", i == 2 ? "\xEF\xBB\xBF" : "",
                     editor_text(files[i][0]));
            assert_string_not_equal(typed, files[i][1]);
            assert_on_disk(files[i][0], typed);
        }
        editor_stop();
    }
}

static void a_rename_makes_the_file_for_its_redirects_if_the_editor_can(void **state) {
    (void)state;
    test_write_tag("Config/Tags/A.ini", "A.B");
    START_EDITOR(.is_plain = true);
    assert_refused(rename_at("Config/Tags/A.ini", "A.|B", "A.C"), "has to be made");
    editor_stop();
    START_EDITOR(0);
    editor_apply(json_at(rename_at("Config/Tags/A.ini", "A.|B", "A.C"), "result"));
    assert_string_equal(editor_text(MAIN), SETTINGS_HEADER REDIRECT("A.B", "A.C"));
    assert_null(test_open(MAIN, "rb"));
    editor_stop();
}

static void a_rename_says_what_it_leaves_and_why_it_is_refused(void **state) {
    (void)state;
    test_write(MAIN, TAGS);
    test_write("a.cpp", USE("Status.Wet") USE("Soaked") USE("Nope") "Has(TAG_Status_Stunned);\n");
    test_write("[a](b).py", "has('Status.Wet')\nhas('Status.Wet')\n");
    START_EDITOR(0);
    assert_non_null(
        json_at(rename_at("a.cpp", "Status.|Wet", "Status.Damp"), "result.documentChanges"));
    assert_contains(editor_messages(), "log: [a](b).py:2: left alone: \"Status.Wet\"");
    assert_contains(editor_messages(), "show: [a] (b).py:1: left alone: ");
    assert_contains(editor_messages(), "(and 1 more, in the log");
    assert_refused(rename_at("a.cpp", "Status.|Wet", "Status.Stunned"),
                   "is a tag already; `gametags rename --merge`");
    assert_refused(rename_at("a.cpp", "Status.|Wet", "A..B"), "A..B");
    assert_refused(
        editor_request("textDocument/prepareRename", editor_at("a.cpp", "Soa|ked", NULL)),
        "old name");
    assert_refused(editor_request("textDocument/prepareRename", editor_at("a.cpp", "No|pe", NULL)),
                   "\"Nope\"");
    assert_true(json_is_null(editor_ask("textDocument/prepareRename", "a.cpp", "TAG_|")));
    assert_true(json_is_null(editor_ask("textDocument/prepareRename", "[a](b).py", "Status.|")));
    assert_string_equal(text_at(rename_at("a.cpp", "TAG_|", "X"), "result"), "null");
    editor_stop();
}

static void a_file_that_an_editor_would_damage_is_left_to_the_command(void **state) {
    (void)state;
    test_write(MAIN, TAGS);
    test_write("old.cpp", "// \xA9 Us\n" USE("Status.Wet"));
    START_EDITOR(0);
    assert_refused(rename_at(MAIN, "Status.|Wet", "Damp"), "\"old.cpp\" is not UTF-8");
    editor_type("old.cpp", "// \xEF\xBF\xBD Us\n" USE("Status.Wet"));
    assert_refused(rename_at(MAIN, "Status.|Wet", "Damp"), "\"old.cpp\" is not UTF-8");
    editor_type("old.cpp", "// \xC2\xA9 Us\n" USE("Status.Wet"));
    assert_non_null(json_at(rename_at(MAIN, "Status.|Wet", "Damp"), "result"));
    assert_refused(rename_at(MAIN, "Status.|Wet", "D\xC3\xA4mp"), "\"old.cpp\" is not UTF-8");
    editor_close("old.cpp");
    test_write("old.cpp", "// Us\r" USE("Status.Wet"));
    assert_refused(rename_at(MAIN, "Status.|Wet", "Damp"), "CR alone");
    test_write("old.cpp", USE("Status.Wet"));
    editor_type("gametags.ini", "[project]\nencoding = Windows-1252\n");
    assert_non_null(json_at(rename_at(MAIN, "Status.|Wet", "Damp"), "result"));
    assert_refused(rename_at(MAIN, "Status.|Wet", "D\xC3\xA4mp"), "is not UTF-8");
    editor_stop();
}

static void the_server_does_not_even_finish_an_edit_that_was_cut_short(void **state) {
    (void)state;
    static const char journal[] = "[gametags edit 1]\nChange=(Path=\"a.cpp\",Old=1,New=2)\n";
    test_write(MAIN, TAGS);
    test_write("a.cpp", "");
    test_write("a.cpp.gametags-new", "new");
    test_write(".gametags-edit", journal);
    START_EDITOR(0);
    assert_non_null(json_at(rename_at(MAIN, "Status.|Wet", "Damp"), "result"));
    assert_on_disk(".gametags-edit", journal);
    assert_on_disk("a.cpp.gametags-new", "new");
    editor_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_EDITOR(a_fix_takes_the_suggestion_or_follows_the_redirect),
        TEST_IN_EDITOR(no_suggestion_replaces_a_variable_or_half_a_name),
        TEST_IN_EDITOR(a_fix_declares_the_tag_as_add_would),
        TEST_IN_EDITOR(a_declaration_that_breaks_a_rule_is_refused),
        TEST_IN_EDITOR(a_rename_gives_the_files_that_the_command_would_write),
        TEST_IN_EDITOR(a_rename_makes_the_file_for_its_redirects_if_the_editor_can),
        TEST_IN_EDITOR(a_rename_says_what_it_leaves_and_why_it_is_refused),
        TEST_IN_EDITOR(a_file_that_an_editor_would_damage_is_left_to_the_command),
        TEST_IN_EDITOR(the_server_does_not_even_finish_an_edit_that_was_cut_short)};
    return TEST_RUN(tests, NULL, NULL);
}
