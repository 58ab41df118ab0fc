/* What the tests of the C++ layer share. */
#ifndef TEST_CPP_CHECK_HPP
#define TEST_CPP_CHECK_HPP

#include <gametags/gametags.hpp>

#include "support/test.h"

#define CHECK(...) assert_true(static_cast<bool>(__VA_ARGS__))

template <class T>
T must(gt::Result<T> result) {
    assert_string_equal(result.message(), "");
    return *std::move(result);
}

struct Fixture {
    Fixture() {
        CHECK(registry.declare({"A.One", "B", "C"}));
    }

    gt::Registry registry = must(gt::Registry::create());
    gt::Tag a = must(registry.request("A"));
    gt::Tag a1 = must(registry.request("A.One"));
    gt::Tag b = must(registry.request("B"));
    gt::Tag c = must(registry.request("C"));
    gt::World world = must(gt::World::create(registry));
};

inline gt::BoundContainer tags_of(const Fixture &f, std::string_view text) {
    gt::BoundContainer tags(f.registry);
    CHECK(tags.parse(text));
    return tags;
}

int run_world_tests();
int run_effect_tests();
gt_payload_type private_type_of_effect_tests();

#endif
