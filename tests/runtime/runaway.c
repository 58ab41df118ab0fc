/* Callbacks that set each other off: what is allowed, and how the rest ends. */
#include "ear.h"

static int links; /* that a chain has still to make */

static gt_status grant(scene *s, gt_entity entity, const char *name) {
    return gt_world_grant(s->world, entity, tag(s, name), 1);
}

static gt_status broadcast(scene *s, const char *channel) {
    return gt_world_broadcast(s->world, tag(s, channel), NULL, NULL);
}

static void assert_ran_away(scene *s, gt_status status, const char *one, const char *other) {
    assert_int_equal(status, GT_ERROR_LOOP);
    assert_error(gt_world_error(s->world), GT_ERROR_LOOP, one);
    assert_error(gt_world_error(s->world), GT_ERROR_LOOP, other);
    ear after = {s, .name = "after"};
    ear_listen(&after, 999, "Calm", false);
    ear_subscribe(&after, 999, "Calm");
    assert_ok(grant(s, 999, "Calm"));
    assert_ok(gt_world_send(s->world, 999, GT_ROUTE_TO, tag(s, "Calm"), NULL, NULL));
    assert_ok(gt_world_despawn(s->world, 999));
    assert_heard("after:999 Calm 0>1, after:999 Calm, after:999 Calm 1>0");
}

static void grant_again(ear *e) {
    if (--links > 0) {
        assert_ok(grant(e->s, 0, "Chain"));
    }
}

static void events_may_chain_for_64_generations_but_not_65(void **state) {
    scene *s = *state;
    ear e = {s, .then = grant_again};
    ear_listen(&e, 0, "Chain", true);
    links = 64;
    assert_ok(grant(s, 0, "Chain"));
    assert_int_equal(e.calls, 64);
    links = 65;
    assert_ran_away(s, grant(s, 0, "Chain"), "Chain", "64");
    assert_int_equal(e.calls, 128);
    assert_int_equal(gt_world_count(s->world, 0, tag(s, "Chain")), 64 + 65);
}

static void broadcast_again(ear *e) {
    if (--links > 0) {
        broadcast(e->s, "Chain");
    }
}

static void messages_may_nest_64_deep_but_not_65(void **state) {
    scene *s = *state;
    ear e = {s, .then = broadcast_again};
    ear_subscribe(&e, GT_ENTITY_NONE, "Chain");
    links = 64;
    assert_ok(broadcast(s, "Chain"));
    assert_int_equal(e.calls, 64);
    links = 65;
    assert_ran_away(s, broadcast(s, "Chain"), "Chain", "64");
    assert_int_equal(e.calls, 128);
}

static void blink(const gt_tag_event *event, void *other) {
    assert_ok(gt_world_grant(event->world, event->entity, *(gt_tag *)other, 1));
    assert_ok(gt_world_revoke(event->world, event->entity, *(gt_tag *)other, 1));
}

static void events_that_branch_end_with_counts_intact(void **state) {
    scene *s = *state;
    gt_tag ping = tag(s, "Ping");
    gt_tag pong = tag(s, "Pong");
    gt_listen_desc desc = GT_DESC(gt_listen_desc, .every_change = true);
    gt_world_listen(s->world, 0, ping, &desc, blink, &pong, NULL);
    gt_world_listen(s->world, 0, pong, &desc, blink, &ping, NULL);
    assert_ran_away(s, grant(s, 0, "Ping"), "Ping", "Pong");
    assert_int_equal(gt_world_count(s->world, 0, ping), 1);
    assert_int_equal(gt_world_count(s->world, 0, pong), 0);
}

static void broadcast_both(ear *e) {
    broadcast(e->s, "M.Ping");
    broadcast(e->s, "M.Pong");
}

static void messages_that_branch_end_at_the_first_that_is_too_deep(void **state) {
    scene *s = *state;
    ear e = {s, .then = broadcast_both};
    ear_subscribe(&e, GT_ENTITY_NONE, "M");
    ear_subscribe(&e, GT_ENTITY_NONE, "M");
    assert_ran_away(s, broadcast(s, "M.Ping"), "M.Ping", "64");
    assert_int_equal(e.calls, 64);
}

static void grant_other(const gt_tag_event *event, void *other) {
    assert_ok(gt_world_grant(event->world, event->entity, *(gt_tag *)other, 1));
}

static void the_error_names_the_loop_however_many_bystanders_listen(void **state) {
    scene *s = *state;
    gt_tag ping = tag(s, "A.B.C.D.E.F.Ping");
    gt_tag pong = tag(s, "U.V.W.X.Y.Z.Pong");
    ear bystander = {.s = s};
    gt_listen_desc desc = GT_DESC(gt_listen_desc, .every_change = true);
    gt_world_listen(s->world, GT_ENTITY_ANY, ping, &desc, grant_other, &pong, NULL);
    gt_world_listen(s->world, GT_ENTITY_ANY, pong, &desc, grant_other, &ping, NULL);
    ear_listen(&bystander, GT_ENTITY_ANY, NULL, true);
    gt_world_begin_batch(s->world);
    for (gt_entity entity = 0; entity < 50; entity++) {
        assert_ok(gt_world_grant(s->world, entity, ping, 1));
    }
    assert_ran_away(s, gt_world_end_batch(s->world), "Ping", "Pong");
}

static void flip_and_despawn_1(ear *e) {
    gt_world *world = e->s->world;
    gt_tag flag = tag(e->s, "Flag");
    assert_ok((gt_world_has(world, 0, flag) ? gt_world_remove : gt_world_add)(world, 0, flag));
    assert_ok(e->calls == GT_MAX_GENERATIONS ? gt_world_despawn(world, 1) : GT_OK);
}

static void a_watchers_loop_ends_and_the_despawned_still_lose_their_listeners(void **state) {
    scene *s = *state;
    ear w = {s, .then = flip_and_despawn_1};
    ear doomed = {.s = s};
    ear_watch(&w, 0, "Flag");
    ear_listen(&doomed, 1, NULL, false);
    assert_ran_away(s, gt_world_add(s->world, 0, tag(s, "Flag")), "Flag", "64");
    assert_false(gt_world_is_listening(s->world, doomed.handle));
}

static void grant_on_release(void *s) {
    assert_ok(grant(s, 0, "Freed"));
}

static void many_releases_that_change_tags_are_not_a_loop(void **state) {
    scene *s = *state;
    ear e = {.s = s};
    ear_listen(&e, 0, "Freed", true);
    for (int i = 0; i < 200; i++) {
        gt_world_listen(s->world, 1, tag(s, "A"),
                        &GT_DESC(gt_listen_desc, .release = grant_on_release), ear_on_tag, s, NULL);
    }
    assert_ok(gt_world_despawn(s->world, 1));
    assert_int_equal(e.calls, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(events_may_chain_for_64_generations_but_not_65),
        SCENE_TEST(messages_may_nest_64_deep_but_not_65),
        SCENE_TEST(events_that_branch_end_with_counts_intact),
        SCENE_TEST(messages_that_branch_end_at_the_first_that_is_too_deep),
        SCENE_TEST(the_error_names_the_loop_however_many_bystanders_listen),
        SCENE_TEST(a_watchers_loop_ends_and_the_despawned_still_lose_their_listeners),
        SCENE_TEST(many_releases_that_change_tags_are_not_a_loop),
    };
    return TEST_RUN(tests, NULL, NULL);
}
