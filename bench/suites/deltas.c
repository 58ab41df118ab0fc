/* A server's frame of replication, in which 5% of the entities were hit. One client is real. The
 * other senders get its acknowledgements, under their own connections' numbers. */
#include "battle.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CLIENTS = 64,
    DELTA_SIZE = 1 << 15,
    HIT_ONE_IN = 20,
    COUNTED_FRAMES = 20
};

/* No tag changes in these frames, so the mode does not count. */
static const gt_net_link_desc BY_NAME = {sizeof BY_NAME, .mode = GT_NET_BY_NAME};

typedef struct connection {
    gt_net_link *link;
    gt_net_sender *sender;
    uint8_t ack[64];
    size_t ack_bits;
} connection;

typedef struct session {
    bench_battle *battle;
    gt_net_table *table;
    size_t count;
    connection connections[MOST_CLIENTS];
    gt_world *client;
    gt_net_link *client_link;
    gt_net_receiver *receiver;
    size_t client_bytes;
    uint8_t delta[DELTA_SIZE]; /* The real client's is written last. */
    size_t delta_bits;
} session;

static uint64_t run_senders(void *state) {
    session *s = state;
    for (size_t i = s->count; i-- > 0;) {
        connection *c = &s->connections[i];
        gt_bit_writer writer = gt_bit_writer_over(s->delta, sizeof s->delta);
        if (c->ack_bits > 0) {
            bench_check(
                gt_net_sender_read_ack(c->sender, &(gt_bit_reader){c->ack, c->ack_bits, 0}, NULL));
        }
        bench_check(gt_net_sender_write(c->sender, &writer, NULL));
        s->delta_bits = writer.position;
    }
    return 0;
}

/* An acknowledgement starts with its connection's number, in groups of 3 bits. */
static void copy_ack(const connection *first, connection *to, size_t number) {
    gt_bit_reader reader = {first->ack, first->ack_bits, 4};
    gt_bit_writer writer = gt_bit_writer_over(to->ack, sizeof to->ack);
    for (; number > 0; number /= 8) {
        bench_check(gt_bits_write(&writer, number % 8 + (number >= 8 ? 8 : 0), 4));
    }
    for (uint64_t bit = 0; gt_bits_read(&reader, &bit, 1) == GT_OK;) {
        bench_check(gt_bits_write(&writer, bit, 1));
    }
    to->ack_bits = writer.position;
}

static void run_client(session *s) {
    bench_memory_use before = s->battle->memory;
    connection *first = s->connections;
    gt_bit_writer writer = gt_bit_writer_over(first->ack, sizeof first->ack);
    bench_check(
        gt_net_receiver_read(s->receiver, &(gt_bit_reader){s->delta, s->delta_bits, 0}, NULL));
    bench_check(gt_net_receiver_write_ack(s->receiver, &writer, NULL));
    first->ack_bits = writer.position;
    for (size_t i = 1; i < s->count; i++) {
        copy_ack(first, &s->connections[i], i + 1);
    }
    s->client_bytes += s->battle->memory.bytes - before.bytes;
}

/* One in each stretch of entities is hit. */
static void play_frame(void *state, uint64_t seed) {
    session *s = state;
    bench_random random = {seed};
    run_client(s);
    for (gt_entity first = 0; first < s->battle->count; first += HIT_ONE_IN) {
        bench_battle_apply(s->battle, first + bench_random_below(&random, HIT_ONE_IN),
                           s->battle->hit);
    }
    bench_check(gt_world_advance(s->battle->world, BENCH_FRAME));
}

static void set_values(const bench_battle *battle, float least) {
    for (uint32_t i = 0; i < battle->count * BENCH_ATTRIBUTES; i++) {
        bench_check(gt_world_set_attribute_base(battle->world, i / BENCH_ATTRIBUTES,
                                                (gt_attribute){i % BENCH_ATTRIBUTES + 1},
                                                least + (float)(i % 499)));
    }
}

static bool is_idle(const session *s) {
    bool all = true;
    for (size_t i = 0; i < s->count; i++) {
        all = all && gt_net_sender_is_idle(s->connections[i].sender);
    }
    return all;
}

static void settle(session *s) {
    do {
        run_senders(s);
        run_client(s);
    } while (!is_idle(s));
    run_senders(s);
}

static void check_client(session *s) {
    run_client(s);
    for (uint32_t i = 0; i < s->battle->count * BENCH_ATTRIBUTES; i++) {
        gt_attribute attribute = {i % BENCH_ATTRIBUTES + 1};
        if (gt_world_attribute(s->client, i / BENCH_ATTRIBUTES, attribute) !=
            gt_world_attribute(s->battle->world, i / BENCH_ATTRIBUTES, attribute)) {
            bench_fail("the answers differ", "a client and its server");
        }
    }
}

static session *open_session(const bench_data *data, size_t entity_count, float least) {
    session *s = bench_allocate(1, sizeof *s);
    s->battle = bench_battle_open(data, entity_count);
    set_values(s->battle, least);
    s->table = gt_net_table_create(s->battle->registry, NULL, NULL);
    s->client = gt_world_create(s->battle->registry, NULL, NULL);
    bench_check(gt_world_enable_effects(s->client, s->battle->library, NULL));
    s->client_link = gt_net_link_create(s->table, &BY_NAME, NULL);
    s->receiver = gt_net_receiver_create(s->client, s->client_link, NULL, NULL);
    return s;
}

static void connect_clients(session *s, size_t count) {
    for (; s->count < count; s->count++) {
        connection *c = &s->connections[s->count];
        c->link = gt_net_link_create(s->table, &BY_NAME, NULL);
        c->sender = gt_net_sender_create(s->battle->world, c->link, NULL, NULL);
    }
    settle(s);
}

static void close_session(session *s) {
    check_client(s);
    for (size_t i = 0; i < s->count; i++) {
        gt_net_sender_destroy(s->connections[i].sender);
        gt_net_link_destroy(s->connections[i].link);
    }
    gt_net_receiver_destroy(s->receiver);
    gt_net_link_destroy(s->client_link);
    gt_net_table_destroy(s->table);
    gt_world_destroy(s->client);
    bench_battle_close(s->battle);
    free(s);
}

/* Returns the bits that the real client got. */
static size_t play_frames(session *s) {
    size_t bits = 0;
    for (uint64_t frame = 0; frame < COUNTED_FRAMES; frame++) {
        play_frame(s, frame);
        run_senders(s);
        bits += s->delta_bits;
    }
    return bits;
}

static void measure_senders(const bench_data *data, size_t clients, size_t entities) {
    char text[BENCH_LABEL_SIZE];
    char label[BENCH_LABEL_SIZE];
    snprintf(label, sizeof label, "%zu clients, %.16s entities", clients,
             bench_format_count(text, entities));
    session *s = open_session(data, entities, 500.5F);
    const bench_memory_use *memory = &s->battle->memory;
    size_t before = memory->bytes;
    connect_clients(s, clients);
    bench_measure(&(bench_case){"write a frame's deltas and read the acknowledgements", label, 1,
                                .ours = {NULL, run_senders, play_frame, .state = s}});
    snprintf(text, sizeof text, "%.1f MB",
             (double)(memory->bytes - before - s->client_bytes) / 1e6);
    bench_print_row(&(bench_row){"memory of those senders", label, .ours = text});
    before = memory->allocations;
    play_frames(s);
    size_t count = memory->allocations - before;
    bench_print_row(&(bench_row){"allocations in 20 such frames, on both sides", label,
                                 .ours = bench_format_count(text, count), .must = "0", .goal = "0",
                                 .met = bench_verdict(count == 0, count == 0)});
    close_session(s);
}

static void measure_bytes(const bench_data *data, const char *label, float least) {
    char text[BENCH_LABEL_SIZE];
    session *s = open_session(data, bench_quick ? 200 : 2000, least);
    connect_clients(s, 1);
    size_t changes = COUNTED_FRAMES * s->battle->count / HIT_ONE_IN;
    snprintf(text, sizeof text, "%.2f B", (double)play_frames(s) / 8 / (double)changes);
    bench_print_row(&(bench_row){"size of one changed attribute in a delta", label, .ours = text});
    close_session(s);
}

void bench_deltas(const bench_data *data) {
    if (data->kind == BENCH_DATA_SMALL) {
        measure_senders(data, 16, bench_quick ? 200 : 2000);
        measure_senders(data, MOST_CLIENTS, bench_quick ? 200 : 10000);
        measure_bytes(data, "a whole number below 1,000", 500);
        measure_bytes(data, "a fraction", 500.5F);
    }
}
