/* The net table and the fast form. */
#include "peer.h"

#define SEGMENT(bits) (&GT_DESC(gt_net_table_desc, .first_segment_bits = (bits)))
#define COMMON(names)                                                                              \
    (&GT_DESC(gt_net_table_desc, .common_tags = (names), .common_tag_count = TEST_COUNT(names)))

static void assert_order(const scene *s, const gt_net_table *table, const char *expected) {
    gt_tag tags[16];
    size_t count = gt_net_table_count(table);
    assert_in_range(count, 0, TEST_COUNT(tags));
    for (size_t i = 0; i < count; i++) {
        tags[i] = gt_net_table_tag(table, i);
        assert_int_equal(gt_net_table_index(table, tags[i]), i);
    }
    assert_tags(s, tags, count, expected);
    assert_int_equal(gt_net_table_tag(table, count).id, 0);
    assert_int_equal(gt_net_table_index(table, GT_TAG_NONE), count);
}

static void the_worked_table_is_the_same_in_every_order(void **state) {
    (void)state;
    static const char *const orders[] = {"A.B A.C D", "A.B D A.C", "A.C A.B D",    "A.C D A.B",
                                         "D A.B A.C", "D A.C A.B", "D A A.C A.B D"};
    for (size_t i = 0; i < TEST_COUNT(orders); i++) {
        peer *p = peer_create(orders[i], SEGMENT(16), NULL);
        assert_order(&p->s, p->table, "A, A.B, A.C, D");
        assert_int_equal(gt_net_table_hash(p->table), 0x0857ea75);
        packet sent = container_packet(p, set(&p->s, "A.C, D"));
        assert_packet(&sent, 13, "04 0d");
        gt_container *read = set(&p->s, "A.B");
        take_container(p, &sent, read);
        assert_holds(&p->s, read, "A.C, D");
        sent = container_packet(p, &(gt_container){0});
        assert_packet(&sent, 1, "01");
        take_container(p, &sent, read);
        assert_true(gt_container_is_empty(read));
        peer_destroy(p);
    }
}

static void the_hash_is_of_lower_case_characters(void **state) {
    (void)state;
    peer *p = peer_create("d a.C A.b", NULL, NULL);
    assert_int_equal(gt_net_table_hash(p->table), 0x0857ea75);
    peer_destroy(p);
    /* The CRC-32 of U+0061, U+00E9, U+706B and U+1F525 in UTF-32LE. */
    p = peer_create("A\xC3\xA9\xE7\x81\xAB\xF0\x9F\x94\xA5", NULL, NULL);
    assert_int_equal(gt_net_table_hash(p->table), 0xf2bfdd8a);
    peer_destroy(p);
}

static void common_tags_that_exist_swap_to_the_front(void **state) {
    (void)state;
    static const char *const worked[] = {"D", "A.C"};
    static const char *const with_gaps[] = {"Nope", "d", NULL, "", "A.C"};
    const gt_net_table_desc *descs[] = {COMMON(worked), COMMON(with_gaps)};
    for (size_t i = 0; i < TEST_COUNT(descs); i++) {
        peer *p = peer_create("A.B A.C D", descs[i], NULL);
        assert_order(&p->s, p->table, "D, A.C, A.B, A");
        assert_int_equal(gt_net_table_hash(p->table), 0x16143e1f);
        peer_destroy(p);
    }
}

static void requested_and_dropped_tags_are_left_out(void **state) {
    (void)state;
    peer *p = peer_create("A.B Old.Leaf A.Old", NULL, NULL);
    gt_tag asked = tag(&p->s, "A.Asked.For");
    tag(&p->s, "D");
    declare(&p->s, "A.C D A.B");
    gt_net_table *table = gt_net_table_create(p->s.registry, NULL, NULL);
    assert_order(&p->s, table, "A, A.B, A.C, D");
    assert_int_equal(gt_net_table_hash(table), 0x0857ea75);
    assert_int_equal(gt_net_table_index(table, asked), 4);
    gt_net_table_destroy(table);

    assert_order(&p->s, p->table, "A, A.B, A.Old, Old, Old.Leaf");
    packet unused;
    gt_bit_writer writer = packet_writer(&unused);
    gt_net_write_tag(p->link, &writer, asked, &p->s.error);
    assert_error(&p->s.error, GT_ERROR_UNKNOWN_TAG, "A.Asked.For");
    gt_net_write_container(p->link, &writer, set(&p->s, "A.B, A.C"), &p->s.error);
    assert_error(&p->s.error, GT_ERROR_UNKNOWN_TAG, "A.C");
    assert_int_equal(gt_net_write_tag(p->link, &writer, (gt_tag){0x10001}, NULL),
                     GT_ERROR_ARGUMENT);
    assert_int_equal(writer.position, 0);
    peer_destroy(p);
}

static void assert_tag_is_damaged(peer *p, packet sent, const char *words) {
    gt_bit_reader reader = packet_reader(&sent);
    gt_tag read = {77};
    assert_int_equal(gt_net_read_tag(p->link, &reader, &read, &p->s.error), GT_ERROR_DAMAGED);
    assert_error(&p->s.error, GT_ERROR_DAMAGED, words);
    assert_true(reader.position == 0 && read.id == 77);
}

static void a_low_index_takes_only_the_first_segment(void **state) {
    (void)state;
    peer *p = peer_numbered(250, SEGMENT(5));
    packet sent = tag_packet(p, gt_net_table_tag(p->table, 23));
    assert_packet(&sent, 6, "17");
    sent = tag_packet(p, gt_net_table_tag(p->table, 245));
    assert_packet(&sent, 9, "f5 01");
    for (size_t i = 0; i <= 250; i++) {
        sent = tag_packet(p, gt_net_table_tag(p->table, i));
        assert_int_equal(sent.bits, i < 32 ? 6 : 9);
        assert_int_equal(take_tag(p, &sent).id, gt_net_table_tag(p->table, i).id);
    }
    assert_tag_is_damaged(p, PACKET_OF(23, 5, 1, 1, 0, 3), "overlong");
    assert_tag_is_damaged(p, PACKET_OF(252 % 32, 5, 1, 1, 252 / 32, 3), "outside the table");
    assert_tag_is_damaged(p, PACKET_OF(23, 5, 1, 1, 1, 2), "ends too soon");
    peer_destroy(p);
}

static packet index_packet(uint64_t index, uint32_t bits, uint32_t segment) {
    if (segment == 0 || segment >= bits) {
        return PACKET_OF(index, bits);
    }
    uint64_t high = index >> segment;
    return PACKET_OF(index - (high << segment), segment, high > 0, 1, high,
                     high > 0 ? bits - segment : 0);
}

static void check_edges(peer *p, size_t count, uint32_t bits, size_t none, uint32_t segment) {
    gt_net_link_destroy(p->link);
    gt_net_table_destroy(p->table);
    p->table = gt_net_table_create(p->s.registry, SEGMENT(segment), NULL);
    p->link = gt_net_link_create(p->table, NULL, NULL);
    assert_int_equal(gt_net_table_count(p->table), count);
    assert_int_equal(gt_net_table_index_bits(p->table), bits);
    assert_int_equal(gt_net_table_first_segment_bits(p->table), segment < bits ? segment : 0);
    const size_t indices[] = {0, 1, count / 2, count - 1, count, count + 1, count + 2};
    for (size_t i = 0; i < TEST_COUNT(indices); i++) {
        if (indices[i] >> bits != 0) {
            continue;
        }
        packet expected = index_packet(indices[i], bits, segment);
        gt_tag meant = gt_net_table_tag(p->table, indices[i]);
        if (indices[i] > count + 1) {
            assert_tag_is_damaged(p, expected, "outside the table");
            continue;
        }
        assert_int_equal(take_tag(p, &expected).id, meant.id);
        packet sent = tag_packet(p, meant);
        expected = meant.id != 0 ? expected : index_packet(none, bits, segment);
        assert_int_equal(sent.bits, expected.bits);
        assert_memory_equal(sent.bytes, expected.bytes, sizeof sent.bytes);
    }
}

static void widths_and_none_are_right_at_every_edge(void **state) {
    (void)state;
    static const struct {
        size_t count;
        uint32_t bits;
        size_t none;
    } edges[] = {{0, 0, 0},     {1, 1, 1},     {2, 2, 3},         {3, 2, 3},
                 {4, 3, 5},     {7, 3, 7},     {8, 4, 9},         {254, 8, 255},
                 {255, 8, 255}, {256, 9, 257}, {65535, 16, 65535}};
    for (size_t i = 0; i < TEST_COUNT(edges); i++) {
        peer *p = peer_numbered(edges[i].count, NULL);
        const uint32_t segments[] = {0, 1, edges[i].bits - 1, edges[i].bits};
        for (size_t j = 0; j < TEST_COUNT(segments); j++) {
            check_edges(p, edges[i].count, edges[i].bits, edges[i].none, segments[j]);
        }
        peer_destroy(p);
    }
}

static void a_container_too_large_for_its_size_bits_is_never_cut(void **state) {
    (void)state;
    peer *p = peer_numbered(300, NULL);
    gt_container *sent = set(&p->s, "");
    gt_container *read = set(&p->s, "");
    for (size_t count = 1; count <= 256; count++) {
        assert_ok(gt_container_add(p->s.registry, sent, gt_net_table_tag(p->table, count)));
        if (count <= 63) {
            packet whole = container_packet(p, sent);
            assert_int_equal(whole.bits, 7 + count * 9);
            take_container(p, &whole, read);
            assert_true(gt_container_equals(read, sent));
        } else {
            packet unused;
            gt_bit_writer writer = packet_writer(&unused);
            assert_int_equal(gt_net_write_container(p->link, &writer, sent, &p->s.error),
                             GT_ERROR_LIMIT);
            assert_error(&p->s.error, GT_ERROR_LIMIT, "the limit is 63");
            assert_int_equal(writer.position, 0);
        }
    }
    peer_destroy(p);
}

static void an_empty_container_has_one_form(void **state) {
    (void)state;
    peer *p = peer_create("A", NULL, NULL);
    packet padded = PACKET_OF(0, 1, 0, 6);
    gt_bit_reader reader = packet_reader(&padded);
    gt_container *kept = set(&p->s, "A");
    assert_int_equal(gt_net_read_container(p->link, &reader, kept, &p->s.error), GT_ERROR_DAMAGED);
    assert_holds(&p->s, kept, "A");
    peer_destroy(p);
}

static void bad_options_are_refused(void **state) {
    scene *s = *state;
    assert_null(gt_net_table_create(
        s->registry, &GT_DESC(gt_net_table_desc, .container_size_bits = 17), &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "container_size_bits");
    assert_null(gt_net_table_create(s->registry, &GT_DESC(gt_net_table_desc, .common_tag_count = 1),
                                    &s->error));
    assert_error(&s->error, GT_ERROR_ARGUMENT, "common_tags");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_table_is_the_same_in_every_order),
        cmocka_unit_test(the_hash_is_of_lower_case_characters),
        cmocka_unit_test(common_tags_that_exist_swap_to_the_front),
        cmocka_unit_test(requested_and_dropped_tags_are_left_out),
        cmocka_unit_test(a_low_index_takes_only_the_first_segment),
        cmocka_unit_test(widths_and_none_are_right_at_every_edge),
        cmocka_unit_test(a_container_too_large_for_its_size_bits_is_never_cut),
        cmocka_unit_test(an_empty_container_has_one_form),
        SCENE_TEST(bad_options_are_refused),
    };
    return TEST_RUN(tests, NULL, NULL);
}
