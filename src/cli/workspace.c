#include "cli/workspace.h"

#include "cli/output.h"
#include "io/fs.h"

enum {
    FILES_WORTH_PROGRESS = 1000
};

static void show_progress(size_t done, size_t total, void *shown) {
    size_t percent = total > 0 ? done * 100 / total : 100;
    if (total >= FILES_WORTH_PROGRESS && percent != *(size_t *)shown) {
        *(size_t *)shown = percent;
        fprintf(stderr, "\rreading %zu files: %zu%%%s", total, percent,
                done == total ? "\r\033[K" : "");
    }
}

static bool scan(gti_workspace *workspace, gti_project_need need) {
    size_t shown = SIZE_MAX;
    gt_scan_desc desc =
        GT_DESC(gt_scan_desc, .declarations_only = need < GTI_PROJECT_USES,
                .without_literals = need == GTI_PROJECT_GENERATE,
                .progress = gti_is_terminal(stderr) ? show_progress : NULL, .user = &shown);
    gt_error error;
    workspace->scan = gt_project_scan(workspace->registry, workspace->project, &desc, &error);
    if (!workspace->scan) {
        gti_print_error("%s", error.message);
        return false;
    }
    for (size_t i = 0; need != GTI_PROJECT_CHECK && i < gt_scan_finding_count(workspace->scan);
         i++) {
        gti_print_finding(stderr, gt_scan_finding(workspace->scan, i));
    }
    return true;
}

static bool load(gti_workspace *workspace, const char *path, gti_project_need need) {
    char found[GTI_MAX_PATH];
    if (!path && gt_project_locate(".", found, sizeof found) == 0) {
        gti_print_error("no project in this folder or above it; name a project folder or a tag "
                        "file with -p PATH");
        return false;
    }
    gt_error error;
    workspace->project = gt_project_load(workspace->registry, path ? path : found, NULL, &error);
    if (!workspace->project) {
        gti_print_error("%s", error.message);
        return false;
    }
    for (size_t i = 0;
         need != GTI_PROJECT_CHECK && i < gt_project_finding_count(workspace->project); i++) {
        gti_print_finding(stderr, gt_project_finding(workspace->project, i));
    }
    return scan(workspace, need);
}

gti_exit gti_workspace_run(const gti_args *args, gti_project_need need, gti_work_fn *work) {
    gti_workspace workspace = {gt_registry_create(NULL, NULL), NULL, NULL};
    if (!workspace.registry) {
        return gti_exit_out_of_memory();
    }
    const char *path = args->globals[GTI_GLOBAL_PROJECT];
    gti_exit status = GTI_EXIT_ERROR;
    if ((!path && need == GTI_PROJECT_NONE) || load(&workspace, path, need)) {
        status = work(&workspace, args);
    }
    if (need != GTI_PROJECT_CHECK && workspace.project &&
        gt_project_error_count(workspace.project) > 0) {
        status = GTI_EXIT_ERROR;
    }
    gt_scan_destroy(workspace.scan);
    gt_project_destroy(workspace.project);
    gt_registry_destroy(workspace.registry);
    return status;
}
