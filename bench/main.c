#include "suites.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    bench_suite_fn *run;
    const char *summary;
} SUITES[] = {
    {"match", bench_match, "one tag against another"},
    {"has", bench_has, "has, has any and has all on containers"},
    {"churn", bench_churn, "add and remove, on containers and in a world"},
    {"query", bench_query, "a query against a container"},
    {"select", bench_select, "selecting and counting a world's entities"},
    {"frame", bench_frame, "whole frames: many queries, and many changes"},
    {"name", bench_name, "looking up text, on one and two threads"},
    {"broadcast", bench_broadcast, "the message bus"},
#ifdef BENCH_HAS_IO
    {"load", bench_load, "how loading a file grows with its tags"},
    {"net", bench_net, "bits for each tag, and their speed, in each wire mode"},
#endif
#ifdef BENCH_COMPILER
    {"compile", bench_compile, "compiling a generated header, as C and as C++"},
    {"check", bench_check_project, "checking a project, against grep, and how that grows"},
#endif
    {"effects", bench_effects, "advancing time, against a loop over all effects"},
    {"changes", bench_changes, "changing tags and spawning, by who is listening"},
    {"apply", bench_apply, "applying and ticking effects, by who is listening"},
    {"formula", bench_damage_formula, "a damage formula, against Lua"},
    {"handler", bench_handler, "a hit through a handler, against the same rules in C"},
    {"ability", bench_ability, "using an ability, against applying its effects by hand"},
    {"rollback", bench_rollback, "snapshots, restores and the hash"},
    {"deltas", bench_deltas, "a server's senders: their time, memory and bytes"},
    {"prediction", bench_prediction, "mending a wrong prediction, by how much is in view"},
    {"memory", bench_memory, "bytes for each entity"},
    {"size", bench_size, "what other sizes of container would cost"},
};
enum {
    SUITE_COUNT = BENCH_COUNT_OF(SUITES)
};

static void print_usage(FILE *out) {
    fputs("usage: gametags_bench [--quick] [SUITE...]\n\n"
          "Prints a Markdown table, and fails if any variants give different answers.\n"
          "--quick uses small sizes, which checks the answers and says nothing of speed.\n\n"
          "Suites, all by default:\n",
          out);
    for (size_t i = 0; i < SUITE_COUNT; i++) {
        fprintf(out, "  %-10s %s\n", SUITES[i].name, SUITES[i].summary);
    }
}

static void print_machine(void) {
    char line[256];
    const char *cpu = "unknown";
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file) {
        while (fgets(line, sizeof line, file)) {
            const char *separator = strstr(line, ": ");
            if (separator && strncmp(line, "model name", strlen("model name")) == 0) {
                line[strcspn(line, "\n")] = '\0';
                cpu = separator + 2;
                break;
            }
        }
        fclose(file);
    }
    printf("- CPU: %s\n- Compiler: %s\n- Vector path: %s\n", cpu, BENCH_BUILD, gt_simd_path());
}

/* In order of size. Returns how many there are. */
static size_t make_data_sets(bench_data sets[3]) {
    size_t count = 0;
    bench_data_generate(&sets[count++], BENCH_DATA_SMALL, 2000);
    if (bench_data_load(&sets[count], BENCH_TAG_LIST)) {
        count++;
    } else {
        puts("- Real tags: not measured; GAMETAGS_BENCH_TAG_LIST names no file");
    }
    bench_data_generate(&sets[count++], BENCH_DATA_LARGE, bench_quick ? 10000 : 60000);

    for (size_t i = 0; i < count; i++) {
        printf("- %s: mean depth %.1f, mean length %.0f bytes\n", sets[i].label, sets[i].mean_depth,
               sets[i].mean_length);
    }
    return count;
}

int main(int argc, char **argv) {
    bool chosen[SUITE_COUNT] = {false};
    bool all = true;
    for (int i = 1; i < argc; i++) {
        size_t suite = 0;
        while (suite < SUITE_COUNT && strcmp(argv[i], SUITES[suite].name) != 0) {
            suite++;
        }
        if (suite < SUITE_COUNT) {
            chosen[suite] = true;
            all = false;
        } else if (strcmp(argv[i], "--quick") == 0) {
            bench_quick = true;
        } else if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        } else {
            fprintf(stderr, "gametags_bench: no such suite or option: %s\n\n", argv[i]);
            print_usage(stderr);
            return 2;
        }
    }

    print_machine();
    bench_data sets[3];
    size_t set_count = make_data_sets(sets);
    puts(bench_quick ? "- Quick run: these figures say nothing of speed\n" : "");
    bench_print_heading();
    for (size_t suite = 0; suite < SUITE_COUNT; suite++) {
        for (size_t i = 0; i < set_count && (all || chosen[suite]); i++) {
            SUITES[suite].run(&sets[i]);
        }
    }

    for (size_t i = 0; i < set_count; i++) {
        bench_data_free(&sets[i]);
    }
    return 0;
}
