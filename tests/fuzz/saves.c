#include "saves.h"

#include "runtime/save_seal.h"

static bool check_save(gt_registry *registry, gti_span save, fuzz_resave_fn *resave) {
    gt_error error;
    size_t size = resave(registry, save, NULL, 0, &error);
    if (size == 0) {
        fuzz_check_error(&error);
        return false;
    }
    char *first = test_zeroed(size, 1);
    char *second = test_zeroed(size, 1);
    assert_int_equal(resave(registry, save, first, size, &error), size);
    assert_int_equal(resave(registry, (gti_span){first, size}, second, size, &error), size);
    assert_memory_equal(first, second, size);
    free(first);
    free(second);
    return true;
}

bool fuzz_save(const gt_allocator *allocator, gti_span input, uint8_t kind,
               fuzz_resave_fn *resave) {
    gt_registry *registry = fuzz_registry(allocator);
    size_t tag_count = gt_registry_count(registry);
    check_save(registry, input, resave);
    bool is_read = false;
    for (uint8_t version = 1; version <= 2; version++) {
        uint8_t *sealed =
            seal_payload(version, kind, gti_span_n(input.text, input.length).text, input.length);
        is_read = check_save(registry, (gti_span){(const char *)sealed, input.length + SEAL_SIZE},
                             resave) ||
                  is_read;
        free(sealed);
    }
    assert_int_equal(gt_registry_count(registry), tag_count);
    gt_registry_destroy(registry);
    return is_read;
}
