/* Hooks that change what they are called about, and effects that never come to rest. */
#include "fight.h"

static bool remove_self_and_reapply(fight *f, const char *name, const gt_hook *hook) {
    if (strcmp(name, "a.executed") == 0 && hook->active.id == 1) {
        gt_hook_remove(hook);
    } else if (strcmp(name, "a.removed") == 0) {
        assert_ok(gt_world_remove_effect(f->world, hook->active));
        gt_hook_remove(hook);
        apply(f, "X");
    }
    return true;
}

static void an_effect_can_remove_and_reapply_itself_in_a_tick(void **state) {
    fight *f = define(
        *state, "X: {duration: 9s, period: 1s, execute_on_apply: false, components: {a: {}}}");
    gt_active_effect old = apply(f, "X");
    f->probe = remove_self_and_reapply;
    test_text_free(&f->log);
    wait_ms(f, 2000);
    assert_log(f, "a.executed a.removed a.can_apply a.added a.applied a.executed");
    assert_false(gt_world_effect_info(f->world, old, &(gt_effect_info){0}));
    assert_ok(gt_world_remove_effect(f->world, old));
    assert_true(info(f, f->last.active).is_on);
}

static bool replace_second(fight *f, const char *name, const gt_hook *hook) {
    (void)name;
    assert_ok(gt_world_dispel(hook->world, HERO, effect(f, "Q")));
    apply(f, "S");
    return true;
}

static void the_list_can_change_during_an_update(void **state) {
    fight *f = define(
        *state,
        "P: {duration: 9s, period: 1s, components: {a: {}}}, Q: {duration: 9s, period: 1s}, R: "
        "{duration: 9s, period: 1s}, S: {duration: 9s, period: 1s, execute_on_apply: false}");
    apply(f, "P");
    apply(f, "Q");
    apply(f, "R");
    f->probe = replace_second;
    test_text_free(&f->log);
    log_events(f);
    wait_ms(f, 1000);
    assert_log(f, "a.executed executed:P removed:Q(it was dispelled) added:S applied:S executed:R");
}

static bool remove_when_added(fight *f, const char *name, const gt_hook *hook) {
    (void)f;
    if (strcmp(name, "a.added") == 0) {
        gt_hook_remove(hook);
    }
    return true;
}

static void a_component_hears_of_removal_only_if_it_heard_of_addition(void **state) {
    fight *f = define(*state, "X: {duration: 1s, components: {a: {}, b: {}, target_tags: A}}");
    f->probe = remove_when_added;
    apply(f, "X");
    assert_log(f, "a.can_apply b.can_apply a.added a.removed a.applied b.applied");
    assert_int_equal(count(f, "A"), 0);
}

static bool replace_target(fight *f, const char *name, const gt_hook *hook) {
    if (strcmp(name, f->user) == 0) {
        assert_ok(gt_world_despawn(f->world, hook->target));
        assert_ok(gt_world_spawn_at(f->world, hook->target));
    }
    return true;
}

static void nothing_follows_on_to_a_new_entity_at_the_same_index(void **state) {
    fight *f = define(
        *state, "Y: {duration: 9s}, Now: {components: {a: {}, additional_effects: {on_apply: Y}}},"
                "X: {duration: 1s, components: {a: {}, additional_effects: {on_apply: Y}}},"
                "Z: {duration: 1s, components: {a: {}, additional_effects: {on_end: Y}}}");
    f->probe = replace_target;
    f->user = "a.applied";
    apply(f, "X");
    assert_int_equal(stacks(f, "Y"), 0);
    apply(f, "Now");
    assert_int_equal(stacks(f, "Y"), 0);
    f->user = "a.removed";
    apply(f, "Z");
    wait_ms(f, 1000);
    assert_int_equal(stacks(f, "Y"), 0);
}

static void assert_loop_names(fight *f, gt_status status, const char *one, const char *other) {
    assert_int_equal(status, GT_ERROR_LOOP);
    assert_error(gt_world_error(f->world), GT_ERROR_LOOP, one);
    assert_error(gt_world_error(f->world), GT_ERROR_LOOP, other);
}

#define SWITCHERS                                                                                  \
    "X: {duration: infinite, components: {target_tags: A, target_tag_requirements: {ongoing: "     \
    "!B}}},"                                                                                       \
    "Y: {duration: infinite, components: {target_tags: B, target_tag_requirements: {ongoing: "     \
    "A}}},"

static void effects_that_switch_each_other_stop_with_consistent_counts(void **state) {
    fight *f = define(*state, SWITCHERS);
    gt_active_effect x = apply(f, "X");
    assert_loop_names(f, try_apply(f, "Y", HERO, HERO, NULL), "\"X\"", "\"Y\"");
    assert_int_equal(count(f, "A"), info(f, x).is_on);
    assert_int_equal(count(f, "B"), info(f, f->last.active).is_on);
    assert_ok(gt_world_dispel(f->world, HERO, effect(f, "Y")));
    assert_ok(gt_world_dispel(f->world, HERO, effect(f, "X")));
    assert_holds(&f->s, gt_world_tags(f->world, HERO), "");
}

static void a_loop_in_a_step_stops_the_clock_at_its_event(void **state) {
    fight *f =
        define(*state, SWITCHERS
               "Fuse: {duration: 1s, components: {additional_effects: {on_expire: [X, Y]}}}");
    apply(f, "Fuse");
    assert_loop_names(f, gt_world_advance(f->world, 5000000), "\"X\"", "\"Y\"");
    assert_int_equal(gt_world_time(f->world), 1000000);
    wait_ms(f, 1000);
}

static void generations_are_counted_afresh_at_each_event(void **state) {
    fight *f = define(
        *state, "X: {duration: 1ms, period: 1ms, execute_on_apply: false, modifiers: [{attribute: "
                "Score, magnitude: 1}], components: {additional_effects: {on_expire: X}}}");
    apply(f, "X");
    wait_ms(f, 1000);
    assert_value(base(f, "Score"), 1000);
}

static void effects_that_apply_each_other_stop_even_if_they_branch(void **state) {
    fight *f = define(
        *state,
        "P: {components: {additional_effects: {on_apply: [Q, Q, Q]}}},"
        "Q: {duration: 1s, components: {target_tags: A, additional_effects: {on_apply: [P, P]}}},"
        "R: {duration: 1s, stacking: {limit: 1, overflow: {apply: [R, R]}}}");
    assert_loop_names(f, try_apply(f, "P", HERO, HERO, NULL), "\"P\"", "\"Q\"");
    assert_int_equal(stacks(f, "Q"), GT_MAX_GENERATIONS / 2);
    assert_int_equal(count(f, "A"), stacks(f, "Q"));
    apply(f, "R");
    assert_loop_names(f, try_apply(f, "R", HERO, HERO, NULL), "\"R\"", "64 generations");
}

static void effects_that_multiply_over_time_stop_the_step(void **state) {
    fight *f =
        define(*state, "X: {duration: 1ms, components: {additional_effects: {on_end: [X, X]}}}");
    apply(f, "X");
    assert_loop_names(f, gt_world_advance(f->world, 60000000), "\"X\"", "65535 already");
    assert_int_equal(gt_world_time(f->world), 16000);
}

static bool pass_on_and_despawn(fight *f, const char *name, const gt_hook *hook) {
    if (strcmp(name, "a.removed") == 0) {
        assert_true(++f->count < 1000);
        try_apply(f, "X", hook->target, hook->target, NULL);
        gt_world_despawn(f->world, hook->target);
    }
    return true;
}

static void hooks_that_despawn_for_ever_stop(void **state) {
    fight *f = define(*state, "X: {duration: 1s, components: {a: {}}}");
    f->probe = pass_on_and_despawn;
    apply(f, "X");
    assert_loop_names(f, gt_world_despawn(f->world, HERO), "\"X\"", "64 generations");
}

static void count_granted(const gt_watch_event *event, void *f) {
    (void)event;
    ((fight *)f)->count = (int)count(f, "B");
}

static void effects_hear_a_change_before_the_hosts_watchers_even_after_a_restore(void **state) {
    fight *f = define(*state, "X: {duration: 9s, components: {target_tags: [B],"
                              "target_tag_requirements: {ongoing: A}}}");
    gt_query *query = gt_query_parse(gt_world_registry(f->world), "A", NULL);
    gt_snapshot *snapshot = gt_snapshot_create(gt_world_registry(f->world), NULL);
    apply(f, "X");
    gt_world_watch(f->world, HERO, query, NULL, count_granted, f, NULL);
    assert_ok(gt_world_snapshot(f->world, snapshot, NULL));
    for (int round = 0; round < 2; round++) {
        add_tag(f, "A");
        assert_int_equal(f->count, 1);
        remove_tag(f, "A");
        assert_int_equal(f->count, 0);
        assert_ok(gt_world_restore(f->world, snapshot));
    }
    gt_snapshot_destroy(snapshot);
    gt_query_destroy(query);
}

static void destroy_world(const gt_effect_event *event, void *world) {
    (void)event;
    gt_world_destroy(*(gt_world **)world);
    *(gt_world **)world = NULL;
}

static void a_reload_reaches_every_world_though_a_listener_destroys_one(void **state) {
    fight *f = define(*state, "X: {duration: 9s, modifiers: [{attribute: Score, magnitude: 1}]}");
    gt_world *worlds[3];
    for (size_t i = 0; i < 3; i++) {
        worlds[i] = gt_world_create(gt_world_registry(f->world), NULL, NULL);
        assert_ok(gt_world_enable_effects(worlds[i], f->library, NULL));
        assert_ok(
            gt_world_apply_effect(worlds[i], HERO, effect(f, "X"), GT_ENTITY_NONE, NULL, NULL));
    }
    gt_world_listen_effects(worlds[1], HERO, NULL, destroy_world, &worlds[0], NULL);
    define(f, "X: {duration: 9s, modifiers: [{attribute: Score, magnitude: 2}]}");
    assert_null(worlds[0]);
    for (size_t i = 1; i < 3; i++) {
        assert_value(gt_world_attribute(worlds[i], HERO, attribute(f, "Score")), 2);
        gt_world_destroy(worlds[i]);
    }
}

static const void *define_within(gt_setup *setup, const gt_value *settings, void *user) {
    (void)setup;
    (void)settings;
    fight *f = user;
    f->count = (int)try_define(f, "{effects: {Inner: {}}}");
    return "data";
}

static void a_definition_cannot_start_within_another(void **state) {
    fight *f = *state;
    gt_component_desc desc =
        GT_DESC(gt_component_desc, .name = "nested", .setup = define_within, .user = f);
    assert_ok(gt_effect_library_add_component(f->library, &desc, NULL));
    define(f, "Outer: {components: {nested: {}}}");
    assert_int_equal(f->count, GT_ERROR_REFUSED);
    assert_int_equal(gt_effect_require(f->library, "Inner", NULL).id, 0);
    define(f, "Inner: {}");
}

static void a_chain_of_effects_may_be_64_long(void **state) {
    fight *f = *state;
    test_text chain = {0};
    for (int i = 0; i < GT_MAX_GENERATIONS; i++) {
        test_text_add(&chain, "E%d: {components: {additional_effects: {on_apply: E%d}}},", i,
                      i + 1);
    }
    test_text_add(&chain, "E%d: {modifiers: [{attribute: Score, magnitude: 1}]}",
                  GT_MAX_GENERATIONS);
    define(f, test_text_get(&chain));
    test_text_free(&chain);
    apply(f, "E1");
    assert_value(current(f, "Score"), 1);
    assert_int_equal(try_apply(f, "E0", HERO, GT_ENTITY_NONE, NULL), GT_ERROR_LOOP);
    assert_value(current(f, "Score"), 1);
}

static void a_reload_that_a_running_effect_cannot_take_says_that_it_happened(void **state) {
    fight *f = define(*state, "W: {duration: 60s, modifiers: [{attribute: Speed, magnitude: 1}]}");
    apply(f, "W");
    assert_int_equal(try_define(f, "{effects: {New: {}, W: {duration: 5s, modifiers: [{attribute: "
                                   "Speed, magnitude: {set_by_caller: A}}]}}}"),
                     GT_ERROR_AFTER_CHANGE);
    assert_error(&f->s.error, GT_ERROR_AFTER_CHANGE, "\"W\" needs the caller to set \"A\"");
    assert_int_equal(gt_effect_duration(f->library, effect(f, "W")), 5000000);
    assert_int_not_equal(effect(f, "New").id, 0);
    assert_value(current(f, "Speed"), 501);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(an_effect_can_remove_and_reapply_itself_in_a_tick),
        FIGHT_TEST(the_list_can_change_during_an_update),
        FIGHT_TEST(a_component_hears_of_removal_only_if_it_heard_of_addition),
        FIGHT_TEST(nothing_follows_on_to_a_new_entity_at_the_same_index),
        FIGHT_TEST(effects_that_switch_each_other_stop_with_consistent_counts),
        FIGHT_TEST(a_loop_in_a_step_stops_the_clock_at_its_event),
        FIGHT_TEST(generations_are_counted_afresh_at_each_event),
        FIGHT_TEST(effects_that_apply_each_other_stop_even_if_they_branch),
        FIGHT_TEST(effects_that_multiply_over_time_stop_the_step),
        FIGHT_TEST(hooks_that_despawn_for_ever_stop),
        FIGHT_TEST(effects_hear_a_change_before_the_hosts_watchers_even_after_a_restore),
        FIGHT_TEST(a_reload_reaches_every_world_though_a_listener_destroys_one),
        FIGHT_TEST(a_chain_of_effects_may_be_64_long),
        FIGHT_TEST(a_reload_that_a_running_effect_cannot_take_says_that_it_happened),
        FIGHT_TEST(a_definition_cannot_start_within_another),
    };
    return TEST_RUN(tests, NULL, NULL);
}
