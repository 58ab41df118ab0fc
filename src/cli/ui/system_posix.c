#define _POSIX_C_SOURCE 200809L

#include "cli/ui/system.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static volatile sig_atomic_t is_interrupted;

bool gti_system_random(void *out, size_t size) {
    FILE *source = fopen("/dev/urandom", "rb");
    bool is_read = source && fread(out, 1, size, source) == size;
    if (source) {
        fclose(source);
    }
    return is_read;
}

void gti_system_browse(const char *address) {
#ifdef __APPLE__
    char program[] = "open";
#else
    char program[] = "xdg-open";
#endif
    char *words[] = {program, (char *)address, NULL};
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    if (posix_spawn_file_actions_init(&actions) == 0) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
        posix_spawnp(&child, program, &actions, NULL, words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
}

static void note_interrupt(int number) {
    (void)number;
    is_interrupted = 1;
}

void gti_system_catch_interrupt(void) {
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

/* In short naps, since the signal may go to another thread. */
bool gti_system_wait(uint64_t milliseconds) {
    for (uint64_t end = gti_system_milliseconds() + milliseconds;
         !is_interrupted && gti_system_milliseconds() < end;) {
        nanosleep(&(struct timespec){0, 50000000}, NULL);
    }
    return !is_interrupted;
}
