/* The handshake, and the list of differences. */
#include "peer.h"

static void note_difference(const char *name, gt_net_difference difference, void *text) {
    static const char marks[] = {
        [GT_NET_ONLY_OURS] = '-', [GT_NET_ONLY_THEIRS] = '+', [GT_NET_MOVED] = '~'};
    test_text_add(text, "%c%s ", marks[difference], name);
}

/* With no `refusal`, they must agree. It destroys both. Every shorter message must be damaged. */
static void check_meeting(peer *ours, peer *theirs, const char *refusal, const char *differences) {
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    assert_ok(gt_net_table_write_hello(theirs->table, &writer, NULL));
    gt_net_agreement hello = {.agrees = refusal != NULL};
    for (p.bits = 0; p.bits <= writer.position; p.bits++) {
        bool is_whole = p.bits == writer.position;
        gt_bit_reader reader = packet_reader(&p);
        assert_int_equal(gt_net_table_read_hello(ours->table, &reader, &hello, &ours->s.error),
                         is_whole ? GT_OK : GT_ERROR_DAMAGED);
        assert_int_equal(reader.position, is_whole ? p.bits : 0);
        assert_int_equal(hello.agrees, is_whole == !refusal);
    }
    assert_that(refusal ? strstr(hello.reason, refusal) != NULL : hello.reason[0] == '\0',
                "the reason is: %s", hello.reason);
    assert_int_not_equal(ours->s.error.status, GT_ERROR_REFUSED);

    gt_bit_writer measure = gt_bit_writer_over(NULL, SIZE_MAX);
    writer = packet_writer(&p);
    assert_ok(gt_net_table_write_names(theirs->table, &measure, NULL));
    assert_ok(gt_net_table_write_names(theirs->table, &writer, NULL));
    assert_int_equal(measure.position, writer.position);
    size_t known = gt_registry_count(ours->s.registry);
    test_text heard = {0};
    for (p.bits = 0; p.bits <= writer.position; p.bits++) {
        bool is_whole = p.bits == writer.position;
        gt_bit_reader reader = packet_reader(&p);
        assert_int_equal(
            gt_net_table_read_names(ours->table, &reader, note_difference, &heard, NULL),
            is_whole ? GT_OK : GT_ERROR_DAMAGED);
        assert_int_equal(reader.position, is_whole ? p.bits : 0);
        assert_string_equal(test_text_get(&heard), is_whole ? differences : "");
    }
    assert_int_equal(gt_registry_count(ours->s.registry), known);
    test_text_free(&heard);
    peer_destroy(ours);
    peer_destroy(theirs);
}

static peer *plain(const char *names) {
    return peer_create(names, NULL, NULL);
}

static void equal_tables_agree(void **state) {
    (void)state;
    check_meeting(plain(""), plain(""), NULL, "");
    gt_net_table_desc same = GT_DESC(gt_net_table_desc, .first_segment_bits = 16);
    check_meeting(plain("A.B D"), peer_create("d a.b", &same, NULL), NULL, "");
}

static void a_hello_has_the_golden_bytes(void **state) {
    (void)state;
    peer *ours = plain("A.B A.C D");
    packet hello;
    gt_bit_writer writer = packet_writer(&hello);
    assert_ok(gt_net_table_write_hello(ours->table, &writer, NULL));
    hello.bits = writer.position;
    assert_packet(&hello, 104, "02 75 ea 57 08 f6 33 b2 24 04 00 00 06");
    peer_destroy(ours);
}

static void one_more_tag_that_sorts_first_is_named(void **state) {
    (void)state;
    check_meeting(plain("B C"), plain("A B C"), "the tables differ", "+A ");
    check_meeting(plain("A B C"), plain("B C"), "the tables differ", "-A ");
    check_meeting(plain("A.X B"), plain("A.Y B"), "the tables differ", "+A.Y -A.X ");
}

static void tables_whose_names_join_into_the_same_text_differ(void **state) {
    (void)state;
    peer *ours = plain("A BC");
    peer *theirs = plain("AB C");
    assert_int_equal(gt_net_table_hash(ours->table), gt_net_table_hash(theirs->table));
    check_meeting(ours, theirs, "the tables differ", "+AB +C -A -BC ");
}

static void differing_settings_are_named(void **state) {
    (void)state;
    static const char *const common[] = {"C"};
    gt_net_table_desc desc =
        GT_DESC(gt_net_table_desc, .common_tags = common, .common_tag_count = 1);
    check_meeting(plain("A B C"), peer_create("A B C", &desc, NULL), "tables differ", "~A ~C ");
    desc = GT_DESC(gt_net_table_desc, .first_segment_bits = 1);
    check_meeting(plain("A B C"), peer_create("A B C", &desc, NULL), "NetIndexFirstBitSegment", "");
    desc = GT_DESC(gt_net_table_desc, .container_size_bits = 7);
    check_meeting(plain("A B C"), peer_create("A B C", &desc, NULL), "NumBitsForContainerSize", "");
}

static void an_unknown_version_or_a_bad_list_is_damaged(void **state) {
    (void)state;
    peer *p = plain("A");
    packet hello = PACKET_OF(1, 8, 0, 64, 0, 64);
    gt_bit_reader reader = packet_reader(&hello);
    gt_net_agreement result;
    gt_net_table_read_hello(p->table, &reader, &result, &p->s.error);
    assert_error(&p->s.error, GT_ERROR_DAMAGED, "version");
    const packet lists[] = {PACKET_OF(1, 8, 0, 8), PACKET_OF(0x80, 8, 0x80, 8, 4, 8),
                            PACKET_OF(1, 8, 1, 8, '\n', 8)};
    for (size_t i = 0; i < TEST_COUNT(lists); i++) {
        reader = packet_reader(&lists[i]);
        assert_int_equal(gt_net_table_read_names(p->table, &reader, NULL, NULL, NULL),
                         GT_ERROR_DAMAGED);
    }
    peer_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_tables_agree),
        cmocka_unit_test(a_hello_has_the_golden_bytes),
        cmocka_unit_test(one_more_tag_that_sorts_first_is_named),
        cmocka_unit_test(tables_whose_names_join_into_the_same_text_differ),
        cmocka_unit_test(differing_settings_are_named),
        cmocka_unit_test(an_unknown_version_or_a_bad_list_is_damaged),
    };
    return TEST_RUN(tests, NULL, NULL);
}
