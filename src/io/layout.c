#include "io/layout.h"

#include "base/map.h"

#include <stdlib.h>

/* What an entry is to the project. Files come last. */
typedef enum part {
    PART_NONE,
    PART_ROOT,
    PART_CONFIG,
    PART_PLUGINS, /* Plugins, or any folder on the way down to a plugin's Config */
    PART_PLUGIN_CONFIG,
    PART_TAGS, /* a Config/Tags, or a folder below it */
    PART_MAIN_FILE,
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
    gti_sources *sources;
    GTI_ARRAY(folder) folders;     /* a queue, so a folder is met by its shortest path first */
    GTI_ARRAY(const char *) names; /* in the folder at hand */
    bool in_plugin;                /* the folder at hand has a .uplugin file */
    gti_map seen;                  /* folders by identity, which is what ends a loop of links */
    gti_text buffer;
} search;

const char *gti_layout_full_path(gti_load *load, gti_text *buffer, const char *path) {
    buffer->length = 0;
    gti_text_add(buffer, load->project->root);
    gti_path_add(buffer, gti_span_of(path));
    return gti_load_check(load, !buffer->failed) ? gti_text_span(buffer).text : "";
}

static part part_in_plugins(gti_span name, bool in_plugin) {
    static const char *const generated[] = {"Binaries", "DerivedDataCache", "Intermediate",
                                            "Saved"};
    for (size_t i = 0; i < GTI_COUNT_OF(generated); i++) {
        if (gti_span_is(name, generated[i])) {
            return PART_NONE;
        }
    }
    /* These can be huge. Outside a plugin, such a name may be a category of plugins. */
    if (in_plugin && (gti_span_is(name, "Content") || gti_span_is(name, "Source"))) {
        return PART_NONE;
    }
    return gti_span_is(name, "Config") ? PART_PLUGIN_CONFIG : PART_PLUGINS;
}

static part part_of(part parent, gti_span name, bool in_plugin) {
    static const struct {
        const char *name;
        part parent;
        part part;
    } fixed[] = {{"Config", PART_ROOT, PART_CONFIG},
                 {"Plugins", PART_ROOT, PART_PLUGINS},
                 {"DefaultGameplayTags.ini", PART_CONFIG, PART_MAIN_FILE},
                 {"GameplayTags.json", PART_CONFIG, PART_LUMINA_FILE},
                 {"Tags", PART_CONFIG, PART_TAGS},
                 {"Tags", PART_PLUGIN_CONFIG, PART_TAGS}};
    if (name.text[0] == '.') { /* version control, and what editors and macOS leave behind */
        return PART_NONE;
    }
    if (parent == PART_TAGS) {
        return gti_path_has_extension(name, ".ini") ? PART_LIST_FILE : PART_TAGS;
    }
    if (parent == PART_PLUGINS) {
        return part_in_plugins(name, in_plugin);
    }
    for (size_t i = 0; i < GTI_COUNT_OF(fixed); i++) {
        if (fixed[i].parent == parent && gti_span_is(name, fixed[i].name)) {
            return fixed[i].part;
        }
    }
    return PART_NONE;
}

static void report_unreadable(search *in, const char *path, bool holds_tags, const char *cause) {
    gti_load *load = in->load;
    gti_load_enter(load, gti_load_copy(load, &load->project->paths, gti_span_of(path)));
    gti_load_report(load, holds_tags ? GT_SEVERITY_ERROR : GT_SEVERITY_WARNING,
                    GTI_CODE_UNREADABLE_SOURCE, (gti_place){0, 0}, NULL, "cannot be read: %s",
                    cause);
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
    gti_source source = {gti_load_copy(load, &load->project->paths, gti_span_of(path)),
                         GTI_SOURCE_LIST};
    if (kind != PART_LIST_FILE) {
        source.role = kind == PART_MAIN_FILE ? GTI_SOURCE_MAIN : GTI_SOURCE_LUMINA;
    }
    gti_load_check(load, GTI_PUSH(load->allocator, in->sources, source));
}

static void add_entry(search *in, const char *path, part kind) {
    bool is_source = kind >= PART_MAIN_FILE;
    gti_file_info info;
    gt_error error;
    const char *full_path = gti_layout_full_path(in->load, &in->buffer, path);
    if (in->fs->inspect(in->fs, full_path, &info, &error) != GT_OK) {
        gti_load_check(in->load, error.status != GT_ERROR_MEMORY);
        report_unreadable(in, path, is_source, error.message);
    } else if (info.kind == GTI_FILE_FOLDER && (!is_source || kind == PART_LIST_FILE)) {
        add_folder(in, path, is_source ? PART_TAGS : kind, info.identity);
    } else if (is_source && info.kind == GTI_FILE_REGULAR) {
        add_file(in, path, kind);
    } else if (is_source) {
        report_unreadable(in, path, true, "it is not a regular file");
    }
}

static bool note_name(const char *name, void *visitor) {
    search *in = visitor;
    gti_load *load = in->load;
    in->in_plugin |= gti_path_has_extension(gti_span_of(name), ".uplugin");
    const char *copy = gti_load_copy(load, &load->scratch, gti_span_of(name));
    return gti_load_check(load, GTI_PUSH(load->allocator, &in->names, copy));
}

static int compare_paths(const char *a, const char *b) {
    int order = gti_span_compare_folded(gti_span_of(a), gti_span_of(b));
    return order != 0 ? order : strcmp(a, b);
}

static int compare_names(const void *a, const void *b) {
    return compare_paths(*(const char *const *)a, *(const char *const *)b);
}

static int compare_sources(const void *left, const void *right) {
    const gti_source *a = left;
    const gti_source *b = right;
    return a->role != b->role ? (int)a->role - (int)b->role : compare_paths(a->path, b->path);
}

static void search_folder(search *in, folder here) {
    gti_load *load = in->load;
    gt_error error;
    in->names.count = 0;
    in->in_plugin = false;
    const char *full_path = gti_layout_full_path(load, &in->buffer, here.path);
    if (in->fs->list(in->fs, full_path, note_name, in, &error) != GT_OK) {
        gti_load_check(load, error.status != GT_ERROR_MEMORY);
        if (here.part == PART_ROOT) {
            gti_load_fail(load, error.status, (gti_place){0, 0}, "cannot be read: %s",
                          error.message);
        }
        report_unreadable(in, here.path, here.part != PART_PLUGINS, error.message);
    }
    if (in->names.count > 1) {
        qsort((void *)in->names.items, in->names.count, sizeof(const char *), compare_names);
    }
    for (size_t i = 0; i < in->names.count && load->status == GT_OK; i++) {
        gti_span name = gti_span_of(in->names.items[i]);
        part kind = part_of(here.part, name, in->in_plugin);
        if (kind == PART_NONE) {
            continue;
        }
        in->buffer.length = 0;
        gti_text_add(&in->buffer, here.path);
        gti_path_add(&in->buffer, name);
        if (gti_load_check(load, !in->buffer.failed)) {
            add_entry(in, gti_load_copy(load, &load->scratch, gti_text_span(&in->buffer)), kind);
        }
    }
}

void gti_layout_find_sources(gti_load *load, const gti_fs *fs, gti_sources *sources) {
    search in = {
        .load = load, .fs = fs, .sources = sources, .buffer = gti_text_growing(load->allocator)};
    add_entry(&in, "", PART_ROOT);
    for (size_t i = 0; i < in.folders.count && load->status == GT_OK; i++) {
        search_folder(&in, in.folders.items[i]);
    }
    if (sources->count > 1) {
        qsort(sources->items, sources->count, sizeof(gti_source), compare_sources);
    }
    GTI_ARRAY_FREE(load->allocator, &in.folders);
    GTI_ARRAY_FREE(load->allocator, &in.names);
    gti_map_free(load->allocator, &in.seen);
    gti_text_free(&in.buffer);
}
