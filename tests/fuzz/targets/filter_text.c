/* A filter's roots, written out, are a filter with the same roots. */
#include "fuzz.h"

static const gti_span seeds[] = {FUZZ_SEED("A.B.C, both,\"E F\" , Old")};

static bool run(const gt_allocator *allocator, gti_span input) {
    gt_registry *registry = fuzz_registry(allocator);
    gt_container roots = {0};
    gt_container again = {0};
    gt_error error;
    gt_status status =
        gt_container_parse_filter_with(registry, &roots, input.text, input.length, NULL, &error);
    if (status == GT_OK) {
        char text[64];
        gt_container_to_text(registry, &roots, text, sizeof text);
        assert_ok(gt_container_parse_filter(registry, &again, text, NULL));
    } else {
        fuzz_check_error_in(&error, input);
    }
    assert_true(gt_container_equals(&roots, &again));
    gt_container_free(registry, &roots);
    gt_container_free(registry, &again);
    gt_registry_destroy(registry);
    return status == GT_OK;
}

FUZZ_TARGET(filter_text);
