/* Where a tag is declared and used, for the command and the manager. */
#ifndef GTI_CLI_REFERENCES_H
#define GTI_CLI_REFERENCES_H

#include "cli/json_output.h"
#include "cli/workspace.h"

/* The lists "declared", "used" and "possibly_used". */
json_t *gti_json_references(const gti_workspace *workspace, const char *name, bool is_subtree);

#endif
