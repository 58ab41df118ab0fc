/* For tests that talk to the command while it runs. */
#ifndef TEST_CLI_COMMAND_WINDOWS_H
#define TEST_CLI_COMMAND_WINDOWS_H

#include "../io/wide.h"
#include "command.h"

/* Returns the process. It writes to the files .out and .err. */
HANDLE test_command_start(const test_command *command);

/* Waits for its end, and closes the handle. */
test_result test_command_finish(HANDLE process);

#endif
