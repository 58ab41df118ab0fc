/* The parts of `gametags sim`. Those that give a bool give false after saying that memory ran out.
 */
#ifndef GTI_CLI_SIM_SIM_H
#define GTI_CLI_SIM_SIM_H

#include "cli/workspace.h"

#include <gametags/balance.h>

typedef struct gti_sim_request {
    const char *path;
    bool is_folder;
    bool is_json;
    bool is_csv;
    bool has_summary;
    bool has_seed;
    uint64_t seed;
    gt_balance_desc runs;
} gti_sim_request;

gt_scenario *gti_sim_load(const gti_workspace *workspace, const char *path, gt_error *error);

/* From timeline.c. */
void gti_print_timeline(const gt_scenario *scenario);
bool gti_print_timeline_csv(const gt_scenario *scenario);
void gti_print_verdicts(FILE *stream, const gt_scenario *scenario, const char *path);
void gti_print_tally(FILE *stream, uint64_t passed, uint64_t failed);

/* From summary.c. */
bool gti_print_summary(const gt_scenario *scenario, bool is_csv);

/* From figures.c. The second prints a line for each `expect` of a point that failed. */
bool gti_print_balance(const gt_balance *balance, const gti_sim_request *request);
void gti_print_failures(FILE *stream, const gt_balance *balance, size_t point, const char *path,
                        bool has_seeds);

/* From folder.c. */
gti_exit gti_sim_folder(const gti_workspace *workspace, const gti_sim_request *request);

#endif
