#include "command_windows.h"

enum {
    MILLISECONDS_ALLOWED = 60000,
    HIGHEST_STATUS = 2
};

/* Backslashes are doubled only before a quote. */
static void add_quoted(test_text *line, const char *word) {
    test_text_add(line, "\"");
    for (const char *c = word; *c; c++) {
        char next = c[strspn(c, "\\")];
        test_text_add(line, "%s%c", next == '"' || next == '\0' ? "\\" : "", *c);
    }
    test_text_add(line, "\" ");
}

static HANDLE open_output(const char *path, DWORD access) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    test_write(path, "");
    HANDLE file = CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                              OPEN_EXISTING, 0, NULL);
    assert_that(file != INVALID_HANDLE_VALUE, "cannot open %s", path);
    return file;
}

HANDLE test_command_start(const test_command *command) {
    test_text line = {0};
    add_quoted(&line, TEST_COMMAND_PATH);
    for (size_t i = 0; i < TEST_COUNT(command->words) && command->words[i]; i++) {
        add_quoted(&line, command->words[i]);
    }
    SetEnvironmentVariableW(L"NO_COLOR", command->no_color ? L"1" : NULL);
    HANDLE out_file = open_output(".out", command->cannot_write ? GENERIC_READ : GENERIC_WRITE);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = out_file,
                          .hStdError = open_output(".err", GENERIC_WRITE)};
    PROCESS_INFORMATION child;
    test_wide wide[3];
    assert_true(CreateProcessW(
        test_widen(TEST_COMMAND_PATH, &wide[0]), test_widen(line.bytes, &wide[1]), NULL, NULL, TRUE,
        0, NULL, command->folder ? test_widen(command->folder, &wide[2]) : NULL, &start, &child));
    test_text_free(&line);
    CloseHandle(out_file);
    CloseHandle(start.hStdError);
    CloseHandle(child.hThread);
    return child.hProcess;
}

test_result test_command_finish(HANDLE process) {
    static test_text out;
    static test_text err;
    test_text_free(&out);
    test_text_free(&err);
    if (WaitForSingleObject(process, MILLISECONDS_ALLOWED) != WAIT_OBJECT_0) {
        TerminateProcess(process, HIGHEST_STATUS + 1);
    }
    DWORD status = 0;
    assert_true(GetExitCodeProcess(process, &status));
    CloseHandle(process);
    test_read(".out", &out);
    test_read(".err", &err);
    assert_that(status <= HIGHEST_STATUS, "the command crashed or hung: %s", test_text_get(&err));
    return (test_result){(int)status, test_text_get(&out), test_text_get(&err)};
}

test_result test_command_run(const test_command *command) {
    if (command->on_terminal) {
        print_message("Left out on Windows: it needs a pseudo-terminal.\n");
        skip();
    }
    return test_command_finish(test_command_start(command));
}
