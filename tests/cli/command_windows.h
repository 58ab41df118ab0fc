/* For tests that talk to the command while it runs, or give it a console. */
#ifndef TEST_CLI_COMMAND_WINDOWS_H
#define TEST_CLI_COMMAND_WINDOWS_H

#include "../io/wide.h"
#include "command.h"

/* Returns the process. Its output goes to `out`, which must be inheritable, or with NULL to the
 * file .out. Its errors go to .err. */
HANDLE test_command_start(const test_command *command, HANDLE out);

/* Waits for its end, and closes the handle. */
test_result test_command_finish(HANDLE process);

#endif
