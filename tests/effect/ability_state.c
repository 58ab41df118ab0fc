/* Abilities with reloads, loads, rollback, despawns, and callbacks that pull the ground away. */
#include "casting.h"

#define AURA(tags, more)                                                                           \
    "Aura: {trigger: given, active_tags: " tags ", steps: [{apply: Haste, to: source, "            \
    "until_end: true}, " more "{wait: infinite}]}"

static void a_reload_keeps_a_run_unless_its_steps_changed(void **state) {
    fight *f = learn(*state, "Cast: {active_tags: A, charges: 3, cooldown: 5s, again: parallel,"
                             "steps: [{wait: 1s, until: release}, Hit]}");
    cast_at(f, "Cast", ORC);
    cast_at(f, "Cast", ELF);
    log_abilities(f);
    define_abilities(f, "Cast: {active_tags: B, cooldown: 1s, cancel_when: C,"
                        "steps: [{until: release, wait: 1s}, Hit]}");
    assert_log(f, "recharged:Cast");
    assert_true(count(f, "A") == 0 && count(f, "B") == 2);
    assert_int_equal(ability_info(f, "Cast").time_to_charge, 5000000);
    define_abilities(f, "Cast: {active_tags: B, steps: [{wait: 2s, until: release}, Hit]}");
    assert_log(f, "cancelled:Cast cancelled:Cast");
    assert_int_equal(count(f, "B"), 0);
}

static void a_passive_starts_again_with_its_new_steps(void **state) {
    fight *f = learn(*state, AURA("A", ""));
    static char save[2000];
    size_t size = gt_world_save(f->world, save, sizeof save, NULL);
    gt_snapshot *before = gt_snapshot_create(f->s.registry, NULL);
    assert_ok(gt_world_snapshot(f->world, before, NULL));
    define_abilities(f, AURA("B", "{apply: Tally, to: source}, "));
    for (int way = 0; way < 3; way++) {
        assert_ok(way == 1   ? gt_world_restore(f->world, before)
                  : way == 2 ? gt_world_load(f->world, save, size, NULL, NULL)
                             : GT_OK);
        assert_true(current(f, "Speed") == 600 && current(f, "Score") == 1);
        assert_true(count(f, "A") == 0 && count(f, "B") == 1 && running(f, "Aura") == 1);
    }
    gt_snapshot_destroy(before);
}

static void a_reload_follows_what_effects_grant(void **state) {
    fight *f = define(define_abilities(*state, AURA("A", "") ", Dash: {}"),
                      "Ring: {duration: infinite, components: {grant_abilities: Aura}}");
    apply(f, "Ring");
    define(f, "Ring: {duration: infinite, components: {grant_abilities: Dash}}");
    assert_true(current(f, "Speed") == 500 && ability_info(f, "Dash").is_given);
    define(f, "Ring: {duration: infinite}");
    assert_int_equal(gt_world_abilities(f->world, HERO, NULL, 0), 0);
}

static void note_skip(const char *name, gt_skip_reason reason, void *user) {
    test_text_add(&((fight *)user)->log, "%s:%d ", name, (int)reason);
}

static void a_load_finds_a_renamed_ability_and_says_that_one_is_gone(void **state) {
    static char save[2000];
    fight *old = learn(*state, AURA("A", "") ", Dash: {cooldown: 5s}");
    cast(old, "Dash");
    size_t size = gt_world_save(old->world, save, sizeof save, NULL);
    void *other = NULL;
    fight_set_up(&other);
    fight *f = define_abilities(other, "Leap: {was: Dash, cooldown: 5s}");
    assert_failed(f, gt_world_load(f->world, save, size, NULL, NULL), GT_ERROR_UNKNOWN_NAME,
                  "the unknown ability \"Aura\"");
    gt_load_desc desc = GT_DESC(gt_load_desc, .on_skip = note_skip, .user = f);
    assert_ok(gt_world_load(f->world, save, size, &desc, NULL));
    assert_log(f, "Aura:7");
    assert_true(current(f, "Speed") == 500 && count(f, "A") == 0);
    assert_cannot(f, "Leap", GT_ENTITY_NONE, GT_REFUSAL_COOLDOWN, "5s");
    assert_int_equal(fight_tear_down(&other), 0);
}

static void a_despawn_cancels_and_the_next_entity_starts_clean(void **state) {
    fight *f = learn(
        *state, "Tether: {cooldown: 5s, steps: [{apply: Haste, until_end: true}, {wait: 9s}]}");
    gt_snapshot *before = gt_snapshot_create(f->s.registry, NULL);
    cast_at(f, "Tether", ORC);
    assert_ok(gt_world_snapshot(f->world, before, NULL));
    log_abilities(f);
    assert_ok(gt_world_despawn(f->world, HERO));
    assert_true(strstr(fight_log(f), "cancelled:Tether") && value_of(f, ORC, "Speed") == 500);
    assert_int_equal(gt_world_idle_time(f->world), GT_TIME_NEVER);
    assert_ok(gt_world_give_ability(f->world, HERO, ability(f, "Tether"), 1));
    cast_at(f, "Tether", ELF);
    assert_ok(gt_world_restore(f->world, before));
    assert_true(value_of(f, ORC, "Speed") == 600 && value_of(f, ELF, "Speed") == 500);
    wait_ms(f, 9000);
    assert_true(value_of(f, ORC, "Speed") == 500 && running(f, "Tether") == 0);
    gt_snapshot_destroy(before);
}

/* At its `count`th chance, a callback does the mischief that `user` points to. */
static void do_mischief(fight *f) {
    if (f->count-- != 0) {
        return;
    }
    static char save[8000];
    gt_ability cast_id = ability(f, "Cast");
    switch (*(int *)f->user) {
    case 0:
        assert_ok(gt_world_despawn(f->world, HERO));
        assert_ok(gt_world_give_ability(f->world, HERO, cast_id, 1));
        break;
    case 1:
        assert_ok(gt_world_despawn(f->world, ORC));
        break;
    case 2:
        assert_ok(gt_world_cancel_ability(f->world, HERO, cast_id));
        break;
    case 3:
        assert_ok(gt_world_take_ability(f->world, HERO, cast_id));
        break;
    case 4:
        assert_ok(gt_world_activate(f->world, HERO, cast_id, NULL, NULL));
        break;
    case 5:
        assert_ok(gt_world_set_ability_targets(f->world, HERO, cast_id, NULL, 0));
        assert_ok(gt_world_release_ability(f->world, HERO, cast_id));
        break;
    case 6:
        assert_int_equal(try_define(f, "{abilities: {Cast: {}}}"), GT_ERROR_REFUSED);
        break;
    default:
        assert_in_range(gt_world_save(f->world, save, sizeof save, NULL), 1, sizeof save);
    }
}

static bool mischief_in_probe(fight *f, const char *name, const gt_hook *hook) {
    (void)name;
    (void)hook;
    do_mischief(f);
    return true;
}

static gt_time mischief_in_step(const gt_step_hook *hook) {
    do_mischief(hook->user);
    return hook->calls == 0 ? 1000 : 0;
}

static void mischief_in_stop(const gt_step_hook *hook) {
    do_mischief(hook->user);
}

static int open_runs;

static void mischief_in_listener(const gt_ability_event *event, void *user) {
    open_runs += (event->kind == GT_ABILITY_STARTED) - (event->kind == GT_ABILITY_ENDED);
    do_mischief(user);
}

static void any_callback_may_cancel_despawn_or_start(void **state) {
    fight *f = *state;
    gt_step_desc own = GT_DESC(gt_step_desc, .name = "own", .run = mischief_in_step,
                               .stop = mischief_in_stop, .user = f);
    assert_ok(gt_effect_library_add_step(f->library, &own, NULL));
    define(f, "Probed: {duration: infinite, components: {a: {}, target_tags: B}}");
    define_abilities(f, "Cast: {again: restart, active_tags: A, steps: {repeat: 2, steps: ["
                        "{apply: Probed, until_end: true}, {own: true}, Hit]}}");
    gt_world_listen_abilities(f->world, GT_ENTITY_ANY, NULL, mischief_in_listener, f, NULL);
    f->probe = mischief_in_probe;
    gt_activate_desc desc =
        GT_DESC(gt_activate_desc, .targets = (gt_entity[]){ORC, HERO}, .target_count = 2);
    for (int trial = 0; trial < 8 * 50; trial++) {
        int mischief = trial % 8;
        f->user = &mischief;
        f->count = trial / 8;
        set_base(f, ORC, "Health", 100);
        assert_ok(gt_world_give_ability(f->world, HERO, ability(f, "Cast"), 1));
        assert_ok(gt_world_activate(f->world, HERO, ability(f, "Cast"), &desc, NULL));
        assert_ok(gt_world_activate(f->world, HERO, ability(f, "Cast"), &desc, NULL));
        wait_ms(f, 9);
        f->count = -1;
        wait_ms(f, 9);
        assert_that(open_runs == 0 && count(f, "A") == 0 && count(f, "B") == 0 &&
                        gt_world_effects(f->world, ORC, NULL, 0) == 0,
                    "trial %d leaves something behind", trial);
        test_text_free(&f->log);
    }
}

static void a_library_may_have_65535(void **state) {
    fight *f = *state;
    enum {
        COUNT = GT_MAX_ABILITIES + 1
    };
    static gt_value all[COUNT];
    static char names[COUNT][8];
    for (size_t i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "A%u", (unsigned)i);
        all[i] = (gt_value){.key = names[i], .kind = GT_VALUE_OBJECT};
    }
    gt_value section = {.key = "abilities", .kind = GT_VALUE_OBJECT, .items = all, .count = COUNT};
    gt_value root = {.kind = GT_VALUE_OBJECT, .items = &section, .count = 1};
    assert_int_equal(gt_effect_library_define(f->library, &root, NULL, NULL), GT_ERROR_LIMIT);
    section.count--;
    assert_ok(gt_effect_library_define(f->library, &root, NULL, NULL));
    assert_ok(gt_world_give_ability(f->world, HERO, ability(f, "A65534"), 1));
    save_and_load(f);
    cast(f, "A65534");
}

static void assert_levels(fight *f, uint32_t count, uint32_t missing) {
    for (uint32_t id = 1; id <= count; id++) {
        gt_ability_info found;
        assert_ok(gt_world_ability_info(f->world, HERO, (gt_ability){id}, GT_ENTITY_NONE, &found));
        assert_true(found.is_given == (id > missing));
        assert_value(found.level, id > missing ? id : 1);
    }
}

static void an_entity_may_have_many(void **state) {
    enum {
        COUNT = 100
    };
    test_text text = {0};
    for (int i = 0; i < COUNT; i++) {
        test_text_add(&text, "A%d: {},", i);
    }
    fight *f = define_abilities(*state, test_text_get(&text));
    test_text_free(&text);
    for (uint32_t id = 1; id <= COUNT; id++) {
        assert_ok(gt_world_give_ability(f->world, HERO, (gt_ability){id}, (float)id));
    }
    gt_snapshot *all = gt_snapshot_create(f->s.registry, NULL);
    assert_ok(gt_world_snapshot(f->world, all, NULL));
    for (uint32_t id = 1; id <= COUNT / 2; id++) {
        assert_ok(gt_world_take_ability(f->world, HERO, (gt_ability){id}));
        assert_levels(f, COUNT, id);
    }
    assert_ok(gt_world_restore(f->world, all));
    assert_levels(f, COUNT, 0);
    gt_snapshot_destroy(all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(a_reload_keeps_a_run_unless_its_steps_changed),
        FIGHT_TEST(a_passive_starts_again_with_its_new_steps),
        FIGHT_TEST(a_reload_follows_what_effects_grant),
        FIGHT_TEST(a_load_finds_a_renamed_ability_and_says_that_one_is_gone),
        FIGHT_TEST(a_despawn_cancels_and_the_next_entity_starts_clean),
        FIGHT_TEST(any_callback_may_cancel_despawn_or_start),
        FIGHT_TEST(a_library_may_have_65535),
        FIGHT_TEST(an_entity_may_have_many),
    };
    return TEST_RUN(tests, NULL, NULL);
}
