/* The life of an effect: hooks, events, inhibition and explanations. */
#include "fight.h"

static void an_instant_effect_executes_once_and_is_not_stored(void **state) {
    fight *f = define(
        *state, "X: {modifiers: [{attribute: Health, magnitude: -5}], components: {b: {}, a: {}}}");
    log_events(f);
    assert_int_equal(apply(f, "X").id, 0);
    assert_log(f, "b.can_apply a.can_apply b.executed a.executed b.applied a.applied executed:X "
                  "Health:100>95 applied:X");
    assert_value(base(f, "Health"), 95);
    assert_int_equal(gt_world_effects(f->world, HERO, NULL, 0), 0);
    assert_true(gt_world_is_alive(f->world, HERO));
}

static void a_timed_effect_changes_current_values_and_tags_while_it_lasts(void **state) {
    fight *f = define(*state, "X: {duration: 1s, modifiers: [{attribute: Speed, magnitude: -5}], "
                              "components: {a: {}, target_tags: A}}");
    log_events(f);
    apply(f, "X");
    assert_log(f, "a.can_apply a.added a.applied added:X Speed:500>495 applied:X");
    assert_value(base(f, "Speed"), 500);
    assert_int_equal(count(f, "A"), 1);
    wait_ms(f, 1000);
    assert_log(f, "a.removed expired:X Speed:495>500");
    assert_int_equal(count(f, "A"), 0);
}

static void a_periodic_effect_executes_after_it_is_applied_and_at_each_tick(void **state) {
    fight *f = define(*state, "X: {duration: infinite, period: 1s, stacking: {}, modifiers: "
                              "[{attribute: Score, magnitude: 1}], components: {a: {}}}");
    apply(f, "X");
    assert_log(f, "a.can_apply a.added a.applied a.executed");
    apply(f, "X");
    assert_log(f, "a.can_apply a.applied");
    wait_ms(f, 1000);
    assert_log(f, "a.executed");
    assert_value(base(f, "Score"), 3);
    assert_value(current(f, "Score"), 3);
}

static bool deny_one_hook(fight *f, const char *name, const gt_hook *hook) {
    (void)hook;
    return strcmp(name, f->user) != 0;
}

static void immunity_comes_first_and_checks_stop_at_the_first_refusal(void **state) {
    fight *f = define(*state, "X: {components: {a: {}, b: {}}}, Ward: {duration: 1s, components: "
                              "{immunity: {effect: X}}}");
    f->probe = deny_one_hook;
    f->user = "a.can_apply";
    log_events(f);
    assert_refused(f, "X", GT_REFUSED_COMPONENT, "a: it said no");
    assert_log(f, "a.can_apply refused:X(a: it said no)");
    assert_false(gt_world_is_alive(f->world, HERO));
    gt_active_effect ward = apply(f, "Ward");
    assert_refused(f, "X", GT_REFUSED_IMMUNE, "Ward makes the target immune");
    assert_int_equal(f->last.active.id, ward.id);
    assert_log(f, "added:Ward applied:Ward immune:X(Ward makes the target immune)");
}

static void added_runs_on_all_and_one_false_starts_it_off_with_its_duration_running(void **state) {
    fight *f = define(*state, "X: {duration: 1s, period: 100ms, modifiers: [{attribute: Score, "
                              "magnitude: 1}], components: {a: {}, b: {}, target_tags: A}}");
    f->probe = deny_one_hook;
    f->user = "a.added";
    log_events(f);
    assert_false(info(f, apply(f, "X")).is_on);
    assert_log(f, "a.can_apply b.can_apply a.added b.added a.applied b.applied added:X off:X(a: it "
                  "says off) applied:X");
    assert_int_equal(count(f, "A"), 0);
    wait_ms(f, 1000);
    assert_log(f, "a.removed b.removed expired:X");
}

static bool count_in_state(fight *f, const char *name, const gt_hook *hook) {
    if (strstr(name, "executed")) {
        test_text_add(&f->log, "%d ", ++*(int *)hook->state);
    }
    assert_int_equal(hook->state == NULL, strstr(name, "can_apply") != NULL);
    return true;
}

static void each_instance_and_component_has_its_own_state(void **state) {
    fight *f = define(*state, "X: {duration: 9s, period: 1s, components: {a: {}, b: {}}}");
    f->probe = count_in_state;
    apply(f, "X");
    wait_ms(f, 1000);
    apply(f, "X");
    test_text_free(&f->log);
    wait_ms(f, 1000);
    assert_log(f, "a.executed 3 b.executed 3 a.executed 2 b.executed 2");
}

static void events_tell_of_switching_stacking_and_removal(void **state) {
    fight *f = define(
        *state,
        "X: {duration: 1s, stacking: {}, components: {target_tag_requirements: {ongoing: !A}}}");
    apply(f, "X");
    log_events(f);
    apply(f, "X");
    add_tag(f, "A");
    remove_tag(f, "A");
    assert_ok(gt_world_dispel(f->world, HERO, effect(f, "X")));
    assert_log(f, "stacks:X=2 applied:X off:X(target_tag_requirements: the target must match !A, "
                  "but it has A) on:X removed:X(it was dispelled)");
    apply(f, "X");
    assert_ok(gt_world_despawn(f->world, HERO));
    assert_log(f, "added:X applied:X removed:X(its target was despawned)");
}

static void keep_event(const gt_effect_event *event, void *user) {
    *(gt_effect_event *)user = *event;
}

static void a_listener_hears_only_its_entity_and_kinds(void **state) {
    fight *f = define(*state, "X: {duration: 1s, modifiers: [{attribute: Speed, magnitude: 5}]}");
    gt_effect_event changed = {0};
    gt_effect_event added = {0};
    gt_world_listen_effects(
        f->world, HERO, &GT_DESC(gt_effect_listen_desc, .kinds = 1U << GT_EFFECT_ATTRIBUTE_CHANGED),
        keep_event, &changed, NULL);
    gt_world_listen_effects(f->world, HERO, &GT_DESC(gt_effect_listen_desc, .once = true),
                            keep_event, &added, NULL);
    gt_active_effect active = apply_from(f, "X", HERO, ORC);
    set_base(f, HERO, "Speed", 100);
    apply_from(f, "X", ORC, ORC);
    assert_int_equal(added.kind, GT_EFFECT_ADDED);
    assert_int_equal(added.active.id, active.id);
    assert_int_equal(added.source, ORC);
    assert_int_equal(changed.target, HERO);
    assert_value(changed.previous_base, 500);
    assert_value(changed.base, 100);
    assert_value(changed.previous_value, 505);
    assert_value(changed.value, 105);
}

static void it_explains_effects_tags_and_values(void **state) {
    fight *f = define(
        *state,
        "Mud: {duration: 1s, stacking: {}, modifiers: [{attribute: Speed, magnitude: -50}], "
        "components: {target_tags: Status.Slow}},"
        "Haste: {duration: 1s, modifiers: [{attribute: Speed, op: multiply, magnitude: 1.5}], "
        "components: {target_tag_requirements: {ongoing: !Status.Wet}}},"
        "Cap: {duration: 1s, modifiers: [{attribute: Health, op: override, magnitude: 150}]}");
    char text[400];
    gt_active_effect mud = apply(f, "Mud");
    apply_from(f, "Mud", HERO, ORC);
    gt_active_effect haste = apply(f, "Haste");
    gt_world_explain_attribute(f->world, HERO, attribute(f, "Speed"), text, sizeof text);
    assert_string_equal(text, "Speed is 600\n  base 500\n  add -100 by Mud #1 x2 from entity 1\n  "
                              "multiply 1.5 by Haste #2\n  (500 + -100) x 1.5 / 1 x 1 + 0 = 600\n");
    apply(f, "Cap");
    gt_world_explain_attribute(f->world, HERO, attribute(f, "Health"), text, sizeof text);
    assert_contains(text,
                    "overridden to 150 by Cap #3, the earliest\n  clamped to its max, MaxHealth\n");

    add_tag(f, "Status.Wet");
    gt_world_explain_effect(f->world, haste, text, sizeof text);
    assert_string_equal(text, "Haste #2 is off, because of target_tag_requirements: the target "
                              "must match !Status.Wet, but it has Status.Wet\n");
    size_t length = gt_world_explain_tag(f->world, HERO, tag(&f->s, "Status"), text, sizeof text);
    assert_string_equal(text, "Status counts 2\n  1 Status.Slow, granted by Mud #1 x2 from entity "
                              "1\n  1 Status.Wet, added\n");
    assert_int_equal(gt_world_explain_tag(f->world, HERO, tag(&f->s, "Status"), NULL, 0), length);
    gt_active_effect granter = {0};
    assert_int_equal(gt_world_granters(f->world, HERO, tag(&f->s, "Status"), &granter, 1), 1);
    assert_int_equal(granter.id, mud.id);
}

static void bad_requests_are_errors_that_change_nothing(void **state) {
    fight *f = define(*state, "X: {duration: 1s}");
    const gt_error *error = gt_world_error(f->world);
    gt_world_apply_effect(f->world, HERO, (gt_effect){9}, ORC, NULL, NULL);
    assert_error(error, GT_ERROR_ARGUMENT, "not from this world's library");
    try_apply(f, "X", GT_ENTITY_ANY, ORC, NULL);
    assert_error(error, GT_ERROR_ARGUMENT, "needs one entity");
    try_apply(f, "X", HERO, ORC, &GT_DESC(gt_apply_desc, .value_count = 1));
    assert_error(error, GT_ERROR_ARGUMENT, "values is NULL");
    gt_world_set_attribute_base(f->world, HERO, (gt_attribute){0}, 1);
    assert_error(error, GT_ERROR_ARGUMENT, "the attribute is none");
    gt_world_enable_effects(f->world, f->library, NULL);
    assert_error(error, GT_ERROR_REFUSED, "already");
    assert_int_equal(gt_world_entities(f->world, NULL, 0), 0);
}

static void a_changed_base_says_who_executed(void **state) {
    fight *f = define(*state, "Hit: {modifiers: [{attribute: Health, magnitude: -5}]}");
    gt_effect_event last = {0};
    gt_world_listen_effects(
        f->world, HERO, &GT_DESC(gt_effect_listen_desc, .kinds = 1U << GT_EFFECT_ATTRIBUTE_CHANGED),
        keep_event, &last, NULL);
    apply_from(f, "Hit", HERO, ORC);
    assert_int_equal(last.source, ORC);
    assert_int_equal(last.effect.id, effect(f, "Hit").id);
    set_base(f, HERO, "Health", 1);
    assert_int_equal(last.source, GT_ENTITY_NONE);
    assert_int_equal(last.effect.id, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(a_changed_base_says_who_executed),
        FIGHT_TEST(an_instant_effect_executes_once_and_is_not_stored),
        FIGHT_TEST(a_timed_effect_changes_current_values_and_tags_while_it_lasts),
        FIGHT_TEST(a_periodic_effect_executes_after_it_is_applied_and_at_each_tick),
        FIGHT_TEST(immunity_comes_first_and_checks_stop_at_the_first_refusal),
        FIGHT_TEST(added_runs_on_all_and_one_false_starts_it_off_with_its_duration_running),
        FIGHT_TEST(each_instance_and_component_has_its_own_state),
        FIGHT_TEST(events_tell_of_switching_stacking_and_removal),
        FIGHT_TEST(a_listener_hears_only_its_entity_and_kinds),
        FIGHT_TEST(it_explains_effects_tags_and_values),
        FIGHT_TEST(bad_requests_are_errors_that_change_nothing),
    };
    return TEST_RUN(tests, NULL, NULL);
}
