/* The registry and the project that a command works on. */
#ifndef GTI_CLI_WORKSPACE_H
#define GTI_CLI_WORKSPACE_H

#include "cli/args.h"

#include <gametags/project.h>

typedef struct gti_workspace {
    gt_registry *registry;
    gt_project *project; /* or NULL */
} gti_workspace;

/* What a command does when there is no -p. */
typedef enum gti_project_default {
    GTI_PROJECT_SEARCH, /* from the current folder upwards */
    GTI_PROJECT_NONE
} gti_project_default;

typedef gti_exit gti_work_fn(const gti_workspace *workspace, const gti_args *args);

/* Loads the project, prints its findings on standard error, and does the work. If part of the
 * project could not be read the work is still done, but the result is GTI_EXIT_ERROR. */
gti_exit gti_workspace_run(const gti_args *args, gti_project_default fallback, gti_work_fn *work);

#endif
