/* The files that the editor has open, and their text. */
#include "cli/lsp/server.h"

#include <stdlib.h>

gti_lsp_document *gti_lsp_find_document(const gti_lsp *server, const char *uri) {
    char path[GTI_MAX_PATH];
    return gti_path_from_uri(uri, path) ? gti_lsp_document_at(server, path) : NULL;
}

gti_lsp_document *gti_lsp_document_at(const gti_lsp *server, const char *path) {
    for (size_t i = server->documents.count; i-- > 0;) {
        const char *rest = gti_path_below(path, server->documents.items[i]->path);
        if (rest && !*rest) {
            return server->documents.items[i];
        }
    }
    return NULL;
}

void gti_lsp_close_document(gti_lsp *server, gti_lsp_document *document) {
    gti_lsp_leave_projects(server, document);
    for (size_t i = 0; i < server->documents.count; i++) {
        if (server->documents.items[i] == document) {
            server->documents.items[i] = server->documents.items[--server->documents.count];
        }
    }
    json_decref(document->uri);
    json_decref(document->outcome);
    gti_text_free(&document->text);
    free(document);
}

/* `old` lies in the document's text. */
static bool replace(gti_lsp *server, gti_lsp_document *document, gti_span old, gti_span text) {
    gti_span whole = gti_text_span(&document->text);
    gti_text next = gti_text_growing(&server->heap);
    gti_text_add_span(&next, gti_span_between(whole.text, old.text));
    gti_text_add_span(&next, text);
    gti_text_add_span(&next, gti_span_between(gti_span_end(old), gti_span_end(whole)));
    bool has_memory = !next.failed;
    gti_text_free(has_memory ? &document->text : &next);
    document->text = has_memory ? next : document->text;
    document->is_due = true;
    return has_memory;
}

static gti_lsp_document *add_document(gti_lsp *server, json_t *uri, const char *path) {
    gti_lsp_document *document = calloc(1, sizeof *document);
    if (!document || !GTI_PUSH(&server->heap, &server->documents, document)) {
        free(document);
        return NULL;
    }
    document->uri = json_incref(uri);
    document->text = gti_text_growing(&server->heap);
    memcpy(document->path, path, strlen(path) + 1);
    gti_lsp_join_projects(server, document);
    server->needs_projects = true;
    return document;
}

json_t *gti_lsp_did_open(gti_lsp *server, const json_t *params) {
    const char *uri = NULL;
    json_int_t version = 0;
    gti_span text = {0};
    char path[GTI_MAX_PATH];
    if (!gti_lsp_unpack(server, params, "{s:{s:s, s:I, s:s%}}", "textDocument", "uri", &uri,
                        "version", &version, "text", &text.text, &text.length)) {
        return NULL;
    }
    if (!gti_path_from_uri(uri, path)) {
        return json_null();
    }
    gti_lsp_document *document = gti_lsp_find_document(server, uri);
    if (!document) {
        document = add_document(
            server, json_object_get(json_object_get(params, "textDocument"), "uri"), path);
    }
    if (!document || !replace(server, document, gti_text_span(&document->text), text)) {
        return NULL;
    }
    document->version = version;
    return json_null();
}

/* Some clients send a range, whatever the server asked for. */
static bool apply_change(gti_lsp *server, gti_lsp_document *document, const json_t *change) {
    gti_span old = gti_text_span(&document->text);
    gti_span text = {0};
    json_t *range = NULL;
    if (!gti_lsp_unpack(server, change, "{s:s%, s?o}", "text", &text.text, &text.length, "range",
                        &range)) {
        return false;
    }
    if (json_is_object(range)) {
        gti_lsp_lines lines = {0};
        bool has_memory = gti_lsp_lines_index(&server->heap, &lines, old, server->units);
        const char *start =
            has_memory ? gti_lsp_at_position(&lines, json_object_get(range, "start")) : NULL;
        const char *end = start ? gti_lsp_at_position(&lines, json_object_get(range, "end")) : NULL;
        GTI_ARRAY_FREE(&server->heap, &lines.starts);
        if (!end || end < start) {
            return has_memory &&
                   gti_lsp_fail(server, GTI_LSP_INVALID_PARAMS,
                                "a range needs a start, and an end that is not before it");
        }
        old = gti_span_between(start, end);
    }
    return replace(server, document, old, text);
}

json_t *gti_lsp_did_change(gti_lsp *server, const json_t *params) {
    const char *uri = NULL;
    json_int_t version = 0;
    json_t *changes = NULL;
    if (!gti_lsp_unpack(server, params, "{s:{s:s, s:I}, s:o}", "textDocument", "uri", &uri,
                        "version", &version, "contentChanges", &changes)) {
        return NULL;
    }
    gti_lsp_document *document = gti_lsp_find_document(server, uri);
    for (size_t i = 0; document && i < json_array_size(changes); i++) {
        if (!apply_change(server, document, json_array_get(changes, i))) {
            return NULL;
        }
    }
    if (document) {
        document->version = version;
    }
    return json_null();
}

json_t *gti_lsp_did_close(gti_lsp *server, const json_t *params) {
    const char *uri = NULL;
    if (!gti_lsp_unpack(server, params, "{s:{s:s}}", "textDocument", "uri", &uri)) {
        return NULL;
    }
    gti_lsp_document *document = gti_lsp_find_document(server, uri);
    if (document) {
        gti_lsp_close_document(server, document);
        gti_lsp_settle_soon(server);
        server->needs_projects = true;
    }
    return json_null();
}
