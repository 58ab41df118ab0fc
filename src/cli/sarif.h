/* Findings as SARIF 2.1.0. As in json_output.h, NULL means that memory ran out. */
#ifndef GTI_CLI_SARIF_H
#define GTI_CLI_SARIF_H

#include <gametags/project.h>

#include <jansson.h>

json_t *gti_sarif_result(const gt_finding *finding);

/* Takes an array of results. */
json_t *gti_sarif_log(json_t *results);

#endif
