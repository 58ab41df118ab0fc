/* The ways in which code declares, uses and filters tags. */
#include "scanning.h"

#include <gametags/generate.h>

#define assert_native(text, expected) assert_text(test_scan_file("a.cpp", text)->native, expected)

static void macros_and_calls_declare_tags(void **state) {
    (void)state;
    assert_native(
        "UE_DEFINE_GAMEPLAY_TAG(V1, \"N.A\"); UE_DEFINE_GAMEPLAY_TAG_STATIC(V2, \"N.B\")\n"
        "UE_DEFINE_GAMEPLAY_TAG_COMMENT(V3, \"N.C\", \"A.B, \\\"so\\\"\");\n"
        "V4 = M.AddNativeGameplayTag(FName(\"N.D\"), FString(TEXT(\"Dee\")));",
        "N.A N.B N.C(A.B, \"so\") N.D(Dee)");
    assert_native("GT_DEFINE_TAG(V1, \"N.A\"); GT_DEFINE_TAG_STATIC(V2, \"N.B\");\n"
                  "GT_DEFINE_TAG_COMMENT(V3, \"N.C\", \"Sea\");",
                  "N.A N.B N.C(Sea)");
}

static void a_bad_native_name_is_repaired_or_skipped(void **state) {
    (void)state;
    const test_scanned *scanned = test_scan_file(
        "a.cpp", "UE_DEFINE_GAMEPLAY_TAG(V, \"N..A \");\nUE_DEFINE_GAMEPLAY_TAG(W, \"\");");
    assert_text(scanned->native, "N.A");
    assert_contains(test_text_get(&scanned->findings), "a.cpp:1:28: warning: ");
    assert_contains(test_text_get(&scanned->findings), "(skipped); correct it [invalid-name]");
}

static void a_long_comment_is_cut_between_characters(void **state) {
    (void)state;
    for (size_t shift = 0; shift < 2; shift++) {
        test_text code = {0};
        test_text_add(&code, "UE_DEFINE_GAMEPLAY_TAG_COMMENT(V, \"N\", \"%s", shift ? "x" : "");
        test_text_repeat(&code, "\xC3\xA9", 1000);
        test_text_add(&code, "\")");
        assert_contains(test_text_get(&test_scan_file("a.cpp", test_text_get(&code))->native),
                        "\xC3\xA9)");
        test_text_free(&code);
    }
}

static void a_literal_may_sit_in_any_nest(void **state) {
    (void)state;
    assert_code(
        "RequestGameplayTag(FName{TEXT(\"P\")}); RequestGameplayTag(FName(*FString(\"Q\")));"
        "RequestGameplayTag(FName(TEXTVIEW(\"R\"))); RequestGameplayTag((\"S\"));"
        "M->RequestGameplayTag(FName(ANSITEXTVIEW(\"T\"))); RequestGameplayTag({\"U\"});",
        "uses P, uses Q, uses R, uses S, uses T, uses U");
    assert_code("RequestGameplayTag(\"\"); RequestGameplayTag(\"None\"); RequestGameplayTag();",
                "");
}

static void a_use_is_optional_unless_it_must_succeed(void **state) {
    (void)state;
    assert_code("RequestGameplayTag(\"P\", false); RequestGameplayTag(\"Q\", /*Error*/ true);"
                "RequestGameplayTag(\"R\", bStrict); RequestGameplayTag(\"S\", !true);",
                "uses P?, uses Q, uses R?, uses S?");
}

static void our_own_calls_use_tags(void **state) {
    (void)state;
    assert_file("a.c",
                "gt_tag_request(r, \"P\", 0); gt_tag_require(f(a, b), \"Q\", 0);"
                "gt_tag_find(r, \"R\"); gt_query_parse(r, \"S && !(T.U || S)\", 0);"
                "gt_container_parse(r, &c, \"V, W\", 0);",
                "uses P, uses Q, uses R?, uses S, uses T.U, uses S, uses V, uses W");
}

static void each_name_in_a_query_has_its_own_place(void **state) {
    (void)state;
    assert_text(
        test_scan_file("a.c", "gt_query_parse(r, \"ALL(A.B, L)\\n&& !A\"\n\"|| A.B\", 0);")->places,
        "a.c:1:24 a.c:1:29 a.c:1:37 a.c:2:5");
}

static void a_variable_is_a_use_but_its_declaration_is_not(void **state) {
    (void)state;
    test_write("a.h", "UE_DECLARE_GAMEPLAY_TAG_EXTERN(Jump); struct T { FGameplayTag Run; };");
    test_write("b.cpp", "UE_DEFINE_GAMEPLAY_TAG(Jump, \"N.Jump\");\n"
                        "void f() { Tags.Run = UManager::Get().AddNativeGameplayTag(\"N.Run\"); }");
    assert_references("declares N.Jump, declares N.Run");
    assert_code("if (Tag == Tags::Jump) Add(T::Get().Run); Jump(); Jumps;",
                "uses N.Jump@, uses N.Run@, declares N.Jump, declares N.Run");
}

static void a_name_built_at_run_time_gives_its_prefix(void **state) {
    (void)state;
    assert_code("RequestGameplayTag(FName(*FString::Printf(TEXT(\"P.%s.X\"), *Kind)));"
                "RequestGameplayTag(FName(\"Q.\" + Kind)); RequestGameplayTag(Names[0]);"
                "AddNativeGameplayTag(\"R.\" + Kind);",
                "builds P., builds Q., builds R.+");
    assert_code("RequestGameplayTag(Near ? \"A.B\" : \"D.E\");", "builds A.B, maybe D.E");
}

static void other_text_is_at_most_a_possible_use(void **state) {
    (void)state;
    assert_code("f(\"A.B\", \"Curve.Row\", \"Solo\", \"give d.e now\", \"A.%d\", \"Old.Name\");",
                "maybe A.B, maybe Solo, maybe d.e, builds A., maybe Old.Name");
}

static void filters_are_read_inside_meta(void **state) {
    (void)state;
    const test_scanned *scanned = test_scan_file(
        "a.h", "UPROPERTY(Category=\"P\", meta=(Categories=\"Q, R.S\", Tip=\"T\"))\n"
               "UFUNCTION(Meta = (GameplayTagFilter = \"TypedTag{U}\")) Categories = \"V\";");
    assert_text(scanned->references, "filters Q, filters R.S, filters TypedTag{U}");
    assert_text(scanned->places, "a.h:1:43 a.h:1:46 a.h:2:40");
}

static void ouu_trees_and_their_extensions_declare_tags(void **state) {
    (void)state;
    test_write("z.h", "OUU_DECLARE_GAMEPLAY_TAGS_START(API, FTags, \"N\", \"Root\")\n"
                      "  OUU_GTAG(Foo, \"Leaf\");\n"
                      "  OUU_GTAG_GROUP_START(Bar, \"\", EFlags::AllowContentChildTags)\n"
                      "    OUU_GTAG(Alpha, \"\");\n  OUU_GTAG_GROUP_END(Bar)\n"
                      "  OUU_GTAG(Last, \"\");\nOUU_DECLARE_GAMEPLAY_TAGS_END(FTags)\n");
    test_write("y.h", "OUU_DECLARE_GAMEPLAY_TAGS_EXTENSION_START(API, FMore, FTags::Bar)\n"
                      "  OUU_GTAG(Beta, \"\");\nOUU_DECLARE_GAMEPLAY_TAGS_EXTENSION_END(FMore)");
    assert_text(test_scan()->native, "N(Root) N.Bar* N.Bar.Beta N.Foo(Leaf) N.Bar.Alpha N.Last");
    assert_code("f(FTags::Bar::Alpha::Get(), FMore::Beta::Get());",
                "uses N.Bar.Alpha@, uses N.Bar.Beta@, declares N.Bar.Beta@, declares N@, "
                "declares N.Foo@, declares N.Bar@, declares N.Bar.Alpha@, declares N.Last@");
}

static void our_own_trees_declare_tags_unless_they_are_left_out(void **state) {
    (void)state;
    test_write("b.h",
               "GT_ROOT_TAG(N, \"Root\", 0);\n"
               "GT_CHILD_TAGS(TAG_N, (P, \"\", GT_DECLARED_ALLOWS_CHILDREN), (Q, \"\", 0));\n"
               "GT_CHILD_TAGS(TAG_N_P, (R, \"\", 0)); GT_DEFINE_TAG(V, \"Plain\");");
    test_write("c.hpp", "GT_LITERAL_ROOT(M, \"\", 0) GT_LITERAL_GROUP(P, \"\", 0)\n"
                        "GT_LITERAL(Q, \"\", 0) GT_LITERAL_END() GT_LITERAL_END()\n"
                        "GT_LITERAL_EXTEND(tags::M::P) GT_LITERAL(R, \"\", 0) GT_LITERAL_END()");
    assert_text(test_scan()->native, "N(Root) N.P* N.Q N.P.R Plain M M.P M.P.Q M.P.R");
    assert_text(test_scan_with(NULL, &GT_DESC(gt_scan_desc, .without_literals = true))->native,
                "Plain");
    const test_scanned *scanned = test_scan_file("a.cpp", "GT_TAG(TAG_N_P_R); M::P::R::get();");
    assert_contains(test_text_get(&scanned->references), "uses N.P.R@, uses M.P.R@, declares");
}

static void a_tree_that_is_cut_short_has_places_in_its_file(void **state) {
    (void)state;
    assert_text(test_scan_file("a.h", "GT_LITERAL_ROOT(M)\nGT_LITERAL()")->places,
                "a.h:1:17 a.h:2:13");
}

static void generated_constants_are_uses(void **state) {
    (void)state;
    assert_code("f(TAG_A_B_C, tags::D::E::get(), TAG_Old_Name, TAG_Nothing, tags::No::get());"
                "A::B; A::Other;",
                "uses A.B.C@, uses D.E@, uses Old.Name@, maybe A.B@");
}

static void generate(const char *path, gt_language language, const char *prefix) {
    gt_registry *registry = gt_registry_create(NULL, NULL);
    gt_project_destroy(gt_project_load(registry, ".", NULL, NULL));
    assert_ok(gt_generate_file(registry, path,
                               &GT_DESC(gt_generate_desc, .language = language, .prefix = prefix),
                               NULL, NULL));
    gt_registry_destroy(registry);
}

static void a_generated_header_gives_only_its_prefix(void **state) {
    (void)state;
    test_write("build/CMakeCache.txt", "");
    test_write("build/other.h", "RequestGameplayTag(\"X\");");
    generate("build/tags.h", GT_LANGUAGE_C, "MY");
    generate("tags.hpp", GT_LANGUAGE_CPP, "game");
    assert_references("");
    assert_code("f(MY_A_B, game::D::E::get(), MY_Old_Name);",
                "uses A.B@, uses D.E@, uses Old.Name@");
}

int test_spellings(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(macros_and_calls_declare_tags),
        TEST_IN_PROJECT(a_bad_native_name_is_repaired_or_skipped),
        TEST_IN_PROJECT(a_long_comment_is_cut_between_characters),
        TEST_IN_PROJECT(a_literal_may_sit_in_any_nest),
        TEST_IN_PROJECT(a_use_is_optional_unless_it_must_succeed),
        TEST_IN_PROJECT(our_own_calls_use_tags),
        TEST_IN_PROJECT(each_name_in_a_query_has_its_own_place),
        TEST_IN_PROJECT(a_variable_is_a_use_but_its_declaration_is_not),
        TEST_IN_PROJECT(a_name_built_at_run_time_gives_its_prefix),
        TEST_IN_PROJECT(other_text_is_at_most_a_possible_use),
        TEST_IN_PROJECT(filters_are_read_inside_meta),
        TEST_IN_PROJECT(ouu_trees_and_their_extensions_declare_tags),
        TEST_IN_PROJECT(our_own_trees_declare_tags_unless_they_are_left_out),
        TEST_IN_PROJECT(a_tree_that_is_cut_short_has_places_in_its_file),
        TEST_IN_PROJECT(generated_constants_are_uses),
        TEST_IN_PROJECT(a_generated_header_gives_only_its_prefix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
