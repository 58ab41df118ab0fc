/* Finding the project that a folder is in. */
#include "io/system/fs.h"

#include <gametags/project.h>

typedef struct probe {
    const gti_fs *fs;
    const char *folder;
    bool is_project;
    bool is_certain; /* it has a file that no plugin has */
    bool is_plugin;
} probe;

static bool visit_config(const char *name, bool is_regular, void *visitor) {
    (void)is_regular;
    probe *in = visitor;
    gti_span entry = gti_span_of(name);
    in->is_project |= gti_span_is(entry, "DefaultGameplayTags.ini") ||
                      gti_span_is(entry, "GameplayTags.json") || gti_span_is(entry, "Tags");
    return !in->is_project;
}

static bool visit_root(const char *name, bool is_regular, void *visitor) {
    (void)is_regular;
    probe *in = visitor;
    gti_span entry = gti_span_of(name);
    if (gti_span_is(entry, "gametags.ini") || gti_path_has_extension(entry, ".uproject")) {
        in->is_project = true;
        in->is_certain = true;
    } else if (gti_path_has_extension(entry, ".uplugin")) {
        in->is_project = true;
        in->is_plugin = true;
    } else if (gti_span_is(entry, "Config")) {
        char path[GTI_MAX_PATH];
        gti_text text = gti_text_over(path, sizeof path);
        gti_path_set(&text, in->folder, entry);
        if (text.length < sizeof path) {
            in->fs->list(in->fs, path, visit_config, in, NULL);
        }
    }
    return !in->is_certain;
}

/* The length of the start of an absolute path that names its project, or 0. A plugin has a
 * Config/Tags of its own, so a project that holds it, or whose Plugins folder does, is preferred.
 */
static size_t project_length(const gti_fs *fs, const char *path) {
    char folder[GTI_MAX_PATH];
    size_t length = strlen(path);
    memcpy(folder, path, length + 1);
    size_t found = 0;
    bool above_plugins = false;
    bool in_plugin = false;
    for (;;) {
        probe in = {.fs = fs, .folder = folder};
        bool may_be_next = found == 0 || above_plugins;
        if (may_be_next || in_plugin) {
            fs->list(fs, folder, visit_root, &in, NULL);
        }
        found = in.is_certain || (in.is_project && may_be_next) ? length : found;
        in_plugin |= in.is_plugin;
        char *slash = strrchr(folder, '/');
        if (in.is_certain || !slash || slash[1] == '\0') {
            return found;
        }
        above_plugins = gti_span_is(gti_span_of(slash + 1), "Plugins");
        /* The root keeps its slash: `/`, or `C:/`. */
        length = (size_t)(slash - folder) + (slash == strchr(folder, '/'));
        folder[length] = '\0';
    }
}

size_t gt_project_locate(const char *folder, char *out, size_t capacity) {
    const gti_fs *fs = gti_fs_native();
    gti_text text = gti_text_over(out, capacity);
    char path[GTI_MAX_PATH];
    if (fs->resolve(fs, gti_span_of(folder).text, path)) {
        gti_text_add_span(&text, (gti_span){path, project_length(fs, path)});
    }
    return gti_text_finish(&text);
}
