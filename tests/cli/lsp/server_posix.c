#define _XOPEN_SOURCE 700

#include "server.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef TEST_EMULATOR
#define TEST_EMULATOR
#endif

enum {
    MILLISECONDS_ALLOWED = 60000,
    COULD_NOT_START = 127
};

static struct {
    pid_t id;
    int in;
    int out;
    unsigned char chunk[4096];
    ssize_t next;
    ssize_t end;
} server;

void test_server_start(const char *const *options) {
    const char *words[16] = {TEST_EMULATOR TEST_COMMAND_PATH, "lsp"};
    for (size_t at = 0; *options; at++) {
        words[at] = words[at] ? words[at] : *options++;
    }
    int in[2] = {0};
    int out[2] = {0};
    assert_that(pipe(in) == 0 && pipe(out) == 0 && (server.id = fork()) >= 0,
                "cannot start the server");
    if (server.id == 0) {
        if (dup2(in[0], STDIN_FILENO) >= 0 && dup2(out[1], STDOUT_FILENO) >= 0 &&
            close(in[1]) == 0) {
            execvp(words[0], (char *const *)words);
        }
        _exit(COULD_NOT_START);
    }
    signal(SIGPIPE, SIG_IGN);
    close(in[0]);
    close(out[1]);
    server.in = in[1];
    server.out = out[0];
    server.next = server.end = 0;
}

void test_server_write(const char *bytes, size_t length) {
    assert_int_equal(write(server.in, bytes, length), length);
}

int test_server_read(void) {
    if (server.next >= server.end) {
        if (poll(&(struct pollfd){server.out, POLLIN, 0}, 1, MILLISECONDS_ALLOWED) != 1) {
            kill(server.id, SIGKILL);
            fail_with("the server hangs");
        }
        server.next = 0;
        server.end = read(server.out, server.chunk, sizeof server.chunk);
    }
    return server.end > 0 ? server.chunk[server.next++] : EOF;
}

int test_server_stop(void) {
    if (server.id == 0) {
        return -1;
    }
    int status = 0;
    close(server.in);
    while (test_server_read() != EOF) {
    }
    close(server.out);
    bool has_exited = waitpid(server.id, &status, 0) == server.id && WIFEXITED(status);
    server.id = 0;
    return has_exited ? WEXITSTATUS(status) : -1;
}

size_t test_server_memory(void) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%ld/status", (long)server.id);
    FILE *file = fopen(line, "r");
    size_t kibibytes = 0;
    while (file && fgets(line, sizeof line, file)) {
        kibibytes = strncmp(line, "RssAnon:", 8) == 0 ? strtoul(line + 8, NULL, 10) : kibibytes;
    }
    if (file) {
        fclose(file);
    }
    return kibibytes * 1024;
}

const char *test_folder_path(void) {
    static char path[4096];
    assert_non_null(getcwd(path, sizeof path));
    return path;
}
