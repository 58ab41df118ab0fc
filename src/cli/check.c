/* gametags check */
#include "cli/baseline.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/output.h"
#include "cli/sarif.h"
#include "cli/workspace.h"

#include <gametags/check.h>

enum {
    OPTION_FORMAT,
    OPTION_BASELINE,
    OPTION_UNUSED,
    OPTION_STRICT
};

typedef struct tally {
    size_t errors;
    size_t warnings;
    size_t accepted;
} tally;

static void print_for_people(const gt_finding *finding, const char *line) {
    gti_print_finding(stdout, finding);
    if (*line && finding->column > 0) {
        gti_print_caret(stdout, gti_span_of(line), finding->column);
    }
}

static void print_ending(const gt_report *report, size_t tag_count, tally total) {
    for (size_t i = 0; i < gt_report_undecided_count(report); i++) {
        const gt_finding *finding = gt_report_undecided(report, i);
        gti_print_styled(stdout, GTI_STYLE_PLAIN, finding->file);
        if (finding->line > 0) {
            printf(":%u", (unsigned)finding->line);
        }
        fputs(": note: ", stdout);
        gti_print_line(GTI_STYLE_PLAIN, finding->message);
    }
    printf("%zu tag%s: %zu error%s, %zu warning%s", tag_count, tag_count == 1 ? "" : "s",
           total.errors, total.errors == 1 ? "" : "s", total.warnings,
           total.warnings == 1 ? "" : "s");
    if (total.accepted > 0) {
        printf(", and %zu in the baseline", total.accepted);
    }
    putchar('\n');
}

static gti_exit print_json(const gt_report *report, json_t *findings) {
    json_t *undecided = json_array();
    for (size_t i = 0; i < gt_report_undecided_count(report); i++) {
        undecided =
            gti_json_append(undecided, gti_json_from_finding(gt_report_undecided(report, i)));
    }
    return gti_json_print(json_pack("{s:o, s:o}", "findings", findings, "cannot_tell", undecided));
}

static gti_exit print_report(const gt_report *report, size_t tag_count, const json_t *baseline,
                             const gti_args *args) {
    const char *format = args->options[OPTION_FORMAT] ? args->options[OPTION_FORMAT] : "text";
    bool is_text = strcmp(format, "text") == 0;
    json_t *items = is_text ? NULL : json_array();
    tally total = {0};
    for (size_t i = 0; i < gt_report_finding_count(report); i++) {
        const gt_finding *finding = gt_report_finding(report, i);
        if (gti_baseline_has(baseline, finding)) {
            total.accepted++;
            continue;
        }
        (*(finding->severity == GT_SEVERITY_ERROR ? &total.errors : &total.warnings))++;
        if (is_text) {
            print_for_people(finding, gt_report_source_line(report, i));
        } else {
            items =
                gti_json_append(items, gti_format_is_json(format) ? gti_json_from_finding(finding)
                                                                  : gti_sarif_result(finding));
        }
    }
    gti_exit status = GTI_EXIT_OK;
    if (is_text) {
        print_ending(report, tag_count, total);
    } else {
        status = gti_format_is_json(format) ? print_json(report, items)
                                            : gti_json_print(gti_sarif_log(items));
    }
    bool fails = total.errors > 0 || (args->options[OPTION_STRICT] && total.warnings > 0);
    return status == GTI_EXIT_OK && fails ? GTI_EXIT_NO : status;
}

static gti_exit check(const gti_workspace *workspace, const gti_args *args) {
    const gt_registry *registry = workspace->registry;
    const char *path = args->options[OPTION_BASELINE];
    json_t *baseline = path ? gti_baseline_read(gt_registry_allocator(registry), path) : NULL;
    if (path && !baseline) {
        return GTI_EXIT_ERROR;
    }
    gt_check_desc desc = GT_DESC(gt_check_desc, .scan = workspace->scan,
                                 .unused = args->options[OPTION_UNUSED] != NULL);
    gt_report *report = gt_check(registry, &desc, NULL);
    gti_exit status = report ? print_report(report, gt_registry_count(registry), baseline, args)
                             : gti_exit_out_of_memory();
    gt_report_destroy(report);
    json_decref(baseline);
    return status;
}

static gti_exit run(const gti_args *args) {
    return gti_workspace_run(args, GTI_PROJECT_CHECK, check);
}

const gti_command gti_check_command = {
    .name = "check",
    .summary = "validate the project's tags, and their uses in code and assets",
    .details =
        "Exits with 1 if there is an error. A comment with gametags-ignore silences its line.\n"
        "To make a baseline, keep the output of --format json.",
    .example = "gametags -p MyGame check --unused",
    .options = {[OPTION_FORMAT] = {"--format", NULL, "text|json|sarif",
                                   "the form of the output (default: text)", false},
                [OPTION_BASELINE] = {"--baseline", NULL, "FILE",
                                     "leave out the findings in this file", false},
                [OPTION_UNUSED] = {"--unused", NULL, NULL, "also report tags that nothing uses",
                                   false},
                [OPTION_STRICT] = {"--strict", NULL, NULL, "fail on warnings too", false}},
    .run = run};
