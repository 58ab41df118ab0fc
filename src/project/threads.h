/* Threads, as far as reading files on all cores needs them. */
#ifndef GTI_PROJECT_THREADS_H
#define GTI_PROJECT_THREADS_H

#include <stdbool.h>
#include <stddef.h>

#ifndef _WIN32
#include <pthread.h>
#endif

/* It must not move while it runs. */
typedef struct gti_thread {
    void (*work)(void *argument);
    void *argument;
#ifdef _WIN32
    void *handle;
#else
    pthread_t handle;
#endif
} gti_thread;

bool gti_thread_start(gti_thread *thread, void (*work)(void *argument), void *argument);
void gti_thread_join(gti_thread *thread);

/* At least 1. */
size_t gti_core_count(void);

#endif
