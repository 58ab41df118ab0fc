/* Finding out whether two tables agree, and where they do not. */
#include "base/text.h"
#include "net/table.h"

enum {
    HELLO_VERSION = 2
};

/* The table's hash has no separators, so alone it takes {A, BC} for {AB, C}. */
static uint32_t hash_lengths(const gt_net_table *table) {
    uint32_t crc = 0;
    for (size_t index = 0; index < table->count; index++) {
        size_t length = gti_node_at(table->registry, table->ids[index])->name.length;
        uint8_t bytes[2] = {(uint8_t)length, (uint8_t)(length >> 8)};
        crc = gti_crc32(crc, bytes, sizeof bytes);
    }
    return crc;
}

gt_status gt_net_table_write_hello(const gt_net_table *table, gt_bit_writer *writer,
                                   gt_error *error) {
    gti_out out = gti_out_at(writer);
    gti_put_bits(&out, HELLO_VERSION, 8);
    gti_put_bits(&out, table->hash, 32);
    gti_put_bits(&out, hash_lengths(table), 32);
    gti_put_bits(&out, table->count, 16);
    gti_put_bits(&out, table->first_segment_bits, 8);
    gti_put_bits(&out, table->container_size_bits, 8);
    return gti_out_close(&out, writer, "handshake", error);
}

gt_status gt_net_table_read_hello(const gt_net_table *table, gt_bit_reader *reader,
                                  gt_net_agreement *result, gt_error *error) {
    gti_in in = gti_in_at(reader);
    gti_in_expect(&in, gti_get_bits(&in, 8) == HELLO_VERSION,
                  "its version is not one that this release knows");
    unsigned hash = (unsigned)gti_get_bits(&in, 32);
    uint64_t lengths = gti_get_bits(&in, 32);
    size_t count = (size_t)gti_get_bits(&in, 16);
    unsigned first_segment_bits = (unsigned)gti_get_bits(&in, 8);
    unsigned container_size_bits = (unsigned)gti_get_bits(&in, 8);
    gt_status status = gti_in_close(&in, reader, "handshake", error);
    if (status != GT_OK) {
        return status;
    }
    gti_text reason = gti_text_over(result->reason, sizeof result->reason);
    if (hash != table->hash || count != table->count) {
        gti_text_printf(
            &reason,
            "the tables differ: ours has %zu tags and the hash %08x, and theirs %zu and %08x",
            table->count, (unsigned)table->hash, count, hash);
    } else if (lengths != hash_lengths(table)) {
        gti_text_printf(&reason, "the tables differ in their names, though both have the hash %08x",
                        hash);
    } else if (first_segment_bits != table->first_segment_bits) {
        gti_text_printf(&reason, "NetIndexFirstBitSegment differs: ours is %u, and theirs %u",
                        table->first_segment_bits, first_segment_bits);
    } else if (container_size_bits != table->container_size_bits) {
        gti_text_printf(&reason, "NumBitsForContainerSize differs: ours is %u, and theirs %u",
                        table->container_size_bits, container_size_bits);
    }
    result->agrees = gti_text_finish(&reason) == 0;
    return GT_OK;
}

gt_status gt_net_table_write_names(const gt_net_table *table, gt_bit_writer *writer,
                                   gt_error *error) {
    gti_out out = gti_out_at(writer);
    gti_put_number(&out, table->count, 7);
    for (size_t index = 0; index < table->count; index++) {
        gti_put_text(&out, gti_node_at(table->registry, table->ids[index])->name);
    }
    return gti_out_close(&out, writer, "list of names", error);
}

/* Notes where the peer has each of our tags, plus 1. Returns how many of its tags we lack, and
 * tells `fn` of them unless it is NULL. */
static size_t match_names(const gt_net_table *table, gti_in *in, uint32_t *places,
                          gt_net_difference_fn *fn, void *user) {
    size_t lacking = 0;
    size_t count = (size_t)gti_get_number(in, 7, GT_MAX_TAGS);
    for (uint32_t place = 0; place < count && !in->fault; place++) {
        char buffer[GT_MAX_NAME_LENGTH + 1];
        gti_span name = gti_get_tag_name(in, buffer);
        size_t index = gt_net_table_index(
            table, gt_tag_find_unredirected_n(table->registry, name.text, name.length));
        places[index] = place + 1;
        lacking += index == table->count;
        if (gti_in_expect(in, name.length > 0, "a name is empty") && index == table->count && fn) {
            fn(name.text, GT_NET_ONLY_THEIRS, user);
        }
    }
    return lacking;
}

gt_status gt_net_table_read_names(const gt_net_table *table, gt_bit_reader *reader,
                                  gt_net_difference_fn *fn, void *user, gt_error *error) {
    size_t size = (table->count + 1) * sizeof(uint32_t);
    uint32_t *places = gti_alloc_zeroed(&table->registry->allocator, size);
    if (!places) {
        return gti_fail_memory(error);
    }
    gti_in in = gti_in_at(reader);
    gti_in again = in;
    bool same_tags = match_names(table, &in, places, NULL, NULL) == 0;
    gt_status status = gti_in_close(&in, reader, "list of names", error);
    if (status == GT_OK && fn) {
        match_names(table, &again, places, fn, user);
        for (size_t index = 0; index < table->count; index++) {
            same_tags = same_tags && places[index] != 0;
        }
        for (size_t index = 0; index < table->count; index++) {
            if (places[index] == 0 || (same_tags && places[index] != index + 1)) {
                fn(gti_node_at(table->registry, table->ids[index])->name.text,
                   same_tags ? GT_NET_MOVED : GT_NET_ONLY_OURS, user);
            }
        }
    }
    gti_free(&table->registry->allocator, places, size);
    return status;
}
