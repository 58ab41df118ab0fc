// A static initialiser that uses a tag from another file. This is linked both before and after it.
#include "support/test.h"
#include "tags.h"

#include <gametags/typed.hpp>

// NOLINTNEXTLINE(cert-err58-cpp): C functions do not throw
static const gt_tag early = GT_TAG(TAG_Stunned);

// NOLINTNEXTLINE(cert-err58-cpp)
static const gt_tag found = gt_tag_find(gt_default_registry(nullptr), "Status.NeverUsed");
// NOLINTNEXTLINE(cert-err58-cpp)
static const gt_tag found_literal = gt_tag_find(gt_default_registry(nullptr), "Late.Literal");

// clang-format off
GT_LITERAL_ROOT(Late, "", 0)
    GT_LITERAL(Literal, "", 0)
GT_LITERAL_END()
// clang-format on

static void a_static_initialiser_finds_native_tags_by_name(void ** /*state*/) {
    assert_string_equal(gt_tag_name(gt_default_registry(nullptr), found), "Status.NeverUsed");
    assert_true(found_literal == Late::Literal::get());
}

namespace game {
GT_DEFINE_TAG_STATIC(TAG_First, "Game.First");
GT_DEFINE_TAG(TAG_Second, "Game.Second");
GT_CHILD_TAGS(TAG_Bar, (Delta, "", GT_DECLARED_ALLOWS_CHILDREN));

static void the_macros_work_in_a_namespace(void ** /*state*/) {
    const gt_registry *registry = gt_default_registry(nullptr);
    assert_string_equal(gt_tag_name(registry, GT_TAG(TAG_First)), "Game.First");
    assert_string_equal(gt_tag_name(registry, GT_TAG(TAG_Second)), "Game.Second");
    assert_string_equal(gt_tag_name(registry, GT_TAG(TAG_Bar_Delta)), "Bar.Delta");
}
} // namespace game

static void a_static_initialiser_gets_the_same_valid_tag(void ** /*state*/) {
    const gt_registry *registry = gt_default_registry(nullptr);
    assert_string_equal(gt_tag_name(registry, early), "Status.Stunned");
    assert_int_equal(early.id, GT_TAG(TAG_Stunned).id);
    assert_true(gt_tag_is_explicit(registry, gt_tag_find(registry, "Status.NeverUsed")));
    assert_true(gt_tag_matches(registry, GT_TAG(TAG_Bar_Alpha_One), GT_TAG(TAG_Bar)));
}

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(a_static_initialiser_gets_the_same_valid_tag),
                                cmocka_unit_test(a_static_initialiser_finds_native_tags_by_name),
                                cmocka_unit_test(game::the_macros_work_in_a_namespace)};
    return TEST_RUN(tests, nullptr, nullptr);
}
