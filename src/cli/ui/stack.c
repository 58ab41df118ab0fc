#include "cli/ui/stack.h"

#ifdef _WIN32

/* Here a thread that asks for a small stack can still grow it to the program's own size. */
bool gti_run_on_full_stack(void *(*job)(void *user), void *user) {
    job(user);
    return true;
}

#else

#include <pthread.h>

enum {
    STACK_SIZE = 8 << 20
};

bool gti_run_on_full_stack(void *(*job)(void *user), void *user) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    bool has_run = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                   pthread_create(&thread, &attributes, job, user) == 0 &&
                   pthread_join(thread, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return has_run;
}

#endif
