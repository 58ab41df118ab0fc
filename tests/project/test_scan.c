/* A scan as a whole: threads, progress, scanning again, and want of memory. */
#include "scanning.h"
#include "support/sweep.h"

static void write_files(unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        char path[64];
        char code[512];
        snprintf(path, sizeof path, "Source/%u/%u.cpp", i % 7, i);
        snprintf(code, sizeof code,
                 "UE_DEFINE_GAMEPLAY_TAG_COMMENT(V%u, \"N.T%u\", \"\xE9\");\n"
                 "void f() { Find(\"X.T%u\"); g(V%u); gt_query_parse(r, \"A && D\", 0); }",
                 i, i, i, count - 1 - i);
        test_write(path, code);
        snprintf(path, sizeof path, "Content/%u.uasset", i);
        snprintf(code, sizeof code, "N.T%u", i);
        test_write_asset(path, 44, (const char *const[]){code, "D.Hit", NULL});
    }
    test_write("Source/find.h", "FTag Find(FName N) { return RequestGameplayTag(N); }\n"
                                "UE_DEFINE_GAMEPLAY_TAG(W, \"Bad..Name\");");
    test_write("Content/bad.uasset", "text");
}

typedef struct progress {
    size_t done;
    size_t total;
    bool went_back;
} progress;

static void note_progress(size_t done, size_t total, void *user) {
    progress *seen = user;
    *seen = (progress){done, total, seen->went_back || done < seen->done || done > total};
}

static void describe_with(uint32_t threads, test_text *out) {
    progress seen = {0};
    const test_scanned *scanned = test_scan_with(
        NULL, &GT_DESC(gt_scan_desc, .threads = threads, .progress = note_progress, .user = &seen));
    test_text_add(out, "%s\n%s\n%s\n%s", test_text_get(&scanned->references),
                  test_text_get(&scanned->places), test_text_get(&scanned->native),
                  test_text_get(&scanned->findings));
    assert_false(seen.went_back);
    assert_int_equal(seen.done, 402);
    assert_int_equal(seen.total, 402);
}

static void any_number_of_threads_gives_the_same_result(void **state) {
    (void)state;
    write_files(200);
    test_text alone = {0};
    describe_with(1, &alone);
    assert_contains(test_text_get(&alone),
                    "declares N.T7, uses X.T7, uses N.T192@, uses A, uses D");
    static const uint32_t counts[] = {0, 2, 5, 1000};
    for (size_t i = 0; i < TEST_COUNT(counts); i++) {
        test_text together = {0};
        describe_with(counts[i], &together);
        assert_text(together, test_text_get(&alone));
        test_text_free(&together);
    }
    test_text_free(&alone);
}

typedef struct subject {
    gt_registry *registry;
    gt_project *project;
    gt_scan *scan;
} subject;

static void set_up(void *state, gt_allocator allocator) {
    subject *s = state;
    s->registry = gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = allocator), NULL);
    s->project = gt_project_load(s->registry, ".", NULL, NULL);
    s->scan = NULL;
}

static gt_status act(void *state, gt_error *error) {
    subject *s = state;
    gt_scan_destroy(s->scan);
    s->scan = gt_project_scan(s->registry, s->project, &GT_DESC(gt_scan_desc, .threads = 1), error);
    return s->scan ? GT_OK : error->status;
}

static void describe(void *state, test_text *out) {
    const subject *s = state;
    if (s->scan) {
        test_describe_references(s->scan, out, out);
        test_describe_tags(s->registry, out, out);
        test_text_add(out, "%zu findings", gt_scan_finding_count(s->scan));
    }
}

static void tear_down(void *state) {
    subject *s = state;
    gt_scan_destroy(s->scan);
    gt_project_destroy(s->project);
    gt_registry_destroy(s->registry);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    write_files(2);
    test_link("Source/gone.cpp", "nowhere");
    subject s;
    test_sweep_run(&(test_sweep){&s, set_up, act, describe, tear_down, false});
}

static void scanning_again_replaces_the_native_tags(void **state) {
    (void)state;
    subject s;
    gt_error error;
    set_up(&s, (gt_allocator){0});
    test_write("a.cpp", "UE_DEFINE_GAMEPLAY_TAG(V, \"N.A\");");
    assert_ok(act(&s, &error));
    test_write("a.cpp", "UE_DEFINE_GAMEPLAY_TAG(V, \"N.B\");");
    assert_ok(act(&s, &error));
    assert_int_equal(gt_tag_declarations(s.registry, gt_tag_find(s.registry, "N.A"), NULL, 0), 0);
    assert_int_equal(gt_tag_declarations(s.registry, gt_tag_find(s.registry, "N.B"), NULL, 0), 1);
    assert_null(gt_project_scan(NULL, s.project, NULL, &error));
    assert_error(&error, GT_ERROR_ARGUMENT, "another registry");
    tear_down(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(any_number_of_threads_gives_the_same_result),
        TEST_IN_PROJECT(any_allocation_may_fail),
        TEST_IN_PROJECT(scanning_again_replaces_the_native_tags),
    };
    int failed = test_tokenizer() + test_spellings() + test_wrappers() + test_csharp() +
                 test_scanned_files();
    return TEST_RUN(tests, NULL, NULL) || failed > 0;
}
