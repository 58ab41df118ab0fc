#include "io/tags/layout.h"

#include "base/map.h"
#include "io/glob.h"
#include "io/tags/descriptor.h"

#include <stdlib.h>

/* What an entry is to the project. Files come last. */
typedef enum part {
    PART_NONE,
    PART_ROOT,
    PART_CONFIG,
    PART_PLUGINS,   /* Plugins, or any folder on the way down to a plugin's Config */
    PART_ELSEWHERE, /* any other folder of an Unreal project, which may lead to a plugin too */
    PART_PLUGIN_CONFIG,
    PART_TAGS, /* a Config/Tags, or a folder below it */
    PART_MAIN_FILE,
    PART_ENGINE_FILE,
    PART_LIST_FILE,
    PART_LUMINA_FILE
} part;

typedef struct folder {
    const char *path;
    part part;
} folder;

typedef struct search {
    gti_load *load;
    const gti_fs *fs;
    gti_layout *layout;
    GTI_ARRAY(folder) folders; /* a queue, so a folder is met by its shortest path first */
    gti_paths names;           /* in the folder at hand */
    gti_map seen;              /* folders by identity, which is what ends a loop of links */
    gti_text buffer;
} search;

/* `has_descriptor` is whether the parent is the folder of a plugin or of an Unreal project. */
static part part_on_the_way(part parent, gti_span name, bool has_descriptor) {
    /* These can be huge. Outside a plugin, Content or Source may be a category of plugins. */
    if (gti_folder_is_generated(name) ||
        (has_descriptor && gti_span_among(name, "Content Source"))) {
        return PART_NONE;
    }
    if (gti_span_is(name, "Config")) {
        return parent == PART_PLUGINS || has_descriptor ? PART_PLUGIN_CONFIG : PART_NONE;
    }
    return parent == PART_PLUGINS ? PART_PLUGINS : PART_ELSEWHERE;
}

static part part_of(part parent, gti_span name, bool has_descriptor) {
    static const struct {
        const char *name;
        part parent;
        part part;
    } fixed[] = {{"Config", PART_ROOT, PART_CONFIG},
                 {"Plugins", PART_ROOT, PART_PLUGINS},
                 {"DefaultGameplayTags.ini", PART_CONFIG, PART_MAIN_FILE},
                 {"DefaultEngine.ini", PART_CONFIG, PART_ENGINE_FILE},
                 {"GameplayTags.json", PART_CONFIG, PART_LUMINA_FILE},
                 {"Tags", PART_CONFIG, PART_TAGS},
                 {"Tags", PART_PLUGIN_CONFIG, PART_TAGS}};
    if (name.text[0] == '.') { /* version control, and what editors and macOS leave behind */
        return PART_NONE;
    }
    if (parent == PART_TAGS) {
        return gti_path_has_extension(name, ".ini") ? PART_LIST_FILE : PART_TAGS;
    }
    if (parent == PART_PLUGINS || parent == PART_ELSEWHERE) {
        return part_on_the_way(parent, name, has_descriptor);
    }
    for (size_t i = 0; i < GTI_COUNT_OF(fixed); i++) {
        if (fixed[i].parent == parent && gti_span_is(name, fixed[i].name)) {
            return fixed[i].part;
        }
    }
    return parent == PART_ROOT && has_descriptor ? part_on_the_way(parent, name, true) : PART_NONE;
}

static void add_folder(search *in, const char *path, part kind, uint64_t identity) {
    gti_load *load = in->load;
    if (gti_map_get(&in->seen, identity) == 0) {
        folder next = {path, kind};
        gti_load_check(load, gti_map_put(load->allocator, &in->seen, identity, 1) &&
                                 GTI_PUSH(load->allocator, &in->folders, next));
    }
}

static void add_file(search *in, const char *path, part kind) {
    gti_load *load = in->load;
    gti_source source = {gti_load_copy(load, &load->project->text, gti_span_of(path)),
                         GTI_SOURCE_LIST, NULL};
    if (kind != PART_LIST_FILE) {
        source.role = kind == PART_MAIN_FILE ? GTI_SOURCE_MAIN : GTI_SOURCE_LUMINA;
        source.role = kind == PART_ENGINE_FILE ? GTI_SOURCE_ENGINE : source.role;
    }
    gti_load_check(load, GTI_PUSH(load->allocator, &in->layout->sources, source));
}

static void add_entry(search *in, const char *path, part kind) {
    bool is_source = kind >= PART_MAIN_FILE;
    /* These seldom hold tags, and a scan reports them if they cannot be read. */
    bool is_optional = kind == PART_ELSEWHERE || kind == PART_ENGINE_FILE;
    gti_file_info info;
    gt_error error;
    if (kind != PART_ROOT && gti_path_is_ignored(&in->load->project->config, path)) {
        return;
    }
    const char *full_path = gti_full_path(in->load, &in->buffer, path);
    if (in->fs->inspect(in->fs, full_path, &info, &error) != GT_OK) {
        gti_load_check(in->load, error.status != GT_ERROR_MEMORY);
        if (!is_optional) {
            gti_report_unreadable(in->load, is_source ? GT_SEVERITY_ERROR : GT_SEVERITY_WARNING,
                                  path, error.message);
        }
    } else if (info.kind == GTI_FILE_FOLDER && (!is_source || kind == PART_LIST_FILE)) {
        add_folder(in, path, is_source ? PART_TAGS : kind, info.identity);
    } else if (is_source && info.kind == GTI_FILE_REGULAR) {
        add_file(in, path, kind);
    } else if (is_source && !is_optional) {
        gti_report_unreadable(in->load, GT_SEVERITY_ERROR, path, "it is not a regular file");
    }
}

/* Returns whether the folder at hand is a plugin's. */
static bool is_descriptor(gti_span name) {
    return name.text[0] != '.' &&
           (gti_path_has_extension(name, ".uplugin") || gti_path_has_extension(name, ".uproject"));
}

/* Returns whether the folder at hand is a plugin's, or the root of an Unreal project. */
static bool read_descriptors(search *in, folder here) {
    gti_load *load = in->load;
    bool has_any = false;
    for (size_t i = 0; i < in->names.count && here.part != PART_TAGS; i++) {
        gti_span name = gti_span_of(in->names.items[i]);
        bool is_plugin = gti_path_has_extension(name, ".uplugin");
        if (!is_descriptor(name) || (!is_plugin && here.part != PART_ROOT)) {
            continue;
        }
        has_any = true;
        gti_read_descriptor(load, in->fs, here.path, name);
        gti_plugin plugin = {{name.text, name.length - strlen(".uplugin")}, here.path};
        gti_load_check(load, !is_plugin || GTI_PUSH(load->allocator, &in->layout->plugins, plugin));
    }
    return has_any;
}

static int compare_sources(const void *left, const void *right) {
    const gti_source *a = left;
    const gti_source *b = right;
    return a->role != b->role ? (int)a->role - (int)b->role : gti_path_compare(a->path, b->path);
}

static void search_folder(search *in, folder here) {
    gti_load *load = in->load;
    gt_error error;
    bool is_on_the_way = here.part == PART_PLUGINS || here.part == PART_ELSEWHERE;
    if (gti_folder_list(load, in->fs, here.path, is_on_the_way ? is_descriptor : NULL, &in->names,
                        &error) != GT_OK &&
        here.part != PART_ELSEWHERE) {
        if (here.part == PART_ROOT) {
            gti_load_fail(load, error.status, (gti_place){0, 0}, "cannot be read: %s",
                          error.message);
        }
        gti_report_unreadable(load,
                              here.part == PART_PLUGINS ? GT_SEVERITY_WARNING : GT_SEVERITY_ERROR,
                              here.path, error.message);
    }
    bool has_descriptor = read_descriptors(in, here);
    for (size_t i = 0; i < in->names.count && load->status == GT_OK; i++) {
        gti_span name = gti_span_of(in->names.items[i]);
        part kind = part_of(here.part, name, has_descriptor);
        if (kind != PART_NONE) {
            add_entry(in, gti_path_join(load, here.path, name), kind);
        }
    }
}

void gti_layout_sort(gti_layout *layout) {
    if (layout->sources.count > 1) {
        qsort(layout->sources.items, layout->sources.count, sizeof(gti_source), compare_sources);
    }
}

void gti_layout_free(const gt_allocator *allocator, gti_layout *layout) {
    GTI_ARRAY_FREE(allocator, &layout->sources);
    GTI_ARRAY_FREE(allocator, &layout->plugins);
}

void gti_layout_find(gti_load *load, const gti_fs *fs, gti_layout *layout) {
    search in = {
        .load = load, .fs = fs, .layout = layout, .buffer = gti_text_growing(load->allocator)};
    add_entry(&in, "", PART_ROOT);
    for (size_t i = 0; i < in.folders.count && load->status == GT_OK; i++) {
        search_folder(&in, in.folders.items[i]);
        const gti_unreal *unreal = &load->project->unreal;
        for (size_t outside = 0; i == 0 && outside < unreal->outside_folders.count; outside++) {
            add_entry(&in, unreal->outside_folders.items[outside], PART_ELSEWHERE);
        }
    }
    gti_layout_sort(layout);
    GTI_ARRAY_FREE(load->allocator, &in.folders);
    GTI_ARRAY_FREE(load->allocator, &in.names);
    gti_map_free(load->allocator, &in.seen);
    gti_text_free(&in.buffer);
}
