/* A project's files as the editor has them, or would on opening them. */
#ifndef GTI_CLI_LSP_SOURCES_H
#define GTI_CLI_LSP_SOURCES_H

#include "cli/lsp/server.h"
#include "format/decode.h"

/* It holds one file at a time, so places are best asked for by file. */
typedef struct gti_lsp_source {
    gti_lsp *server;
    gti_lsp_project *project; /* or NULL, and then a file is a whole path */
    gti_text file;
    gti_lsp_document *document; /* or NULL if the text is the disk's */
    json_t *uri;
    gti_lsp_lines lines; /* a file that cannot be read is empty */
    bool is_read;
    bool exists;
    const gti_encoding *encoding; /* of the disk's files if there is no project, or NULL */
    gti_text bytes;
    gti_decoded decoded;
} gti_lsp_source;

/* End with gti_lsp_source_close. */
gti_lsp_source gti_lsp_source_open(gti_lsp *server, gti_lsp_project *project);
void gti_lsp_source_close(gti_lsp_source *source);

/* The first sets `document` and `uri`, and the second `lines` too. They give false when memory is
 * exhausted. */
bool gti_lsp_source_name(gti_lsp_source *source, const char *file);
bool gti_lsp_source_read(gti_lsp_source *source, const char *file);

/* Sets `decoded` to what the disk has of the file at hand, even if it is a document. */
bool gti_lsp_source_decode(gti_lsp_source *source);

/* A whole file, such as an asset, has the empty range at its start. */
json_t *gti_lsp_range(gti_lsp_source *source, const char *file, gti_range range);
json_t *gti_lsp_location(gti_lsp_source *source, const char *file, gti_range range);

/* The document and the position that a request is about. */
typedef struct gti_lsp_cursor {
    gti_lsp_source source;    /* it holds that document */
    gti_lsp_project *project; /* or NULL if it is in none that has loaded */
    const char *file;
    const char *at;
    gti_place place;
} gti_lsp_cursor;

/* If it gives false, `*result` is the request's. Whatever it gives, end by closing the source. */
bool gti_lsp_cursor_open(gti_lsp_cursor *cursor, gti_lsp *server, const json_t *params,
                         const json_t *position, json_t **result);

typedef json_t *gti_lsp_cursor_handler(gti_lsp_cursor *cursor, const json_t *params);

/* Gives the handler's result, or null for a document that is in no project. */
json_t *gti_lsp_at_cursor(gti_lsp *server, const json_t *params, const json_t *position,
                          gti_lsp_cursor_handler *handle);

#endif
