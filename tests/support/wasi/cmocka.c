#include "cmocka.h"

#include <inttypes.h>
#include <stdlib.h>

void test_expect(bool holds, const char *claim, const char *file, int line) {
    if (!holds) {
        print_error("%s:%d: expected %s\n", file, line, claim);
        exit(EXIT_FAILURE);
    }
}

void test_expect_equal(uint64_t a, uint64_t b, const char *file, int line) {
    if (a != b) {
        print_error("%#" PRIx64 " is not %#" PRIx64 "\n", a, b);
        _fail(file, line);
    }
}

void test_expect_range(uint64_t value, uint64_t least, uint64_t most, const char *file, int line) {
    if (value < least || value > most) {
        print_error("%" PRIu64 " is not from %" PRIu64 " to %" PRIu64 "\n", value, least, most);
        _fail(file, line);
    }
}

int test_run_group(const struct CMUnitTest *tests, size_t count, test_fixture_fn *set_up,
                   test_fixture_fn *tear_down) {
    void *shared = NULL;
    assert_true(!set_up || set_up(&shared) == 0);
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = shared;
        print_error("%s\n", test->name);
        assert_true(!test->set_up || test->set_up(&state) == 0);
        test->run(&state);
        assert_true(!test->tear_down || test->tear_down(&state) == 0);
    }
    assert_true(!tear_down || tear_down(&shared) == 0);
    return 0;
}
