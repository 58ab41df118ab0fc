#include "check.hpp"

using namespace std::chrono_literals;

namespace {

struct Private {
    int value;
};

/* Ends its effect after some ticks. */
struct Fuse {
    struct State {
        int ticks;
    };

    Fuse(gt::Setup setup, gt::ValueRef settings, std::string *out)
        : log(out), ticks(setup.number(settings.at("ticks"))),
          labels(setup.tags(settings.at("tags"))) {
        setup.object(settings, "ticks tags");
        setup.needs_duration(settings);
        setup.label(labels);
        setup.grant(labels);
        if (ticks < 1) {
            setup.fail_at(settings, "a fuse needs a tick");
        }
    }
    void executed(gt::HookWith<State> hook) const {
        *log += "tick ";
        if (static_cast<float>(++hook.state().ticks) >= ticks) {
            hook.explain("burnt");
            hook.remove();
        }
    }
    void removed(gt::Hook /*hook*/) const {
        *log += "gone";
    }
    bool blocks_ability(gt::Hook /*hook*/, gt::ContainerView ability) const {
        return ability.has_any(labels);
    }

    std::string *log;
    float ticks;
    const gt_container *labels;
};

/* Has every other kind of setting. */
struct Gate {
    Gate(gt::Setup setup, gt::ValueRef s)
        : query(setup.query(s.at("while"))), asks(setup.predicates(s.at("ask"))),
          power(setup.magnitude(s.at("power"))), then(setup.effects(s.at("then"))),
          match(setup.effect_match(s.at("ends"))) {
        setup.watch(query);
        CHECK(setup.boolean(s.at("flag")) && setup.choice(s.at("way"), "up down") == 1 &&
              setup.attribute(s.at("of")) && s.items().size() == 8);
    }
    bool can_apply(gt::Hook hook) const {
        return hook.ask(asks) && hook.magnitude(power) > 1;
    }
    void applied(gt::Hook hook) const {
        hook.remove_matching(match);
        hook.apply(then);
    }
    void watched(gt::Hook hook) const {
        hook.set_on(hook.world().matches(hook->target, query));
    }
    bool blocks_effect(gt::Hook hook, gt::Effect incoming) const {
        return hook.matches(match, incoming);
    }

    gt::QueryRef query;
    const gt_predicate_list *asks;
    const gt_magnitude *power;
    const gt_effect_list *then;
    const gt_effect_match *match;
};

void classes_work_as_components(void ** /*state*/) {
    Fixture f;
    std::string log;
    gt::EffectLibrary library = must(gt::EffectLibrary::create(f.registry));
    CHECK(library.add_component<Fuse>("fuse", &log) && library.add_component<Gate>("gate") &&
          !library.add_component<Gate>("gate"));
    CHECK(library.add_predicate("first", [](gt::Hook hook) { return hook->target == 0; }));
    CHECK(library.add_magnitude("level", [](gt::Hook hook) { return hook->level; }));
    gt::Value hurt = gt::list({gt::object({{"attribute", "Health"}, {"magnitude", -10}})});
    gt::Value fuse = gt::object({{"fuse", gt::object({{"ticks", 3}, {"tags", "B"}})}});
    gt::Value gate = gt::object({{"while", "!C"},
                                 {"ask", "first"},
                                 {"power", gt::object({{"custom", "level"}})},
                                 {"then", "Hit"},
                                 {"ends", gt::object({{"effect", "Burn"}})},
                                 {"flag", true},
                                 {"way", "down"},
                                 {"of", "Health"}});
    gt::Value definitions = gt::object(
        {{"Hit", gt::object({{"modifiers", hurt}})},
         {"Burn",
          gt::object(
              {{"duration", 10s}, {"period", 1s}, {"modifiers", hurt}, {"components", fuse}})},
         {"Ward",
          gt::object({{"duration", gt::never}, {"components", gt::object({{"gate", gate}})}})}});
    auto defined = library.define(
        gt::object({{"attributes", gt::object({{"Health", gt::object({{"base", 100}})}})},
                    {"effects", definitions}}));
    assert_string_equal(defined.message(), "");
    gt::Attribute health = must(library.attribute("Health"));
    gt::Effect burn = must(library.effect("Burn"));
    gt::Effect ward = must(library.effect("Ward"));
    CHECK(library.attribute_count() == 1 && library.effect_count() == 3 &&
          library.registry() == f.registry);
    CHECK(library.duration(burn) == 10s && library.period(burn) == 1s &&
          library.asset_tags(burn).has(f.b) && library.target_tags(burn).has(f.b));
    CHECK(std::string(library.name(burn)) + library.name(health) == "BurnHealth");

    gt::World world = must(gt::World::create(f.registry));
    gt::Effects effects(world);
    int heard = 0;
    CHECK(effects.enable(library, 7) && effects.library() == library);
    float first = effects.random();
    effects.seed(7);
    CHECK(effects.random() == first);
    CHECK(effects.listen(0, [&](const gt_effect_event &) { heard++; }, {GT_EFFECT_REMOVED}));
    CHECK(effects.apply(0, burn) && effects.stacks(0, burn) == 1 &&
          effects.is_ability_blocked(0, tags_of(f, "B")));
    CHECK(effects.granters(0, f.b).at(0) == effects.on(0).at(0).active);
    assert_contains(effects.explain(0, f.b).c_str(), "Burn");
    assert_contains(effects.explain(0, health).c_str(), "Health");
    CHECK(effects.advance(5s) && effects.time() == 5s && heard == 1 &&
          effects.value(0, health) == 70);
    assert_string_equal(log.c_str(), "tick tick tick gone");

    gt_application result{};
    CHECK(effects.apply(0, ward, 0, gt::at_level(1), &result) &&
          result.outcome == GT_REFUSED_COMPONENT);
    CHECK(effects.set_base(0, health, 50) && effects.apply(0, ward, 0, gt::at_level(2), &result) &&
          effects.base(0, health) == 40);
    gt::ActiveEffect active = result.active;
    CHECK(effects.apply(0, burn, 0, gt::at_level(1), &result) &&
          result.outcome == GT_REFUSED_IMMUNE);
    CHECK(world.add(0, f.c) && !effects.info(active).value_or(gt_effect_info{}).is_on);
    assert_contains(effects.explain(active).c_str(), "off");
    CHECK(effects.remove(active) && !effects.info(active));
    CHECK(effects.apply(1, burn) && effects.dispel(1, burn) && effects.on(1).empty());
}

void a_cue_from_c_reaches_a_typed_handler(void ** /*state*/) {
    Fixture f;
    gt::EffectLibrary library = must(gt::EffectLibrary::create(f.registry));
    CHECK(library.define(gt::object(
        {{"effects",
          gt::object({{"Flash", gt::object({{"components", gt::object({{"cues", "A"}})}})}})}})));
    gt::World world = must(gt::World::create(f.registry));
    gt::Effects effects(world);
    gt::Entity target = 0;
    CHECK(effects.enable(library) &&
          world.subscribe<gt_cue>(f.a, [&](const gt_cue &cue) { target = cue.target; }));
    CHECK(effects.apply(4, must(library.effect("Flash"))) && target == 4);
    CHECK(must(gt::parse_time("1.5s")) == 1500ms && !gt::parse_time("soon"));
}

} // namespace

gt_payload_type private_type_of_effect_tests() {
    return gt::payload_type<Private>();
}

int run_effect_tests() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(classes_work_as_components),
        cmocka_unit_test(a_cue_from_c_reaches_a_typed_handler),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
