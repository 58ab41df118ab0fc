#include "editor/scripts.h"

/* The folder may have been moved, so it is found by its gametags.gdextension. */
static const gd_value *addon_folder(void) {
    const gd_value *paths = gd_call(gd_singleton("GDExtensionManager"), "get_loaded_extensions");
    for (size_t i = 0, count = gd_size(paths); i < count; i++) {
        const gd_value *path = gd_at(paths, i);
        if (gd_is_true(gd_call(path, "ends_with", gd_string("/gametags.gdextension")))) {
            return gd_call(path, "get_base_dir");
        }
    }
    return gd_string("res://addons/gametags");
}

const gd_value *script_instantiate(const char *file) {
    const gd_value *loader = gd_singleton("ResourceLoader");
    const gd_value *path = gd_call(addon_folder(), "path_join", gd_string(file));
    const gd_value *script =
        gd_is_true(gd_call(loader, "exists", path)) ? gd_call(loader, "load", path) : gd_null();
    return gd_to_object(script) ? gd_call(script, "new") : gd_null();
}
