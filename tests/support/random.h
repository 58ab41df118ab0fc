/* A seeded generator that gives the same numbers on every platform. */
#ifndef TEST_SUPPORT_RANDOM_H
#define TEST_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct test_random {
    uint64_t state;
} test_random;

/* The environment variable GAMETAGS_TEST_SEED, a number, shifts every seed to explore new cases. */
test_random test_random_seeded(uint64_t seed);

uint64_t test_random_next(test_random *random);

/* From 0 to `limit` - 1. */
uint32_t test_random_below(test_random *random, uint32_t limit);

bool test_random_one_in(test_random *random, uint32_t odds);

#endif
