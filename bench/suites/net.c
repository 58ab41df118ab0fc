/* The size and speed of a tag in each wire mode. The traffic is recorded from the arena's own
 * crowd: each tag that appears on an entity or goes, from spawning to the last frame. */
#include "../../examples/arena/arena.h"
#include "suites.h"

#include <gametags/project.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SENDS = 1 << 19,
    MOST_BYTES_EACH = 40,
    TAGS_IN_A_PACKET = 2000, /* A frame's changes. Tokens are acknowledged after each packet. */
    SMALLER_MUST = 10
};

enum {
    ADVISED,
    BY_NAME,
    DYNAMIC,
    FAST,
    FORM_COUNT
};

static const char *const FORM_NAMES[FORM_COUNT] = {"fast with advice", "by name", "dynamic",
                                                   "fast, default settings"};

typedef struct traffic {
    gt_tag *tags;
    size_t count;
} traffic;

typedef struct wire {
    const traffic *sends;
    gt_net_link *from, *to;
    uint8_t *bytes;
    size_t bits; /* In `bytes`. */
} wire;

static void need(bool succeeded, const gt_error *error) {
    if (!succeeded) {
        bench_fail("cannot set up the net suite", error->message);
    }
}

static void record(const gt_tag_event *event, void *user) {
    traffic *sends = user;
    if (sends->count == MOST_SENDS) {
        bench_fail("cannot record the arena", "it makes too many changes");
    }
    sends->tags[sends->count++] = event->tag;
}

static traffic record_arena(gt_registry *registry) {
    traffic sends = {bench_allocate(MOST_SENDS, sizeof(gt_tag)), 0};
    arena game = {.registry = registry, .has_own_tags = true, .random = 1};
    game.world = gt_world_create(registry, NULL, &game.error);
    need(game.world && cast_choose(&game), &game.error);
    for (const tag_family *family = game.families; family < game.families + game.family_count;
         family++) {
        for (uint32_t i = 0; i < family->member_count; i++) {
            gt_listener listener = gt_world_listen(game.world, GT_ENTITY_ANY, family->members[i],
                                                   NULL, record, &sends, &game.error);
            need(listener.id != 0, &game.error);
        }
    }
    void *crowd = bench_allocate(1, crowd_feature.state_size);
    need(crowd_feature.start(&game, crowd), &game.error);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        need(crowd_feature.frame(&game, crowd), &game.error);
    }
    free(crowd);
    gt_world_destroy(game.world);
    sends.count = bench_quick ? sends.count / 40 : sends.count;
    return sends;
}

static gt_net_table *advised_table(const gt_registry *registry, const gt_net_table *table,
                                   const traffic *sends) {
    gt_error error;
    gt_net_usage *usage = gt_net_usage_create(table, &error);
    need(usage, &error);
    for (size_t i = 0; i < sends->count; i++) {
        gt_net_usage_add(usage, sends->tags[i], 1);
    }
    gt_net_advice advice;
    gt_tag common[MAX_FAMILIES * MAX_MEMBERS];
    const char *names[BENCH_COUNT_OF(common)];
    bench_check(gt_net_usage_advise(usage, &advice, common, BENCH_COUNT_OF(common), NULL));
    gt_net_usage_destroy(usage);
    for (size_t i = 0; i < advice.common_tag_count; i++) {
        names[i] = gt_tag_name(registry, common[i]);
    }
    gt_net_table_desc desc = GT_DESC(gt_net_table_desc, .common_tags = names,
                                     .common_tag_count = advice.common_tag_count,
                                     .first_segment_bits = advice.first_segment_bits);
    gt_net_table *advised = gt_net_table_create(registry, &desc, &error);
    need(advised, &error);
    return advised;
}

static void write_tags(wire *line, const gt_tag *tags, size_t count) {
    gt_bit_writer writer = gt_bit_writer_over(line->bytes, count * MOST_BYTES_EACH);
    for (size_t i = 0; i < count; i++) {
        bench_check(gt_net_write_tag(line->from, &writer, tags[i], NULL));
    }
    line->bits = writer.position;
}

/* Encoding has no answer of its own: decode() is its digest. */
static uint64_t encode(void *state) {
    wire *line = state;
    write_tags(line, line->sends->tags, line->sends->count);
    return 0;
}

static uint64_t decode(void *state) {
    const wire *line = state;
    gt_bit_reader reader = {line->bytes, line->bits, 0};
    bench_sum sum = {0};
    while (reader.position < reader.length) {
        gt_tag tag;
        bench_check(gt_net_read_tag(line->to, &reader, &tag, NULL));
        bench_sum_add(&sum, tag.id);
    }
    return sum.weighted;
}

/* From a new connection, so the dynamic mode pays for its names and acknowledgements. */
static double bits_per_tag(wire *line) {
    const traffic *sends = line->sends;
    size_t bits = 0;
    for (size_t done = 0; done < sends->count; done += TAGS_IN_A_PACKET) {
        size_t left = sends->count - done;
        write_tags(line, sends->tags + done, left < TAGS_IN_A_PACKET ? left : TAGS_IN_A_PACKET);
        decode(line);
        uint8_t acks[256];
        gt_bit_writer writer = gt_bit_writer_over(acks, sizeof acks);
        bench_check(gt_net_write_token_acks(line->to, &writer, NULL));
        bench_check(
            gt_net_read_token_acks(line->from, &(gt_bit_reader){acks, writer.position, 0}, NULL));
        bits += line->bits + writer.position;
    }
    return (double)bits / (double)sends->count;
}

static void report_sizes(wire wires[FORM_COUNT], const char *label) {
    double advised = bits_per_tag(&wires[ADVISED]);
    for (size_t form = BY_NAME; form < FORM_COUNT; form++) {
        double bits = bits_per_tag(&wires[form]);
        char cells[4][BENCH_LABEL_SIZE];
        snprintf(cells[0], BENCH_LABEL_SIZE, "%.2f bits", advised);
        snprintf(cells[1], BENCH_LABEL_SIZE, "%.2f bits", bits);
        snprintf(cells[2], BENCH_LABEL_SIZE, "%.2fx", bits / advised);
        snprintf(cells[3], BENCH_LABEL_SIZE, "%dx", SMALLER_MUST);
        bench_row row = {"size of a tag, fast with advice",
                         label,
                         FORM_NAMES[form],
                         cells[0],
                         cells[1],
                         .ratio = cells[2]};
        if (form == BY_NAME) {
            bool met = bits >= SMALLER_MUST * advised;
            row.must = row.goal = cells[3];
            row.met = bench_verdict(met, met);
        }
        bench_print_row(&row);
    }
}

static void report_speed(wire wires[FORM_COUNT], const char *label, const char *operation,
                         bench_variant variant) {
    bench_case job = {.operation = operation, .data_set = label, .batch = wires->sends->count};
    for (size_t form = 0; form < FORM_COUNT; form++) {
        variant.name = FORM_NAMES[form];
        variant.state = &wires[form];
        *(form == ADVISED ? &job.ours : &job.rivals[form - 1]) = variant;
    }
    bench_measure(&job);
}

static void measure(const gt_registry *registry, const gt_project *project, const traffic *sends) {
    static const gt_net_mode modes[FORM_COUNT] = {GT_NET_FAST, GT_NET_BY_NAME, GT_NET_DYNAMIC,
                                                  GT_NET_FAST};
    gt_error error;
    gt_net_table *table = gt_project_net_table(project, &error);
    need(table, &error);
    gt_net_table *advised = advised_table(registry, table, sends);
    wire wires[FORM_COUNT];
    for (size_t form = 0; form < FORM_COUNT; form++) {
        gt_net_link_desc desc = GT_DESC(gt_net_link_desc, .mode = modes[form]);
        const gt_net_table *used = form == ADVISED ? advised : table;
        wires[form] = (wire){sends, gt_net_link_create(used, &desc, &error),
                             gt_net_link_create(used, &desc, &error),
                             bench_allocate(sends->count, MOST_BYTES_EACH), 0};
        need(wires[form].from && wires[form].to, &error);
    }

    char count[BENCH_LABEL_SIZE];
    char label[2 * BENCH_LABEL_SIZE];
    snprintf(label, sizeof label, "arena traffic, table of %s",
             bench_format_count(count, gt_net_table_count(table)));
    report_sizes(wires, label);
    report_speed(wires, label, "encode a tag, fast with advice",
                 (bench_variant){.run = encode, .digest = decode});
    report_speed(wires, label, "decode a tag, fast with advice", (bench_variant){.run = decode});

    for (size_t form = 0; form < FORM_COUNT; form++) {
        gt_net_link_destroy(wires[form].from);
        gt_net_link_destroy(wires[form].to);
        free(wires[form].bytes);
    }
    gt_net_table_destroy(advised);
    gt_net_table_destroy(table);
}

void bench_net(const bench_data *data) {
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    gt_error error;
    gt_registry *registry = gt_registry_create(NULL, &error);
    gt_project *project = registry ? gt_project_load(registry, BENCH_ARENA, NULL, &error) : NULL;
    need(project, &error);
    traffic sends = record_arena(registry);
    measure(registry, project, &sends);

    /* The arena sends most of its few tags, which leaves advice little to gain. A game's table is
     * mostly tags that are seldom sent, so the same traffic is measured among those too. */
    gt_declaration *others = bench_allocate(data->tag_count, sizeof *others);
    for (size_t i = 0; i < data->tag_count; i++) {
        others[i].name = data->names[i + 1];
    }
    gt_declare_desc desc = GT_DESC(gt_declare_desc, .group = "others", .declarations = others,
                                   .declaration_count = data->tag_count);
    need(gt_registry_declare(registry, &desc, &error) == GT_OK, &error);
    measure(registry, project, &sends);

    free(others);
    free(sends.tags);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
}
