#include "support/allocator.h"
#include "support/test.h"
#include "tags.h"

gt_status archived_register(gt_error *error);

GT_DEFINE_TAG_STATIC(TAG_Bad, "Status..Bad");
GT_DATA_TAG(TAG_Data, , "Data");
GT_DATA_TAG(TAG_Data_Row, TAG_Data, "Data.Row 1");
GT_CHILD_TAGS(TAG_Data, (Extra, "", 0));

static gt_registry *registry(void) {
    return gt_default_registry(NULL);
}

static int tear_down(void **state) {
    (void)state;
    gt_default_registry_shut_down();
    return 0;
}

static void assert_holds(const gt_container *container, const char *expected) {
    char text[128];
    gt_container_to_text(registry(), container, text, sizeof text);
    assert_string_equal(text, expected);
}

static void native_tags_count_as_declared_without_being_used(void **state) {
    (void)state;
    gt_net_table *table = gt_net_table_create(registry(), NULL, NULL);
    static const char *const names[] = {"Status.NeverUsed", "Bar.Alpha.Three", "Bar.Gamma",
                                        "Data.Extra", "Module.Archived"};
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        assert_true(gt_net_table_index(table, gt_tag_find(registry(), names[i])) <
                    gt_net_table_count(table));
    }
    gt_net_table_destroy(table);
    assert_ok(archived_register(NULL));
    assert_string_equal(gt_tag_comment(registry(), GT_TAG(TAG_Stunned)), "Cannot act");
}

static void a_tree_in_a_header_is_declared_once_with_its_flags(void **state) {
    (void)state;
    gt_declaration declaration;
    assert_int_equal(gt_tag_declarations(registry(), GT_TAG(TAG_Bar_Beta), &declaration, 1), 1);
    assert_int_equal(declaration.flags, GT_DECLARED_IN_CODE | GT_DECLARED_ALLOWS_CHILDREN);
    assert_string_equal(declaration.comment, "Second");
    assert_contains(declaration.file, "tags.h");
}

static void a_tag_from_data_is_looked_up_but_not_declared(void **state) {
    (void)state;
    assert_false(gt_tag_is_valid(gt_tag_find(registry(), "Data.Row 1")));
    assert_string_equal(gt_tag_name(registry(), GT_TAG(TAG_Data_Row)), "Data.Row 1");
    assert_false(gt_tag_is_explicit(registry(), GT_TAG(TAG_Data_Row)));
}

static void an_invalid_name_is_none_and_says_why(void **state) {
    (void)state;
    gt_error error;
    assert_false(gt_tag_is_valid(GT_TAG(TAG_Bad)));
    assert_false(gt_tag_is_valid(gt_native_get(GT_NATIVE(TAG_Bad), &error)));
    assert_error(&error, GT_ERROR_INVALID_NAME, "empty segment");
    assert_contains(error.message, "native.c:");
}

static void tags_resolve_again_in_the_hosts_registry(void **state) {
    (void)state;
    uint32_t before = GT_TAG(TAG_Stunned).id;
    gt_registry *own = gt_registry_create(NULL, NULL);
    gt_tag_request(own, "Takes.The.First.Ids", NULL);
    assert_string_equal(
        gt_tag_name(own, gt_native_resolve(own, GT_NATIVE(TAG_Bar_Alpha_Two), NULL)),
        "Bar.Alpha.Two");
    assert_int_equal(gt_default_registry_set(own, NULL), GT_ERROR_REFUSED);
    gt_default_registry_shut_down();
    gt_registry_seal(own);
    assert_ok(gt_default_registry_set(own, NULL));
    assert_ptr_equal(registry(), own);
    assert_int_not_equal(GT_TAG(TAG_Stunned).id, before);
    assert_string_equal(gt_tag_name(own, GT_TAG(TAG_Stunned)), "Status.Stunned");
    gt_default_registry_shut_down();
    gt_registry_destroy(own);
}

static void running_out_of_memory_leaves_no_default_registry(void **state) {
    (void)state;
    gt_status status = GT_ERROR_MEMORY;
    for (size_t n = 1; status != GT_OK; n++) {
        test_heap heap = {0};
        gt_registry *own = gt_registry_create(
            &GT_DESC(gt_registry_desc, .allocator = test_heap_allocator(&heap)), NULL);
        test_heap_fail_at(&heap, n);
        status = gt_default_registry_set(own, NULL);
        assert_int_equal(status, heap.refusals > 0 ? GT_ERROR_MEMORY : GT_OK);
        test_heap_stop_failing(&heap);
        assert_ok(gt_default_registry_set(own, NULL));
        assert_int_equal(gt_tag_declarations(own, GT_TAG(TAG_Bar), NULL, 0), 1);
        size_t calls = heap.calls;
        assert_true(gt_tag_is_valid(GT_TAG(TAG_Bar)));
        assert_int_equal(heap.calls, calls);
        gt_default_registry_shut_down();
        gt_registry_destroy(own);
        assert_int_equal(heap.blocks, 0);
    }
}

static void a_type_takes_what_lies_under_its_roots(void **state) {
    (void)state;
    assert_int_equal(GT_TAG_AS(BarTag, TAG_Bar_Alpha_One).tag.id, GT_TAG(TAG_Bar_Alpha_One).id);
    assert_int_equal(GT_TAG_AS(BarTag, TAG_Bar_Beta).tag.id, GT_TAG(TAG_Bar_Beta).id);
    assert_true(
        gt_tag_is_valid(BarTag_try(gt_tag_request(registry(), "Bar.Beta.FromContent", NULL)).tag));
    assert_false(gt_tag_is_valid(BarTag_try(GT_TAG(TAG_Bar)).tag));
    assert_false(gt_tag_is_valid(BarTag_try(GT_TAG(TAG_Bar_Gamma)).tag));
    assert_false(gt_tag_is_valid(BarTag_try(GT_TAG_NONE).tag));
}

static void configuration_adds_roots(void **state) {
    (void)state;
    const gt_category more = {"TypedTag{BarTag}", "Status"};
    assert_false(gt_tag_is_of_type(registry(), GT_TAG(TAG_Stunned), "BarTag"));
    assert_ok(gt_registry_declare(
        registry(), &GT_DESC(gt_declare_desc, .categories = &more, .category_count = 1), NULL));
    assert_true(gt_tag_is_of_type(registry(), GT_TAG(TAG_Stunned), "BarTag"));
    assert_true(gt_tag_is_valid(BarTag_try(GT_TAG(TAG_Stunned)).tag));
    gt_container roots = {0};
    assert_ok(gt_container_parse_filter(registry(), &roots, "TypedTag{BarTag}, Data", NULL));
    assert_int_equal(gt_container_count(&roots), 4);
    gt_error error;
    assert_int_not_equal(
        gt_container_parse_filter(registry(), &roots, "Data,TypedTag{BraTag}", &error), GT_OK);
    assert_error_at(&error, GT_ERROR_UNKNOWN_NAME, 1, 6, "did you mean \"BarTag\"");
}

static void typed_containers_hold_only_their_own(void **state) {
    (void)state;
    gt_container mixed = {0};
    assert_ok(
        gt_container_parse(registry(), &mixed, "Bar.Beta, Status.Stunned, Bar.Alpha.One", NULL));
    BarTag seen[2];
    assert_int_equal(BarTag_view(&mixed, seen, 2), 2);
    assert_int_equal(seen[1].tag.id, GT_TAG(TAG_Bar_Alpha_One).id);

    BarTag_container owned = {0};
    assert_ok(BarTag_container_set_filtered(&owned, &mixed));
    assert_ok(BarTag_container_add(&owned, GT_TAG_AS(BarTag, TAG_Bar_Alpha_Two)));
    assert_holds(&owned.tags, "Bar.Beta, Bar.Alpha.One, Bar.Alpha.Two");
    assert_int_equal(BarTag_container_at(&owned, 0).tag.id, GT_TAG(TAG_Bar_Beta).id);

    gt_typed_container chosen;
    assert_int_equal(gt_typed_container_init(registry(), &chosen, "Nothing", NULL),
                     GT_ERROR_UNKNOWN_NAME);
    assert_ok(gt_typed_container_init(registry(), &chosen, "BarTag", NULL));
    assert_ok(gt_typed_container_set_filtered(registry(), &chosen, &mixed));
    assert_int_equal(gt_typed_container_add(registry(), &chosen, GT_TAG(TAG_Stunned)),
                     GT_ERROR_REFUSED);
    assert_ok(gt_typed_container_add(registry(), &chosen, GT_TAG(TAG_Bar_Alpha)));
    assert_holds(&chosen.tags, "Bar.Beta, Bar.Alpha.One, Bar.Alpha");
}

#define TEST(name) cmocka_unit_test_teardown(name, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(native_tags_count_as_declared_without_being_used),
        TEST(a_tree_in_a_header_is_declared_once_with_its_flags),
        TEST(a_tag_from_data_is_looked_up_but_not_declared),
        TEST(an_invalid_name_is_none_and_says_why),
        TEST(tags_resolve_again_in_the_hosts_registry),
        TEST(running_out_of_memory_leaves_no_default_registry),
        TEST(a_type_takes_what_lies_under_its_roots),
        TEST(configuration_adds_roots),
        TEST(typed_containers_hold_only_their_own),
    };
    return TEST_RUN(tests, NULL, NULL);
}
