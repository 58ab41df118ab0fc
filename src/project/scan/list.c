/* Which files a scan reads. */
#include "base/map.h"
#include "io/pattern.h"
#include "project/scan/state.h"

#include <stdlib.h>

typedef struct entry {
    const char *path;
    bool is_regular;
    bool is_built; /* it is in one of CMake's build folders */
} entry;

typedef GTI_ARRAY(entry) entries;

typedef struct walk {
    gt_scan *scan;
    entries folders; /* a queue, so a folder is met by its shortest path first */
    entries listed;  /* in the folder at hand */
    entry here;
    gti_map seen;      /* a folder's path by its identity */
    gti_intern loaded; /* the project's tag files, since a table's names are no uses */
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

typedef struct file_type {
    const char *extension;
    gti_scan_kind kind;
    gti_language language;
    bool is_header;
} file_type;

/* The commonest come first. */
static const file_type file_types[] = {
    {".uasset", .kind = GTI_SCAN_ASSET},
    {".cpp", .kind = GTI_SCAN_CODE},
    {".h", GTI_SCAN_CODE, .is_header = true},
    {".umap", .kind = GTI_SCAN_ASSET},
    {".cs", GTI_SCAN_CODE, .language = GTI_LANGUAGE_CSHARP},
    {".as", GTI_SCAN_CODE, .language = GTI_LANGUAGE_ANGELSCRIPT},
    {".json", .kind = GTI_SCAN_EFFECTS},
    {".jsonc", .kind = GTI_SCAN_EFFECTS},
    {".hpp", GTI_SCAN_CODE, .is_header = true},
    {".hh", GTI_SCAN_CODE, .is_header = true},
    {".hxx", GTI_SCAN_CODE, .is_header = true},
    {".c", .kind = GTI_SCAN_CODE},
    {".cc", .kind = GTI_SCAN_CODE},
    {".cxx", .kind = GTI_SCAN_CODE},
    {".c++", .kind = GTI_SCAN_CODE},
    {".inl", .kind = GTI_SCAN_CODE},
    {".ipp", .kind = GTI_SCAN_CODE},
    {".inc", .kind = GTI_SCAN_CODE},
    {".ixx", .kind = GTI_SCAN_CODE},
    {".cppm", .kind = GTI_SCAN_CODE},
    {".m", .kind = GTI_SCAN_CODE},
    {".mm", .kind = GTI_SCAN_CODE},
    {".ini", .kind = GTI_SCAN_TEXT},
    {".csv", .kind = GTI_SCAN_TEXT},
    {".sim", .kind = GTI_SCAN_TEXT},
    {".lua", .kind = GTI_SCAN_TEXT},
    {".gd", .kind = GTI_SCAN_TEXT},
    {".tres", .kind = GTI_SCAN_TEXT},
    {".tscn", .kind = GTI_SCAN_TEXT},
    {".yaml", .kind = GTI_SCAN_TEXT},
    {".yml", .kind = GTI_SCAN_TEXT},
    {".toml", .kind = GTI_SCAN_TEXT},
    {".xml", .kind = GTI_SCAN_TEXT},
};

/* Whether a file of this name is to be read, and as what. */
static bool classify(const walk *w, entry e, gti_scan_file *file) {
    gti_span path = gti_span_of(e.path);
    *file = (gti_scan_file){.path = e.path};
    for (const file_type *type = file_types; type < file_types + GTI_COUNT_OF(file_types); type++) {
        if (gti_path_has_extension(path, type->extension)) {
            file->kind = e.is_built ? GTI_SCAN_BUILT_HEADER : type->kind;
            file->language = type->language;
            if (file->kind == GTI_SCAN_EFFECTS &&
                !holds_effects(&w->scan->project->config, e.path)) {
                file->kind = GTI_SCAN_TEXT;
            }
            return file->kind >= GTI_SCAN_TEXT ? !gti_intern_find(&w->loaded, path)
                                               : !e.is_built || type->is_header;
        }
    }
    return false;
}

static void report_path(walk *w, const char *path, const char *cause) {
    gti_scan_report(w->scan,
                    (gt_finding){GTI_CODE_UNREADABLE_SOURCE, GT_SEVERITY_WARNING, .file = path},
                    "cannot be read: %s", cause);
}

static void add_folder(walk *w, entry e, uint64_t identity) {
    gt_scan *scan = w->scan;
    const char *met = gti_map_get_pointer(&w->seen, identity);
    size_t length = met ? strlen(met) : 0;
    if (!met) {
        scan->failed |= !gti_map_put(scan->allocator, &w->seen, identity, (uintptr_t)e.path) ||
                        !GTI_PUSH(scan->allocator, &w->folders, e);
    } else if (length == 0 || (strncmp(met, e.path, length) == 0 && e.path[length] == '/')) {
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
        file.failure = gti_arena_copy(scan->allocator, &scan->text, gti_span_of(error.message));
        scan->failed |= !file.failure;
        if (!is_wanted && !e.is_built) {
            report_path(w, e.path, error.message);
        }
    } else if (info.kind == GTI_FILE_FOLDER) {
        add_folder(w, e, info.identity);
        return;
    } else if (info.kind == GTI_FILE_SPECIAL) {
        file.failure = "it is not a regular file";
    }
    if (is_wanted && (file.kind < GTI_SCAN_EFFECTS || !scan->options.declarations_only)) {
        scan->failed |= !GTI_PUSH(scan->allocator, &scan->files, file);
    }
}

static bool note_entry(const char *name, bool is_regular, void *visitor) {
    walk *w = visitor;
    gt_scan *scan = w->scan;
    w->here.is_built |= *w->here.path && strcmp(name, "CMakeCache.txt") == 0;
    if (name[0] != '.' && !gti_folder_is_generated(gti_span_of(name))) {
        gti_path_set(&w->buffer, w->here.path, gti_span_of(name));
        entry e = {gti_arena_copy(scan->allocator, &scan->text, gti_text_span(&w->buffer)),
                   is_regular, false};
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
        gti_arena_copy(scan->allocator, &scan->text, gti_span_of(full_path(w, w->here.path)));
    scan->failed |= !path;
    if (path && scan->fs->list(scan->fs, path, note_entry, w, &error) != GT_OK) {
        scan->failed |= error.status == GT_ERROR_MEMORY;
        report_path(w, w->here.path, error.message);
        scan->unread_sources++;
    }
    sort_by_path(w->listed.items, w->listed.count, sizeof(entry));
    for (size_t i = 0; i < w->listed.count && !scan->failed; i++) {
        w->listed.items[i].is_built = w->here.is_built;
        add_entry(w, w->listed.items[i]);
    }
}

void gti_scan_list_files(gt_scan *scan) {
    walk w = {scan, .buffer = gti_text_growing(scan->allocator)};
    for (size_t i = 0; i < scan->project->files.count; i++) {
        scan->failed |=
            !gti_intern_add(scan->allocator, &w.loaded, gti_span_of(scan->project->files.items[i]));
    }
    if (*scan->project->root) {
        add_entry(&w, (entry){"", false, false});
    }
    for (size_t i = 0; i < w.folders.count && !scan->failed; i++) {
        w.here = w.folders.items[i];
        list_folder(&w);
    }
    sort_by_path(scan->files.items, scan->files.count, sizeof(gti_scan_file));
    GTI_ARRAY_FREE(scan->allocator, &w.folders);
    GTI_ARRAY_FREE(scan->allocator, &w.listed);
    gti_map_free(scan->allocator, &w.seen);
    gti_intern_free(scan->allocator, &w.loaded);
    gti_text_free(&w.buffer);
}

void gti_scan_select(gt_scan *scan, gti_scan_kind kind, gti_scan_selection *files) {
    for (size_t i = 0; i < scan->files.count && !scan->failed; i++) {
        gti_scan_file *file = &scan->files.items[i];
        if (file->kind == kind && !file->failure) {
            scan->failed |= !GTI_PUSH(scan->allocator, files, file);
        }
    }
}
