/* Adding findings to a report, and what can be asked of it. */
#include "project/check/state.h"
#include "project/tag_names.h"

const char *gti_check_keep(gti_checker *c, const char *text) {
    if (!text || !*text) {
        return "";
    }
    const gti_entry *entry = gti_intern_add(c->allocator, &c->report->text, gti_span_of(text));
    c->failed |= !entry;
    return entry ? entry->text : "";
}

static bool is_only_warned_of(const gti_checker *c, const char *tag) {
    for (size_t i = 0; i < c->config->values.count; i++) {
        const gti_config_value *value = &c->config->values.items[i];
        if (value->key == GTI_KEY_WARN_ONLY &&
            gti_name_is_under(gti_span_of(tag), gti_span_of(value->text))) {
            return true;
        }
    }
    return false;
}

bool gti_check_report(gti_checker *c, gti_sureness sureness, gt_finding finding, const char *format,
                      ...) {
    const gti_config_value *severity =
        gti_check_rule(c, finding.tag, GTI_KEY_SEVERITY, finding.code);
    if (severity && severity->number == 0) {
        return false;
    }
    finding.severity = severity ? (gt_severity)severity->number : finding.severity;
    if (sureness == GTI_UNSURE || is_only_warned_of(c, finding.tag)) {
        finding.severity = GT_SEVERITY_WARNING;
    }
    gti_text message = gti_text_growing(c->allocator);
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&message, format, arguments);
    va_end(arguments);
    finding.message = gti_text_span(&message).text;
    finding.code = gti_check_keep(c, finding.code);
    finding.file = gti_check_keep(c, finding.file);
    c->failed |= message.failed || !gti_findings_add(c->allocator, &c->report->findings, finding);
    gti_text_free(&message);
    return true;
}

bool gti_check_report_subtree(gti_checker *c, gti_sureness sureness, gt_finding finding, gt_tag tag,
                              const char *message) {
    unsigned below = c->facts.items[tag.id].descendants;
    return below == 0 ? gti_check_report(c, sureness, finding, "%s", message)
                      : gti_check_report(c, sureness, finding, "%s (with %u tag%s below it)",
                                         message, below, below == 1 ? "" : "s");
}

void gt_report_destroy(gt_report *report) {
    if (report) {
        gti_findings_free(report->allocator, &report->findings);
        gti_findings_free(report->allocator, &report->undecided);
        GTI_ARRAY_FREE(report->allocator, &report->lines);
        gti_intern_free(report->allocator, &report->text);
        gti_free(report->allocator, report, sizeof *report);
    }
}

size_t gt_report_finding_count(const gt_report *report) {
    return report->findings.list.count;
}

const gt_finding *gt_report_finding(const gt_report *report, size_t index) {
    return index < report->findings.list.count ? &report->findings.list.items[index] : NULL;
}

const char *gt_report_source_line(const gt_report *report, size_t index) {
    return index < report->lines.count ? report->lines.items[index] : "";
}

size_t gt_report_error_count(const gt_report *report) {
    return report->findings.error_count;
}

size_t gt_report_undecided_count(const gt_report *report) {
    return report->undecided.list.count;
}

const gt_finding *gt_report_undecided(const gt_report *report, size_t index) {
    return index < report->undecided.list.count ? &report->undecided.list.items[index] : NULL;
}
