#include "peer.h"

#define assert_done(p, status) assert_that((status) == GT_OK, "%s", (p)->s.error.message)

void declare(scene *s, const char *names) {
    size_t length = strlen(names);
    char *copy = test_zeroed(length + 1, 1);
    gt_declaration *declarations = test_zeroed(length / 2 + 1, sizeof *declarations);
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        if (names[i] != ' ') {
            copy[i] = names[i];
            if (i == 0 || names[i - 1] == ' ') {
                declarations[count++].name = copy + i;
            }
        }
    }
    gt_declare_desc desc = GT_DESC(gt_declare_desc, .group = "test", .declarations = declarations,
                                   .declaration_count = count);
    assert_that(gt_registry_declare(s->registry, &desc, &s->error) == GT_OK, "%s",
                s->error.message);
    free(declarations);
    free(copy);
}

void add_numbered_names(test_text *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        test_text_add(names, "T%05zu ", i);
    }
}

peer *peer_create(const char *names, const gt_net_table_desc *table, const gt_net_link_desc *link) {
    peer *p = test_zeroed(1, sizeof *p);
    scene_open(&p->s, test_heap_allocator(&p->s.heap));
    declare(&p->s, names);
    p->table = gt_net_table_create(p->s.registry, table, NULL);
    assert_non_null(p->table);
    p->link = gt_net_link_create(p->table, link, NULL);
    assert_non_null(p->link);
    return p;
}

peer *peer_in_mode(const char *names, gt_net_mode mode) {
    return peer_create(names, NULL, &GT_DESC(gt_net_link_desc, .mode = mode));
}

peer *peer_numbered(size_t count, const gt_net_table_desc *table) {
    test_text names = {0};
    add_numbered_names(&names, count);
    peer *p = peer_create(test_text_get(&names), table, NULL);
    test_text_free(&names);
    return p;
}

void peer_destroy(peer *p) {
    gt_net_sender_destroy(p->sender);
    gt_net_receiver_destroy(p->receiver);
    gt_net_link_destroy(p->link);
    gt_net_table_destroy(p->table);
    scene_close(&p->s);
    assert_int_equal(p->s.heap.blocks, 0);
    free(p);
}

gt_bit_writer packet_writer(packet *p) {
    memset(p->bytes, 0xFF, sizeof p->bytes);
    return gt_bit_writer_over(p->bytes, sizeof p->bytes);
}

gt_bit_reader packet_reader(const packet *p) {
    return (gt_bit_reader){p->bytes, p->bits, 0};
}

packet packet_of(const uint64_t *fields) {
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    for (; fields[1] != 0; fields += 2) {
        assert_ok(gt_bits_write(&writer, fields[0], (uint32_t)fields[1]));
    }
    p.bits = writer.position;
    return p;
}

void assert_packet(const packet *p, size_t bits, const char *hex) {
    test_text text = {0};
    for (size_t i = 0; i < (p->bits + 7) / 8; i++) {
        test_text_add(&text, "%s%02x", i > 0 ? " " : "", p->bytes[i]);
    }
    assert_string_equal(test_text_get(&text), hex);
    assert_int_equal(p->bits, bits);
    test_text_free(&text);
}

packet tag_packet(peer *from, gt_tag sent) {
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    assert_done(from, gt_net_write_tag(from->link, &writer, sent, &from->s.error));
    p.bits = writer.position;
    return p;
}

packet container_packet(peer *from, const gt_container *sent) {
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    assert_done(from, gt_net_write_container(from->link, &writer, sent, &from->s.error));
    p.bits = writer.position;
    return p;
}

packet token_ack_packet(peer *from) {
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    assert_done(from, gt_net_write_token_acks(from->link, &writer, &from->s.error));
    p.bits = writer.position;
    return p;
}

packet delta_packet(peer *server, size_t most_bits) {
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    writer.capacity = most_bits < writer.capacity ? most_bits : writer.capacity;
    assert_done(server, gt_net_sender_write(server->sender, &writer, &server->s.error));
    assert_true(writer.position <= writer.capacity);
    p.bits = writer.position;
    return p;
}

packet ack_packet(peer *client) {
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    assert_done(client, gt_net_receiver_write_ack(client->receiver, &writer, &client->s.error));
    p.bits = writer.position;
    return p;
}

gt_tag take_tag(peer *to, const packet *p) {
    gt_bit_reader reader = packet_reader(p);
    gt_tag read = {UINT32_MAX};
    assert_done(to, gt_net_read_tag(to->link, &reader, &read, &to->s.error));
    assert_int_equal(reader.position, p->bits);
    return read;
}

void take_container(peer *to, const packet *p, gt_container *container) {
    gt_bit_reader reader = packet_reader(p);
    assert_done(to, gt_net_read_container(to->link, &reader, container, &to->s.error));
    assert_int_equal(reader.position, p->bits);
}

void take_token_acks(peer *to, const packet *p) {
    gt_bit_reader reader = packet_reader(p);
    assert_done(to, gt_net_read_token_acks(to->link, &reader, &to->s.error));
    assert_int_equal(reader.position, p->bits);
}

void take_delta(peer *client, const packet *p) {
    gt_bit_reader reader = packet_reader(p);
    assert_done(client, gt_net_receiver_read(client->receiver, &reader, &client->s.error));
    assert_int_equal(reader.position, p->bits);
}

void take_ack(peer *server, const packet *p) {
    gt_bit_reader reader = packet_reader(p);
    assert_done(server, gt_net_sender_read_ack(server->sender, &reader, &server->s.error));
    assert_int_equal(reader.position, p->bits);
}

void peers_connect(peer *server, const gt_net_sender_desc *sender, peer *client,
                   const gt_net_receiver_desc *receiver) {
    gt_net_sender_destroy(server->sender);
    gt_net_receiver_destroy(client->receiver);
    server->sender = gt_net_sender_create(server->s.world, server->link, sender, NULL);
    client->receiver = gt_net_receiver_create(client->s.world, client->link, receiver, NULL);
    assert_true(server->sender && client->receiver);
}

void peers_sync(peer *server, peer *client) {
    for (int round = 0; !gt_net_sender_is_idle(server->sender); round++) {
        assert_that(round < 1000, "the server never becomes idle");
        packet p = delta_packet(server, SIZE_MAX);
        take_delta(client, &p);
        p = ack_packet(client);
        take_ack(server, &p);
    }
}

void channel_send(channel *c, test_random *random, const packet *p) {
    static const uint32_t copies[] = {0, 0, 1, 1, 1, 1, 1, 2};
    const uint32_t room = TEST_COUNT(c->waiting);
    for (uint32_t n = copies[test_random_below(random, TEST_COUNT(copies))]; n > 0; n--) {
        c->waiting[c->count < room ? c->count++ : test_random_below(random, room)] = *p;
    }
}

bool channel_receive(channel *c, test_random *random, packet *p) {
    if (c->count == 0 || test_random_one_in(random, 2)) {
        return false;
    }
    packet *taken = &c->waiting[test_random_below(random, c->count)];
    *p = *taken;
    memmove(taken, &c->waiting[--c->count], sizeof *taken);
    return true;
}
