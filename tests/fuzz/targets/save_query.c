/* A query's save is refused, or gives a query that can be saved again. */
#include "saves.h"

static const gti_span seeds[] = {
    FUZZ_SEED(FUZZ_SAVED_NAMES "\2hi\5\1\2\3\4\0\2\5\2\1\2\0\1\6\1\7\3\2\3\4"),
    FUZZ_SEED("\0\0\0\1")};

static size_t resave(gt_registry *registry, gti_span save, void *out, size_t capacity,
                     gt_error *error) {
    gt_query *query = gt_query_load(registry, save.text, save.length, NULL, error);
    size_t size = query ? gt_query_save(query, out, capacity, error) : 0;
    gt_query_destroy(query);
    return size;
}

static bool run(const gt_allocator *allocator, gti_span input) {
    return fuzz_save(allocator, input, 3, resave);
}

FUZZ_TARGET(save_query);
