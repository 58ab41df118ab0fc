/* A baseline: the saved findings that a check is to accept. */
#ifndef GTI_CLI_BASELINE_H
#define GTI_CLI_BASELINE_H

#include "base/intern.h"
#include "base/text.h"

#include <gametags/check.h>

typedef struct gti_baseline {
    gti_intern keys;
    gti_text key; /* scratch */
} gti_baseline;

/* Gives false after saying why. Either way, end with gti_baseline_free. */
bool gti_baseline_read(gti_baseline *baseline, const gt_allocator *allocator, const char *path);
void gti_baseline_free(gti_baseline *baseline);

/* Its user pointer is the baseline. */
gt_accept_fn gti_baseline_accepts;

#endif
