/* A tag's save loads, or leaves the tag as it was. */
#include "saves.h"

static const gti_span seeds[] = {FUZZ_SEED(FUZZ_SAVED_NAMES "\2"), FUZZ_SEED("\0\0")};

static size_t resave(gt_registry *registry, gti_span save, void *out, size_t capacity,
                     gt_error *error) {
    gt_tag tag = {4};
    if (gt_tag_load(registry, &tag, save.text, save.length, NULL, error) != GT_OK) {
        assert_int_equal(tag.id, 4);
        return 0;
    }
    return gt_tag_save(registry, tag, out, capacity, error);
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_save(allocator, input, 1, resave);
}

FUZZ_TARGET(save_tag);
