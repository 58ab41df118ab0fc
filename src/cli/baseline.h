/* Findings that a project has accepted for now: an earlier `check --format json`. */
#ifndef GTI_CLI_BASELINE_H
#define GTI_CLI_BASELINE_H

#include <gametags/project.h>

#include <jansson.h>

/* The set of them, which the caller releases, or NULL after saying why. */
json_t *gti_baseline_read(const gt_allocator *allocator, const char *path);

/* It goes by code, tag and file, so that moving lines revives nothing. */
bool gti_baseline_has(const json_t *baseline, const gt_finding *finding);

#endif
