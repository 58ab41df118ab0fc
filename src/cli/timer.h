/* The time, for the command's two servers. */
#ifndef GTI_CLI_TIMER_H
#define GTI_CLI_TIMER_H

#include <stdint.h>

/* From a clock that never goes back. */
uint64_t gti_system_milliseconds(void);

#endif
