/* Any tag that can be read is written as text that reads back the same. */
#include "fuzz.h"

static const gti_span seeds[] = {FUZZ_SEED(" A.b "), FUZZ_SEED("( TagName = \"Old\" )"),
                                 FUZZ_SEED("(TagName=\"New\\\\Tag\")"), FUZZ_SEED("None")};

static bool run(const gt_allocator *allocator, gti_span input) {
    gt_registry *registry = fuzz_registry(allocator);
    gt_parse_desc desc = GT_DESC(gt_parse_desc, .resolve = gt_resolve_by_request, .user = registry);
    gt_tag tag = GT_TAG_NONE;
    gt_error error;
    gt_status status = gt_tag_parse_with(registry, &tag, input.text, input.length, &desc, &error);
    if (status == GT_OK) {
        char text[4 * GT_MAX_NAME_LENGTH];
        gt_tag again = GT_TAG_NONE;
        gt_tag_to_unreal(registry, tag, text, sizeof text);
        assert_that(gt_tag_parse(registry, &again, text, NULL) == GT_OK && again.id == tag.id,
                    "%s does not read back", text);
    } else {
        fuzz_check_error_in(&error, input);
    }
    gt_registry_destroy(registry);
    return status == GT_OK;
}

FUZZ_TARGET(tag_text);
