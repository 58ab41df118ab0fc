/* Gathering the totals of runs into figures. */
#ifndef GTI_PROJECT_SCENARIO_BALANCE_FIGURES_H
#define GTI_PROJECT_SCENARIO_BALANCE_FIGURES_H

#include "project/scenario/balance/spread.h"
#include "project/scenario/scenario.h"

/* What tells one figure from another. */
typedef struct gti_figure_name {
    uint64_t key; /* from gti_figure_key */
    gti_credit credit;
} gti_figure_name;

typedef struct gti_series {
    gti_figure_name name;
    const char *subject;
    size_t older;      /* with the same key, plus 1 */
    gti_spread spread; /* of the point that is being run */
    bool is_shown;
    double weight; /* by which the parts of a change are ordered */
} gti_series;

typedef struct gti_point {
    gt_balance_point shown;
    GTI_ARRAY(gt_figure) figures;           /* by series */
    GTI_ARRAY(gt_expectation) expectations; /* by line */
} gti_point;

struct gt_balance {
    const gt_scenario *scenario;
    const char *varied;
    GTI_ARRAY(gti_point) points;
    GTI_ARRAY(gti_series) series;
    gti_map newest_series;   /* by key, plus 1 */
    GTI_ARRAY(size_t) shown; /* the series, in their order */
    gti_arena text;
};

/* An `expect` line in one run. */
typedef struct gti_verdict {
    uint32_t passed;
    uint32_t failed;
    size_t failure; /* where its first one starts in the outcome's text */
} gti_verdict;

/* What is kept of a run until its turn comes. */
typedef struct gti_outcome {
    gt_error error;
    gti_summary summary;
    gti_variation variation;
    GTI_ARRAY(gti_verdict) verdicts; /* by line */
    gti_text failures;               /* each is terminated */
} gti_outcome;

/* All of these return false when memory is exhausted. */

/* Takes the summary and the verdicts of the last run of a copy of the scenario. */
bool gti_outcome_take(gti_outcome *outcome, gt_scenario *copy, const gti_point *point);

bool gti_balance_add_point(gt_balance *balance, double value);

/* The runs of a point come in order of seed, and then it is closed. */
bool gti_balance_add_run(gt_balance *balance, gti_point *point, const gti_outcome *outcome);
bool gti_balance_close_point(gt_balance *balance, gti_point *point);

/* Gives all points the same figures, and chooses those that are shown. */
bool gti_balance_finish(gt_balance *balance);

#endif
