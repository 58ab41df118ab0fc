/* The message bus, rule by rule. */
#include "ear.h"

typedef struct Damage {
    int amount;
} Damage;

static void messages_reach_their_own_channel_and_then_its_ancestors(void **state) {
    scene *s = *state;
    ear ears[] = {{s, .name = "top"},
                  {s, "own", .stops = true},
                  {s, .name = "exact"},
                  {s, .name = "once"},
                  {s, .name = "scoped"}};
    ear_subscribe(&ears[0], GT_ENTITY_NONE, "A");
    ear_subscribe(&ears[1], GT_ENTITY_NONE, "A.B");
    gt_world_subscribe(s->world, tag(s, "A"), &GT_DESC(gt_subscribe_desc, .exact = true),
                       ear_on_message, &ears[2], NULL);
    gt_world_subscribe(s->world, tag(s, "A"), &GT_DESC(gt_subscribe_desc, .once = true),
                       ear_on_message, &ears[3], NULL);
    ear_subscribe(&ears[4], GT_ENTITY_ANY, "A");
    gt_delivery delivery;
    assert_ok(gt_world_broadcast(s->world, tag(s, "A.B"), NULL, &delivery));
    assert_heard("own A.B, top A.B, once A.B");
    assert_int_equal(delivery.heard, 3);
    assert_int_equal(delivery.stopped_at, GT_ENTITY_NONE);
    assert_ok(gt_world_broadcast(s->world, tag(s, "A"), NULL, NULL));
    assert_heard("top A, exact A");
    assert_ok(gt_world_send(s->world, 9, GT_ROUTE_TO, tag(s, "A"), NULL, NULL));
    assert_heard("scoped:9 A");
}

static bool sum_damage(const gt_message *message, void *total) {
    const Damage *damage = GT_MESSAGE_AS(Damage, message);
    *(int *)total += damage ? damage->amount : 0;
    return false;
}

static void payload_types_agree_only_in_both_name_and_size(void **state) {
    scene *s = *state;
    int total = 0;
    char name[] = "Damage";
    gt_subscribe_desc desc =
        GT_DESC(gt_subscribe_desc, .payload_type = {name, sizeof(Damage)}, .once = true);
    gt_world_subscribe(s->world, tag(s, "A"), &desc, sum_damage, &total, NULL);
    gt_world_subscribe(s->world, tag(s, "A"), NULL, sum_damage, &total, NULL);
    memset(name, 'x', sizeof name - 1);
    const int bytes[2] = {100, 100};
    const gt_payload_type others[] = {{"Damage", sizeof bytes},   {"Damage", 0},
                                      {"damage", sizeof(Damage)}, {name, sizeof(Damage)},
                                      {"", sizeof(Damage)},       {NULL, 0}};
    gt_delivery delivery;
    for (size_t i = 0; i < TEST_COUNT(others); i++) {
        assert_ok(
            gt_world_broadcast(s->world, tag(s, "A"), &(gt_payload){others[i], bytes}, &delivery));
        assert_int_equal(delivery.heard, 1);
        assert_int_equal(delivery.wrong_type, 1);
    }
    assert_ok(gt_world_broadcast(s->world, tag(s, "A"), GT_PAYLOAD(Damage, .amount = 7), NULL));
    assert_int_equal(total, 14);
}

static void send_m(scene *s, gt_entity entity, gt_route route) {
    assert_ok(gt_world_send(s->world, entity, route, tag(s, "M"), NULL, NULL));
}

static void each_route_visits_its_entities_in_order(void **state) {
    scene *s = *state;
    gt_entity count = 5;
    ear a = {s, .name = "a"};
    ear_set_tree(s, &count);
    ear_subscribe(&a, GT_ENTITY_ANY, "M");
    send_m(s, 4, GT_ROUTE_UP);
    assert_heard("a:4 M, a:1 M, a:0 M");
    send_m(s, 4, GT_ROUTE_ANCESTORS);
    assert_heard("a:1 M, a:0 M");
    send_m(s, 0, GT_ROUTE_DOWN);
    assert_heard("a:0 M, a:1 M, a:3 M, a:4 M, a:2 M");
    send_m(s, 1, GT_ROUTE_DESCENDANTS);
    assert_heard("a:3 M, a:4 M");
}

static void a_handler_that_returns_true_ends_the_whole_route(void **state) {
    scene *s = *state;
    gt_entity count = 5;
    ear stop = {s, "stop", .stops = true};
    ear a = {s, .name = "a"};
    gt_delivery delivery;
    ear_set_tree(s, &count);
    ear_subscribe(&stop, 3, "M");
    ear_subscribe(&a, GT_ENTITY_ANY, "M");
    assert_ok(gt_world_send(s->world, 0, GT_ROUTE_DOWN, tag(s, "M"), NULL, &delivery));
    assert_heard("a:0 M, a:1 M, stop:3 M");
    assert_int_equal(delivery.stopped_at, 3);
}

static void drop_tree_and_despawn_1(ear *e) {
    assert_ok(gt_world_set_hierarchy(e->s->world, NULL));
    assert_ok(gt_world_despawn(e->s->world, 1));
}

static void a_route_is_settled_first_but_does_not_reach_the_despawned(void **state) {
    scene *s = *state;
    gt_entity count = 5;
    ear first = {s, "first", .then = drop_tree_and_despawn_1};
    ear a = {s, .name = "a"};
    ear_set_tree(s, &count);
    ear_subscribe(&first, 4, "M");
    ear_subscribe(&a, 1, "M");
    ear_subscribe(&a, 0, "M");
    send_m(s, 4, GT_ROUTE_UP);
    assert_heard("first:4 M, a:0 M");
}

static void broadcast_inner(ear *e) {
    assert_ok(gt_world_broadcast(e->s->world, tag(e->s, "Inner"), NULL, NULL));
}

static void a_message_is_delivered_at_once_from_a_handler_and_in_a_batch(void **state) {
    scene *s = *state;
    ear a = {s, "a", .then = broadcast_inner};
    ear b = {s, .name = "b"};
    ear_subscribe(&a, GT_ENTITY_NONE, "M");
    ear_subscribe(&b, GT_ENTITY_NONE, "M");
    ear_subscribe(&b, GT_ENTITY_NONE, "Inner");
    gt_world_begin_batch(s->world);
    assert_ok(gt_world_broadcast(s->world, tag(s, "M"), NULL, NULL));
    assert_heard("a M, b Inner, b M");
    assert_ok(gt_world_end_batch(s->world));
}

static void subscribe_again(ear *e) {
    ear_subscribe(e, GT_ENTITY_NONE, "A");
}

static void a_listener_added_by_a_handler_misses_the_message_under_way(void **state) {
    scene *s = *state;
    ear a = {s, "a", .then = subscribe_again};
    ear_subscribe(&a, GT_ENTITY_NONE, "A.B");
    assert_ok(gt_world_broadcast(s->world, tag(s, "A.B"), NULL, NULL));
    assert_heard("a A.B");
    assert_ok(gt_world_broadcast(s->world, tag(s, "A"), NULL, NULL));
    assert_heard("a A");
}

static gt_entity ring_parent(gt_entity entity, void *user) {
    (void)user;
    return (entity + 1) % 3;
}

static size_t ring_children(gt_entity entity, gt_entity *out, size_t capacity, void *user) {
    if (capacity > 0) {
        out[0] = ring_parent(entity, user);
    }
    return 1;
}

static void a_cycle_is_an_error_and_delivers_nothing(void **state) {
    scene *s = *state;
    ear a = {s, .name = "a"};
    ear_subscribe(&a, GT_ENTITY_ANY, "M");
    assert_ok(gt_world_set_hierarchy(s->world, &GT_DESC(gt_hierarchy_desc, .parent = ring_parent,
                                                        .children = ring_children, .user = &a,
                                                        .release = ear_release)));
    for (int route = GT_ROUTE_UP; route <= GT_ROUTE_DESCENDANTS; route++) {
        assert_int_equal(gt_world_send(s->world, 7, (gt_route)route, tag(s, "M"), NULL, NULL),
                         GT_ERROR_LOOP);
        assert_error(gt_world_error(s->world), GT_ERROR_LOOP, "entity 2 twice");
    }
    send_m(s, 2, GT_ROUTE_TO);
    assert_heard("a:2 M");
    assert_ok(gt_world_set_hierarchy(s->world, NULL));
    assert_int_equal(a.releases, 1);
}

static void assert_bad_send(scene *s, gt_entity entity, gt_route route, gt_tag channel,
                            const gt_payload *payload, const char *words) {
    gt_delivery delivery = {9, 9, 9};
    assert_int_equal(gt_world_send(s->world, entity, route, channel, payload, &delivery),
                     GT_ERROR_ARGUMENT);
    assert_error(gt_world_error(s->world), GT_ERROR_ARGUMENT, words);
    assert_int_equal(delivery.heard + delivery.wrong_type, 0);
    assert_int_equal(delivery.stopped_at, GT_ENTITY_NONE);
}

static void a_bad_send_names_its_cause_and_reports_that_nobody_heard(void **state) {
    scene *s = *state;
    gt_tag m = tag(s, "M");
    assert_bad_send(s, 0, GT_ROUTE_UP, m, NULL, "parent");
    assert_bad_send(s, 0, GT_ROUTE_DOWN, m, NULL, "children");
    assert_bad_send(s, 0, (gt_route)5, m, NULL, "gt_route");
    assert_bad_send(s, GT_ENTITY_NONE, GT_ROUTE_TO, m, NULL, "GT_ENTITY_NONE");
    assert_bad_send(s, GT_ENTITY_ANY, GT_ROUTE_TO, m, NULL, "GT_ENTITY_ANY");
    assert_bad_send(s, 0, GT_ROUTE_TO, m, &(gt_payload){{"T", 4}, NULL}, "NULL");
    assert_bad_send(s, 0, GT_ROUTE_TO, m, &(gt_payload){{NULL, 4}, &m}, "name");
    for (size_t i = 0; i < FOREIGN_TAG_COUNT; i++) {
        assert_bad_send(s, 0, GT_ROUTE_TO, foreign_tags[i], NULL, "tag");
        assert_int_equal(
            gt_world_subscribe(s->world, foreign_tags[i], NULL, ear_on_message, NULL, NULL).id, 0);
    }
}

static void a_type_whose_name_is_a_macro_agrees_with_itself(void **state) {
    (void)state;
    gt_message message = {.payload = *GT_PAYLOAD(bool, true)};
    assert_non_null(GT_MESSAGE_AS(bool, &message));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_type_whose_name_is_a_macro_agrees_with_itself),
        SCENE_TEST(messages_reach_their_own_channel_and_then_its_ancestors),
        SCENE_TEST(payload_types_agree_only_in_both_name_and_size),
        SCENE_TEST(each_route_visits_its_entities_in_order),
        SCENE_TEST(a_handler_that_returns_true_ends_the_whole_route),
        SCENE_TEST(a_route_is_settled_first_but_does_not_reach_the_despawned),
        SCENE_TEST(a_message_is_delivered_at_once_from_a_handler_and_in_a_batch),
        SCENE_TEST(a_listener_added_by_a_handler_misses_the_message_under_way),
        SCENE_TEST(a_cycle_is_an_error_and_delivers_nothing),
        SCENE_TEST(a_bad_send_names_its_cause_and_reports_that_nobody_heard),
    };
    return TEST_RUN(tests, NULL, NULL);
}
