/* The effect files, curve tables and scenarios that share names with a document.
 *
 * A JSON file is an effect file if its project lists it, a scenario loads it, or it names our
 * schema. So this needs no project, and goes by the client's paths. Nothing is kept between
 * requests. */
#ifndef GTI_CLI_LSP_EFFECTS_SCOPE_H
#define GTI_CLI_LSP_EFFECTS_SCOPE_H

#include "cli/lsp/sources.h"
#include "project/outline/outline.h"

typedef enum gti_lsp_role {
    GTI_LSP_EFFECT_FILE,
    GTI_LSP_CURVE_TABLE,
    GTI_LSP_SCENARIO
} gti_lsp_role;

typedef struct gti_lsp_part {
    gti_lsp_role role;
    char path[GTI_MAX_PATH];
    gti_lsp_source source; /* it holds the file */
    gti_outline outline;
} gti_lsp_part;

typedef enum gti_lsp_reach {
    GTI_LSP_TO_ITSELF,
    GTI_LSP_TO_DEFINITIONS, /* all that is loaded with it */
    GTI_LSP_TO_USES         /* and the scenarios that load any of that */
} gti_lsp_reach;

typedef struct gti_lsp_scope {
    gti_lsp *server;
    gti_lsp_project *project; /* or NULL */
    GTI_ARRAY(gti_lsp_part *) parts;
    bool failed; /* for want of memory */
} gti_lsp_scope;

/* The document is the first part. There are none if it is no effect file or scenario. */
gti_lsp_scope gti_lsp_scope_of(gti_lsp *server, const gti_lsp_document *document,
                               gti_lsp_reach reach);

/* The effect files that a loaded project lists, with their tables. */
gti_lsp_scope gti_lsp_scope_of_project(gti_lsp *server, gti_lsp_project *project);

void gti_lsp_scope_close(gti_lsp_scope *scope);

static inline bool gti_lsp_is_scenario(const gti_lsp_document *document) {
    return gti_path_has_extension(gti_span_of(document->path), ".sim");
}

/* The file that a term of a part names, if the scope has it; or else NULL. */
gti_lsp_part *gti_lsp_part_named(const gti_lsp_scope *scope, const gti_lsp_part *part,
                                 const gti_term *term);

/* Outlines text in the way that this role calls for. */
void gti_lsp_outline(gti_lsp_role role, gti_outline *outline, gti_span text);

/* From curves.c. A table's terms are the names of its rows. */
void gti_lsp_outline_curves(gti_outline *outline, gti_span text);

#endif
