/* Entity deltas, case by case. Each runs in every mode. */
#include "peer.h"

#define NAMES "A B C Status.Slow Status.Stun"

typedef struct pair {
    gt_net_mode mode;
    peer *server;
    peer *client;
} pair;

static gt_net_mode mode_under_test;

static int set_up(void **state) {
    pair *p = test_zeroed(1, sizeof *p);
    *p = (pair){mode_under_test, peer_in_mode(NAMES, mode_under_test),
                peer_in_mode(NAMES, mode_under_test)};
    peers_connect(p->server, NULL, p->client, NULL);
    *state = p;
    return 0;
}

static int tear_down(void **state) {
    pair *p = *state;
    peer_destroy(p->server);
    peer_destroy(p->client);
    free(p);
    return 0;
}

static void grant(peer *p, gt_entity entity, const char *name, uint32_t count) {
    assert_ok(gt_world_grant(p->s.world, entity, tag(&p->s, name), count));
}

static void take_back(peer *p, gt_entity entity, const char *name, uint32_t count) {
    assert_ok(gt_world_revoke(p->s.world, entity, tag(&p->s, name), count));
}

static uint32_t count_of(peer *p, gt_entity entity, const char *name) {
    return gt_world_count(p->s.world, entity, tag(&p->s, name));
}

static uint32_t synced_count(pair *p, gt_entity entity, const char *name) {
    peers_sync(p->server, p->client);
    return count_of(p->client, entity, name);
}

static void counts_are_not_flattened(void **state) {
    pair *p = *state;
    grant(p->server, 1, "A", 2);
    assert_int_equal(synced_count(p, 1, "A"), 2);
    take_back(p->server, 1, "A", 1);
    assert_int_equal(synced_count(p, 1, "A"), 1);
    grant(p->server, GT_MAX_ENTITIES - 1, "A", GT_MAX_COUNT);
    assert_int_equal(synced_count(p, GT_MAX_ENTITIES - 1, "A"), GT_MAX_COUNT);
}

static void deltas_have_the_golden_bytes(void **state) {
    static const struct {
        size_t bits;
        const char *hex;
    } golden[] = {
        {156, "21 a0 10 28 ac 8d fc ff ff ff 10 28 ff ff ff ff 60 08 01 00"},
        {436, "21 a0 10 28 b0 84 c8 ff ff ff 0f 81 86 ff ff ff 3f 84 46 00 01 41 a1 26 c0 c2 14 5d "
              "18 5d dd 9c cb 14 5d 9d 5b a8 0d b0 30 45 17 46 57 37 e7 32 c5 f6 76 67 08 01 00"},
        {436, "21 a0 10 28 b0 84 c8 ff ff ff 0f 81 86 ff ff ff 3f 84 46 00 01 41 a1 26 c0 c2 14 5d "
              "18 5d dd 9c cb 14 5d 9d 5b a8 0d b0 30 45 17 46 57 37 e7 32 c5 f6 76 67 08 01 00"}};
    pair *p = *state;
    grant(p->server, 1, "A", 2);
    grant(p->server, 1, "Status.Stun", 1);
    grant(p->server, GT_MAX_ENTITIES - 1, "Status.Slow", GT_MAX_COUNT);
    packet delta = delta_packet(p->server, SIZE_MAX);
    assert_packet(&delta, golden[p->mode].bits, golden[p->mode].hex);
}

static void local_grants_are_kept_apart(void **state) {
    pair *p = *state;
    grant(p->client, 1, "A", 3);
    grant(p->server, 1, "A", 1);
    assert_int_equal(synced_count(p, 1, "A"), 4);
    gt_world *world = p->client->s.world;
    assert_int_equal(gt_world_revoke(world, 1, tag(&p->client->s, "A"), 4), GT_ERROR_REFUSED);
    assert_ok(gt_world_clear(world, 1));
    assert_int_equal(count_of(p->client, 1, "A"), 4);
    take_back(p->server, 1, "A", 1);
    assert_int_equal(synced_count(p, 1, "A"), 3);
}

static void present_and_late_clients_get_every_change_of_a_frame(void **state) {
    pair *p = *state;
    scene *s = &p->server->s;
    assert_ok(gt_world_add(s->world, 1, tag(s, "A")));
    assert_int_equal(synced_count(p, 1, "A"), 1);
    assert_ok(gt_world_add(s->world, 1, tag(s, "B")));
    assert_ok(gt_world_add(s->world, 1, tag(s, "C")));
    assert_ok(gt_world_remove(s->world, 1, tag(s, "A")));
    peers_sync(p->server, p->client);
    assert_holds(&p->client->s, gt_world_tags(p->client->s.world, 1), "B, C");

    peer *late = peer_in_mode(NAMES, p->mode);
    peer end = {.link = gt_net_link_create(p->server->table,
                                           &GT_DESC(gt_net_link_desc, .mode = p->mode), NULL)};
    end.s.world = s->world;
    peers_connect(&end, NULL, late, NULL);
    peers_sync(&end, late);
    assert_holds(&late->s, gt_world_tags(late->s.world, 1), "B, C");
    gt_net_sender_destroy(end.sender);
    gt_net_link_destroy(end.link);
    peer_destroy(late);
}

static void a_value_that_changes_back_is_sent_again(void **state) {
    pair *p = *state;
    grant(p->server, 1, "A", 1);
    peers_sync(p->server, p->client);
    grant(p->server, 1, "A", 1);
    packet delta = delta_packet(p->server, SIZE_MAX);
    take_delta(p->client, &delta);
    take_back(p->server, 1, "A", 1);
    delta_packet(p->server, SIZE_MAX);
    packet ack = ack_packet(p->client);
    take_ack(p->server, &ack);
    assert_int_equal(synced_count(p, 1, "A"), 1);
    take_delta(p->client, &delta);
    assert_int_equal(count_of(p->client, 1, "A"), 1);
}

static void note_event(const gt_tag_event *event, void *text) {
    gt_registry *registry = gt_world_registry(event->world);
    test_text_add(text, "%u %s=%u/%u ", (unsigned)event->entity, gt_tag_name(registry, event->tag),
                  (unsigned)event->count,
                  (unsigned)gt_world_count(event->world, 2, gt_tag_find(registry, "A")));
}

static void a_delta_is_whole_before_its_events_and_a_repeat_has_none(void **state) {
    pair *p = *state;
    test_text heard = {0};
    gt_world_listen(p->client->s.world, 1, GT_TAG_NONE, &GT_DESC(gt_listen_desc, .any_tag = true),
                    note_event, &heard, NULL);
    grant(p->server, 1, "Status.Slow", 2);
    grant(p->server, 2, "A", 7);
    for (int i = 0; i < 2; i++) {
        packet delta = delta_packet(p->server, SIZE_MAX);
        take_delta(p->client, &delta);
        take_delta(p->client, &delta);
    }
    assert_string_equal(test_text_get(&heard), "1 Status.Slow=2/7 1 Status=2/7 ");
    test_text_free(&heard);
}

static void an_index_used_again_between_writes_is_a_new_entity(void **state) {
    pair *p = *state;
    test_text heard = {0};
    grant(p->server, 1, "A", 1);
    peers_sync(p->server, p->client);
    grant(p->client, 1, "B", 1);
    gt_listener listener = gt_world_listen(p->client->s.world, 1, tag(&p->client->s, "B"), NULL,
                                           note_event, &heard, NULL);
    assert_ok(gt_world_despawn(p->server->s.world, 1));
    grant(p->server, 1, "A", 1);
    assert_int_equal(synced_count(p, 1, "A"), 1);
    assert_string_equal(test_text_get(&heard), "1 B=0/0 ");
    assert_false(gt_world_is_listening(p->client->s.world, listener));
    test_text_free(&heard);
}

static void an_entity_despawned_locally_returns_whole_with_its_next_change(void **state) {
    pair *p = *state;
    for (gt_entity entity = 1; entity <= 3; entity++) {
        grant(p->server, entity, "A", 2);
        peers_sync(p->server, p->client);
        assert_ok(gt_world_despawn(p->client->s.world, entity));
    }
    grant(p->client, 2, "A", 1);
    grant(p->client, 3, "A", 1);
    grant(p->server, 1, "B", 1);
    assert_ok(gt_world_despawn(p->server->s.world, 2));
    assert_int_equal(synced_count(p, 1, "A"), 2);
    assert_int_equal(count_of(p->client, 1, "B"), 1);
    assert_ok(gt_net_receiver_withdraw(p->client->receiver, NULL));
    assert_int_equal(count_of(p->client, 1, "A"), 0);
    assert_int_equal(count_of(p->client, 2, "A"), 1);
    assert_int_equal(count_of(p->client, 3, "A"), 1);
}

static void after_withdrawing_a_new_sender_starts_afresh(void **state) {
    pair *p = *state;
    grant(p->server, 1, "A", 2);
    peers_sync(p->server, p->client);
    assert_ok(gt_net_receiver_withdraw(p->client->receiver, NULL));
    gt_net_sender_destroy(p->server->sender);
    grant(p->server, 1, "A", 1);
    p->server->sender = gt_net_sender_create(p->server->s.world, p->server->link, NULL, NULL);
    assert_int_equal(synced_count(p, 1, "A"), 3);
    gt_net_receiver_destroy(p->client->receiver);
    p->client->receiver = NULL;
    assert_int_equal(count_of(p->client, 1, "A"), 3);
}

static void a_new_server_is_not_sent_acknowledgements_meant_for_the_last(void **state) {
    pair *p = *state;
    grant(p->server, 1, "A", 1);
    packet sent = delta_packet(p->server, SIZE_MAX);
    take_delta(p->client, &sent);
    assert_ok(gt_net_receiver_withdraw(p->client->receiver, NULL));
    peer_destroy(p->server);
    p->server = peer_in_mode(NAMES, p->mode);
    p->server->sender = gt_net_sender_create(p->server->s.world, p->server->link, NULL, NULL);
    grant(p->server, 1, "B", 1);
    delta_packet(p->server, SIZE_MAX);
    sent = ack_packet(p->client);
    take_ack(p->server, &sent);
    peers_sync(p->server, p->client);
    assert_holds(&p->client->s, gt_world_tags(p->client->s.world, 1), "B");
}

static void more_changes_than_the_journal_holds_all_arrive(void **state) {
    pair *p = *state;
    for (uint32_t changes = 16383; changes <= 16386; changes++) {
        grant(p->server, 1, "A", 1);
        uint32_t before = synced_count(p, 2, "B");
        assert_ok(gt_world_despawn(p->server->s.world, 1));
        grant(p->server, changes, "C", 1);
        for (uint32_t i = 2; i < changes; i++) {
            grant(p->server, 2, "B", 1);
        }
        assert_int_equal(synced_count(p, 2, "B"), before + changes - 2);
        assert_int_equal(count_of(p->client, changes, "C"), 1);
        assert_false(gt_world_is_alive(p->client->s.world, 1));
    }
}

static void a_long_silence_in_either_direction_is_survived(void **state) {
    pair *p = *state;
    static const uint32_t silences[] = {1, 63, 64, 65, 66, 1100};
    for (uint32_t run = 0; run < 2 * TEST_COUNT(silences); run++) {
        for (uint32_t i = 0; i < silences[run / 2]; i++) {
            grant(p->server, i, "A", 1);
            packet delta = delta_packet(p->server, 128);
            if (run % 2 || i + 1 == silences[run / 2]) {
                take_delta(p->client, &delta);
            }
        }
        packet ack = ack_packet(p->client);
        take_ack(p->server, &ack);
        for (uint32_t i = 0; i < silences[run / 2]; i++) {
            assert_int_equal(synced_count(p, i, "A"), count_of(p->server, i, "A"));
        }
    }
}

static void a_steady_frame_allocates_nothing(void **state) {
    pair *p = *state;
    size_t calls = 0;
    for (uint32_t frame = 0; frame < 300; frame++) {
        calls = frame == 100 ? p->server->s.heap.calls + p->client->s.heap.calls : calls;
        for (gt_entity entity = 0; entity < 20; entity++) {
            (frame % 2 ? take_back : grant)(p->server, entity, "Status.Stun", 1);
        }
        assert_ok(gt_world_despawn(p->server->s.world, 20 + (frame + 2) % 4));
        grant(p->server, 20 + frame % 4, "A", 1);
        packet delta = delta_packet(p->server, SIZE_MAX);
        take_delta(p->client, &delta);
        if (frame % 3 == 0) {
            packet ack = ack_packet(p->client);
            take_ack(p->server, &ack);
        }
    }
    assert_int_equal(p->server->s.heap.calls + p->client->s.heap.calls, calls);
}

static void assert_refused(peer *client, packet delta, gt_status status, const char *words) {
    packet before = ack_packet(client);
    size_t entities = gt_world_entities(client->s.world, NULL, 0);
    uint32_t count = count_of(client, 1, "A");
    gt_bit_reader reader = packet_reader(&delta);
    assert_int_equal(gt_net_receiver_read(client->receiver, &reader, &client->s.error), status);
    assert_error(&client->s.error, status, words);
    assert_int_equal(reader.position, 0);
    assert_int_equal(gt_world_entities(client->s.world, NULL, 0), entities);
    assert_int_equal(count_of(client, 1, "A"), count);
    packet after = ack_packet(client);
    assert_memory_equal(before.bytes, after.bytes, sizeof after.bytes);
}

static void every_cut_is_refused_and_changes_nothing(void **state) {
    pair *p = *state;
    grant(p->server, 1, "A", 1);
    grant(p->server, 2, "A", 1);
    peers_sync(p->server, p->client);
    grant(p->server, 1, "A", 1);
    assert_ok(gt_world_despawn(p->server->s.world, 2));
    grant(p->server, 900, "Status.Slow", 300);
    grant(p->server, 3, "B", 1);
    delta_packet(p->server, SIZE_MAX);
    packet whole = delta_packet(p->server, SIZE_MAX);
    packet cut = whole;
    for (cut.bits = 0; cut.bits < whole.bits; cut.bits++) {
        assert_refused(p->client, cut, GT_ERROR_DAMAGED, "ends too soon");
    }
    take_delta(p->client, &whole);
    whole = ack_packet(p->client);
    for (size_t bits = 0; bits < whole.bits; bits++) {
        gt_bit_reader reader = {whole.bytes, bits, 0};
        assert_int_equal(gt_net_sender_read_ack(p->server->sender, &reader, NULL),
                         GT_ERROR_DAMAGED);
        assert_true(reader.position == 0 && !gt_net_sender_is_idle(p->server->sender));
    }
    take_ack(p->server, &whole);
    assert_true(gt_net_sender_is_idle(p->server->sender));
}

static void impossible_deltas_and_acknowledgements_are_damaged(void **state) {
    pair *p = *state;
    const struct {
        packet delta;
        const char *cause;
    } cases[] = {
        {PACKET_OF(DELTA_HEAD(0), DELTA_END), "number is 0"},
        {PACKET_OF(0, 4, 0, 1, 1, 8, DELTA_END), "number is 0"},
        {PACKET_OF(DELTA_HEAD(0x81), 0, 8, DELTA_END), "overlong"},
        {PACKET_OF(DELTA_HEAD(1), 1, 1, 1, 6, IS_WHOLE, RECORDS_END, DELTA_END), "limit"},
        {PACKET_OF(DELTA_HEAD(1), NEXT_ENTITY(1), IS_CHANGED, RECORDS_END, DELTA_END), "born"},
        {PACKET_OF(DELTA_HEAD(1), NEXT_ENTITY(1), 1, 2, 1, 4, 0, 1, RECORDS_END, DELTA_END),
         "range"},
        {PACKET_OF(DELTA_HEAD(1), NEXT_ENTITY(1), IS_WHOLE, RECORDS_END, NEXT_ENTITY(0), IS_GONE,
                   RECORDS_END, DELTA_END),
         "twice"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_refused(p->client, cases[i].delta, GT_ERROR_DAMAGED, cases[i].cause);
    }
    peers_sync(p->server, p->client);
    packet ack = PACKET_OF(1, 4, 0, 1, 2, 8, 1, 1, 0, 4, 0, 5);
    gt_bit_reader reader = packet_reader(&ack);
    gt_net_sender_read_ack(p->server->sender, &reader, &p->server->s.error);
    assert_error(&p->server->s.error, GT_ERROR_DAMAGED, "never sent");
}

/* Each has 5 bits of its own. The kinds are 20, in two groups. */
#define UNKNOWN_RECORD 3, 2, 12, 4, 2, 4, 7, 4, 0, 2, 5, 8, 31, 5
#define UNKNOWN_NOTE 12, 4, 2, 4, 5, 8, 31, 5

static void records_and_notes_of_unknown_kinds_are_skipped(void **state) {
    pair *p = *state;
    assert_ok(gt_world_spawn_at(p->server->s.world, 1));
    delta_packet(p->server, SIZE_MAX);
    packet sent = PACKET_OF(DELTA_HEAD(1), NEXT_ENTITY(1), IS_WHOLE, UNKNOWN_RECORD, RECORDS_END,
                            NEXT_ENTITY(1), IS_WHOLE, RECORDS_END, 0, 1, UNKNOWN_NOTE, 0, 4);
    take_delta(p->client, &sent);
    assert_int_equal(gt_world_entities(p->client->s.world, NULL, 0), 2);
    sent = p->mode == GT_NET_DYNAMIC ? PACKET_OF(DELTA_HEAD(1), 1, 1, UNKNOWN_NOTE, 0, 4, 0, 5)
                                     : PACKET_OF(DELTA_HEAD(1), 1, 1, UNKNOWN_NOTE, 0, 4);
    take_ack(p->server, &sent);
    assert_true(gt_net_sender_is_idle(p->server->sender));
}

static void a_sum_past_the_limit_waits_until_it_fits(void **state) {
    pair *p = *state;
    grant(p->client, 1, "A", GT_MAX_COUNT);
    grant(p->server, 0, "B", 1);
    grant(p->server, 1, "A", 1);
    packet delta = delta_packet(p->server, SIZE_MAX);
    gt_bit_reader reader = packet_reader(&delta);
    gt_net_receiver_read(p->client->receiver, &reader, &p->client->s.error);
    assert_error(&p->client->s.error, GT_ERROR_LIMIT, "65535");
    assert_int_equal(reader.position, delta.bits);
    assert_int_equal(count_of(p->client, 0, "B"), 1);
    packet ack = ack_packet(p->client);
    take_ack(p->server, &ack);
    assert_true(gt_net_sender_is_idle(p->server->sender));
    take_back(p->client, 1, "A", 2);
    ack_packet(p->client);
    assert_int_equal(count_of(p->client, 1, "A"), GT_MAX_COUNT - 1);
}

static gt_entity map_to_user(gt_entity remote, void *entity) {
    (void)remote;
    return *(gt_entity *)entity;
}

static void map_entity_must_give_each_its_own(void **state) {
    pair *p = *state;
    static gt_entity given;
    peers_connect(p->server, NULL, p->client,
                  &GT_DESC(gt_net_receiver_desc, .map_entity = map_to_user, .user = &given));
    grant(p->server, 5, "A", 1);
    given = GT_ENTITY_NONE;
    assert_refused(p->client, delta_packet(p->server, SIZE_MAX), GT_ERROR_ARGUMENT, "map_entity");
    grant(p->server, 6, "A", 1);
    given = 1;
    assert_refused(p->client, delta_packet(p->server, SIZE_MAX), GT_ERROR_ARGUMENT, "map_entity");
}

static void only_a_buffer_with_room_for_nothing_fails(void **state) {
    pair *p = *state;
    scene *s = &p->server->s;
    grant(p->server, 7, "A", 1);
    packet unused;
    gt_bit_writer writer = {unused.bytes, 20, 0};
    gt_net_sender_write(p->server->sender, &writer, &s->error);
    assert_error(&s->error, GT_ERROR_NO_ROOM, "20 bits");
    grant(p->server, 7, "Asked", 1);
    assert_int_equal(writer.position, 0);
    peers_sync(p->server, p->client);
    assert_holds(&p->client->s, gt_world_tags(p->client->s.world, 7), "A");
    assert_int_equal(gt_tag_find(p->client->s.registry, "Asked").id, 0);
}

static void destroy_receiver(const gt_tag_event *event, void *user) {
    (void)event;
    peer *client = user;
    gt_net_receiver_destroy(client->receiver);
    client->receiver = NULL;
}

static void a_listener_may_destroy_the_receiver(void **state) {
    pair *p = *state;
    gt_world_listen(p->client->s.world, 1, tag(&p->client->s, "A"), NULL, destroy_receiver,
                    p->client, NULL);
    grant(p->server, 1, "A", 1);
    packet delta = delta_packet(p->server, SIZE_MAX);
    take_delta(p->client, &delta);
    assert_null(p->client->receiver);
    assert_null(gt_net_receiver_create(p->client->s.world, p->server->link, NULL, NULL));
}

#define PAIR_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(counts_are_not_flattened),
        PAIR_TEST(deltas_have_the_golden_bytes),
        PAIR_TEST(local_grants_are_kept_apart),
        PAIR_TEST(present_and_late_clients_get_every_change_of_a_frame),
        PAIR_TEST(a_value_that_changes_back_is_sent_again),
        PAIR_TEST(a_delta_is_whole_before_its_events_and_a_repeat_has_none),
        PAIR_TEST(an_index_used_again_between_writes_is_a_new_entity),
        PAIR_TEST(an_entity_despawned_locally_returns_whole_with_its_next_change),
        PAIR_TEST(after_withdrawing_a_new_sender_starts_afresh),
        PAIR_TEST(a_new_server_is_not_sent_acknowledgements_meant_for_the_last),
        PAIR_TEST(more_changes_than_the_journal_holds_all_arrive),
        PAIR_TEST(a_long_silence_in_either_direction_is_survived),
        PAIR_TEST(a_steady_frame_allocates_nothing),
        PAIR_TEST(every_cut_is_refused_and_changes_nothing),
        PAIR_TEST(impossible_deltas_and_acknowledgements_are_damaged),
        PAIR_TEST(records_and_notes_of_unknown_kinds_are_skipped),
        PAIR_TEST(a_sum_past_the_limit_waits_until_it_fits),
        PAIR_TEST(map_entity_must_give_each_its_own),
        PAIR_TEST(only_a_buffer_with_room_for_nothing_fails),
        PAIR_TEST(a_listener_may_destroy_the_receiver),
    };
    int result = 0;
    for (int mode = GT_NET_FAST; mode <= GT_NET_DYNAMIC && result == 0; mode++) {
        mode_under_test = (gt_net_mode)mode;
        result = TEST_RUN(tests, NULL, NULL);
    }
    return result;
}
