#include "io/findings.h"

#include <stdlib.h>

bool gti_findings_add(const gt_allocator *allocator, gti_findings *findings, gt_finding finding) {
    finding.tag = gti_arena_copy(allocator, &findings->text, gti_span_of(finding.tag));
    finding.message = gti_arena_copy(allocator, &findings->text, gti_span_of(finding.message));
    if (!finding.tag || !finding.message || !GTI_PUSH(allocator, &findings->list, finding)) {
        return false;
    }
    findings->error_count += finding.severity == GT_SEVERITY_ERROR;
    return true;
}

static int compare_findings(const void *left, const void *right) {
    const gt_finding *a = left;
    const gt_finding *b = right;
    int order = strcmp(a->file, b->file);
    if (order != 0) {
        return order;
    }
    if (a->line != b->line) {
        return a->line < b->line ? -1 : 1;
    }
    if (a->column != b->column) {
        return a->column < b->column ? -1 : 1;
    }
    order = strcmp(a->message, b->message);
    return order != 0 ? order : strcmp(a->code, b->code);
}

void gti_findings_sort(gti_findings *findings) {
    if (findings->list.count > 1) {
        qsort(findings->list.items, findings->list.count, sizeof(gt_finding), compare_findings);
    }
}

void gti_findings_free(const gt_allocator *allocator, gti_findings *findings) {
    GTI_ARRAY_FREE(allocator, &findings->list);
    gti_arena_free(allocator, &findings->text);
}
