/* The real `gametags lsp`, behind two pipes, with one file open. */
#ifndef BENCH_LANGUAGE_SERVER_H
#define BENCH_LANGUAGE_SERVER_H

#include <stdio.h>
#include <sys/types.h>

typedef struct bench_server {
    const char *root;
    const char *file;
    pid_t id;
    FILE *in;
    FILE *out;
    size_t version;
    char *message; /* the last that it sent */
} bench_server;

/* The paths are borrowed, and need no escapes in a URI. */
bench_server bench_server_start(const char *root, const char *file);

/* Changes the file to this text, as JSON spells it, and returns the message with its diagnostics.
 */
const char *bench_server_type(bench_server *server, const char *text);

/* Waits until the server has nothing left to do. */
void bench_server_settle(bench_server *server);

void bench_server_stop(bench_server *server);

#endif
