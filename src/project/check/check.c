/* The stages of a check, and the making of its report. */
#include "project/check/state.h"

static const char *keep_text(gti_checker *c, const char *text) {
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

GTI_PRINTF(4, 0)
static bool add_finding(gti_checker *c, gt_finding finding, bool is_sure, const char *format,
                        va_list arguments) {
    const gti_config_value *severity =
        gti_check_rule(c, finding.tag, GTI_KEY_SEVERITY, finding.code);
    if (severity && severity->number == 0) {
        return false;
    }
    finding.severity = severity ? (gt_severity)severity->number : finding.severity;
    if (!is_sure || is_only_warned_of(c, finding.tag)) {
        finding.severity = GT_SEVERITY_WARNING;
    }
    gti_text message = gti_text_growing(c->allocator);
    gti_text_vprintf(&message, format, arguments);
    finding.message = gti_text_span(&message).text;
    finding.code = keep_text(c, finding.code);
    finding.file = keep_text(c, finding.file);
    c->failed |= message.failed || !gti_findings_add(c->allocator, &c->report->findings, finding);
    gti_text_free(&message);
    return true;
}

GTI_PRINTF(4, 5)
static bool report(gti_checker *c, gt_finding finding, bool is_sure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool is_added = add_finding(c, finding, is_sure, format, arguments);
    va_end(arguments);
    return is_added;
}

bool gti_check_report(gti_checker *c, gt_finding finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool is_added = add_finding(c, finding, true, format, arguments);
    va_end(arguments);
    return is_added;
}

void gti_check_report_unsure(gti_checker *c, gt_finding finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_finding(c, finding, false, format, arguments);
    va_end(arguments);
}

bool gti_check_report_subtree(gti_checker *c, gt_finding finding, gt_tag tag, bool is_sure,
                              const char *message) {
    unsigned below = c->facts.items[tag.id].descendants;
    return below == 0 ? report(c, finding, is_sure, "%s", message)
                      : report(c, finding, is_sure, "%s (with %u tag%s below it)", message, below,
                               below == 1 ? "" : "s");
}

/* A load rates a finding by whether tags may be missing, and a check by its code. */
static void take_findings(gti_checker *c, const gti_findings *from) {
    for (size_t i = 0; i < from->list.count; i++) {
        gt_finding finding = from->list.items[i];
        if (strcmp(finding.code, GTI_CODE_UNREADABLE_SOURCE) == 0) {
            finding.severity = GT_SEVERITY_WARNING;
        } else if (strcmp(finding.code, GTI_CODE_INVALID_NAME) == 0) {
            finding.severity = GT_SEVERITY_ERROR;
        }
        gti_check_report(c, finding, "%s", finding.message);
    }
}

/* At any severity: a missing table is only a warning, and yet its tags are absent. */
static bool has_unread_text(const gti_findings *loaded) {
    for (size_t i = 0; i < loaded->list.count; i++) {
        const char *code = loaded->list.items[i].code;
        if (strcmp(code, GTI_CODE_UNREADABLE_SOURCE) == 0 || strcmp(code, GTI_CODE_SYNTAX) == 0) {
            return true;
        }
    }
    return false;
}

static gt_status check_options(const gt_registry *registry, gt_check_desc *options,
                               gt_error *error) {
    const gt_project *scanned = options->scan ? options->scan->project : options->project;
    options->project = options->project ? options->project : scanned;
    if (!registry || scanned != options->project || (scanned && scanned->registry != registry)) {
        return gti_fail(error, GT_ERROR_ARGUMENT,
                        "the registry, the project and the scan do not belong together");
    }
    for (size_t i = 0; i < options->rule_count; i++) {
        const gt_rule *rule = options->rules ? &options->rules[i] : NULL;
        if (!rule || !rule->code || !rule->fn ||
            (rule->severity != GT_SEVERITY_WARNING && rule->severity != GT_SEVERITY_ERROR)) {
            return gti_fail(error, GT_ERROR_ARGUMENT,
                            "rule %zu needs a code, a severity and a function", i);
        }
    }
    return GT_OK;
}

static void run_stages(gti_checker *c) {
    const gt_project *project = c->options.project;
    const gt_scan *scan = c->options.scan;
    gti_check_index_scopes(c);
    if (project) {
        take_findings(c, &project->findings);
        c->may_lack_tags =
            has_unread_text(&project->findings) || (scan && scan->unread_sources > 0);
    }
    gti_check_declarations(c);
    if (c->failed) {
        return;
    }
    gti_check_rules(c);
    gti_check_redirects(c);
    if (scan) {
        take_findings(c, &scan->findings);
        gti_check_uses(c);
    }
    if (scan && c->options.unused && !scan->options.declarations_only) {
        gti_check_unused(c);
    }
    gti_findings *undecided = &c->report->undecided;
    for (size_t i = 0; i < undecided->list.count; i++) {
        undecided->list.items[i].file = keep_text(c, undecided->list.items[i].file);
    }
    gti_findings_sort(undecided);
    gti_findings_sort(&c->report->findings);
    gti_check_read_lines(c);
}

gt_report *gt_check(const gt_registry *registry, const gt_check_desc *desc, gt_error *error) {
    static const gti_config no_config = {0};
    gti_checker c = {.registry = registry};
    if (GTI_DESC_READ(gt_check_desc, &c.options, desc, error) != GT_OK ||
        check_options(registry, &c.options, error) != GT_OK) {
        return NULL;
    }
    c.allocator = gt_registry_allocator(registry);
    c.config = c.options.project ? &c.options.project->config : &no_config;
    c.tag_count = (uint32_t)gt_registry_count(registry);
    c.report = gti_alloc_zeroed(c.allocator, sizeof *c.report);
    if (c.report) {
        c.report->allocator = c.allocator;
        c.report->text.match_case = true;
        run_stages(&c);
    }
    GTI_ARRAY_FREE(c.allocator, &c.facts);
    GTI_ARRAY_FREE(c.allocator, &c.scopes);
    GTI_ARRAY_FREE(c.allocator, &c.declarations);
    gti_intern_free(c.allocator, &c.subjects);
    if (!c.report || c.failed) {
        gt_report_destroy(c.report);
        gti_fail_memory(error);
        return NULL;
    }
    return c.report;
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
