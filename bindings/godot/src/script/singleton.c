/* GameTags: the world as a whole. */
#include "game/messages.h"
#include "game/saves.h"
#include "net/session.h"
#include "script/methods.h"

#include <string.h>

static const gd_value *nodes_in_tree(gt_entity *entities, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        entities[found] = entities[i];
        found += entities[i] < slots.count && slots.in_tree[entities[i]].words[0] != 0;
    }
    const gd_value *nodes = gd_array_of(GD_TYPE(OBJECT), entity_class.name, found);
    if (found == 1) {
        gd_set(nodes, gd_int(0), object_of(entities[0]));
    } else if (found > 1) {
        /* The items lie in a row, and are null so far. */
        char *item = gd.array_operator_index(gd_native(nodes), 0);
        size_t size = (size_t)((char *)gd.array_operator_index(gd_native(nodes), 1) - item);
        for (size_t i = 0; i < found; i++, item += size) {
            const gd_value *object = &slots.in_tree[entities[i]];
            memcpy(item, object, GD_OBJECT_SIZE);
        }
    }
    return nodes;
}

static const gd_value *select_nodes(const gd_frame *in) {
    const gt_query *query = query_of(in->at[0].value);
    size_t count = query ? gt_world_select_count(game.world, query) : 0;
    gt_entity *entities = gd_scratch(count * sizeof *entities);
    if (count > 0) {
        gt_world_select(game.world, query, entities, count);
    }
    return nodes_in_tree(entities, count);
}

static const gd_value *get_entities(const gd_frame *in) {
    (void)in;
    size_t count = gt_world_entities(game_open(), NULL, 0);
    gt_entity *entities = gd_scratch(count * sizeof *entities);
    return nodes_in_tree(entities, gt_world_entities(game.world, entities, count));
}

static const gd_value *find_entity(const gd_frame *in) {
    const entity_node *node = node_find(in->at[0].value);
    return node ? &node->object : gd_null();
}

static const gd_value *advance(const gd_frame *in) {
    game_advance(in->at[0].number);
    return NULL;
}

static const gd_value *get_time(const gd_frame *in) {
    (void)in;
    return seconds_from_time(gt_world_time(game_open()));
}

static const gd_value *set_seed(const gd_frame *in) {
    if (game_is_writable()) {
        gt_world_seed(game_open(), (uint64_t)in->at[0].integer);
    }
    return NULL;
}

static const gd_value *random_number(const gd_frame *in) {
    (void)in;
    return game_is_writable() ? gd_float(gt_world_random(game_open())) : NULL;
}

static const gd_value *free_spec(const gd_frame *in) {
    if (game_is_writable()) {
        gt_world_destroy_spec(game_open(), (gt_spec){(uint64_t)in->at[0].integer});
    }
    return NULL;
}

static const gd_value *set_auto_advance(const gd_frame *in) {
    game.auto_advance = in->at[0].truth;
    return NULL;
}

static const gd_value *get_auto_advance(const gd_frame *in) {
    (void)in;
    return gd_bool(game.auto_advance);
}

void singleton_drop_scripts(void) {
    const gd_value *signals = gd_call(&game.singleton, "get_signal_list");
    for (size_t i = 0, count = gd_size(signals); i < count; i++) {
        const gd_value *name = gd_get(gd_at(signals, i), gd_string("name"));
        const gd_value *connections = gd_call(&game.singleton, "get_signal_connection_list", name);
        for (size_t left = gd_size(connections); left > 0; left--) {
            gd_call(&game.singleton, "disconnect", name,
                    gd_get(gd_at(connections, left - 1), gd_string("callable")));
        }
    }
    gd_call(&game.singleton, "set_input_check", gd_new(GD_TYPE(CALLABLE)));
    messages_close();
}

static const gd_method world_methods[] = {
    {"select(query: String) -> Array[GameplayEntity]", .fn = select_nodes},
    {"get_entities() -> Array[GameplayEntity]", .fn = get_entities},
    {"find_entity(node: Variant) -> GameplayEntity", .fn = find_entity},
    {"advance(seconds: float)", .fn = advance},
    {"get_time() -> float", .fn = get_time},
    {"set_seed(seed: int)", .fn = set_seed},
    {"random() -> float", .fn = random_number},
    {"free_spec(spec: int)", .fn = free_spec},
    {"set_auto_advance(enabled: bool)", .fn = set_auto_advance},
    {"get_auto_advance() -> bool", .fn = get_auto_advance},
    {0},
};

static const gd_property properties[] = {
    {"auto_advance: bool", "set_auto_advance", "get_auto_advance", "", false},
    {"input_check: Callable", "set_input_check", "get_input_check", "", false},
    {"simulated_lag: float", "set_simulated_lag", "get_simulated_lag", "", false},
    {"simulated_loss: float", "set_simulated_loss", "get_simulated_loss", "", false},
    {0},
};

static const char *const signals[] = {
    "cue_played(entity: GameplayEntity, cue: StringName, info: Dictionary)",
    "cue_started(entity: GameplayEntity, cue: StringName, info: Dictionary)",
    "cue_ended(entity: GameplayEntity, cue: StringName, info: Dictionary)",
    "loaded()",
    "reloaded()",
    NULL,
};

const gd_class singleton_class = {
    .name = "GameTags",
    .parent = "Object",
    .is_private = true,
    .methods = (const gd_method *const[]){world_methods, definition_methods, bus_methods,
                                          save_methods, input_check_methods, lag_methods, NULL},
    .properties = properties,
    .signals = signals,
};
