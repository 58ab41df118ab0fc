/* gametags lsp: the life of a session, and messages that are wrong. */
#include "editor.h"

#define PING                                                                                       \
    "{\"jsonrpc\": \"2.0\", \"id\": \"ping\", \"method\": \"workspace/symbol\", \"params\": "      \
    "{\"query\": \"\"}}"

static void write_raw(const char *bytes) {
    test_server_write(bytes, strlen(bytes));
}

static void assert_next_error(const char *id, const char *code, const char *words) {
    json_t *message = editor_receive();
    assert_string_equal(text_at(message, "id"), id);
    assert_string_equal(text_at(message, "error.code"), code);
    assert_contains(text_at(message, "error.message"), words);
}

static void assert_still_serves(void) {
    editor_send(PING);
    json_t *message = editor_receive();
    assert_string_equal(text_at(message, "id"), "ping");
    assert_string_equal(text_at(message, "result"), "[]");
}

static void requests_are_refused_before_and_after_a_session(void **state) {
    (void)state;
    test_server_start((const char *[]){"--stdio", NULL});
    editor_notify("textDocument/didOpen", json_object());
    assert_string_equal(text_at(editor_request("shutdown", NULL), "error.code"), "-32002");
    json_t *response =
        editor_request("initialize", json_pack("{s:n, s:{}}", "rootUri", "capabilities"));
    assert_string_equal(text_at(response, "result.serverInfo.name"), "gametags");
    assert_string_equal(text_at(response, "result.capabilities.renameProvider"), "true");
    assert_string_equal(text_at(editor_request("initialize", json_object()), "error.code"),
                        "-32600");
    assert_string_equal(text_at(editor_request("shutdown", NULL), "result"), "null");
    assert_string_equal(text_at(editor_request("workspace/symbol", NULL), "error.code"), "-32600");
    editor_notify("exit", NULL);
    assert_int_equal(test_server_read(), EOF);
    assert_int_equal(test_server_stop(), 0);
}

static void an_end_with_no_shutdown_exits_with_1(void **state) {
    (void)state;
    START_EDITOR(0);
    editor_notify("exit", NULL);
    assert_int_equal(test_server_read(), EOF);
    assert_int_equal(test_server_stop(), 1);
    START_EDITOR(0);
    write_raw("Content-Length: 100\r\n\r\n{\"half\":");
    assert_int_equal(test_server_stop(), 1);
}

static void the_first_encoding_that_is_known_is_chosen(void **state) {
    (void)state;
    test_server_start((const char *[]){NULL});
    json_t *response =
        editor_request("initialize", json_pack("{s:{s:{s:[s, s, s]}}}", "capabilities", "general",
                                               "positionEncodings", "utf-7", "utf-32", "utf-8"));
    assert_string_equal(text_at(response, "result.capabilities.positionEncoding"), "utf-32");
    editor_stop();
}

static void a_wrong_message_gets_its_error_and_the_next_is_served(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"{\"jsonrpc\": \"2.0\", \"id\": 1,", "null", "-32700", "not JSON, at byte"},
        {"", "null", "-32700", "not JSON"},
        {"[1, 2]", "null", "-32600", "an object"},
        {"{\"jsonrpc\": \"2.0\", \"id\": 7}", "7", "-32600", "a method"},
        {"{\"id\": 8, \"method\": \"shutdown\"}", "8", "-32600", "jsonrpc"},
        {"{\"jsonrpc\": \"2.0\", \"id\": {}, \"method\": \"shutdown\"}", "null", "-32600", "an id"},
        {"{\"jsonrpc\": \"2.0\", \"id\": \"a\", \"method\": \"$/dance\"}", "a", "-32601",
         "\"$/dance\""},
        {"{\"jsonrpc\": \"2.0\", \"id\": 9, \"method\": \"textDocument/hover\"}", "9", "-32602",
         "parameters"},
        {"{\"jsonrpc\": \"2.0\", \"id\": 9, \"method\": \"textDocument/hover\", \"params\": "
         "{\"textDocument\": {\"uri\": \"file:///a\"}, \"position\": {\"line\": -1, \"character\": "
         "0}}}",
         "9", "-32602", "negative"}};
    START_EDITOR(0);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        editor_send(cases[i][0]);
        assert_next_error(cases[i][1], cases[i][2], cases[i][3]);
        assert_still_serves();
    }
    editor_stop();
}

static void a_wrong_header_loses_only_its_own_message(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Content-Length: many\r\n\r\n" PING, "no Content-Length"},
        {"Content-Length: -5\r\n\r\n" PING, "no Content-Length"},
        {"Content-Type: text/plain\r\n\r\n{\n\n}\n", "no Content-Length"},
        {"Content-Length: 9\r\n\r\n" PING, "not JSON"},
        {"Content-Length: 2\r\nContent-Type: application/vscode-jsonrpc; charset=utf-16\r\n\r\n{}",
         "utf-8"}};
    START_EDITOR(0);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        write_raw(cases[i][0]);
        assert_next_error("null", "-32700", cases[i][1]);
        assert_still_serves();
    }
    char header[128];
    snprintf(header, sizeof header,
             "content-type: application/vscode-jsonrpc; charset=utf8\r\ncontent-length:%zu\r\n\r\n",
             strlen(PING));
    for (const char *c = header; *c; c++) {
        test_server_write(c, 1);
    }
    write_raw(PING);
    assert_string_equal(text_at(editor_receive(), "id"), "ping");
    editor_stop();
}

static void a_message_may_have_64_mib_and_no_more(void **state) {
    (void)state;
    size_t limit = (size_t)64 << 20;
    char *body = test_zeroed(limit + 2, 1);
    memset(body, ' ', limit);
    memcpy(body, PING, sizeof PING - 1);
    START_EDITOR(0);
    editor_send(body);
    assert_string_equal(text_at(editor_receive(), "result"), "[]");
    body[limit] = ' ';
    editor_send(body);
    free(body);
    assert_next_error("null", "-32600", "64 MiB");
    assert_still_serves();
    /* The answer does not wait for a body that may never come. */
    write_raw("Content-Length: 99999999999999999999999\r\n\r\n");
    assert_next_error("null", "-32600", "64 MiB");
    assert_still_serves();
    editor_stop();
}

static void notifications_get_no_answer_even_if_they_are_wrong(void **state) {
    (void)state;
    START_EDITOR(0);
    editor_notify("$/cancelRequest", json_pack("{s:i}", "id", 1));
    editor_notify("dance", NULL);
    editor_notify("textDocument/didOpen", json_pack("{s:{s:s, s:i, s:s}}", "textDocument", "uri",
                                                    "untitled:1", "version", 1, "text", ""));
    assert_still_serves();
    editor_notify("textDocument/didOpen",
                  json_pack("{s:{s:s}}", "textDocument", "uri", "file:///a"));
    assert_string_equal(text_at(editor_receive(), "method"), "window/logMessage");
    assert_contains(editor_messages(), "log: textDocument/didOpen: the parameters are wrong");
    editor_stop();
}

static void text_that_is_not_unicode_keeps_its_positions(void **state) {
    (void)state;
    test_write(MAIN, SETTINGS_HEADER TAG("A.B"));
    START_EDITOR(0);
    test_text body = {0};
    test_text_add(
        &body,
        "{\"jsonrpc\": \"2.0\", \"method\": \"textDocument/didOpen\", \"params\": "
        "{\"textDocument\": {\"uri\": \"%s\", \"version\": 1, \"text\": \"/* \\ud83d \\ude00 "
        "\\ud83d\\ude00 \\\\ud83d \xE9 \\u0000 */ gt_tag_request(r, \\\"A.X\\\");\"}}}",
        editor_uri("a.c"));
    editor_send(test_text_get(&body));
    test_text_free(&body);
    assert_string_equal(text_at(editor_diagnostics("a.c"), "0.range.start.character"), "43");
    editor_stop();
}

static void a_change_may_come_as_ranges(void **state) {
    (void)state;
    test_write(MAIN, SETTINGS_HEADER TAG("A.B"));
    START_EDITOR(0);
    editor_type("a.cpp", "// \xF0\x9F\x94\xA5\r\n/*\xF0\x9F\x94\xA5*/ f(\"A.B\");");
    static const char change[] = "{s:{s:{s:i, s:i}, s:{s:i, s:i}}, s:s}";
    editor_notify("textDocument/didChange",
                  json_pack("{s:{s:s, s:i}, s:[o, o]}", "textDocument", "uri", editor_uri("a.cpp"),
                            "version", 2, "contentChanges",
                            json_pack(change, "range", "start", "line", 1, "character", 12, "end",
                                      "line", 1, "character", 13, "text", "Bx"),
                            json_pack(change, "range", "start", "line", 0, "character", 99, "end",
                                      "line", 1, "character", 8, "text", "\nRequestGameplayTag")));
    json_t *list = editor_diagnostics("a.cpp");
    assert_contains(text_at(list, "0.message"), "\"A.Bx\" is not declared");
    assert_string_equal(text_at(list, "0.range.start"), "{\"line\":1,\"character\":20}");
    editor_stop();
}

static void wrong_options_are_refused_at_the_start(void **state) {
    (void)state;
    assert_refuses(GAMETAGS("lsp", "-p", "Nowhere"), "\"Nowhere\": no such file or folder");
    assert_refuses(GAMETAGS("lsp", "--baseline", "none.json"), "none.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_EDITOR(requests_are_refused_before_and_after_a_session),
        TEST_IN_EDITOR(an_end_with_no_shutdown_exits_with_1),
        TEST_IN_EDITOR(the_first_encoding_that_is_known_is_chosen),
        TEST_IN_EDITOR(a_wrong_message_gets_its_error_and_the_next_is_served),
        TEST_IN_EDITOR(a_wrong_header_loses_only_its_own_message),
        TEST_IN_EDITOR(a_message_may_have_64_mib_and_no_more),
        TEST_IN_EDITOR(notifications_get_no_answer_even_if_they_are_wrong),
        TEST_IN_EDITOR(text_that_is_not_unicode_keeps_its_positions),
        TEST_IN_EDITOR(a_change_may_come_as_ranges),
        TEST_IN_EDITOR(wrong_options_are_refused_at_the_start)};
    return TEST_RUN(tests, NULL, NULL);
}
