#define _DARWIN_C_SOURCE
#define _DEFAULT_SOURCE

#include "project/threads.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static DWORD WINAPI enter(void *argument) {
    const gti_thread *thread = argument;
    thread->work(thread->argument);
    return 0;
}

bool gti_thread_start(gti_thread *thread, void (*work)(void *argument), void *argument) {
    *thread = (gti_thread){.work = work, .argument = argument};
    thread->handle = CreateThread(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void gti_thread_join(gti_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

size_t gti_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
#else
#include <unistd.h>

static void *enter(void *argument) {
    const gti_thread *thread = argument;
    thread->work(thread->argument);
    return NULL;
}

bool gti_thread_start(gti_thread *thread, void (*work)(void *argument), void *argument) {
    *thread = (gti_thread){.work = work, .argument = argument};
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
}

void gti_thread_join(gti_thread *thread) {
    pthread_join(thread->handle, NULL);
}

size_t gti_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}
#endif
