#define _POSIX_C_SOURCE 200809L

#include "cli/timer.h"

#include <time.h>

uint64_t gti_system_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
