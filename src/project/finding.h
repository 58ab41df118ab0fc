/* What the tools share in making a finding. */
#ifndef GTI_PROJECT_FINDING_H
#define GTI_PROJECT_FINDING_H

#include "base/error.h"

#include <gametags/project.h>

/* A finding with no message yet, at a gt_declaration, a gt_redirect or a gt_reference. */
#define GTI_FINDING_AT(code, severity, tag, at)                                                    \
    ((gt_finding){code, severity, tag, (at)->file, (at)->line, (at)->column, ""})

/* The same, about the tag that a declaration or a reference names. */
#define GTI_FINDING_ABOUT(code, severity, at) GTI_FINDING_AT(code, severity, (at)->name, at)

static inline gti_quoted gti_quote_text(const char *text) {
    return gti_quote(gti_span_of(text));
}

#endif
