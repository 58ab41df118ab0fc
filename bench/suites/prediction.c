/* A client reads the delta that rejects its dash: the server had taken the mana for it. */
#include "battle.h"
#include "suites.h"

#include <stdlib.h>

enum {
    PLAYER = 50
};

/* V1 is mana. */
static const gt_value RULES = GT_OBJECT(
    NULL,
    GT_OBJECT("effects",
              GT_OBJECT("Rush", GT_TEXT("duration", "1s"),
                        GT_LIST("modifiers", GT_OBJECT(NULL, GT_TEXT("attribute", "V3"),
                                                       GT_NUMBER("magnitude", 50))),
                        GT_OBJECT("components", GT_TEXT("target_tags", "Status.Buff.Haste")))),
    GT_OBJECT("abilities",
              GT_OBJECT("Dash", GT_OBJECT("cost", GT_NUMBER("V1", 5)), GT_TEXT("cooldown", "1s"),
                        GT_LIST("steps", GT_OBJECT(NULL, GT_TEXT("apply", "Rush"),
                                                   GT_TEXT("to", "source"))))));

typedef struct duel {
    bench_battle *battle;
    gt_world *client;
    gt_net_table *table;
    gt_net_link *links[2];
    gt_net_sender *sender;
    gt_net_receiver *receiver;
    gt_ability dash;
    gt_effect rush;
    uint8_t delta[1 << 15];
    size_t delta_bits;
} duel;

static void write_delta(duel *d) {
    gt_bit_writer writer = gt_bit_writer_over(d->delta, sizeof d->delta);
    bench_check(gt_net_sender_write(d->sender, &writer, NULL));
    d->delta_bits = writer.position;
}

static uint64_t read_delta(void *state) {
    duel *d = state;
    bench_check(
        gt_net_receiver_read(d->receiver, &(gt_bit_reader){d->delta, d->delta_bits, 0}, NULL));
    return 0;
}

static void pass_ack(const duel *d) {
    uint8_t ack[256];
    gt_bit_writer writer = gt_bit_writer_over(ack, sizeof ack);
    bench_check(gt_net_receiver_write_ack(d->receiver, &writer, NULL));
    bench_check(gt_net_sender_read_ack(d->sender, &(gt_bit_reader){ack, writer.position, 0}, NULL));
}

static void set_mana(const duel *d, float mana) {
    bench_check(gt_world_set_attribute_base(d->battle->world, PLAYER,
                                            bench_battle_attribute(d->battle, "V1"), mana));
}

static void expect_rushes(const duel *d, uint32_t count) {
    if (gt_world_stacks(d->client, PLAYER, d->rush) != count) {
        bench_fail("the answers differ", "a dash was not predicted, or not taken back");
    }
}

static void predict_wrongly(void *state, uint64_t seed) {
    duel *d = state;
    (void)seed;
    expect_rushes(d, 0);
    set_mana(d, 100);
    while (!gt_net_sender_is_idle(d->sender)) {
        write_delta(d);
        read_delta(d);
        pass_ack(d);
    }
    set_mana(d, 0);
    bench_check(gt_world_activate(d->client, PLAYER, d->dash, NULL, NULL));
    expect_rushes(d, 1);
    pass_ack(d);
    bench_check(gt_world_advance(d->battle->world, BENCH_FRAME));
    bench_check(gt_world_advance(d->client, BENCH_FRAME));
    write_delta(d);
}

static duel *open_duel(const bench_data *data, size_t entity_count) {
    duel *d = bench_allocate(1, sizeof *d);
    bench_battle *battle = d->battle = bench_battle_open(data, entity_count);
    d->rush = bench_battle_define(battle, &RULES);
    d->dash = gt_ability_require(battle->library, "Dash", NULL);
    for (size_t i = 0; i < entity_count * BENCH_COUNT_OF(battle->buffs); i++) {
        bench_battle_apply(battle, (gt_entity)(i % entity_count), battle->buffs[i / entity_count]);
    }
    d->client = gt_world_create(battle->registry, NULL, NULL);
    bench_check(gt_world_enable_effects(d->client, battle->library, NULL));
    d->table = gt_net_table_create(battle->registry, NULL, NULL);
    for (size_t i = 0; i < BENCH_COUNT_OF(d->links); i++) {
        d->links[i] = gt_net_link_create(d->table, NULL, NULL);
    }
    d->sender = gt_net_sender_create(battle->world, d->links[0], NULL, NULL);
    d->receiver = gt_net_receiver_create(d->client, d->links[1], NULL, NULL);
    bench_check(gt_world_give_ability(battle->world, PLAYER, d->dash, 1));
    bench_check(gt_net_sender_set_owned(d->sender, PLAYER, true, NULL));
    return d;
}

static void close_duel(duel *d) {
    expect_rushes(d, 0);
    gt_net_receiver_destroy(d->receiver);
    gt_net_sender_destroy(d->sender);
    for (size_t i = 0; i < BENCH_COUNT_OF(d->links); i++) {
        gt_net_link_destroy(d->links[i]);
    }
    gt_net_table_destroy(d->table);
    gt_world_destroy(d->client);
    bench_battle_close(d->battle);
    free(d);
}

void bench_prediction(const bench_data *data) {
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    duel *crowded = open_duel(data, bench_quick ? 300 : 10000);
    duel *small = open_duel(data, 100);
    bench_measure(&(bench_case){"a client mends one wrong prediction",
                                crowded->battle->label,
                                1,
                                {NULL, read_delta, predict_wrongly, .state = crowded},
                                {{"100 entities in view", read_delta, predict_wrongly,
                                  .state = small, .must = 1.5, .goal = 1, .parts = 1}}});
    close_duel(crowded);
    close_duel(small);
}
