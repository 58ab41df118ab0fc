/* The command's words and its terminal, both in UTF-8 whatever the system. */
#ifndef GTI_CLI_CONSOLE_H
#define GTI_CLI_CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

/* Returns the words after the program's name, ending with NULL, or NULL when memory is exhausted.
 * From here to the end of the process, output is written as it is, with LF for a line end. */
char **gti_console_start(int argc, char **argv);

bool gti_is_terminal(FILE *stream);

/* Whether it is a terminal that acts on escape sequences. */
bool gti_takes_escapes(FILE *stream);

/* While they are held, Ctrl+C and a request to end wait. They take effect when they are let go. */
void gti_hold_interrupts(bool is_held);

#endif
