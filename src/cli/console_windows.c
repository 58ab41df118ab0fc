#include "cli/console.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

/* The C library hands a console one byte at a time, which tears characters apart. So what is meant
 * for the console goes through a pipe to a thread that writes it whole, as UTF-16. */
static HANDLE relay;
static HANDLE consoles[2]; /* of stdout and stderr; NULL for one that is redirected */
static DWORD old_modes[2]; /* the console outlives the command, so it gets these back */

static HANDLE handle_of(FILE *stream) {
    return consoles[stream != stdout];
}

/* How many of the last bytes start a character that is not complete. */
static DWORD unfinished(const unsigned char *bytes, DWORD length) {
    for (DWORD back = 1; back <= 3 && back <= length; back++) {
        unsigned char lead = bytes[length - back];
        if ((lead & 0xC0) != 0x80) {
            return lead >= 0xC0 && back < 2U + (lead >= 0xE0) + (lead >= 0xF0) ? back : 0;
        }
    }
    return 0;
}

static DWORD WINAPI run_relay(void *pipe) {
    unsigned char bytes[4096];
    wchar_t wide[sizeof bytes];
    for (DWORD held = 0, got = 0; ReadFile(pipe, bytes + held, sizeof bytes - held, &got, NULL);) {
        DWORD length = held + got;
        held = unfinished(bytes, length);
        int count = MultiByteToWideChar(CP_UTF8, 0, (const char *)bytes, (int)(length - held), wide,
                                        (int)sizeof bytes);
        WriteConsoleW(consoles[0] ? consoles[0] : consoles[1], wide, (DWORD)count, &got, NULL);
        memmove(bytes, bytes + length - held, held);
    }
    return 0;
}

static void finish_relay(void) {
    fclose(stdout);
    fclose(stderr);
    WaitForSingleObject(relay, INFINITE);
    SetConsoleMode(consoles[1], old_modes[1]);
    SetConsoleMode(consoles[0], old_modes[0]);
}

static void start_relay(FILE *const streams[2]) {
    HANDLE in = NULL;
    HANDLE out = NULL;
    relay = CreatePipe(&in, &out, NULL, 0) ? CreateThread(NULL, 0, run_relay, in, 0, NULL) : NULL;
    int pipe = relay ? _open_osfhandle((intptr_t)out, _O_WRONLY | _O_BINARY) : -1;
    if (pipe < 0) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        if (consoles[i] && _dup2(pipe, _fileno(streams[i])) == 0) {
            setvbuf(streams[i], NULL, _IONBF, 0);
        }
    }
    _close(pipe);
    atexit(finish_relay);
}

/* main's own words are in the system's old code page, which loses most characters. */
static char **words_in_utf8(void) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    /* The pointers, then their text. A UTF-16 unit takes three bytes at most. */
    size_t room = 0;
    for (int i = 1; i < count; i++) {
        room += 3 * wcslen(wide[i]) + 1;
    }
    char **words = wide ? calloc(1, ((size_t)count + 1) * sizeof *words + room) : NULL;
    for (int i = 1, used = 0; words && i < count; i++) {
        words[i - 1] = (char *)(words + count + 1) + used;
        used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i - 1], (int)room - used, NULL,
                                    NULL);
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
        HANDLE handle = GetStdHandle(i == 0 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
        HANDLE self = GetCurrentProcess();
        if (GetConsoleMode(handle, &old_modes[i]) &&
            DuplicateHandle(self, handle, self, &consoles[i], 0, FALSE, DUPLICATE_SAME_ACCESS)) {
            SetConsoleMode(handle, old_modes[i] | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    if (consoles[0] || consoles[1]) {
        start_relay(streams);
    }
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

static volatile LONG was_interrupted;

static BOOL WINAPI note_interrupt(DWORD kind) {
    InterlockedExchange(&was_interrupted, 1);
    return kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT;
}

void gti_hold_interrupts(bool is_held) {
    SetConsoleCtrlHandler(note_interrupt, is_held);
    if (!is_held && was_interrupted) {
        fflush(NULL);
        ExitProcess(STATUS_CONTROL_C_EXIT);
    }
}
