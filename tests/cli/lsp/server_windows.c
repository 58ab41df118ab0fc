#include "server.h"

#include "../../io/wide.h"

enum {
    MILLISECONDS_ALLOWED = 60000,
    PIPE_SIZE = 1 << 16,
    HIGHEST_STATUS = 2
};

static struct {
    HANDLE process;
    HANDLE in;
    HANDLE out;
    unsigned char chunk[4096];
    DWORD next;
    DWORD end;
} server;

void test_server_start(const char *const *options) {
    test_text line = {0};
    test_text_add(&line, "\"%s\" lsp", TEST_COMMAND_PATH);
    for (; *options; options++) {
        test_text_add(&line, " \"%s\"", *options);
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    test_wide wide[2];
    assert_true(CreatePipe(&start.hStdInput, &server.in, &inherited, PIPE_SIZE) &&
                CreatePipe(&server.out, &start.hStdOutput, &inherited, PIPE_SIZE) &&
                SetHandleInformation(server.in, HANDLE_FLAG_INHERIT, 0));
    assert_true(CreateProcessW(test_widen(TEST_COMMAND_PATH, &wide[0]),
                               test_widen(line.bytes, &wide[1]), NULL, NULL, TRUE, 0, NULL, NULL,
                               &start, &child));
    test_text_free(&line);
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdOutput);
    CloseHandle(child.hThread);
    server.process = child.hProcess;
    server.next = server.end = 0;
}

void test_server_write(const char *bytes, size_t length) {
    DWORD written = 0;
    assert_true(WriteFile(server.in, bytes, (DWORD)length, &written, NULL) && written == length);
}

int test_server_read(void) {
    if (server.next == server.end) {
        ULONGLONG deadline = GetTickCount64() + MILLISECONDS_ALLOWED;
        for (DWORD ready = 0; PeekNamedPipe(server.out, NULL, 0, NULL, &ready, NULL) && ready == 0;
             Sleep(1)) {
            if (GetTickCount64() > deadline) {
                TerminateProcess(server.process, HIGHEST_STATUS + 1);
                fail_with("the server hangs");
            }
        }
        server.next = server.end = 0;
        ReadFile(server.out, server.chunk, sizeof server.chunk, &server.end, NULL);
    }
    return server.end > 0 ? server.chunk[server.next++] : EOF;
}

int test_server_stop(void) {
    if (!server.process) {
        return -1;
    }
    DWORD status = 0;
    CloseHandle(server.in);
    while (test_server_read() != EOF) {
    }
    CloseHandle(server.out);
    WaitForSingleObject(server.process, MILLISECONDS_ALLOWED);
    bool has_exited = GetExitCodeProcess(server.process, &status) && status <= HIGHEST_STATUS;
    CloseHandle(server.process);
    server.process = NULL;
    return has_exited ? (int)status : -1;
}

size_t test_server_memory(void) {
    return 0;
}

/* As VS Code spells it, with the drive in lower case. */
const char *test_folder_path(void) {
    static char path[4096] = "/";
    wchar_t wide[1024];
    assert_true(GetCurrentDirectoryW(TEST_COUNT(wide), wide) &&
                WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + 1, sizeof path - 1, NULL, NULL));
    path[1] |= 'a' - 'A';
    for (char *c = strchr(path, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    return path;
}
