#include "effect_files.h"

static const gti_span seeds[] = {
    FUZZ_SEED("[{\"Name\": \"A\", \"1\": 5, \"2.5\": -1e3}, // note\n"
              "{\"name\": \"B\", \"1\": \"0,5\", \"2\": null, \"Notes\": [true]}]"),
    FUZZ_SEED("[]")};

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_load_curves(allocator, input);
}

FUZZ_TARGET(curve_json);
