#include "fuzz.h"

static const gti_span seeds[] = {FUZZ_SEED(
    "// note\n[{\"Name\": \"0\", \"Tag\": \"A.B\", \"DevComment\": \"x\\n\\\"y\\\"\"},\r\n"
    " {\"More\": [1, {}], \"devcomment\": null, \"tag\": \"\\u00e9\"}]")};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load(allocator, input);
}

FUZZ_TARGET(json_table);
