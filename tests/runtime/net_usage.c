/* Counting sends, and the advice that comes of them. */
#include "peer.h"

enum {
    MOST_TAGS = 9
};

static const char *const names[MOST_TAGS] = {"T00000", "T00001", "T00002", "T00003", "T00004",
                                             "T00005", "T00006", "T00007", "T00008"};

/* What a link really writes for these sends, which are by name and then for none. */
static uint64_t measure(peer *p, const uint64_t *sends, const gt_net_table_desc *desc) {
    gt_net_table *table = gt_net_table_create(p->s.registry, desc, NULL);
    gt_net_link *link = gt_net_link_create(table, NULL, NULL);
    size_t count = gt_net_table_count(table);
    uint64_t bits = 0;
    for (size_t i = 0; i <= count; i++) {
        gt_bit_writer writer = gt_bit_writer_over(NULL, SIZE_MAX);
        assert_ok(
            gt_net_write_tag(link, &writer, i < count ? tag(&p->s, names[i]) : GT_TAG_NONE, NULL));
        bits += sends[i] * writer.position;
    }
    gt_net_link_destroy(link);
    gt_net_table_destroy(table);
    return bits;
}

/* Tries every set of common tags with every first segment. */
static uint64_t fewest_bits(peer *p, const uint64_t *sends, size_t count) {
    uint64_t fewest = UINT64_MAX;
    for (uint32_t mask = 0; mask < 1U << count; mask++) {
        const char *common[MOST_TAGS];
        gt_net_table_desc desc = GT_DESC(gt_net_table_desc, .common_tags = common);
        for (size_t i = 0; i < count; i++) {
            common[desc.common_tag_count] = names[i];
            desc.common_tag_count += mask >> i & 1;
        }
        for (; desc.first_segment_bits < 4; desc.first_segment_bits++) {
            uint64_t bits = measure(p, sends, &desc);
            fewest = bits < fewest ? bits : fewest;
        }
    }
    return fewest;
}

static void check_advice(test_random *random, size_t count) {
    gt_net_table_desc now =
        GT_DESC(gt_net_table_desc, .first_segment_bits = test_random_below(random, 4),
                .common_tags = names + count / 2, .common_tag_count = test_random_below(random, 3));
    peer *p = peer_numbered(count, &now);
    gt_net_usage *usage = gt_net_usage_create(p->table, NULL);
    uint64_t sends[MOST_TAGS + 1] = {0};
    uint64_t total = 0;
    for (size_t i = 0; i <= count; i++) {
        sends[i] = test_random_below(random, 1U << test_random_below(random, 10));
        total += sends[i];
        gt_net_usage_add(usage, i < count ? tag(&p->s, names[i]) : GT_TAG_NONE, sends[i]);
    }
    gt_net_advice advice;
    gt_tag tags[MOST_TAGS];
    const char *common[MOST_TAGS];
    assert_ok(gt_net_usage_advise(usage, &advice, tags, MOST_TAGS, NULL));
    for (size_t i = 0; i < advice.common_tag_count; i++) {
        common[i] = gt_tag_name(p->s.registry, tags[i]);
    }
    gt_net_table_desc advised = GT_DESC(gt_net_table_desc, .common_tags = common,
                                        .common_tag_count = advice.common_tag_count,
                                        .first_segment_bits = advice.first_segment_bits);
    assert_int_equal(advice.sends, total);
    assert_int_equal(advice.bits_now, measure(p, sends, &now));
    assert_int_equal(advice.bits_advised, measure(p, sends, &advised));
    assert_int_equal(advice.bits_advised, fewest_bits(p, sends, count));
    gt_net_usage_destroy(usage);
    peer_destroy(p);
}

static void the_advice_is_what_brute_force_finds_and_gives_what_it_promises(void **state) {
    (void)state;
    test_random random = test_random_seeded(5);
    for (size_t run = 0; run < 100; run++) {
        check_advice(&random, run % (MOST_TAGS + 1));
    }
}

static void links_count_only_what_they_really_send(void **state) {
    (void)state;
    peer *p = peer_create("A B C", NULL, NULL);
    peer *client = peer_create("A B C", NULL, NULL);
    gt_net_usage *usage = gt_net_usage_create(p->table, NULL);
    gt_net_link_destroy(p->link);
    p->link = gt_net_link_create(p->table, &GT_DESC(gt_net_link_desc, .usage = usage), NULL);
    tag_packet(p, tag(&p->s, "A"));
    container_packet(p, set(&p->s, "A, B"));
    assert_ok(gt_world_grant(p->s.world, 3, tag(&p->s, "A"), 9));
    peers_connect(p, NULL, client, NULL);

    uint8_t byte = 0;
    gt_bit_writer writers[] = {{NULL, 1000, 0}, {&byte, 1, 0}};
    for (size_t i = 0; i < TEST_COUNT(writers); i++) {
        gt_status status = i == 0 ? GT_OK : GT_ERROR_NO_ROOM;
        assert_int_equal(gt_net_write_tag(p->link, &writers[i], tag(&p->s, "C"), NULL), status);
        assert_int_equal(gt_net_write_container(p->link, &writers[i], set(&p->s, "C"), NULL),
                         status);
        assert_int_equal(gt_net_sender_write(p->sender, &writers[i], NULL), status);
    }
    peers_sync(p, client);
    gt_net_usage_add(usage, tag(&p->s, "Outside"), 5);
    assert_int_equal(gt_net_usage_sends(usage, GT_TAG_NONE), 0);
    tag_packet(p, GT_TAG_NONE);
    char text[64];
    gt_net_usage_to_text(usage, text, sizeof text);
    assert_string_equal(text, "3\tA\n1\tB\n1\tNone\n");
    gt_net_usage_destroy(usage);
    peer_destroy(p);
    peer_destroy(client);
}

static void the_report_ends_in_lines_to_paste(void **state) {
    (void)state;
    peer *p = peer_numbered(200, NULL);
    gt_net_usage *usage = gt_net_usage_create(p->table, NULL);
    gt_net_usage_add(usage, tag(&p->s, "T00100"), 10);
    gt_net_usage_add(usage, tag(&p->s, "T00150"), 90);
    char text[1024];
    size_t length = gt_net_usage_report(usage, text, sizeof text, NULL);
    assert_int_equal(length, strlen(text));
    assert_contains(text, "2.00 bits a tag, 200 in all, which saves 75.00%");
    assert_contains(text, "\nNetIndexFirstBitSegment=1\n+CommonlyReplicatedTags=T00150\n"
                          "+CommonlyReplicatedTags=T00100\n");
    gt_net_usage_add(usage, tag(&p->s, "T00150"), UINT64_MAX);
    assert_true(gt_net_usage_sends(usage, tag(&p->s, "T00150")) > UINT32_MAX);
    gt_net_usage_destroy(usage);
    peer_destroy(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_advice_is_what_brute_force_finds_and_gives_what_it_promises),
        cmocka_unit_test(links_count_only_what_they_really_send),
        cmocka_unit_test(the_report_ends_in_lines_to_paste),
    };
    return TEST_RUN(tests, NULL, NULL);
}
