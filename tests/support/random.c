#include "support/random.h"

#include <stdlib.h>

test_random test_random_seeded(uint64_t seed) {
    const char *shift = getenv("GAMETAGS_TEST_SEED");
    return (test_random){seed + (shift ? strtoull(shift, NULL, 10) << 32 : 0)};
}

/* SplitMix64. */
uint64_t test_random_next(test_random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t test_random_below(test_random *random, uint32_t limit) {
    return (uint32_t)((test_random_next(random) >> 32) * limit >> 32);
}

bool test_random_one_in(test_random *random, uint32_t odds) {
    return test_random_below(random, odds) == 0;
}
