#include "cli/workspace.h"

#include "cli/output.h"
#include "io/findings.h"
#include "io/system/fs.h"

#include <gametags/edit.h>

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

/* Those of one cause are printed as one. */
static void print_findings(const gti_workspace *workspace) {
    const gt_allocator *allocator = gt_registry_allocator(workspace->registry);
    size_t loaded = gt_project_finding_count(workspace->project);
    size_t count = loaded + (workspace->scan ? gt_scan_finding_count(workspace->scan) : 0);
    gti_findings all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = gti_findings_add(allocator, &all,
                              i < loaded ? *gt_project_finding(workspace->project, i)
                                         : *gt_scan_finding(workspace->scan, i - loaded));
    }
    if (!ok || !gti_findings_merge(allocator, &all, NULL)) {
        gti_exit_out_of_memory();
    }
    for (size_t i = 0; i < all.list.count; i++) {
        gti_print_finding(stderr, &all.list.items[i]);
    }
    gti_findings_free(allocator, &all);
}

static bool scan(gti_workspace *workspace, gti_project_need need) {
    size_t shown = SIZE_MAX;
    gt_scan_desc desc =
        GT_DESC(gt_scan_desc, .declarations_only = need < GTI_PROJECT_USES,
                .without_literals = need == GTI_PROJECT_GENERATE,
                .progress = gti_takes_escapes(stderr) ? show_progress : NULL, .user = &shown);
    gt_error error;
    workspace->scan = gt_project_scan(workspace->registry, workspace->project, &desc, &error);
    if (need != GTI_PROJECT_CHECK) {
        print_findings(workspace);
    }
    if (!workspace->scan) {
        gti_print_error("%s", error.message);
    }
    return workspace->scan != NULL;
}

static bool load(gti_workspace *workspace, const char *path, gti_project_need need) {
    char found[GTI_MAX_PATH];
    if (!path && gt_project_locate(".", found, sizeof found) == 0) {
        gti_print_error("no project in this folder or above it; name a project folder or a tag "
                        "file with -p PATH");
        return false;
    }
    path = path ? path : found;
    gt_error error;
    gt_recovery recovery = GT_RECOVERY_NONE;
    if (gt_edit_recover(workspace->registry, path, &recovery, &error) == GT_OK) {
        workspace->project = gt_project_load(workspace->registry, path, NULL, &error);
    }
    if (recovery != GT_RECOVERY_NONE) {
        fprintf(stderr, "gametags: an edit had been cut short, and is now %s\n",
                recovery == GT_RECOVERY_UNDONE ? "undone" : "finished");
    }
    if (!workspace->project) {
        gti_print_error("%s", error.message);
        return false;
    }
    return need == GTI_PROJECT_FILES || scan(workspace, need);
}

bool gti_workspace_open(gti_workspace *workspace, const char *path, gti_project_need need) {
    *workspace = (gti_workspace){gt_registry_create(NULL, NULL), NULL, NULL};
    if (!workspace->registry) {
        gti_exit_out_of_memory();
        return false;
    }
    return (!path && need == GTI_PROJECT_NONE) || load(workspace, path, need);
}

void gti_workspace_close(gti_workspace *workspace) {
    gt_scan_destroy(workspace->scan);
    gt_project_destroy(workspace->project);
    gt_registry_destroy(workspace->registry);
    *workspace = (gti_workspace){0};
}

gti_exit gti_workspace_run(const gti_args *args, gti_project_need need, gti_work_fn *work) {
    gti_workspace workspace;
    gti_exit status = GTI_EXIT_ERROR;
    if (gti_workspace_open(&workspace, args->globals[GTI_GLOBAL_PROJECT], need)) {
        status = work(&workspace, args);
    }
    if (need != GTI_PROJECT_CHECK && workspace.project &&
        gt_project_error_count(workspace.project) > 0) {
        status = GTI_EXIT_ERROR;
    }
    gti_workspace_close(&workspace);
    return status;
}
