/* Snapshots, replays and the state hash. */
#include "peer.h"
#include "rollback_fight.h"
#include "support/sweep.h"

static gt_snapshot *snapshot_of(const fight *f) {
    gt_snapshot *snapshot = gt_snapshot_create(f->registry, NULL);
    assert_ok(gt_world_snapshot(f->world, snapshot, NULL));
    return snapshot;
}

static void any_step_size_and_order_of_definition_give_one_state(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        const gt_time steps[] = {0, 16667, 3001};
        fight fights[TEST_COUNT(steps)];
        for (size_t i = 0; i < TEST_COUNT(steps); i++) {
            test_random random = test_random_seeded(seed);
            fight_open(&fights[i], i == 1, NULL);
            fight_play(&fights[i], &random, 120, steps[i]);
            fight_assert_same(&fights[0], &fights[i]);
        }
        for (size_t i = 0; i < TEST_COUNT(steps); i++) {
            fight_close(&fights[i]);
        }
    }
}

static void a_fight_that_keeps_rolling_back_equals_one_that_never_does(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        fight straight;
        fight rolled;
        fight_open(&straight, false, NULL);
        fight_open(&rolled, false, NULL);
        gt_snapshot *snapshot = snapshot_of(&rolled);
        test_random moves = test_random_seeded(seed);
        test_random guesses = test_random_seeded(seed + 1000);
        for (int round = 0; round < 12; round++) {
            assert_ok(gt_world_snapshot(rolled.world, snapshot, NULL));
            fight_play(&rolled, &guesses, 15, 0);
            unsigned hooks = rolled.hooks;
            assert_ok(gt_world_restore(rolled.world, snapshot));
            assert_int_equal(rolled.hooks, hooks);
            fight_assert_same(&straight, &rolled);
            test_random same = moves;
            fight_play(&straight, &moves, 10, 0);
            fight_play(&rolled, &same, 10, 16667);
            fight_assert_same(&straight, &rolled);
        }
        gt_snapshot_destroy(snapshot);
        fight_close(&straight);
        fight_close(&rolled);
    }
}

/* Returns a bit for each fighter that the stun at tick 12 took on. */
static unsigned run_ticks(fight *f, int from, int to) {
    unsigned stunned = 0;
    for (int tick = from; tick < to; tick++) {
        for (gt_entity entity = 0; tick == 12 && entity < FIGHTERS; entity++) {
            stunned |= (unsigned)(fight_apply(f, entity, "Stun", 0).id != 0) << entity;
        }
        assert_ok(gt_world_advance(f->world, MS(16)));
    }
    return stunned;
}

static void a_replay_loses_no_change_and_rolls_the_same_chances(void **state) {
    (void)state;
    fight f;
    fight_open(&f, false, NULL);
    fight_stage(&f);
    run_ticks(&f, 0, 10);
    gt_snapshot *snapshot = snapshot_of(&f);
    unsigned stunned = run_ticks(&f, 10, 20);
    assert_in_range(stunned, 1, (1U << FIGHTERS) - 2);
    uint64_t hash = gt_world_hash(f.world);
    assert_ok(gt_world_restore(f.world, snapshot));
    assert_int_not_equal(gt_world_hash(f.world), hash);
    assert_int_equal(run_ticks(&f, 10, 20), stunned);
    assert_int_equal(gt_world_hash(f.world), hash);
    gt_snapshot_destroy(snapshot);
    fight_close(&f);
}

static void note_effect_event(const gt_effect_event *event, void *log) {
    if (event->kind != GT_EFFECT_ATTRIBUTE_CHANGED) {
        test_text_add(log, "%s%s ",
                      event->kind == GT_EFFECT_RESTORED   ? "restored"
                      : event->kind == GT_EFFECT_EXECUTED ? "tick"
                                                          : "other",
                      event->is_replay ? "-again" : "");
    }
}

static void note_tag_event(const gt_tag_event *event, void *log) {
    test_text_add(log, "%u:%u%s ", (unsigned)event->entity, (unsigned)event->count,
                  gt_world_is_replaying(event->world) ? "-again" : "");
}

static void listen_to(fight *f, test_text *log) {
    gt_world_listen_effects(f->world, GT_ENTITY_ANY, NULL, note_effect_event, log, NULL);
    gt_world_listen(f->world, GT_ENTITY_ANY, fight_tag(f, "Status.Poisoned"), NULL, note_tag_event,
                    log, NULL);
}

static void events_tell_a_replay_until_the_clock_passes_where_it_was(void **state) {
    (void)state;
    fight f;
    test_text log = {0};
    fight_open(&f, false, NULL);
    fight_apply(&f, 0, "Poison", 0);
    gt_snapshot *snapshot = snapshot_of(&f);
    fight_apply(&f, 1, "Poison", 0);
    assert_ok(gt_world_advance(f.world, MS(200)));
    assert_false(gt_world_is_replaying(f.world));
    listen_to(&f, &log);
    assert_ok(gt_world_restore(f.world, snapshot));
    assert_false(gt_world_is_alive(f.world, 1));
    assert_ok(gt_world_advance(f.world, MS(50)));
    assert_ok(gt_world_restore(f.world, snapshot));
    assert_true(gt_world_is_replaying(f.world));
    assert_ok(gt_world_advance(f.world, MS(300)));
    assert_false(gt_world_is_replaying(f.world));

    fight_save save = fight_save_of(&f);
    assert_ok(gt_world_restore(f.world, snapshot));
    assert_ok(gt_world_load(f.world, save.bytes, save.size, NULL, NULL));
    assert_false(gt_world_is_replaying(f.world));
    assert_string_equal(test_text_get(&log), "restored-again 1:0-again restored-again tick-again "
                                             "tick-again tick restored-again restored ");
    free(save.bytes);
    gt_snapshot_destroy(snapshot);
    fight_close(&f);
    test_text_free(&log);
}

static void count_watched(const gt_hook *hook) {
    ((fight *)hook->user)->hooks++;
}

static const void *watch_settings(gt_setup *setup, const gt_value *settings, void *user) {
    gt_setup_watch(setup, gt_setup_query(setup, settings));
    return user;
}

static void restored_tags_do_not_wake_restored_effects_but_later_ones_do(void **state) {
    (void)state;
    fight f;
    fight_open(&f, false, NULL);
    assert_ok(gt_effect_library_add_component(f.library,
                                              &GT_DESC(gt_component_desc, .name = "eye",
                                                       .setup = watch_settings,
                                                       .watched = count_watched, .user = &f),
                                              NULL));
    fight_define(&f, "effects",
                 OBJECT("Eye", GT_TEXT("duration", "infinite"),
                        OBJECT("components", GT_TEXT("eye", "Status.Wet"))));
    fight_apply(&f, 0, "Eye", 0);
    gt_snapshot *snapshot = snapshot_of(&f);
    for (unsigned round = 1; round <= 2; round++) {
        assert_ok(gt_world_add(f.world, 0, fight_tag(&f, "Status.Wet")));
        assert_ok(gt_world_restore(f.world, snapshot));
        assert_int_equal(f.hooks, round);
    }
    gt_snapshot_destroy(snapshot);
    fight_close(&f);
}

static void a_snapshot_from_before_new_definitions_takes_them_up(void **state) {
    (void)state;
    fight f;
    fight_open(&f, false, NULL);
    fight_apply(&f, 0, "Poison", 0);
    gt_snapshot *snapshot = snapshot_of(&f);
    fight_define(&f, "attributes", OBJECT("Luck", GT_NUMBER("base", 3)));
    fight_define(
        &f, "effects",
        OBJECT("Poison", GT_TEXT("duration", "1s"),
               LIST("modifiers", OBJECT(NULL, GT_TEXT("attribute", "Luck"), GT_TEXT("op", "add"),
                                        GT_NUMBER("magnitude", -1)))));
    uint64_t hash = gt_world_hash(f.world);
    fight_set(&f, 0, "Luck", 50);
    assert_ok(gt_world_restore(f.world, snapshot));
    assert_true(fight_value(&f, 0, "Luck") == 2);
    assert_int_equal(gt_world_count(f.world, 0, fight_tag(&f, "Status")), 0);
    assert_int_equal(gt_world_hash(f.world), hash);
    gt_snapshot_destroy(snapshot);
    fight_close(&f);
}

static void a_world_without_effects_gets_its_tags_back_in_order(void **state) {
    (void)state;
    fight f;
    fight_open(&f, false, NULL);
    gt_world *plain = gt_world_create(f.registry, NULL, NULL);
    gt_tag wet = fight_tag(&f, "Status.Wet");
    gt_tag burning = fight_tag(&f, "Status.Burning");
    assert_ok(gt_world_add(plain, 2, wet));
    assert_ok(gt_world_grant(plain, 2, burning, 3));
    gt_snapshot *snapshot = gt_snapshot_create(f.registry, NULL);
    assert_ok(gt_world_snapshot(plain, snapshot, NULL));
    uint64_t hash = gt_world_hash(plain);
    assert_ok(gt_world_remove(plain, 2, wet));
    assert_ok(gt_world_add(plain, 900, wet));
    assert_ok(gt_world_restore(plain, snapshot));
    assert_int_equal(gt_world_hash(plain), hash);
    assert_int_equal(gt_container_at(gt_world_tags(plain, 2), 0).id, wet.id);
    assert_false(gt_world_is_alive(plain, 900) || gt_world_is_replaying(plain));

    fight_stage(&f);
    assert_ok(gt_world_restore(f.world, snapshot));
    assert_int_equal(gt_world_effects(f.world, 2, NULL, 0), 0);
    assert_int_equal(gt_world_count(f.world, 2, burning), 3);
    gt_snapshot_destroy(snapshot);
    gt_world_destroy(plain);
    fight_close(&f);
}

static void what_a_receiver_put_on_an_entity_stays(void **state) {
    (void)state;
    peer *server = peer_create("A B", NULL, NULL);
    peer *client = peer_create("A B", NULL, NULL);
    gt_world *world = client->s.world;
    gt_tag tag = gt_tag_find(client->s.registry, "A");
    gt_effect_library *library = gt_effect_library_create(client->s.registry, NULL);
    assert_ok(gt_world_enable_effects(world, library, NULL));
    peers_connect(server, NULL, client, NULL);
    assert_ok(gt_world_grant(server->s.world, 0, tag, 1));
    peers_sync(server, client);
    gt_snapshot *snapshot = gt_snapshot_create(client->s.registry, NULL);
    assert_ok(gt_world_snapshot(world, snapshot, NULL));
    uint64_t hash = gt_world_hash(world);
    assert_ok(gt_world_grant(server->s.world, 0, tag, 2));
    peers_sync(server, client);
    assert_ok(gt_world_grant(world, 0, tag, 10));
    assert_ok(gt_world_restore(world, snapshot));
    assert_int_equal(gt_world_count(world, 0, tag), 3);
    assert_int_equal(gt_world_hash(world), hash);
    gt_snapshot_destroy(snapshot);
    gt_net_receiver_destroy(client->receiver);
    client->receiver = NULL;
    gt_world_destroy(world);
    client->s.world = NULL;
    gt_effect_library_destroy(library);
    peer_destroy(client);
    peer_destroy(server);
}

static void a_snapshot_that_does_not_fit_is_refused(void **state) {
    (void)state;
    fight f;
    fight other;
    gt_error error;
    fight_open(&f, false, NULL);
    fight_open(&other, false, NULL);
    gt_snapshot *snapshot = gt_snapshot_create(f.registry, NULL);
    gt_world_restore(f.world, snapshot);
    assert_error(gt_world_error(f.world), GT_ERROR_ARGUMENT, "is empty");
    gt_world_snapshot(other.world, snapshot, &error);
    assert_error(&error, GT_ERROR_ARGUMENT, "another registry");
    assert_ok(gt_world_snapshot(f.world, snapshot, NULL));
    gt_world *plain = gt_world_create(f.registry, NULL, NULL);
    gt_world_restore(plain, snapshot);
    assert_error(gt_world_error(plain), GT_ERROR_ARGUMENT, "does not use");
    gt_world_begin_batch(f.world);
    assert_int_equal(gt_world_snapshot(f.world, snapshot, NULL), GT_ERROR_REFUSED);
    assert_int_equal(gt_world_restore(f.world, snapshot), GT_ERROR_REFUSED);
    assert_ok(gt_world_end_batch(f.world));
    gt_world_destroy(plain);
    gt_snapshot_destroy(snapshot);
    fight_close(&f);
    fight_close(&other);
}

static void the_hash_notices_each_kind_of_state(void **state) {
    (void)state;
    fight f;
    fight_open(&f, false, NULL);
    uint64_t hashes[8] = {gt_world_hash(f.world)};
    assert_ok(gt_world_spawn_at(f.world, 0));
    hashes[1] = gt_world_hash(f.world);
    assert_ok(gt_world_add(f.world, 0, fight_tag(&f, "Status.Wet")));
    hashes[2] = gt_world_hash(f.world);
    fight_set(&f, 0, "Power", 11);
    hashes[3] = gt_world_hash(f.world);
    gt_world_random(f.world);
    hashes[4] = gt_world_hash(f.world);
    assert_ok(gt_world_advance(f.world, 1));
    hashes[5] = gt_world_hash(f.world);
    for (size_t i = 6; i < 8; i++) {
        fight_apply(&f, 0, "Poison", 0);
        hashes[i] = gt_world_hash(f.world);
    }
    for (size_t i = 0; i < TEST_COUNT(hashes); i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_int_not_equal(hashes[i], hashes[earlier]);
        }
    }
    fight_close(&f);
}

static void ignore_effect_event(const gt_effect_event *event, void *user) {
    (void)event;
    (void)user;
}

static void a_steady_frame_with_a_rollback_allocates_nothing(void **state) {
    (void)state;
    test_heap heap = {0};
    gt_allocator allocator = test_heap_allocator(&heap);
    fight f;
    fight_open(&f, false, &allocator);
    fight_stage(&f);
    gt_world_listen_effects(f.world, GT_ENTITY_ANY, NULL, ignore_effect_event, NULL, NULL);
    gt_snapshot *snapshot = snapshot_of(&f);
    size_t calls = 0;
    for (int frame = 0; frame < 500; frame++) {
        calls = frame == 3 ? heap.calls : calls;
        test_random random = test_random_seeded(1);
        assert_ok(gt_world_snapshot(f.world, snapshot, NULL));
        fight_play(&f, &random, 10, 0);
        assert_ok(gt_world_restore(f.world, snapshot));
    }
    assert_int_equal(heap.calls, calls);
    gt_snapshot_destroy(snapshot);
    fight_close(&f);
}

typedef struct swept {
    fight f;
    fight_save save;
    gt_snapshot *snapshot;
    test_text log;
} swept;

enum {
    CROWD = 150
};

/* The snapshot and the save are of a crowd, in another world, so that this one has to grow. */
static void set_up_swept(void *state, gt_allocator allocator) {
    swept *s = state;
    fight_open(&s->f, false, &allocator);
    fight crowd = s->f;
    crowd.world = gt_world_create(crowd.registry, NULL, NULL);
    assert_ok(gt_world_enable_effects(crowd.world, crowd.library, NULL));
    fight_stage(&crowd);
    for (gt_entity i = 1; i <= CROWD; i++) {
        fight_apply(&crowd, i * 70, "Burn", 1);
    }
    s->snapshot = snapshot_of(&crowd);
    s->save = fight_save_of(&crowd);
    gt_world_destroy(crowd.world);
    fight_apply(&s->f, 4, "Poison", 0);
    fight_apply(&s->f, 0, "Burn", 4);
    listen_to(&s->f, &s->log);
}

static void describe_swept(void *state, test_text *out) {
    swept *s = state;
    fight_describe(&s->f, out);
    test_text_add(out, "%d %u %s", gt_world_is_replaying(s->f.world), s->f.hooks,
                  test_text_get(&s->log));
}

static void tear_down_swept(void *state) {
    swept *s = state;
    free(s->save.bytes);
    gt_snapshot_destroy(s->snapshot);
    fight_close(&s->f);
    test_text_free(&s->log);
}

static gt_status restore_swept(void *state, gt_error *error) {
    swept *s = state;
    gt_status status = gt_world_restore(s->f.world, s->snapshot);
    *error = *gt_world_error(s->f.world);
    return status;
}

static gt_status load_swept(void *state, gt_error *error) {
    swept *s = state;
    return gt_world_load(s->f.world, s->save.bytes, s->save.size, NULL, error);
}

static gt_status save_swept(void *state, gt_error *error) {
    char bytes[1024];
    size_t size = gt_world_save(((swept *)state)->f.world, bytes, sizeof bytes, error);
    return size > 0 ? GT_OK : error->status;
}

static void restoring_loading_and_saving_without_memory_change_nothing(void **state) {
    (void)state;
    gt_status (*const acts[])(void *, gt_error *) = {restore_swept, load_swept, save_swept};
    for (size_t i = 0; i < TEST_COUNT(acts); i++) {
        swept s = {0};
        /* The schedule has a slower way for an effect that it cannot make room for. */
        test_sweep_run(&(test_sweep){&s, set_up_swept, acts[i], describe_swept, tear_down_swept,
                                     acts[i] != save_swept});
    }
}

static void a_snapshot_that_cannot_grow_keeps_what_it_had(void **state) {
    (void)state;
    gt_status status = GT_ERROR_MEMORY;
    size_t failing = 0;
    while (status != GT_OK) {
        test_heap heap = {0};
        gt_allocator allocator = test_heap_allocator(&heap);
        fight f;
        fight_open(&f, false, &allocator);
        fight_apply(&f, 0, "Poison", 0);
        gt_snapshot *snapshot = snapshot_of(&f);
        uint64_t before = gt_world_hash(f.world);
        for (gt_entity i = 1; i <= CROWD; i++) {
            fight_apply(&f, i, "Burn", 1);
        }
        uint64_t after = gt_world_hash(f.world);
        test_heap_fail_at(&heap, ++failing);
        status = gt_world_snapshot(f.world, snapshot, NULL);
        test_heap_stop_failing(&heap);
        assert_int_equal(status, heap.refusals > 0 ? GT_ERROR_MEMORY : GT_OK);
        assert_ok(gt_world_restore(f.world, snapshot));
        assert_int_equal(gt_world_hash(f.world), status == GT_OK ? after : before);
        gt_snapshot_destroy(snapshot);
        fight_close(&f);
        assert_int_equal(heap.blocks, 0);
    }
    assert_true(failing > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_step_size_and_order_of_definition_give_one_state),
        cmocka_unit_test(a_fight_that_keeps_rolling_back_equals_one_that_never_does),
        cmocka_unit_test(a_replay_loses_no_change_and_rolls_the_same_chances),
        cmocka_unit_test(events_tell_a_replay_until_the_clock_passes_where_it_was),
        cmocka_unit_test(restored_tags_do_not_wake_restored_effects_but_later_ones_do),
        cmocka_unit_test(a_snapshot_from_before_new_definitions_takes_them_up),
        cmocka_unit_test(a_world_without_effects_gets_its_tags_back_in_order),
        cmocka_unit_test(what_a_receiver_put_on_an_entity_stays),
        cmocka_unit_test(a_snapshot_that_does_not_fit_is_refused),
        cmocka_unit_test(the_hash_notices_each_kind_of_state),
        cmocka_unit_test(a_steady_frame_with_a_rollback_allocates_nothing),
        cmocka_unit_test(restoring_loading_and_saving_without_memory_change_nothing),
        cmocka_unit_test(a_snapshot_that_cannot_grow_keeps_what_it_had)};
    return TEST_RUN(tests, NULL, NULL);
}
