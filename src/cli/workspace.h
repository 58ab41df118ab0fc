/* The registry and the project that a command works on. */
#ifndef GTI_CLI_WORKSPACE_H
#define GTI_CLI_WORKSPACE_H

#include "cli/args.h"

#include <gametags/scan.h>

typedef struct gti_workspace {
    gt_registry *registry;
    gt_project *project; /* or NULL */
    gt_scan *scan;       /* with a project */
} gti_workspace;

/* What a command needs. Without -p, all but the first look from the current folder upwards. */
typedef enum gti_project_need {
    GTI_PROJECT_NONE,     /* its tags if there is a -p, and else no project */
    GTI_PROJECT_FILES,    /* only its place, for an edit, which reads and reports for itself */
    GTI_PROJECT_SEARCH,   /* its tags, those of its code included */
    GTI_PROJECT_GENERATE, /* the same, without those that have identifiers already */
    GTI_PROJECT_USES,     /* also where tags are used */
    GTI_PROJECT_CHECK     /* the same, and the command itself deals with findings */
} gti_project_need;

typedef gti_exit gti_work_fn(const gti_workspace *workspace, const gti_args *args);

/* The two halves of gti_workspace_run. The first gives false after saying why; call the second
 * anyway. `path` may be NULL. */
bool gti_workspace_open(gti_workspace *workspace, const char *path, gti_project_need need);
void gti_workspace_close(gti_workspace *workspace);

/* Loads the project, prints its findings on standard error, and does the work. If part of the
 * project could not be read the work is still done, but the result is GTI_EXIT_ERROR. */
gti_exit gti_workspace_run(const gti_args *args, gti_project_need need, gti_work_fn *work);

#endif
