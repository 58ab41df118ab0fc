/* A damage formula of about 20 operations, against the same in Lua, compiled once. Both read their
 * values from the world, inside one hook. The numbers are exact in floats, so the answers agree. */
#include "battle.h"
#include "suites.h"

#ifdef BENCH_HAS_LUA
#include <lauxlib.h>
#include <lualib.h>
#endif

enum {
    ENTITIES = 200,
    ROUNDS = 100,
    INPUTS = 5
};

#define FORMULA                                                                                    \
    "max(0, (source.V0 * 2 + level * 3 + 4) * (target.V2 < 50 ? 1.5 : 1) * "                       \
    "(1 - min(target.V3, 96) / 128) - target.V4 / 4) + floor(source.V1 / 8)"

#define IN_LUA                                                                                     \
    "return function(level, s0, s1, t2, t3, t4)\n"                                                 \
    "  local hit = (s0 * 2 + level * 3 + 4) * (t2 < 50 and 1.5 or 1) *\n"                          \
    "    (1 - (t3 < 96 and t3 or 96) / 128) - t4 / 4\n"                                            \
    "  return (hit > 0 and hit or 0) + s1 // 8\n"                                                  \
    "end"

typedef struct trial {
    bench_battle *battle;
    gt_effect effect;
    gt_attribute inputs[INPUTS];
    float (*evaluate)(const struct trial *t, const gt_hook *hook);
    void *lua;
    bench_sum sum;
} trial;

static const void *read_formula(gt_setup *setup, const gt_value *settings, void *user) {
    (void)user;
    return gt_setup_formula(setup, settings);
}

static void evaluate_often(const gt_hook *hook) {
    trial *t = hook->user;
    for (size_t round = 0; round < ROUNDS; round++) {
        bench_sum_add(&t->sum, (uint64_t)(int64_t)(t->evaluate(t, hook) * 256));
    }
}

static uint64_t run_with(trial *t, float (*evaluate)(const trial *t, const gt_hook *hook)) {
    t->evaluate = evaluate;
    t->sum = (bench_sum){0};
    for (gt_entity entity = 0; entity < ENTITIES; entity++) {
        bench_check(gt_world_apply_effect(t->battle->world, entity, t->effect,
                                          (entity + 1) % ENTITIES, NULL, NULL));
    }
    return t->sum.weighted;
}

static float evaluate_ours(const trial *t, const gt_hook *hook) {
    (void)t;
    return gt_hook_magnitude(hook, hook->data);
}

static uint64_t run_ours(void *state) {
    return run_with(state, evaluate_ours);
}

#ifdef BENCH_HAS_LUA
static float evaluate_in_lua(const trial *t, const gt_hook *hook) {
    lua_State *lua = t->lua;
    lua_pushvalue(lua, 1);
    lua_pushnumber(lua, hook->level);
    for (size_t i = 0; i < INPUTS; i++) {
        lua_pushnumber(lua, gt_world_attribute(hook->world, i < 2 ? hook->source : hook->target,
                                               t->inputs[i]));
    }
    lua_call(lua, INPUTS + 1, 1);
    float result = (float)lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return result;
}

static uint64_t run_lua(void *state) {
    return run_with(state, evaluate_in_lua);
}
#endif

void bench_damage_formula(const bench_data *data) {
    static const char *const names[INPUTS] = {"V0", "V1", "V2", "V3", "V4"};
    if (data->kind != BENCH_DATA_SMALL) {
        return;
    }
    trial t = {.battle = bench_battle_open(data, ENTITIES)};
    bench_check(gt_effect_library_add_component(t.battle->library,
                                                &GT_DESC(gt_component_desc, .name = "often",
                                                         .setup = read_formula,
                                                         .applied = evaluate_often, .user = &t),
                                                NULL));
    const gt_value definitions = GT_OBJECT(
        NULL,
        GT_OBJECT("effects", GT_OBJECT("X", GT_OBJECT("components", GT_TEXT("often", FORMULA)))));
    t.effect = bench_battle_define(t.battle, &definitions);
    bench_random random = {16};
    for (size_t i = 0; i < INPUTS; i++) {
        t.inputs[i] = bench_battle_attribute(t.battle, names[i]);
        for (gt_entity entity = 0; entity < ENTITIES; entity++) {
            bench_check(gt_world_set_attribute_base(t.battle->world, entity, t.inputs[i],
                                                    (float)bench_random_below(&random, 120)));
        }
    }
    bench_case job = {"a damage formula",
                      t.battle->label,
                      (size_t)ENTITIES * ROUNDS,
                      {.run = run_ours, .state = &t},
                      {{"Lua 5.4", .state = &t, .must = 2, .goal = 4}}};
#ifdef BENCH_HAS_LUA
    t.lua = luaL_newstate();
    if (!t.lua || luaL_dostring(t.lua, IN_LUA)) {
        bench_fail("Lua failed", t.lua ? lua_tostring(t.lua, -1) : "no memory");
    }
    job.rivals[0].run = run_lua;
    bench_measure(&job);
    lua_close(t.lua);
#else
    bench_measure(&job);
#endif
    bench_battle_close(t.battle);
}
