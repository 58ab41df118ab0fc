/* A hit with a critical roll, armour and lifesteal: as data, and as one hook in C. That either
 * applies the damage and the healing as effects, as the data does, or writes the bases itself, so
 * that no event tells what did it. A quarter of the attackers steal life. All three worlds end with
 * the same health. */
#include "battle.h"
#include "suites.h"

enum {
    ENTITIES = 1000,
    HITS = 20000
};

#define CHANGES(attribute, formula)                                                                \
    GT_LIST("modifiers",                                                                           \
            GT_OBJECT(NULL, GT_TEXT("attribute", attribute), GT_TEXT("magnitude", formula)))

/* V0 is health, V1 power, V2 the chance of a critical hit, and V3 armour. The rules are built in
 * parts, since clang-tidy's time grows exponentially with the nesting of an initialiser. */
static gt_effect define_as_data(bench_battle *battle) {
    gt_value lifesteal = GT_OBJECT("on_execute", GT_TEXT("apply", "Heal"), GT_TEXT("to", "source"),
                                   GT_TEXT("when", "has(source, Perk.Vampire)"),
                                   GT_OBJECT("with", GT_TEXT("Data.Heal", "dealt / 4")));
    gt_value components = GT_OBJECT("components", GT_OBJECT("additional_effects", lifesteal));
    gt_value dealt = GT_OBJECT("let", GT_TEXT("dealt", "amount * 100 / (100 + target.V3)"));
    gt_value damage = CHANGES("Damage", "source.V1 * (random() < source.V2 ? 2 : 1)");
    gt_value loss = CHANGES("V0", "-dealt");
    gt_value gain = CHANGES("V0", "caller(Data.Heal)");
    gt_value effects =
        GT_OBJECT("effects", GT_OBJECT("Strike", damage),
                  GT_OBJECT("TakeDamage", dealt, loss, components), GT_OBJECT("Heal", gain));
    gt_value attributes =
        GT_OBJECT("attributes", GT_OBJECT("Damage", GT_TEXT("handler", "TakeDamage")));
    gt_value rules = GT_OBJECT(NULL, attributes, effects);
    return bench_battle_define(battle, &rules);
}

static gt_effect define_as_hook(bench_battle *battle) {
    gt_value strike = GT_OBJECT("Strike", GT_OBJECT("components", GT_BOOL("strike", true)));
    gt_value modifier = GT_OBJECT(NULL, GT_TEXT("attribute", "V0"),
                                  GT_OBJECT("magnitude", GT_TEXT("set_by_caller", "Data.Heal")));
    gt_value change = GT_OBJECT("Change", GT_LIST("modifiers", modifier));
    gt_value rules = GT_OBJECT(NULL, GT_OBJECT("effects", strike, change));
    return bench_battle_define(battle, &rules);
}

typedef struct duel {
    bench_battle *battle;
    gt_effect strike;
    gt_attribute health, power, chance, armor;
    gt_tag vampire;
    gt_effect change; /* or none, to write bases */
    gt_tag amount;
} duel;

static void change_health(const duel *d, gt_entity entity, gt_entity source, float amount) {
    gt_world *world = d->battle->world;
    if (d->change.id == 0) {
        bench_check(gt_world_set_attribute_base(
            world, entity, d->health, gt_world_attribute_base(world, entity, d->health) + amount));
        return;
    }
    gt_caller_value value = {d->amount, amount};
    bench_check(gt_world_apply_effect(world, entity, d->change, source,
                                      &GT_DESC(gt_apply_desc, .values = &value, .value_count = 1),
                                      NULL));
}

static void strike_in_c(const gt_hook *hook) {
    const duel *d = hook->user;
    bool is_critical =
        gt_world_random(hook->world) < gt_world_attribute(hook->world, hook->source, d->chance);
    float amount =
        gt_world_attribute(hook->world, hook->source, d->power) * (is_critical ? 2.0F : 1.0F);
    float dealt = amount * 100 / (100 + gt_world_attribute(hook->world, hook->target, d->armor));
    change_health(d, hook->target, hook->source, -dealt);
    if (gt_world_has(hook->world, hook->source, d->vampire)) {
        change_health(d, hook->source, hook->source, dealt / 4);
    }
}

static void open_duel(duel *d, const bench_data *data, gt_effect (*define)(bench_battle *)) {
    bench_battle *battle = bench_battle_open(data, ENTITIES);
    *d = (duel){battle,
                .health = bench_battle_attribute(battle, "V0"),
                .power = bench_battle_attribute(battle, "V1"),
                .chance = bench_battle_attribute(battle, "V2"),
                .armor = bench_battle_attribute(battle, "V3"),
                .vampire = gt_tag_request(battle->registry, "Perk.Vampire", NULL),
                .amount = gt_tag_request(battle->registry, "Data.Heal", NULL)};
    bench_check(gt_effect_library_add_component(
        battle->library,
        &GT_DESC(gt_component_desc, .name = "strike", .executed = strike_in_c, .user = d), NULL));
    d->strike = define(battle);
    for (gt_entity entity = 0; entity < ENTITIES; entity++) {
        gt_attribute_value values[] = {{d->power, (float)(5 + entity % 20)},
                                       {d->chance, 0.2F},
                                       {d->armor, (float)(entity % 90)}};
        bench_check(
            gt_world_set_attribute_bases(battle->world, entity, values, BENCH_COUNT_OF(values)));
        bench_check(entity % 4 == 0 ? gt_world_add(battle->world, entity, d->vampire) : GT_OK);
    }
}

static void heal_all(void *state, uint64_t seed) {
    const duel *d = state;
    gt_world_seed(d->battle->world, seed);
    for (gt_entity entity = 0; entity < ENTITIES; entity++) {
        bench_check(gt_world_set_attribute_base(d->battle->world, entity, d->health, 100000));
    }
}

static uint64_t run_strikes(void *state) {
    const duel *d = state;
    bench_random random = {17};
    for (size_t i = 0; i < HITS; i++) {
        gt_entity target = bench_random_below(&random, ENTITIES);
        bench_check(gt_world_apply_effect(d->battle->world, target, d->strike,
                                          bench_random_below(&random, ENTITIES), NULL, NULL));
    }
    return 0;
}

static uint64_t digest_health(void *state) {
    const duel *d = state;
    bench_sum sum = {0};
    for (gt_entity entity = 0; entity < ENTITIES; entity++) {
        bench_sum_add(&sum,
                      (uint64_t)(gt_world_attribute(d->battle->world, entity, d->health) * 128));
    }
    return sum.weighted;
}

void bench_handler(const bench_data *data) {
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    duel duels[3];
    for (size_t i = 0; i < BENCH_COUNT_OF(duels); i++) {
        open_duel(&duels[i], data, i == 0 ? define_as_data : define_as_hook);
    }
    duels[1].change = gt_effect_require(duels[1].battle->library, "Change", NULL);
    bench_measure(&(bench_case){
        "a hit through a handler",
        duels[0].battle->label,
        HITS,
        {.run = run_strikes, .prepare = heal_all, .digest = digest_health, .state = &duels[0]},
        {{"a C hook that applies effects", run_strikes, heal_all, digest_health, &duels[1],
          .must = 1.5, .goal = 1, .parts = 1},
         {"a C hook that writes bases", run_strikes, heal_all, digest_health, &duels[2],
          .must = 1.5, .goal = 1, .parts = 1}}});
    for (size_t i = 0; i < BENCH_COUNT_OF(duels); i++) {
        bench_battle_close(duels[i].battle);
    }
}
