#include "literals.hpp"
#include "support/test.h"

#include <string>

using tags::BarTag;
namespace Bar = tags::Bar;

BarTag extension_tag() noexcept;

static_assert(sizeof(BarTag) == sizeof(gt_tag) && std::is_trivially_copyable_v<BarTag>);
static_assert(Bar::Alpha::One::get().matches(Bar::get()));
static_assert(!Bar::Alpha::get().matches(Bar::Alpha::Alpha::get()));

// The other file's initialisers may not have run yet.
static const bool was_valid_early = static_cast<bool>(extension_tag());

static gt_registry *registry() {
    return gt_default_registry(nullptr);
}

static const char *name(gt_tag tag) {
    return gt_tag_name(registry(), tag);
}

static gt_tag request(const char *text) {
    return gt_tag_request(registry(), text, nullptr);
}

template <class Tags>
static void assert_lists(const Tags &list, const char *expected) {
    std::string text;
    size_t count = 0;
    for (BarTag tag : list) {
        text += (count++ > 0 ? " " : "") + std::string(name(tag));
    }
    assert_string_equal(text.c_str(), expected);
    assert_int_equal(list.size(), count);
    assert_int_equal(list.empty(), count == 0);
}

static void add_root(const char *filter, const char *root) {
    const gt_category category = {filter, root};
    auto desc = GT_DESC(gt_declare_desc);
    desc.categories = &category;
    desc.category_count = 1;
    assert_ok(gt_registry_declare(registry(), &desc, nullptr));
}

static int start_afresh(void ** /*state*/) {
    gt_default_registry_shut_down();
    return 0;
}

static void a_literal_is_named_by_its_path(void ** /*state*/) {
    assert_true(was_valid_early);
    assert_string_equal(name(Bar::get()), "Bar");
    assert_string_equal(name(Bar::Alpha::One::get()), "Bar.Alpha.One");
    assert_string_equal(name(Bar::Alpha::Alpha::get()), "Bar.Alpha.Alpha");
    assert_string_equal(name(extension_tag()), "Bar.Alpha.Three");
    assert_true(Bar::Beta::get() == request("Bar.Beta"));
    assert_true(Bar::Beta::get() != Bar::Gamma::get());
}

static void a_tree_is_declared_once_without_being_used(void ** /*state*/) {
    for (const char *text : {"Bar", "Bar.Unused", "Bar.Alpha.Three", "Data.Row 1.Extra"}) {
        assert_int_equal(gt_tag_declarations(registry(), gt_tag_find(registry(), text), nullptr, 0),
                         1);
    }
    gt_declaration declaration;
    assert_int_equal(gt_tag_declarations(registry(), Bar::Beta::get(), &declaration, 1), 1);
    assert_int_equal(declaration.flags, GT_DECLARED_IN_CODE | GT_DECLARED_ALLOWS_CHILDREN);
    assert_string_equal(declaration.comment, "Second");
    assert_contains(declaration.file, "literals.hpp");
}

static void a_tag_from_data_is_looked_up_but_not_declared(void ** /*state*/) {
    tags::DataTag row = tags::Data::Row_1::get();
    assert_string_equal(name(row), "Data.Row 1");
    assert_false(gt_tag_is_explicit(registry(), row));
    assert_true(tags::DataTag::try_convert(row) == row);
}

static void a_literal_resolves_in_another_registry(void ** /*state*/) {
    gt_registry *other = gt_registry_create(nullptr, nullptr);
    gt_tag found = gt_native_resolve(other, Bar::Alpha::One::get().native(), nullptr);
    assert_string_equal(gt_tag_name(other, found), "Bar.Alpha.One");
    gt_registry_destroy(other);
}

static void converting_gives_none_outside_the_roots(void ** /*state*/) {
    assert_string_equal(name(BarTag::try_convert(request("Bar.Beta.New"))), "Bar.Beta.New");
    assert_true(BarTag::try_convert(Bar::Alpha::get()) == Bar::Alpha::get());
    assert_true(BarTag::try_convert(Bar::get()) == BarTag());
    assert_true(!BarTag::try_convert(Bar::Gamma::get()));
    assert_true(!BarTag::try_convert(gt_tag{}));
}

static void configuration_adds_to_the_roots_from_code(void ** /*state*/) {
    assert_true(!tags::RootlessTag::try_convert(Bar::Gamma::get()));
    add_root("TypedTag{Rootless}", "Bar");
    add_root("TypedTag{BarTag}", "Bar.Gamma");
    assert_true(tags::RootlessTag::try_convert(Bar::Gamma::get()) == Bar::Gamma::get());
    assert_true(BarTag::try_convert(Bar::Gamma::get()) == Bar::Gamma::get());
    gt_container roots{};
    assert_ok(gt_container_parse_filter(registry(), &roots, "TypedTag{BarTag}", nullptr));
    gt_container expected{};
    assert_ok(gt_container_parse(registry(), &expected, "Bar.Alpha, Bar.Beta, Bar.Gamma", nullptr));
    assert_true(gt_container_equals(&roots, &expected));
}

static void a_view_follows_its_container_and_the_configuration(void ** /*state*/) {
    gt_container mixed{};
    const BarTag::View view(mixed);
    assert_lists(view, "");
    assert_ok(gt_container_parse(registry(), &mixed, "Bar.Gamma, Bar.Alpha.One, Data", nullptr));
    assert_lists(view, "Bar.Alpha.One");
    assert_true(view.has(Bar::Alpha::get()));
    assert_false(view.has_exact(Bar::Alpha::get()));
    add_root("TypedTag{BarTag}", "Data");
    assert_lists(view, "Bar.Alpha.One Data");
    assert_lists(BarTag::Container::create_filtered(tags::DataTag::View(&mixed)), "Data");
}

static void a_container_holds_only_its_own(void ** /*state*/) {
    gt_container mixed{};
    assert_ok(gt_container_parse(registry(), &mixed, "Bar.Beta, Data, Bar.Alpha.One", nullptr));
    gt_status status = GT_ERROR_REFUSED;
    auto owned = BarTag::Container::create_filtered(mixed, &status);
    assert_ok(status);
    assert_lists(owned, "Bar.Beta Bar.Alpha.One");
    assert_int_equal(owned.add(BarTag::try_convert(Bar::Gamma::get())), GT_ERROR_ARGUMENT);
    assert_true(owned.remove(Bar::Beta::get()));
    assert_true(owned.has(Bar::Alpha::get()) && !owned.has_exact(Bar::Alpha::get()));
    assert_true(gt_container_has_all(&mixed, owned));
    owned.clear();
    assert_lists(owned, "");
}

static void a_large_container_moves_and_copies(void ** /*state*/) {
    const size_t count = GT_CONTAINER_INLINE_TAGS + 10;
    BarTag::Container first;
    for (size_t i = 0; i < count; i++) {
        std::string text = "Bar.Beta.N" + std::to_string(i);
        assert_ok(first.add(BarTag::try_convert(request(text.c_str()))));
    }
    auto copy = BarTag::Container::create_filtered(first);
    assert_true(gt_container_equals(copy, first));
    assert_true(copy.remove(*copy.begin()));
    copy = std::move(first);
    const BarTag::Container last(std::move(copy));
    assert_int_equal(last.size(), count);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start_afresh, start_afresh)

int main() {
    const CMUnitTest tests[] = {
        TEST(a_literal_is_named_by_its_path),
        TEST(a_tree_is_declared_once_without_being_used),
        TEST(a_tag_from_data_is_looked_up_but_not_declared),
        TEST(a_literal_resolves_in_another_registry),
        TEST(converting_gives_none_outside_the_roots),
        TEST(configuration_adds_to_the_roots_from_code),
        TEST(a_view_follows_its_container_and_the_configuration),
        TEST(a_container_holds_only_its_own),
        TEST(a_large_container_moves_and_copies),
    };
    return TEST_RUN(tests, nullptr, nullptr);
}
