/* The C API as a C++17 program uses it. */
#include "support/test.h"

#include <type_traits>

static_assert(std::is_trivially_copyable_v<gt_container>);
static_assert(GT_DESC(gt_world_desc).size == sizeof(gt_world_desc));
static_assert(GT_DESC(gt_world_desc).user == nullptr);

static void descs_and_handles_work_from_cplusplus(void ** /*state*/) {
    auto desc = GT_DESC(gt_registry_desc);
    desc.invalid_characters = "#";
    gt_registry *registry = gt_registry_create(&desc, nullptr);
    assert_string_equal(gt_registry_invalid_characters(registry), "#");

    gt_container held{};
    assert_ok(gt_container_add(registry, &held, gt_tag_request(registry, "A.B", nullptr)));
    assert_false(gt_container_has(&held, GT_TAG_NONE));
    assert_false(gt_name_is_valid(gt_name{}));

    gt_world *world = gt_world_create(registry, nullptr, nullptr);
    gt_query *query = gt_query_parse(registry, "A", nullptr);
    assert_ok(gt_world_set_tags(world, 1, &held));
    assert_int_equal(gt_world_select_count(world, query), 1);

    gt_query_destroy(query);
    gt_world_destroy(world);
    gt_container_free(registry, &held);
    gt_registry_destroy(registry);
}

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(descs_and_handles_work_from_cplusplus)};
    return TEST_RUN(tests, nullptr, nullptr);
}
