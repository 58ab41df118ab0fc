/* An ability's steps, the built-in ones and the game's own. */
#include "casting.h"

static void an_action_runs_for_each_target_that_still_lives(void **state) {
    fight *f =
        learn(*state, "Sweep: {steps: [{apply: Hit, with: {A: 'target.Health / 2'}}, {wait: 1s},"
                      "Hit, {apply: Tally, to: source, with: {A: 'target.Health'}}]}");
    set_base(f, ELF, "Health", 60);
    gt_activate_desc desc =
        GT_DESC(gt_activate_desc, .targets = (gt_entity[]){9, ORC, ELF}, .target_count = 3);
    assert_ok(gt_world_activate(f->world, HERO, ability(f, "Sweep"), &desc, NULL));
    assert_true(value_of(f, ORC, "Health") == 50 && value_of(f, ELF, "Health") == 30);
    assert_ok(gt_world_despawn(f->world, ORC));
    set_base(f, ORC, "Health", 77);
    wait_ms(f, 1000);
    assert_true(value_of(f, ORC, "Health") == 77 && current(f, "Score") == 20);
    assert_false(gt_world_is_alive(f->world, 9));
    cast(f, "Sweep");
    wait_ms(f, 1000);
    assert_true(current(f, "Score") == 20 && current(f, "Health") == 100);
}

static void a_release_ends_a_wait_even_if_it_came_first(void **state) {
    fight *f = learn(*state, "Bow: {steps: [{wait: 1s}, {wait: 5s, until: release}, {wait: '-1s'},"
                             "{apply: Tally, to: source, with: {A: elapsed}}]}");
    assert_ok(gt_world_release_ability(f->world, HERO, ability(f, "Bow")));
    cast(f, "Bow");
    wait_ms(f, 2500);
    gt_run_info run;
    assert_int_equal(gt_world_runs(f->world, HERO, &run, 1), 1);
    assert_true(run.elapsed == 2500000 && run.time_left == 3500000 && run.duration == 5000000);
    assert_ok(gt_world_release_ability(f->world, HERO, ability(f, "Bow")));
    assert_value(current(f, "Score"), 2.5);
    cast(f, "Bow");
    assert_ok(gt_world_release_ability(f->world, HERO, ability(f, "Bow")));
    wait_ms(f, 1000);
    assert_value(current(f, "Score"), 3.5);
    cast(f, "Bow");
    wait_ms(f, 9000);
    assert_value(current(f, "Score"), 9.5);
}

static void wait_for_takes_the_events_party_and_amount_or_times_out(void **state) {
    fight *f = learn(*state, "Parry: {steps: [{send: Spell.Fire, to: source},"
                             "{wait_for: Spell, timeout: 1s}, {apply: Hit, with: {A: amount}}]}");
    cast_at(f, "Parry", ORC);
    send_event(f, "Debuff.Burn", ELF, 1);
    assert_int_equal(running(f, "Parry"), 1);
    send_event(f, "Spell.Fire", ELF, 7);
    cast_at(f, "Parry", ORC);
    send_event(f, "Spell", GT_ENTITY_NONE, 3);
    assert_true(value_of(f, ORC, "Health") == 97 && value_of(f, ELF, "Health") == 93);
    cast_at(f, "Parry", ORC);
    log_abilities(f);
    wait_ms(f, 1000);
    assert_log(f, "ended:Parry");
    assert_value(value_of(f, ORC, "Health"), 97);
}

static void a_commit_step_pays_then_or_cancels(void **state) {
    fight *f = learn(*state, "Cast: {cost: {Mana: 60}, cooldown: 1s,"
                             "steps: [{wait: 1s}, {repeat: 1, steps: {commit: true}}, Hit]}");
    cast_at(f, "Cast", ORC);
    assert_true(current(f, "Mana") == 100 && ability_info(f, "Cast").charges == 1);
    wait_ms(f, 1000);
    assert_true(current(f, "Mana") == 40 && value_of(f, ORC, "Health") == 90);
    assert_cannot(f, "Cast", ORC, GT_REFUSAL_COST | GT_REFUSAL_COOLDOWN, "Mana");
    wait_ms(f, 1000);
    set_base(f, HERO, "Mana", 60);
    cast_at(f, "Cast", ORC);
    set_base(f, HERO, "Mana", 59);
    log_abilities(f);
    wait_ms(f, 1000);
    assert_log(f, "cancelled:Cast");
    assert_true(current(f, "Mana") == 59 && value_of(f, ORC, "Health") == 90);
}

static void repeats_nest_and_stop_at_a_release(void **state) {
    fight *f =
        learn(*state, "Beam: {steps: [{repeat: until_release, steps: [{repeat: 'level + 2.9',"
                      "steps: {apply: Tally, to: source}}, {wait: 1s}]},"
                      "{repeat: 5, when: false, steps: Hit}, {repeat: 0, steps: Hit}]}");
    cast_at(f, "Beam", ORC);
    wait_ms(f, 2500);
    save_and_load(f);
    assert_ok(gt_world_release_ability(f->world, HERO, ability(f, "Beam")));
    assert_int_equal(running(f, "Beam"), 1);
    wait_ms(f, 500);
    assert_true(running(f, "Beam") == 0 && current(f, "Score") == 9);
    assert_value(value_of(f, ORC, "Health"), 100);
}

static void rounds_with_no_time_passing_are_a_loop(void **state) {
    fight *f = learn(*state, "Many: {steps: {repeat: 1000, steps: {apply: Tally, to: source}}},"
                             "Spin: {active_tags: A, steps: {repeat: until_release, "
                             "steps: {wait: 'source.Power - 10'}}}");
    cast(f, "Many");
    assert_value(current(f, "Score"), 1000);
    assert_failed(f, gt_world_activate(f->world, HERO, ability(f, "Spin"), NULL, NULL),
                  GT_ERROR_LOOP, "\"Spin\" repeats more than 1000 rounds");
    assert_true(running(f, "Spin") == 0 && count(f, "A") == 0);
}

static void waits_and_charges_fall_due_in_one_order_with_effects(void **state) {
    fight *f = learn(define(*state, "Mark: {duration: 1s}"),
                     "Slow: {steps: {wait: 1s}}, Quick: {cooldown: 1s}");
    cast(f, "Quick");
    apply(f, "Mark");
    cast(f, "Slow");
    apply(f, "Mark");
    save_and_load(f);
    log_events(f);
    log_abilities(f);
    assert_int_equal(gt_world_entity_idle_time(f->world, HERO), 1000000);
    wait_ms(f, 1000);
    assert_log(f, "recharged:Quick expired:Mark ended:Slow expired:Mark");
}

static void they_go_by_their_owners_own_time(void **state) {
    fight *f = learn(*state, "Cast: {cooldown: 2s, steps: [{wait: 1s}, Hit]}");
    cast_at(f, "Cast", ORC);
    assert_ok(gt_world_set_pace(f->world, HERO, 0));
    wait_ms(f, 9000);
    assert_int_equal(running(f, "Cast"), 1);
    assert_ok(gt_world_advance_entity(f->world, HERO, 1000000));
    assert_value(value_of(f, ORC, "Health"), 90);
    assert_ok(gt_world_set_pace(f->world, HERO, 2000));
    wait_ms(f, 500);
    cast(f, "Cast");
}

static void the_host_ends_it_or_changes_its_targets(void **state) {
    fight *f = learn(*state, "Cast: {steps: [{wait: 1s}, Hit, {wait: 1s}, Hit]}");
    cast_at(f, "Cast", ORC);
    assert_ok(
        gt_world_set_ability_targets(f->world, HERO, ability(f, "Cast"), &(gt_entity){ELF}, 1));
    wait_ms(f, 1000);
    log_abilities(f);
    assert_ok(gt_world_end_ability(f->world, HERO, ability(f, "Cast")));
    wait_ms(f, 1000);
    assert_log(f, "ended:Cast");
    assert_true(value_of(f, ORC, "Health") == 100 && value_of(f, ELF, "Health") == 90);
}

static const void *set_up_scan(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    return gt_setup_magnitude(setup, settings);
}

/* It sums its magnitude every 100 ms until that reaches 3, and then finds the elf. */
static gt_time run_scan(const gt_step_hook *hook) {
    float *sum = hook->state;
    *sum += gt_step_magnitude(hook, hook->data);
    if (*sum < 3) {
        return hook->is_released ? GT_TIME_NEVER : 100000;
    }
    assert_ok(gt_step_set_targets(hook, &(gt_entity){ELF}, 1));
    assert_int_equal(gt_step_targets(hook, NULL, 0), 1);
    return 0;
}

static void stop_scan(const gt_step_hook *hook) {
    test_text_add(&((fight *)hook->user)->log, "stop:%u ", (unsigned)hook->calls);
}

static void a_step_of_the_games_has_its_state_in_the_world(void **state) {
    fight *f = *state;
    gt_step_desc scan =
        GT_DESC(gt_step_desc, .name = "scan", .state_size = sizeof(float), .setup = set_up_scan,
                .run = run_scan, .stop = stop_scan, .user = f);
    assert_ok(gt_effect_library_add_step(f->library, &scan, NULL));
    assert_int_equal(gt_effect_library_add_step(f->library, &scan, NULL), GT_ERROR_REFUSED);
    scan.name = "shorten";
    assert_int_equal(gt_effect_library_add_step(f->library, &scan, NULL), GT_ERROR_INVALID_NAME);
    assert_not_defined(f, "{abilities: {X: {steps: {scn: 1}}}}", "did you mean \"scan\"?");
    learn(f, "Seek: {steps: {repeat: 2, steps: [{scan: level}, Hit]}}");
    gt_snapshot *snapshot = gt_snapshot_create(f->s.registry, NULL);
    gt_ability_run run = cast(f, "Seek");
    wait_ms(f, 100);
    save_and_load(f);
    assert_ok(gt_world_snapshot(f->world, snapshot, NULL));
    wait_ms(f, 300);
    assert_value(value_of(f, ELF, "Health"), 80);
    assert_ok(gt_world_restore(f->world, snapshot));
    assert_ok(gt_world_resume_step(f->world, HERO, run));
    assert_ok(gt_world_release_ability(f->world, HERO, ability(f, "Seek")));
    wait_ms(f, 9000);
    assert_value(value_of(f, ELF, "Health"), 90);
    assert_ok(gt_world_despawn(f->world, HERO));
    assert_log(f, "stop:2");
    gt_snapshot_destroy(snapshot);
}

static gt_status define_repeats(fight *f, size_t depth, size_t steps) {
    test_text text = {0};
    test_text_add(&text, "{abilities: {Long: {steps: [");
    for (size_t i = 0; i < steps + depth; i++) {
        test_text_add(&text,
                      i < depth   ? "{repeat: 1, steps: ["
                      : i > depth ? ",%s"
                                  : "%s",
                      "{apply: Tally, to: source}");
    }
    for (size_t i = 0; i <= depth; i++) {
        test_text_add(&text, "]}");
    }
    test_text_add(&text, "}}");
    gt_status status = try_define(f, test_text_get(&text));
    test_text_free(&text);
    return status;
}

static void there_may_be_1024_steps_16_deep(void **state) {
    fight *f = learn(*state, "Long: {}");
    assert_int_equal(define_repeats(f, 17, 1), GT_ERROR_LIMIT);
    assert_int_equal(define_repeats(f, 16, 1009), GT_ERROR_LIMIT);
    assert_ok(define_repeats(f, 16, 1008));
    cast(f, "Long");
    assert_value(current(f, "Score"), 1008);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(an_action_runs_for_each_target_that_still_lives),
        FIGHT_TEST(a_release_ends_a_wait_even_if_it_came_first),
        FIGHT_TEST(wait_for_takes_the_events_party_and_amount_or_times_out),
        FIGHT_TEST(a_commit_step_pays_then_or_cancels),
        FIGHT_TEST(repeats_nest_and_stop_at_a_release),
        FIGHT_TEST(rounds_with_no_time_passing_are_a_loop),
        FIGHT_TEST(waits_and_charges_fall_due_in_one_order_with_effects),
        FIGHT_TEST(they_go_by_their_owners_own_time),
        FIGHT_TEST(the_host_ends_it_or_changes_its_targets),
        FIGHT_TEST(a_step_of_the_games_has_its_state_in_the_world),
        FIGHT_TEST(there_may_be_1024_steps_16_deep),
    };
    return TEST_RUN(tests, NULL, NULL);
}
