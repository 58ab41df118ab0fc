#include "fuzz.h"

#include "base/utf8.h"
#include "target_list.h"

#define DECLARE(name) extern const fuzz_target fuzz_##name;
#define LIST(name) &fuzz_##name,

FUZZ_EACH_TARGET(DECLARE)

const fuzz_target *const fuzz_targets[] = {FUZZ_EACH_TARGET(LIST) NULL};

/* Mapping a registry's megabyte afresh would be most of a run's cost, so one such block is lent out
 * again and again. Its end is the end of the request, where a sanitizer still sees an overrun. */
enum {
    LEAST_LENT = 1 << 20,
    MOST_LENT = 2 << 20
};

static uint64_t spare[MOST_LENT / 8];
static void *lent;

static void *allocate(size_t size, void *heap) {
    if (size < LEAST_LENT || size > MOST_LENT || lent) {
        return test_heap_allocator(heap).allocate(size, heap);
    }
    lent = spare + (MOST_LENT - size) / 8;
    return lent;
}

static void deallocate(void *block, size_t size, void *heap) {
    if (block == lent) {
        lent = NULL;
    } else {
        test_heap_allocator(heap).deallocate(block, size, heap);
    }
}

bool fuzz_run(const fuzz_target *target, gti_span input) {
    char *copy = test_zeroed(input.length > 0 ? input.length : 1, 1);
    memcpy(copy, input.text, input.length);
    test_heap heap = {0};
    gt_allocator allocator = {allocate, deallocate, &heap, NULL};
    bool accepted = target->run(&allocator, (gti_span){copy, input.length});
    assert_that(heap.blocks == 0 && !lent, "%s leaks memory", target->name);
    free(copy);
    return accepted;
}

gt_registry *fuzz_registry(const gt_allocator *allocator) {
    static const gt_declaration tags[] = {{.name = "A.B.C"}, {.name = "D"}, {.name = "E F"}};
    static const gt_redirect redirects[] = {{.old_name = "Old", .new_name = "A.B"},
                                            {.old_name = "Gone"}};
    static const gt_category categories[] = {{"Both", "A.B"}, {"Both", "D"}};
    gt_registry *registry =
        gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = *allocator), NULL);
    gt_declare_desc desc =
        GT_DESC(gt_declare_desc, .declarations = tags, .declaration_count = TEST_COUNT(tags),
                .redirects = redirects, .redirect_count = TEST_COUNT(redirects),
                .categories = categories, .category_count = TEST_COUNT(categories));
    assert_ok(gt_registry_declare(registry, &desc, NULL));
    return registry;
}

void fuzz_check_error(const gt_error *error) {
    gti_span message = gti_span_of(error->message);
    assert_that(error->status != GT_OK && error->status != GT_ERROR_MEMORY && message.length > 0,
                "a failure has no cause: %s", message.text);
    assert_that(!strpbrk(message.text, "\r\n") && gti_utf8_valid_length(message) == message.length,
                "a message is not one line of UTF-8: %s", message.text);
}

void fuzz_check_error_in(const gt_error *error, gti_span text) {
    fuzz_check_error(error);
    assert_that(error->column > 0 && error->line + (size_t)error->column <= text.length + 2,
                "an error has no true place: %s", error->message);
}
