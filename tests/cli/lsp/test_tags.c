/* gametags lsp: completing tags, and asking about them. */
#include "editor.h"

#define STATUSES "Status.Stunned Status.Wet"
#define ALL "Status Team Status.Stunned Status.Wet Team.Red"

static void write_tags(void) {
    test_write(
        MAIN,
        SETTINGS_HEADER TAG(
            "Status.Stunned") "+GameplayTagList=(Tag=\"Status.Wet\",DevComment=\"Takes *less* "
                              "[fire](x)\")\n" REDIRECT(
                                  "Soaked",
                                  "Status.Wet") "+CommonlyReplicatedTags=Status.Wet\n"
                                                "+CategoryRemapping=(BaseCategory=\"Moods\","
                                                "RemapCategories=(\"Team\",\"Status.Wet\"))\n");
    test_write("Source/Tags.cpp", "UE_DEFINE_GAMEPLAY_TAG(TAG_Red, \"Team.Red\");\nFGameplayTag "
                                  "Find(FName n) { return RequestGameplayTag(n); }\n");
}

/* The text has a `|` for the cursor. */
static const char *complete_in(const char *path, const char *text) {
    char plain[256];
    size_t before = strcspn(text, "|");
    snprintf(plain, sizeof plain, "%.*s%s", (int)before, text, text + before + 1);
    editor_type(path, plain);
    return editor_complete(path, text);
}

static void tags_are_offered_wherever_check_would_read_one(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.cpp", "RequestGameplayTag(\"|\");", ALL},
        {"a.cpp", "RequestGameplayTag(TEXT(\"Status.|\"));", STATUSES},
        {"a.cpp", "f(RequestGameplayTag(FName(TEXT(\"wet|\n}\n", "Status.Wet"},
        {"a.cpp", "Find(\"st.stu|\");", "Status.Stunned"},
        {"a.cpp", "Find(\"|", ALL},
        {"a.cpp", "gt_query_parse(r, \"Team.Red && !Status.|\", NULL);", STATUSES},
        {"a.cpp", "gt_query_parse(r, \"ALL(Team.Red, |\", NULL);", ALL},
        {"a.h", "UPROPERTY(meta=(Categories=\"Team,Status.|\"))", STATUSES},
        {"a.cpp", "UE_DEFINE_GAMEPLAY_TAG(V, \"Te|\");", "Team"},
        {"a.cs", "var t = GameplayTag.Request(\"Status.|\");", STATUSES},
        {"Config/DefaultGame.ini", "[S]\nT=(TagName=\"|\")\n", ALL},
        {"Config/DefaultGame.ini", "[S]\nT=(TagName=\"Team.|\n", "Team.Red"},
        {"a.csv", "Name,Tag\nr,Team.Red\ns,We|\n", "Status.Wet"},
        {"a.py", "has('Status.|')", STATUSES},
        {"a.py", "has('Status.|", STATUSES},
        {"a.cpp", "Log(\"Status.|\");", STATUSES},
        {"Config/Tags/A.ini",
         LIST_HEADER "GameplayTagRedirects=(OldTagName=\"X\",NewTagName=\"Status.|\n", STATUSES},
        {"gametags.ini", "[type T]\nroots = Team, Status.|\n", STATUSES},
        {"gametags.ini", "[tag Team.|\n", "Team.Red"}};
    write_tags();
    START_EDITOR(0);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const char *offered = complete_in(cases[i][0], cases[i][1]);
        assert_that(strcmp(offered, cases[i][2]) == 0, "%s offers %s", cases[i][1], offered);
        editor_close(cases[i][0]);
    }
    editor_stop();
}

static void nothing_is_offered_anywhere_else(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a.cpp", "Status.|"},
        {"a.cpp", "int x = Sta|;"},
        {"a.cpp", "Log(\"|\");"},
        {"a.cpp", "Log(\"Sta|\");"},
        {"a.cpp", "#include \"|\""},
        {"a.cpp", "// RequestGameplayTag(\"|\");"},
        {"a.cpp", "RequestGameplayTag(\"Team.Red\"|);"},
        {"a.cpp", "RequestGameplayTag(Name.|);"},
        {"a.cs", "var t = GameplayTags.|;"},
        {"a.py", "print('status.|')"},
        {"a.md", "RequestGameplayTag(\"|\");"},
        {"gametags.ini", "[project]\nignore = |\n"},
        {"Config/Tags/A.ini", LIST_HEADER "GameplayTagList=(Tag=\"A\",DevComment=\"|\")\n"}};
    write_tags();
    START_EDITOR(0);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const char *offered = complete_in(cases[i][0], cases[i][1]);
        assert_that(strcmp(offered, "null") == 0, "%s offers %s", cases[i][1], offered);
        editor_close(cases[i][0]);
    }
    editor_stop();
}

static void a_completion_replaces_the_whole_name_and_leaves_no_trace(void **state) {
    (void)state;
    test_write(MAIN, SETTINGS_HEADER TAG("Item.Big Sword") TAG("Item.Bow"));
    START_EDITOR(0);
    editor_type("a.cpp", "/*\xF0\x9F\x94\xA5*/" USE("item.bXX") USE("Item.Big Sw"));
    assert_string_equal(editor_complete("a.cpp", "item.b|XX"), "Item.Big Sword Item.Bow");
    assert_contains(editor_show_diagnostics("a.cpp"), "error undeclared-tag 1:item.bXX\n");
    editor_accept("a.cpp", "item.b|XX", "Item.Bow");
    editor_accept("a.cpp", "Big Sw|", "Item.Big Sword");
    assert_string_equal(editor_text("a.cpp"),
                        "/*\xF0\x9F\x94\xA5*/" USE("Item.Bow") USE("Item.Big Sword"));
    editor_stop();
}

static void gdscript_is_completed_and_checked_but_not_in_every_string(void **state) {
    (void)state;
    test_write(MAIN, SETTINGS_HEADER TAG("Item.Bow"));
    test_write("a.gd", "");
    START_EDITOR(0);
    editor_type("a.gd", "GameTags.broadcast(&\"Item.B\")\norc.has_tag(\"Bo\")\nvar s = \"It\"\n");
    assert_string_equal(editor_complete("a.gd", "Item.B|"), "Item.Bow");
    assert_string_equal(editor_complete("a.gd", "\"Bo|"), "Item.Bow");
    assert_true(json_is_null(editor_ask("textDocument/completion", "a.gd", "= \"It|")));
    assert_contains(editor_show_diagnostics("a.gd"), "error undeclared-tag 1:Item.B\n");
    editor_stop();
}

static void a_long_list_is_cut_and_says_so(void **state) {
    (void)state;
    test_text tags = {0};
    test_text_add(&tags, SETTINGS_HEADER TAG("Zone.Last"));
    for (int i = 0; i < 2000; i++) {
        test_text_add(&tags, TAG("A.N%d"), i);
    }
    test_write(MAIN, test_text_get(&tags));
    test_text_free(&tags);
    START_EDITOR(0);
    editor_type("a.cpp", USE("N1999"));
    json_t *list = editor_ask("textDocument/completion", "a.cpp", "\"|N");
    assert_true(json_is_true(json_at(list, "isIncomplete")));
    assert_string_equal(text_at(list, "items.1.label"), "Zone");
    list = editor_ask("textDocument/completion", "a.cpp", "N1999|");
    assert_true(json_is_false(json_at(list, "isIncomplete")));
    assert_string_equal(text_at(list, "items.0.label"), "A.N1999");
    editor_stop();
}

static void write_uses(void) {
    write_tags();
    test_write("gametags.ini",
               "[tag Status]\nowner = Combat team\n[type T]\nroots = Team, \"Status.Wet\"\n");
    test_write("a.cpp", USE("status.wet") USE("Soaked") "Log(\"Status.Wet\");\nHas(TAG_Red);\n" USE(
                            "Status") USE("Nope") USE("Nope"));
}

static void hover_tells_the_comment_the_owner_and_the_uses_as_plain_text(void **state) {
    (void)state;
    write_uses();
    START_EDITOR(0);
    json_t *hover = editor_ask("textDocument/hover", "a.cpp", "status.w|et");
    assert_string_equal(text_at(hover, "contents.kind"), "plaintext");
    assert_string_equal(text_at(hover, "contents.value"),
                        "Status.Wet\n\nTakes *less* [fire](x)\n\nOwner: Combat team\n2 uses, and 1 "
                        "possible\nDeclared in " MAIN ":3");
    assert_contains(text_at(editor_ask("textDocument/hover", "a.cpp", "|Soaked"), "contents.value"),
                    "Soaked is now Status.Wet\n");
    assert_string_equal(
        text_at(editor_ask("textDocument/hover", "a.cpp", "TAG_|Red"), "contents.value"),
        "Team.Red\n\n1 use\nDeclared in Source/Tags.cpp:1");
    assert_contains(
        text_at(editor_ask("textDocument/hover", "a.cpp", "Status|\")"), "contents.value"),
        "1 use\n2 tags below it");
    assert_contains(text_at(editor_ask("textDocument/hover", MAIN, "Stun|ned"), "contents.value"),
                    "0 uses");
    editor_stop();
}

static void a_definition_is_each_declaration(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.cpp", "status.|wet", MAIN ":3:Status.Wet\n"},
        {"a.cpp", "Soa|ked", MAIN ":3:Status.Wet\n"},
        {"a.cpp", "|TAG_Red", "Tags.csv:2:Team.Red\nSource/Tags.cpp:1:Team.Red\n"},
        {"a.cpp", "Status|\")", MAIN ":2:Status.Stunned\n"},
        {MAIN, "NewTagName=\"Sta|", MAIN ":3:Status.Wet\n"},
        {"Tags.csv", "Team.|Red", "Tags.csv:2:Team.Red\nSource/Tags.cpp:1:Team.Red\n"},
        {"gametags.ini", "[tag Sta|tus", MAIN ":2:Status.Stunned\n"}};
    write_uses();
    test_write("gametags.ini", "[project]\ntables = Tags.csv\n[tag Status]\n");
    test_write("Tags.csv", "Name,Tag,DevComment\nRow,Team.Red,\n");
    START_EDITOR(0);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_string_equal(
            editor_show_locations(editor_ask("textDocument/definition", cases[i][0], cases[i][1])),
            cases[i][2]);
    }
    editor_stop();
}

static void references_include_those_in_tag_files_and_rules(void **state) {
    (void)state;
#define USES                                                                                       \
    "gametags.ini:4:Status.Wet\n" MAIN ":4:Soaked\n" MAIN ":4:Status.Wet\n" MAIN                   \
    ":5:Status.Wet\n" MAIN                                                                         \
    ":6:Status.Wet\na.cpp:1:status.wet\na.cpp:2:Soaked\na.cpp:3:Status.Wet\n"
    write_uses();
    START_EDITOR(0);
    assert_string_equal(
        editor_show_locations(editor_ask("textDocument/references", "a.cpp", "Soa|ked")),
        MAIN ":3:Status.Wet\n" USES);
    json_t *response =
        editor_request("textDocument/references",
                       editor_at(MAIN, "Tags=Sta|",
                                 json_pack("{s:{s:b}}", "context", "includeDeclaration", false)));
    assert_string_equal(editor_show_locations(json_at(response, "result")), USES);
    assert_string_equal(
        editor_show_locations(editor_ask("textDocument/references", "a.cpp", "No|pe")),
        "a.cpp:6:Nope\na.cpp:7:Nope\n");
    editor_stop();
}

static void symbols_are_found_by_a_few_letters(void **state) {
    (void)state;
    write_tags();
    START_EDITOR(0);
    json_t *found =
        json_at(editor_request("workspace/symbol", json_pack("{s:s}", "query", "ed")), "result");
    assert_string_equal(editor_show_locations(found),
                        MAIN ":2:Status.Stunned\nSource/Tags.cpp:1:Team.Red\n");
    assert_string_equal(text_at(found, "1.name"), "Team.Red");
    assert_int_equal(
        json_array_size(
            json_at(editor_request("workspace/symbol", json_pack("{s:s}", "query", "")), "result")),
        5);
    editor_stop();
}

static void where_there_is_no_tag_the_answer_is_null(void **state) {
    (void)state;
    static const char *const methods[] = {"textDocument/hover", "textDocument/definition",
                                          "textDocument/references", "textDocument/prepareRename"};
    write_uses();
    START_EDITOR(0);
    for (size_t i = 0; i < TEST_COUNT(methods); i++) {
        assert_true(json_is_null(editor_ask(methods[i], "a.cpp", "Request|Gameplay")));
        assert_true(json_is_null(editor_ask(methods[i], MAIN, "Takes|")));
        json_t *far = json_pack("{s:{s:i, s:i}}", "position", "line", 1000, "character", 1000);
        assert_string_equal(
            text_at(editor_request(methods[i], editor_at("a.cpp", "|", far)), "result"), "null");
    }
    assert_string_equal(editor_show_fixes("a.cpp", "Lo|g"), "");
    editor_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_EDITOR(tags_are_offered_wherever_check_would_read_one),
        TEST_IN_EDITOR(nothing_is_offered_anywhere_else),
        TEST_IN_EDITOR(a_completion_replaces_the_whole_name_and_leaves_no_trace),
        TEST_IN_EDITOR(gdscript_is_completed_and_checked_but_not_in_every_string),
        TEST_IN_EDITOR(a_long_list_is_cut_and_says_so),
        TEST_IN_EDITOR(hover_tells_the_comment_the_owner_and_the_uses_as_plain_text),
        TEST_IN_EDITOR(a_definition_is_each_declaration),
        TEST_IN_EDITOR(references_include_those_in_tag_files_and_rules),
        TEST_IN_EDITOR(symbols_are_found_by_a_few_letters),
        TEST_IN_EDITOR(where_there_is_no_tag_the_answer_is_null)};
    return TEST_RUN(tests, NULL, NULL);
}
