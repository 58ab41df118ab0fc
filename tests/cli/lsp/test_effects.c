/* gametags lsp: effect files and scenarios. */
#include "editor.h"

#define RULES                                                                                      \
    "{\"attributes\": {\"Health\": {\"base\": 100}, \"Max Health\": {}},\n"                        \
    " \"curves\": [\"../Tables/c.csv\"],\n"                                                        \
    " \"effects\": {\n"                                                                            \
    "  \"Burn\": {\"let\": {\"heat\": \"curve(Venom, level)\"},\n"                                 \
    "   \"modifiers\": [{\"attribute\": \"Health\", \"magnitude\": \"-heat\"}]}},\n"               \
    " \"abilities\": {\"Dash\": {}},"                                                              \
    " \"archetypes\": {\"Hero\": {\"attributes\": {\"Health\": 80}}}}\n"

#define EFFECT(members) "{\"effects\": {\"New\": {" members "}}}"
#define FORMULA(text)                                                                              \
    EFFECT("\"let\": {\"roll\": \"1\"}, \"modifiers\": [{\"magnitude\": \"" text "\"}]")
#define START "effects Data/rules.json\nspawn hero\n"
#define STATUSES "Status.Stunned Status.Wet"

static void write_rules(void) {
    test_write("Data/rules.json", RULES);
    test_write("Tables/c.csv", "---,1,2\nVenomous,1,1\nVenom,5,6\n");
}

static void write_project(void) {
    test_write(MAIN, SETTINGS_HEADER TAG("Status.Stunned") TAG("Status.Wet")
                         REDIRECT("Soaked", "Status.Wet"));
    test_write("gametags.ini", "[project]\neffects = Data\n");
    write_rules();
}

/* The text has a `|` for the cursor. */
static void type_without_cursor(const char *path, const char *text) {
    char plain[512];
    size_t before = strcspn(text, "|");
    snprintf(plain, sizeof plain, "%.*s%s", (int)before, text, text + before + 1);
    editor_type(path, plain);
}

static void assert_offers(const char *path, const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        type_without_cursor(path, cases[i][0]);
        const char *offered = editor_complete(path, cases[i][0]);
        assert_that(strcmp(offered, cases[i][1]) == 0, "%s offers %s", cases[i][0], offered);
    }
}

static void an_effect_file_completes_keys_choices_and_names(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"effects\": {}, \"|\"}", "$schema abilities archetypes attributes curves"},
        {EFFECT("\"dur|\""), "duration"},
        {EFFECT("\"duration\": \"1s\", \"dur|\""), ""},
        {EFFECT("\"duration\": \"inf|\""), "infinite"},
        {EFFECT("\"replicate\": \"|\""), "all none owner"},
        {EFFECT("\"execute_on_apply\": |"), "false true"},
        {EFFECT("\"modifiers\": [{\"op\": \"mul|\"}]"), "multiply multiply_compound"},
        {EFFECT("\"modifiers\": [{\"attribute\": \"|\"}]"), "Health Max Health"},
        {EFFECT("\"modifiers\": [{\"magnitude\": {\"|\"}}]"),
         "attribute curve custom set_by_caller"},
        {EFFECT("\"modifiers\": [{\"magnitude\": {\"|\", \"curve\": \"Venom\"}}]"), "scale"},
        {EFFECT("\"modifiers\": [{\"magnitude\": {\"curve\": \"|\"}}]"), "Venom Venomous"},
        {EFFECT("\"components\": {\"target_tags\": [\"Status.|\"]}"), STATUSES},
        {EFFECT("\"components\": {\"immunity\": {\"asset_tags\": \"ANY(A, !Status.|)\"}}"),
         STATUSES},
        {EFFECT("\"components\": {\"additional_effects\": {\"on_end\": [\"|\"]}}"), "Burn New"},
        {EFFECT("\"components\": {\"additional_effects\": {\"on_end\": {\"apply\": \"Burn\", "
                "\"with\": {\"Status.|\"}}}}"),
         STATUSES},
        {EFFECT("\"components\": {\"games_own\": {\"what\": \"Status.|\"}}"), STATUSES},
        {EFFECT("\"modifiers\": [{\"group\": \"|\"}]"), "null"},
        {"{\"effects\": {\"|\": {}}}", "null"},
        {"{\"archetypes\": {\"A\": {\"extends\": \"H|\"}}}", "Hero"},
        {"{\"abilities\": {\"A\": {\"net\": \"|\"}}}", "confirmed predicted server"},
        {"{\"abilities\": {\"A\": {\"cost\": {\"|\"}}}}", "Health Max Health"},
        {"{\"abilities\": {\"A\": {\"steps\": [{\"repeat\": 2, \"steps\": [{\"wai|\"}]}]}}}",
         "wait wait_for"},
        {"{\"archetypes\": {\"A\": {\"abilities\": [\"|\"]}}}", "Dash"}};
    write_project();
    START_EDITOR(0);
    assert_offers("Data/new.json", cases, TEST_COUNT(cases));
    editor_stop();
}

static void a_formula_completes_what_may_stand_there(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {FORMULA("2 * ro|"), "roll round random"},
        {FORMULA("hea|"), ""},
        {FORMULA("max(1, tar|)"), "target"},
        {FORMULA("source.|"), "Health Max Health"},
        {FORMULA("base(target.\\\"Max |\\\")"), "Max Health"},
        {FORMULA("curve(|"), "Venom Venomous"},
        {FORMULA("has(|"), "effect source target"},
        {FORMULA("has(target, (A) && Status.|) ? 1 : 2"), STATUSES},
        {FORMULA("has(target, A) ? lev| : 2"), "level"},
        {FORMULA("count(source, Status.|)"), STATUSES},
        {FORMULA("caller(Status.|, 1)"), STATUSES},
        {FORMULA("1.5|"), "null"}};
    write_project();
    START_EDITOR(0);
    assert_offers("Data/new.json", cases, TEST_COUNT(cases));
    editor_stop();
}

static void half_typed_json_still_completes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"effects\": {\"New\": {\"dur|", "duration"},
        {"{\"effects\": {\"New\": {\n\"dur|\n\"period\": \"1s\"}}}", "duration"},
        {"// {\r\n{\"effects\": {\"New\": {\"period\":\r\n\"stacking\": {\"by\": \"|}}}}",
         "source target"},
        {"{\"effects\": {\"A\": {\"was\": [\"B\"}, \"New\": {dur|}}}", "duration"},
        {"\xEF\xBB\xBF{\"effects\": {\"\xF0\x9F\x94\xA5\": {}} \"attr|", "attributes"}};
    write_project();
    START_EDITOR(0);
    assert_offers("Data/new.json", cases, TEST_COUNT(cases));
    editor_stop();
}

static void a_scenario_completes_by_the_form_of_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {START "sp|", "spawn despawn dispel"},
        {START "spawn |", "null"},
        {START "spawn orc |", "as Health Max Health"},
        {START "spawn orc as |", "Hero"},
        {START "set hero Health=1 Max|", "Max Health"},
        {START "add |\nspawn later", "hero"},
        {START "add hero Status.|", STATUSES},
        {START "prepare Burn as shot\napply |", "Burn shot"},
        {START "apply Burn |", "to"},
        {START "apply Burn to hero |", "from level with"},
        {START "apply Burn to hero with Status.Wet=1 Status.|", STATUSES},
        {START "save first\nload |", "first"},
        {START "expect hero hea|", "Health heard Max Health"},
        {START "expect hero stacks |", "Burn"},
        {START "expect hero matches !(Status.|", STATUSES},
        {START "give |", "Dash"},
        {START "activate hero Dash at hero,|", "hero"},
        {START "expect hero cannot Dash cost,coo|", "cooldown"},
        {START "expect hero cannot Dash cost at |", "hero"},
        {START "client alice owns hero |", "jitter loss owns ping"},
        {START "client alice loss 20% ping 1s owns |", "hero"},
        {START "client alice\non |", "alice"},
        {START "client alice\non alice |", "activate cancel expect release"},
        {START "client alice\non alice activate hero |", "Dash"},
        {START "wait |", "null"},
        {START "# add hero Status.|", "null"}};
    write_project();
    START_EDITOR(0);
    assert_offers("a.sim", cases, TEST_COUNT(cases));
    editor_stop();
}

static void a_completion_is_quoted_as_its_place_needs(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"Data/new.json", EFFECT("dur|"), "duration", EFFECT("\"duration\"")},
        {"Data/new.json", EFFECT("\"dur|XX\": 1"), "duration", EFFECT("\"duration\": 1")},
        {"Data/new.json", FORMULA("source.M| + 1"), "Max Health",
         FORMULA("source.\\\"Max Health\\\" + 1")},
        {"Data/new.json", FORMULA("source.H|+1"), "Health", FORMULA("source.Health+1")},
        {"a.sim", START "set hero M|=1", "Max Health", START "set hero \"Max Health\"=1"},
        {"a.sim", START "set hero \"M|\"=1", "Max Health", START "set hero \"Max Health\"=1"}};
    write_project();
    START_EDITOR(0);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        type_without_cursor(cases[i][0], cases[i][1]);
        editor_accept(cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(editor_text(cases[i][0]), cases[i][3]);
    }
    editor_stop();
}

static const char *definitions(const char *path, const char *place) {
    return editor_show_locations(editor_ask("textDocument/definition", path, place));
}

static const char *hover(const char *path, const char *place) {
    return text_at(editor_ask("textDocument/hover", path, place), "contents.value");
}

static void names_are_followed_across_files(void **state) {
    (void)state;
    write_project();
    test_write("Tests/b.sim", "effects ..\\Data\\rules.json\nspawn a health=1\n");
    test_write("Tests/other.sim", "effects other.json\nspawn a Health=1\n");
    START_EDITOR(0);
    editor_type("Data/rules.json", NULL);
    editor_type("Data/new.json", FORMULA("target.H\\u0065alth + roll + heat"));
    editor_type("a.sim", START "prepare burn as shot\napply shot to hero\n");
    assert_string_equal(definitions("Data/new.json", "target.|H"), "Data/rules.json:1:Health\n");
    assert_string_equal(definitions("Data/new.json", "+ ro|ll"), "Data/new.json:1:roll\n");
    assert_string_equal(definitions("Data/new.json", "+ he|at"), "");
    assert_string_equal(definitions("Data/rules.json", "(Ven|om"), "Tables/c.csv:3:Venom\n");
    assert_string_equal(definitions("a.sim", "bu|rn"), "Data/rules.json:4:Burn\n");
    assert_string_equal(definitions("a.sim", "apply sh|ot"), "a.sim:3:shot\n");
    assert_string_equal(definitions("a.sim", "to he|ro"), "a.sim:2:hero\n");
    assert_string_equal(definitions("a.sim", "rul|es"), "Data/rules.json:1:\n");
    assert_string_equal(
        editor_show_locations(editor_ask("textDocument/references", "Data/rules.json", "Hea|lth")),
        "Data/rules.json:1:Health\nData/rules.json:5:Health\nData/rules.json:6:Health\nData/"
        "new.json:1:H\\u0065alth\n"
        "Tests/b.sim:2:health\n");
    assert_string_equal(hover("a.sim", "bu|rn"), "effect Burn\n\n1 use\nDefined in rules.json:4");
    assert_string_equal(hover("Data/rules.json", "ba|se"), "What each entity starts with.");
    assert_string_equal(hover("Data/rules.json", "cur|ve("), "curve(NAME, x)");
    assert_contains(hover("a.sim", "sp|awn"), "spawn NAME [as ARCHETYPE]");
    const json_t *symbols = editor_request("workspace/symbol", json_pack("{s:s}", "query", "burn"));
    assert_string_equal(text_at(symbols, "result.0.name"), "Burn");
    assert_string_equal(text_at(symbols, "result.0.containerName"), "effect");
    editor_stop();
}

static void a_failed_expect_is_shown_on_its_line_and_follows_unsaved_rules(void **state) {
    (void)state;
    write_project();
    START_EDITOR(0);
    editor_type("a.sim", START "repeat 3\r\n  apply Burn to hero\r\n"
                               "  expect hero Health >= 94 # \xF0\x9F\x94\xA5\r\nend\r\n");
    editor_await_diagnostics("a.sim", "error failed-expect 5:expect hero Health >= 94\n");
    assert_contains(text_at(editor_diagnostics("a.sim"), "0.message"),
                    "hero Health is 90, expected");
    editor_type("Tables/c.csv", "---,1\nVenom,2\n");
    editor_await_diagnostics("a.sim", "");
    editor_close("Tables/c.csv");
    editor_await_diagnostics("a.sim", "error failed-expect 5:expect hero Health >= 94\n");
    editor_close("a.sim");
    editor_await_diagnostics("a.sim", "");
    editor_stop();
}

static void a_wrong_line_is_marked_beside_what_check_finds(void **state) {
    (void)state;
    write_project();
    START_EDITOR(0);
    editor_type("a.sim", START "add hero Soaked\nexpect hero matches Status.Wet && !Status.Wett\n");
    assert_string_equal(editor_show_diagnostics("a.sim"),
                        "warning redirected-use 3:Soaked\nerror undeclared-tag 4:Status.Wett\n");
    assert_contains(editor_show_fixes("a.sim", "We|tt"), "Change to \"Status.Wet\"");
    editor_type("a.sim", START "apply Brun to hero\n");
    assert_string_equal(editor_show_diagnostics("a.sim"), "error invalid-scenario 3:Brun\n");
    assert_string_equal(text_at(editor_diagnostics("a.sim"), "0.message"),
                        "unknown effect \"Brun\"; did you mean \"Burn\"?");
    editor_type("a.sim", "effects gone.json\n");
    assert_contains(text_at(editor_diagnostics("a.sim"), "0.message"), "there is no such file");
    editor_type("a.sim", "");
    assert_string_equal(editor_show_diagnostics("a.sim"), "");
    editor_stop();
}

static void a_misspelt_attribute_in_a_formula_is_marked_and_fixed(void **state) {
    (void)state;
    write_project();
    START_EDITOR(0);
    editor_type("Data/s.json", EFFECT("\"let\": {\"a\": \"2 * source.Helth\"}"));
    assert_string_equal(editor_show_diagnostics("Data/s.json"), "error invalid-effect 1:Helth\n");
    editor_apply(json_at(editor_fixes("Data/s.json", "Hel|th"), "0.edit"));
    assert_string_equal(editor_text("Data/s.json"),
                        EFFECT("\"let\": {\"a\": \"2 * source.Health\"}"));
    /* "Max Health" would need quotes there. */
    editor_type("Data/s.json", EFFECT("\"let\": {\"a\": \"target.MaxHealth\"}"));
    assert_string_equal(editor_show_diagnostics("Data/s.json"),
                        "error invalid-effect 1:MaxHealth\n");
    assert_string_equal(editor_show_fixes("Data/s.json", "Max|Health"), "");
    editor_stop();
}

static void a_broken_effect_file_leaves_the_findings_in_the_others(void **state) {
    (void)state;
    write_project();
    test_write("Data/s.json", EFFECT("\"duraton\": \"1s\""));
    test_write("Data/t.json",
               "{\"abilities\": {\"Run\": {\"cost\": {\"Health\": 1},\n"
               "\"requires\": \"Status.Wet && !Status.Stuned\", \"tags\": \"Status.Very Wet\"}}}");
    test_write("Config/Tags/a.ini", LIST_HEADER "GameplayTagList=(Tag=\"Status.Very Wet\")\n");
    START_EDITOR(0);
    editor_type("Data/rules.json", "{\"attributes\": {\"Hea");
    assert_string_equal(editor_show_diagnostics("Data/s.json"), "error invalid-effect 1:duraton\n");
    assert_string_equal(editor_show_diagnostics("Data/t.json"),
                        "error undeclared-tag 2:Status.Stuned\n");
    editor_stop();
}

static void a_fault_in_a_curve_table_is_marked_there(void **state) {
    (void)state;
    write_project();
    START_EDITOR(0);
    editor_type("Tables/c.csv", "---,1,2\nVenom,5,six\n");
    assert_string_equal(editor_show_diagnostics("Tables/c.csv"), "error invalid-effect 2:six\n");
    assert_string_equal(editor_show_diagnostics("Data/rules.json"), "");
    editor_type("Tables/c.csv", "---,1,2\nVenom,5,6\n");
    assert_string_equal(editor_show_diagnostics("Tables/c.csv"), "");
    editor_stop();
}

static void with_no_project_a_scenario_or_the_schema_makes_an_effect_file(void **state) {
    (void)state;
    write_rules();
    START_EDITOR(0);
    editor_type("Data/rules.json", NULL);
    assert_string_equal(editor_complete("Data/rules.json", "\"-hea|t"), "null");
    assert_true(
        json_is_null(editor_ask("textDocument/semanticTokens/full", "Data/rules.json", "|{")));
    editor_type("a.sim", START "add hero Any.Tag\nremove hero Any\nexpect hero Health 1\n");
    assert_string_equal(editor_complete("Data/rules.json", "\"-hea|t"), "heat");
    assert_string_equal(editor_complete("a.sim", "remove hero Any|"), "Any.Tag");
    editor_await_diagnostics("a.sim", "error failed-expect 5:expect hero Health 1\n");
    editor_type("b.json", "{\"$schema\": \"../gametags-effects.schema.json\", \"effe\"}");
    assert_string_equal(editor_complete("b.json", "\"effe|\""), "effects");
    editor_stop();
}

/* Each as `line:start+length type`. */
static void assert_highlights(const char *path, const char *text, const char *expected) {
    static const char *const types[] = {"tag",  "attribute", "function", "name", "local",
                                        "file", "word",      "number",   "sign"};
    editor_type(path, text);
    const json_t *data = json_at(editor_ask("textDocument/semanticTokens/full", path, "|"), "data");
    test_text shown = {0};
    for (size_t i = 0, line = 0, start = 0; i < json_array_size(data); i += 5) {
        size_t numbers[4];
        for (size_t n = 0; n < 4; n++) {
            numbers[n] = (size_t)json_integer_value(json_array_get(data, i + n));
        }
        line += numbers[0];
        start = numbers[1] + (numbers[0] > 0 ? 0 : start);
        test_text_add(&shown, "%zu:%zu+%zu %s, ", line, start, numbers[2], types[numbers[3]]);
    }
    assert_string_equal(test_text_get(&shown), expected);
    test_text_free(&shown);
}

static void scenarios_and_formulas_are_highlighted(void **state) {
    (void)state;
    write_project();
    START_EDITOR(0);
    assert_highlights("a.sim", "spawn \xF0\x9F\x94\xA5 as Hero\r\nexpect a count A<2 # no\n",
                      "0:0+5 word, 0:6+2 local, 0:9+2 word, 0:12+4 name, 1:0+6 word, 1:7+1 local, "
                      "1:9+5 word, 1:15+1 tag, 1:16+1 sign, 1:17+1 number, ");
    assert_highlights("Data/new.json",
                      "{\"effects\": {\"E\": {\"period\":\n\"2 ms*abs(source.A)\"}}}",
                      "0:14+1 name, 1:1+4 number, 1:5+1 sign, 1:6+3 function, 1:10+6 word, "
                      "1:17+1 attribute, ");
    editor_stop();
}

/* Each start of the text, as while it is first typed, and each with one byte left out. */
static void no_half_typed_text_fails_a_request(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"Data/new.json",
         FORMULA("has(target, \\\"A\\\" && !B) ? curve(C, 1e3) : source.\\\"M\\\"")},
        {"a.sim", START "apply Burn to hero with \"A\"=1 B=2\nexpect hero matches ALL(A)#"}};
    static const char *const methods[] = {"textDocument/completion", "textDocument/hover",
                                          "textDocument/references",
                                          "textDocument/semanticTokens/full"};
    write_project();
    START_EDITOR(0);
    for (size_t file = 0; file < TEST_COUNT(files); file++) {
        const char *whole = files[file][1];
        for (size_t i = 0; i < 2 * strlen(whole); i++) {
            char text[512];
            snprintf(text, sizeof text, "%.*s|%s", (int)(i / 2), whole,
                     i % 2 ? whole + i / 2 + 1 : "");
            type_without_cursor(files[file][0], text);
            for (size_t method = 0; method < TEST_COUNT(methods); method++) {
                assert_non_null(editor_ask(methods[method], files[file][0], text));
            }
        }
    }
    editor_stop();
}

static void typing_rules_for_long_takes_no_more_memory(void **state) {
    (void)state;
    write_project();
    START_EDITOR(0);
    size_t early = 0;
    for (int i = 0; i < 10000; i++) {
        char text[256];
        snprintf(text, sizeof text, i % 2 ? FORMULA("source.N%05d") : START "expect hero Health %d",
                 i);
        editor_type(i % 2 ? "Data/new.json" : "a.sim", text);
        if (i % 10 == 9) {
            assert_contains(editor_complete("Data/new.json", "source.|"), "Health");
        }
        if (i % 100 == 99) {
            assert_contains(editor_show_diagnostics("a.sim"), "failed-expect");
        }
        early = i == 999 ? test_server_memory() : early;
    }
    editor_assert_memory_is_still(early);
    editor_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_EDITOR(an_effect_file_completes_keys_choices_and_names),
        TEST_IN_EDITOR(a_formula_completes_what_may_stand_there),
        TEST_IN_EDITOR(half_typed_json_still_completes),
        TEST_IN_EDITOR(a_scenario_completes_by_the_form_of_its_line),
        TEST_IN_EDITOR(a_completion_is_quoted_as_its_place_needs),
        TEST_IN_EDITOR(names_are_followed_across_files),
        TEST_IN_EDITOR(a_failed_expect_is_shown_on_its_line_and_follows_unsaved_rules),
        TEST_IN_EDITOR(a_wrong_line_is_marked_beside_what_check_finds),
        TEST_IN_EDITOR(a_misspelt_attribute_in_a_formula_is_marked_and_fixed),
        TEST_IN_EDITOR(a_broken_effect_file_leaves_the_findings_in_the_others),
        TEST_IN_EDITOR(a_fault_in_a_curve_table_is_marked_there),
        TEST_IN_EDITOR(with_no_project_a_scenario_or_the_schema_makes_an_effect_file),
        TEST_IN_EDITOR(scenarios_and_formulas_are_highlighted),
        TEST_IN_EDITOR(no_half_typed_text_fails_a_request),
        TEST_IN_EDITOR(typing_rules_for_long_takes_no_more_memory)};
    return TEST_RUN(tests, NULL, NULL);
}
