/* Settings, tables, scripts and other text: what is a use, what may be, and what is prose. */
#include "scanning.h"

typedef struct example {
    const char *path;
    const char *text;
    const char *references;
} example;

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

/* Each gives the same references at the same places, however it is saved. */
static void check_examples(const example *examples, size_t count) {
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
    check_examples(examples, TEST_COUNT(examples));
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
        {"a.csv", "Name,Hint\n1,\"Stay out of A.B for now, or else\"\n", ""}};
    check_examples(examples, TEST_COUNT(examples));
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
    check_examples(examples, TEST_COUNT(examples));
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
    check_examples(examples, TEST_COUNT(examples));
}

static void prose_and_comments_are_no_uses(void **state) {
    (void)state;
    static const example examples[] = {
        {"a.ts", "// A.B\n/* 'D.E'\n */\nlog('Could not find A.B here');\n", ""},
        {"a.py", "# A.B\ndef f():\n    \"\"\"D.E\n    \"\"\"\n", ""},
        {"a.lua", "-- A.B\n--[[\n'D.E' ]]\n", ""},
        {"a.xml", "<!--\nA.B -->\n", ""},
        {"a.txt", "We might rename A.B one day.\n", ""},
        {"a.md", "`A.B`\n", ""},
        {"a.cpp", "Log(\"Missing tag A.B\");\nLog(\"Go to room A. Then wait\");\n", ""}};
    check_examples(examples, TEST_COUNT(examples));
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
    const struct CMUnitTest tests[] = {TEST_IN_PROJECT(tags_in_settings_are_uses),
                                       TEST_IN_PROJECT(a_column_of_tags_is_uses),
                                       TEST_IN_PROJECT(a_scripts_constant_is_a_use),
                                       TEST_IN_PROJECT(text_in_any_language_may_be_a_use),
                                       TEST_IN_PROJECT(prose_and_comments_are_no_uses),
                                       TEST_IN_PROJECT(a_file_that_is_not_text_is_passed_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
