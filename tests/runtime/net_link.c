/* Tags and containers over a link, in each mode. */
#include "peer.h"

static void every_mode_starts_mid_byte_and_refuses_every_cut(void **state) {
    (void)state;
    for (unsigned run = 0; run < 3 * 9; run++) {
        peer *p = peer_in_mode("A.B A.C Damage.Fire.Burning", (gt_net_mode)(run % 3));
        uint32_t start = run / 3;
        const gt_container *sent = set(&p->s, "Damage.Fire.Burning, A");
        size_t size = container_packet(p, sent).bits;
        packet whole;
        gt_bit_writer writer = packet_writer(&whole);
        writer.position = start;
        for (writer.capacity = start; writer.capacity < start + size; writer.capacity++) {
            assert_int_equal(gt_net_write_container(p->link, &writer, sent, NULL),
                             GT_ERROR_NO_ROOM);
            assert_int_equal(writer.position, start);
        }
        assert_ok(gt_net_write_container(p->link, &writer, sent, NULL));
        assert_int_equal(whole.bytes[0] & ((1U << start) - 1), (1U << start) - 1);

        gt_container *read = set(&p->s, "A.C");
        size_t no_acks = token_ack_packet(p).bits;
        gt_bit_reader reader = {whole.bytes, start, start};
        for (; reader.length < start + size; reader.length++) {
            gt_net_read_container(p->link, &reader, read, &p->s.error);
            assert_error(&p->s.error, GT_ERROR_DAMAGED, "ends too soon");
            assert_int_equal(reader.position, start);
            assert_holds(&p->s, read, "A.C");
            assert_int_equal(token_ack_packet(p).bits, no_acks);
        }
        assert_ok(gt_net_read_container(p->link, &reader, read, NULL));
        assert_int_equal(reader.position, start + size);
        assert_holds(&p->s, read, "Damage.Fire.Burning, A");
        whole = tag_packet(p, GT_TAG_NONE);
        assert_int_equal(take_tag(p, &whole).id, 0);
        peer_destroy(p);
    }
}

static void a_tag_goes_by_name_until_its_token_is_acknowledged(void **state) {
    (void)state;
    peer *from = peer_in_mode("D", GT_NET_DYNAMIC);
    peer *to = peer_in_mode("A d", GT_NET_DYNAMIC);
    for (int i = 0; i < 2; i++) {
        packet named = tag_packet(from, tag(&from->s, "D"));
        assert_packet(&named, 22, "43 00 11");
        assert_int_equal(take_tag(to, &named).id, tag(&to->s, "d").id);
        packet acks = token_ack_packet(to);
        assert_packet(&acks, 10, "01 00");
        assert_int_equal(token_ack_packet(to).bits, 5);
        if (i == 1) {
            take_token_acks(from, &acks);
        }
    }
    packet token = tag_packet(from, tag(&from->s, "D"));
    assert_packet(&token, 6, "02");
    assert_int_equal(take_tag(to, &token).id, tag(&to->s, "d").id);
    peer_destroy(from);
    peer_destroy(to);
}

static void acknowledgements_that_do_not_fit_wait_their_turn(void **state) {
    (void)state;
    peer *p = peer_in_mode("A B C", GT_NET_DYNAMIC);
    packet sent = container_packet(p, set(&p->s, "A, B, C"));
    take_container(p, &sent, set(&p->s, ""));
    gt_bit_writer writer = gt_bit_writer_over(NULL, SIZE_MAX);
    assert_ok(gt_net_write_token_acks(p->link, &writer, NULL));
    assert_int_equal(writer.position, 20);
    writer = (gt_bit_writer){sent.bytes, 4, 0};
    assert_int_equal(gt_net_write_token_acks(p->link, &writer, NULL), GT_ERROR_NO_ROOM);
    writer.capacity = 14;
    assert_ok(gt_net_write_token_acks(p->link, &writer, NULL));
    assert_int_equal(writer.position, 10);
    assert_int_equal(token_ack_packet(p).bits, 15);
    peer_destroy(p);
}

static void bad_names_and_tokens_are_damaged(void **state) {
    (void)state;
    const struct {
        packet sent;
        gt_net_mode mode;
        const char *words;
    } cases[] = {
        {PACKET_OF(0x81, 8, 0, 8, 'A', 8), GT_NET_BY_NAME, "overlong"},
        {PACKET_OF(UINT64_MAX, 64, UINT64_MAX, 64), GT_NET_BY_NAME, "overlong"},
        {PACKET_OF(0xFF, 8, 0x7F, 8), GT_NET_BY_NAME, "out of range"},
        {PACKET_OF(2, 8, 'A', 8, 0, 8), GT_NET_BY_NAME, "not text"},
        {PACKET_OF(1, 8, 0xC3, 8), GT_NET_BY_NAME, "not text"},
        {PACKET_OF(0, 1, 1, 5), GT_NET_DYNAMIC, "never defined"},
        {PACKET_OF(0, 1, 31, 5, 31, 5, 31, 5, 15, 5), GT_NET_DYNAMIC, "never defined"},
        {PACKET_OF(0, 1, 16, 5, 16, 5, 16, 5, 16, 5, 1, 5), GT_NET_DYNAMIC, "out of range"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        peer *p = peer_in_mode("A", cases[i].mode);
        gt_bit_reader reader = packet_reader(&cases[i].sent);
        gt_tag read = {77};
        gt_net_read_tag(p->link, &reader, &read, &p->s.error);
        assert_error(&p->s.error, GT_ERROR_DAMAGED, cases[i].words);
        assert_true(reader.position == 0 && read.id == 77);
        peer_destroy(p);
    }
}

static void acknowledging_a_token_never_given_changes_nothing(void **state) {
    (void)state;
    peer *p = peer_in_mode("A", GT_NET_DYNAMIC);
    size_t named = tag_packet(p, tag(&p->s, "A")).bits;
    packet acks = PACKET_OF(1, 5, 2, 5, 0, 5);
    gt_bit_reader reader = packet_reader(&acks);
    assert_int_equal(gt_net_read_token_acks(p->link, &reader, NULL), GT_ERROR_DAMAGED);
    assert_int_equal(reader.position, 0);
    assert_int_equal(tag_packet(p, tag(&p->s, "A")).bits, named);
    peer_destroy(p);
}

static void count_skip(const char *name, gt_skip_reason reason, void *count) {
    assert_int_equal(reason, GT_SKIP_UNKNOWN_TAG);
    assert_true(name[0] == 'X' || name[0] == 'Y');
    ++*(size_t *)count;
}

typedef struct end {
    peer *p;
    channel tags; /* Those on their way here. */
    channel acks;
    size_t skips;
} end;

/* The packet says by number, in 16 bits, which of the sender's tags it holds. */
static void send_some(end *from, end *to, test_random *random) {
    uint32_t mask = test_random_below(random, 1U << 11);
    mask &= test_random_below(random, 1U << 11);
    gt_container sent = {0};
    for (size_t i = 0; i < 11; i++) {
        if (mask >> i & 1) {
            gt_container_add(from->p->s.registry, &sent, gt_net_table_tag(from->p->table, i));
        }
    }
    packet p;
    gt_bit_writer writer = packet_writer(&p);
    assert_ok(gt_bits_write(&writer, mask, 16));
    assert_ok(gt_net_write_container(from->p->link, &writer, &sent, NULL));
    p.bits = writer.position;
    channel_send(&to->tags, random, &p);
    p = token_ack_packet(from->p);
    channel_send(&to->acks, random, &p);
}

static void receive_some(const end *from, end *to, test_random *random) {
    packet p;
    while (channel_receive(&to->acks, random, &p)) {
        take_token_acks(to->p, &p);
    }
    while (channel_receive(&to->tags, random, &p)) {
        gt_bit_reader reader = packet_reader(&p);
        uint64_t mask = 0;
        gt_container read = {0};
        gt_container expected = {0};
        size_t skips = to->skips;
        assert_ok(gt_bits_read(&reader, &mask, 16));
        assert_ok(gt_net_read_container(to->p->link, &reader, &read, NULL));
        for (size_t i = 0; i < 11; i++) {
            const char *name =
                gt_tag_name(from->p->s.registry, gt_net_table_tag(from->p->table, i));
            gt_tag known = gt_tag_find(to->p->s.registry, name);
            if (mask >> i & 1 && known.id != 0) {
                gt_container_add(to->p->s.registry, &expected, known);
            }
            skips += mask >> i & 1 && known.id == 0;
        }
        assert_true(gt_container_equals(&read, &expected));
        assert_int_equal(to->skips, skips);
    }
}

static void check_exchange(gt_net_mode mode, const uint32_t max_tokens[2], uint64_t seed) {
    static const char *const names[] = {"X1 A.B A.C D E.F.G H X2.Y", "h Y1 E.F.G Y2 d Y3 a.c a.b"};
    test_random random = test_random_seeded(seed);
    end *ends = test_zeroed(2, sizeof *ends);
    size_t calls[2];
    for (size_t i = 0; i < 2; i++) {
        ends[i].p =
            peer_create(names[i], NULL,
                        &GT_DESC(gt_net_link_desc, .mode = mode, .max_tokens = max_tokens[i],
                                 .on_skip = count_skip, .user = &ends[i].skips));
        calls[i] = ends[i].p->s.heap.calls;
    }
    for (size_t turn = 0; turn < 400; turn++) {
        send_some(&ends[turn % 2], &ends[!(turn % 2)], &random);
        receive_some(&ends[turn % 2], &ends[!(turn % 2)], &random);
    }
    for (size_t i = 0; i < 2; i++) {
        peer *p = ends[i].p;
        assert_true(ends[i].skips > 0);
        assert_int_equal(gt_registry_count(p->s.registry), 11);
        assert_int_equal(p->s.heap.calls, calls[i]);
        if (mode == GT_NET_DYNAMIC && max_tokens[0] == 0 && max_tokens[1] == 0) {
            assert_int_equal(tag_packet(p, tag(&p->s, "E.F.G")).bits, 6);
        }
        peer_destroy(p);
    }
    free(ends);
}

static void differing_peers_never_read_another_tag(void **state) {
    (void)state;
    static const uint32_t limits[][2] = {{0, 0}, {1, 0}, {0, 3}, {2, 5}, {1, 1}, {65535, 4}};
    for (uint64_t seed = 0; seed < 3 * TEST_COUNT(limits); seed++) {
        check_exchange(GT_NET_DYNAMIC, limits[seed / 3], seed);
    }
    check_exchange(GT_NET_BY_NAME, limits[0], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_starts_mid_byte_and_refuses_every_cut),
        cmocka_unit_test(a_tag_goes_by_name_until_its_token_is_acknowledged),
        cmocka_unit_test(acknowledgements_that_do_not_fit_wait_their_turn),
        cmocka_unit_test(bad_names_and_tokens_are_damaged),
        cmocka_unit_test(acknowledging_a_token_never_given_changes_nothing),
        cmocka_unit_test(differing_peers_never_read_another_tag),
    };
    return TEST_RUN(tests, NULL, NULL);
}
