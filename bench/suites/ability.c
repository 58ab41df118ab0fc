/* An ability with a cost, a cooldown and one effect, against applying three effects by hand. The
 * hand checks neither the cost nor the cooldown. Its cooldown is an effect that grants a tag, as a
 * game needs to see it, or one that does nothing at all. Each round, every entity acts once, and
 * then the cooldowns run out. All three worlds end with the same health and mana. */
#include "battle.h"
#include "suites.h"

enum {
    ENTITIES = 1000,
    ROUNDS = 20,
    USES = ENTITIES * ROUNDS,
    COOLDOWN = 1000000
};

/* V0 is health, which the battle's Hit takes, and V1 is mana. */
static const gt_value RULES = GT_OBJECT(
    NULL,
    GT_OBJECT("effects",
              GT_OBJECT("Pay", GT_LIST("modifiers", GT_OBJECT(NULL, GT_TEXT("attribute", "V1"),
                                                              GT_NUMBER("magnitude", -5)))),
              GT_OBJECT("Cooling", GT_TEXT("duration", "1s"),
                        GT_OBJECT("components", GT_TEXT("target_tags", "Cooldown.Shot"))),
              GT_OBJECT("Timer", GT_TEXT("duration", "1s"))),
    GT_OBJECT("abilities",
              GT_OBJECT("Shot", GT_OBJECT("cost", GT_NUMBER("V1", 5)), GT_TEXT("cooldown", "1s"),
                        GT_LIST("steps", GT_OBJECT(NULL, GT_TEXT("apply", "Hit"))))));

typedef struct range {
    bench_battle *battle;
    gt_ability shot;
    gt_effect pay;
    gt_effect cooldown; /* or none, to use the ability */
    gt_attribute health, mana;
} range;

static void open_range(range *r, const bench_data *data, const char *cooldown) {
    bench_battle *battle = bench_battle_open(data, ENTITIES);
    *r = (range){battle, .pay = bench_battle_define(battle, &RULES),
                 .health = bench_battle_attribute(battle, "V0"),
                 .mana = bench_battle_attribute(battle, "V1")};
    r->shot = gt_ability_require(battle->library, "Shot", NULL);
    r->cooldown = cooldown ? gt_effect_require(battle->library, cooldown, NULL) : r->cooldown;
    for (gt_entity entity = 0; !cooldown && entity < ENTITIES; entity++) {
        bench_check(gt_world_give_ability(battle->world, entity, r->shot, 1));
    }
}

static void refill(void *state, uint64_t seed) {
    const range *r = state;
    (void)seed;
    gt_attribute_value values[] = {{r->health, 10000}, {r->mana, 10000}};
    for (gt_entity entity = 0; entity < ENTITIES; entity++) {
        bench_check(
            gt_world_set_attribute_bases(r->battle->world, entity, values, BENCH_COUNT_OF(values)));
    }
}

static void shoot(const range *r, gt_entity owner, gt_entity target) {
    gt_world *world = r->battle->world;
    if (r->cooldown.id == 0) {
        bench_check(gt_world_activate(
            world, owner, r->shot,
            &GT_DESC(gt_activate_desc, .targets = &target, .target_count = 1), NULL));
        return;
    }
    bench_battle_apply(r->battle, owner, r->pay);
    bench_battle_apply(r->battle, owner, r->cooldown);
    bench_check(gt_world_apply_effect(world, target, r->battle->hit, owner, NULL, NULL));
}

/* A prime step visits every entity, and not in the order of memory. */
static uint64_t run_rounds(void *state) {
    const range *r = state;
    bench_random random = {23};
    for (size_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < ENTITIES; i++) {
            shoot(r, i * 7919 % ENTITIES, bench_random_below(&random, ENTITIES));
        }
        bench_check(gt_world_advance(r->battle->world, COOLDOWN));
    }
    return 0;
}

static uint64_t digest_values(void *state) {
    const range *r = state;
    bench_sum sum = {0};
    for (gt_entity entity = 0; entity < ENTITIES; entity++) {
        bench_sum_add(&sum, (uint64_t)gt_world_attribute(r->battle->world, entity, r->health));
        bench_sum_add(&sum, (uint64_t)gt_world_attribute(r->battle->world, entity, r->mana));
    }
    return sum.weighted;
}

static void print_allocations(range *r) {
    refill(r, 0);
    size_t before = r->battle->memory.allocations;
    run_rounds(r);
    size_t count = r->battle->memory.allocations - before;
    char text[BENCH_LABEL_SIZE];
    bench_print_row(&(bench_row){"allocations in 20,000 uses of that ability", r->battle->label,
                                 .ours = bench_format_count(text, count), .must = "0", .goal = "0",
                                 .met = bench_verdict(count == 0, count == 0)});
}

void bench_ability(const bench_data *data) {
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    static const char *const cooldowns[] = {NULL, "Cooling", "Timer"};
    range ranges[BENCH_COUNT_OF(cooldowns)];
    for (size_t i = 0; i < BENCH_COUNT_OF(ranges); i++) {
        open_range(&ranges[i], data, cooldowns[i]);
    }
    bench_measure(&(bench_case){
        "an ability with a cost, a cooldown and one effect",
        ranges[0].battle->label,
        USES,
        {.run = run_rounds, .prepare = refill, .digest = digest_values, .state = &ranges[0]},
        {{"three effects by hand", run_rounds, refill, digest_values, &ranges[1], .must = 1.5,
          .goal = 1, .parts = 1},
         {"the same, with no tag for the cooldown", run_rounds, refill, digest_values, &ranges[2],
          .must = 1.5, .goal = 1, .parts = 1}}});
    print_allocations(&ranges[0]);
    for (size_t i = 0; i < BENCH_COUNT_OF(ranges); i++) {
        bench_battle_close(ranges[i].battle);
    }
}
