/* Sources that are gone, and indices that come back. */
#include "fight.h"

#define EFFECTS                                                                                    \
    "Arrow: {duration: 1s, modifiers: [{attribute: Speed, magnitude: -1}]},"                       \
    "Smite: {modifiers: [{attribute: Health, magnitude: {attribute: Power, coefficient: -1}}]},"   \
    "Holy: {components: {source_tag_requirements: {application: !A}}}"

static fight *without_orc(fight *f) {
    define(f, EFFECTS);
    set_base(f, ORC, "Power", 30);
    assert_ok(gt_world_despawn(f->world, ORC));
    return f;
}

static void assert_orc_is_gone(fight *f) {
    assert_int_equal(info(f, apply_from(f, "Arrow", HERO, ORC)).source, GT_ENTITY_NONE);
    assert_false(gt_world_is_alive(f->world, ORC));
}

static void a_despawned_source_stays_gone_and_one_that_never_lived_comes_to_life(void **state) {
    fight *f = without_orc(*state);
    assert_orc_is_gone(f);
    assert_int_equal(info(f, apply_from(f, "Arrow", HERO, ELF)).source, ELF);
    assert_true(gt_world_is_alive(f->world, ELF));
}

static void reading_a_source_that_is_gone_is_an_error_that_changes_nothing(void **state) {
    fight *f = without_orc(*state);
    uint64_t hash = gt_world_hash(f->world);
    static const char *const readers[] = {"Smite", "Holy"};
    for (size_t i = 0; i < TEST_COUNT(readers); i++) {
        assert_int_equal(try_apply(f, readers[i], HERO, ORC, NULL), GT_ERROR_ARGUMENT);
        assert_error(gt_world_error(f->world), GT_ERROR_ARGUMENT,
                     "has to read its source, which was despawned");
        assert_int_equal(gt_world_hash(f->world), hash);
    }
}

static void a_spawn_an_add_a_grant_or_being_a_target_brings_an_index_back(void **state) {
    fight *f = *state;
    for (int way = 0; way < 4; way++) {
        without_orc(f);
        assert_ok(way == 0   ? gt_world_spawn_at(f->world, ORC)
                  : way == 1 ? gt_world_add(f->world, ORC, tag(&f->s, "B"))
                  : way == 2 ? gt_world_grant(f->world, ORC, tag(&f->s, "B"), 1)
                             : try_apply(f, "Arrow", ORC, HERO, NULL));
        assert_int_equal(info(f, apply_from(f, "Arrow", HERO, ORC)).source, ORC);
    }
}

static void the_next_entity_at_an_index_is_not_the_source_of_the_last_ones_effects(void **state) {
    fight *f = define(*state, EFFECTS);
    gt_active_effect arrow = apply_from(f, "Arrow", HERO, ORC);
    assert_ok(gt_world_despawn(f->world, ORC));
    assert_ok(gt_world_spawn_at(f->world, ORC));
    assert_int_equal(info(f, arrow).source, GT_ENTITY_NONE);
}

static void being_gone_is_in_snapshots_saves_and_the_hash(void **state) {
    fight *f = define(*state, EFFECTS);
    gt_snapshot *before = gt_snapshot_create(f->s.registry, NULL);
    gt_snapshot *after = gt_snapshot_create(f->s.registry, NULL);
    uint64_t hash = gt_world_hash(f->world);
    assert_ok(gt_world_snapshot(f->world, before, NULL));
    without_orc(f);
    assert_int_not_equal(gt_world_hash(f->world), hash);
    assert_ok(gt_world_snapshot(f->world, after, NULL));
    char save[512];
    size_t size = gt_world_save(f->world, save, sizeof save, NULL);
    for (int loads = 0; loads < 2; loads++) {
        assert_ok(gt_world_restore(f->world, before));
        assert_int_equal(info(f, apply_from(f, "Arrow", HERO, ORC)).source, ORC);
        assert_ok(loads ? gt_world_load(f->world, save, size, NULL, NULL)
                        : gt_world_restore(f->world, after));
        assert_orc_is_gone(f);
    }
    gt_snapshot_destroy(before);
    gt_snapshot_destroy(after);
}

static void a_source_that_is_gone_stays_so_in_another_world(void **state) {
    fight *f = define(*state, EFFECTS);
    gt_active_effect arrow = apply_from(f, "Arrow", HERO, ORC);
    assert_ok(gt_world_despawn(f->world, ORC));
    gt_snapshot *snapshot = gt_snapshot_create(f->s.registry, NULL);
    gt_world *other = gt_world_create(f->s.registry, NULL, NULL);
    assert_ok(gt_world_enable_effects(other, f->library, NULL));
    assert_ok(gt_world_spawn_at(other, HERO));
    assert_ok(gt_world_snapshot(f->world, snapshot, NULL));
    assert_ok(gt_world_restore(other, snapshot));
    assert_ok(gt_world_spawn_at(other, ORC));
    gt_effect_info there;
    assert_true(gt_world_effect_info(other, arrow, &there) && there.source == GT_ENTITY_NONE);
    gt_world_destroy(other);
    gt_snapshot_destroy(snapshot);
}

static void a_new_source_does_not_join_the_stack_of_one_that_is_gone(void **state) {
    fight *f = define(without_orc(*state), "Mark: {duration: 1s, stacking: {by: source}}");
    for (int i = 0; i < 70; i++) {
        apply(f, "Arrow");
    }
    assert_int_not_equal(apply_from(f, "Mark", HERO, ORC).id, apply_from(f, "Mark", HERO, ELF).id);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIGHT_TEST(a_despawned_source_stays_gone_and_one_that_never_lived_comes_to_life),
        FIGHT_TEST(reading_a_source_that_is_gone_is_an_error_that_changes_nothing),
        FIGHT_TEST(a_spawn_an_add_a_grant_or_being_a_target_brings_an_index_back),
        FIGHT_TEST(the_next_entity_at_an_index_is_not_the_source_of_the_last_ones_effects),
        FIGHT_TEST(being_gone_is_in_snapshots_saves_and_the_hash),
        FIGHT_TEST(a_source_that_is_gone_stays_so_in_another_world),
        FIGHT_TEST(a_new_source_does_not_join_the_stack_of_one_that_is_gone),
    };
    return TEST_RUN(tests, NULL, NULL);
}
