/* Requests about the words of effect files and scenarios. Their tags are the project's to answer
 * for, as in any other file. */
#ifndef GTI_CLI_LSP_EFFECTS_TERMS_H
#define GTI_CLI_LSP_EFFECTS_TERMS_H

#include "cli/lsp/effects/scope.h"

/* The term is in the scope's first part. */
typedef json_t *gti_lsp_term_handler(gti_lsp_scope *scope, const gti_term *term,
                                     const json_t *params);

/* From names.c. Gives the result of `on_term` if the request is about a term other than a tag, and
 * otherwise that of `on_tag`. */
json_t *gti_lsp_at_name(gti_lsp *server, const json_t *params, gti_lsp_reach reach,
                        gti_lsp_term_handler *on_term, gti_lsp_cursor_handler *on_tag);

gti_lsp_term_handler gti_lsp_term_definition;
gti_lsp_term_handler gti_lsp_term_references;
gti_lsp_term_handler gti_lsp_term_hover;

/* Takes a list of symbols, and returns it with those of a loaded project's effect files. */
json_t *gti_lsp_add_term_symbols(gti_lsp *server, gti_lsp_project *project, gti_span query,
                                 json_t *symbols);

/* What a kind of term is called, such as "effect". */
const char *gti_lsp_term_noun(gti_term_kind kind);

/* From completion.c. The cursor is in the scope's first part. */
json_t *gti_lsp_complete_term(gti_lsp_scope *scope, gti_lsp_cursor *cursor);

/* From highlights.c. The first is what the server says that it offers. */
json_t *gti_lsp_highlight_options(void);
gti_lsp_handler gti_lsp_highlights;

/* From runs.c. Runs a document that is a scenario, and sets its `outcome`. */
void gti_lsp_run_scenario(gti_lsp *server, gti_lsp_document *document);

#endif
