/* The stages of a scan, and its results. */
#include "base/error.h"
#include "base/sort.h"
#include "io/system/fs_host.h"
#include "project/finding.h"
#include "project/registry_lists.h"
#include "project/scan/state.h"

#include <gametags/name.h>
#include <gametags/tag.h>

void gti_scan_report(gt_scan *scan, gt_finding finding, const char *format, ...) {
    gti_text message = gti_text_growing(scan->allocator);
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&message, format, arguments);
    va_end(arguments);
    finding.message = gti_text_span(&message).text;
    scan->failed |= message.failed || !gti_findings_add(scan->allocator, &scan->findings, finding);
    gti_text_free(&message);
}

bool gti_scan_knows_name(const gt_scan *scan, gti_span name) {
    return gt_tag_is_valid(gt_tag_find_unredirected_n(scan->registry, name.text, name.length)) ||
           gt_tag_redirect_target_n(scan->registry, name.text, name.length);
}

void gti_scan_each_old_name(gt_scan *scan, void (*visit)(gti_span name, void *user), void *user) {
    gti_redirects redirects = {0};
    scan->failed |= !gti_list_redirects(scan->allocator, scan->registry, &redirects);
    for (size_t i = 0; !scan->failed && i < redirects.count; i++) {
        visit(gti_span_of(redirects.items[i].old_name), user);
    }
    GTI_ARRAY_FREE(scan->allocator, &redirects);
}

/* The name to declare, or NULL if there is none. */
static const char *repaired_name(gt_scan *scan, const gt_reference *at) {
    const char *invalid = gt_registry_invalid_characters(scan->registry);
    if (gt_tag_check_name(at->name, invalid, NULL) == GT_OK) {
        return at->name;
    }
    char name[GT_MAX_NAME_LENGTH + 1];
    bool is_repaired = gt_tag_repair_name(at->name, invalid, name, sizeof name) > 0 &&
                       gt_tag_check_name(name, invalid, NULL) == GT_OK;
    gti_scan_report(scan,
                    GTI_FINDING_AT(GTI_CODE_INVALID_NAME, GT_SEVERITY_WARNING,
                                   is_repaired ? name : at->name, at),
                    "%s is not a valid tag name (%s%s)", gti_quote_text(at->name).text,
                    is_repaired ? "loaded as " : "skipped",
                    is_repaired ? gti_quote_text(name).text : "");
    const char *kept =
        is_repaired ? gti_arena_copy(scan->allocator, &scan->text, gti_span_of(name)) : NULL;
    scan->failed |= is_repaired && !kept;
    return kept;
}

static gt_status declare_native_tags(gt_scan *scan, gt_error *error) {
    GTI_ARRAY(gt_declaration) tags = {0};
    for (size_t i = 0; i < scan->files.count; i++) {
        const gti_scan_file *file = &scan->files.items[i];
        for (const gti_found *f = file->found; f && f < file->found + file->found_count; f++) {
            const gt_reference *at = &f->reference;
            bool is_wanted = at->kind == GT_REFERENCE_DECLARES &&
                             !(f->is_literal && scan->options.without_literals);
            const char *name = is_wanted ? repaired_name(scan, at) : NULL;
            gt_declaration tag = {name,
                                  f->comment,
                                  at->file,
                                  NULL,
                                  at->line,
                                  at->column,
                                  f->declaration_flags | GT_DECLARED_IN_CODE};
            scan->failed |= name && !GTI_PUSH(scan->allocator, &tags, tag);
        }
    }
    char root[GTI_MAX_PATH];
    bool is_resolved = scan->fs->resolve(scan->fs, scan->project->root, root);
    gti_text group = gti_text_growing(scan->allocator);
    gti_text_printf(&group, "code:%s", is_resolved ? root : scan->project->root);
    gt_declare_desc desc = GT_DESC(gt_declare_desc, .group = gti_text_span(&group).text,
                                   .declarations = tags.items, .declaration_count = tags.count);
    gt_status status = scan->failed || group.failed
                           ? gti_fail_memory(error)
                           : gt_registry_declare(scan->registry, &desc, error);
    gti_text_free(&group);
    GTI_ARRAY_FREE(scan->allocator, &tags);
    return status;
}

static int compare_found(const void *left, const void *right, const void *context) {
    (void)context;
    const gt_reference *a = &((const gti_found *)left)->reference;
    const gt_reference *b = &((const gti_found *)right)->reference;
    if (a->line != b->line || a->column != b->column) {
        return (a->line != b->line ? a->line < b->line : a->column < b->column) ? -1 : 1;
    }
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (int)a->kind - (int)b->kind;
}

static void collect(gt_scan *scan, gti_scan_file *file) {
    if (file->failure && file->kind != GTI_SCAN_BUILT_HEADER) {
        gti_scan_report(
            scan, (gt_finding){GTI_CODE_UNREADABLE_SOURCE, GT_SEVERITY_WARNING, .file = file->path},
            "cannot be read: %s", file->failure);
        (*(file->kind == GTI_SCAN_CODE ? &scan->unread_sources : &scan->unread_assets))++;
    }
    size_t count = 0;
    for (size_t i = 0; i < file->found_count; i++) {
        gti_found found = file->found[i];
        const char *name = found.reference.name;
        file->found[count] = found;
        count += found.needed == 0 ||
                 gt_tag_is_valid(gt_tag_find_n(scan->registry, name, found.needed)) ||
                 gt_tag_redirect_target_n(scan->registry, name, found.needed);
    }
    gti_sort(file->found, count, sizeof(gti_found), compare_found, NULL);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_found(&file->found[i - 1], &file->found[i], NULL) != 0) {
            scan->failed |= !GTI_PUSH(scan->allocator, &scan->references, file->found[i].reference);
        }
    }
}

static gt_status run_stages(gt_scan *scan, gt_error *error) {
    gti_scan_list_files(scan);
    gti_scan_sources(scan);
    gt_status status = declare_native_tags(scan, error);
    if (status != GT_OK) {
        return status;
    }
    gti_scan_assets(scan);
    gti_scan_text(scan);
    if (!scan->options.declarations_only) {
        gti_scan_effects(scan);
    }
    for (size_t i = 0; i < scan->files.count; i++) {
        collect(scan, &scan->files.items[i]);
    }
    gti_findings_sort(&scan->findings);
    if (scan->options.progress) {
        scan->options.progress(scan->files.count, scan->files.count, scan->options.user);
    }
    return scan->failed ? gti_fail_memory(error) : GT_OK;
}

gt_scan *gt_project_scan(gt_registry *registry, const gt_project *project, const gt_scan_desc *desc,
                         gt_error *error) {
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
        scan->allocator = project->allocator;
        scan->registry = registry;
        scan->project = project;
        scan->fs = project->host.path ? &host.fs : project->fs;
        scan->options = options;
    }
    gt_status status = scan ? run_stages(scan, error) : gti_fail_memory(error);
    gti_host_fs_close(&host);
    if (status != GT_OK) {
        gt_scan_destroy(scan);
        return NULL;
    }
    scan->fs = NULL;
    return scan;
}

void gt_scan_destroy(gt_scan *scan) {
    if (!scan) {
        return;
    }
    const gt_allocator *allocator = scan->allocator;
    for (size_t i = 0; i < scan->worker_count; i++) {
        gti_worker_free(&scan->workers[i]);
    }
    GTI_ARRAY_FREE(allocator, &scan->files);
    GTI_ARRAY_FREE(allocator, &scan->next_numbered);
    GTI_ARRAY_FREE(allocator, &scan->references);
    gti_vocabulary_free(allocator, &scan->vocabulary);
    gti_intern_free(allocator, &scan->numbered);
    gti_findings_free(allocator, &scan->findings);
    gti_arena_free(allocator, &scan->text);
    gti_free(allocator, scan, sizeof *scan);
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
