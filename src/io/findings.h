/* The one way to make and collect findings. */
#ifndef GTI_IO_FINDINGS_H
#define GTI_IO_FINDINGS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/compiler.h"
#include "format/place.h"

#include <gametags/project.h>

#include <stdarg.h>

#define GTI_CODE_CASE_CONFLICT "case-conflict"
#define GTI_CODE_CONTENT_CHILD "content-child"
#define GTI_CODE_CONTENT_ROOT "content-root"
#define GTI_CODE_DUPLICATE_TAG "duplicate-tag"
#define GTI_CODE_EDITOR_ONLY_TAG "editor-only-tag"
#define GTI_CODE_EFFECT_LOOP "effect-loop"
#define GTI_CODE_ENCODING "encoding"
#define GTI_CODE_FOREIGN_OWNER "foreign-owner"
#define GTI_CODE_IGNORED_KEY "ignored-key"
#define GTI_CODE_INVALID_EFFECT "invalid-effect"
#define GTI_CODE_INVALID_NAME "invalid-name"
#define GTI_CODE_MAX_DEPTH "max-depth"
#define GTI_CODE_MERGE_CONFLICT "merge-conflict"
#define GTI_CODE_MISSING_COMMENT "missing-comment"
#define GTI_CODE_NAMING "naming"
#define GTI_CODE_NET_SETTING "net-setting"
#define GTI_CODE_REDIRECT_CONFLICT "redirect-conflict"
#define GTI_CODE_REDIRECT_CYCLE "redirect-cycle"
#define GTI_CODE_REDIRECT_DECLARED "redirect-declared"
#define GTI_CODE_REDIRECT_TARGET "redirect-target"
#define GTI_CODE_REDIRECTED_USE "redirected-use"
#define GTI_CODE_RESTRICTED_CHILD "restricted-child"
#define GTI_CODE_STALE_TAG "stale-tag"
#define GTI_CODE_SYNTAX "syntax"
#define GTI_CODE_TYPE_MISMATCH "type-mismatch"
#define GTI_CODE_UNDECLARED_TAG "undeclared-tag"
#define GTI_CODE_UNFINISHED_EDIT "unfinished-edit"
#define GTI_CODE_UNKNOWN_FILTER "unknown-filter"
#define GTI_CODE_UNKNOWN_NAME "unknown-name"
#define GTI_CODE_UNREADABLE_SOURCE "unreadable-source"
#define GTI_CODE_UNSENT_EVENT "unsent-event"
#define GTI_CODE_UNUSABLE_ABILITY "unusable-ability"
#define GTI_CODE_UNUSED_TAG "unused-tag"
#define GTI_CODE_UNUSUAL_FORM "unusual-form"

/* A finding with no message yet. Until it is added to a list, any of its text may be NULL. */
static inline gt_finding gti_finding(const char *code, gt_severity severity, const char *tag,
                                     const char *file, gti_range range) {
    return (gt_finding){.code = code,
                        .severity = severity,
                        .tag = tag,
                        .file = file,
                        .line = range.start.line,
                        .column = range.start.column,
                        .end_line = range.end.line,
                        .end_column = range.end.column};
}

static inline bool gti_finding_is(const gt_finding *finding, const char *code) {
    return strcmp(finding->code, code) == 0;
}

/* All zero is empty. */
typedef struct gti_findings {
    GTI_ARRAY(gt_finding) list;
    gti_arena text;
    size_t error_count;
} gti_findings;

/* Copies a finding, with all its text and related places. The second gives it a message. They give
 * false when memory is exhausted. */
bool gti_findings_add(const gt_allocator *allocator, gti_findings *findings, gt_finding finding);
GTI_PRINTF(4, 0)
bool gti_findings_report(const gt_allocator *allocator, gti_findings *findings, gt_finding finding,
                         const char *format, va_list arguments);

/* By file, line and column. */
void gti_findings_sort(gti_findings *findings);

/* Makes the first finding of each cause stand for all of them. `firsts`, which may be NULL, has
 * room for an item for each finding, and gets the former position of each that is left. Gives
 * false, and changes nothing, when memory is exhausted. */
bool gti_findings_merge(const gt_allocator *allocator, gti_findings *findings, size_t *firsts);

/* Leaves the list empty. */
void gti_findings_free(const gt_allocator *allocator, gti_findings *findings);

#endif
