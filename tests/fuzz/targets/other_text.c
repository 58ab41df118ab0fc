/* The first byte chooses the kind of file. */
#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("0[/Script/"
              "GameplayAbilities.AbilitySystemGlobals]\nActivateFailCostName=\"A.B\"\n+T=("
              "GameplayTags=((TagName=\"A.X\"))) ; c\nU=A.B"),
    FUZZ_SEED("1sep=;\nName;Heat\n1;A.B\n2;\"A.X\"\n3;\"(TagName=\"\"A\"\")\""),
    FUZZ_SEED("2/* c */ f('A.B', `A.${x}`, UE.GameplayTags.D_Hit_1, Tags.A.B); // d"),
    FUZZ_SEED("3x = 'A.B' # c"),
    FUZZ_SEED("4A.B\nsome words, D.Hit_1\n"),
    FUZZ_SEED("5needs \"A.B\" {\"TagName\": \"A.X\"}"),
    FUZZ_SEED("8<!-- c --><b t='A.B'>A.B</b><script>f(`\n${Tags.A_B}`, /[/*]/)</script>"),
    FUZZ_SEED("9a: it's A.B here\nb: [A.B, \"A\\u002eB\"] # c")};

static bool run(const gt_allocator *allocator, gti_span input) {
    static const char *const paths[] = {"Config/G.ini", "a.csv",   "a.ts",       "a.py",
                                        "a.txt",        "a.other", "a.uproject", "a.json",
                                        "a.html",       "a.yaml",  "a.lua",      "a.xml"};
    return input.length > 0 &&
           fuzz_scan(allocator, paths[(unsigned char)input.text[0] % TEST_COUNT(paths)],
                     (gti_span){input.text + 1, input.length - 1});
}

FUZZ_TARGET(other_text);
