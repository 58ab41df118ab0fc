/* A world's save loads, or leaves the world as it was. */
#include "saves.h"

static const gti_span seeds[] = {
    FUZZ_SEED(FUZZ_SAVED_NAMES "\1\20\0\0\0\0\0\0\0\1\4\1\3\2\5\3\1\4\2\0\0\77\1\4\1")};

static size_t resave(gt_registry *registry, gti_span save, void *out, size_t capacity,
                     gt_error *error) {
    gt_world *world = gt_world_create(registry, NULL, NULL);
    assert_ok(gt_world_add(world, 1, (gt_tag){2}));
    assert_ok(gt_world_grant(world, 9, (gt_tag){4}, 3));
    uint8_t before[64] = {0};
    uint8_t after[64] = {0};
    assert_in_range(gt_world_save(world, before, sizeof before, NULL), 1, sizeof before);
    size_t size = 0;
    if (gt_world_load(world, save.text, save.length, NULL, error) == GT_OK) {
        size = gt_world_save(world, out, capacity, error);
    } else {
        gt_world_save(world, after, sizeof after, NULL);
        assert_memory_equal(before, after, sizeof before);
    }
    gt_world_destroy(world);
    return size;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_save(allocator, input, 4, resave);
}

FUZZ_TARGET(save_world);
