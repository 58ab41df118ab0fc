/* The route that sums a project up. The page asks it often, to hear of changes. */
#include "cli/ui/routes.h"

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
    const gti_view *view = &manager->view;
    if (gti_count_field(request, "known") == manager->version) {
        return gti_reply_with(json_pack("{s:I}", "version", (json_int_t)manager->version));
    }
    char resolved[GTI_MAX_PATH];
    const gti_fs *fs = gti_fs_native();
    const char *path = fs->resolve(fs, manager->path, resolved) ? resolved : manager->path;
    size_t errors = gt_report_error_count(manager->view.reports[0]);
    return gti_reply_with(json_pack(
        "{s:I, s:o, s:o, s:I, s:I, s:I, s:o, s:b, s:o, s:o}", "version",
        (json_int_t)manager->version, "name", gti_json_from_bytes(gti_path_name(path)), "path",
        gti_json_from_bytes(path), "tags", (json_int_t)view->tag_count, "errors",
        (json_int_t)errors, "warnings",
        (json_int_t)(gt_report_finding_count(manager->view.reports[0]) - errors), "files",
        files_to_json(view->project), "is_folder", *gt_project_root(view->project) != '\0',
        "scenarios", scenarios_to_json(view->scan), "problem",
        gti_json_from_bytes(manager->problem.message)));
}
