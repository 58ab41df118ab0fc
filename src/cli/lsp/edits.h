/* Changes for the editor to make. The server writes no file. */
#ifndef GTI_CLI_LSP_EDITS_H
#define GTI_CLI_LSP_EDITS_H

#include "cli/lsp/sources.h"

#include <gametags/edit.h>

/* A workspace edit that replaces one piece of the file that the source has read. */
json_t *gti_lsp_edit_from_text(gti_lsp_source *source, gti_span old, const char *text);

/* `plan` is NULL if planning failed with `error`. It fails the request if the plan is
 * refused, or is one that an editor cannot safely carry out. */
json_t *gti_lsp_edit_from_plan(gti_lsp *server, gti_lsp_project *project, const gt_edit *plan,
                               const gt_error *error);

/* Tells the user what a plan leaves to do. */
void gti_lsp_tell_warnings(const gt_edit *plan);

#endif
