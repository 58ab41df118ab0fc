/* Events and messages when memory runs out, and in a steady frame. */
#include "ear.h"

#include "support/sweep.h"

typedef enum operation {
    LISTEN,
    WATCH,
    SUBSCRIBE_TO_BROADCASTS,
    SUBSCRIBE,
    SEND_UP,
    SEND_DOWN,
    GRANT,
    SET_TAGS,
    REVOKE, /* this and the rest take tags away */
    REMOVE,
    REMOVE_TAGS,
    CLEAR,
    DESPAWN,
    OPERATIONS
} operation;

typedef struct trial {
    scene s;
    operation what;
    ear hearing;
    gt_entity tree_size;
    gt_tag channel;
    gt_container *many;
    gt_query *wide;
    gt_listener made;
} trial;

static void set_up(void *state, gt_allocator allocator) {
    trial *t = state;
    scene *s = &t->s;
    scene_open(s, allocator);
    t->hearing = (ear){.s = s};
    t->made = (gt_listener){0};
    t->tree_size = 300;
    t->channel = tag(s, "M.N");
    t->many = numbered_set(s, "Many.T", 40);
    t->wide = query(s, "Many.T1 || Many.T2 || Many.T3 || !M");
    ear_set_tree(s, &t->tree_size);
    if (t->what >= REVOKE) {
        assert_ok(gt_world_grant(s->world, 0, t->channel, 2));
        assert_ok(gt_world_set_tags(s->world, 0, t->many));
    }
    if (t->what > SUBSCRIBE) {
        ear_listen(&t->hearing, 0, NULL, true);
        ear_watch(&t->hearing, GT_ENTITY_ANY, "M || Many");
        ear_subscribe(&t->hearing, GT_ENTITY_ANY, "M");
    }
}

static gt_status add_listener(trial *t, gt_error *error) {
    gt_world *world = t->s.world;
    if (t->what == LISTEN) {
        t->made = gt_world_listen(world, 0, t->channel, NULL, ear_on_tag, &t->hearing, error);
    } else if (t->what == WATCH) {
        t->made = gt_world_watch(world, 0, t->wide, NULL, ear_on_watch, &t->hearing, error);
    } else if (t->what == SUBSCRIBE_TO_BROADCASTS) {
        t->made = gt_world_subscribe(world, t->channel, NULL, ear_on_message, &t->hearing, error);
    } else {
        gt_subscribe_desc desc = GT_DESC(gt_subscribe_desc, .payload_type = GT_PAYLOAD_TYPE(int));
        t->made = gt_world_subscribe_entity(world, 0, t->channel, &desc, ear_on_message,
                                            &t->hearing, error);
    }
    return t->made.id != 0 ? GT_OK : error->status;
}

static gt_status change_or_send(trial *t) {
    gt_world *world = t->s.world;
    switch (t->what) {
    case SEND_UP:
        return gt_world_send(world, 1000000, GT_ROUTE_UP, t->channel, NULL, NULL);
    case SEND_DOWN:
        return gt_world_send(world, 0, GT_ROUTE_DOWN, t->channel, NULL, NULL);
    case GRANT:
        return gt_world_grant(world, 0, t->channel, 2);
    case SET_TAGS:
        return gt_world_set_tags(world, 0, t->many);
    case REVOKE:
        return gt_world_revoke(world, 0, t->channel, 2);
    case REMOVE:
        return gt_world_remove(world, 0, gt_container_at(t->many, 0));
    case REMOVE_TAGS:
        return gt_world_remove_tags(world, 0, t->many);
    case CLEAR:
        return gt_world_clear(world, 0);
    default:
        return gt_world_despawn(world, 0);
    }
}

static gt_status act(void *state, gt_error *error) {
    trial *t = state;
    if (t->what <= SUBSCRIBE) {
        return add_listener(t, error);
    }
    gt_status status = change_or_send(t);
    *error = *gt_world_error(t->s.world);
    return status;
}

static void describe(void *state, test_text *out) {
    trial *t = state;
    gt_world *world = t->s.world;
    test_text_add(out, "%d calls, listening %d %d, alive %d: ", t->hearing.calls,
                  gt_world_is_listening(world, t->made),
                  gt_world_is_listening(world, t->hearing.handle), gt_world_is_alive(world, 0));
    describe_container(&t->s, gt_world_tags(world, 0), out);
}

static void tear_down(void *state) {
    scene_close(&((trial *)state)->s);
}

static void a_call_that_runs_out_of_memory_changes_nothing_and_is_not_heard(void **state) {
    (void)state;
    trial *t = test_zeroed(1, sizeof *t);
    for (int what = 0; what < OPERATIONS; what++) {
        t->what = (operation)what;
        test_sweep_run(&(test_sweep){t, set_up, act, describe, tear_down, false});
    }
    free(t);
}

static void run_frame(ear *e, gt_entity frame, const gt_container *tags, const gt_query *watched) {
    gt_world *world = e->s->world;
    gt_tag hit = tag(e->s, "Combat.Hit");
    gt_subscribe_desc typed = GT_DESC(gt_subscribe_desc, .payload_type = GT_PAYLOAD_TYPE(int));
    for (gt_entity i = 0; i < 64; i++) {
        gt_entity entity = (i + frame) % 64;
        gt_listener heard = gt_world_listen(world, entity, hit, NULL, ear_on_tag, e, NULL);
        gt_world_watch(world, entity, watched, NULL, ear_on_watch, e, NULL);
        gt_world_subscribe_entity(world, entity, hit, &typed, ear_on_message, e, NULL);
        assert_ok(gt_world_set_tags(world, entity, tags));
        assert_ok(gt_world_grant(world, entity, hit, 2));
        gt_world_unlisten(world, heard);
        assert_ok(gt_world_send(world, entity, GT_ROUTE_UP, hit, GT_PAYLOAD(int, 1), NULL));
    }
    assert_ok(gt_world_send(world, 0, GT_ROUTE_DOWN, hit, GT_PAYLOAD(int, 1), NULL));
    assert_ok(gt_world_broadcast(world, hit, NULL, NULL));
    gt_entity found[64];
    assert_int_equal(gt_world_select_passing(world, tags, found, 64), 64);
    gt_world_begin_batch(world);
    for (gt_entity entity = 0; entity < 64; entity++) {
        assert_ok(gt_world_despawn(world, entity));
    }
    assert_ok(gt_world_end_batch(world));
}

static void a_steady_frame_allocates_nothing(void **state) {
    scene *s = *state;
    ear e = {.s = s};
    gt_entity count = 64;
    const gt_container *tags = set(s, "Team.Red, Status.Wet");
    const gt_query *watched = query(s, "Team && !Combat");
    ear_set_tree(s, &count);
    ear_listen(&e, GT_ENTITY_ANY, NULL, true);
    ear_subscribe(&e, GT_ENTITY_NONE, "Combat");
    run_frame(&e, 0, tags, watched);
    run_frame(&e, 1, tags, watched);
    size_t allocations = s->heap.calls;
    e.calls = 0;
    for (gt_entity frame = 2; frame < 102; frame++) {
        run_frame(&e, frame, tags, watched);
    }
    assert_int_equal(s->heap.calls, allocations);
    assert_true(e.calls > 100 * 64 * 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_call_that_runs_out_of_memory_changes_nothing_and_is_not_heard),
        SCENE_TEST(a_steady_frame_allocates_nothing),
    };
    return TEST_RUN(tests, NULL, NULL);
}
