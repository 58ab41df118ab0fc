/* A project's own functions and macros that take a tag's name. */
#include "scanning.h"

#define ADD_TAG                                                                                    \
    "void FTags::AddTag(FGameplayTag& Out, const ANSICHAR* Name, const ANSICHAR* Comment) {\n"     \
    "  Out = UManager::Get().AddNativeGameplayTag(FName(Name), FString(Comment));\n}\n"

static void functions_and_macros_are_found_unaided(void **state) {
    (void)state;
    test_write("z.h",
               "#define MY_TAG(Var, Name) \\\n UE_DEFINE_GAMEPLAY_TAG(Var, Name)\n"
               "#define GET(Name) RequestGameplayTag(TEXT(#Name))\n"
               "#define GET_TEXT(Name) RequestGameplayTag(TEXT(Name))\n"
               "inline FGameplayTag Find(int Id, FName Name = NAME_None) noexcept {\n"
               "  if (Id) { Log(); } if (!Name.IsNone()) { return RequestGameplayTag(Name); } }\n"
               "auto Try(FName Name) -> ns::FTag { return RequestGameplayTag(Name, false); }\n");
    assert_code("MY_TAG(V, \"N.A\"); GET_TEXT(\"P\"); Find(1, TEXT(\"Q\")); Try(\"R\"); f(V);",
                "declares N.A, uses P, uses Q, uses R?, uses N.A@");
    assert_code("GET(P.Q);\n#define OUTER(N) GET(N)\nOUTER(R.2D); void f(int S) { GET(S); }",
                "uses P.Q, uses R.2D, uses S");
    assert_file("a.cs",
                "static Tag Of(string name) => RequestGameplayTag(name);\nvar t = Of(\"P\");",
                "uses P");
}

static void chains_are_followed_over_files_in_any_order(void **state) {
    (void)state;
    test_write("b.h", "FTag Third(int Id, FName N) { return Second(N); }");
    test_write("d.h", "FTag Second(FName N) { return First(FName(N)); }");
    test_write("c.h",
               "FTag First(FName N) { return N.IsNone() ? First(N) : RequestGameplayTag(N); }");
    assert_code("Third(0, \"P\");", "uses P");
}

static void a_function_that_changes_the_name_is_no_wrapper(void **state) {
    (void)state;
    assert_code("FTag F(FString N) { N = \"x\" + N; return RequestGameplayTag(*N); }\n"
                "FTag G(FString N) { N.ReplaceInline(a, b); return RequestGameplayTag(*N); }\n"
                "FTag H(FString N) { return RequestGameplayTag(*(Prefix + N)); }\n"
                "FTag I(FString N) { return RequestGameplayTag(Other); }\n"
                "void f() { F(\"P\"); G(\"P\"); H(\"P\"); I(\"P\"); }",
                "");
}

static void a_member_that_a_constructor_sets_is_no_wrapper(void **state) {
    (void)state;
    assert_code("FThing::FThing(FName N) : Label(N) { RequestGameplayTag(N); }\n"
                "FOther::FOther(FName N) : Id(1), Title(N) { RequestGameplayTag(N); }\n"
                "FPerson::FPerson() : Label(\"Bob\"), Title(\"Dr\"), Id(1) {}",
                "");
    assert_code("class FRef { public: FRef(FName N) { RequestGameplayTag(N); } }; f(FRef(\"P\"));",
                "uses P");
}

static void lambdas_and_static_functions_count_in_their_own_file(void **state) {
    (void)state;
    test_write("b.cpp", "static FTag Get(FName N) { return RequestGameplayTag(N); }\n"
                        "void f() { auto Add = [&M](FName N) { M.AddNativeGameplayTag(N); };\n"
                        "  Add(\"N.A\"); List.Add(\"Row\"); Get(\"P\"); }");
    assert_code("void g() { Add(\"Q\"); Get(\"R\"); }", "declares N.A, maybe Row+, uses P");
}

static void a_wrapper_passes_on_its_variable_and_comment(void **state) {
    (void)state;
    const test_scanned *scanned = test_scan_file(
        "a.cpp", "void FTags::All() { AddTag(Move, \"N.Move\", \"Walks\"); f(Move); }\n" ADD_TAG);
    assert_text(scanned->native, "N.Move(Walks)");
    assert_text(scanned->references, "declares N.Move, uses N.Move@");
}

static void a_method_with_a_wrappers_name_declares_nothing(void **state) {
    (void)state;
    test_write("z.cpp", ADD_TAG);
    assert_code("Container.AddTag(RequestGameplayTag(\"P\")); Actor->AddTag(\"Enemy\");", "uses P");
    assert_code("Other.AddTag(V, \"P\", \"\"); FOther::AddTag(V, \"Q\", \"\");",
                "maybe P+, maybe Q+");
    assert_code("FTags::Get().AddTag(V, \"P\", \"\"); FTags::AddTag(W, \"Q\", \"\");",
                "declares P, declares Q");
}

static void a_namesake_in_the_project_leaves_calls_unsure(void **state) {
    (void)state;
    test_write("y.cpp", "void FTags::AddTag(FName N) { AddNativeGameplayTag(N); }\n"
                        "void FTags::All() { AddTag(\"N.A\"); }");
    test_write("z.cpp", "void FLabels::AddTag(FName N) { Labels.Add(N); }");
    assert_code("void FLabels::Mark(FName N) { AddTag(N); }\n"
                "void FLabels::All() { AddTag(\"Enemy\"); Mark(\"Friend\"); }",
                "maybe Enemy+, declares N.A");
}

static void gametags_ini_names_other_wrappers(void **state) {
    (void)state;
    static const char code[] = "MY_TAG(V, \"N.A\"); Lib->FindTag(World, TEXT(\"P\"));";
    assert_code(code, "");
    test_write("gametags.ini", "[project]\ndeclared_by = MY_TAG\nused_by = Other, FindTag\n");
    assert_code(code, "declares N.A, uses P");
}

int test_wrappers(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(functions_and_macros_are_found_unaided),
        TEST_IN_PROJECT(chains_are_followed_over_files_in_any_order),
        TEST_IN_PROJECT(a_function_that_changes_the_name_is_no_wrapper),
        TEST_IN_PROJECT(a_member_that_a_constructor_sets_is_no_wrapper),
        TEST_IN_PROJECT(lambdas_and_static_functions_count_in_their_own_file),
        TEST_IN_PROJECT(a_wrapper_passes_on_its_variable_and_comment),
        TEST_IN_PROJECT(a_method_with_a_wrappers_name_declares_nothing),
        TEST_IN_PROJECT(a_namesake_in_the_project_leaves_calls_unsure),
        TEST_IN_PROJECT(gametags_ini_names_other_wrappers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
