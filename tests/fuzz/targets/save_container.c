/* A container's save loads, or leaves the container as it was. */
#include "saves.h"

static const gti_span seeds[] = {FUZZ_SEED(FUZZ_SAVED_NAMES "\4\4\1\2\3")};

static size_t resave(gt_registry *registry, gti_span save, void *out, size_t capacity,
                     gt_error *error) {
    gt_container container = {0};
    assert_ok(gt_container_add(registry, &container, (gt_tag){5}));
    size_t size = 0;
    if (gt_container_load(registry, &container, save.text, save.length, NULL, error) == GT_OK) {
        size = gt_container_save(registry, &container, out, capacity, error);
    } else {
        assert_int_equal(gt_container_count(&container), 1);
        assert_int_equal(gt_container_at(&container, 0).id, 5);
    }
    gt_container_free(registry, &container);
    return size;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_save(allocator, input, 2, resave);
}

FUZZ_TARGET(save_container);
