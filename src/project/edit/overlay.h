/* The disk as it would be once a plan is applied. Any number of threads may read it. */
#ifndef GTI_PROJECT_EDIT_OVERLAY_H
#define GTI_PROJECT_EDIT_OVERLAY_H

#include "io/system/fs.h"
#include "project/edit/plan.h"

typedef struct gti_overlay {
    gti_fs fs; /* first, so that its calls can find the rest */
    const gt_edit *edit;
    const gti_document *created; /* a plan creates one file at most */
    char created_path[GTI_MAX_PATH];
} gti_overlay;

void gti_overlay_start(gti_overlay *overlay, const gt_edit *edit);

#endif
