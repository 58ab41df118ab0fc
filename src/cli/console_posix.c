#define _POSIX_C_SOURCE 200809L

#include "cli/console.h"

#include <signal.h>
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

void gti_hold_interrupts(bool is_held) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(is_held ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}
