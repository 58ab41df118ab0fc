#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("// note\n{\"Other\": [1e3, null, {\"\\\"\": true}],\r\n"
              " \"GameplayTagsSettings\": {\"Tags\": [\"A.B\", \"\\u00e9\"]}}")};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load(allocator, input);
}

FUZZ_TARGET(lumina);
