/* gametags lsp: which project a file is in, and following the disk. */
#include "editor.h"

#define WRONG "error undeclared-tag 1:Nope\n"

enum {
    MADE = 1,
    CHANGED = 2,
    DELETED = 3
};

static void paths_may_have_spaces_signs_and_other_scripts(void **state) {
    (void)state;
#define GAME "My G\xC3\xA4me #1 100%/"
#define HERO GAME "Source/\xE8\x8B\xB1\xE9\x9B\x84 & co.cpp"
    test_write(GAME MAIN, SETTINGS_HEADER TAG("A.B"));
    test_write(HERO, USE("Nope") USE("A.B"));
    START_EDITOR(.folder = GAME);
    assert_string_equal(editor_show_diagnostics(HERO), WRONG);
    assert_string_equal(editor_show_locations(editor_ask("textDocument/references", HERO, "A.|B")),
                        GAME MAIN ":2:A.B\n" HERO ":2:A.B\n");
    assert_string_equal(editor_show_diagnostics(HERO), WRONG);
    editor_close(HERO);
    assert_string_equal(editor_show_diagnostics(HERO), WRONG);
    editor_stop();
}

static void each_file_has_the_project_that_it_is_in(void **state) {
    (void)state;
    test_write("One/" MAIN, SETTINGS_HEADER TAG("A"));
    test_write("Two/" MAIN, SETTINGS_HEADER TAG("Nope"));
    test_write("One/saved.cpp", USE("Nope"));
    START_EDITOR(0);
    assert_null(editor_diagnostics("One/saved.cpp"));
    editor_type("One/Source/a.cpp", USE("Nope"));
    editor_type("Two/Source/a.cpp", USE("Nope"));
    editor_type("loose.cpp", USE("Nope"));
    assert_string_equal(editor_show_diagnostics("One/Source/a.cpp"), WRONG);
    assert_string_equal(editor_show_diagnostics("One/saved.cpp"), WRONG);
    assert_string_equal(editor_show_diagnostics("Two/Source/a.cpp"), "");
    assert_string_equal(editor_show_diagnostics("loose.cpp"), "");
    assert_string_equal(editor_complete("loose.cpp", "\"|"), "null");
    editor_close("One/Source/a.cpp");
    assert_string_equal(editor_show_diagnostics("One/saved.cpp"), "");
    assert_string_equal(editor_messages(), "");
    editor_stop();
}

static void an_inner_project_answers_for_its_files_and_the_outer_sees_their_text(void **state) {
    (void)state;
    test_write(MAIN, SETTINGS_HEADER TAG("A"));
    test_write("Inner/gametags.ini", "");
    test_write("Inner/" MAIN, SETTINGS_HEADER TAG("Nope"));
    test_write("Inner/saved.cpp", USE("Nope"));
    START_EDITOR(0);
    editor_type("Inner/a.cpp", USE("Nope") USE("A"));
    assert_string_equal(editor_show_diagnostics("Inner/a.cpp"), "error undeclared-tag 2:A\n");
    assert_string_equal(editor_show_diagnostics("Inner/saved.cpp"), "");
    assert_contains(editor_show_locations(editor_ask("textDocument/references", MAIN, "\"|A")),
                    "Inner/a.cpp:2:A\n");
    editor_stop();
}

static void folders_come_and_go(void **state) {
    (void)state;
    test_write("One/" MAIN, SETTINGS_HEADER TAG("A"));
    test_write("One/a.cpp", USE("Nope"));
    START_EDITOR(0);
    for (int is_added = 1; is_added >= 0; is_added--) {
        editor_notify("workspace/didChangeWorkspaceFolders",
                      json_pack("{s:{s:[{s:s}], s:[]}}", "event", is_added ? "added" : "removed",
                                "uri", editor_uri("One"), is_added ? "removed" : "added"));
        assert_string_equal(editor_show_diagnostics("One/a.cpp"), is_added ? WRONG : "");
    }
    editor_stop();
}

static void a_named_project_is_the_only_one(void **state) {
    (void)state;
    test_write("One/" MAIN, SETTINGS_HEADER TAG("A"));
    test_write("One/a.cpp", USE("Nope"));
    test_write("Two/" MAIN, SETTINGS_HEADER TAG("A"));
    START_EDITOR(.options = {"-p", "One"});
    editor_type("Two/a.cpp", USE("Nope"));
    assert_string_equal(editor_show_diagnostics("One/a.cpp"), WRONG);
    assert_string_equal(editor_show_diagnostics("Two/a.cpp"), "");
    editor_stop();
    START_EDITOR(.options = {"-p", "Two/" MAIN});
    editor_type("Two/" MAIN, SETTINGS_HEADER TAG("A") TAG("A"));
    assert_string_equal(editor_show_diagnostics("Two/" MAIN), "warning duplicate-tag 3:A\n");
    editor_stop();
}

static void answers_come_back_through_the_link_that_the_editor_took(void **state) {
    (void)state;
    test_write("Real/" MAIN, SETTINGS_HEADER TAG("A.B"));
    test_write("Real/a.cpp", USE("Nope"));
    test_write("Shared/Shared.uplugin", "{}");
    test_write("Shared/Source/b.cpp", USE("A.B"));
    test_link("Link", "Real");
    test_link("Real/Plugins/Shared", "../../Shared");
    START_EDITOR(.folder = "Link");
    assert_string_equal(editor_show_diagnostics("Link/a.cpp"), WRONG);
    editor_type("Link/Plugins/Shared/Source/b.cpp", USE("Nope") USE("A.B"));
    assert_string_equal(editor_show_diagnostics("Link/Plugins/Shared/Source/b.cpp"), WRONG);
    editor_type("Real/c.cpp", USE("A.B"));
    assert_string_equal(
        editor_show_locations(editor_ask("textDocument/definition", "Real/c.cpp", "A.|B")),
        "Link/" MAIN ":2:A.B\n");
    editor_stop();
}

static void a_plugin_beside_the_project_is_the_projects(void **state) {
    (void)state;
    test_write("Game/Game.uproject", "{\"AdditionalPluginDirectories\": [\"../Shared\"]}");
    test_write("Game/a.cpp", USE("Nope"));
    test_write("Shared/P/P.uplugin", "{}");
    test_write("Shared/P/Source/p.cpp", "");
    START_EDITOR(.folder = "Game");
    editor_type("Shared/P/Source/p.cpp", "UE_DEFINE_GAMEPLAY_TAG(V, \"Nope\");");
    assert_string_equal(editor_show_diagnostics("Game/a.cpp"), "");
    editor_close("Shared/P/Source/p.cpp");
    test_write("Shared/P/Source/p.cpp", "\nUE_DEFINE_GAMEPLAY_TAG(V, \"Nope\");");
    assert_string_equal(
        editor_show_locations(editor_ask("textDocument/definition", "Game/a.cpp", "No|pe")),
        "Shared/P/Source/p.cpp:2:Nope\n");
    json_t *response =
        editor_request("textDocument/rename",
                       editor_at("Game/a.cpp", "No|pe", json_pack("{s:s}", "newName", "Yes")));
    assert_contains(text_at(response, "error.message"), "outside the project's folder");
    editor_stop();
}

static void a_client_that_watches_tells_of_changes(void **state) {
    (void)state;
    test_write(MAIN, SETTINGS_HEADER TAG("A"));
    START_EDITOR(.watches = true);
    assert_contains(
        editor_messages(),
        "client/registerCapability: "
        "{\"registrations\":[{\"id\":\"watch\",\"method\":\"workspace/didChangeWatchedFiles\"");
    test_write("Source/a.cpp", USE("Nope"));
    editor_saw("Source", MADE);
    editor_await_diagnostics("Source/a.cpp", WRONG);
    test_write(MAIN, SETTINGS_HEADER TAG("Nope"));
    editor_saw(MAIN, CHANGED);
    editor_await_diagnostics("Source/a.cpp", "");
    /* What is typed counts, whatever is saved under it. */
    editor_type(MAIN, SETTINGS_HEADER TAG("B"));
    editor_saw(MAIN, CHANGED);
    assert_string_equal(editor_show_diagnostics("Source/a.cpp"), WRONG);
    assert_int_equal(remove("Source/a.cpp"), 0);
    editor_saw("Source/a.cpp", DELETED);
    assert_string_equal(text_at(editor_diagnostics("Source/a.cpp"), ""), "[]");
    for (char path[] = "a.cpp"; path[0] <= 'z'; path[0]++) {
        test_write(path, USE("Nope"));
        editor_saw(path, MADE);
    }
    assert_string_equal(editor_show_diagnostics("z.cpp"), WRONG);
    editor_stop();
}

static void for_any_other_client_the_server_looks_by_itself(void **state) {
    (void)state;
    START_EDITOR(0);
    editor_type("a.cpp", USE("Nope"));
    assert_string_equal(editor_show_diagnostics("a.cpp"), "");
    test_write(MAIN, SETTINGS_HEADER TAG("A"));
    editor_await_diagnostics("a.cpp", WRONG);
    test_write(MAIN, SETTINGS_HEADER TAG("Nope"));
    editor_await_diagnostics("a.cpp", "");
    editor_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_EDITOR(paths_may_have_spaces_signs_and_other_scripts),
        TEST_IN_EDITOR(each_file_has_the_project_that_it_is_in),
        TEST_IN_EDITOR(an_inner_project_answers_for_its_files_and_the_outer_sees_their_text),
        TEST_IN_EDITOR(folders_come_and_go),
        TEST_IN_EDITOR(a_named_project_is_the_only_one),
        TEST_IN_EDITOR(answers_come_back_through_the_link_that_the_editor_took),
        TEST_IN_EDITOR(a_plugin_beside_the_project_is_the_projects),
        TEST_IN_EDITOR(a_client_that_watches_tells_of_changes),
        TEST_IN_EDITOR(for_any_other_client_the_server_looks_by_itself)};
    return TEST_RUN(tests, NULL, NULL);
}
