#include "driver.h"

#include "editor/scripts.h"
#include "net/session.h"
#include "script/methods.h"

#define WATCH_INTERVAL 300 /* ms */

static bool watches_files;
static int64_t watched_at;

static void step(const gd_value *node) {
    game.now = gd_to_int(gd_call(gd_singleton("Time"), "get_ticks_msec"));
    if (watches_files && game.now - watched_at >= WATCH_INTERVAL) {
        watched_at = game.now;
        game_reload_if_changed();
    }
    session_read();
    nodes_catch_up();
    if (game.world && game.auto_advance &&
        !gd_is_true(gd_call(gd_call(node, "get_tree"), "is_paused"))) {
        game_advance(gd_to_float(gd_call(node, "get_physics_process_delta_time")));
    }
    session_write();
}

static void notify(void *object, int32_t what, GDExtensionBool is_reversed) {
    (void)is_reversed;
    gd_scope scope = gd_begin();
    if (what == GD_NOTIFICATION_PHYSICS_PROCESS) {
        step(gd_wrap(GD_TYPE(OBJECT), &object));
    } else if (what == GD_NOTIFICATION_PREDELETE) {
        session_close();
        singleton_drop_scripts();
    }
    gd_end(scope);
}

/* The game's side of the editor's debugger tab. */
static void start_agent(const gd_value *node) {
    if (gd_is_true(gd_call(gd_singleton("EngineDebugger"), "is_active"))) {
        const gd_value *agent = script_instantiate("debugger/agent.gd");
        if (gd_to_object(agent)) {
            gd_call(node, "add_child", agent);
        }
    }
}

void driver_start(void) {
    enum {
        PROCESS_MODE_ALWAYS = 3,
        INTERNAL_MODE_FRONT = 1
    };
    const gd_value *tree = gd_call(gd_singleton("Engine"), "get_main_loop");
    if (game.is_editor || !gd_to_object(tree) ||
        !gd_is_true(gd_call(tree, "is_class", gd_string("SceneTree")))) {
        return;
    }
    /* An exported game's files are in its pack, and cannot change. */
    watches_files = gd_is_true(gd_call(gd_singleton("OS"), "has_feature", gd_string("editor")));
    const gd_value *node = gd_instantiate(&driver_class);
    gd_call(node, "set_name", gd_name(driver_class.name));
    gd_call(node, "set_process_mode", gd_int(PROCESS_MODE_ALWAYS));
    /* It steps last, so that an input of this step goes out in it. */
    gd_call(node, "set_physics_process_priority", gd_int(INT32_MAX));
    gd_call(node, "set_physics_process", gd_bool(true));
    /* At the front, it is freed after the game's own nodes. */
    gd_call(gd_call(tree, "get_root"), "add_child", node, gd_bool(false),
            gd_int(INTERNAL_MODE_FRONT));
    session_open(node);
    start_agent(node);
}

const gd_class driver_class = {
    .name = "GameTagsDriver",
    .parent = "Node",
    .is_private = true,
    .methods = (const gd_method *const[]){packet_methods, NULL},
    .notify = notify,
};
