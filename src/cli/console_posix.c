#define _POSIX_C_SOURCE 200809L

#include "cli/console.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char **gti_console_start(int argc, char **argv) {
    return argc > 0 ? argv + 1 : argv;
}

bool gti_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool gti_takes_escapes(FILE *stream) {
    const char *terminal = getenv("TERM");
    return !(terminal && strcmp(terminal, "dumb") == 0) && gti_is_terminal(stream);
}
