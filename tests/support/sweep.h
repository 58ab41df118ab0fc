/* Fails each allocation of an operation in turn. */
#ifndef TEST_SUPPORT_SWEEP_H
#define TEST_SUPPORT_SWEEP_H

#include "support/allocator.h"
#include "support/text.h"

typedef struct test_sweep {
    void *state; /* Passed to each callback. */
    /* Builds the starting state afresh. No allocation fails in here. */
    void (*set_up)(void *state, gt_allocator allocator);
    /* The operation. It must be able to succeed. */
    gt_status (*act)(void *state, gt_error *error);
    /* Writes all that a user can see of the state. */
    void (*describe)(void *state, test_text *out);
    /* Frees all that `set_up` and `act` made. */
    void (*tear_down)(void *state);
    /* Whether the operation may succeed in spite of a failed allocation. */
    bool may_absorb;
} test_sweep;

/* Fails each allocation once alone and once with all that follow it. Each time the operation must
 * give GT_ERROR_MEMORY and change nothing, a second try must give the same state as an undisturbed
 * run, and nothing may leak. An operation that never allocates fails the test. */
void test_sweep_run(const test_sweep *sweep);

/* The same, but where `is_midway` is true after a failure, part of the work may have been done. */
void test_sweep_run_in_parts(const test_sweep *sweep, bool (*is_midway)(void *state));

#endif
