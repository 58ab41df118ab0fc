#include "cli/timer.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

uint64_t gti_system_milliseconds(void) {
    return GetTickCount64();
}
