/* The life of a session, and which handler a message goes to. */
#include "cli/lsp/server.h"

#include "cli/lsp/effects/terms.h"
#include "cli/output.h"

#include <stdlib.h>

enum {
    SYNC_WHOLE_TEXT = 1
};

static const char *const unit_names[] = {
    [GTI_LSP_UTF8] = "utf-8", [GTI_LSP_UTF16] = "utf-16", [GTI_LSP_UTF32] = "utf-32"};

json_t *gti_lsp_fail(gti_lsp *server, gti_lsp_code code, const char *format, ...) {
    gti_text text = gti_text_over(server->failure_message, sizeof server->failure_message);
    va_list arguments;
    va_start(arguments, format);
    gti_text_vprintf(&text, format, arguments);
    va_end(arguments);
    gti_text_finish(&text);
    server->failure = code;
    return NULL;
}

bool gti_lsp_unpack(gti_lsp *server, const json_t *params, const char *format, ...) {
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    bool fits =
        json_vunpack_ex(params ? (json_t *)params : json_null(), &error, 0, format, arguments) == 0;
    va_end(arguments);
    if (!fits) {
        gti_lsp_fail(server, GTI_LSP_INVALID_PARAMS, "the parameters are wrong: %s", error.text);
    }
    return fits;
}

static const json_t *capability_at(const gti_lsp *server, const char *path) {
    const json_t *value = server->capabilities;
    for (const char *c = path; *c; c += *c == '.') {
        char key[64];
        size_t length = strcspn(c, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, c);
        value = json_object_get(value, key);
        c += length;
    }
    return value;
}

static bool is_text(const json_t *value, const char *text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool gti_lsp_client_can(const gti_lsp *server, const char *capability, const char *item) {
    const json_t *value = capability_at(server, capability);
    bool can = json_is_true(value) || json_is_object(value);
    for (size_t i = 0; item && i < json_array_size(value); i++) {
        can |= is_text(json_array_get(value, i), item);
    }
    return can;
}

/* The client lists them with the one that it likes best first. */
static gti_lsp_units choose_units(const gti_lsp *server) {
    const json_t *offered = capability_at(server, "general.positionEncodings");
    for (size_t i = 0; i < json_array_size(offered); i++) {
        for (size_t units = 0; units < GTI_COUNT_OF(unit_names); units++) {
            if (is_text(json_array_get(offered, i), unit_names[units])) {
                return (gti_lsp_units)units;
            }
        }
    }
    return GTI_LSP_UTF16;
}

/* Whole texts are asked for. A file is read whole anyway, and a change that is lost, as to the
 * limit on a message, then spoils none after it. */
static json_t *own_capabilities(const gti_lsp *server) {
    bool prepares = gti_lsp_client_can(server, "textDocument.rename.prepareSupport", NULL);
    return json_pack(
        "{s:s, s:{s:b, s:i, s:b}, s:{s:[s, s]}, s:b, s:b, s:b, s:b, s:{s:[s], s:b}, s:o, "
        "s:o, s:{s:{s:b, s:b}}}",
        "positionEncoding", unit_names[server->units], "textDocumentSync", "openClose", true,
        "change", SYNC_WHOLE_TEXT, "save", true, "completionProvider", "triggerCharacters", "\"",
        ".", "hoverProvider", true, "definitionProvider", true, "referencesProvider", true,
        "workspaceSymbolProvider", true, "codeActionProvider", "codeActionKinds", "quickfix",
        "resolveProvider", true, "renameProvider",
        prepares ? json_pack("{s:b}", "prepareProvider", true) : json_true(),
        "semanticTokensProvider", gti_lsp_highlight_options(), "workspace", "workspaceFolders",
        "supported", true, "changeNotifications", true);
}

static json_t *initialize(gti_lsp *server, const json_t *params) {
    if (!gti_lsp_unpack(server, params, "{}")) {
        return NULL;
    }
    const json_t *folders = json_object_get(params, "workspaceFolders");
    const char *root = json_string_value(json_object_get(params, "rootUri"));
    for (size_t i = 0; i < json_array_size(folders); i++) {
        json_object_set(server->folders,
                        json_string_value(json_object_get(json_array_get(folders, i), "uri")),
                        json_true());
    }
    if (json_object_size(server->folders) == 0) {
        json_object_set(server->folders, root, json_true());
    }
    server->capabilities = json_incref(json_object_get(params, "capabilities"));
    server->units = choose_units(server);
    server->phase = GTI_LSP_RUNNING;
    server->needs_projects = true;
    return json_pack("{s:o, s:{s:s, s:s}}", "capabilities", own_capabilities(server), "serverInfo",
                     "name", "gametags", "version", gt_version());
}

static json_t *shut_down(gti_lsp *server, const json_t *params) {
    (void)params;
    server->phase = GTI_LSP_SHUT_DOWN;
    return json_null();
}

typedef enum method_kind {
    NOTIFICATION,
    REQUEST,
    REQUEST_ON_TEXT,   /* the documents are taken in first */
    REQUEST_ON_PROJECT /* and so is the disk */
} method_kind;

typedef struct method {
    const char *name;
    method_kind kind;
    gti_lsp_handler *handle;
} method;

static const method methods[] = {
    {"initialize", REQUEST, initialize},
    {"initialized", NOTIFICATION, gti_lsp_start_watching},
    {"shutdown", REQUEST, shut_down},
    {"textDocument/didOpen", NOTIFICATION, gti_lsp_did_open},
    {"textDocument/didChange", NOTIFICATION, gti_lsp_did_change},
    {"textDocument/didSave", NOTIFICATION, gti_lsp_did_save},
    {"textDocument/didClose", NOTIFICATION, gti_lsp_did_close},
    {"workspace/didChangeWatchedFiles", NOTIFICATION, gti_lsp_did_change_files},
    {"workspace/didChangeWorkspaceFolders", NOTIFICATION, gti_lsp_did_change_folders},
    {"textDocument/completion", REQUEST_ON_TEXT, gti_lsp_completion},
    {"textDocument/hover", REQUEST_ON_TEXT, gti_lsp_hover},
    {"textDocument/definition", REQUEST_ON_TEXT, gti_lsp_definition},
    {"textDocument/semanticTokens/full", REQUEST_ON_TEXT, gti_lsp_highlights},
    {"textDocument/codeAction", REQUEST_ON_TEXT, gti_lsp_fixes},
    {"codeAction/resolve", REQUEST_ON_TEXT, gti_lsp_resolve_fix},
    {"textDocument/prepareRename", REQUEST_ON_TEXT, gti_lsp_prepare_rename},
    {"textDocument/rename", REQUEST_ON_TEXT, gti_lsp_rename},
    {"textDocument/references", REQUEST_ON_PROJECT, gti_lsp_references},
    {"workspace/symbol", REQUEST_ON_PROJECT, gti_lsp_symbols}};

static const method *method_named(const char *name, bool is_request) {
    for (size_t i = 0; i < GTI_COUNT_OF(methods); i++) {
        if (strcmp(methods[i].name, name) == 0 && (methods[i].kind != NOTIFICATION) == is_request) {
            return &methods[i];
        }
    }
    return NULL;
}

static json_t *answer(gti_lsp *server, const char *name, const json_t *params) {
    const method *wanted = method_named(name, true);
    bool starts = wanted && wanted->handle == initialize;
    if (server->phase == GTI_LSP_STARTING && !starts) {
        return gti_lsp_fail(server, GTI_LSP_NOT_INITIALIZED,
                            "the first request must be initialize");
    }
    if (server->phase == GTI_LSP_SHUT_DOWN || (server->phase == GTI_LSP_RUNNING && starts)) {
        return gti_lsp_fail(server, GTI_LSP_INVALID_REQUEST, "the server has %s already",
                            server->phase == GTI_LSP_RUNNING ? "been initialized" : "shut down");
    }
    if (!wanted) {
        return gti_lsp_fail(server, GTI_LSP_METHOD_NOT_FOUND, "there is no request %s",
                            gti_quote(gti_span_of(name)).text);
    }
    if (wanted->kind == REQUEST_ON_TEXT) {
        gti_lsp_catch_up(server);
    } else if (wanted->kind == REQUEST_ON_PROJECT) {
        gti_lsp_settle(server);
    }
    return wanted->handle(server, params);
}

/* It has no answer, so a failure goes to the log. */
static void take_notification(gti_lsp *server, const char *name, const json_t *params) {
    const method *wanted = method_named(name, false);
    if (wanted && server->phase == GTI_LSP_RUNNING && !wanted->handle(server, params)) {
        char message[sizeof server->failure_message + 64];
        snprintf(message, sizeof message, "%s: %s", wanted->name,
                 server->failure ? server->failure_message : "out of memory");
        gti_lsp_log(GTI_LSP_ERROR, message);
    }
}

/* Returns whether to go on. */
static bool take_message(gti_lsp *server, const json_t *message) {
    const json_t *id = json_object_get(message, "id");
    const json_t *params = json_object_get(message, "params");
    const char *name = json_string_value(json_object_get(message, "method"));
    bool has_id = json_is_integer(id) || json_is_string(id);
    server->failure = 0;
    if (!name && (json_object_get(message, "result") || json_object_get(message, "error"))) {
        return true;
    }
    if (!name || (id && !has_id) || !is_text(json_object_get(message, "jsonrpc"), "2.0")) {
        gti_lsp_respond_error(has_id ? id : NULL, GTI_LSP_INVALID_REQUEST,
                              "a message is an object with \"jsonrpc\": \"2.0\" and a method, and "
                              "an id is a whole number or text");
    } else if (has_id) {
        json_t *result = answer(server, name, params);
        if (server->failure) {
            json_decref(result);
            gti_lsp_respond_error(id, server->failure, server->failure_message);
        } else {
            gti_lsp_respond(id, result);
        }
    } else if (strcmp(name, "exit") == 0) {
        return false;
    } else {
        take_notification(server, name, params);
    }
    return true;
}

static void take_messages(gti_lsp *server, gti_lsp_reader *reader) {
    for (bool goes_on = true; goes_on && !reader->has_ended && !ferror(stdout);) {
        if (server->phase != GTI_LSP_RUNNING || gti_lsp_wait(reader, 0) ||
            gti_lsp_wait(reader, gti_lsp_idle(server))) {
            json_t *message = gti_lsp_receive(reader);
            goes_on = !message || take_message(server, message);
            json_decref(message);
        }
    }
}

gti_exit gti_lsp_serve(gti_lsp *server) {
    gti_lsp_reader *reader = calloc(1, sizeof *reader);
    server->folders = json_object();
    server->published = json_object();
    gti_exit status = GTI_EXIT_NO;
    if (reader && server->folders && server->published) {
        reader->allocator = &server->heap;
        take_messages(server, reader);
        status = server->phase == GTI_LSP_SHUT_DOWN ? GTI_EXIT_OK : GTI_EXIT_NO;
    } else {
        status = gti_exit_out_of_memory();
    }
    while (server->projects.count > 0) {
        gti_lsp_close_project(server, server->projects.items[0]);
    }
    while (server->documents.count > 0) {
        gti_lsp_close_document(server, server->documents.items[0]);
    }
    GTI_ARRAY_FREE(&server->heap, &server->projects);
    GTI_ARRAY_FREE(&server->heap, &server->documents);
    json_decref(server->capabilities);
    json_decref(server->folders);
    json_decref(server->published);
    free(reader);
    return status;
}
