/* A load from start to end. */
#include "base/error.h"
#include "format/conflict.h"
#include "format/ini.h"
#include "io/glob.h"
#include "io/journal_file.h"
#include "io/system/fs_host.h"
#include "io/tags/declare.h"
#include "io/tags/listed.h"
#include "io/tags/readers.h"
#include "io/tags/tag_table.h"

static const gti_place whole_file = {0, 0};

static void fail_too_large(gti_load *load) {
    gti_load_fail(load, GT_ERROR_LIMIT, whole_file,
                  "the file is larger than the limit of 64 MiB for a tag file");
}

/* A file that was asked for by name ends the load. One file among many does not. */
static void refuse(gti_load *load, gti_source_role role, gt_status status, const char *verdict,
                   const char *cause) {
    if (role == GTI_SOURCE_SINGLE) {
        gti_load_fail(load, status, whole_file, "%s: %s", verdict, cause);
    } else {
        gti_load_report(load, gti_load_error(GTI_CODE_UNREADABLE_SOURCE, GTI_WHOLE_FILE), "%s: %s",
                        verdict, cause);
    }
}

static void report_conflicts(gti_load *load, gti_span text) {
    gti_span first = {0};
    size_t count = gti_count_conflicts(text, &first);
    if (count > 0) {
        gti_cursor cursor = gti_cursor_over(text);
        gti_load_report(
            load, gti_load_error(GTI_CODE_MERGE_CONFLICT, gti_cursor_range(&cursor, first)),
            "this file has an unresolved merge, with %zu conflict%s; " GTI_CONFLICT_REMEDY, count,
            count == 1 ? "" : "s");
        load->is_conflicted = true;
    }
}

/* Lumina's file is an object. A list of anything but rows is sent to its reader too, to be refused.
 */
static bool is_json(gti_span text) {
    gti_ini_line first;
    gti_span rest = text;
    char signs[2] = {0};
    if (gti_ini_next(&rest, &first)) {
        gti_json_opening(gti_span_between(first.content.text, gti_span_end(text)), signs);
    }
    return signs[0] == '{' || (signs[0] == '[' && (signs[1] == '{' || signs[1] == '"'));
}

static gti_file_format format_of_ini(gti_source_role role) {
    if (role == GTI_SOURCE_MAIN || role == GTI_SOURCE_SINGLE) {
        return GTI_FORMAT_MAIN_INI;
    }
    return role == GTI_SOURCE_RESTRICTED ? GTI_FORMAT_RESTRICTED_INI : GTI_FORMAT_LIST_INI;
}

static const char *read_text(gti_load *load, gti_span text, gti_source_role role,
                             gti_file_format *format) {
    if (role == GTI_SOURCE_CONFIG) {
        *format = GTI_FORMAT_OTHER;
        return gti_read_config(load, text);
    }
    if (gti_json_table_is_likely(text)) {
        *format = GTI_FORMAT_JSON_TABLE;
        return gti_read_json_table(load, text);
    }
    if (is_json(text)) {
        *format = GTI_FORMAT_LUMINA;
        return gti_read_lumina(load, text);
    }
    if (!gti_csv_table_is_likely(text)) {
        const char *refusal = gti_read_tag_ini(load, text, role);
        *format = format_of_ini(role);
        if (!refusal || role != GTI_SOURCE_TABLE) {
            return refusal;
        }
    }
    *format = GTI_FORMAT_CSV;
    return gti_read_csv_table(load, text);
}

static void note_file(gti_load *load, gti_file_format format) {
    load->facts.path = load->file;
    load->facts.format = format;
    gti_load_check(load, GTI_PUSH(load->allocator, &load->project->files, load->facts));
}

/* A listed asset that was not fetched, or is too new, is no worse than one that is missing. */
static void read_asset(gti_load *load, gti_span bytes, gti_source_role role) {
    const char *refusal = gti_read_asset_table(load, bytes);
    if (!refusal) {
        note_file(load, GTI_FORMAT_ASSET);
    } else if (role == GTI_SOURCE_TABLE) {
        gti_load_report(load, gti_load_warning(GTI_CODE_UNREADABLE_SOURCE, GTI_WHOLE_FILE),
                        "this table's tags are missing: %s", refusal);
    } else {
        refuse(load, role, GT_ERROR_SYNTAX, "not a tag file", refusal);
    }
}

static void read_decoded(gti_load *load, const gti_decoded *decoded, gti_source_role role) {
    gti_file_format format = GTI_FORMAT_OTHER;
    report_conflicts(load, decoded->text);
    const char *refusal =
        decoded->fault ? decoded->fault : read_text(load, decoded->text, role, &format);
    if (!refusal) {
        note_file(load, format);
    } else if (!load->is_conflicted) {
        refuse(load, role, GT_ERROR_SYNTAX,
               role == GTI_SOURCE_CONFIG || decoded->fault ? "cannot be read" : "not a tag file",
               refusal);
    }
    load->is_conflicted = false;
}

static void read_bytes(gti_load *load, gti_span bytes, gti_source_role role) {
    gti_decoded decoded = {0};
    if (role == GTI_SOURCE_ENGINE) {
        if (gti_load_decode(load, bytes, &decoded) && gti_read_engine_ini(load, decoded.text)) {
            note_file(load, GTI_FORMAT_ENGINE_INI);
        }
    } else if (role != GTI_SOURCE_CONFIG && gti_asset_table_is_likely(bytes)) {
        read_asset(load, bytes, role);
    } else if (gti_load_decode(load, bytes, &decoded)) {
        read_decoded(load, &decoded, role);
    }
    gti_decoded_free(&decoded);
}

static void read_file(gti_load *load, const gti_fs *fs, const char *path, gti_source_role role) {
    gti_text bytes = gti_text_growing(load->allocator);
    gt_error error;
    gt_status status = fs->read(fs, path, GT_MAX_FILE_SIZE, &bytes, &error);
    if (status == GT_OK) {
        read_bytes(load, gti_text_span(&bytes), role);
    } else if (status == GT_ERROR_LIMIT) {
        fail_too_large(load);
    } else if (gti_load_check(load, status != GT_ERROR_MEMORY) && role != GTI_SOURCE_ENGINE) {
        refuse(load, role, status, "cannot be read", error.message);
    }
    gti_text_free(&bytes);
}

static void read_source(gti_load *load, const gti_fs *fs, gti_source source) {
    gti_text buffer = gti_text_growing(load->allocator);
    const char *path = gti_full_path(load, &buffer, source.path);
    if (load->status == GT_OK) {
        gti_load_enter(load, source.path);
        load->owner = source.owner;
        read_file(load, fs, path, source.role);
    }
    gti_text_free(&buffer);
}

static void read_sources(gti_load *load, const gti_fs *fs, const gti_layout *layout,
                         gti_source_role first, gti_source_role last) {
    for (size_t i = 0; i < layout->sources.count; i++) {
        gti_source source = layout->sources.items[i];
        if (source.role >= first && source.role <= last) {
            read_source(load, fs, source);
        }
    }
}

static void read_config(gti_load *load, const gti_fs *fs) {
    gti_paths found = {0};
    gti_glob_find(load, fs, "gametags.ini", &found);
    for (size_t i = 0; i < found.count; i++) {
        read_source(load, fs, (gti_source){found.items[i], GTI_SOURCE_CONFIG, NULL});
    }
    GTI_ARRAY_FREE(load->allocator, &found);
}

/* While its journal is staged, some of an edit's files may be new and others old. Windows lets
 * nobody read the journal of an edit that is under way. */
static void report_unfinished_edit(gti_load *load, const gti_fs *fs, gti_span folder,
                                   const char *shown) {
    const char *path = gti_path_join(load, gti_load_copy(load, &load->scratch, folder),
                                     gti_span_of(GTI_JOURNAL_NAME));
    gti_file_info info;
    if (fs->inspect(fs, path, &info, NULL) != GT_OK || info.kind != GTI_FILE_REGULAR) {
        return;
    }
    gti_text bytes = gti_text_growing(load->allocator);
    gt_status status = fs->read(fs, path, GT_MAX_FILE_SIZE, &bytes, NULL);
    bool is_staged = status == GT_OK
                         ? gti_ends_with_folded(gti_text_span(&bytes), GTI_JOURNAL_STAGED)
                         : fs->inspect(fs, path, &info, NULL) == GT_OK;
    if (gti_load_check(load, status != GT_ERROR_MEMORY) && is_staged) {
        gti_load_enter(load, shown);
        gti_load_report(load, gti_load_error(GTI_CODE_UNFINISHED_EDIT, GTI_WHOLE_FILE),
                        "an edit of the project is half done, so its files may disagree; run any "
                        "gametags command in the project to undo or finish it");
    }
    gti_text_free(&bytes);
}

static void report_import_off(gti_load *load) {
    const gti_setting *at = &load->import_from_config;
    size_t count = 0;
    for (size_t i = 0; at->file && at->number == 0 && i < load->tags.count; i++) {
        count += gti_path_has_extension(gti_span_of(load->tags.items[i].file), ".ini");
    }
    if (count > 0) {
        gt_finding finding =
            gti_load_warning(GTI_CODE_UNUSUAL_FORM, gti_range_of(at->place, gti_span_of(at->text)));
        finding.suggestion = "True";
        gti_load_enter(load, at->file);
        gti_load_report(load, finding,
                        "ImportTagsFromConfig=False turns off the %zu tag%s that ini files "
                        "declare, so the engine lacks %s; set it to True",
                        count, count == 1 ? "" : "s", count == 1 ? "it" : "them");
    }
}

static bool is_project(const gt_project *project, const gti_layout *layout) {
    size_t signs =
        project->files.count + project->unreal.descriptors.count + project->findings.error_count;
    for (size_t i = 0; i < layout->sources.count; i++) {
        signs += layout->sources.items[i].role != GTI_SOURCE_ENGINE;
    }
    return signs > 0;
}

/* Each step reads the files that say what the next must look for. */
static void read_folder(gti_load *load, const gti_fs *fs) {
    gt_project *project = load->project;
    gti_layout layout = {0};
    project->root = load->file;
    read_config(load, fs);
    gti_load_enter(load, project->root);
    gti_layout_find(load, fs, &layout);
    if (!is_project(project, &layout)) {
        gti_load_enter(load, project->root);
        gti_load_fail(load, GT_ERROR_FILE, whole_file,
                      "no tag files here; looked for Config/DefaultGameplayTags.ini, ini files in "
                      "Config/Tags, also of plugins, Config/GameplayTags.json, gametags.ini, and a "
                      ".uproject or .uplugin");
    }
    read_sources(load, fs, &layout, GTI_SOURCE_MAIN, GTI_SOURCE_ENGINE);
    gti_listed_mark_restricted(load, &layout);
    read_sources(load, fs, &layout, GTI_SOURCE_LIST, GTI_SOURCE_LUMINA);
    gti_listed_add_tables(load, fs, &layout);
    read_sources(load, fs, &layout, GTI_SOURCE_TABLE, GTI_SOURCE_TABLE);
    gti_layout_free(load->allocator, &layout);
}

/* Returns the default group, which lasts for the load. */
static const char *read_path(gti_load *load, const gti_fs *fs) {
    const char *path = load->file;
    gti_file_info info;
    gt_error error;
    if (path[0] == '\0') {
        load->status = gti_fail(load->error, GT_ERROR_FILE, "the project's path is empty");
    } else if (fs->inspect(fs, path, &info, &error) != GT_OK) {
        refuse(load, GTI_SOURCE_SINGLE, error.status, "cannot be read", error.message);
    } else if (info.kind == GTI_FILE_FOLDER) {
        read_folder(load, fs);
        report_unfinished_edit(load, fs, gti_span_of(path), GTI_JOURNAL_NAME);
    } else {
        read_file(load, fs, path, GTI_SOURCE_SINGLE);
        gti_listed_report_unread(load);
        report_unfinished_edit(load, fs, gti_span_between(path, gti_path_name(path)), path);
    }
    char resolved[GTI_MAX_PATH];
    return fs->resolve(fs, path, resolved)
               ? gti_load_copy(load, &load->scratch, gti_span_of(resolved))
               : path;
}

static const char *read_host_path(gti_load *load, const gt_files *files) {
    const char *group = NULL;
    gti_host_fs host;
    if (gti_load_check(load, gti_host_fs_open(&host, load->allocator, files))) {
        group = read_path(load, &host.fs);
    }
    gti_host_fs_close(&host);
    return group;
}

static void read_memory(gti_load *load, gti_span bytes) {
    if (bytes.length > GT_MAX_FILE_SIZE) {
        fail_too_large(load);
    } else {
        read_bytes(load, bytes, GTI_SOURCE_SINGLE);
        gti_listed_report_unread(load);
    }
}

/* Loads `bytes` under this name or, if there are none, the path of this name. */
static gt_project *load_project(gt_registry *registry, const char *name, const gti_span *bytes,
                                const gti_fs *fs, const gt_project_desc *desc, gt_error *error) {
    gt_project_desc options;
    if (GTI_DESC_READ(gt_project_desc, &options, desc, error) != GT_OK) {
        return NULL;
    }
    if (!options.files.path != !options.files.read) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "gt_files needs both path and read, or neither");
        return NULL;
    }
    const gt_allocator *allocator = gt_registry_allocator(registry);
    gt_project *project = gti_project_create(allocator);
    if (!project) {
        gti_fail_memory(error);
        return NULL;
    }

    gti_load load = {.allocator = allocator, .project = project, .error = error};
    const char *group = gti_load_copy(&load, &project->text, gti_span_of(name));
    gti_load_enter(&load, group);
    project->path = bytes || options.files.path ? NULL : group;
    project->fs = fs;
    if (load.status == GT_OK && bytes) {
        read_memory(&load, *bytes);
    } else if (load.status == GT_OK) {
        group = options.files.path ? read_host_path(&load, &options.files) : read_path(&load, fs);
    }
    report_import_off(&load);
    gti_load_declare(&load, registry, options.group ? options.group : group);
    gti_load_free(&load);

    if (load.status != GT_OK) {
        gt_project_destroy(project);
        return NULL;
    }
    project->registry = registry;
    project->host = options.files;
    gti_findings_sort(&project->findings);
    return project;
}

gt_project *gt_project_load(gt_registry *registry, const char *path, const gt_project_desc *desc,
                            gt_error *error) {
    return load_project(registry, path, NULL, gti_fs_native(), desc, error);
}

gt_project *gt_private_project_load(gt_registry *registry, const char *path, const gti_fs *fs,
                                    gt_error *error) {
    return load_project(registry, path, NULL, fs, NULL, error);
}

gt_project *gt_project_load_memory(gt_registry *registry, const char *name, const void *bytes,
                                   size_t size, const gt_project_desc *desc, gt_error *error) {
    gti_span span = gti_span_n(bytes, size);
    return load_project(registry, name, &span, gti_fs_native(), desc, error);
}
