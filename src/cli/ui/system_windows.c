#include "cli/ui/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <bcrypt.h>
#include <shellapi.h>

static HANDLE interrupt;

bool gti_system_random(void *out, size_t size) {
    return BCryptGenRandom(NULL, out, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

void gti_system_browse(const char *address) {
    ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL);
}

static BOOL WINAPI note_interrupt(DWORD event) {
    (void)event;
    return SetEvent(interrupt);
}

void gti_system_catch_interrupt(void) {
    interrupt = CreateEventW(NULL, TRUE, FALSE, NULL);
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool gti_system_wait(uint64_t milliseconds) {
    return WaitForSingleObject(interrupt, (DWORD)milliseconds) == WAIT_TIMEOUT;
}
