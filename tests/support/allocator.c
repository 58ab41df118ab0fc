#include "support/allocator.h"

#include "support/test.h"

enum {
    JUNK = 0xA5
};

/* Each block has its size in the 8 bytes before it. */
static void *allocate(size_t size, void *user) {
    test_heap *heap = user;
    assert_that(size > 0, "a request for 0 bytes");
    heap->calls++;
    if (heap->calls >= heap->refuse_from && heap->calls <= heap->refuse_to) {
        heap->refusals++;
        return NULL;
    }
    uint64_t *header = test_zeroed(1, sizeof *header + size);
    *header = size;
    heap->blocks++;
    heap->bytes += size;
    return memset(header + 1, JUNK, size);
}

static void deallocate(void *block, size_t size, void *user) {
    test_heap *heap = user;
    assert_that(block, "NULL was freed");
    uint64_t *header = (uint64_t *)block - 1;
    assert_int_equal(size, *header);
    heap->blocks--;
    heap->bytes -= size;
    free(header);
}

static void release(void *user) {
    test_heap *heap = user;
    heap->releases++;
}

gt_allocator test_heap_allocator(test_heap *heap) {
    return (gt_allocator){allocate, deallocate, heap, release};
}

void test_heap_fail_at(test_heap *heap, size_t n) {
    heap->refuse_from = heap->calls + n;
    heap->refuse_to = heap->refuse_from;
}

void test_heap_fail_from(test_heap *heap, size_t n) {
    heap->refuse_from = heap->calls + n;
    heap->refuse_to = SIZE_MAX;
}

void test_heap_stop_failing(test_heap *heap) {
    heap->refuse_to = 0;
}
