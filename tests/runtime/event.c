/* Tag listeners and watchers, rule by rule. */
#include "ear.h"

static void add(scene *s, gt_entity entity, const char *name) {
    assert_ok(gt_world_add(s->world, entity, tag(s, name)));
}

static void events_go_upwards_and_reach_listeners_in_order_of_subscription(void **state) {
    scene *s = *state;
    ear ears[] = {{s, .name = "a"}, {s, .name = "b"}, {s, .name = "c"}, {s, .name = "d"}};
    ear_listen(&ears[0], 1, "A", false);
    ear_listen(&ears[1], GT_ENTITY_ANY, NULL, false);
    ear_listen(&ears[2], 1, "A.B", false);
    ear_listen(&ears[3], 2, NULL, false);
    add(s, 1, "A.B");
    assert_heard("b:1 A.B 0>1, c:1 A.B 0>1, a:1 A 0>1, b:1 A 0>1");
    add(s, 1, "A.B");
    assert_int_equal(gt_world_revoke(s->world, 1, tag(s, "A.B"), 1), GT_ERROR_REFUSED);
    assert_int_equal(gt_world_grant(s->world, 1, tag(s, "A"), GT_MAX_COUNT), GT_ERROR_LIMIT);
    assert_heard("");
}

static void a_tag_granted_twice_goes_once(void **state) {
    scene *s = *state;
    ear edges = {s, .name = "edge"};
    ear every = {s, .name = "every"};
    ear_listen(&edges, 0, "Status.Slow", false);
    ear_listen(&every, 0, "Status.Slow", true);
    assert_ok(gt_world_grant(s->world, 0, tag(s, "Status.Slow"), 1));
    assert_ok(gt_world_grant(s->world, 0, tag(s, "Status.Slow"), 1));
    assert_heard("edge:0 Status.Slow 0>1, every:0 Status.Slow 0>1, every:0 Status.Slow 1>2");
    assert_ok(gt_world_revoke(s->world, 0, tag(s, "Status.Slow"), 1));
    assert_heard("every:0 Status.Slow 2>1");
    assert_ok(gt_world_revoke(s->world, 0, tag(s, "Status.Slow"), 1));
    assert_heard("edge:0 Status.Slow 1>0, every:0 Status.Slow 1>0");
}

static void expect_no_cc(ear *e) {
    assert_int_equal(gt_world_count(e->s->world, 0, tag(e->s, "CC")), 0);
}

static void callbacks_never_see_stale_parents(void **state) {
    scene *s = *state;
    ear a = {s, "a", .then = expect_no_cc};
    assert_ok(gt_world_add_tags(s->world, 0, set(s, "CC.Stun, CC.Root")));
    ear_listen(&a, 0, NULL, true);
    assert_ok(gt_world_remove_tags(s->world, 0, set(s, "CC.Stun, CC.Root")));
    assert_heard("a:0 CC.Stun 1>0, a:0 CC.Root 1>0, a:0 CC 2>0");
}

static void swapping_siblings_in_one_call_leaves_their_parent_silent(void **state) {
    scene *s = *state;
    ear a = {s, .name = "a"};
    add(s, 0, "A.B");
    ear_listen(&a, 0, NULL, true);
    assert_ok(gt_world_set_tags(s->world, 0, set(s, "A.C")));
    assert_heard("a:0 A.C 0>1, a:0 A.B 1>0");
}

static void the_outermost_batch_delivers_each_change_with_its_own_count(void **state) {
    scene *s = *state;
    ear early = {s, "early", .then = expect_no_cc};
    ear late = {s, .name = "late"};
    ear_listen(&early, 0, "CC", false);
    gt_world_begin_batch(s->world);
    gt_world_begin_batch(s->world);
    add(s, 0, "CC");
    ear_listen(&late, 0, "CC", false);
    assert_ok(gt_world_end_batch(s->world));
    assert_ok(gt_world_clear(s->world, 0));
    assert_heard("");
    assert_ok(gt_world_end_batch(s->world));
    assert_heard("early:0 CC 0>1, early:0 CC 1>0, late:0 CC 1>0");
    assert_int_equal(gt_world_end_batch(s->world), GT_ERROR_ARGUMENT);
    assert_error(gt_world_error(s->world), GT_ERROR_ARGUMENT, "no batch");
}

static void add_x(ear *e) {
    add(e->s, 0, "X");
    assert_true(gt_world_has(e->s->world, 0, tag(e->s, "X")));
}

static void a_callbacks_change_applies_at_once_and_its_event_waits_its_turn(void **state) {
    scene *s = *state;
    ear a = {s, "a", .then = add_x};
    ear_listen(&a, 0, NULL, false);
    add(s, 0, "A.B");
    assert_heard("a:0 A.B 0>1, a:0 A 0>1, a:0 X 0>1");
}

static void unlisten_both(ear *e) {
    gt_world_unlisten(e->s->world, e->handle);
    gt_world_unlisten(e->s->world, e->other);
}

static void a_removed_listener_misses_even_the_event_under_way(void **state) {
    scene *s = *state;
    ear ears[] = {{s, "a", .then = unlisten_both}, {s, .name = "b"}, {s, .name = "c"}};
    for (size_t i = 0; i < TEST_COUNT(ears); i++) {
        ear_listen(&ears[i], 0, NULL, false);
    }
    ears[0].other = ears[1].handle;
    add(s, 0, "A.B");
    assert_heard("a:0 A.B 0>1, c:0 A.B 0>1, c:0 A 0>1");
}

static void despawning_gives_events_and_then_drops_the_entitys_listeners(void **state) {
    scene *s = *state;
    ear own = {s, .name = "own"};
    ear next = {s, .name = "next"};
    assert_ok(gt_world_grant(s->world, 3, tag(s, "A"), 2));
    ear_listen(&own, 3, "A", false);
    gt_world_begin_batch(s->world);
    assert_ok(gt_world_despawn(s->world, 3));
    ear_listen(&next, 3, "A", false);
    add(s, 3, "A");
    assert_ok(gt_world_end_batch(s->world));
    assert_heard("own:3 A 2>0, next:3 A 0>1");
    assert_false(gt_world_is_listening(s->world, own.handle));
    assert_true(gt_world_is_listening(s->world, next.handle));
}

static void stale_handles_are_harmless(void **state) {
    scene *s = *state;
    ear a = {s, .name = "a"};
    ear_listen(&a, 0, "A", false);
    const gt_listener stale[] = {a.handle, {0}, {UINT64_MAX}};
    gt_world_unlisten(s->world, a.handle);
    ear_listen(&a, 0, "A", false);
    for (size_t i = 0; i < TEST_COUNT(stale); i++) {
        assert_false(gt_world_is_listening(s->world, stale[i]));
        gt_world_unlisten(s->world, stale[i]);
    }
    add(s, 0, "A");
    assert_heard("a:0 A 0>1");
}

static void every_way_of_ending_a_listener_releases_it_once(void **state) {
    scene *s = *state;
    ear ears[5];
    for (gt_entity i = 0; i < TEST_COUNT(ears); i++) {
        ears[i] = (ear){.s = s};
        gt_listen_desc desc = GT_DESC(gt_listen_desc, .once = i == 3, .release = ear_release);
        ears[i].handle =
            gt_world_listen(s->world, i, tag(s, "A"), &desc, ear_on_tag, &ears[i], NULL);
    }
    gt_world_unlisten(s->world, ears[0].handle);
    gt_world_unlisten_entity(s->world, 1);
    assert_ok(gt_world_despawn(s->world, 2));
    add(s, 3, "A");
    add(s, 4, "A");
    assert_int_equal(ears[0].releases + ears[1].releases + ears[2].releases + ears[3].releases, 4);
    assert_int_equal(ears[4].releases, 0);
    gt_world_destroy(s->world);
    s->world = NULL;
    assert_int_equal(ears[4].releases, 1);
    assert_int_equal(ears[4].calls, 1);
}

static void a_watcher_hears_only_changes_of_its_answer_after_the_tag_listeners(void **state) {
    scene *s = *state;
    ear w = {s, .name = "w"};
    ear t = {s, .name = "t"};
    ear_watch(&w, GT_ENTITY_ANY, "A && !B");
    ear_listen(&t, 0, "B", false);
    assert_ok(gt_world_add_tags(s->world, 0, set(s, "A.X, B")));
    assert_ok(gt_world_remove(s->world, 0, tag(s, "B")));
    add(s, 0, "A.Y");
    assert_ok(gt_world_despawn(s->world, 0));
    assert_heard("t:0 B 0>1, t:0 B 1>0, w:0 matches, w:0 stops");
}

static void a_negative_watcher_hears_spawning_and_outlives_its_query(void **state) {
    scene *s = *state;
    ear w = {s, .name = "w"};
    tag(s, "A");
    gt_query *made = gt_query_parse(s->registry, "!A", NULL);
    assert_ptr_equal(gt_query_retain(made), made);
    gt_query_destroy(made);
    gt_world_watch(s->world, GT_ENTITY_ANY, made, NULL, ear_on_watch, &w, NULL);
    gt_query_destroy(made);
    assert_int_equal(gt_world_spawn(s->world, NULL), 0);
    add(s, 1, "A");
    assert_ok(gt_world_despawn(s->world, 0));
    assert_ok(gt_world_despawn(s->world, 1));
    assert_heard("w:0 matches, w:0 stops");
}

static void assert_refused(scene *s, gt_listener made, gt_status status, const char *words) {
    assert_int_equal(made.id, 0);
    assert_error(&s->error, status, words);
}

static void bad_listeners_are_refused_and_never_released(void **state) {
    scene *s = *state;
    gt_world *w = s->world;
    gt_error *error = &s->error;
    ear e = {.s = s};
    gt_tag a = tag(s, "A");
    gt_listen_desc desc = GT_DESC(gt_listen_desc, .release = ear_release);
    assert_refused(s, gt_world_listen(w, 0, a, &desc, NULL, &e, error), GT_ERROR_ARGUMENT, "NULL");
    assert_refused(s, gt_world_listen(w, GT_ENTITY_NONE, a, &desc, ear_on_tag, &e, error),
                   GT_ERROR_ARGUMENT, "GT_ENTITY_NONE");
    assert_refused(s, gt_world_listen(w, GT_MAX_ENTITIES, a, &desc, ear_on_tag, &e, error),
                   GT_ERROR_LIMIT, "limit");
    for (size_t i = 0; i < FOREIGN_TAG_COUNT; i++) {
        assert_refused(s, gt_world_listen(w, 0, foreign_tags[i], &desc, ear_on_tag, &e, error),
                       GT_ERROR_ARGUMENT, "tag");
    }
    desc.any_tag = true;
    assert_refused(s, gt_world_listen(w, 0, a, &desc, ear_on_tag, &e, error), GT_ERROR_ARGUMENT,
                   "any_tag");
    assert_refused(s, gt_world_watch(w, 0, NULL, NULL, ear_on_watch, &e, error), GT_ERROR_ARGUMENT,
                   "query");
    assert_int_equal(e.releases, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(events_go_upwards_and_reach_listeners_in_order_of_subscription),
        SCENE_TEST(a_tag_granted_twice_goes_once),
        SCENE_TEST(callbacks_never_see_stale_parents),
        SCENE_TEST(swapping_siblings_in_one_call_leaves_their_parent_silent),
        SCENE_TEST(the_outermost_batch_delivers_each_change_with_its_own_count),
        SCENE_TEST(a_callbacks_change_applies_at_once_and_its_event_waits_its_turn),
        SCENE_TEST(a_removed_listener_misses_even_the_event_under_way),
        SCENE_TEST(despawning_gives_events_and_then_drops_the_entitys_listeners),
        SCENE_TEST(stale_handles_are_harmless),
        SCENE_TEST(every_way_of_ending_a_listener_releases_it_once),
        SCENE_TEST(a_watcher_hears_only_changes_of_its_answer_after_the_tag_listeners),
        SCENE_TEST(a_negative_watcher_hears_spawning_and_outlives_its_query),
        SCENE_TEST(bad_listeners_are_refused_and_never_released),
    };
    return TEST_RUN(tests, NULL, NULL);
}
