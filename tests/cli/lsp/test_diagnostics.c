/* gametags lsp: diagnostics, as files are typed and as the disk changes. */
#include "editor.h"

#define FIRE "\xF0\x9F\x94\xA5"

static void write_tags(void) {
    test_write(MAIN, SETTINGS_HEADER TAG("Status.Stunned") TAG("Status.Wet")
                         REDIRECT("Soaked", "Status.Wet"));
}

static void unsaved_text_is_checked_and_closing_goes_back_to_the_disk(void **state) {
    (void)state;
    write_tags();
    test_write("a.cpp", USE("Soaked"));
    START_EDITOR(0);
    assert_string_equal(editor_show_diagnostics("a.cpp"), "warning redirected-use 1:Soaked\n");
    editor_type("a.cpp", "\n" USE("Status.Stuned"));
    json_t *published = editor_receive();
    assert_string_equal(text_at(published, "params.version"), "1");
    assert_string_equal(text_at(published, "params.diagnostics.0.source"), "gametags");
    assert_string_equal(editor_show_diagnostics("a.cpp"), "error undeclared-tag 2:Status.Stuned\n");
    editor_type("a.cpp", USE("Status.Stunned"));
    assert_string_equal(editor_show_diagnostics("a.cpp"), "");
    editor_close("a.cpp");
    editor_await_diagnostics("a.cpp", "warning redirected-use 1:Soaked\n");
    editor_stop();
}

static void a_file_that_was_never_saved_is_checked_until_it_is_closed(void **state) {
    (void)state;
    write_tags();
    START_EDITOR(0);
    editor_type("Source/New/b.cpp", USE("Nope"));
    assert_string_equal(editor_show_diagnostics("Source/New/b.cpp"),
                        "error undeclared-tag 1:Nope\n");
    editor_close("Source/New/b.cpp");
    assert_string_equal(text_at(editor_diagnostics("Source/New/b.cpp"), ""), "[]");
    editor_stop();
}

static void typing_a_declaration_mends_other_files_with_no_request(void **state) {
    (void)state;
    write_tags();
    test_write("a.cpp", USE("Team.Red") USE("Team.Blue"));
    START_EDITOR(0);
    editor_type(MAIN, SETTINGS_HEADER TAG("Team.Red"));
    editor_await_diagnostics("a.cpp", "error undeclared-tag 2:Team.Blue\n");
    editor_type("b.cpp", "UE_DEFINE_GAMEPLAY_TAG(Blue, \"Team.Blue\");");
    editor_await_diagnostics("a.cpp", "");
    editor_stop();
}

static void every_finding_of_check_is_a_diagnostic_with_the_same_words(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {MAIN, SETTINGS_HEADER TAG("A.B") TAG("A.B") TAG("a.C") TAG("A..D") REDIRECT("Old", "A.B")
                   REDIRECT("Older", "Gone")},
        {"Config/DefaultGame.ini", "[S]\nT=(TagName=\"A.X\")\n"},
        {"gametags.ini", "[project]\neffects = fx.json\n[type T]\nroots = Nowhere\n"},
        {"fx.json", "{\"effects\": {\"E\": {\"duraton\": \"1s\"}}}"},
        {"a.cpp",
         USE("A.X") USE("Old") USE("A.X") "RequestGameplayTag(\"A.Y\"); // gametags-ignore\n"},
        {"a.csv", "Name,Tag\nr,A.B\ns,A.C\nt,A.Z\n"}};
    for (size_t i = 0; i < TEST_COUNT(files); i++) {
        test_write(files[i][0], files[i][1]);
    }
    json_t *report = json_loads(GAMETAGS("check", "--all", "--format", "json").out, 0, NULL);
    START_EDITOR(.encoding = "utf-32");
    for (int is_open = 0; is_open <= 1; is_open++) {
        size_t total = 0;
        for (size_t i = 0; i < TEST_COUNT(files); i++) {
            if (is_open) {
                editor_type(files[i][0], NULL);
            }
            const json_t *list = editor_diagnostics(files[i][0]);
            size_t count = 0;
            for (size_t n = 0; n < json_array_size(json_at(report, "findings")); n++) {
                const json_t *finding = json_array_get(json_at(report, "findings"), n);
                if (strcmp(text_at(finding, "file"), files[i][0]) == 0) {
                    const json_t *own = json_array_get(list, count++);
                    assert_string_equal(text_at(own, "message"), text_at(finding, "message"));
                    assert_string_equal(text_at(own, "code"), text_at(finding, "code"));
                    assert_int_equal(json_integer_value(json_at(own, "range.end.character")) + 1,
                                     json_integer_value(json_at(finding, "end_column")));
                }
            }
            assert_true(count > 0);
            assert_int_equal(json_array_size(list), count);
            total += count;
        }
        assert_int_equal(total, json_array_size(json_at(report, "findings")));
    }
    json_decref(report);
    editor_stop();
}

static void a_related_place_leads_to_the_other_declaration(void **state) {
    (void)state;
    write_tags();
    test_write_tag("Config/Tags/More.ini", "Status.Wet");
    START_EDITOR(0);
    assert_string_equal(editor_show_locations(json_at(editor_diagnostics("Config/Tags/More.ini"),
                                                      "0.relatedInformation")),
                        MAIN ":3:Status.Wet\n");
    editor_stop();
}

static void positions_are_right_in_each_encoding_and_with_each_line_end(void **state) {
    (void)state;
    static const char *const encodings[] = {NULL, "utf-8", "utf-16", "utf-32"};
    static const char text[] =
        "// " FIRE "\r\n// \xC3\xA9\r/* " FIRE "\xE7\x81\xAB" FIRE
        " */ " USE("St" FIRE "tus.W\xC3\xA9t") "/*" FIRE "*/" USE("Status.Wet");
    write_tags();
    test_write("saved.cpp", text);
    test_write("marked.cpp", "\xEF\xBB\xBF/*" FIRE "*/" USE("Nope"));
    for (size_t i = 0; i < TEST_COUNT(encodings); i++) {
        START_EDITOR(.encoding = encodings[i]);
        editor_type("typed.cpp", text);
        editor_type("typed_mark.cpp", "\xEF\xBB\xBF/*" FIRE "*/" USE("Soaked"));
        assert_string_equal(editor_show_diagnostics("saved.cpp"),
                            "error undeclared-tag 3:St" FIRE "tus.W\xC3\xA9t\n");
        assert_string_equal(editor_show_diagnostics("typed.cpp"),
                            editor_show_diagnostics("saved.cpp"));
        assert_string_equal(editor_show_diagnostics("marked.cpp"), "error undeclared-tag 1:Nope\n");
        assert_string_equal(editor_show_diagnostics("typed_mark.cpp"),
                            "warning redirected-use 1:Soaked\n");
        assert_string_equal(
            editor_show_range(
                "typed.cpp",
                json_at(editor_ask("textDocument/hover", "typed.cpp", "\"|Status.Wet"), "range")),
            "4:Status.Wet");
        assert_true(json_is_null(editor_ask("textDocument/hover", "typed.cpp", "|\"Status.Wet")));
        assert_false(json_is_null(editor_ask("textDocument/hover", "typed_mark.cpp", "Soaked|")));
        assert_true(json_is_null(editor_ask("textDocument/hover", "typed_mark.cpp", "Soaked\"|")));
        editor_stop();
    }
}

static void unsaved_text_is_unicode_whatever_encoding_the_project_names(void **state) {
    (void)state;
    test_write("gametags.ini", "[project]\nencoding = Windows-1252\n");
    test_write(MAIN, SETTINGS_HEADER TAG("Caf\xE9"));
    test_write("saved.cpp", "/*\xE9\xE9*/" USE("Nope"));
    START_EDITOR(.encoding = "utf-8");
    editor_type("a.cpp", USE("Caf\xC3\xA9") USE("Caf\xC3\xA8"));
    assert_string_equal(editor_show_diagnostics("a.cpp"), "error undeclared-tag 2:Caf\xC3\xA8\n");
    assert_string_equal(text_at(editor_diagnostics("saved.cpp"), "0.range.start.character"), "37");
    editor_stop();
}

static void a_broken_file_blanks_no_other(void **state) {
    (void)state;
    write_tags();
    test_write("gametags.ini", "[project]\neffects = fx.json\n");
    test_write("fx.json", "{}");
    test_write("a.cpp", USE("Soaked") USE("Status.Stuned"));
    START_EDITOR(0);
    editor_type("fx.json", "{\"effects\": {\"E\": {");
    editor_type("b.cpp", "RequestGameplayTag(TEXT(\"Sta");
    assert_contains(editor_show_diagnostics("fx.json"), "error invalid-effect");
    assert_string_equal(editor_show_diagnostics("a.cpp"),
                        "warning redirected-use 1:Soaked\nerror undeclared-tag 2:Status.Stuned\n");
    editor_type("Config/Tags/New.ini", LIST_HEADER "GameplayTagList=(Tag=\"Sta");
    assert_contains(editor_show_diagnostics("Config/Tags/New.ini"), "error syntax 2:");
    assert_string_equal(
        editor_show_diagnostics("a.cpp"),
        "warning redirected-use 1:Soaked\nwarning undeclared-tag 2:Status.Stuned\n");
    editor_stop();
}

static void a_project_that_stops_loading_keeps_its_results_and_says_why_once(void **state) {
    (void)state;
    write_tags();
    test_write("a.cpp", USE("Status.Wet") USE("Nope"));
    START_EDITOR(0);
    test_text many = {0};
    test_text_add(&many, SETTINGS_HEADER);
    for (int i = 0; i < GT_MAX_TAGS / 8 + 1; i++) {
        test_text_add(&many, TAG("T%d.b.c.d.e.f.g.h"), i);
    }
    for (int again = 0; again <= 1; again++) {
        editor_type(MAIN, test_text_get(&many));
        assert_string_equal(editor_show_diagnostics("a.cpp"), "error undeclared-tag 2:Nope\n");
    }
    test_text_free(&many);
    assert_contains(editor_messages(), "show: gametags cannot load the project: ");
    assert_null(strstr(editor_messages() + 1, "show: "));
    assert_false(json_is_null(editor_ask("textDocument/hover", "a.cpp", "Status.W|et")));
    editor_type(MAIN, SETTINGS_HEADER TAG("Nope"));
    assert_string_equal(editor_show_diagnostics("a.cpp"), "error undeclared-tag 1:Status.Wet\n");
    editor_stop();
}

static void assets_with_one_cause_share_a_diagnostic(void **state) {
    (void)state;
    write_tags();
    static const char pointer[] =
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
    test_write("Content/A.uasset", pointer);
    test_write("Content/B.uasset", pointer);
    START_EDITOR(0);
    assert_string_equal(editor_show_diagnostics("Content/A.uasset"),
                        "warning unreadable-source 1:\n");
    assert_contains(text_at(editor_diagnostics("Content/A.uasset"), "0.message"),
                    "(2 files in all)");
    assert_null(editor_diagnostics("Content/B.uasset"));
    editor_stop();
}

static void the_options_of_check_hold(void **state) {
    (void)state;
    write_tags();
    test_write("a.cpp", USE("Status.Wet") USE("Known"));
    test_write("baseline.json", GAMETAGS("check", "--format", "json").out);
    START_EDITOR(.options = {"--unused", "--baseline", "baseline.json"});
    editor_type("a.cpp", USE("Status.Wet") USE("Known") USE("Fresh"));
    assert_string_equal(editor_show_diagnostics("a.cpp"), "error undeclared-tag 3:Fresh\n");
    assert_string_equal(editor_show_diagnostics(MAIN), "warning unused-tag 2:Status.Stunned\n");
    editor_stop();
}

/* A sanitizer holds on to what is freed, and finds a leak at the end instead. */
static void typing_for_long_takes_no_more_memory(void **state) {
    (void)state;
    write_tags();
    START_EDITOR(0);
    size_t early = 0;
    for (int i = 0; i < 10000; i++) {
        char text[128];
        bool is_tag = i % 100 == 99;
        snprintf(text, sizeof text,
                 is_tag ? SETTINGS_HEADER TAG("Status.N%05d") : USE("Status.N%05d"), i);
        editor_type(is_tag ? MAIN : "a.cpp", text);
        if (i % 10 == 0) {
            assert_contains(editor_complete("a.cpp", "\"Status.|"), "Status.");
        }
        early = i == 999 ? test_server_memory() : early;
    }
    assert_string_equal(editor_show_diagnostics("a.cpp"), "error undeclared-tag 1:Status.N09998\n");
    editor_assert_memory_is_still(early);
    editor_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_EDITOR(unsaved_text_is_checked_and_closing_goes_back_to_the_disk),
        TEST_IN_EDITOR(a_file_that_was_never_saved_is_checked_until_it_is_closed),
        TEST_IN_EDITOR(typing_a_declaration_mends_other_files_with_no_request),
        TEST_IN_EDITOR(every_finding_of_check_is_a_diagnostic_with_the_same_words),
        TEST_IN_EDITOR(a_related_place_leads_to_the_other_declaration),
        TEST_IN_EDITOR(positions_are_right_in_each_encoding_and_with_each_line_end),
        TEST_IN_EDITOR(unsaved_text_is_unicode_whatever_encoding_the_project_names),
        TEST_IN_EDITOR(a_broken_file_blanks_no_other),
        TEST_IN_EDITOR(a_project_that_stops_loading_keeps_its_results_and_says_why_once),
        TEST_IN_EDITOR(assets_with_one_cause_share_a_diagnostic),
        TEST_IN_EDITOR(the_options_of_check_hold),
        TEST_IN_EDITOR(typing_for_long_takes_no_more_memory)};
    return TEST_RUN(tests, NULL, NULL);
}
