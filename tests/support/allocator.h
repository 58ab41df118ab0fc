/* An allocator that counts, checks the size of each free, and fails on demand. One thread only.
 *
 * Its blocks are full of junk and aligned to 8 but not to 16, the least that the library accepts.
 */
#ifndef TEST_SUPPORT_ALLOCATOR_H
#define TEST_SUPPORT_ALLOCATOR_H

#include <gametags/base.h>

/* {0} is ready for use. */
typedef struct test_heap {
    size_t calls;       /* Requests so far, refused ones included. */
    size_t refusals;    /* Requests that were made to fail. */
    size_t blocks;      /* Live now. */
    size_t bytes;       /* Live now. */
    size_t releases;    /* Calls of the allocator's `release`. */
    size_t refuse_from; /* Requests are numbered from 1. These two bound those that fail. */
    size_t refuse_to;
} test_heap;

/* The heap must outlive whatever uses the allocator. */
gt_allocator test_heap_allocator(test_heap *heap);

/* Fails only the n-th request from now, counting from 1. */
void test_heap_fail_at(test_heap *heap, size_t n);

/* Fails the n-th request from now and every later one. */
void test_heap_fail_from(test_heap *heap, size_t n);

void test_heap_stop_failing(test_heap *heap);

#endif
