#include "cli/ui/manager.h"

#include "cli/output.h"
#include "cli/ui/system.h"

static void free_view(gti_view *view) {
    gt_picker_destroy(view->picker);
    gt_report_destroy(view->reports[0]);
    gt_report_destroy(view->reports[1]);
    gti_workspace_close(&view->workspace);
}

/* A new registry each time, since a live one keeps every tag that it ever had. */
static bool load_view(const char *path, gti_view *view, gt_error *error) {
    gti_workspace *w = &view->workspace;
    *view = (gti_view){.workspace.registry = gt_registry_create(NULL, error)};
    if (w->registry && gt_edit_recover(w->registry, path, NULL, error) == GT_OK) {
        w->project = gt_project_load(w->registry, path, NULL, error);
    }
    w->scan = w->project ? gt_project_scan(w->registry, w->project, NULL, error) : NULL;
    if (w->scan) {
        view->reports[0] =
            gt_check(w->registry, &GT_DESC(gt_check_desc, .scan = w->scan, .merge = true), error);
    }
    view->picker = view->reports[0] ? gt_picker_create(w->registry, NULL, error) : NULL;
    return view->picker != NULL;
}

static void reload(gti_manager *manager) {
    gti_view view;
    gt_error problem = {.status = GT_OK};
    bool is_loaded = load_view(manager->path, &view, &problem);
    gti_lock_enter(&manager->lock);
    if (is_loaded) {
        gti_view old = manager->view;
        manager->view = view;
        view = old;
    }
    manager->problem = problem;
    manager->version++;
    gti_lock_leave(&manager->lock);
    free_view(&view);
}

/* The fingerprint is taken before the load, so a change during it is seen next time. */
uint64_t gti_manager_follow(gti_manager *manager) {
    gti_lock_enter(&manager->loading);
    const gt_project *shown = manager->view.workspace.project;
    uint64_t start = gti_system_milliseconds();
    uint64_t fingerprint = manager->fingerprint;
    gt_project_fingerprint(shown ? shown : manager->anchor, &fingerprint, NULL);
    uint64_t spent = gti_system_milliseconds() - start;
    if (!shown || fingerprint != manager->fingerprint) {
        manager->fingerprint = fingerprint;
        reload(manager);
    }
    gti_lock_leave(&manager->loading);
    return spent;
}

bool gti_manager_open(gti_manager *manager, const gt_project *anchor) {
    const char *root = gt_project_root(anchor);
    *manager = (gti_manager){*root ? root : gt_project_file(anchor, 0), .anchor = anchor};
    if (!gti_lock_init(&manager->loading) || !gti_lock_init(&manager->lock)) {
        gti_exit_out_of_memory();
        return false;
    }
    gti_manager_follow(manager);
    if (manager->problem.status != GT_OK) {
        gti_print_error("%s", manager->problem.message);
        gti_manager_close(manager);
        return false;
    }
    return true;
}

void gti_manager_close(gti_manager *manager) {
    for (size_t i = 0; i < GTI_MOST_PLANS; i++) {
        gt_edit_destroy(manager->plans[i].edit);
    }
    free_view(&manager->view);
    gti_lock_free(&manager->lock);
    gti_lock_free(&manager->loading);
}

static bool has_drive(const char *path) {
#ifdef _WIN32
    return path[0] && path[1] == ':';
#else
    (void)path;
    return false;
#endif
}

bool gti_manager_holds(const gti_manager *manager, const char *file, char real[GTI_MAX_PATH]) {
    const gti_fs *fs = gti_fs_native();
    bool is_rooted = strspn(file, GTI_SEPARATORS) > 0 || has_drive(file);
    const char *folder = is_rooted ? "" : gt_project_root(manager->anchor);
    char root[GTI_MAX_PATH];
    char path[GTI_MAX_PATH];
    int written = snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", file);
    if (written < 0 || (size_t)written >= sizeof path || !fs->resolve(fs, manager->path, root)) {
        return false;
    }
    while (!fs->resolve(fs, path, real)) {
        size_t name = (size_t)(gti_path_name(path) - path);
        /* A drive with no slash would be its current folder. */
        if (name == 0 || (name == 3 && has_drive(path))) {
            return false;
        }
        path[name - 1] = '\0';
    }
    size_t length = strlen(root);
    return strncmp(real, root, length) == 0 &&
           (real[length] == '\0' || real[length] == '/' || root[length - 1] == '/');
}

uint64_t gti_manager_keep_plan(gti_manager *manager, gt_edit *edit) {
    gti_lock_enter(&manager->lock);
    uint64_t id = ++manager->last_plan;
    gt_edit *oldest = manager->plans[id % GTI_MOST_PLANS].edit;
    manager->plans[id % GTI_MOST_PLANS].id = id;
    manager->plans[id % GTI_MOST_PLANS].edit = edit;
    gti_lock_leave(&manager->lock);
    gt_edit_destroy(oldest);
    return id;
}

gt_edit *gti_manager_take_plan(gti_manager *manager, uint64_t id) {
    gt_edit *edit = NULL;
    gti_lock_enter(&manager->lock);
    if (manager->plans[id % GTI_MOST_PLANS].id == id) {
        edit = manager->plans[id % GTI_MOST_PLANS].edit;
        manager->plans[id % GTI_MOST_PLANS].edit = NULL;
    }
    gti_lock_leave(&manager->lock);
    return edit;
}
