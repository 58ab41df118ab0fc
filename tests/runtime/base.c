/* The conventions that the whole API shares. */
#include "scene.h"

static void the_version_matches_the_header(void **state) {
    (void)state;
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", GT_VERSION_MAJOR, GT_VERSION_MINOR,
             GT_VERSION_PATCH);
    assert_string_equal(gt_version(), expected);
}

static void every_status_has_its_own_text(void **state) {
    (void)state;
    for (int a = GT_OK; a <= GT_ERROR_FILE + 1; a++) {
        for (int b = GT_OK; b < a; b++) {
            assert_string_not_equal(gt_status_text((gt_status)a), gt_status_text((gt_status)b));
        }
    }
}

static void the_vector_path_has_a_known_name(void **state) {
    (void)state;
    char name[32];
    snprintf(name, sizeof name, " %s ", gt_simd_path());
    assert_contains(" portable sse2 avx2 avx512 neon ", name);
}

static void destroy_accepts_null_and_descs_may_be_null(void **state) {
    (void)state;
    gt_name_pool_destroy(NULL);
    gt_registry_destroy(NULL);
    gt_query_destroy(NULL);
    gt_query_builder_destroy(NULL);
    gt_world_destroy(NULL);

    gt_registry *registry = gt_registry_create(NULL, NULL);
    assert_non_null(registry);
    const gt_allocator *allocator = gt_registry_allocator(registry);
    void *block = allocator->allocate(10, allocator->user);
    assert_non_null(block);
    allocator->deallocate(block, 10, allocator->user);
    gt_registry_destroy(registry);
}

static void a_desc_without_its_size_is_refused(void **state) {
    scene *s = *state;
    gt_parse_desc parse = {0};
    gt_tag parsed = tag(s, "A");
    assert_null(gt_name_pool_create(&(gt_name_pool_desc){0}, &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "gt_name_pool_desc");
    assert_null(gt_registry_create(&(gt_registry_desc){0}, &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "gt_registry_desc");
    assert_null(gt_world_create(s->registry, &(gt_world_desc){0}, &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "gt_world_desc");
    assert_null(gt_query_parse_with(s->registry, "A", 1, &parse, &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "gt_parse_desc");
    assert_int_equal(gt_registry_declare(s->registry, &(gt_declare_desc){0}, NULL),
                     GT_ERROR_ARGUMENT);
    assert_int_equal(gt_tag_parse_with(s->registry, &parsed, "A", 1, &parse, NULL),
                     GT_ERROR_ARGUMENT);
    assert_int_equal(gt_container_parse_with(s->registry, set(s, ""), "A", 1, &parse, NULL),
                     GT_ERROR_ARGUMENT);
}

static void a_desc_from_another_release_is_refused(void **state) {
    scene *s = *state;
    struct {
        gt_world_desc known;
        size_t later;
    } desc = {{.user = s}, 0};
    const size_t sizes[] = {offsetof(gt_world_desc, user), sizeof desc};
    for (size_t i = 0; i < TEST_COUNT(sizes); i++) {
        desc.known.size = sizes[i];
        assert_null(gt_world_create(s->registry, &desc.known, &s->error));
        assert_error(&s->error, GT_ERROR_ARGUMENT, "the header and the library differ");
    }
}

static void half_an_allocator_is_refused_and_not_released(void **state) {
    scene *s = *state;
    test_heap heap = {0};
    gt_allocator half = test_heap_allocator(&heap);
    half.deallocate = NULL;
    assert_null(gt_registry_create(&GT_DESC(gt_registry_desc, .allocator = half), &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "deallocate");
    assert_null(gt_name_pool_create(&GT_DESC(gt_name_pool_desc, .allocator = half), &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "deallocate");
    assert_int_equal(heap.calls + heap.releases, 0);
}

static void success_leaves_the_error_untouched(void **state) {
    scene *s = *state;
    memset(&s->error, 0x5A, sizeof s->error);
    gt_error before = s->error;
    gt_tag parsed = tag(s, "A.B");
    assert_ok(gt_tag_parse(s->registry, &parsed, "A", &s->error));
    assert_ok(gt_container_parse(s->registry, set(s, "C"), "A, C", &s->error));
    keep(s, gt_query_parse(s->registry, "A && !C", &s->error));
    assert_int_equal(gt_world_spawn(s->world, &s->error), 0);
    assert_memory_equal(&s->error, &before, sizeof before);
}

typedef size_t write_fn(scene *s, char *out, size_t capacity);

static size_t write_repair(scene *s, char *out, size_t capacity) {
    return gt_tag_repair_name(gt_tag_name(s->registry, gt_container_at(s->containers, 0)), NULL,
                              out, capacity);
}

static size_t write_tag(scene *s, char *out, size_t capacity) {
    return gt_tag_to_unreal(s->registry, gt_container_at(s->containers, 0), out, capacity);
}

static size_t write_container(scene *s, char *out, size_t capacity) {
    return gt_container_to_text(s->registry, s->containers, out, capacity);
}

static size_t write_unreal_container(scene *s, char *out, size_t capacity) {
    return gt_container_to_unreal(s->registry, s->containers, out, capacity);
}

static size_t write_query(scene *s, char *out, size_t capacity) {
    return gt_query_to_text(s->queries[0], out, capacity);
}

static size_t write_explanation(scene *s, char *out, size_t capacity) {
    return gt_query_explain_text(s->queries[0], s->containers, out, capacity);
}

static void expect_cuts_between_characters(scene *s, write_fn *write) {
    char whole[512];
    size_t length = write(s, whole, sizeof whole);
    assert_int_equal(strlen(whole), length);
    assert_int_equal(write(s, NULL, 0), length);
    for (size_t capacity = 1; capacity <= length + 1; capacity++) {
        char part[sizeof whole];
        memset(part, '#', sizeof part);
        assert_int_equal(write(s, part, capacity), length);
        size_t fits = capacity - 1;
        while (((unsigned char)whole[fits] & 0xC0) == 0x80) {
            fits--;
        }
        assert_int_equal(part[capacity], '#');
        assert_int_equal(part[fits], '\0');
        assert_memory_equal(part, whole, fits);
    }
}

static void text_is_cut_between_characters_at_every_capacity(void **state) {
    scene *s = *state;
    write_fn *const writers[] = {write_repair,           write_tag,   write_container,
                                 write_unreal_container, write_query, write_explanation};
    set(s, "É.火🔥, B");
    query(s, "É.火🔥 && !B");
    for (size_t i = 0; i < TEST_COUNT(writers); i++) {
        expect_cuts_between_characters(s, writers[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_matches_the_header),
        cmocka_unit_test(every_status_has_its_own_text),
        cmocka_unit_test(the_vector_path_has_a_known_name),
        cmocka_unit_test(destroy_accepts_null_and_descs_may_be_null),
        SCENE_TEST(a_desc_without_its_size_is_refused),
        SCENE_TEST(a_desc_from_another_release_is_refused),
        SCENE_TEST(half_an_allocator_is_refused_and_not_released),
        SCENE_TEST(success_leaves_the_error_untouched),
        SCENE_TEST(text_is_cut_between_characters_at_every_capacity),
    };
    return TEST_RUN(tests, NULL, NULL);
}
