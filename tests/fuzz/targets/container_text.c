/* A container reads back the same from both of its forms, and a failed read changes nothing. */
#include "fuzz.h"

static const gti_span seeds[] = {
    FUZZ_SEED("A.B, \"E F\", Old, New.Tag"),
    FUZZ_SEED("(GameplayTags=((TagName=\"A.B\"),(TagName=\"D\")),ParentTags=((TagName=\"A\")))")};

typedef size_t write_fn(const gt_registry *registry, const gt_container *container, char *out,
                        size_t capacity);

static void check_form(const gt_registry *registry, const gt_container *tags, write_fn *write) {
    size_t size = write(registry, tags, NULL, 0) + 1;
    char *text = test_zeroed(size, 1);
    write(registry, tags, text, size);
    gt_container again = {0};
    assert_that(gt_container_parse(registry, &again, text, NULL) == GT_OK &&
                    gt_container_equals(tags, &again),
                "%s does not read back", text);
    gt_container_free(registry, &again);
    free(text);
}

static bool run(const gt_allocator *allocator, gti_span input) {
    gt_registry *registry = fuzz_registry(allocator);
    gt_parse_desc desc = GT_DESC(gt_parse_desc, .resolve = gt_resolve_by_request, .user = registry);
    gt_container tags = {0};
    gt_error error;
    gt_status status =
        gt_container_parse_with(registry, &tags, input.text, input.length, &desc, &error);
    if (status == GT_OK) {
        check_form(registry, &tags, gt_container_to_text);
        check_form(registry, &tags, gt_container_to_unreal);
    } else {
        fuzz_check_error_in(&error, input);
        assert_int_equal(gt_container_count(&tags), 0);
    }
    gt_container_free(registry, &tags);
    gt_registry_destroy(registry);
    return status == GT_OK;
}

FUZZ_TARGET(container_text);
