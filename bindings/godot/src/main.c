/* The entry point that gametags.gdextension names. */
#include "driver.h"
#include "editor/editor.h"
#include "game/messages.h"
#include "help.h"
#include "net/session.h"
#include "script/methods.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static void start_game(void) {
    gd_scope scope = gd_begin();
    driver_start();
    gd_end(scope);
}

static void end_game(void) {
    gd_scope scope = gd_begin();
    singleton_drop_scripts();
    gd_end(scope);
}

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    gd_scope scope = gd_begin();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        const gd_value *engine = gd_singleton("Engine");
        game.is_editor = gd_is_true(gd_call(engine, "is_editor_hint"));
        gd_register(&entity_class);
        gd_register(&singleton_class);
        gd_register(&driver_class);
        gd_keep(&game.singleton, gd_instantiate(&singleton_class));
        gd_call(engine, "register_singleton", gd_name(singleton_class.name), &game.singleton);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        help_load();
        editor_open();
    }
    gd_end(scope);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    gd_scope scope = gd_begin();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        session_close();
        messages_close();
        nodes_close();
        game_close();
        gd_call(gd_singleton("Engine"), "unregister_singleton", gd_name(singleton_class.name));
        gd.object_destroy(gd_to_object(&game.singleton));
        gd_drop(&game.singleton);
        gd_unregister(&driver_class);
        gd_unregister(&singleton_class);
        gd_unregister(&entity_class);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        editor_close();
    }
    gd_end(scope);
}

EXPORTED GDExtensionBool gametags_start(GDExtensionInterfaceGetProcAddress find,
                                        GDExtensionClassLibraryPtr library,
                                        GDExtensionInitialization *initialization);

GDExtensionBool gametags_start(GDExtensionInterfaceGetProcAddress find,
                               GDExtensionClassLibraryPtr library,
                               GDExtensionInitialization *initialization) {
    if (!gd_connect(find, library)) {
        return false;
    }
    *initialization = (GDExtensionInitialization){
        .minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
        .initialize = initialize,
        .deinitialize = deinitialize,
    };
    gd.register_main_loop_callbacks(
        library,
        &(GDExtensionMainLoopCallbacks){.startup_func = start_game, .shutdown_func = end_game});
    return true;
}
