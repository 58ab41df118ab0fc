/* A project as the tools see it: its tags, the record of its tag files, and the scan of the rest.
 */
#ifndef GTI_PROJECT_MODEL_H
#define GTI_PROJECT_MODEL_H

#include "io/system/fs.h"

#include <gametags/scan.h>

/* All zero is empty. Each has a registry of its own, since one that lives on keeps every tag that
 * it ever had. */
typedef struct gti_model {
    gt_registry *registry;
    gt_project *project;
    gt_scan *scan;
} gti_model;

/* Fills in the registry and the project, or leaves the model empty. The allocator is borrowed, and
 * the file system outlives the model. `invalid_characters` may be NULL. */
gt_status gti_model_load(gti_model *model, const gt_allocator *allocator,
                         const char *invalid_characters, const gti_fs *fs, const char *path,
                         gt_error *error);

/* Leaves it empty. */
void gti_model_free(gti_model *model);

#endif
