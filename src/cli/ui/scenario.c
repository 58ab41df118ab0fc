/* The route that runs a scenario. It and its effect files see only the files that the scan found,
 * and of those only the ones that really lie inside the project. */
#include "cli/timeline_json.h"
#include "cli/ui/routes.h"
#include "io/system/fs.h"

enum {
    MOST_ENTRIES = 20000
};

typedef struct project_files {
    const gti_manager *manager;
    gti_text bytes;
} project_files;

static const char *path_of(size_t index, void *user) {
    return gt_scan_file(((const project_files *)user)->manager->view.workspace.scan, index);
}

static gt_status read_inside(size_t index, const void **bytes, size_t *size, void *user) {
    project_files *files = user;
    const gti_fs *fs = gti_fs_native();
    char path[GTI_MAX_PATH];
    gti_file_info info;
    gti_text *text = &files->bytes;
    if (!gti_manager_holds(files->manager, path_of(index, user), path) ||
        fs->inspect(fs, path, &info, NULL) != GT_OK || info.kind != GTI_FILE_REGULAR) {
        return GT_ERROR_FILE;
    }
    text->length = 0;
    gt_status status = fs->read(fs, path, GT_MAX_FILE_SIZE, text, NULL);
    *bytes = gti_text_span(text).text;
    *size = gti_text_span(text).length;
    return status;
}

gti_reply gti_route_scenario(gti_manager *manager, const json_t *request) {
    const gti_workspace *w = &manager->view.workspace;
    const char *path = gti_text_field(request, "file");
    project_files files = {manager, .bytes = gti_text_growing(gt_registry_allocator(w->registry))};
    if (!gti_path_has_extension(gti_span_of(path), ".sim")) {
        return gti_reply_error(GTI_HTTP_NOT_FOUND, "the project has no such scenario");
    }
    gt_error error;
    gt_scenario *scenario =
        gt_scenario_load(w->registry, path,
                         &GT_DESC(gt_scenario_desc, .files = {path_of, read_inside, &files, NULL},
                                  .max_entries = MOST_ENTRIES),
                         &error);
    gti_text_free(&files.bytes);
    if (!scenario) {
        return gti_reply_error(GTI_HTTP_BAD_REQUEST, error.message);
    }
    bool has_finished = gt_scenario_run(scenario, &error) == GT_OK;
    json_t *body = gti_json_from_timeline(scenario, has_finished ? NULL : &error);
    gt_scenario_destroy(scenario);
    return gti_reply_with(body);
}
