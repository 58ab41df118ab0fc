#include "cli/workspace.h"

#include "cli/output.h"
#include "io/fs.h"

static bool load(gti_workspace *workspace, const char *path) {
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
    for (size_t i = 0; i < gt_project_finding_count(workspace->project); i++) {
        gti_print_finding(stderr, gt_project_finding(workspace->project, i));
    }
    return true;
}

gti_exit gti_workspace_run(const gti_args *args, gti_project_default fallback, gti_work_fn *work) {
    gti_workspace workspace = {gt_registry_create(NULL, NULL), NULL};
    if (!workspace.registry) {
        return gti_exit_out_of_memory();
    }
    const char *path = args->globals[GTI_GLOBAL_PROJECT];
    gti_exit status = GTI_EXIT_ERROR;
    if ((!path && fallback == GTI_PROJECT_NONE) || load(&workspace, path)) {
        status = work(&workspace, args);
    }
    if (workspace.project && gt_project_error_count(workspace.project) > 0) {
        status = GTI_EXIT_ERROR;
    }
    gt_project_destroy(workspace.project);
    gt_registry_destroy(workspace.registry);
    return status;
}
