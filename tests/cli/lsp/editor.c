#include "editor.h"

#include <ctype.h>

static struct {
    json_t *kept;        /* all that was returned */
    json_t *documents;   /* by path: text and version */
    json_t *diagnostics; /* by path */
    test_text messages;
    int unit; /* in bytes */
    int last_id;
} editor;

static json_t *keep(json_t *value) {
    editor.kept = editor.kept ? editor.kept : json_array();
    assert_int_equal(json_array_append_new(editor.kept, value), 0);
    return value;
}

static const char *keep_text(test_text *text) {
    json_t *kept = keep(json_string_nocheck(test_text_get(text)));
    test_text_free(text);
    return json_string_value(kept);
}

json_t *json_at(const json_t *value, const char *path) {
    for (char key[64]; *path; path += *path == '.') {
        snprintf(key, sizeof key, "%.*s", (int)strcspn(path, "."), path);
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
        path += strlen(key);
    }
    return (json_t *)value;
}

const char *text_at(const json_t *value, const char *path) {
    value = json_at(value, path);
    char *dump = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    test_text text = {0};
    test_text_add(&text, "%s",
                  dump                    ? dump
                  : json_is_string(value) ? json_string_value(value)
                                          : "missing");
    free(dump);
    return keep_text(&text);
}

const char *editor_uri(const char *path) {
    test_text whole = {0};
    test_text uri = {0};
    test_text_add(&whole, "%s%s%s", test_folder_path(), *path ? "/" : "", path);
    test_text_add(&uri, "file://");
    for (const unsigned char *c = (const unsigned char *)keep_text(&whole); *c; c++) {
        test_text_add(&uri, (*c < 0x80 && isalnum(*c)) || strchr("/.-_", *c) ? "%c" : "%%%02X", *c);
    }
    return keep_text(&uri);
}

static const char *path_of(const char *uri) {
    test_text decoded = {0};
    for (const char *c = uri; *c; c += *c == '%' ? 3 : 1) {
        assert_that((unsigned char)*c > ' ' && (unsigned char)*c < 0x7F && !strchr("#?", *c),
                    "%s is not a URI", uri);
        test_text_add(&decoded, "%c",
                      *c == '%' ? (int)strtol((char[]){c[1], c[2], 0}, NULL, 16) : *c);
    }
    const char *path = keep_text(&decoded) + strlen("file://");
    size_t length = strlen(test_folder_path());
    /* Editors take a drive's letter in either case. */
    size_t drive =
        path[2] == ':' && tolower((unsigned char)path[1]) == test_folder_path()[1] ? 2 : 0;
    assert_that(strncmp(path + drive, test_folder_path() + drive, length - drive) == 0 &&
                    path[length] == '/',
                "%s is not in the test's folder", uri);
    return path + length + 1;
}

void editor_send(const char *body) {
    char header[64];
    test_server_write(header, (size_t)snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n",
                                               strlen(body)));
    test_server_write(body, strlen(body));
}

static void send_message(json_t *message) {
    char *body = json_dumps(message, JSON_COMPACT);
    assert_that(body, "a message could not be made");
    editor_send(body);
    free(body);
    json_decref(message);
}

static void take_in(const json_t *message) {
    const char *method = text_at(message, "method");
    if (strcmp(method, "textDocument/publishDiagnostics") == 0) {
        json_object_set(editor.diagnostics, path_of(text_at(message, "params.uri")),
                        json_at(message, "params.diagnostics"));
    } else if (strncmp(method, "window/", strlen("window/")) == 0) {
        test_text_add(&editor.messages, "%s: %s\n",
                      strcmp(method, "window/logMessage") == 0 ? "log" : "show",
                      text_at(message, "params.message"));
    } else if (json_at(message, "method")) {
        test_text_add(&editor.messages, "%s: %s\n", method, text_at(message, "params"));
        send_message(
            json_pack("{s:s, s:O, s:n}", "jsonrpc", "2.0", "id", json_at(message, "id"), "result"));
    }
}

json_t *editor_receive(void) {
    char header[64] = "";
    for (size_t at = 0; !strstr(header, "\r\n\r\n"); at++) {
        int c = test_server_read();
        assert_that(c != EOF && at + 1 < sizeof header, "the server ended, or wrote %s", header);
        header[at] = (char)c;
    }
    assert_memory_equal(header, "Content-Length: ", 16);
    size_t length = strtoul(header + 16, NULL, 10);
    char *body = test_zeroed(length + 1, 1);
    for (size_t at = 0; at < length; at++) {
        body[at] = (char)test_server_read();
    }
    json_t *message = keep(json_loads(body, 0, NULL));
    free(body);
    assert_string_equal(text_at(message, "jsonrpc"), "2.0");
    take_in(message);
    return message;
}

void editor_notify(const char *method, json_t *params) {
    send_message(
        json_pack("{s:s, s:s, s:o*}", "jsonrpc", "2.0", "method", method, "params", params));
}

json_t *editor_request(const char *method, json_t *params) {
    send_message(json_pack("{s:s, s:i, s:s, s:o*}", "jsonrpc", "2.0", "id", ++editor.last_id,
                           "method", method, "params", params));
    json_t *message = NULL;
    while (json_at(message = editor_receive(), "method")) {
    }
    assert_int_equal(json_integer_value(json_at(message, "id")), editor.last_id);
    assert_true(!json_at(message, "result") != !json_at(message, "error"));
    return message;
}

static json_t *result_of(const char *method, json_t *params) {
    json_t *response = editor_request(method, params);
    assert_that(json_at(response, "result"), "%s failed: %s", method, text_at(response, "error"));
    return json_at(response, "result");
}

static json_t *capabilities_of(editor_setup setup) {
    if (setup.is_plain) {
        return json_object();
    }
    return json_pack("{s:{s:[s*]}, s:{s:{s:b, s:[s]}, s:{s:b}}, s:{s:{s:b}, s:{s:{s:[s]}}}}",
                     "general", "positionEncodings", setup.encoding, "workspace", "workspaceEdit",
                     "documentChanges", true, "resourceOperations", "create",
                     "didChangeWatchedFiles", "dynamicRegistration", setup.watches, "textDocument",
                     "rename", "prepareSupport", true, "codeAction", "resolveSupport", "properties",
                     "edit");
}

void editor_start(editor_setup setup) {
    editor.documents = keep(json_object());
    editor.diagnostics = keep(json_object());
    test_text_free(&editor.messages);
    test_server_start(setup.options);
    json_t *result = result_of("initialize", json_pack("{s:n, s:s, s:o}", "processId", "rootUri",
                                                       editor_uri(setup.folder ? setup.folder : ""),
                                                       "capabilities", capabilities_of(setup)));
    const char *encoding = setup.encoding ? setup.encoding : "utf-16";
    assert_string_equal(text_at(result, "capabilities.positionEncoding"), encoding);
    editor.unit = (int)strtol(encoding + strlen("utf-"), NULL, 10) / 8;
    editor_notify("initialized", json_object());
    editor_diagnostics("");
}

void editor_stop(void) {
    assert_string_equal(text_at(result_of("shutdown", NULL), ""), "null");
    editor_notify("exit", NULL);
    assert_int_equal(test_server_stop(), 0);
}

int editor_leave(void **state) {
    test_server_stop();
    json_decref(editor.kept);
    test_text_free(&editor.messages);
    memset(&editor, 0, sizeof editor);
    return test_folder_leave(state);
}

/* An editor leaves a byte-order mark out of its text. */
const char *editor_text(const char *path) {
    const json_t *document = json_object_get(editor.documents, path);
    if (document) {
        return json_string_value(json_at(document, "text"));
    }
    test_text text = {0};
    test_read(path, &text);
    const char *kept = keep_text(&text);
    return kept + (strncmp(kept, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
}

void editor_type(const char *path, const char *text) {
    text = text ? text : editor_text(path);
    json_int_t version =
        json_integer_value(json_at(json_object_get(editor.documents, path), "version")) + 1;
    json_object_set(editor.documents, path,
                    keep(json_pack("{s:s, s:I}", "text", text, "version", version)));
    if (version == 1) {
        editor_notify("textDocument/didOpen",
                      json_pack("{s:{s:s, s:s, s:I, s:s}}", "textDocument", "uri", editor_uri(path),
                                "languageId", "", "version", version, "text", text));
    } else {
        editor_notify("textDocument/didChange",
                      json_pack("{s:{s:s, s:I}, s:[{s:s}]}", "textDocument", "uri",
                                editor_uri(path), "version", version, "contentChanges", "text",
                                text));
    }
}

void editor_close(const char *path) {
    json_object_del(editor.documents, path);
    editor_notify("textDocument/didClose",
                  json_pack("{s:{s:s}}", "textDocument", "uri", editor_uri(path)));
}

void editor_saw(const char *path, int change) {
    editor_notify("workspace/didChangeWatchedFiles", json_pack("{s:[{s:s, s:i}]}", "changes", "uri",
                                                               editor_uri(path), "type", change));
}

typedef struct position {
    json_int_t line;
    json_int_t character;
} position;

/* Moves past one byte. */
static void step(position *at, const char *c) {
    unsigned char byte = (unsigned char)*c;
    if (byte == '\n' || (byte == '\r' && c[1] != '\n')) {
        *at = (position){at->line + 1, 0};
    } else if (editor.unit == 1 || (byte & 0xC0) != 0x80) {
        at->character += editor.unit == 2 && byte >= 0xF0 ? 2 : 1;
    }
}

static size_t offset_of(const char *text, const json_t *wanted) {
    position end = {json_integer_value(json_at(wanted, "line")),
                    json_integer_value(json_at(wanted, "character"))};
    const char *c = text;
    for (position at = {0, 0};
         at.line != end.line || at.character != end.character || ((unsigned char)*c & 0xC0) == 0x80;
         step(&at, c++)) {
        assert_that(*c, "the text has no position %s", text_at(wanted, ""));
    }
    return (size_t)(c - text);
}

static json_t *position_of(const char *path, const char *place) {
    const char *text = editor_text(path);
    size_t before = strcspn(place, "|");
    test_text wanted = {0};
    test_text_add(&wanted, "%.*s%s", (int)before, place, place + before + (place[before] != '\0'));
    const char *found = strstr(text, keep_text(&wanted));
    assert_that(found, "%s has no %s", path, place);
    position at = {0, 0};
    for (const char *c = text; c < found + before; c++) {
        step(&at, c);
    }
    return json_pack("{s:I, s:I}", "line", at.line, "character", at.character);
}

json_t *editor_at(const char *path, const char *place, json_t *more) {
    if (!json_object_get(editor.documents, path)) {
        editor_type(path, NULL);
    }
    json_t *params = json_pack("{s:{s:s}, s:o}", "textDocument", "uri", editor_uri(path),
                               "position", position_of(path, place));
    json_object_update_new(params, more);
    return params;
}

json_t *editor_ask(const char *method, const char *path, const char *place) {
    return result_of(
        method,
        editor_at(path, place, json_pack("{s:{s:b}}", "context", "includeDeclaration", true)));
}

const char *editor_show_range(const char *path, const json_t *range) {
    const char *text = editor_text(path);
    size_t start = offset_of(text, json_at(range, "start"));
    test_text out = {0};
    test_text_add(&out, "%d:%.*s", (int)json_integer_value(json_at(range, "start.line")) + 1,
                  (int)(offset_of(text, json_at(range, "end")) - start), text + start);
    return keep_text(&out);
}

const char *editor_show_locations(const json_t *locations) {
    test_text out = {0};
    test_text_add(&out, "%s", json_is_null(locations) ? "null" : "");
    for (size_t i = 0; i < json_array_size(locations); i++) {
        const json_t *at = json_array_get(locations, i);
        at = json_at(at, "location") ? json_at(at, "location") : at;
        const char *path = path_of(text_at(at, "uri"));
        test_text_add(&out, "%s:%s\n", path, editor_show_range(path, json_at(at, "range")));
    }
    return keep_text(&out);
}

/* A search of the whole project makes the server settle first. */
json_t *editor_diagnostics(const char *path) {
    result_of("workspace/symbol", json_pack("{s:s}", "query", "no such name"));
    return json_object_get(editor.diagnostics, path);
}

static const char *show_diagnostics(const char *path, const json_t *list) {
    test_text out = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        test_text_add(&out, "%s %s %s\n",
                      json_integer_value(json_at(item, "severity")) == 1 ? "error" : "warning",
                      text_at(item, "code"), editor_show_range(path, json_at(item, "range")));
    }
    return keep_text(&out);
}

const char *editor_show_diagnostics(const char *path) {
    return show_diagnostics(path, editor_diagnostics(path));
}

void editor_await_diagnostics(const char *path, const char *expected) {
    const json_t *last = json_object_get(editor.diagnostics, path);
    for (const json_t *now = last;
         now == last || strcmp(show_diagnostics(path, now), expected) != 0;
         now = json_object_get(editor.diagnostics, path)) {
        editor_receive();
    }
}

static const char *join(const json_t *list, const char *key, const char *separator) {
    test_text out = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        test_text_add(&out, "%s%s", i > 0 ? separator : "", text_at(json_array_get(list, i), key));
    }
    return keep_text(&out);
}

const char *editor_complete(const char *path, const char *place) {
    const json_t *list = editor_ask("textDocument/completion", path, place);
    return json_is_null(list) ? "null" : join(json_at(list, "items"), "label", " ");
}

/* Their ranges are all in the old text. */
static void apply_changes(const char *path, const char *old, const json_t *changes) {
    test_text text = {0};
    size_t copied = 0;
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        size_t start = offset_of(old, json_at(change, "range.start"));
        assert_true(start >= copied);
        test_text_add(&text, "%.*s%s", (int)(start - copied), old + copied,
                      text_at(change, "newText"));
        copied = offset_of(old, json_at(change, "range.end"));
    }
    test_text_add(&text, "%s", old + copied);
    editor_type(path, keep_text(&text));
}

void editor_accept(const char *path, const char *place, const char *label) {
    const json_t *items = json_at(editor_ask("textDocument/completion", path, place), "items");
    size_t at = 0;
    while (strcmp(text_at(json_array_get(items, at), "label"), label) != 0) {
        assert_that(++at < json_array_size(items), "%s is not offered at %s", label, place);
    }
    apply_changes(path, editor_text(path),
                  keep(json_pack("[O]", json_at(json_array_get(items, at), "textEdit"))));
}

json_t *editor_fixes(const char *path, const char *place) {
    json_t *params = editor_at(path, place, json_pack("{s:{s:[]}}", "context", "diagnostics"));
    json_t *at = json_at(params, "position");
    json_object_set_new(params, "range", json_pack("{s:O, s:O}", "start", at, "end", at));
    json_object_del(params, "position");
    return result_of("textDocument/codeAction", params);
}

const char *editor_show_fixes(const char *path, const char *place) {
    return join(editor_fixes(path, place), "title", "\n");
}

void editor_apply(const json_t *edit) {
    const char *uri = NULL;
    json_t *change = NULL;
    size_t i = 0;
    assert_true(!json_at(edit, "changes") != !json_at(edit, "documentChanges"));
    json_object_foreach(json_at(edit, "changes"), uri, change) {
        apply_changes(path_of(uri), editor_text(path_of(uri)), change);
    }
    const char *made = "";
    json_array_foreach(json_at(edit, "documentChanges"), i, change) {
        if (json_at(change, "kind")) {
            assert_string_equal(text_at(change, "kind"), "create");
            made = path_of(text_at(change, "uri"));
            assert_null(test_open(made, "rb"));
            continue;
        }
        const char *path = path_of(text_at(change, "textDocument.uri"));
        const json_t *document = json_object_get(editor.documents, path);
        assert_string_equal(text_at(change, "textDocument.version"),
                            document ? text_at(document, "version") : "null");
        apply_changes(path, strcmp(path, made) == 0 ? "" : editor_text(path),
                      json_at(change, "edits"));
    }
}

void editor_assert_memory_is_still(size_t early) {
    print_message("the server held %zu bytes, and now holds %zu\n", early, test_server_memory());
#ifndef TEST_IS_SANITIZED
    assert_in_range(test_server_memory(), 0, early + (size_t)256 * 1024);
#endif
}

const char *editor_messages(void) {
    return test_text_get(&editor.messages);
}
