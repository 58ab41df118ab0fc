/* The name pool against a list of strings. */
#include "support/random.h"
#include "support/test.h"

enum {
    NAME_COUNT = 2500,
    TEXT_SIZE = 96
};

typedef struct model_name {
    char typed[TEXT_SIZE];
    char lower_base[TEXT_SIZE];
    uint32_t number;
    gt_name name;
} model_name;

static void invent(test_random *random, model_name *made) {
    static const char *const pieces[] = {"a", "A", "z", "Z", "_", "_1", "0",         "9",
                                         "@", "`", "[", "{", "é", "É",  "LongPiece", "lONGpIECE"};
    size_t length = (size_t)snprintf(made->typed, TEXT_SIZE, "n");
    for (uint32_t left = test_random_below(random, 7); left > 0; left--) {
        length += (size_t)snprintf(made->typed + length, TEXT_SIZE - length, "%s",
                                   pieces[test_random_below(random, TEST_COUNT(pieces))]);
    }
    for (size_t i = 0; i < length; i++) {
        char c = made->typed[i];
        made->lower_base[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    /* A suffix is a number exactly when printing that number gives the suffix back. */
    char *underscore = strrchr(made->lower_base, '_');
    if (underscore) {
        char printed[32];
        unsigned long value = strtoul(underscore + 1, NULL, 10);
        snprintf(printed, sizeof printed, "_%lu", value);
        if (strcmp(printed, underscore) == 0) {
            made->number = (uint32_t)value + 1;
            *underscore = '\0';
        }
    }
}

static int sign(int64_t value) {
    return (value > 0) - (value < 0);
}

static void expect_same_order(const gt_name_pool *pool, const model_name *a, const model_name *b) {
    int by_base = strcmp(a->lower_base, b->lower_base);
    int order = sign(by_base ? by_base : (int64_t)a->number - b->number);
    assert_int_equal(sign(gt_name_compare(pool, a->name, b->name)), order);
    assert_int_equal(gt_name_equals(a->name, b->name), order == 0);
}

static void compare_with_model(bool preserve_case) {
    test_random random = test_random_seeded(1);
    gt_name_pool *pool =
        gt_name_pool_create(&GT_DESC(gt_name_pool_desc, .preserve_case = preserve_case), NULL);
    model_name *names = test_zeroed(NAME_COUNT, sizeof *names);
    size_t distinct = 0;
    for (uint32_t i = 0; i < NAME_COUNT; i++) {
        model_name *next = &names[i];
        invent(&random, next);
        const model_name *first = names;
        while (strcmp(first->lower_base, next->lower_base) != 0) {
            first++;
        }
        distinct += first == next;
        assert_int_equal(gt_name_is_valid(gt_name_find(pool, next->typed)), first != next);
        next->name = gt_name_request(pool, next->typed, NULL);
        assert_int_equal(next->name.index, first->name.index);
        assert_int_equal(next->name.number, next->number);
        assert_int_equal(gt_name_pool_count(pool), distinct);

        char expected[TEXT_SIZE];
        char printed[TEXT_SIZE];
        memcpy(expected, next->typed, TEXT_SIZE);
        memcpy(expected, (preserve_case ? next : first)->typed, strlen(next->lower_base));
        gt_name_to_text(pool, next->name, printed, sizeof printed);
        assert_string_equal(printed, expected);
        expect_same_order(pool, next, first);
        expect_same_order(pool, next, &names[test_random_below(&random, i + 1)]);
    }
    for (size_t i = 0; i < NAME_COUNT; i++) {
        assert_true(gt_name_equals(gt_name_find(pool, names[i].typed), names[i].name));
    }
    free(names);
    gt_name_pool_destroy(pool);
}

static void a_pool_agrees_with_the_model(void **state) {
    (void)state;
    compare_with_model(false);
}

static void a_case_preserving_pool_agrees_with_the_model(void **state) {
    (void)state;
    compare_with_model(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_agrees_with_the_model),
        cmocka_unit_test(a_case_preserving_pool_agrees_with_the_model),
    };
    return TEST_RUN(tests, NULL, NULL);
}
