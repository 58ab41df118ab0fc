/* Netplay: a server and two clients, as three processes that share only UDP on 127.0.0.1. */
#include "netplay.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_SECONDS = 30 /* Each process ends itself after this, whatever the others do. */
};

/* A pipe that carries nothing. It opens when every process has closed its writing end. */
typedef struct gate {
    int ends[2];
} gate;

static void wait_at(const gate *way) {
    char byte;
    while (read(way->ends[0], &byte, 1) > 0) {
    }
}

static void fail(const char *what) {
    perror(what);
    exit(EXIT_FAILURE);
}

/* The second joins late. Both wait to print, so that the server's outcome is first. */
static void start_client(int number, uint64_t seed, ENetHost *server, const gate *join,
                         const gate *print) {
    pid_t process = fork();
    if (process < 0) {
        fail("netplay: fork");
    }
    if (process > 0) {
        return;
    }
    alarm(MOST_SECONDS);
    ENetAddress address = server->address;
    enet_host_destroy(server);
    close(join->ends[1]);
    close(print->ends[1]);
    bool is_late = number == 2;
    if (is_late) {
        wait_at(join);
    }
    game self;
    game_begin(&self, is_late ? "late" : "early", seed + (uint64_t)number);
    client_run(&self, &address, !is_late);
    wait_at(print);
    print_outcome(&self);
    game_end(&self);
    exit(EXIT_SUCCESS);
}

int main(int argc, char **argv) {
    char *end = NULL;
    uint64_t seed = argc > 1 ? strtoull(argv[1], &end, 10) : 1;
    if (argc > 2 || (end && (*end || end == argv[1]))) {
        fputs("usage: gametags_netplay [SEED]\n", stderr);
        return 2;
    }
    /* Each flush is then one write, so the processes' lines do not mix. */
    static char output[BUFSIZ];
    setvbuf(stdout, output, _IOFBF, sizeof output);

    gate join;
    gate print;
    ENetHost *host = enet_initialize() == 0 ? open_host(CLIENT_COUNT) : NULL;
    if (!host || pipe(join.ends) != 0 || pipe(print.ends) != 0) {
        fail("netplay: cannot open a port on 127.0.0.1");
    }
    printf("A server and two clients on 127.0.0.1:%u, losing %d%% of their packets.\n\n",
           (unsigned)host->address.port, LOSS_PERCENT);
    fflush(stdout);
    for (int number = 1; number <= CLIENT_COUNT; number++) {
        start_client(number, seed, host, &join, &print);
    }

    alarm(MOST_SECONDS);
    game self;
    game_begin(&self, "server", seed);
    server_run(&self, host, join.ends[1]);
    close(print.ends[1]);
    for (int status = 0; wait(&status) > 0;) {
        game_check(&self, status == 0, "a client failed");
    }
    game_end(&self);
    enet_host_destroy(host);
    enet_deinitialize();
    return EXIT_SUCCESS;
}
