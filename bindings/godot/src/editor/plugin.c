/* The editor's plug-in, whose one job is to start the one in editor/plugin.gd. */
#include "editor/editor.h"

#include "editor/project.h"
#include "editor/scripts.h"
#include "game/game.h"

static const gd_value *start(const gd_frame *in) {
    const gd_value *plugin = script_instantiate("editor/plugin.gd");
    if (gd_to_object(plugin)) {
        gd_call(gd_wrap(GD_TYPE(OBJECT), &in->self), "add_child", plugin);
    }
    return NULL;
}

static void notify(void *object, int32_t what, GDExtensionBool is_reversed) {
    (void)is_reversed;
    gd_scope scope = gd_begin();
    /* In a running editor, scripts know the add-on's classes only once all of it has loaded. */
    if (what == GD_NOTIFICATION_ENTER_TREE) {
        gd_call(gd_wrap(GD_TYPE(OBJECT), &object), "call_deferred", gd_name("_start"));
    }
    gd_end(scope);
}

static const gd_method methods[] = {{"_start()", .fn = start}, {0}};

static const gd_class plugin_class = {
    .name = "GameTagsPlugin",
    .parent = "EditorPlugin",
    .methods = (const gd_method *const[]){methods, NULL},
    .notify = notify,
};

void editor_open(void) {
    gd_register(&project_class);
    if (game.is_editor) {
        gd_register(&plugin_class);
        gd.editor_add_plugin(gd_native(gd_name(plugin_class.name)));
    }
}

void editor_close(void) {
    if (game.is_editor) {
        gd.editor_remove_plugin(gd_native(gd_name(plugin_class.name)));
        gd_unregister(&plugin_class);
    }
    gd_unregister(&project_class);
}
