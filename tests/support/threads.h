/* Running work on several threads. */
#ifndef TEST_SUPPORT_THREADS_H
#define TEST_SUPPORT_THREADS_H

#include <stdbool.h>
#include <stddef.h>

#define TEST_MAX_THREADS 16

/* It must not assert, since cmocka jumps out of a failed test: leave results in `user` instead. */
typedef void test_thread_fn(size_t index, void *user);

bool test_threads_exist(void);

/* Calls `work` with each index below `count`, each on its own thread, and waits for them all. */
void test_threads_run(size_t count, test_thread_fn *work, void *user);

#endif
