/* Deltas between peers that differ in their names, or in what they allow. */
#include "support/test.h"

typedef struct side {
    gt_registry *registry;
    gt_world *world;
    gt_net_table *table;
    gt_net_link *link;
} side;

static side open_side(const gt_declare_desc *tags, gt_net_mode mode) {
    side s = {.registry = gt_registry_create(NULL, NULL)};
    assert_ok(gt_registry_declare(s.registry, tags, NULL));
    s.world = gt_world_create(s.registry, NULL, NULL);
    s.table = gt_net_table_create(s.registry, NULL, NULL);
    s.link = gt_net_link_create(s.table, &GT_DESC(gt_net_link_desc, .mode = mode), NULL);
    return s;
}

static void close_side(side *s) {
    gt_net_link_destroy(s->link);
    gt_net_table_destroy(s->table);
    gt_world_destroy(s->world);
    gt_registry_destroy(s->registry);
}

static gt_status exchange(gt_net_sender *sender, gt_net_receiver *receiver) {
    uint8_t packet[256];
    gt_bit_writer writer = gt_bit_writer_over(packet, sizeof packet);
    gt_bit_reader reader = gt_bit_reader_over(packet, sizeof packet);
    assert_ok(gt_net_sender_write(sender, &writer, NULL));
    gt_status status = gt_net_receiver_read(receiver, &reader, NULL);
    writer.position = reader.position = 0;
    assert_ok(gt_net_receiver_write_ack(receiver, &writer, NULL));
    assert_ok(gt_net_sender_read_ack(sender, &reader, NULL));
    return status;
}

static const gt_declaration names[] = {{.name = "New"}, {.name = "Old"}};

static void two_names_that_redirects_merge_add_up(void **state) {
    (void)state;
    for (gt_net_mode mode = GT_NET_BY_NAME; mode <= GT_NET_DYNAMIC; mode++) {
        side server = open_side(
            &GT_DESC(gt_declare_desc, .declarations = names, .declaration_count = 2), mode);
        side client =
            open_side(&GT_DESC(gt_declare_desc, .declarations = names, .declaration_count = 1,
                               .redirects = &(gt_redirect){.old_name = "Old", .new_name = "New"},
                               .redirect_count = 1),
                      mode);
        gt_net_sender *sender = gt_net_sender_create(
            server.world, server.link,
            &GT_DESC(gt_net_sender_desc, .tags = gt_world_tags(server.world, 0)), NULL);
        gt_net_receiver *receiver = gt_net_receiver_create(client.world, client.link, NULL, NULL);
        assert_ok(gt_world_grant(server.world, 0, gt_tag_find(server.registry, "Old"), 2));
        assert_ok(gt_world_grant(server.world, 0, gt_tag_find(server.registry, "New"), 1));
        assert_ok(exchange(sender, receiver));
        assert_int_equal(gt_world_count(client.world, 0, gt_tag_find(client.registry, "New")), 3);
        assert_ok(gt_world_revoke(server.world, 0, gt_tag_find(server.registry, "Old"), 2));
        assert_ok(exchange(sender, receiver));
        assert_int_equal(gt_world_count(client.world, 0, gt_tag_find(client.registry, "New")), 1);
        gt_net_receiver_destroy(receiver);
        gt_net_sender_destroy(sender);
        close_side(&client);
        close_side(&server);
    }
}

static void a_server_cannot_pass_the_most_entities(void **state) {
    (void)state;
    side server = open_side(NULL, GT_NET_FAST);
    side client = open_side(NULL, GT_NET_FAST);
    gt_net_sender *sender = gt_net_sender_create(server.world, server.link, NULL, NULL);
    gt_net_receiver *receiver = gt_net_receiver_create(
        client.world, client.link, &GT_DESC(gt_net_receiver_desc, .max_entities = 2), NULL);
    for (gt_entity entity = 0; entity < 3; entity++) {
        assert_ok(gt_world_spawn_at(server.world, entity));
        assert_int_equal(exchange(sender, receiver), entity < 2 ? GT_OK : GT_ERROR_LIMIT);
    }
    assert_int_equal(gt_world_entities(client.world, NULL, 0), 2);
    assert_ok(gt_world_despawn(server.world, 0));
    assert_ok(exchange(sender, receiver));
    assert_true(gt_world_is_alive(client.world, 2));
    gt_net_receiver_destroy(receiver);
    gt_net_sender_destroy(sender);
    close_side(&client);
    close_side(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_names_that_redirects_merge_add_up),
                                       cmocka_unit_test(a_server_cannot_pass_the_most_entities)};
    return TEST_RUN(tests, NULL, NULL);
}
