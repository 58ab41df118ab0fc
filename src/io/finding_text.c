/* A finding as a line of text. */
#include "format/printable.h"

#include <gametags/project.h>

const char *gt_severity_text(gt_severity severity) {
    return severity == GT_SEVERITY_ERROR ? "error" : "warning";
}

size_t gt_finding_to_text(const gt_finding *finding, char *out, size_t capacity) {
    gti_text text = gti_text_over(out, capacity);
    gti_text_add_printable(&text, gti_span_of(finding->file));
    if (finding->line > 0) {
        gti_text_printf(&text, ":%u", (unsigned)finding->line);
    }
    if (finding->line > 0 && finding->column > 0) {
        gti_text_printf(&text, ":%u", (unsigned)finding->column);
    }
    gti_text_printf(&text, "%s%s: ", text.length > 0 ? ": " : "",
                    gt_severity_text(finding->severity));
    gti_text_add_printable(&text, gti_span_of(finding->message));
    gti_text_add(&text, " [");
    gti_text_add_printable(&text, gti_span_of(finding->code));
    gti_text_add_char(&text, ']');
    return gti_text_finish(&text);
}
