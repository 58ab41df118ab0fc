/** @file
 * Validating tags: the rules of `gametags check`, and a studio's own.
 *
 * This is part of the `gametags_project` library. A report never changes once it is made, so any
 * thread may read it. All that it returns belongs to it until it is destroyed.
 */
#ifndef GAMETAGS_CHECK_H
#define GAMETAGS_CHECK_H

#include "scan.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The result of gt_check(). */
typedef struct gt_report gt_report;

/** Returns whether a tag keeps a rule. If it does not, this writes why, as terminated text. */
typedef bool gt_rule_fn(const gt_registry *registry, gt_tag tag, char *message, size_t capacity,
                        void *user);

/** A rule of the host's. It is asked about every tag, implied ones too, except those below a tag
 * that broke it, which are counted in that one finding. */
typedef struct gt_rule {
    const char *code;     /**< For its findings, such as "no-temp-tags". */
    gt_severity severity; /**< Of its findings. */
    gt_rule_fn *fn;       /**< Called on the thread of gt_check(). */
    void *user;           /**< Passed to `fn`, during the call only. */
} gt_rule;

/** Returns whether a finding is accepted, as one in a baseline is. */
typedef bool gt_accept_fn(const gt_finding *finding, void *user);

/** Options for gt_check(). With none, it checks a registry by the default rules. */
typedef struct gt_check_desc {
    size_t size; /**< Set by GT_DESC(). */
    /** Adds this project's findings, the rules of its `gametags.ini`, and comments that silence. */
    const gt_project *project;
    const gt_scan *scan;  /**< Adds the findings about uses. It implies its project. */
    bool unused;          /**< With a scan, reports tags that nothing uses. */
    const gt_rule *rules; /**< Run after the built-in ones. */
    size_t rule_count;    /**< How many there are. */
    /** Only the findings in this file, spelt as by gt_project_file(). For a file that declares no
     * tag, that takes a small part of the time. */
    const char *file;
    /** Optional. Asked about each finding, before any are merged. Those it accepts are left out. */
    gt_accept_fn *accept;
    void *user; /**< Passed to `accept`, during the call only. */
    bool merge; /**< Gives one finding for each cause, with the others as its related places. */
} gt_check_desc;

/** Validates a registry's tags and redirects, which it does not change.
 *
 * Any thread, while no other changes the registry. It allocates from the registry, and the caller
 * destroys the result before that. `desc` may be NULL.
 */
GT_PROJECT_API gt_report *gt_check(const gt_registry *registry, const gt_check_desc *desc,
                                   gt_error *error);

/** Frees a report. */
GT_PROJECT_API void gt_report_destroy(gt_report *report);

/** How many findings there are. */
GT_PROJECT_API size_t gt_report_finding_count(const gt_report *report);

/** A finding, in order of file, line and column, or NULL past the end. */
GT_PROJECT_API const gt_finding *gt_report_finding(const gt_report *report, size_t index);

/** The line of the file that a finding is about, or empty text if that is not known, or is longer
 * than 400 bytes. It may hold control characters. */
GT_PROJECT_API const char *gt_report_source_line(const gt_report *report, size_t index);

/** How many of the findings are errors. */
GT_PROJECT_API size_t gt_report_error_count(const gt_report *report);

/** How many findings the option `accept` left out. */
GT_PROJECT_API size_t gt_report_accepted_count(const gt_report *report);

/** How many declared tags have no sure use, and yet cannot be called unused; or with `merge`, how
 * many causes there are for that. */
GT_PROJECT_API size_t gt_report_undecided_count(const gt_report *report);

/** One of those, in the form of a finding that says why, or NULL past the end. */
GT_PROJECT_API const gt_finding *gt_report_undecided(const gt_report *report, size_t index);

#ifdef __cplusplus
}
#endif

#endif
