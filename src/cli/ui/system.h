/* What the manager needs of the operating system. */
#ifndef GTI_CLI_UI_SYSTEM_H
#define GTI_CLI_UI_SYSTEM_H

#include "cli/timer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes that nobody can guess. */
bool gti_system_random(void *out, size_t size);

/* Asks the desktop to show an address, and does not wait. */
void gti_system_browse(const char *address);

/* From now on Ctrl+C, or a request to end, cuts gti_system_wait short. */
void gti_system_catch_interrupt(void);

/* Gives false once there has been an interrupt. */
bool gti_system_wait(uint64_t milliseconds);

#endif
