/* A check from start to end. */
#include "project/check/state.h"

/* A load rates a finding by whether tags may be missing, and a check by its code. */
static void take_findings(gti_checker *c, const gti_findings *from) {
    for (size_t i = 0; i < from->list.count; i++) {
        gt_finding finding = from->list.items[i];
        if (gti_finding_is(&finding, GTI_CODE_UNREADABLE_SOURCE)) {
            finding.severity = GT_SEVERITY_WARNING;
        } else if (gti_finding_is(&finding, GTI_CODE_INVALID_NAME)) {
            finding.severity = GT_SEVERITY_ERROR;
        }
        if (gti_check_wants(c, finding.file)) {
            gti_check_report(c, GTI_SURE, finding, "%s", finding.message);
        }
    }
}

/* At any severity: a missing table is only a warning, and yet its tags are absent. */
static bool has_unread_text(const gti_findings *loaded) {
    for (size_t i = 0; i < loaded->list.count; i++) {
        if (gti_span_among(gti_span_of(loaded->list.items[i].code), GTI_CODE_UNREADABLE_SOURCE
                           " " GTI_CODE_SYNTAX " " GTI_CODE_ENCODING " " GTI_CODE_MERGE_CONFLICT
                           " " GTI_CODE_UNFINISHED_EDIT)) {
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

/* False for one file that only uses tags, in which no finding about a declaration can lie. */
static bool wants_declarations(const gti_checker *c) {
    const gti_scan_file *file = c->options.file && c->options.scan
                                    ? gti_scan_find_file(c->options.scan, c->options.file)
                                    : NULL;
    return !file || file->informs || file->is_loaded;
}

static void merge_findings(gti_checker *c) {
    gt_report *report = c->report;
    size_t size = (report->findings.list.count + 1) * sizeof(size_t);
    size_t *firsts = gti_alloc(c->allocator, size);
    c->failed |= !firsts || !gti_findings_merge(c->allocator, &report->findings, firsts) ||
                 !gti_findings_merge(c->allocator, &report->undecided, NULL);
    for (size_t i = 0; firsts && !c->failed && i < report->findings.list.count; i++) {
        report->lines.items[i] = report->lines.items[firsts[i]];
    }
    report->lines.count = c->failed ? 0 : report->findings.list.count;
    gti_free(c->allocator, firsts, size);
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
    gti_check_index_doubts(c);
    gti_check_declarations(c);
    if (c->failed) {
        return;
    }
    if (wants_declarations(c)) {
        gti_check_rules(c);
        gti_check_redirects(c);
    }
    if (scan) {
        take_findings(c, &scan->findings);
        gti_check_uses(c);
        gti_check_events(c);
        gti_check_names(c);
    }
    if (scan && c->options.unused && !scan->options.declarations_only && wants_declarations(c)) {
        gti_check_unused(c);
    }
    gti_findings_sort(&c->report->undecided);
    gti_findings_sort(&c->report->findings);
    gti_check_read_lines(c);
    if (c->options.merge && !c->failed) {
        merge_findings(c);
    }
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
    gti_intern *sets[] = {&c.subjects, &c.maybe_names, &c.maybe_starts, &c.maybe_ends};
    for (size_t i = 0; i < GTI_COUNT_OF(sets); i++) {
        gti_intern_free(c.allocator, sets[i]);
    }
    gti_suggester_free(c.allocator, &c.suggester);
    if (!c.report || c.failed) {
        gt_report_destroy(c.report);
        gti_fail_memory(error);
        return NULL;
    }
    return c.report;
}
