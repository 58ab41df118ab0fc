/* For each code, projects that raise it and projects nearby that do not. */
#include "test_check.h"

#define FILTER(names) "UPROPERTY(meta=(Categories=\"" names "\"))\n"
#define RULES "[rules]\n"
#define MISSING_TABLE "+GameplayTagTableList=/Game/T.T\n"
#define OWNERS "+RestrictedConfigFiles=(RestrictedConfigName=\"R.ini\",Owners=(\"x\"))\n"
#define RESTRICTED(allows)                                                                         \
    .path = "Config/Tags/R.ini",                                                                   \
    .text = "[/Script/GameplayTags.RestrictedGameplayTagsList]\n"                                  \
            "RestrictedGameplayTagList=(Tag=\"A\",bAllowNonRestrictedChildren=" allows ")\n"
#define LFS_POINTER                                                                                \
    .path = "Content/a.uasset", .text = "version https://git-lfs.github.com/spec/v1\n"
#define EFFECT(name, components)                                                                   \
    "\"" name "\": {\"duration\": \"1s\", \"components\": {" components "}}"
#define SWITCHED(name, grants, needs)                                                              \
    EFFECT(name, "\"target_tags\": \"" grants                                                      \
                 "\", \"target_tag_requirements\": {\"ongoing\": \"" needs "\"}")
#define APPLIES(name) "\"additional_effects\": {\"on_apply\": [\"" name "\"]}"

static const test_example uses[] = {
    {"error undeclared-tag A.C", {.tags = TAG("A.B"), .code = USE("A.C")}},
    {"", {.tags = TAG("A.B"), .code = USE("a.b") USE("A")}},
    {"", {.code = NATIVE("A.B") USE("A.B")}},
    {"", {.tags = TAG("A.B"), .code = "Log(\"A.C\"); RequestGameplayTag(Prefix + \"A.C\");"}},
    {"warning undeclared-tag A", {.code = "auto t = RequestGameplayTag(\"A\", false);"}},
    {"warning unreadable-source , warning undeclared-tag A",
     {.tags = MISSING_TABLE, .code = USE("A")}},
    {"error syntax , warning undeclared-tag A",
     {.tags = "+GameplayTagList=(Tag=\"A\n", .code = USE("A")}},
    {"warning unreadable-source , error undeclared-tag A", {.code = USE("A"), LFS_POINTER}},
    {"error undeclared-tag P.Other",
     {.config = "[project]\nexternal = P.Trait\n",
      .code = USE("P") USE("p.trait.X") USE("P.Other")}},
    {"warning redirected-use Old", {.tags = TAG("A") REDIRECT("Old", "A"), .code = USE("Old")}},
    {"warning redirected-use Old", {.tags = REDIRECT("Old", ""), .code = USE("Old")}},
    {"", {.tags = TAG("A") REDIRECT("Old", "A"), .code = USE("A")}},
    {"warning unknown-filter B", {.tags = TAG("A"), .code = FILTER("A,B")}},
    {"",
     {.tags = TAG("A") "+CategoryRemapping=(BaseCategory=\"B\",RemapCategories=(\"A\"))\n",
      .code = FILTER("A,B")}},
    {"warning unknown-filter TypedTag{T}", {.tags = TAG("A"), .code = FILTER("TypedTag{T}")}},
    {"", {.tags = TAG("A"), .config = "[type T]\nroots = A\n", .code = FILTER("TypedTag{T}")}},
    {"error type-mismatch B", {.tags = TAG("A"), .config = "[type T]\nroots = A, B\n"}}};

#define GODOT(script)                                                                              \
    .tags = TAG("A.B"), .path = "a.gd", .text = "var me: GameplayEntity\n" script,                 \
    .effects = "\"Burn\": {}, \"A.Fire\": {}"

static const test_example names[] = {
    {"", {GODOT("me.dispel('Burn'); me.archetype = ''")}},
    {"error unknown-name Burn", {GODOT("me.get_base('Burn')")}},
    {"error unknown-name Orc", {GODOT("me.archetype = 'Orc'")}},
    {"warning unknown-name Burm", {GODOT("x.dispel('Burm'); door.activate('Open')")}},
    {"warning undeclared-tag A.Fir", {GODOT("x = [&'A.Fire', &'A.Fir']")}}};

static const test_example declarations[] = {
    {"error invalid-name A.B", {.tags = TAG("A..B")}},
    {"error invalid-name A.B", {.code = NATIVE("A..B")}},
    {"", {.tags = TAG("A.Two-hand")}},
    {"error syntax ", {.tags = "+GameplayTagList=(Tag=\"A\n"}},
    {"error syntax ", {.config = RULES "max_dept = 3\n"}},
    {"", {.tags = "+GameplayTagList=(Tag=\"A\"); fine\n", .config = RULES "max_depth = 3\n"}},
    {"warning duplicate-tag A", {.tags = TAG("A") TAG("A")}},
    {"warning duplicate-tag A", {.code = NATIVE("A") NATIVE("A")}},
    {"", {.tags = TAG("A"), .code = NATIVE("A")}},
    {"warning case-conflict A", {.tags = TAG("A.B") TAG("a.C") TAG("a.D")}},
    {"", {.tags = TAG("A.B") TAG("C.b"), .code = USE("a.b")}},
    {"warning unusual-form ",
     {.path = "Config/Tags/a.ini", .text = SETTINGS_HEADER "GameplayTagList=(Tag=A)\n"}},
    {"", {.path = "Config/Tags/a.ini", .text = LIST_HEADER "GameplayTagList=(Tag=A)\n"}},
    {"warning unreadable-source ", {.config = "[project]\ntables = T.csv\n"}},
    {"", {.config = "[project]\ntables = T.csv\n", .path = "T.csv", .text = "Name,Tag\n1,A\n"}},
    {"warning net-setting ", {.tags = "NumBitsForContainerSize=99\n"}},
    {"warning net-setting B", {.tags = TAG("A") "+CommonlyReplicatedTags=B\n"}},
    {"", {.tags = TAG("A") "NumBitsForContainerSize=9\n+CommonlyReplicatedTags=A\n"}}};

static const test_example redirects[] = {
    {"error redirect-cycle A", {.tags = REDIRECT("A", "B") REDIRECT("B", "A")}},
    {"error redirect-cycle A", {.tags = REDIRECT("In", "A") REDIRECT("A", "B") REDIRECT("B", "A")}},
    {"", {.tags = REDIRECT("A", "B") REDIRECT("B", "C") TAG("C")}},
    {"error redirect-cycle abc", {.tags = REDIRECT("abc", "Abc") TAG("Abc")}},
    {"error redirect-conflict A",
     {.tags = REDIRECT("A", "B") REDIRECT("A", "C") TAG("B") TAG("C")}},
    {"", {.tags = REDIRECT("A", "B") REDIRECT("A", "b") TAG("B")}},
    {"error redirect-target B", {.tags = REDIRECT("A", "B")}},
    {"", {.tags = REDIRECT("A", "") REDIRECT("B", "None") REDIRECT("C", "D") TAG("D.E")}},
    {"", {.tags = REDIRECT("A", "B"), .config = "[project]\nexternal = B\n"}},
    {"warning unreadable-source , warning redirect-target B",
     {.tags = MISSING_TABLE REDIRECT("A", "B")}},
    {"warning redirect-declared A", {.tags = REDIRECT("A", "B") TAG("A") TAG("B")}},
    {"", {.tags = REDIRECT("A", "B") TAG("A.C") TAG("B")}}};

static const test_example rules[] = {
    {"error max-depth A.B.C.D.E.F.G.H.I.J.K", {.tags = TAG("A.B.C.D.E.F.G.H.I.J.K.L")}},
    {"", {.tags = TAG("A.B.C.D.E.F.G.H.I.J")}},
    {"error max-depth B.C",
     {.tags = TAG("A.B") TAG("B.C"), .config = RULES "max_depth = 1\n[tag A]\nmax_depth = 2\n"}},
    {"error restricted-child A.B", {.tags = OWNERS TAG("A.B.C"), RESTRICTED("False")}},
    {"", {.tags = OWNERS TAG("A.B.C"), RESTRICTED("True")}},
    {"error content-root B",
     {.tags = TAG("A") TAG("B.C"), .config = RULES "native_roots = true\n", .code = NATIVE("A")}},
    {"", {.tags = TAG("A") TAG("B.C"), .code = NATIVE("A")}},
    {"warning unreadable-source , warning content-root B",
     {.tags = MISSING_TABLE TAG("B"),
      .config = RULES "native_roots = true\ncontent-root = error\n"}},
    {"error content-child A.B",
     {.tags = TAG("A.B"), .config = RULES "native_roots = true\n", .code = NATIVE("A")}},
    {"",
     {.tags = TAG("A.B"),
      .config = RULES "native_roots = true\n",
      .code = "GT_ROOT_TAG(A, \"\", GT_DECLARED_ALLOWS_CHILDREN);\n"}},
    {"error content-child A.B.C",
     {.tags = TAG("A.B.C"),
      .config = RULES "native_roots = true\n[tag A]\ncontent_children = 1\n",
      .code = NATIVE("A")}},
    {"error content-child A.B",
     {.tags = TAG("A.B"), .config = "[tag A]\ncontent_children = 0\n", .code = NATIVE("A.C")}},
    {"", {.tags = TAG("A.B.C"), .config = "[tag A]\ncontent_children = 2\n"}},
    {"error foreign-owner A.B",
     {.tags = TAG("A.B") TAG("C"),
      .config = "[tag A]\ndeclared_in = Source/**\n",
      .code = NATIVE("A.C")}},
    {"",
     {.tags = TAG("A.B"),
      .config = "[tag A]\ndeclared_in = Source/**, config/*.ini\n",
      .code = NATIVE("A.C")}},
    {"error missing-comment A.B",
     {.tags = TAG("A.B"), .config = RULES "require_comments = true\n"}},
    {"",
     {.tags = "+GameplayTagList=(Tag=\"A.B\",DevComment=\"Why\")\n",
      .config = RULES "require_comments = true\n"}},
    {"error naming A.b, error naming A.C_D",
     {.tags = TAG("A.b") TAG("A.C_D") TAG("A.TwoWords.1"), .config = RULES "style = PascalCase\n"}},
    {"error naming a.bC",
     {.tags = TAG("a.b_c") TAG("a.bC"), .config = RULES "style = snake_case\n"}},
    {"error naming a.Bc", {.tags = TAG("a.bD") TAG("a.Bc"), .config = RULES "style = camelCase\n"}},
    {"error naming Items",
     {.tags = TAG("Items") TAG("Status.Boss") TAG("News"),
      .config = RULES "number = singular\nexcept = News\n"}},
    {"error naming Item",
     {.tags = TAG("Item.Axe") TAG("Foes.Orc"), .config = RULES "number = plural\n"}},
    {"error naming A.Jump",
     {.tags = TAG("A.GA_Dash") TAG("A.Jump"),
      .config = RULES "style = PascalCase\n[tag A]\npattern = GA_*\n"}}};

static const test_example severities[] = {
    {"error duplicate-tag A",
     {.tags = TAG("A") TAG("A"), .config = RULES "duplicate-tag = error\n"}},
    {"", {.tags = TAG("A") TAG("A"), .config = RULES "duplicate-tag = off\n"}},
    {"warning undeclared-tag A.X, error undeclared-tag A.B.X, error undeclared-tag C",
     {.config = "[tag A.B]\nundeclared-tag = error\n[tag A]\nundeclared-tag = warning\n",
      .code = USE("A.X") USE("A.B.X") USE("C")}},
    {"warning undeclared-tag old.X, error undeclared-tag Older",
     {.config = RULES "warn_only = Old\n", .code = USE("old.X") USE("Older")}},
    {"warning undeclared-tag A",
     {.config = RULES "undeclared-tag = error\n",
      .code = "auto t = RequestGameplayTag(\"A\", false);"}}};

static const test_example silences[] = {
    {"error undeclared-tag B",
     {.code = "auto t = RequestGameplayTag(\"A\"); // gametags-ignore: why\n" USE("B")}},
    {"error undeclared-tag B", {.code = "/* gametags-ignore-next-line */\r\n" USE("A") USE("B")}},
    {"error undeclared-tag A",
     {.code = "auto t = RequestGameplayTag(\"A\"); // gametags-ignore-next-line\n" USE("B")}},
    {"error undeclared-tag A",
     {.code = "auto t = RequestGameplayTag(\"A\"); // gametags-ignored\n"}},
    {"", {.tags = TAG("A") "+GameplayTagList=(Tag=\"A\") ; gametags-ignore\n"}},
    {"", {.tags = "; gametags-ignore-next-line\n" TAG("A..B")}}};

static const test_example effects[] = {
    {"error invalid-effect ", {.effects = "\"E\": {\"duration\": \"soon\"}"}},
    {"", {.tags = TAG("A"), .effects = EFFECT("E", "\"target_tags\": [\"A\"]")}},
    {"error undeclared-tag B, error undeclared-tag C",
     {.tags = TAG("A"), .effects = SWITCHED("E", "B", "A && !C")}},
    {"error invalid-effect ", {.effects = EFFECT("E", "\"charges\": {}")}},
    {"",
     {.code = "Add(\"charges\", \"IsNight\");",
      .effects = EFFECT("E", "\"charges\": {\"count\": 3}, \"custom_can_apply\": [\"IsNight\"]")}},
    {"warning effect-loop ", {.tags = TAG("A"), .effects = SWITCHED("E", "A", "!A")}},
    {"warning effect-loop ",
     {.tags = TAG("A") TAG("B"), .effects = SWITCHED("E", "A", "!B") "," SWITCHED("F", "B", "A")}},
    {"",
     {.tags = TAG("A") TAG("B"), .effects = SWITCHED("E", "A", "!B") "," SWITCHED("F", "B", "!A")}},
    {"warning effect-loop ", {.effects = EFFECT("E", APPLIES("F")) "," EFFECT("F", APPLIES("E"))}},
    {"",
     {.effects =
          EFFECT("E", APPLIES("F")) "," EFFECT("F", "\"chance_to_apply\": 0.5, " APPLIES("E"))}}};

static const test_example unused[] = {
    {"warning unused-tag A.C, warning unused-tag D",
     {.tags = TAG("A.B") TAG("A.C") TAG("D.E"), .code = USE("A.B"), .unused = true}},
    {"", {.tags = TAG("A")}},
    {"warning unused-tag A", {.code = NATIVE("A"), .unused = true}},
    {"", {.code = NATIVE("A") "void f() { Has(Native); }\n", .unused = true}},
    {"", {.tags = TAG("A"), .effects = EFFECT("E", "\"cues\": [\"A\"]"), .unused = true}},
    {"warning redirected-use Old",
     {.tags = TAG("A") REDIRECT("Old", "A"), .code = USE("Old"), .unused = true}},
    {"? A.B", {.tags = TAG("A.B"), .code = USE("A"), .unused = true}},
    {"? A.B", {.tags = TAG("A.B"), .code = "Log(\"A.B\");", .unused = true}},
    {"warning unused-tag A.Other, ? A.Step1",
     {.tags = TAG("A.Step1") TAG("A.Other"),
      .code = "auto t = RequestGameplayTag(*FString::Printf(TEXT(\"A.Step%d\"), n));",
      .unused = true}},
    {"warning unreadable-source , ? A", {.tags = TAG("A"), LFS_POINTER, .unused = true}},
    {"? A", {.tags = TAG("A"), .config = "[project]\nexternal = A\n", .unused = true}},
    {"",
     {.tags = TAG("A.B") TAG("C"),
      .config = RULES "unused-tag = off\n",
      .code = USE("A"),
      .unused = true}}};

static bool gives_its_findings(const test_example *row) {
    test_project_write(&row->files);
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project *project = gt_project_load(registry, ".", NULL, NULL);
    gt_scan *scan = gt_project_scan(registry, project, NULL, NULL);
    gt_report *report = gt_check(
        registry, &GT_DESC(gt_check_desc, .scan = scan, .unused = row->files.unused), NULL);
    assert_that(scan && report, "the check failed");
    test_text found = {0};
    test_describe_report(report, &found);
    bool is_same = strcmp(test_text_get(&found), row->findings) == 0;
    if (!is_same) {
        print_error("expected \"%s\", found \"%s\"\n", row->findings, test_text_get(&found));
    }
    test_text_free(&found);
    gt_report_destroy(report);
    gt_scan_destroy(scan);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
    return is_same;
}

void test_run_examples(void **state, const test_example *rows, size_t count) {
    size_t failures = 0;
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(test_folder_enter(state), 0);
        if (!gives_its_findings(&rows[i])) {
            print_error("  in row %zu\n", i + 1);
            failures++;
        }
        assert_int_equal(test_folder_leave(state), 0);
    }
    assert_int_equal(failures, 0);
}

TABLE_TEST(uses_and_filters_must_name_tags, uses)
TABLE_TEST(a_scripts_names_must_be_defined, names)
TABLE_TEST(declarations_must_be_sound, declarations)
TABLE_TEST(redirects_must_lead_to_a_tag, redirects)
TABLE_TEST(tags_must_keep_the_rules, rules)
TABLE_TEST(the_nearest_section_sets_the_severity, severities)
TABLE_TEST(a_comment_silences_one_line, silences)
TABLE_TEST(effects_must_load_and_come_to_rest, effects)
TABLE_TEST(a_tag_is_unused_only_beyond_doubt, unused)

int test_check_codes(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(uses_and_filters_must_name_tags),
                                       cmocka_unit_test(a_scripts_names_must_be_defined),
                                       cmocka_unit_test(declarations_must_be_sound),
                                       cmocka_unit_test(redirects_must_lead_to_a_tag),
                                       cmocka_unit_test(tags_must_keep_the_rules),
                                       cmocka_unit_test(the_nearest_section_sets_the_severity),
                                       cmocka_unit_test(a_comment_silences_one_line),
                                       cmocka_unit_test(effects_must_load_and_come_to_rest),
                                       cmocka_unit_test(a_tag_is_unused_only_beyond_doubt)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
