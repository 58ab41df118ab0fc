/* Every allocation on the wire fails in turn. */
#include "peer.h"
#include "support/sweep.h"

enum {
    TAGS = 70,
    ENTITIES = 400
};

/* The peer under test is on the sweep's heap, and the other has a heap of its own. */
typedef struct bench {
    gt_status (*act)(struct bench *b, gt_error *error);
    void (*prepare)(struct bench *b);
    peer p;
    peer *other;
    gt_net_usage *usage;
    gt_container *read;
    uint8_t bytes[16384];
    size_t bits;
    size_t position;
    test_text result;
    uint64_t heard[1 << 16];
} bench;

static void set_up(void *state, gt_allocator allocator) {
    bench *b = state;
    memset(&b->p, 0, sizeof *b - offsetof(bench, p));
    test_text names = {0};
    add_numbered_names(&names, TAGS);
    scene_open(&b->p.s, allocator);
    declare(&b->p.s, test_text_get(&names));
    b->other = peer_in_mode(test_text_get(&names), GT_NET_DYNAMIC);
    test_text_free(&names);
    b->p.table = gt_net_table_create(b->p.s.registry, NULL, NULL);
    b->p.link =
        gt_net_link_create(b->p.table, &GT_DESC(gt_net_link_desc, .mode = GT_NET_DYNAMIC), NULL);
    b->usage = gt_net_usage_create(b->p.table, NULL);
    for (size_t i = 0; i < TAGS; i++) {
        gt_net_usage_add(b->usage, gt_net_table_tag(b->p.table, i), (uint64_t)1 << i / 2);
    }
    b->read = set(&b->p.s, "T00001");
    if (b->prepare) {
        b->prepare(b);
    }
}

static gt_status act(void *state, gt_error *error) {
    bench *b = state;
    return b->act(b, error);
}

static void describe(void *state, test_text *out) {
    bench *b = state;
    test_text_add(out, "%zu %s ", b->position, test_text_get(&b->result));
    describe_container(&b->p.s, b->read, out);
    gt_entity entities[2 * ENTITIES];
    size_t count = gt_world_entities(b->p.s.world, entities, TEST_COUNT(entities));
    for (size_t i = 0; i < count; i++) {
        const gt_container *tags = gt_world_tags(b->p.s.world, entities[i]);
        test_text_add(out, "\n%u:", (unsigned)entities[i]);
        for (size_t t = 0; t < gt_container_count(tags); t++) {
            gt_tag held = gt_container_at(tags, t);
            test_text_add(out, " %u*%u", (unsigned)held.id,
                          (unsigned)gt_world_count(b->p.s.world, entities[i], held));
        }
    }
    for (size_t i = 0; i < TEST_COUNT(b->heard); i++) {
        if (b->heard[i] != 0) {
            test_text_add(out, "\n%zu heard %llx", i, (unsigned long long)b->heard[i]);
        }
    }
    gt_bit_writer acks = gt_bit_writer_over(NULL, SIZE_MAX);
    assert_ok(b->p.receiver ? gt_net_receiver_write_ack(b->p.receiver, &acks, NULL)
                            : gt_net_write_token_acks(b->p.link, &acks, NULL));
    test_text_add(out, "\n%zu bits to acknowledge", acks.position);
}

static void tear_down(void *state) {
    bench *b = state;
    gt_net_sender_destroy(b->p.sender);
    gt_net_receiver_destroy(b->p.receiver);
    gt_net_usage_destroy(b->usage);
    gt_net_link_destroy(b->p.link);
    gt_net_table_destroy(b->p.table);
    scene_close(&b->p.s);
    peer_destroy(b->other);
    test_text_free(&b->result);
}

static gt_status withdraw(bench *b, gt_error *error) {
    return gt_net_receiver_withdraw(b->p.receiver, error);
}

static bool goes_entity_by_entity(void *state) {
    const bench *b = state;
    return b->act == withdraw || (b->p.receiver && b->position == b->bits && b->bits > 0);
}

static void sweep(void (*prepare)(bench *b), gt_status (*operation)(bench *b, gt_error *error)) {
    bench *b = test_zeroed(1, sizeof *b);
    b->prepare = prepare;
    b->act = operation;
    test_sweep_run_in_parts(&(test_sweep){b, set_up, act, describe, tear_down, false},
                            goes_entity_by_entity);
    free(b);
}

static gt_container *every_tag(peer *p) {
    gt_container *tags = set(&p->s, "");
    for (size_t i = 0; i < TAGS; i++) {
        assert_ok(gt_container_add(p->s.registry, tags, gt_net_table_tag(p->table, i)));
    }
    return tags;
}

static void fill_filter(bench *b) {
    b->read = every_tag(&b->p);
}

static gt_status create_each(bench *b, gt_error *error) {
    gt_net_table *table = gt_net_table_create(b->p.s.registry, NULL, error);
    gt_net_usage *usage = table ? gt_net_usage_create(table, error) : NULL;
    gt_net_link_desc desc = GT_DESC(gt_net_link_desc, .mode = GT_NET_DYNAMIC);
    gt_net_link *link = usage ? gt_net_link_create(table, &desc, error) : NULL;
    gt_net_sender_desc filter = GT_DESC(gt_net_sender_desc, .tags = b->read);
    gt_net_sender *sender = link ? gt_net_sender_create(b->p.s.world, link, &filter, error) : NULL;
    gt_net_receiver *receiver =
        sender ? gt_net_receiver_create(b->p.s.world, link, NULL, error) : NULL;
    gt_status status = receiver ? GT_OK : error->status;
    gt_net_receiver_destroy(receiver);
    gt_net_sender_destroy(sender);
    gt_net_link_destroy(link);
    gt_net_usage_destroy(usage);
    gt_net_table_destroy(table);
    return status;
}

static gt_status advise_and_report(bench *b, gt_error *error) {
    gt_net_advice advice;
    char text[4096];
    if (gt_net_usage_advise(b->usage, &advice, NULL, 0, error) != GT_OK ||
        gt_net_usage_report(b->usage, text, sizeof text, error) == 0) {
        return error->status;
    }
    test_text_add(&b->result, "%u %s", (unsigned)advice.common_tag_count, text);
    return GT_OK;
}

static void write_names(bench *b) {
    gt_bit_writer writer = gt_bit_writer_over(b->bytes, sizeof b->bytes);
    assert_ok(gt_net_table_write_names(b->other->table, &writer, NULL));
    b->bits = writer.position;
}

static gt_status read_names(bench *b, gt_error *error) {
    gt_bit_reader reader = {b->bytes, b->bits, 0};
    gt_status status = gt_net_table_read_names(b->p.table, &reader, NULL, NULL, error);
    b->position = reader.position;
    return status;
}

static void write_container(bench *b) {
    gt_bit_writer writer = gt_bit_writer_over(b->bytes, sizeof b->bytes);
    assert_ok(gt_net_write_container(b->other->link, &writer, every_tag(b->other), NULL));
    b->bits = writer.position;
}

static gt_status read_container(bench *b, gt_error *error) {
    gt_bit_reader reader = {b->bytes, b->bits, 0};
    gt_status status = gt_net_read_container(b->p.link, &reader, b->read, error);
    b->position = reader.position;
    return status;
}

/* Leaves the server with entities that are new, changed, gone and born again. */
static void play(peer *server, peer *client) {
    gt_world *world = server->s.world;
    peers_connect(server, NULL, client, NULL);
    for (gt_entity entity = 0; entity < 3; entity++) {
        assert_ok(gt_world_grant(world, entity, gt_net_table_tag(server->table, 0), 2));
    }
    peers_sync(server, client);
    assert_ok(gt_world_add_tags(world, 0, every_tag(server)));
    assert_ok(gt_world_despawn(world, 1));
    assert_ok(gt_world_despawn(world, 2));
    for (gt_entity i = 2; i < ENTITIES; i++) {
        assert_ok(gt_world_grant(world, i < 10 ? (i - 2) * 5000 + 2 : i,
                                 gt_net_table_tag(server->table, i % 5), i));
    }
}

static void play_as_server(bench *b) {
    play(&b->p, b->other);
}

static gt_status write_delta(bench *b, gt_error *error) {
    gt_bit_writer writer = gt_bit_writer_over(b->bytes, sizeof b->bytes);
    gt_status status = gt_net_sender_write(b->p.sender, &writer, error);
    b->position = writer.position;
    for (size_t i = 0; i < (writer.position + 7) / 8; i++) {
        test_text_add(&b->result, "%02x", b->bytes[i]);
    }
    return status;
}

/* An entity that is shown late has its events late, so only each one's own are in order. */
static void note_event(const gt_tag_event *event, void *user) {
    uint64_t *heard = &((bench *)user)->heard[event->entity % TEST_COUNT(((bench *)user)->heard)];
    *heard = (*heard * 1000003 + event->tag.id) * 1000003 + event->count;
}

static void start_listening(bench *b) {
    gt_world_listen(b->p.s.world, GT_ENTITY_ANY, GT_TAG_NONE,
                    &GT_DESC(gt_listen_desc, .any_tag = true), note_event, b, NULL);
}

static void receive_delta(bench *b) {
    play(b->other, &b->p);
    gt_bit_writer writer = gt_bit_writer_over(b->bytes, sizeof b->bytes);
    assert_ok(gt_net_sender_write(b->other->sender, &writer, NULL));
    b->bits = writer.position;
    start_listening(b);
}

static gt_status read_delta(bench *b, gt_error *error) {
    gt_bit_reader reader = {b->bytes, b->bits, 0};
    gt_status status = gt_net_receiver_read(b->p.receiver, &reader, error);
    b->position = reader.position;
    return status;
}

static void receive_everything(bench *b) {
    play(b->other, &b->p);
    peers_sync(b->other, &b->p);
    start_listening(b);
}

static void creating_fails_cleanly(void **state) {
    (void)state;
    sweep(fill_filter, create_each);
}

static void advising_fails_cleanly(void **state) {
    (void)state;
    sweep(NULL, advise_and_report);
}

static void reading_names_and_containers_fails_cleanly(void **state) {
    (void)state;
    sweep(write_names, read_names);
    sweep(write_container, read_container);
}

static void writing_a_delta_fails_cleanly(void **state) {
    (void)state;
    sweep(play_as_server, write_delta);
}

static void reading_a_delta_fails_cleanly(void **state) {
    (void)state;
    sweep(receive_delta, read_delta);
}

static void withdrawing_fails_cleanly(void **state) {
    (void)state;
    sweep(receive_everything, withdraw);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_fails_cleanly),
        cmocka_unit_test(advising_fails_cleanly),
        cmocka_unit_test(reading_names_and_containers_fails_cleanly),
        cmocka_unit_test(writing_a_delta_fails_cleanly),
        cmocka_unit_test(reading_a_delta_fails_cleanly),
        cmocka_unit_test(withdrawing_fails_cleanly),
    };
    return TEST_RUN(tests, NULL, NULL);
}
