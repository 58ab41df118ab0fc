/* A query as operators, as Unreal's description and as Unreal's struct text. */
#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("(A.B && \"E F\" || =Old) && !D && !ANY_EXACT(A, D)"),
    FUZZ_SEED(" ALL(  ANY( A.B.C, E F ),  NONE( D ),  ALL( ) )"), FUZZ_SEED("undefined"),
    FUZZ_SEED("(TokenStreamVersion=0,TagDictionary=((TagName=\"A.B\"),(TagName=\"Old\")),"
              "QueryTokenStream=(0,1,5,2,1,1,0,3,1,1),UserDescription=\"x \\\"y\\\"\","
              "AutoDescription=\" ALL(  ANY( A.B ),  NONE( Old ) )\")")};

static bool run(const gt_allocator *allocator, gti_span input) {
    gt_registry *registry = fuzz_registry(allocator);
    gt_error error;
    gt_query *query = gt_query_parse_with(registry, input.text, input.length, NULL, &error);
    bool is_read = query != NULL;
    if (is_read) {
        fuzz_check_query(registry, query);
    } else {
        fuzz_check_error_in(&error, input);
    }
    gt_query_destroy(query);
    gt_registry_destroy(registry);
    return is_read;
}

FUZZ_TARGET(query_text);
