/* Settings, tables, scripts and other text: what is a use, what may be, and what is prose. */
#include "scanning.h"

typedef test_text_example example;

/* `unit` is 1 for UTF-8, and 2 or -2 for UTF-16 in either order. The text is ASCII. */
typedef struct saving {
    const char *mark;
    int unit;
    const char *line_end;
    bool ends_bare;
} saving;

static void save(const char *path, const char *text, saving form) {
    test_text bytes = {0};
    test_text_add(&bytes, "%s", form.mark);
    for (const char *c = text; *c && !(form.ends_bare && strcmp(c, "\n") == 0); c++) {
        const char single[] = {*c, '\0'};
        for (const char *sign = *c == '\n' ? form.line_end : single; *sign; sign++) {
            if (form.unit == 1) {
                test_text_add(&bytes, "%c", *sign);
            } else {
                test_text_add(&bytes, "%c%c", form.unit > 0 ? *sign : 0, form.unit > 0 ? 0 : *sign);
            }
        }
    }
    test_write_bytes(path, test_text_get(&bytes), bytes.length);
    test_text_free(&bytes);
}

void test_check_examples(const example *examples, size_t count) {
    static const saving savings[] = {{"", 1, "\n", false},
                                     {"", 1, "\r", false},
                                     {"\xEF\xBB\xBF", 1, "\r\n", true},
                                     {"\xFF\xFE", 2, "\r\n", false},
                                     {"\xFE\xFF", -2, "\n", true}};
    for (const example *at = examples; at < examples + count; at++) {
        test_text places = {0};
        for (size_t i = 0; i < TEST_COUNT(savings); i++) {
            save(at->path, at->text, savings[i]);
            const test_scanned *scanned = test_scan();
            assert_that(strcmp(test_text_get(&scanned->references), at->references) == 0,
                        "%s in form %zu gives <%s>:\n%s", at->path, i,
                        test_text_get(&scanned->references), at->text);
            if (i == 0) {
                test_text_add(&places, "%s", test_text_get(&scanned->places));
            }
            assert_text(scanned->places, test_text_get(&places));
            assert_text(scanned->findings, "");
        }
        test_text_free(&places);
        assert_int_equal(remove(at->path), 0);
    }
}

static void tags_in_settings_are_uses(void **state) {
    (void)state;
    static const example examples[] = {
        {"Config/G.ini",
         "[S]\n+T=(TagName=\"A.B\")\nU=(GameplayTags=((TagName=\"A.X\"),( TagName = Solo )))\n",
         "uses A.B, uses A.X, uses Solo"},
        {"Config/G.ini",
         "[S]\nT=\"(TagName=\\\"A.B\\\")\"\nU=(TagName=\"\")\nV=(TagName=\"None\")\n", "uses A.B"},
        {"Config/G.ini",
         "[/Script/GameplayAbilities.AbilitySystemGlobals]\nActivateFailCostName=D.E\n"
         "ActivateFailIsDeadName=\"D.X\"\n",
         "uses D.E, uses D.X"},
        {"Config/G.ini", "[S]\n; T=(TagName=\"A.B\")\nName=D.E\nOther=X.Y\n", "maybe D.E"}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void a_column_of_tags_is_uses(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.csv", "Name,Heat\nLoaf,A.B\nBun,\"A.Bb\"\nPie,\nTart, D.E \n",
         "uses A.B~, uses A.Bb~, uses D.E~"},
        {"a.csv", "sep=;\nBreads;\nName;Heat\n\nLoaf;A.B\nBun;A.Bb\n;\n", "uses A.B~, uses A.Bb~"},
        {"a.tsv", "Name\tHeat\nLoaf\tA.B\nBun\tA.Bb\n", "uses A.B~, uses A.Bb~"},
        {"a.csv", "Name,Heat\nLoaf,\"(TagName=\"\"A.X\"\")\"\n", "uses A.X~"},
        {"a.csv", "Name,File\n1,a.png\n2,b.png\n3,D.E\n4,c.png\n", "maybe D.E"},
        {"a.csv", "Name,Heat\nA.B,1\nD.E,2\nA.Row,3\n", "maybe A.B, maybe D.E, uses A.Row~"},
        {"a.csv", "Key,Text\nA.B,Hot\nMenu.Quit,Quit\n", "maybe A.B"},
        {"a.csv", "Name,Hint\n1,\"Stay out of A.B for now, or else\"\n", ""}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void a_scripts_constant_is_a_use(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.as", "f(GameplayTags::A_B_C);\ng(GameplayTags::D_Hit_1);\n// GameplayTags::Solo\n",
         "uses A.B.C_, uses D.Hit_1_"},
        {"a.as", "f(GameplayTags::A_Bee, GameplayTags::Old_Name);\n",
         "uses A.Bee_, uses Old.Name_"},
        {"a.cs", "using UnrealSharp;\nvar t = GameplayTags.D_E;\n", "uses D.E_"},
        {"a.ts", "f(UE.GameplayTags.D_E);\n", "maybe D.E_"}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void text_in_any_language_may_be_a_use(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.ts", "has('A.B');\nhas(`D.E`);\nhas(`A.${x}`);\n", "maybe A.B, maybe D.E, builds A."},
        {"a.py", "x = 1\nt = tag(\"a.b\")\nu = Tags.D.E\n", "maybe a.b, maybe D.E"},
        {"a.yaml", "needs:\n  - A.B\n  - Solo\n", "maybe A.B, maybe Solo"},
        {"a.xml", "<a>\n<tag name=\"D.E\">A.B</tag>\n</a>\n", "maybe D.E, maybe A.B"},
        {"a.txt", "A.B\n\"D.E\"\n\"Solos\n", "maybe A.B, maybe D.E"},
        {"quest.anything", "start\nneeds A.B\n", "maybe A.B"},
        {"a.lua", "run('cheat give D.E')\n", "maybe D.E"}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void prose_and_comments_are_no_uses(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.ts", "// A.B\n/* 'D.E'\n */\nlog('Could not find A.B here');\n", ""},
        {"a.py", "# A.B\ndef f():\n    \"\"\"D.E\n    \"\"\"\n", ""},
        {"a.lua", "-- A.B\n--[[\n'D.E' ]]\n", ""},
        {"a.xml", "<!--\nA.B -->\n", ""},
        {"a.txt", "We might rename A.B one day.\n", ""},
        {"a.ts", "log(`\n  Could not find A.B here\n`);\n", ""},
        {"a.py", "def f():\n    r\"\"\"Adds it.\n\n    D.E\n    \"\"\"\n", ""},
        {"a.yaml", "hint: Applies A.B to the target\nmore: |\n  This needs D.E, or else.\n", ""},
        {"a.xml", "<hint>Applies A.B to the target</hint>\n", ""},
        {"a.bat", "REM A.B\n:: D.E\n", ""},
        {"a.ps1", "<#\nA.B\n#>\n", ""},
        {"a.md", "`A.B`\n", ""},
        {"a.cpp", "Log(\"Missing tag A.B\");\nLog(\"Go to room A. Then wait\");\n", ""}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void a_constant_is_found_however_it_is_reached(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.cs", "var t = $\"{GameplayTags.D_E} or {{GameplayTags.Solo}}\";\n", "uses D.E_"},
        {"a.cs", "var t = $@\"{(on ? $\"{GameplayTags.D_E}\" : \"\")}\";\n", "uses D.E_"},
        {"a.as", "Print(f\"{GameplayTags::D_E} is on\");\n", "uses D.E_"},
        {"a.cs", "var t = UnrealSharp.GameplayTags.GameplayTags.D_E;\n", "uses D.E_"},
        {"a.cs", "using G = Glue.GameplayTags;\nvar t = G.D_E;\n", "maybe D.E_"},
        {"a.cs", "using static Glue.GameplayTags;\nvar t = D_E;\n", "maybe D.E_"},
        {"a.as", "namespace GameplayTags { void F() { Use(D_E); } }\n", "maybe D.E_"},
        {"a.ts", "f(`${GameplayTags.D_E.name}`, Tags[\"A_B\"], Tags.A_B_C, Clips.D_E);\n",
         "maybe D.E_, maybe A.B_, maybe A.B.C_"},
        {"a.rs", "let t = GameplayTags::D_E;\n", "maybe D.E_"},
        {"a.vue", "<T :tag=GameplayTags.D_E />\n", "maybe D.E_"}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void a_path_in_a_script_may_be_a_use(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.ts", "f(Tags.D.E.name, [...Tags.A.B], x-Tags.A.B.C);\n",
         "maybe D.E, maybe A.B, maybe A.B.C"},
        {"a.lua", "f(x..Tags.D.E, [[a.b]])\n", "maybe D.E, maybe a.b"},
        {"a.ts", "f(Solo.x, tags.solo, d.e);\n", ""}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void what_only_looks_like_a_comment_or_a_quote_hides_nothing(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.ts", "x = /[/*]/;\nhas(\"D.E\");\n", "maybe D.E"},
        {"a.ts", "x = `\n  art/*.png\n  http://host ${has(\"A.B\")}\n`;\nhas(\"D.E\");\n",
         "maybe A.B, maybe D.E"},
        {"a.pl", "$n = $#a; has(\"D.E\");\n", "maybe D.E"},
        {"a.py", "x = [\n    \"\"\"D.E\"\"\",\n]\ny = {\"k\":\n    \"\"\"A.B\"\"\"}\n",
         "maybe D.E, maybe A.B"},
        {"a.yaml", "{name: Bob's, tag: D.E, says: he's on fire now}\n", "maybe D.E"},
        {"Config/G.ini", "[S]\nList=A.B;D.E ; Solo\nUrl=http://host/?tag=D.E\n",
         "maybe A.B, maybe D.E, maybe D.E"},
        {"a.json", "{\"findings\": [\"D.E\"]}\n", "maybe D.E"}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void pages_and_plain_text_may_hold_uses(void **state) {
    (void)state;
    static const example examples[] = {{"a.html",
                                        "<p>Is A.B on?</p><!-- <i a=\"A.B\"> -->\n<b "
                                        "tag=\"D.E\">\n<script>// A.B\nhas(\"Solo\")</script>\n",
                                        "maybe D.E, maybe Solo"},
                                       {"a.txt", "AddTag D.E\ntag: A.B\n{\"tags\": [\"Solo\"]}\n",
                                        "maybe D.E, maybe A.B, maybe Solo"},
                                       {"a.txt", "T=(TagName=\"D.E\")\n", "uses D.E~"},
                                       {"a.json", "{\"k\": \"D\\u002eE\"}\n", "maybe D.E"}};
    test_check_examples(examples, TEST_COUNT(examples));
}

static void a_string_holds_the_same_names_in_any_language(void **state) {
    (void)state;
    static const char *const paths[] = {"a.cpp", "a.cs", "a.as", "a.ts", "a.py", "a.json"};
    static const char *const strings[][2] = {{"{D.E}", "maybe D.E"},
                                             {"A.B+D.E", "maybe A.B, maybe D.E"},
                                             {"<tag>D.E</tag>", "maybe D.E"},
                                             {"-D.E", "maybe D.E"},
                                             {"has('Solo')", "maybe Solo"},
                                             {"a\\nD.E", "maybe D.E"},
                                             {"(Name=The big old oven,Tag=D.E)", "maybe D.E"},
                                             {"A.%s", "builds A."},
                                             {"/Game/A.%s", ""},
                                             {"Could not find D.E here", ""}};
    for (size_t i = 0; i < TEST_COUNT(paths) * TEST_COUNT(strings); i++) {
        const char *const *string = strings[i / TEST_COUNT(paths)];
        char text[128];
        snprintf(text, sizeof text, "f(\"%s\");\n", string[0]);
        test_check_examples(&(example){paths[i % TEST_COUNT(paths)], text, string[1]}, 1);
    }
}

static void a_name_is_found_at_its_place_in_a_long_or_joined_string(void **state) {
    (void)state;
    test_text code = {0};
    test_text_add(&code, "f(R\"(");
    test_text_repeat(&code, "x", 2000);
    test_text_add(&code, "\nD.E)\");\nf(\"\\\"k\\\": \"\n\"[A.B]\");");
    assert_text(test_scan_file("a.cpp", test_text_get(&code))->places, "a.cpp:2:1 a.cpp:4:3");
    test_text_free(&code);
}

static void each_name_of_a_container_has_its_place(void **state) {
    (void)state;
    assert_text(
        test_scan_file("a.csv", "N,T\r\né,\"((TagName=A.B),\r\n(TagName=D.E), (TagName=A.B))\"\r\n")
            ->places,
        "a.csv:2:14 a.csv:3:10 a.csv:3:25");
}

static void text_that_git_lfs_has_not_fetched_is_unreadable(void **state) {
    (void)state;
    const char *pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    assert_contains(test_text_get(&test_scan_file("a.csv", pointer)->findings), "git lfs pull");
    assert_text(test_scan_file("a.sculpt", pointer)->findings, "");
}

static void a_file_that_is_not_text_is_passed_over(void **state) {
    (void)state;
    static const char bytes[] = "\x01\0\0\0 A.B \0";
    test_write_bytes("a.bin", bytes, sizeof bytes);
    static const char cut[] = "{\"TagName\": \"A\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0.B\"}";
    test_write_bytes("a.json", cut, sizeof cut - 1);
    assert_references("");
    assert_text(test_scan()->findings, "");
}

int test_other_text(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(tags_in_settings_are_uses),
        TEST_IN_PROJECT(a_column_of_tags_is_uses),
        TEST_IN_PROJECT(a_scripts_constant_is_a_use),
        TEST_IN_PROJECT(text_in_any_language_may_be_a_use),
        TEST_IN_PROJECT(prose_and_comments_are_no_uses),
        TEST_IN_PROJECT(a_constant_is_found_however_it_is_reached),
        TEST_IN_PROJECT(a_path_in_a_script_may_be_a_use),
        TEST_IN_PROJECT(what_only_looks_like_a_comment_or_a_quote_hides_nothing),
        TEST_IN_PROJECT(pages_and_plain_text_may_hold_uses),
        TEST_IN_PROJECT(a_string_holds_the_same_names_in_any_language),
        TEST_IN_PROJECT(a_name_is_found_at_its_place_in_a_long_or_joined_string),
        TEST_IN_PROJECT(each_name_of_a_container_has_its_place),
        TEST_IN_PROJECT(text_that_git_lfs_has_not_fetched_is_unreadable),
        TEST_IN_PROJECT(a_file_that_is_not_text_is_passed_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
