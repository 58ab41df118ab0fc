#include "battle.h"

#include <stdio.h>
#include <stdlib.h>

#define ADDS(attribute, amount)                                                                    \
    GT_OBJECT(NULL, GT_TEXT("attribute", attribute), GT_NUMBER("magnitude", amount))
#define BUFF(name, first, second)                                                                  \
    GT_OBJECT(name, GT_TEXT("duration", "1000000s"),                                               \
              GT_LIST("modifiers", ADDS(first, 5), ADDS(second, 10)),                              \
              GT_OBJECT("components", GT_TEXT("target_tags", "Status.Buff." name)))
#define TICKER(name, period)                                                                       \
    GT_OBJECT(name, GT_TEXT("duration", "1000000s"), GT_TEXT("period", period),                    \
              GT_BOOL("execute_on_apply", false), GT_LIST("modifiers", ADDS("V0", -1)))

static const gt_value EFFECTS =
    GT_OBJECT("effects", GT_OBJECT("Hit", GT_LIST("modifiers", ADDS("V0", -1))),
              BUFF("Might", "V1", "V2"), BUFF("Haste", "V3", "V4"), BUFF("Ward", "V5", "V6"),
              TICKER("Burn", "1s"), TICKER("Rot", "1600ms"));

static void define_battle(bench_battle *battle) {
    static const gt_value settings[] = {GT_NUMBER("base", 1000000), GT_NUMBER("min", 0)};
    static const char *const granted[] = {"Status.Buff.Might", "Status.Buff.Haste",
                                          "Status.Buff.Ward"};
    char names[BENCH_ATTRIBUTES][16];
    gt_value attributes[BENCH_ATTRIBUTES];
    for (int i = 0; i < BENCH_ATTRIBUTES; i++) {
        snprintf(names[i], sizeof names[i], "V%d", i);
        attributes[i] = (gt_value){names[i], GT_VALUE_OBJECT, .items = settings, .count = 2};
    }
    for (size_t i = 0; i < BENCH_COUNT_OF(granted); i++) {
        gt_tag_request(battle->registry, granted[i], NULL);
    }
    const gt_value all = GT_OBJECT(
        NULL, {"attributes", GT_VALUE_OBJECT, .items = attributes, .count = BENCH_ATTRIBUTES},
        EFFECTS);
    gt_error error;
    battle->library = gt_effect_library_create(battle->registry, &error);
    if (!battle->library ||
        gt_effect_library_define(battle->library, &all, NULL, &error) != GT_OK) {
        bench_fail("cannot define effects", error.message);
    }
    gt_effect *handles[] = {&battle->hit,      &battle->buffs[0],   &battle->buffs[1],
                            &battle->buffs[2], &battle->tickers[0], &battle->tickers[1]};
    for (size_t i = 0; i < BENCH_COUNT_OF(handles); i++) {
        *handles[i] = gt_effect_require(battle->library, EFFECTS.items[i].key, NULL);
    }
}

bench_battle *bench_battle_open(const bench_data *data, size_t entity_count) {
    bench_battle *battle = bench_allocate(1, sizeof *battle);
    battle->data = data;
    battle->count = entity_count;
    battle->registry = bench_data_counted_registry(data, &battle->memory);
    define_battle(battle);
    battle->bytes_without_world = battle->memory.bytes;
    bench_population population = bench_population_draw(data, entity_count, BENCH_ENTITY_TAGS);
    battle->world = bench_population_world(&population, battle->registry);
    bench_population_label(&population, battle->label);
    bench_population_free(&population);
    bench_check(gt_world_enable_effects(battle->world, battle->library, NULL));
    return battle;
}

gt_effect bench_battle_define(const bench_battle *battle, const gt_value *definitions) {
    gt_error error;
    gt_define_desc desc =
        GT_DESC(gt_define_desc, .resolve = gt_resolve_by_request, .user = battle->registry);
    if (gt_effect_library_define(battle->library, definitions, &desc, &error) != GT_OK) {
        bench_fail("cannot define effects", error.message);
    }
    return gt_effect_require(battle->library, gt_value_get(definitions, "effects")->items[0].key,
                             NULL);
}

void bench_battle_close(bench_battle *battle) {
    gt_world_destroy(battle->world);
    gt_effect_library_destroy(battle->library);
    gt_registry_destroy(battle->registry);
    free(battle);
}

/* A prime step visits every entity, and not in the order of memory. */
void bench_battle_spread(const bench_battle *battle, gt_effect ticker, size_t each) {
    gt_time start = gt_world_time(battle->world);
    gt_time period = gt_effect_period(battle->library, ticker);
    for (size_t i = 0, total = battle->count * each; i < total; i++) {
        gt_time due = start + period * (gt_time)i / (gt_time)total;
        bench_check(gt_world_advance(battle->world, due - gt_world_time(battle->world)));
        bench_battle_apply(battle, (gt_entity)(i * 7919 % battle->count), ticker);
    }
}

void bench_battle_equip(const bench_battle *battle) {
    for (size_t i = 0; i < battle->count * BENCH_COUNT_OF(battle->buffs); i++) {
        bench_battle_apply(battle, (gt_entity)(i / BENCH_COUNT_OF(battle->buffs)),
                           battle->buffs[i % BENCH_COUNT_OF(battle->buffs)]);
    }
    bench_battle_spread(battle, battle->tickers[1], 1);
}
