/* Wrong definitions, and new definitions for running effects. */
#include "fight.h"

#define X(body) "{effects: {Good: {}, Old: {duration: 2s}, X: {" body "}}}"
#define TIMED(body) X("duration: 1s, " body)
#define MAGNITUDE(body) X("modifiers: [{attribute: Speed, magnitude: " body "}]")

/* A `^` marks the place that the error must give. */
static const struct {
    const char *text;
    gt_status status;
    const char *words;
} wrong[] = {
    {"^[]", GT_ERROR_SYNTAX, "must be an object, but is a list"},
    {"{^efects: {}}", GT_ERROR_UNKNOWN_NAME, "did you mean \"effects\"?"},
    {"{effects: {X: {}, ^x: {}}}", GT_ERROR_SYNTAX, "\"x\" is defined twice"},
    {"{effects: {Old: {}, ^Old: {}}}", GT_ERROR_SYNTAX, "\"Old\" is defined twice"},
    {"{effects: {^' X': {}}}", GT_ERROR_INVALID_NAME, "cannot be a name"},
    {"{effects: {^X: 1}}", GT_ERROR_SYNTAX, "must be an object"},
    {"{attributes: {^Mana: {min: 2, max: 1}}}", GT_ERROR_SYNTAX, "\"min\" is above its \"max\""},
    {"{attributes: {Mana: {^max: Helth}}}", GT_ERROR_UNKNOWN_NAME, "did you mean \"Health\"?"},
    {"{attributes: {Mana: {^base: nan}}}", GT_ERROR_NOT_FINITE, "not a finite number"},
    {"{attributes: {^Mana: {max: Mana}}}", GT_ERROR_LOOP, "form a cycle"},
    {"{attributes: {Mana: {}, ^MaxHealth: {min: Health}}}", GT_ERROR_LOOP, "form a cycle"},
    {"{curves: {^Row: []}}", GT_ERROR_SYNTAX, "it has no keys"},
    {"{curves: {Row: [^[1]]}}", GT_ERROR_SYNTAX, "a level and a value"},
    {"{curves: {^Row: [[1, 2], [1, 3]]}}", GT_ERROR_SYNTAX, "two keys at level 1"},
    {X("^duraton: 1s"), GT_ERROR_UNKNOWN_NAME,
     "effect \"X\": unknown key \"duraton\"; did you mean \"duration\"?"},
    {TIMED("^duration: 2s"), GT_ERROR_SYNTAX, "is given twice"},
    {X("^duration: 3"), GT_ERROR_SYNTAX, "needs a unit, in text such as \"3s\""},
    {X("^duration: forever"), GT_ERROR_SYNTAX, "or write \"infinite\""},
    {TIMED("^period: 0s"), GT_ERROR_SYNTAX, "must be positive"},
    {TIMED("^period: -1s"), GT_ERROR_SYNTAX, "not negative"},
    {X("^period: 1s"), GT_ERROR_SYNTAX, "does nothing in an instant effect"},
    {X("components: {^chance_to_apply: 50}"), GT_ERROR_SYNTAX, "from 0 to 1, so 50% is 0.5"},
    {X("components: {^chance_to_apply: -0.1}"), GT_ERROR_SYNTAX, "from 0 to 1"},
    {TIMED("^execute_on_apply: 1"), GT_ERROR_SYNTAX, "must be true or false"},
    {TIMED("^on_uninhibit: restrat"), GT_ERROR_UNKNOWN_NAME, "did you mean \"restart\"?"},
    {X("modifiers: [^{magnitude: 1}]"), GT_ERROR_SYNTAX, "\"attribute\" is missing"},
    {X("modifiers: [^{attribute: Speed}]"), GT_ERROR_SYNTAX, "\"magnitude\" is missing"},
    {X("modifiers: [{^attribute: Sped}]"), GT_ERROR_UNKNOWN_NAME, "did you mean \"Speed\"?"},
    {X("modifiers: [{attribute: Speed, ^op: zzz}]"), GT_ERROR_UNKNOWN_NAME, "add multiply divide"},
    {X("modifiers: [{attribute: Speed, ^magnitude: 1e39}]"), GT_ERROR_NOT_FINITE, "32-bit float"},
    {X("modifiers: [{attribute: Speed, ^magnitude: {}}]"), GT_ERROR_SYNTAX,
     "a magnitude needs one of"},
    {MAGNITUDE("{^curv: Row}"), GT_ERROR_UNKNOWN_NAME, "did you mean \"curve\"?"},
    {MAGNITUDE("{^curve: Row}"), GT_ERROR_UNKNOWN_NAME, "unknown curve \"Row\""},
    {MAGNITUDE("{^custom: Mine}"), GT_ERROR_UNKNOWN_NAME, "unknown custom magnitude"},
    {MAGNITUDE("{attribute: Power, ^post: inf}"), GT_ERROR_NOT_FINITE, "\"post\" is not a finite"},
    {MAGNITUDE("{^set_by_caller: Data.Damag}"), GT_ERROR_UNKNOWN_TAG, "\"Data.Damage\"?"},
    {X("^stacking: {}"), GT_ERROR_SYNTAX, "does nothing in an instant effect"},
    {TIMED("stacking: {^limit: 1.5}"), GT_ERROR_LIMIT, "a whole number"},
    {TIMED("stacking: {^limit: -1}"), GT_ERROR_LIMIT, "a whole number"},
    {TIMED("stacking: {overflow: {^clear: true}}"), GT_ERROR_SYNTAX, "\"clear\" needs \"deny\""},
    {TIMED("stacking: {overflow: {apply: [^Goood]}}"), GT_ERROR_UNKNOWN_NAME,
     "did you mean \"Good\"?"},
    {X("components: {^imunity: {}}"), GT_ERROR_UNKNOWN_NAME, "did you mean \"immunity\"?"},
    {X("components: {cues: A, ^cues: B}"), GT_ERROR_SYNTAX, "at most one of each"},
    {X("components: {^target_tags: A}"), GT_ERROR_SYNTAX, "does nothing in an instant effect"},
    {X("components: {asset_tags: [A, ^Status.Wett]}"), GT_ERROR_UNKNOWN_TAG, "\"Status.Wet\"?"},
    {X("components: {asset_tags: [^A..B]}"), GT_ERROR_INVALID_NAME, "A..B"},
    {X("components: {custom_can_apply: [^Near]}"), GT_ERROR_UNKNOWN_NAME, "unknown predicate"},
    {X("components: {remove_other: {^effect: Nope}}"), GT_ERROR_UNKNOWN_NAME, "unknown effect"},
    {X("components: {target_tag_requirements: {^removal: 'A &&'}}"), GT_ERROR_SYNTAX,
     "in the query \"A &&\""},
};

static void a_wrong_definition_gives_its_place_and_cause_and_defines_nothing(void **state) {
    fight *f = define(*state, "Old: {duration: 1s}");
    for (size_t i = 0; i < TEST_COUNT(wrong); i++) {
        char text[300];
        int place = (int)strcspn(wrong[i].text, "^");
        snprintf(text, sizeof text, "%.*s%s", place, wrong[i].text, wrong[i].text + place + 1);
        assert_that(try_define(f, text) == wrong[i].status, "%s gave %d: %s", text,
                    (int)f->s.error.status, f->s.error.message);
        assert_error(&f->s.error, wrong[i].status, wrong[i].words);
        snprintf(text, sizeof text, "fx:1:%d: ", place + 1);
        assert_contains(f->s.error.message, text);
        assert_int_equal(f->s.error.column, place + 1);
        assert_int_equal(gt_effect_library_effect_count(f->library), 1);
        assert_int_equal(gt_effect_library_attribute_count(f->library), 5);
        assert_int_equal(gt_effect_require(f->library, "Good", NULL).id, 0);
        assert_int_equal(gt_effect_duration(f->library, effect(f, "old")), 1000000);
    }
    assert_int_equal(effect(define(f, "Good: {}"), "Good").id, 2);
}

static void definitions_can_be_written_in_c(void **state) {
    fight *f = *state;
    gt_value rest = GT_OBJECT(
        NULL,
        GT_OBJECT("effects",
                  GT_OBJECT("Rest", GT_TEXT("duration", "infinite"), GT_TEXT("period", "2s"),
                            GT_BOOL("execute_on_apply", true),
                            GT_LIST("modifiers", GT_OBJECT(NULL, GT_TEXT("attribute", "Score"),
                                                           GT_NUMBER("magnitude", 3))))));
    assert_ok(gt_effect_library_define(f->library, &rest, NULL, NULL));
    assert_int_equal(gt_effect_period(f->library, effect(f, "Rest")), 2000000);
    apply(f, "Rest");
    assert_value(base(f, "Score"), 3);
}

static void a_running_effect_takes_on_its_new_definition(void **state) {
    fight *f = define(
        *state,
        "X: {duration: 5s, stacking: {}, components: {a: {}, target_tags: [A, B]}, modifiers: "
        "[{attribute: Speed, magnitude: 1}, {attribute: Score, magnitude: {attribute: Power}}]}");
    gt_active_effect active = apply(f, "X");
    apply(f, "X");
    apply(f, "X");
    set_base(f, HERO, "Power", 99);
    wait_ms(f, 1000);
    test_text_free(&f->log);
    define(f, "X: {duration: 9s, stacking: {limit: 2}, components: {target_tags: [B, C], a: {}}, "
              "modifiers: [{attribute: Score, magnitude: {attribute: Power}}, {attribute: "
              "MaxHealth, magnitude: 5}]}");
    assert_log(f, "a.changed");
    assert_holds(&f->s, gt_world_tags(f->world, HERO), "B, C");
    assert_value(current(f, "Speed"), 500);
    assert_value(current(f, "Score"), 20);
    assert_value(current(f, "MaxHealth"), 110);
    assert_int_equal(info(f, active).time_left, 4000000);
    wait_ms(f, 4000);
    assert_holds(&f->s, gt_world_tags(f->world, HERO), "");
}

static void an_edited_magnitude_is_captured_again(void **state) {
    fight *f = define(*state, "X: {duration: 5s, modifiers: [{attribute: Score, magnitude: "
                              "{attribute: Power}}]}");
    apply(f, "X");
    set_base(f, HERO, "Power", 99);
    define(f, "X: {duration: 5s, modifiers: [{attribute: Score, magnitude: {attribute: Power, "
              "coefficient: 2}}]}");
    assert_value(current(f, "Score"), 198);
}

static void an_immunity_comes_and_goes_with_the_definition(void **state) {
    fight *f =
        define(*state, "X: {duration: 5s}, Y: {modifiers: [{attribute: Score, magnitude: 1}]}");
    apply(f, "X");
    define(f, "X: {duration: 5s, components: {immunity: {effect: Y}}}");
    assert_refused(f, "Y", GT_REFUSED_IMMUNE, "X makes the target immune");
    define(f, "X: {duration: 5s}");
    apply(f, "Y");
    assert_value(current(f, "Score"), 1);
}

static void new_requirements_and_times_hold_at_once(void **state) {
    fight *f = define(*state, "X: {duration: infinite}");
    gt_active_effect active = apply(f, "X");
    define(f, "X: {duration: 3s, period: 1s, components: {target_tag_requirements: {ongoing: A}}}");
    assert_false(info(f, active).is_on);
    assert_int_equal(info(f, active).time_left, 3000000);
    assert_int_equal(info(f, active).next_tick, 1000000);
    add_tag(f, "A");
    assert_true(info(f, active).is_on);
    remove_tag(f, "A");
    define(f, "X: {duration: 3s}");
    assert_true(info(f, active).is_on);
    log_events(f);
    define(f, "X: {}");
    assert_log(f, "removed:X(its definition became instant)");
}

static void a_new_curve_reaches_running_effects(void **state) {
    fight *f = *state;
    assert_ok(try_define(f, "{curves: {Row: [[1, 5]]}, effects: {X: {duration: 1s, modifiers: "
                            "[{attribute: Score, magnitude: {curve: Row}}]}}}"));
    apply(f, "X");
    assert_ok(try_define(f, "{curves: {Row: [[1, 7]]}}"));
    assert_value(current(f, "Score"), 7);
}

static void new_attributes_and_clamps_reach_living_entities(void **state) {
    fight *f = *state;
    set_base(f, HERO, "Speed", 900);
    assert_ok(try_define(f, "{attributes: {Mana: {base: 30}, Speed: {max: Mana}}}"));
    assert_value(current(f, "Mana"), 30);
    assert_value(current(f, "Speed"), 30);
}

static void a_cycle_that_new_definitions_make_is_an_error_and_no_hang(void **state) {
    fight *f = define(*state, "X: {duration: 1s, modifiers: [{attribute: Score, magnitude: "
                              "{attribute: Power, snapshot: false}}]}, Y: {duration: 1s}");
    apply(f, "X");
    apply(f, "Y");
    try_define(f, "{effects: {Y: {duration: 1s, modifiers: [{attribute: Power, magnitude: "
                  "{attribute: Score, snapshot: false}}]}}}");
    assert_error(&f->s.error, GT_ERROR_LOOP, "follows itself");
    wait_ms(f, 1000);
    assert_value(current(f, "Power"), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(a_wrong_definition_gives_its_place_and_cause_and_defines_nothing),
        FIGHT_TEST(definitions_can_be_written_in_c),
        FIGHT_TEST(a_running_effect_takes_on_its_new_definition),
        FIGHT_TEST(an_edited_magnitude_is_captured_again),
        FIGHT_TEST(an_immunity_comes_and_goes_with_the_definition),
        FIGHT_TEST(new_requirements_and_times_hold_at_once),
        FIGHT_TEST(a_new_curve_reaches_running_effects),
        FIGHT_TEST(new_attributes_and_clamps_reach_living_entities),
        FIGHT_TEST(a_cycle_that_new_definitions_make_is_an_error_and_no_hang),
    };
    return TEST_RUN(tests, NULL, NULL);
}
