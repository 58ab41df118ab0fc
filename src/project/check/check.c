/* A check from start to end. */
#include "project/check/state.h"

/* A load rates a finding by whether tags may be missing, and a check by its code. */
static void take_findings(gti_checker *c, const gti_findings *from) {
    for (size_t i = 0; i < from->list.count; i++) {
        gt_finding finding = from->list.items[i];
        if (strcmp(finding.code, GTI_CODE_UNREADABLE_SOURCE) == 0) {
            finding.severity = GT_SEVERITY_WARNING;
        } else if (strcmp(finding.code, GTI_CODE_INVALID_NAME) == 0) {
            finding.severity = GT_SEVERITY_ERROR;
        }
        gti_check_report(c, GTI_SURE, finding, "%s", finding.message);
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
        undecided->list.items[i].file = gti_check_keep(c, undecided->list.items[i].file);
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
