/* Which files a scan reads. */
#include "base/map.h"
#include "io/pattern.h"
#include "project/scan/godot/godot.h"

#include <stdlib.h>

typedef struct entry {
    const char *path;
    bool is_regular;
    bool is_built; /* it is in one of CMake's build folders */
    bool is_hidden_from_godot;
} entry;

typedef GTI_ARRAY(entry) entries;

typedef struct walk {
    gt_scan *scan;
    entries folders; /* a queue, so a folder is met by its shortest path first */
    entries listed;  /* in the folder at hand */
    entry here;
    gti_map seen;      /* a folder's path by its identity */
    gti_intern loaded; /* the project's tag files; the value is 1 if they hold other data too */
    gti_text buffer;
} walk;

static const char *full_path(walk *w, const char *path) {
    const char *full = gti_path_set(&w->buffer, w->scan->project->root, gti_span_of(path));
    w->scan->failed |= w->buffer.failed;
    return full;
}

static bool holds_effects(const gti_config *config, const char *path) {
    for (size_t i = 0; i < config->values.count; i++) {
        const gti_config_value *value = &config->values.items[i];
        if (value->key == GTI_KEY_EFFECTS && gti_glob_covers(value->text, path)) {
            return true;
        }
    }
    return false;
}

/* Whether a file of this name is to be read, and as what. */
static bool classify(const walk *w, entry e, gti_scan_file *file) {
    const gti_file_type *type = gti_file_type_of(e.path);
    *file = (gti_scan_file){e.path, type, .kind = type->kind};
    /* The game may still read data from such a folder, and be built from its code. */
    const char *dot = e.is_hidden_from_godot ? strrchr(e.path, '.') : NULL;
    if (gti_span_among(gti_span_of(dot), ".gd .tscn .tres .scn .res")) {
        return false;
    }
    if (type->kind == GTI_SCAN_CODE) {
        file->kind = e.is_built ? GTI_SCAN_BUILT_HEADER : GTI_SCAN_CODE;
        return !e.is_built || type->is_header;
    }
    if (type->kind == GTI_SCAN_EFFECTS && !holds_effects(&w->scan->project->config, e.path)) {
        file->kind = GTI_SCAN_TEXT;
    }
    const gti_entry *loaded = gti_intern_find(&w->loaded, gti_span_of(e.path));
    file->is_loaded = loaded != NULL;
    if (loaded && file->kind != GTI_SCAN_EFFECTS) {
        return gti_load_u32(&loaded->value) != 0 &&
               (type->kind == GTI_SCAN_INI || type->kind == GTI_SCAN_TABLE);
    }
    return type->kind != GTI_SCAN_NOTHING && !e.is_built && !gti_path_is_outside(e.path);
}

static void report_path(walk *w, const char *path, const char *cause) {
    gt_finding finding =
        gti_finding(GTI_CODE_UNREADABLE_SOURCE, GT_SEVERITY_WARNING, NULL, path, GTI_WHOLE_FILE);
    finding.cause = cause;
    gti_scan_report(w->scan, finding,
                    "cannot be read: %s; mend it, or list it under `ignore` in gametags.ini",
                    cause);
}

static void add_folder(walk *w, entry e, uint64_t identity) {
    gt_scan *scan = w->scan;
    const char *met = gti_map_get_pointer(&w->seen, identity);
    size_t length = met ? strlen(met) : 0;
    if (!met) {
        scan->failed |= !gti_map_put(scan->allocator, &w->seen, identity, (uintptr_t)e.path) ||
                        !GTI_PUSH(scan->allocator, &w->folders, e);
    } else if (!gti_path_is_outside(e.path) &&
               (length == 0 || (strncmp(met, e.path, length) == 0 && e.path[length] == '/'))) {
        report_path(w, e.path, "it is a link to a folder that it is in");
    }
}

static void add_entry(walk *w, entry e) {
    gt_scan *scan = w->scan;
    gti_scan_file file;
    bool is_wanted = classify(w, e, &file);
    gti_file_info info = {.kind = GTI_FILE_REGULAR};
    gt_error error;
    if (*e.path && gti_path_is_ignored(&scan->project->config, e.path)) {
        return;
    }
    if (!e.is_regular &&
        scan->fs->inspect(scan->fs, full_path(w, e.path), &info, &error) != GT_OK) {
        scan->failed |= error.status == GT_ERROR_MEMORY;
        file.obstacle = gti_arena_copy(scan->allocator, &scan->paths, gti_span_of(error.message));
        scan->failed |= !file.obstacle;
        /* It may as well be a folder. */
        is_wanted &= file.kind != GTI_SCAN_OTHER;
        if (!is_wanted && !e.is_built) {
            report_path(w, e.path, error.message);
        }
    } else if (info.kind == GTI_FILE_FOLDER) {
        add_folder(w, e, info.identity);
        return;
    } else if (info.kind == GTI_FILE_SPECIAL) {
        file.obstacle = "it is not a regular file";
        is_wanted &= file.kind != GTI_SCAN_OTHER;
    }
    if (is_wanted && (file.kind < GTI_SCAN_EFFECTS || !scan->options.declarations_only)) {
        scan->failed |= !GTI_PUSH(scan->allocator, &scan->files, file);
    }
}

/* Whether a path is in the `Content`, `Source` or `Script` of the project or of a plugin. */
static bool is_written_by_people(const gt_project *project, const char *path) {
    for (size_t i = 0; i < project->unreal.descriptors.count; i++) {
        const char *descriptor = project->unreal.descriptors.items[i];
        size_t length = (size_t)(gti_path_name(descriptor) - descriptor);
        if (strncmp(path, descriptor, length) == 0 &&
            gti_span_among(gti_first_name(path + length), "Content Source Script")) {
            return true;
        }
    }
    return false;
}

static bool is_our_addon(const char *path, gti_span name) {
    return gti_span_is(name, "gametags") &&
           (strcmp(gti_path_name(path), "addons") == 0 || strstr(path, "addons/gametags/"));
}

/* `Saved` and `Intermediate` are everyday words too, as in `Content/Levels/Intermediate`. */
bool gti_scan_skips(const gt_project *project, const char *path, gti_span name) {
    return name.text[0] == '.' || is_our_addon(path, name) ||
           (gti_folder_is_generated(name) &&
            !(gti_span_among(name, "Saved Intermediate") && is_written_by_people(project, path)));
}

static bool note_entry(const char *name, bool is_regular, void *visitor) {
    walk *w = visitor;
    gt_scan *scan = w->scan;
    w->here.is_built |= *w->here.path && strcmp(name, GTI_BUILD_FOLDER_MARK) == 0;
    w->here.is_hidden_from_godot |= strcmp(name, GTI_GODOT_IGNORE_MARK) == 0;
    if (!gti_scan_skips(scan->project, w->here.path, gti_span_of(name))) {
        gti_path_set(&w->buffer, w->here.path, gti_span_of(name));
        entry e = {gti_arena_copy(scan->allocator, &scan->paths, gti_text_span(&w->buffer)),
                   .is_regular = is_regular};
        scan->failed |= w->buffer.failed || !e.path || !GTI_PUSH(scan->allocator, &w->listed, e);
    }
    return !scan->failed;
}

/* Both kinds of item start with their path. */
static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* No two paths are equal, so any sort gives one order. This one is several times faster than
 * gti_sort, which would be a tenth of a large scan. */
static void sort_by_path(void *items, size_t count, size_t size) {
    if (count > 1) {
        qsort(items, count, size, compare_paths);
    }
}

static void list_folder(walk *w) {
    gt_scan *scan = w->scan;
    gt_error error;
    w->listed.count = 0;
    const char *path =
        gti_arena_copy(scan->allocator, &scan->paths, gti_span_of(full_path(w, w->here.path)));
    scan->failed |= !path;
    if (path && scan->fs->list(scan->fs, path, note_entry, w, &error) != GT_OK) {
        scan->failed |= error.status == GT_ERROR_MEMORY;
        report_path(w, w->here.path, error.message);
        scan->unread_folders++;
    }
    sort_by_path(w->listed.items, w->listed.count, sizeof(entry));
    for (size_t i = 0; i < w->listed.count && !scan->failed; i++) {
        w->listed.items[i].is_built = w->here.is_built;
        w->listed.items[i].is_hidden_from_godot = w->here.is_hidden_from_godot;
        add_entry(w, w->listed.items[i]);
    }
}

void gti_scan_list_files(gt_scan *scan) {
    walk w = {scan, .buffer = gti_text_growing(scan->allocator)};
    for (size_t i = 0; i < scan->project->files.count; i++) {
        const gti_project_file *file = &scan->project->files.items[i];
        gti_entry *loaded = gti_intern_add(scan->allocator, &w.loaded, gti_span_of(file->path));
        scan->failed |= !loaded;
        if (loaded) {
            gti_store_u32(&loaded->value, file->has_other_data);
        }
    }
    if (*scan->project->root) {
        add_entry(&w, (entry){.path = ""});
    }
    for (size_t i = 0; i < scan->project->unreal.outside_folders.count; i++) {
        gti_span folder = gti_span_of(scan->project->unreal.outside_folders.items[i]);
        entry e = {.path = gti_arena_copy(scan->allocator, &scan->paths, folder)};
        scan->failed |= !e.path;
        if (e.path) {
            add_entry(&w, e);
        }
    }
    for (size_t i = 0; i < w.folders.count && !scan->failed; i++) {
        w.here = w.folders.items[i];
        list_folder(&w);
    }
    sort_by_path(scan->files.items, scan->files.count, sizeof(gti_scan_file));
    for (size_t i = 0; i < scan->files.count; i++) {
        gti_scan_file *file = &scan->files.items[i];
        scan->failed |=
            file->kind < GTI_SCAN_EFFECTS && !GTI_PUSH(scan->allocator, &scan->sources, file);
    }
    GTI_ARRAY_FREE(scan->allocator, &w.folders);
    GTI_ARRAY_FREE(scan->allocator, &w.listed);
    gti_map_free(scan->allocator, &w.seen);
    gti_intern_free(scan->allocator, &w.loaded);
    gti_text_free(&w.buffer);
    scan->listing_findings = scan->findings;
    scan->findings = (gti_findings){0};
}

gti_scan_file *gti_scan_find_file(const gt_scan *scan, const char *path) {
    return scan->files.count > 0 ? bsearch((const void *)&path, scan->files.items,
                                           scan->files.count, sizeof(gti_scan_file), compare_paths)
                                 : NULL;
}
