/* What a generated header adds to each file that includes it: the time to compile a file that has
 * nothing else, with the whole header and with the header of one root. */
#include "suites.h"

#include <gametags/generate.h>

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not on every system */

enum {
    ROUNDS = 3,
    PATH_SIZE = 64
};

typedef struct language {
    gt_language id;
    const char *operation, *name, *standard;
} language;

static const language LANGUAGES[] = {{GT_LANGUAGE_C, "compile header, C", "c", "-std=c11"},
                                     {GT_LANGUAGE_CPP, "compile header, C++", "c++", "-std=c++17"}};

/* The processor time of every compiler that has finished. */
static double milliseconds(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1e3 +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e3;
}

static double time_compiler(const language *in, const char *header) {
    const char *words[] = {BENCH_COMPILER, "-x",          in->name,    in->standard,
                           "-I",           BENCH_INCLUDE, "-I",        BENCH_CPP_INCLUDE,
                           "-include",     header,        "/dev/null", "-S",
                           "-o",           "/dev/null",   NULL};
    double start = milliseconds();
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, words[0], NULL, NULL, (char *const *)words, environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0) {
        bench_fail("a generated header did not compile", header);
    }
    return milliseconds() - start;
}

/* The best of a few rounds. */
static double time_header(const bench_data *data, const language *in, const char *root) {
    char path[PATH_SIZE] = "/tmp/gametags_bench_XXXXXX";
    int file = mkstemp(path);
    if (file < 0) {
        bench_fail("cannot make a file", path);
    }
    close(file);
    gt_generate_desc desc = GT_DESC(gt_generate_desc, .language = in->id, .root = root);
    bench_check(gt_generate_file(data->registry, path, &desc, NULL, NULL));
    double best = time_compiler(in, path);
    for (int round = 1; round < ROUNDS && !bench_quick; round++) {
        double time = time_compiler(in, path);
        best = time < best ? time : best;
    }
    remove(path);
    return best;
}

/* The root with the most tags, and how many that is. */
static const char *largest_root(const bench_data *data, size_t *size) {
    const char *name = NULL;
    *size = 0;
    for (gt_tag tag = {1}; tag.id <= data->tag_count; tag.id++) {
        size_t count =
            data->parents[tag.id] == 0 ? 1 + gt_tag_descendants(data->registry, tag, NULL, 0) : 0;
        if (count > *size) {
            *size = count;
            name = data->names[tag.id];
        }
    }
    return name;
}

static void measure(const bench_data *data) {
    size_t root_size = 0;
    const char *root = largest_root(data, &root_size);
    for (size_t i = 0; i < BENCH_COUNT_OF(LANGUAGES); i++) {
        double whole = time_header(data, &LANGUAGES[i], NULL);
        double part = time_header(data, &LANGUAGES[i], root);
        char cells[4][BENCH_LABEL_SIZE];
        snprintf(cells[0], sizeof cells[0], "--root of its largest, %zu tags", root_size);
        snprintf(cells[1], sizeof cells[1], "%.0f ms", whole);
        snprintf(cells[2], sizeof cells[2], "%.0f ms", part);
        snprintf(cells[3], sizeof cells[3], "%.2f", part / whole);
        bench_print_row(&(bench_row){.operation = LANGUAGES[i].operation,
                                     .data_set = data->label,
                                     .against = cells[0],
                                     .ours = cells[1],
                                     .theirs = cells[2],
                                     .ratio = cells[3]});
    }
}

/* It runs on the real tags or, without them, on as many that are made up. */
void bench_compile(const bench_data *data) {
    if (data->kind == BENCH_DATA_REAL && !bench_quick) {
        measure(data);
    } else if (data->kind == BENCH_DATA_SMALL &&
               (bench_quick || access(BENCH_TAG_LIST, R_OK) != 0)) {
        bench_data made;
        bench_data_generate(&made, BENCH_DATA_SMALL, bench_quick ? 500 : 5772);
        measure(&made);
        bench_data_free(&made);
    }
}
