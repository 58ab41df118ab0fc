/* Netplay: a fight between a server and two clients, which share only UDP on 127.0.0.1. */
#include "netplay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_SECONDS = 60 /* Each process ends itself after this, whatever the others do. */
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
static void start_client(unsigned number, options settings, ENetHost *server, const gate *join,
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
    settings.seed += number;
    game_begin(&self, is_late ? "bob" : "alice", settings);
    client_run(&self, &address);
    wait_at(print);
    print_outcome(&self);
    game_end(&self);
    exit(EXIT_SUCCESS);
}

/* Returns whether this is that option, with a number that it can take. */
static bool read_option(char **pair, const char *name, unsigned most, unsigned *value) {
    char *end = NULL;
    if (strcmp(pair[0], name) != 0 || !pair[1]) {
        return false;
    }
    unsigned long number = strtoul(pair[1], &end, 10);
    *value = (unsigned)number;
    return end != pair[1] && *end == '\0' && number <= most;
}

int main(int argc, char **argv) {
    options settings = {.lag = 200, .loss = 20, .seed = 1};
    for (int i = 1; i < argc; i += 2) {
        if (!read_option(argv + i, "--lag", MOST_LAG_MS, &settings.lag) &&
            !read_option(argv + i, "--loss", MOST_LOSS, &settings.loss) &&
            !read_option(argv + i, "--seed", UINT32_MAX, &settings.seed)) {
            fprintf(
                stderr,
                "netplay: cannot use \"%s%s%s\"\n"
                "usage: gametags_netplay [--lag MILLISECONDS] [--loss PERCENT] [--seed NUMBER]\n"
                "Each is a whole number. The lag is the round trip, up to %d, and the loss is up "
                "to %d.\n",
                argv[i], argv[i + 1] ? " " : "", argv[i + 1] ? argv[i + 1] : "", MOST_LAG_MS,
                MOST_LOSS);
            return 2;
        }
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
    printf("A server and two clients on 127.0.0.1:%u, with %u ms of lag and %u%% loss.\n\n",
           (unsigned)host->address.port, settings.lag, settings.loss);
    fflush(stdout);
    for (unsigned number = 1; number <= CLIENT_COUNT; number++) {
        start_client(number, settings, host, &join, &print);
    }

    alarm(MOST_SECONDS);
    game self;
    game_begin(&self, "server", settings);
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
