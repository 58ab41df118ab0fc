#include "support/sweep.h"

#include "support/test.h"

typedef void fail_fn(test_heap *heap, size_t n);

static void expect_state(const test_sweep *sweep, const test_text *expected, size_t n,
                         const char *when) {
    test_text actual = {0};
    sweep->describe(sweep->state, &actual);
    assert_that(strcmp(test_text_get(&actual), test_text_get(expected)) == 0,
                "allocation %zu, %s: expected <%.400s>, got <%.400s>", n, when,
                test_text_get(expected), test_text_get(&actual));
    test_text_free(&actual);
}

static void run_with_failure(const test_sweep *sweep, fail_fn *start_failing, size_t n,
                             const test_text *after, bool (*is_midway)(void *state)) {
    test_heap heap = {0};
    test_text before = {0};
    gt_error error = {0};
    sweep->set_up(sweep->state, test_heap_allocator(&heap));
    sweep->describe(sweep->state, &before);

    start_failing(&heap, n);
    gt_status status = sweep->act(sweep->state, &error);
    test_heap_stop_failing(&heap);
    assert_that(heap.refusals > 0, "allocation %zu was not made this time", n);
    if (status == GT_OK) {
        assert_that(sweep->may_absorb, "allocation %zu failed, but the call succeeded", n);
    } else {
        assert_int_equal(status, GT_ERROR_MEMORY);
        assert_error(&error, GT_ERROR_MEMORY, "memory");
        if (!is_midway || !is_midway(sweep->state)) {
            expect_state(sweep, &before, n, "after the failure");
        }
        assert_ok(sweep->act(sweep->state, &error));
    }
    expect_state(sweep, after, n, "after success");

    sweep->tear_down(sweep->state);
    test_text_free(&before);
    assert_that(heap.blocks == 0, "allocation %zu: %zu bytes leaked", n, heap.bytes);
}

void test_sweep_run_in_parts(const test_sweep *sweep, bool (*is_midway)(void *state)) {
    test_heap heap = {0};
    test_text after = {0};
    gt_error error = {0};
    sweep->set_up(sweep->state, test_heap_allocator(&heap));
    size_t calls_before = heap.calls;
    assert_that(sweep->act(sweep->state, &error) == GT_OK, "%s", error.message);
    size_t allocations = heap.calls - calls_before;
    sweep->describe(sweep->state, &after);
    sweep->tear_down(sweep->state);
    assert_int_equal(heap.blocks, 0);
    assert_that(allocations > 0, "the operation never allocates, so there is nothing to fail");

    for (size_t n = 1; n <= allocations; n++) {
        run_with_failure(sweep, test_heap_fail_at, n, &after, is_midway);
        run_with_failure(sweep, test_heap_fail_from, n, &after, is_midway);
    }
    test_text_free(&after);
}

void test_sweep_run(const test_sweep *sweep) {
    test_sweep_run_in_parts(sweep, NULL);
}
