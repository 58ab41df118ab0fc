/* A load from start to end, and the record that it leaves. */
#include "base/error.h"
#include "io/declare.h"
#include "io/json.h"
#include "io/layout.h"
#include "io/readers.h"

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
        gti_load_report(load, GT_SEVERITY_ERROR, GTI_CODE_UNREADABLE_SOURCE, whole_file, NULL,
                        "%s: %s", verdict, cause);
    }
}

static void report_damage(gti_load *load, const gti_decoded *decoded) {
    gti_cursor cursor = gti_cursor_over(decoded->text);
    gti_load_report(load, GT_SEVERITY_WARNING, GTI_CODE_UNUSUAL_FORM,
                    gti_cursor_place(&cursor, decoded->damage), NULL, "%s",
                    decoded->encoding == GTI_ENCODING_UTF8
                        ? "this UTF-8 file has stray bytes, which are read as Windows-1252"
                        : "this UTF-16 file has broken characters, which are read as U+FFFD");
}

static void read_bytes(gti_load *load, gti_span bytes, gti_source_role role) {
    gti_decoded decoded;
    if (gti_load_check(load, gti_decode(load->allocator, bytes, &decoded))) {
        const char *refusal = gti_json_is_likely(decoded.text)
                                  ? gti_read_lumina(load, decoded.text)
                                  : gti_read_tag_ini(load, decoded.text, role);
        if (refusal) {
            refuse(load, role, GT_ERROR_SYNTAX, "not a tag file", refusal);
        } else {
            gti_load_check(load, GTI_PUSH(load->allocator, &load->project->files, load->file));
            if (decoded.damage) {
                report_damage(load, &decoded);
            }
        }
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
    } else if (gti_load_check(load, status != GT_ERROR_MEMORY)) {
        refuse(load, role, status, "cannot be read", error.message);
    }
    gti_text_free(&bytes);
}

static void read_folder(gti_load *load, const gti_fs *fs) {
    gti_sources sources = {0};
    gti_text buffer = gti_text_growing(load->allocator);
    load->project->root = load->file;
    gti_layout_find_sources(load, fs, &sources);
    if (sources.count == 0 && load->project->findings.error_count == 0) {
        gti_load_enter(load, load->project->root);
        gti_load_fail(load, GT_ERROR_FILE, whole_file,
                      "no tag files here; looked for Config/DefaultGameplayTags.ini, ini files in "
                      "Config/Tags, also of plugins, and Config/GameplayTags.json");
    }
    for (size_t i = 0; i < sources.count && load->status == GT_OK; i++) {
        gti_source source = sources.items[i];
        gti_load_enter(load, source.path);
        read_file(load, fs, gti_layout_full_path(load, &buffer, source.path), source.role);
    }
    gti_text_free(&buffer);
    GTI_ARRAY_FREE(load->allocator, &sources);
}

static void read_path(gti_load *load, const gti_fs *fs) {
    gti_file_info info;
    gt_error error;
    if (load->file[0] == '\0') {
        load->status = gti_fail(load->error, GT_ERROR_FILE, "the project's path is empty");
    } else if (fs->inspect(fs, load->file, &info, &error) != GT_OK) {
        refuse(load, GTI_SOURCE_SINGLE, error.status, "cannot be read", error.message);
    } else if (info.kind == GTI_FILE_FOLDER) {
        read_folder(load, fs);
    } else {
        read_file(load, fs, load->file, GTI_SOURCE_SINGLE);
    }
}

/* Loads `bytes` under this name or, if there are none, the path of this name. */
static gt_project *load_project(gt_registry *registry, const char *name, const gti_span *bytes,
                                const gt_project_desc *desc, gt_error *error) {
    gt_project_desc options;
    if (GTI_DESC_READ(gt_project_desc, &options, desc, error) != GT_OK) {
        return NULL;
    }
    const gt_allocator *allocator = gt_registry_allocator(registry);
    gt_project *project = gti_alloc(allocator, sizeof *project);
    if (!project) {
        gti_fail_memory(error);
        return NULL;
    }
    *project = (gt_project){.allocator = allocator, .root = ""};

    gti_load load = {.allocator = allocator, .project = project, .error = error};
    name = gti_load_copy(&load, &project->paths, gti_span_of(name));
    gti_load_enter(&load, name);
    if (load.status == GT_OK && !bytes) {
        read_path(&load, gti_fs_native());
    } else if (bytes && bytes->length > GT_MAX_FILE_SIZE) {
        fail_too_large(&load);
    } else if (bytes) {
        read_bytes(&load, *bytes, GTI_SOURCE_SINGLE);
    }
    gti_load_declare(&load, registry, options.group ? options.group : name);
    GTI_ARRAY_FREE(allocator, &load.tags);
    gti_arena_free(allocator, &load.scratch);

    if (load.status != GT_OK) {
        gt_project_destroy(project);
        return NULL;
    }
    gti_findings_sort(&project->findings);
    return project;
}

gt_project *gt_project_load(gt_registry *registry, const char *path, const gt_project_desc *desc,
                            gt_error *error) {
    return load_project(registry, path, NULL, desc, error);
}

gt_project *gt_project_load_memory(gt_registry *registry, const char *name, const void *bytes,
                                   size_t size, const gt_project_desc *desc, gt_error *error) {
    gti_span span = gti_span_n(bytes, size);
    return load_project(registry, name, &span, desc, error);
}

void gt_project_destroy(gt_project *project) {
    if (!project) {
        return;
    }
    const gt_allocator *allocator = project->allocator;
    GTI_ARRAY_FREE(allocator, &project->files);
    gti_findings_free(allocator, &project->findings);
    gti_arena_free(allocator, &project->paths);
    gti_free(allocator, project, sizeof *project);
}

const char *gt_project_root(const gt_project *project) {
    return project->root;
}

size_t gt_project_file_count(const gt_project *project) {
    return project->files.count;
}

const char *gt_project_file(const gt_project *project, size_t index) {
    return index < project->files.count ? project->files.items[index] : NULL;
}

size_t gt_project_finding_count(const gt_project *project) {
    return project->findings.list.count;
}

const gt_finding *gt_project_finding(const gt_project *project, size_t index) {
    return index < project->findings.list.count ? &project->findings.list.items[index] : NULL;
}

size_t gt_project_error_count(const gt_project *project) {
    return project->findings.error_count;
}
