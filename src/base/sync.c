#include "base/sync.h"

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

bool gti_lock_init(gti_lock *lock) {
    InitializeSRWLock((SRWLOCK *)&lock->state);
    return true;
}

void gti_lock_free(gti_lock *lock) {
    (void)lock;
}

void gti_lock_enter(gti_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)&lock->state);
}

void gti_lock_leave(gti_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->state);
}

#elif defined(__wasi__) /* which has one thread */

bool gti_lock_init(gti_lock *lock) {
    lock->state = 0;
    return true;
}

void gti_lock_free(gti_lock *lock) {
    (void)lock;
}

void gti_lock_enter(gti_lock *lock) {
    (void)lock;
}

void gti_lock_leave(gti_lock *lock) {
    (void)lock;
}

#else

bool gti_lock_init(gti_lock *lock) {
    return pthread_mutex_init(&lock->state, NULL) == 0;
}

void gti_lock_free(gti_lock *lock) {
    pthread_mutex_destroy(&lock->state);
}

void gti_lock_enter(gti_lock *lock) {
    pthread_mutex_lock(&lock->state);
}

void gti_lock_leave(gti_lock *lock) {
    pthread_mutex_unlock(&lock->state);
}

#endif
