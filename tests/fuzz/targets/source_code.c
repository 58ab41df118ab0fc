/* The first byte chooses the language. */
#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("0#if 0\n'\n#elif X\n#define M(v, n) \\\nUE_DEFINE_GAMEPLAY_TAG(v, TEXT(n))\n#endif\n"
              "M(V, \"N.\" R\"x(A)x\"); /* c */ f(V, 1'0, \"A.%s\\u00e9\", TAG_A_B); // d"),
    FUZZ_SEED("0void T::Add(F& o, N n = 0) const { o = M::Get().AddNativeGameplayTag(FName{n}); }\n"
              "auto g = [&](N n) -> F { this->Add(W, n); }; g(\"P\"); meta=(Categories=\"A, B\")"),
    FUZZ_SEED("0OUU_DECLARE_GAMEPLAY_TAGS_START(X, F, \"N\") OUU_GTAG_GROUP_START(G) OUU_GTAG(H)\n"
              "OUU_GTAG_GROUP_END(G) OUU_DECLARE_GAMEPLAY_TAGS_EXTENSION_START(X, E, F::G)"),
    FUZZ_SEED("0GT_ROOT_TAG(N, \"c\", 0) GT_CHILD_TAGS(TAG_N, (P, \"\", 0)) GT_LITERAL_ROOT(M)\n"
              "GT_LITERAL_EXTEND(tags::M) GT_LITERAL(Q) gt_query_parse(r, \"A && !B\")"),
    FUZZ_SEED("1T Of(string n) => RequestGameplayTag(n, false); Of($\"A.{x}\"); Of(@\"B\"\"\");\n"
              "Of(\"\"\"C\"\"\");"),
    FUZZ_SEED("1using G = X.GameplayTags; enum GameplayTags { A_B } f($\"{g($\"{G.A_B}\")}\");"),
    FUZZ_SEED("2RequestGameplayTag(n\"A\"); RequestGameplayTag(f\"A.{x}\"); f('A.B');")};

static bool run(const gt_allocator *allocator, gti_span input) {
    static const char *const paths[] = {"a.cpp", "a.cs", "a.as"};
    return input.length > 0 &&
           fuzz_scan(allocator, paths[(unsigned char)input.text[0] % TEST_COUNT(paths)],
                     (gti_span){input.text + 1, input.length - 1});
}

FUZZ_TARGET(source_code);
