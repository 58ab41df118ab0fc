#include "project/outline/outline.h"
#include "project/scan/text/text.h"

void gti_read_scenario(gti_scan_worker *worker, gti_span text) {
    gti_outline outline = {.allocator = worker->scan->allocator};
    gti_outline_scenario(&outline, text);
    for (size_t i = 0; i < outline.terms.count; i++) {
        const gti_term *term = &outline.terms.items[i];
        if (term->kind == GTI_TERM_TAG) {
            gti_worker_add(worker, term->name, term->source,
                           (gti_found){.reference.kind = GT_REFERENCE_USES});
        }
    }
    worker->failed |= outline.failed;
    gti_outline_free(&outline);
}
