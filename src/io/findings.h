/* The one way to collect findings. */
#ifndef GTI_IO_FINDINGS_H
#define GTI_IO_FINDINGS_H

#include "base/arena.h"
#include "base/array.h"

#include <gametags/project.h>

#define GTI_CODE_INVALID_NAME "invalid-name"
#define GTI_CODE_NET_SETTING "net-setting"
#define GTI_CODE_SYNTAX "syntax"
#define GTI_CODE_UNREADABLE_SOURCE "unreadable-source"
#define GTI_CODE_UNUSUAL_FORM "unusual-form"

/* All zero is empty. */
typedef struct gti_findings {
    GTI_ARRAY(gt_finding) list;
    gti_arena text;
    size_t error_count;
} gti_findings;

/* Copies the tag, which may be NULL, and the message. The code and the file must outlive the list.
 * Gives false when memory is exhausted. */
bool gti_findings_add(const gt_allocator *allocator, gti_findings *findings, gt_finding finding);

/* By file, line and column. */
void gti_findings_sort(gti_findings *findings);

void gti_findings_free(const gt_allocator *allocator, gti_findings *findings);

#endif
