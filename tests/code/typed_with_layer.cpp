// Literals and typed tags, together with the rest of the C++ layer.
#include <gametags/gametags.hpp>

#include <unordered_set>

#include "literals.hpp"
#include "support/test.h"

using tags::BarTag;
namespace Bar = tags::Bar;

static void every_kind_of_tag_hashes_alike(void ** /*state*/) {
    auto literal = Bar::Beta::get();
    const size_t plain = std::hash<gt::Tag>()(literal);
    assert_int_equal(std::hash<decltype(literal)>()(literal), plain);
    assert_int_equal(std::hash<BarTag>()(literal), plain);
    const std::unordered_set<BarTag> set = {literal, Bar::Alpha::get(), literal};
    assert_int_equal(set.size(), 2);
}

static void typed_containers_compare_by_their_tags(void ** /*state*/) {
    gt::Container plain;
    assert_true(static_cast<bool>(plain.add(Bar::Beta::get())));
    auto first = BarTag::Container::create_filtered(plain);
    auto second = BarTag::Container::create_filtered(plain);
    assert_true(first == second && first == plain && plain == first);
    assert_false(first != second);
    second.clear();
    assert_true(first != second && second != plain && plain != second);
    assert_false(first == second);
}

static void a_view_looks_straight_at_an_entity(void ** /*state*/) {
    gt::World world = *gt::World::create(gt::default_registry());
    assert_true(world.add(1, Bar::Gamma::get()) && world.add(1, Bar::Beta::get()));
    const BarTag::View view(world.tags(1));
    assert_int_equal(view.size(), 1);
    assert_true(*view.begin() == Bar::Beta::get());
}

static int shut_down(void ** /*state*/) {
    gt_default_registry_shut_down();
    return 0;
}

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_tag_hashes_alike),
        cmocka_unit_test(typed_containers_compare_by_their_tags),
        cmocka_unit_test(a_view_looks_straight_at_an_entity),
    };
    return TEST_RUN(tests, nullptr, shut_down);
}
