/* The routes that show a project: its summary, its tree, a tag, and its findings. */
#include "cli/references.h"
#include "cli/tag_json.h"
#include "cli/ui/routes.h"
#include "io/system/fs.h"

#include <stdlib.h>

enum {
    MOST_ITEMS = 500 /* in any list of a reply */
};

static json_t *files_to_json(const gt_project *project) {
    json_t *files = json_array();
    for (size_t i = 0; i < gt_project_file_count(project); i++) {
        gti_span path = gti_span_of(gt_project_file(project, i));
        if (!gti_span_is(path, "gametags.ini") && !gti_path_has_extension(path, ".uasset")) {
            files = gti_json_append(files, gti_json_from_bytes(path.text));
        }
    }
    return files;
}

static json_t *scenarios_to_json(const gt_scan *scan) {
    json_t *files = json_array();
    for (size_t i = 0; i < gt_scan_file_count(scan); i++) {
        if (gti_path_has_extension(gti_span_of(gt_scan_file(scan, i)), ".sim")) {
            files = gti_json_append(files, gti_json_from_bytes(gt_scan_file(scan, i)));
        }
    }
    return files;
}

gti_reply gti_route_project(gti_manager *manager, const json_t *request) {
    const gti_workspace *w = &manager->view.workspace;
    if (gti_count_field(request, "known") == manager->version) {
        return gti_reply_with(json_pack("{s:I}", "version", (json_int_t)manager->version));
    }
    char resolved[GTI_MAX_PATH];
    const gti_fs *fs = gti_fs_native();
    const char *path = fs->resolve(fs, manager->path, resolved) ? resolved : manager->path;
    size_t errors = gt_report_error_count(manager->view.reports[0]);
    return gti_reply_with(json_pack(
        "{s:I, s:o, s:o, s:I, s:I, s:I, s:o, s:o, s:o}", "version", (json_int_t)manager->version,
        "name", gti_json_from_bytes(gti_path_name(path)), "path", gti_json_from_bytes(path), "tags",
        (json_int_t)gt_registry_count(w->registry), "errors", (json_int_t)errors, "warnings",
        (json_int_t)(gt_report_finding_count(manager->view.reports[0]) - errors), "files",
        files_to_json(w->project), "scenarios", scenarios_to_json(w->scan), "problem",
        gti_json_from_bytes(manager->problem.message)));
}

/* `toggles` is what the user did, in order: [name, is open], where an empty name is every row. */
static void restore_tree(gt_picker *picker, const gt_registry *registry, const json_t *request) {
    const json_t *toggles = json_object_get(request, "toggles");
    gt_container roots = {0};
    gt_container_parse_filter(registry, &roots, gti_text_field(request, "filter"), NULL);
    for (size_t i = 0; i < gt_container_count(&roots); i++) {
        gt_picker_reveal(picker, gt_container_at(&roots, i));
        gt_picker_set_open(picker, gt_container_at(&roots, i), true);
    }
    gt_container_free(registry, &roots);
    gt_picker_set_search(picker, gti_text_field(request, "search"));
    for (size_t i = 0; i < json_array_size(toggles); i++) {
        const json_t *toggle = json_array_get(toggles, i);
        const char *name = json_string_value(json_array_get(toggle, 0));
        gt_tag tag = gt_tag_find_unredirected(registry, name);
        if (gt_tag_is_valid(tag) || (i == 0 && name && !*name)) {
            gt_picker_set_open(picker, tag, json_is_true(json_array_get(toggle, 1)));
        }
    }
}

/* One of the findings that a merged one stands for. */
static const gt_finding *merged_at(const gt_finding *finding, size_t index) {
    return index == 0 ? finding : &finding->related[index - 1];
}

/* By id: the worst severity of the findings about a tag. For free(), or NULL. */
static uint8_t *severities_of(const gti_view *view) {
    const gt_registry *registry = view->workspace.registry;
    uint8_t *worst = calloc(gt_registry_count(registry) + 1, 1);
    for (size_t i = 0; worst && i < gt_report_finding_count(view->reports[0]); i++) {
        const gt_finding *finding = gt_report_finding(view->reports[0], i);
        for (size_t n = 0; n < finding->count; n++) {
            const gt_finding *at = merged_at(finding, n);
            uint8_t *own = &worst[gt_tag_find_unredirected(registry, at->tag).id];
            *own = (uint8_t)gti_max(*own, at->severity);
        }
    }
    return worst;
}

static json_t *row_to_json(const gt_registry *registry, const gt_picker_row *row,
                           uint8_t severity) {
    const char *leaf = gt_tag_leaf_name(registry, row->tag);
    const char *after = leaf + row->found_start + row->found_length;
    return json_pack("{s:s, s:[s#, s#, s], s:i, s:b, s:b, s:i, s:b, s:o, s:s}", "tag",
                     gt_tag_name(registry, row->tag), "leaf", leaf, (int)row->found_start,
                     leaf + row->found_start, (int)row->found_length, after, "depth",
                     (int)row->depth, "open", (row->flags & GT_PICKER_OPEN) != 0, "matches",
                     (row->flags & GT_PICKER_MATCHES) != 0, "below", (int)row->match_count,
                     "explicit", gt_tag_is_explicit(registry, row->tag), "comment",
                     gti_json_from_bytes(gt_tag_comment(registry, row->tag)), "severity",
                     severity ? gt_severity_text((gt_severity)severity) : "");
}

static json_t *rows_to_json(const gti_view *view, gt_picker *picker, size_t first, size_t most) {
    gt_picker_row rows[MOST_ITEMS];
    size_t count = gt_picker_rows(picker, first, rows, gti_min(most, MOST_ITEMS));
    uint8_t *worst = severities_of(view);
    json_t *list = worst ? json_array() : NULL;
    for (size_t i = 0; worst && i < count; i++) {
        list = gti_json_append(
            list, row_to_json(view->workspace.registry, &rows[i], worst[rows[i].tag.id]));
    }
    free(worst);
    return list;
}

/* Each request brings the whole state of its tree, so any number of pages can share the picker. */
gti_reply gti_route_rows(gti_manager *manager, const json_t *request) {
    const gt_registry *registry = manager->view.workspace.registry;
    gt_picker *picker = manager->view.picker;
    gt_error error;
    gt_picker_set_search(picker, "");
    gt_picker_set_open(picker, GT_TAG_NONE, false);
    if (gt_picker_set_filter(picker, gti_text_field(request, "filter"), &error) != GT_OK) {
        return gti_reply_error(GTI_HTTP_BAD_REQUEST, error.message);
    }
    restore_tree(picker, registry, request);
    gt_tag wanted = gti_bool_field(request, "best")
                        ? gt_picker_best_match(picker)
                        : gt_tag_find_unredirected(registry, gti_text_field(request, "find"));
    size_t total = gt_picker_row_count(picker);
    size_t position = gt_picker_row_of(picker, wanted);
    return gti_reply_with(
        json_pack("{s:I, s:I, s:I, s:s, s:o}", "total", (json_int_t)total, "matches",
                  (json_int_t)gt_picker_match_count(picker), "position",
                  position < total ? (json_int_t)position : -1, "found",
                  position < total ? gt_tag_name(registry, wanted) : "", "rows",
                  rows_to_json(&manager->view, picker, gti_count_field(request, "first"),
                               gti_count_field(request, "count"))));
}

/* A file outside the project counts, as it does for `check`, but its lines are not shown. */
static json_t *finding_to_json(const gti_manager *manager, const gt_report *report, size_t index) {
    const gt_registry *registry = manager->view.workspace.registry;
    char real[GTI_MAX_PATH];
    const gt_finding *finding = gt_report_finding(report, index);
    json_t *item = gti_json_from_finding(finding);
    json_object_set_new(item, "is_tag",
                        json_boolean(gt_tag_is_valid(gt_tag_find(registry, finding->tag))));
    if (gti_manager_holds(manager, finding->file, real)) {
        json_object_set_new(item, "source",
                            gti_json_from_bytes(gt_report_source_line(report, index)));
    }
    return item;
}

/* Takes a list, and gives its first items and its length. */
static json_t *shortened(json_t *list) {
    size_t total = json_array_size(list);
    while (json_array_size(list) > MOST_ITEMS) {
        json_array_remove(list, json_array_size(list) - 1);
    }
    return json_pack("{s:I, s:o}", "total", (json_int_t)total, "items", list);
}

static json_t *old_names_of(const gt_registry *registry, gt_tag tag) {
    size_t count = gt_registry_redirects(registry, NULL, 0);
    gt_redirect *redirects = calloc(count + 1, sizeof *redirects);
    json_t *names = redirects ? json_array() : NULL;
    for (size_t i = 0, n = redirects ? gt_registry_redirects(registry, redirects, count) : 0; i < n;
         i++) {
        if (gt_tag_find(registry, redirects[i].old_name).id == tag.id) {
            names = gti_json_append(names, gti_json_from_bytes(redirects[i].old_name));
        }
    }
    free(redirects);
    return names;
}

static bool concerns(const gt_registry *registry, const gt_finding *finding, gt_tag tag,
                     const char *name) {
    for (size_t n = 0; n < finding->count; n++) {
        const char *own = merged_at(finding, n)->tag;
        if (gt_tag_find(registry, own).id == tag.id || gti_span_is(gti_span_of(own), name)) {
            return true;
        }
    }
    return false;
}

gti_reply gti_route_tag(gti_manager *manager, const json_t *request) {
    const gti_workspace *w = &manager->view.workspace;
    const gt_report *report = manager->view.reports[0];
    const char *name = gti_text_field(request, "tag");
    gt_error error;
    gt_tag tag = gt_tag_find_unredirected(w->registry, name);
    tag = gt_tag_is_valid(tag) ? tag : gt_tag_require(w->registry, name, &error);
    if (!gt_tag_is_valid(tag)) {
        return gti_reply_error(GTI_HTTP_NOT_FOUND, error.message);
    }
    json_t *findings = json_array();
    for (size_t i = 0; i < gt_report_finding_count(report); i++) {
        if (concerns(w->registry, gt_report_finding(report, i), tag, name)) {
            findings = gti_json_append(findings, finding_to_json(manager, report, i));
        }
    }
    json_t *references = gti_json_references(w, gt_tag_name(w->registry, tag), true);
    json_t *more =
        json_pack("{s:I, s:o, s:o, s:o, s:o}", "below",
                  (json_int_t)gt_tag_descendants(w->registry, tag, NULL, 0), "old_names",
                  old_names_of(w->registry, tag), "findings", shortened(findings), "used",
                  shortened(json_incref(json_object_get(references, "used"))), "possibly_used",
                  shortened(json_incref(json_object_get(references, "possibly_used"))));
    json_decref(references);
    json_t *body = gti_json_from_tag(w->project, w->registry, tag);
    if (json_object_update_new(body, more) != 0) {
        json_decref(body);
        body = NULL;
    }
    return gti_reply_with(body);
}

/* Errors come first. */
gti_reply gti_route_findings(gti_manager *manager, const json_t *request) {
    gti_view *view = &manager->view;
    bool unused = gti_bool_field(request, "unused");
    if (!view->reports[unused]) {
        view->reports[unused] = gt_check(
            view->workspace.registry,
            &GT_DESC(gt_check_desc, .scan = view->workspace.scan, .unused = true, .merge = true),
            NULL);
    }
    const gt_report *report = view->reports[unused];
    if (!report) {
        return gti_reply_with(NULL);
    }
    size_t count = gt_report_finding_count(report);
    size_t skipped = gti_count_field(request, "first");
    json_t *items = json_array();
    for (size_t i = 0; i < 2 * count && json_array_size(items) < MOST_ITEMS; i++) {
        size_t at = i < count ? i : i - count;
        bool is_due = (gt_report_finding(report, at)->severity == GT_SEVERITY_ERROR) == (i < count);
        if (is_due && skipped == 0) {
            items = gti_json_append(items, finding_to_json(manager, report, at));
        }
        skipped -= is_due && skipped > 0;
    }
    return gti_reply_with(json_pack("{s:I, s:I, s:o}", "total", (json_int_t)count, "undecided",
                                    (json_int_t)gt_report_undecided_count(report), "items", items));
}
