/* Loading an effect file. All that it says is checked by gt_effect_library_define(). */
#include "io/effects/effect_file.h"

#include "base/error.h"
#include "io/effects/curve_table.h"
#include "io/system/fs_host.h"

#include <gametags/effect_file.h>

#define TOO_LARGE "the file is larger than the limit of 64 MiB"

static const gti_place whole_file = {0, 0};

static gt_status read_whole_file(const gti_fs *fs, const char *path, gti_text *bytes,
                                 gt_error *cause) {
    gt_status status = fs->read(fs, path, GT_MAX_FILE_SIZE, bytes, cause);
    if (status == GT_ERROR_LIMIT) {
        gti_error_set(cause, status, TOO_LARGE);
    }
    return status;
}

/* A path that a file gives must not lead to a pipe, which would block the load. */
static gt_status read_table_file(const gti_fs *fs, const char *path, gti_text *bytes,
                                 gt_error *cause) {
    gti_file_info info;
    gt_status status = fs->inspect(fs, path, &info, cause);
    if (status == GT_OK && info.kind != GTI_FILE_REGULAR) {
        return gti_fail(cause, GT_ERROR_FILE, "it is %s",
                        info.kind == GTI_FILE_FOLDER ? "a folder" : "a pipe or a device");
    }
    return status == GT_OK ? read_whole_file(fs, path, bytes, cause) : status;
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* Where a path that the current file gives leads. It lasts for the load. */
static const char *path_beside(gti_load *load, const char *given) {
    bool is_absolute = is_slash(given[0]) || (given[0] && given[1] == ':' && is_slash(given[2]));
    gti_span folder = {load->file, is_absolute ? 0 : strlen(load->file)};
    while (folder.length > 0 && !is_slash(folder.text[folder.length - 1])) {
        folder.length--;
    }
    gti_text text = gti_text_growing(load->allocator);
    gti_text_add_span(&text, folder);
    for (const char *c = given; *c; c++) {
        gti_text_add_span(&text, (gti_span){is_slash(*c) ? "/" : c, 1});
    }
    const char *path = gti_load_check(load, !text.failed)
                           ? gti_load_copy(load, &load->scratch, gti_text_span(&text))
                           : "";
    gti_text_free(&text);
    return path;
}

static bool decode(gti_load *load, gti_span bytes, gti_decoded *decoded) {
    if (gti_load_decode(load, bytes, decoded) && decoded->fault) {
        gti_load_fail(load, GT_ERROR_SYNTAX, whole_file, "cannot be read: %s", decoded->fault);
    }
    return load->status == GT_OK;
}

static void read_table_bytes(gti_curves *curves, const char *path, gti_span bytes) {
    gti_load *load = curves->load;
    const char *effect_file = load->file;
    gti_decoded decoded;
    gti_load_enter(load, path);
    if (decode(load, bytes, &decoded)) {
        gti_curves_read(curves, decoded.text);
    }
    gti_load_enter(load, effect_file);
    gti_decoded_free(&decoded);
}

static void read_table(gti_curves *curves, const gti_fs *fs, const gt_value *entry) {
    gti_load *load = curves->load;
    if (entry->kind != GT_VALUE_TEXT || entry->text[0] == '\0') {
        gti_load_fail(load, GT_ERROR_SYNTAX, gti_value_place(entry),
                      "\"curves\" must list the paths of curve tables, as in [\"curves.csv\"] or "
                      "[{\"file\": \"curves.csv\", \"interpolation\": \"step\"}]");
        return;
    }
    const char *path = path_beside(load, entry->text);
    if (load->status != GT_OK) {
        return;
    }
    gti_text bytes = gti_text_growing(load->allocator);
    gt_error cause;
    gt_status status = read_table_file(fs, path, &bytes, &cause);
    if (status == GT_OK) {
        read_table_bytes(curves, path, gti_text_span(&bytes));
    } else if (gti_load_check(load, status != GT_ERROR_MEMORY)) {
        gti_load_fail(load, status, gti_value_place(entry), "the curve table %s cannot be read: %s",
                      gti_quote(gti_span_of(path)).text, cause.message);
    }
    gti_text_free(&bytes);
}

/* Whether it names a table, where another object has curves, one of which may be called "file". */
static bool is_table_object(const gt_value *value) {
    const gt_value *file = gt_value_get(value, "file");
    return file && file->kind == GT_VALUE_TEXT;
}

/* Each row takes on the table's other keys, which defining it checks. */
static void read_table_entry(gti_curves *curves, const gti_fs *fs, const gt_value *entry) {
    size_t first = curves->rows.count;
    const gt_value *file = is_table_object(entry) ? gt_value_get(entry, "file") : NULL;
    read_table(curves, fs, file ? file : entry);
    for (size_t row = first; file && row < curves->rows.count; row++) {
        gt_value keys = curves->rows.items[row];
        keys.key = "keys";
        curves->rows.items[row].kind = GT_VALUE_OBJECT;
        gt_value *members =
            gti_value_make_items(curves->load, &curves->rows.items[row], entry->count);
        for (size_t i = 0; members && i < entry->count; i++) {
            members[i] = &entry->items[i] == file ? keys : entry->items[i];
        }
    }
}

/* Puts the tables' rows in place of their paths. Any other object has rows already. */
static void replace_paths(gti_curves *curves, const gti_fs *fs, gt_value *paths) {
    if (!paths || (paths->kind == GT_VALUE_OBJECT && !is_table_object(paths))) {
        return;
    }
    if (paths->kind != GT_VALUE_LIST) {
        read_table_entry(curves, fs, paths);
    }
    for (size_t i = 0;
         paths->kind == GT_VALUE_LIST && i < paths->count && curves->load->status == GT_OK; i++) {
        read_table_entry(curves, fs, &paths->items[i]);
    }
    paths->kind = GT_VALUE_OBJECT;
    gt_value *rows = gti_value_make_items(curves->load, paths, curves->rows.count);
    for (size_t i = 0; rows && i < curves->rows.count; i++) {
        rows[i] = curves->rows.items[i];
        rows[i].key = gti_load_copy(curves->load, &curves->load->scratch, gti_span_of(rows[i].key));
    }
}

/* That key is for editors. The tree is the load's own, so it may be changed. */
static void drop_schema(gti_load *load, gt_value *root) {
    gt_value *schema = (gt_value *)gt_value_get(root, "$schema");
    if (schema && schema->kind != GT_VALUE_TEXT) {
        gti_load_fail(load, GT_ERROR_SYNTAX, gti_value_place(schema),
                      "\"$schema\" must be text: the path of a JSON Schema");
    } else if (schema) {
        root->count--;
        memmove(schema, schema + 1, (size_t)(root->items + root->count - schema) * sizeof *schema);
    }
}

static bool read_tree(gti_load *load, gti_span bytes, gt_value *root) {
    if (bytes.length > GT_MAX_FILE_SIZE) {
        gti_load_fail(load, GT_ERROR_LIMIT, whole_file, "cannot be read: " TOO_LARGE);
        return false;
    }
    gti_decoded decoded;
    if (decode(load, bytes, &decoded)) {
        if (gti_span_trim(decoded.text).length == 0) {
            gti_load_fail(load, GT_ERROR_SYNTAX, whole_file, "not an effect file: it is empty");
        } else if (gti_value_read_json(load, decoded.text, root) && root->kind != GT_VALUE_OBJECT) {
            gti_load_fail(load, GT_ERROR_SYNTAX, gti_value_place(root),
                          "not an effect file: it must be an object with keys such as "
                          "\"attributes\" and \"effects\"");
        } else if (load->status == GT_OK) {
            drop_schema(load, root);
            gti_value_check_text(load, root);
        }
    }
    gti_decoded_free(&decoded);
    return load->status == GT_OK;
}

bool gti_read_effect_file(gti_load *load, const gti_fs *fs, const gti_span *bytes, gt_value *root) {
    gti_text read = gti_text_growing(load->allocator);
    gti_curves curves = {.load = load};
    gt_error cause;
    gt_status status = bytes ? GT_OK : read_whole_file(fs, load->file, &read, &cause);
    *root = (gt_value){0};
    if (status == GT_OK && read_tree(load, bytes ? *bytes : gti_text_span(&read), root)) {
        /* The tree is the load's own, so it may be changed. */
        replace_paths(&curves, fs, (gt_value *)gt_value_get(root, "curves"));
    } else if (status != GT_OK && gti_load_check(load, status != GT_ERROR_MEMORY)) {
        gti_load_fail(load, status, whole_file, "cannot be read: %s", cause.message);
    }
    gti_curves_free(&curves);
    gti_text_free(&read);
    return load->status == GT_OK;
}

typedef struct request {
    gt_effect_library *library;
    const char *name;
    const gti_span *bytes;     /* or NULL to read the file */
    const gt_project *project; /* for its files and settings; with no name, all its effects */
    gt_effect_file_desc options;
} request;

static void load_from(gti_load *load, const gti_fs *fs, const request *asked) {
    gt_value root;
    if (asked->project && !asked->name ? gti_read_project_effects(load, fs, &root)
                                       : gti_read_effect_file(load, fs, asked->bytes, &root)) {
        gt_define_desc desc =
            GT_DESC(gt_define_desc, .resolve = asked->options.resolve, .user = asked->options.user);
        load->status = gt_effect_library_define(asked->library, &root, &desc, load->error);
    }
}

static void load_from_host(gti_load *load, const request *asked) {
    gti_host_fs host;
    if (gti_load_check(load, gti_host_fs_open(&host, load->allocator, &asked->options.files))) {
        load_from(load, &host.fs, asked);
    }
    gti_host_fs_close(&host);
}

static gt_status load_effects(request asked, const gt_effect_file_desc *desc, gt_error *error) {
    gt_status status = GTI_DESC_READ(gt_effect_file_desc, &asked.options, desc, error);
    if (status != GT_OK) {
        return status;
    }
    if (!asked.options.files.path != !asked.options.files.read) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "gt_files needs both path and read, or neither");
    }
    const gt_allocator *allocator =
        gt_registry_allocator(gt_effect_library_registry(asked.library));
    /* The load's own project takes what readers report, and borrows the settings of the real one.
     */
    gti_load load = {.allocator = allocator,
                     .project = gti_project_create(allocator),
                     .error = error,
                     .file = gti_span_of(asked.name).text};
    if (!load.project) {
        return gti_fail_memory(error);
    }
    if (asked.project) {
        load.project->root = asked.project->root;
        load.project->config = asked.project->config;
        load.project->encoding = asked.project->encoding;
        asked.options.files = asked.options.files.path ? asked.options.files : asked.project->host;
    }
    if (asked.options.files.path) {
        load_from_host(&load, &asked);
    } else {
        load_from(&load, asked.project ? asked.project->fs : gti_fs_native(), &asked);
    }
    gti_load_free(&load);
    load.project->config = (gti_config){0};
    gt_project_destroy(load.project);
    return load.status;
}

gt_status gt_effect_library_load(gt_effect_library *library, const char *path,
                                 const gt_effect_file_desc *desc, gt_error *error) {
    if (gti_span_of(path).length == 0) {
        return gti_fail(error, GT_ERROR_FILE, "the effect file's path is empty");
    }
    return load_effects((request){library, .name = path}, desc, error);
}

gt_status gt_effect_library_load_memory(gt_effect_library *library, const char *name,
                                        const void *bytes, size_t size,
                                        const gt_effect_file_desc *desc, gt_error *error) {
    gti_span span = gti_span_n(bytes, size);
    return load_effects((request){library, name, .bytes = &span}, desc, error);
}

gt_status gt_effect_library_load_project(gt_effect_library *library, const gt_project *project,
                                         const gt_effect_file_desc *desc, gt_error *error) {
    if (!project) {
        return gti_fail(error, GT_ERROR_ARGUMENT, "the project is NULL; did its load fail?");
    }
    return load_effects((request){library, .project = project}, desc, error);
}

gt_status gt_private_effects_load(gt_effect_library *library, const gt_project *project,
                                  const char *path, const gt_effect_file_desc *desc,
                                  gt_error *error) {
    return load_effects((request){library, path, .project = project}, desc, error);
}
