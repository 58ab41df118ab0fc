#include "cli/console.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

/* The console outlives the command, so it gets these back. */
static UINT old_code_page;
static DWORD old_modes[2];

static HANDLE handle_of(FILE *stream) {
    return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

static void restore_console(void) {
    fflush(NULL);
    SetConsoleMode(handle_of(stderr), old_modes[1]);
    SetConsoleMode(handle_of(stdout), old_modes[0]);
    SetConsoleOutputCP(old_code_page);
}

static BOOL WINAPI restore_on_interrupt(DWORD event) {
    (void)event;
    SetConsoleOutputCP(old_code_page);
    return FALSE;
}

/* main's own words are in the system's old code page, which loses most characters. */
static char **words_in_utf8(void) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **words = wide ? calloc((size_t)count + 1, sizeof *words) : NULL;
    for (int i = 1; words && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        words[i - 1] = malloc((size_t)size);
        if (!words[i - 1]) {
            return NULL;
        }
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i - 1], size, NULL, NULL);
    }
    LocalFree(wide);
    return words;
}

char **gti_console_start(int argc, char **argv) {
    (void)argc;
    (void)argv;
    FILE *streams[] = {stdout, stderr};
    for (int i = 0; i < 2; i++) {
        _setmode(_fileno(streams[i]), _O_BINARY);
        if (GetConsoleMode(handle_of(streams[i]), &old_modes[i])) {
            SetConsoleMode(handle_of(streams[i]),
                           old_modes[i] | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(restore_on_interrupt, TRUE);
    atexit(restore_console);
    return words_in_utf8();
}

bool gti_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool gti_takes_escapes(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}
