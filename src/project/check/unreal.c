/* What a check knows of Unreal: the tags of its own plugins, and which code a game ships with. */
#include "io/pattern.h"
#include "project/check/state.h"
#include "project/tag_names.h"

/* A root with no plugin is in every project. */
static const struct {
    const char *plugin;
    const char *root;
    const char *tags; /* some that are known to be below it */
} engine_roots[] = {{"CommonUI", "Input", "Input.Gamepad Input.MouseAndKeyboard Input.Touch"},
                    {"CommonUI", "Platform.Trait", "Platform.Trait.PlayInEditor"},
                    {"CommonUI", "UI.Action", ""},
                    {NULL, "EnhancedInput", ""},
                    {NULL, "InputUserSettings", ""}};

static bool needs_plugin(const gti_unreal *unreal, gti_span name) {
    for (size_t i = 0; i < unreal->plugins.count; i++) {
        if (gti_span_is(name, unreal->plugins.items[i])) {
            return true;
        }
    }
    return false;
}

static bool holds_plugin(const gti_unreal *unreal, gti_span name) {
    for (size_t i = 0; i < unreal->descriptors.count; i++) {
        if (gti_span_equals_folded(
                gti_name_parent(gti_span_of(gti_path_name(unreal->descriptors.items[i]))), name)) {
            return true;
        }
    }
    return false;
}

gti_engine_claim gti_check_engine_claim(const gti_checker *c, const char *name) {
    const gti_unreal *unreal = c->options.project ? &c->options.project->unreal : NULL;
    if (!unreal || unreal->descriptors.count == 0) {
        return GTI_NOT_THE_ENGINES;
    }
    gti_span tag = gti_span_of(name);
    for (size_t i = 0; i < GTI_COUNT_OF(engine_roots); i++) {
        gti_span root = gti_span_of(engine_roots[i].root);
        bool is_at_or_above = gti_name_is_under(root, tag);
        if ((is_at_or_above || gti_name_is_under(tag, root)) &&
            (!engine_roots[i].plugin || unreal->is_incomplete ||
             needs_plugin(unreal, gti_span_of(engine_roots[i].plugin)))) {
            return is_at_or_above || gti_span_among(tag, engine_roots[i].tags)
                       ? GTI_THE_ENGINES
                       : GTI_UNDER_AN_ENGINE_ROOT;
        }
    }
    gti_span root = gti_name_root(tag);
    return needs_plugin(unreal, root) && !holds_plugin(unreal, root) ? GTI_NAMED_LIKE_A_PLUGIN
                                                                     : GTI_NOT_THE_ENGINES;
}

/* How many folders below `Source` the module's own is in this path, from 1, or 0 if it is not. */
static size_t depth_in(const gti_module *module, const char *file) {
    size_t length = strlen(module->folder);
    if (strncmp(file, module->folder, length) != 0 || (length > 0 && file[length] != '/')) {
        return 0;
    }
    gti_span name = gti_first_name(file + length);
    if (!gti_span_is(name, "Source")) {
        return 0;
    }
    for (size_t depth = 1; (name = gti_name_after(name)).length > 0; depth++) {
        if (gti_span_is(name, module->name)) {
            return depth;
        }
    }
    return 0;
}

const gti_module *gti_check_module_of(const gti_checker *c, const char *file) {
    const gti_unreal *unreal = c->options.project ? &c->options.project->unreal : NULL;
    const gti_module *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; unreal && file && i < unreal->modules.count; i++) {
        size_t depth = depth_in(&unreal->modules.items[i], file);
        if (depth > 0 && depth < least) {
            best = &unreal->modules.items[i];
            least = depth;
        }
    }
    return best;
}
