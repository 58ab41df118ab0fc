/* The fuzz targets without a fuzzer: one test for each, named after it. */
#include "fuzz.h"

static void seeds_are_read_whole_and_survive_every_cut(void **state) {
    const fuzz_target *target = *state;
    for (size_t i = 0; i < target->seed_count; i++) {
        gti_span seed = target->seeds[i];
        assert_that(fuzz_run(target, seed), "seed %zu of %s is refused", i, target->name);
        for (size_t length = 0; length < seed.length; length++) {
            fuzz_run(target, (gti_span){seed.text, length});
        }
    }
}

int main(void) {
    int failed = 0;
    for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
        const struct CMUnitTest tests[] = {{.name = (*target)->name,
                                            .test_func = seeds_are_read_whole_and_survive_every_cut,
                                            .initial_state = (void *)*target}};
        failed |= cmocka_run_group_tests(tests, NULL, NULL) != 0;
    }
    return failed;
}
