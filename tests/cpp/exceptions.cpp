#include "check.hpp"

namespace {

int caught = 0;

struct Broken {
    Broken(gt::Setup /*setup*/, gt::ValueRef /*settings*/) {
        throw std::exception();
    }
};

void an_exception_stops_at_its_callback(void ** /*state*/) {
    Fixture f;
    gt::set_exception_handler([] { caught += std::current_exception() ? 1 : 0; });
    bool heard = false;
    CHECK(f.world.listen(0, f.a, [](const gt_tag_event &) { throw std::exception(); }));
    CHECK(f.world.listen(0, f.a, [&](const gt_tag_event &) { heard = true; }));
    CHECK(f.world.add(0, f.a) && heard && caught == 1);
    CHECK(f.world.subscribe(f.a, [](const gt_message &) { throw std::exception(); }));
    CHECK(f.world.broadcast(f.a) && caught == 2);

    auto resolve = [](std::string_view) -> gt::Result<gt::Tag> {
        throw std::exception();
    };
    CHECK(!f.registry.parse("A", gt::resolve_with(resolve)) && caught == 3);

    gt::EffectLibrary library = must(gt::EffectLibrary::create(f.registry));
    gt::Value effect = gt::object({{"components", gt::object({{"broken", 1}})}});
    CHECK(library.add_component<Broken>("broken"));
    auto defined = library.define(gt::object({{"effects", gt::object({{"E", effect}})}}));
    assert_contains(defined.message(), "threw");
    CHECK(caught == 4 && library.effect_count() == 0);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(an_exception_stops_at_its_callback)};
    return TEST_RUN(tests, nullptr, nullptr);
}
