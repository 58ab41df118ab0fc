/* Adding findings to a report, and what can be asked of it. */
#include "project/check/state.h"
#include "project/tag_names.h"

const char *gti_check_suggest(gti_checker *c, const char *name) {
    const char *nearest = gti_suggest(&c->suggester, c->registry, gti_span_of(name));
    c->failed |= !nearest;
    return nearest ? nearest : "";
}

gti_advice gti_check_advice(const char *suggestion, const char *remedy) {
    gti_advice advice;
    gti_text text = gti_text_over(advice.text, sizeof advice.text);
    if (*suggestion) {
        gti_text_printf(&text, "did you mean %s?", gti_quote_text(suggestion).text);
    } else {
        gti_text_add(&text, remedy);
    }
    gti_text_finish(&text);
    return advice;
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
    va_list arguments;
    va_start(arguments, format);
    c->failed |=
        gti_check_wants(c, finding.file) &&
        !gti_findings_report(c->allocator, &c->report->findings, finding, format, arguments);
    va_end(arguments);
    return true;
}

bool gti_check_report_subtree(gti_checker *c, gti_sureness sureness, gt_finding finding, gt_tag tag,
                              const char *message, const char *ending) {
    unsigned below = c->facts.items[tag.id].descendants;
    return below == 0 ? gti_check_report(c, sureness, finding, "%s%s", message, ending)
                      : gti_check_report(c, sureness, finding, "%s (with %u tag%s below it)%s",
                                         message, below, below == 1 ? "" : "s", ending);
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

size_t gt_report_accepted_count(const gt_report *report) {
    return report->accepted;
}

size_t gt_report_undecided_count(const gt_report *report) {
    return report->undecided.list.count;
}

const gt_finding *gt_report_undecided(const gt_report *report, size_t index) {
    return index < report->undecided.list.count ? &report->undecided.list.items[index] : NULL;
}
