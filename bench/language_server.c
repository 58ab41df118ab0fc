#include "language_server.h"

#include "harness.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not on every system */

enum {
    LONGEST_MESSAGE = 8192
};

static void send_message(const bench_server *server, const char *members) {
    static const char start[] = "{\"jsonrpc\":\"2.0\",";
    fprintf(server->in, "Content-Length: %zu\r\n\r\n%s%s}", strlen(start) + strlen(members) + 1,
            start, members);
    fflush(server->in);
}

/* Reads messages until one has this text. */
static const char *await(bench_server *server, const char *wanted) {
    do {
        char header[64];
        char blank[4];
        if (!fgets(header, sizeof header, server->out) ||
            !fgets(blank, sizeof blank, server->out)) {
            bench_fail("the language server ended before it sent", wanted);
        }
        size_t length = strtoul(header + strlen("Content-Length:"), NULL, 10);
        free(server->message);
        server->message = calloc(length + 1, 1);
        if (!server->message || fread(server->message, 1, length, server->out) != length) {
            bench_fail("cannot read the language server's message", wanted);
        }
    } while (!strstr(server->message, wanted));
    return server->message;
}

bench_server bench_server_start(const char *root, const char *file) {
    bench_server server = {root, .file = file};
    const char *words[] = {BENCH_COMMAND, "lsp", NULL};
    int in[2];
    int out[2];
    posix_spawn_file_actions_t actions;
    if (pipe(in) != 0 || pipe(out) != 0 || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO) != 0 ||
        posix_spawn_file_actions_addclose(&actions, in[1]) != 0 ||
        posix_spawn(&server.id, words[0], &actions, NULL, (char *const *)words, environ) != 0 ||
        (server.in = fdopen(in[1], "w")) == NULL || (server.out = fdopen(out[0], "r")) == NULL) {
        bench_fail("cannot run", words[0]);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    char text[LONGEST_MESSAGE];
    snprintf(text, sizeof text,
             "\"id\":0,\"method\":\"initialize\",\"params\":{\"rootUri\":\"file://%s\","
             "\"capabilities\":{\"workspace\":{\"didChangeWatchedFiles\":"
             "{\"dynamicRegistration\":true}}}}",
             root);
    send_message(&server, text);
    snprintf(text, sizeof text,
             "\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":"
             "{\"uri\":\"file://%s/%s\",\"version\":0,\"text\":\"\"}}",
             root, file);
    send_message(&server, text);
    return server;
}

const char *bench_server_type(bench_server *server, const char *text) {
    char message[LONGEST_MESSAGE];
    snprintf(message, sizeof message,
             "\"method\":\"textDocument/didChange\",\"params\":{\"textDocument\":{\"uri\":"
             "\"file://%s/%s\",\"version\":%zu},\"contentChanges\":[{\"text\":\"%s\"}]}",
             server->root, server->file, ++server->version, text);
    send_message(server, message);
    snprintf(message, sizeof message, "\"version\":%zu,", server->version);
    return await(server, message);
}

/* A search of the whole project comes after all that is due. */
void bench_server_settle(bench_server *server) {
    send_message(server,
                 "\"id\":\"settled\",\"method\":\"workspace/symbol\",\"params\":{\"query\":\"?\"}");
    await(server, "\"settled\"");
}

void bench_server_stop(bench_server *server) {
    fclose(server->in);
    waitpid(server->id, NULL, 0);
    fclose(server->out);
    free(server->message);
}
