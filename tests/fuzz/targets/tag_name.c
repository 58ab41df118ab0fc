/* The check, the repair and the registry agree on what a name is. */
#include "fuzz.h"

static const gti_span seeds[] = {FUZZ_SEED("Status.Burning_01"),
                                 FUZZ_SEED("a b.\xC3\xA9.\xF0\x9F\x94\xA5.(x)")};

static bool run(const gt_allocator *allocator, gti_span input) {
    gt_error error;
    bool is_valid = gt_tag_check_name_n(input.text, input.length, NULL, &error) == GT_OK;
    char repaired[GT_MAX_NAME_LENGTH + 1];
    size_t length = gt_tag_repair_name_n(input.text, input.length, NULL, repaired, sizeof repaired);
    assert_that(length == 0 || gt_tag_check_name(repaired, NULL, NULL) == GT_OK,
                "the repair %s is not valid", repaired);
    if (is_valid) {
        assert_true(gti_span_equals(input, gti_span_of(repaired)));
    } else {
        fuzz_check_error(&error);
    }
    gt_registry *registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = *allocator), NULL);
    gt_tag tag = gt_tag_request_n(registry, input.text, input.length, NULL);
    assert_int_equal(gt_tag_is_valid(tag), is_valid);
    assert_int_equal(gt_tag_find_n(registry, input.text, input.length).id, tag.id);
    gt_registry_destroy(registry);
    return is_valid;
}

FUZZ_TARGET(tag_name);
