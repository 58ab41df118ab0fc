/* A token stream that is accepted is written back byte for byte. */
#include "fuzz.h"

static const gti_span seeds[] = {FUZZ_SEED("\0\1\5\3\1\2\0\1\3\1\2\6\1\7\2\3\4"),
                                 FUZZ_SEED("\0\1\4\2\2\0\10\1\5")};

static bool run(const gt_allocator *allocator, gti_span input) {
    static const gt_tag dictionary[] = {{3}, {1}, {5}, {2}, {4}, {0}};
    gt_registry *registry = fuzz_registry(allocator);
    gt_error error;
    gt_query *query = gt_query_from_tokens(registry, (const uint8_t *)input.text, input.length,
                                           dictionary, TEST_COUNT(dictionary), NULL, &error);
    bool is_read = query != NULL;
    if (!is_read) {
        fuzz_check_error(&error);
    } else if (!gt_query_is_empty(query)) {
        uint8_t *tokens = test_zeroed(input.length, 1);
        size_t count = gt_query_to_tokens(query, tokens, input.length, NULL);
        assert_int_equal(count, input.length);
        assert_memory_equal(tokens, input.text, count);
        free(tokens);
        fuzz_check_query(registry, query);
    }
    gt_query_destroy(query);
    gt_registry_destroy(registry);
    return is_read;
}

FUZZ_TARGET(query_tokens);
