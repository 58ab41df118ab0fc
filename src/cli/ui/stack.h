/* civetweb's threads have stacks of about 100 KiB, which deep JSON or a deep query overflows. */
#ifndef GTI_CLI_UI_STACK_H
#define GTI_CLI_UI_STACK_H

#include <stdbool.h>

/* Runs a job to its end on a stack like the main thread's. Gives false if it could not start. */
bool gti_run_on_full_stack(void *(*job)(void *user), void *user);

#endif
