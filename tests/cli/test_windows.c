/* What is different on Windows: paths, the command line, locks and sockets. */
#include "command_windows.h"

#include <winsock2.h>

/* No old code page has all of these. */
#define ODD "\xC3\xA9\xD0\x96\xE7\x81\xAB"
#define FOLDER ODD " \xF0\x9F\x94\xA5"
#define MAIN "Config/DefaultGameplayTags.ini"
#define TAG(name) "+GameplayTagList=(Tag=\"" name "\",DevComment=\"\")\n"
#define USE(name) "auto t = RequestGameplayTag(\"" name "\");\n"

static const char *inside(const char *folder, const char *file) {
    static char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    return path;
}

static void assert_holds(const char *path, const char *words) {
    test_text text = {0};
    test_read(path, &text);
    assert_contains(test_text_get(&text), words);
    test_text_free(&text);
}

static void write_project(const char *folder) {
    test_write(inside(folder, MAIN), SETTINGS_HEADER TAG("Old"));
    test_write(inside(folder, "Source/" ODD ".cpp"), USE("Old"));
}

/* It changes two files, so it goes through the journal. */
static void assert_renames(const char *folder, const char *given) {
    write_project(folder);
    assert_prints(GAMETAGS("-p", given, "list"), 0, "Old\n");
    test_result result = GAMETAGS("-p", given, "rename", "Old", ODD);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "Source/" ODD ".cpp\n");
    assert_holds(inside(folder, "Source/" ODD ".cpp"), USE(ODD));
    assert_null(test_open(inside(folder, ".gametags-edit"), "rb"));
    assert_prints(GAMETAGS("-p", given, "list"), 0, ODD "\n");
}

static void paths_arguments_and_output_are_unicode(void **state) {
    (void)state;
    assert_renames(FOLDER, FOLDER);
    test_command command = {.words = {"list"}, .folder = FOLDER "\\Source"};
    assert_prints(test_command_run(&command), 0, ODD "\n");
    assert_refuses(GAMETAGS("-p", ODD "x", "list"), ODD "x");
}

static void a_path_may_be_longer_than_260_characters(void **state) {
    (void)state;
    test_text folder = {0};
    for (int i = 0; i < 8; i++) {
        test_text_add(&folder, "%s" ODD "%050d", i ? "/" : "", i);
    }
    assert_renames(folder.bytes, folder.bytes);
    test_text_free(&folder);
}

static void a_path_may_have_backslashes_and_a_drive_letter(void **state) {
    (void)state;
    char here[MAX_PATH];
    assert_true(GetCurrentDirectoryA(sizeof here, here) && here[1] == ':');
    static const char *const forms[][2] = {{"", "\\A\\B"},
                                           {"", "\\A\\B\\"},
                                           {"", "/a/b"},
                                           {"", "\\A\\B\\Source\\.."},
                                           {"\\\\?\\", "\\A\\B"}};
    for (size_t i = 0; i < TEST_COUNT(forms); i++) {
        char given[2 * MAX_PATH];
        snprintf(given, sizeof given, "%s%s%s", forms[i][0], here, forms[i][1]);
        assert_renames("A/B", given);
    }
    assert_renames("A/B", ".\\A\\B");
    assert_prints(GAMETAGS("-p", "A\\B\\Config\\DefaultGameplayTags.ini", "list"), 0, ODD "\n");
    assert_int_equal(GAMETAGS("-p", "A\\B", "add", "N", "--file", "Config\\Tags\\N.ini").status, 0);
    assert_holds("A/B/Config/Tags/N.ini", "Tag=\"N\"");
}

static void a_file_that_cannot_be_replaced_leaves_the_project_as_it_was(void **state) {
    (void)state;
    write_project(".");
    FILE *held = test_open("Source/" ODD ".cpp", "rb"); /* which shares no right to delete */
    test_result result = GAMETAGS("rename", "Old", "New");
    fclose(held);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, ODD ".cpp");
    assert_holds(MAIN, TAG("Old"));
    assert_holds("Source/" ODD ".cpp", USE("Old"));
    assert_int_equal(GAMETAGS("rename", "Old", "New").status, 0);
    assert_prints(GAMETAGS("list"), 0, "New\n");
}

static struct {
    HANDLE process;
    unsigned short port;
    char token[33];
} manager;

static int start_manager(void **state) {
    WSADATA sockets;
    if (test_folder_enter(state) != 0 || WSAStartup(MAKEWORD(2, 2), &sockets) != 0) {
        return -1;
    }
    test_write(FOLDER "/" MAIN, SETTINGS_HEADER TAG(ODD));
    manager.process =
        test_command_start(&(test_command){.words = {"-p", FOLDER, "ui", "--no-open"}});
    return 0;
}

static int stop_manager(void **state) {
    TerminateProcess(manager.process, 0);
    test_command_finish(manager.process);
    return test_folder_leave(state);
}

static void await_address(void) {
    static const char start[] = "http://127.0.0.1:";
    test_text line = {0};
    for (int i = 0; i < 1200 && !strchr(test_text_get(&line), '\n'); i++) {
        Sleep(50);
        test_text_free(&line);
        test_read(".out", &line);
    }
    assert_contains(test_text_get(&line), start);
    char *rest = NULL;
    manager.port = (unsigned short)strtoul(line.bytes + strlen(start), &rest, 10);
    snprintf(manager.token, sizeof manager.token, "%s", rest + strlen("/?token="));
    test_text_free(&line);
}

static void assert_answers(const char *route, const char *body, const char *status,
                           const char *words) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(manager.port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    SOCKET connection = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    test_text text = {0};
    test_text_add(&text,
                  "POST %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nAuthorization: Bearer %s\r\n"
                  "Content-Length: %d\r\n\r\n%s",
                  route, manager.port, manager.token, (int)strlen(body), body);
    assert_int_equal(send(connection, text.bytes, (int)strlen(text.bytes), 0), strlen(text.bytes));
    test_text_free(&text);
    char chunk[4096];
    for (int length; (length = recv(connection, chunk, sizeof chunk, 0)) > 0;) {
        test_text_add(&text, "%.*s", length, chunk);
    }
    closesocket(connection);
    assert_contains(test_text_get(&text), status);
    assert_contains(test_text_get(&text), words);
    test_text_free(&text);
}

static void the_manager_answers_and_outlives_deep_nesting(void **state) {
    (void)state;
    await_address();
    assert_answers("/api/rows", "{}", "HTTP/1.1 200", "\"total\":1,");
    test_text deep = {0};
    test_text_repeat(&deep, "{\"a\":", 5000);
    assert_answers("/api/rows", deep.bytes, "HTTP/1.1 400", "not a JSON object");
    test_text_free(&deep);
    assert_answers("/api/rows", "{}", "HTTP/1.1 200", "\"total\":1,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(paths_arguments_and_output_are_unicode),
        TEST_IN_FOLDER(a_path_may_be_longer_than_260_characters),
        TEST_IN_FOLDER(a_path_may_have_backslashes_and_a_drive_letter),
        TEST_IN_FOLDER(a_file_that_cannot_be_replaced_leaves_the_project_as_it_was),
        cmocka_unit_test_setup_teardown(the_manager_answers_and_outlives_deep_nesting,
                                        start_manager, stop_manager)};
    return TEST_RUN(tests, NULL, NULL);
}
