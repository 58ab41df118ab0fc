/* A tag and its declarations as JSON, for the command and the manager. */
#ifndef GTI_CLI_TAG_JSON_H
#define GTI_CLI_TAG_JSON_H

#include "cli/json_output.h"

json_t *gti_json_from_tag(const gt_project *project, const gt_registry *registry, gt_tag tag);

#endif
