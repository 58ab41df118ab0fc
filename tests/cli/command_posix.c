#define _XOPEN_SOURCE 700

#include "command.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

/* In a cross build, the words that come before the program, each with its comma. */
#ifndef TEST_EMULATOR
#define TEST_EMULATOR
#endif

enum {
    SECONDS_ALLOWED = 60,
    COULD_NOT_START = 127
};

static void become_command(const test_command *command, int out, int err) {
    static const char *const program[] = {TEST_EMULATOR TEST_COMMAND_PATH};
    const char *words[TEST_COUNT(program) + TEST_COUNT(command->words) + 1] = {0};
    memcpy((void *)words, (const void *)program, sizeof program);
    memcpy((void *)(words + TEST_COUNT(program)), (const void *)command->words,
           sizeof command->words);
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", command->no_color ? "1" : "", 1);
    alarm(SECONDS_ALLOWED);
    if (dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0 &&
        (!command->folder || chdir(command->folder) == 0)) {
        execvp(words[0], (char *const *)words);
    }
    _exit(COULD_NOT_START);
}

static int open_terminal(int *screen) {
    *screen = posix_openpt(O_RDWR | O_NOCTTY);
    bool ready = *screen >= 0 && grantpt(*screen) == 0 && unlockpt(*screen) == 0;
    const char *name = ready ? ptsname(*screen) : NULL;
    assert_that(name, "cannot make a terminal");
    return open(name, O_WRONLY | O_NOCTTY);
}

static void read_screen(int screen, test_text *out) {
    char chunk[256];
    for (ssize_t length; (length = read(screen, chunk, sizeof chunk)) > 0;) {
        test_text_add(out, "%.*s", (int)length, chunk);
    }
    close(screen);
}

test_result test_command_run(const test_command *command) {
    static test_text out;
    static test_text err;
    test_text_free(&out);
    test_text_free(&err);
    test_write(".out", "");
    test_write(".err", "");
    int screen = -1;
    int access_mode = command->cannot_write ? O_RDONLY : O_WRONLY;
    int out_file = command->on_terminal ? open_terminal(&screen) : open(".out", access_mode);
    int err_file = open(".err", O_WRONLY);
    pid_t child = fork();
    assert_that(child >= 0 && out_file >= 0 && err_file >= 0, "cannot start the command");
    if (child == 0) {
        become_command(command, out_file, err_file);
    }
    close(out_file);
    close(err_file);
    if (screen >= 0) {
        read_screen(screen, &out);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    test_read(".out", &out);
    test_read(".err", &err);
    assert_that(WIFEXITED(status) && !strstr(test_text_get(&err), "Sanitizer"),
                "the command crashed or hung: %s", test_text_get(&err));
    return (test_result){WEXITSTATUS(status), test_text_get(&out), test_text_get(&err)};
}
