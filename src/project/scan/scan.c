/* The stages of a scan, and of an update to one. */
#include "base/error.h"
#include "io/system/fs_host.h"
#include "project/scan/godot/godot.h"
#include "project/scan/names.h"

void gti_scan_report(gt_scan *scan, gt_finding finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    scan->failed |=
        !gti_findings_report(scan->allocator, &scan->findings, finding, format, arguments);
    va_end(arguments);
}

static void read_by_kind(gti_scan_worker *worker) {
    gti_scan_kind kind = worker->file->kind;
    if (kind < GTI_SCAN_EFFECTS) {
        gti_scan_read_source(worker);
    } else if (kind == GTI_SCAN_ASSET) {
        gti_scan_read_asset(worker);
    } else {
        gti_scan_read_text(worker);
    }
}

static void read_assets_and_text(gt_scan *scan) {
    gti_scan_selection due = {0};
    for (size_t i = 0; i < scan->files.count && !scan->failed; i++) {
        gti_scan_file *file = &scan->files.items[i];
        scan->failed |= file->kind > GTI_SCAN_EFFECTS && !file->is_read &&
                        !GTI_PUSH(scan->allocator, &due, file);
    }
    gti_scan_read_files(scan, due.items, due.count, read_by_kind);
    scan->files_read += due.count;
    GTI_ARRAY_FREE(scan->allocator, &due);
}

/* The last two are from before an update, or NULL. */
static gt_status run_stages(gt_scan *scan, const gti_vocabulary *earlier_words,
                            const gt_registry *earlier_tags, gt_error *error) {
    gti_scan_sources(scan, earlier_words);
    gt_status status = gti_scan_declare(scan, error);
    if (status != GT_OK) {
        return status;
    }
    if (!scan->options.declarations_only) {
        gti_scan_index_names(scan);
        if (earlier_tags) {
            gti_scan_mark_renamed(scan, earlier_tags);
        }
        read_assets_and_text(scan);
        gti_godot_settle(scan);
        gti_scan_effects(scan);
    }
    gti_scan_collect(scan);
    return scan->failed ? gti_fail_memory(error) : GT_OK;
}

static gt_status run_first_time(gt_scan *scan, gt_error *error) {
    gti_scan_list_files(scan);
    gt_status status = run_stages(scan, NULL, NULL, error);
    if (scan->options.progress) {
        scan->options.progress(scan->files.count, scan->files.count, scan->options.user);
    }
    scan->options.progress = NULL;
    return status;
}

/* Whether other files' results may depend on more of this one than its declarations. */
static bool is_relied_on(const gt_scan *scan, const gti_scan_file *file) {
    bool has_host_name = false;
    for (size_t i = 0; i < scan->host_names.count; i++) {
        has_host_name |= gti_scan_file_has(file, scan->host_names.items[i]);
    }
    return has_host_name || file->informs_more || file->is_loaded ||
           file->kind == GTI_SCAN_EFFECTS || file->reading.failure || gti_is_opaque(file);
}

/* All that the registry and the other files have of a file's declarations, to be compared. */
static gti_text declarations_of(const gt_scan *scan, const gti_reading *reading) {
    gti_text out = gti_text_growing(scan->allocator);
    for (size_t i = 0; i < reading->found_count; i++) {
        const gti_found *found = &reading->found[i];
        const gt_reference *at = &found->reference;
        if (at->kind == GT_REFERENCE_DECLARES ||
            (found->traits & GTI_MENTION_FACT && *found->comment)) {
            const uint32_t numbers[] = {
                at->line,     at->column, at->end_line, at->end_column, found->declaration_flags,
                found->traits};
            gti_text_add_span(&out, (gti_span){(const char *)numbers, sizeof numbers});
            gti_text_add_span(&out, (gti_span){at->name, strlen(at->name) + 1});
            gti_text_add_span(&out, (gti_span){found->comment, strlen(found->comment) + 1});
        }
    }
    for (size_t i = 0; i < reading->taught_count; i++) {
        const gti_word *word = &reading->taught[i];
        gti_text_printf(&out, "%s %d %s\n", word->text.text, word->is_optional, word->tag.text);
    }
    return out;
}

bool gti_scan_update_file(gt_scan *scan, gti_scan_file *file) {
    /* A curve table may be in either of these forms. */
    bool may_be_curves =
        scan->has_effects && (file->kind == GTI_SCAN_TABLE || file->type->kind == GTI_SCAN_EFFECTS);
    if (may_be_curves || is_relied_on(scan, file)) {
        return false;
    }
    scan->fs = scan->project->fs;
    gti_text before = declarations_of(scan, &file->reading);
    gti_scan_forget_file(scan, file);
    gti_scan_read_files(scan, &file, 1, read_by_kind);
    gti_text after = declarations_of(scan, &file->reading);
    bool declares_the_same = !before.failed && !after.failed &&
                             gti_span_equals(gti_text_span(&before), gti_text_span(&after));
    gti_text_free(&before);
    gti_text_free(&after);
    gti_scan_collect_again(scan, file);
    scan->fs = NULL;
    return !scan->failed && declares_the_same && !is_relied_on(scan, file);
}

bool gti_scan_try_file(gt_scan *scan, const gti_scan_file *file, const gti_fs *fs,
                       gt_reference_fn *fn, void *user) {
    gti_scan_file twin = {file->path, file->type, file->kind, .is_loaded = file->is_loaded};
    gti_references found = {0};
    scan->fs = fs;
    gti_scan_read_files(scan, &(gti_scan_file *){&twin}, 1, read_by_kind);
    gti_scan_add_references(scan, &found, &twin);
    for (size_t i = 0; !scan->failed && i < found.count; i++) {
        fn(&found.items[i], user);
    }
    scan->fs = NULL;
    GTI_ARRAY_FREE(scan->allocator, &found);
    gti_scan_forget_file(scan, &twin);
    return !scan->failed;
}

gt_status gti_scan_update(gt_scan *scan, gt_registry *registry, const gt_project *project,
                          gti_scan_file *changed, gt_error *error) {
    gti_vocabulary *earlier_words = gti_alloc(scan->allocator, sizeof *earlier_words);
    const gt_registry *earlier_tags = scan->registry;
    if (!earlier_words) {
        return gti_fail_memory(error);
    }
    *earlier_words = scan->vocabulary;
    memset(&scan->vocabulary, 0, sizeof scan->vocabulary);
    gti_findings_free(scan->allocator, &scan->findings);
    scan->registry = registry;
    scan->project = project;
    scan->fs = project->fs;
    if (changed) {
        gti_scan_forget_file(scan, changed);
    }
    gt_status status = run_stages(scan, earlier_words, earlier_tags, error);
    scan->fs = NULL;
    gti_vocabulary_free(scan->allocator, earlier_words);
    gti_free(scan->allocator, earlier_words, sizeof *earlier_words);
    return status;
}

static gt_scan *scan_project(gt_registry *registry, const gt_project *project,
                             const gt_scan_desc *desc, bool can_update, gt_error *error) {
    gt_scan_desc options;
    if (GTI_DESC_READ(gt_scan_desc, &options, desc, error) != GT_OK) {
        return NULL;
    }
    if (!project || project->registry != registry) {
        gti_error_set(error, GT_ERROR_ARGUMENT, "the project is NULL, or from another registry");
        return NULL;
    }
    gti_host_fs host = {.allocator = project->allocator};
    bool is_open =
        !project->host.path || gti_host_fs_open(&host, project->allocator, &project->host);
    gt_scan *scan = is_open ? gti_alloc_zeroed(project->allocator, sizeof *scan) : NULL;
    if (scan) {
        scan->own_allocator = *project->allocator;
        scan->allocator = &scan->own_allocator;
        scan->can_update = can_update;
        scan->registry = registry;
        scan->project = project;
        scan->fs = project->host.path ? &host.fs : project->fs;
        scan->options = options;
    }
    gt_status status = scan ? run_first_time(scan, error) : gti_fail_memory(error);
    gti_host_fs_close(&host);
    if (status != GT_OK) {
        gt_scan_destroy(scan);
        return NULL;
    }
    scan->fs = NULL;
    return scan;
}

gt_scan *gt_project_scan(gt_registry *registry, const gt_project *project, const gt_scan_desc *desc,
                         gt_error *error) {
    return scan_project(registry, project, desc, false, error);
}

gt_scan *gti_scan_for_updates(gt_registry *registry, const gt_project *project,
                              const gt_scan_desc *desc, gt_error *error) {
    return scan_project(registry, project, desc, true, error);
}

void gt_scan_destroy(gt_scan *scan) {
    if (!scan) {
        return;
    }
    const gt_allocator *allocator = scan->allocator;
    for (size_t i = 0; i < scan->worker_count; i++) {
        gti_worker_free(&scan->workers[i]);
    }
    for (size_t i = 0; i < scan->files.count; i++) {
        gti_scan_forget_file(scan, &scan->files.items[i]);
    }
    GTI_ARRAY_FREE(allocator, &scan->files);
    GTI_ARRAY_FREE(allocator, &scan->sources);
    GTI_ARRAY_FREE(allocator, &scan->host_names);
    GTI_ARRAY_FREE(allocator, &scan->references);
    GTI_ARRAY_FREE(allocator, &scan->unread_declarations);
    gti_vocabulary_free(allocator, &scan->vocabulary);
    gti_scan_free_names(scan);
    gti_scan_forget_defined(scan);
    gti_godot_free(scan);
    gti_findings_free(allocator, &scan->findings);
    gti_findings_free(allocator, &scan->listing_findings);
    gti_arena_free(allocator, &scan->paths);
    gt_allocator own = *allocator;
    gti_free(&own, scan, sizeof *scan);
}

size_t gt_scan_file_count(const gt_scan *scan) {
    return scan->files.count;
}

const char *gt_scan_file(const gt_scan *scan, size_t index) {
    return index < scan->files.count ? scan->files.items[index].path : NULL;
}

size_t gt_scan_reference_count(const gt_scan *scan) {
    return scan->references.count;
}

const gt_reference *gt_scan_reference(const gt_scan *scan, size_t index) {
    return index < scan->references.count ? &scan->references.items[index] : NULL;
}

size_t gt_scan_finding_count(const gt_scan *scan) {
    return scan->findings.list.count;
}

const gt_finding *gt_scan_finding(const gt_scan *scan, size_t index) {
    return index < scan->findings.list.count ? &scan->findings.list.items[index] : NULL;
}

size_t gt_scan_unread_source_count(const gt_scan *scan) {
    return scan->unread_sources;
}

size_t gt_scan_unread_asset_count(const gt_scan *scan) {
    return scan->unread_assets;
}
