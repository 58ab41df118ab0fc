/* All that `gametags check` does but print, on a project on disk: against `grep -r` over its source
 * files alone, and against ten checks of a project a tenth the size. */
#include "game_folder.h"
#include "suites.h"

#include <gametags/check.h>

#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not on every system */

enum {
    GROWTH = 10,
    TAGS_FOR_A_FILE = 60
};

static void verify(const bench_game *game, const gt_scan *scan, const gt_report *report) {
    size_t uses = 0;
    for (size_t i = 0; i < gt_scan_reference_count(scan); i++) {
        const gt_reference *reference = gt_scan_reference(scan, i);
        uses += reference->kind == GT_REFERENCE_USES && !(reference->flags & GT_REFERENCE_IN_ASSET);
    }
    size_t suggestions = 0;
    for (size_t i = 0; i < gt_report_finding_count(report); i++) {
        suggestions += strstr(gt_report_finding(report, i)->message, "did you mean") != NULL;
    }
    if (uses != game->code_uses || suggestions != game->undeclared ||
        gt_scan_finding_count(scan) > 0) {
        bench_fail("a check did not find what was written", game->root);
    }
}

/* It verifies its own answers, so the checksum is only what the rival must come to. */
static uint64_t run_check(void *state) {
    const bench_game *game = state;
    gt_error error;
    gt_registry *registry = gt_registry_create(NULL, &error);
    gt_project *project = registry ? gt_project_load(registry, game->root, NULL, &error) : NULL;
    gt_scan *scan = project ? gt_project_scan(registry, project, NULL, &error) : NULL;
    gt_report *report =
        scan ? gt_check(registry, &GT_DESC(gt_check_desc, .scan = scan), &error) : NULL;
    if (!report) {
        bench_fail("a check failed", error.message);
    }
    verify(game, scan, report);
    gt_report_destroy(report);
    gt_scan_destroy(scan);
    gt_project_destroy(project);
    gt_registry_destroy(registry);
    return game->requests;
}

/* Its lines are read and counted: with /dev/null for output, GNU grep stops at the first match. */
static uint64_t run_grep(void *state) {
    const bench_game *game = state;
    char folder[2 * BENCH_LABEL_SIZE];
    snprintf(folder, sizeof folder, "%s/Source", game->root);
    const char *words[] = {"grep", "-rn", "RequestGameplayTag", folder, NULL};
    int ends[2];
    pid_t child = 0;
    posix_spawn_file_actions_t actions;
    if (pipe(ends) != 0 || posix_spawn_file_actions_init(&actions) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) != 0 ||
        posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ) != 0) {
        bench_fail("cannot run", words[0]);
    }
    close(ends[1]);
    uint64_t lines = 0;
    char chunk[16384];
    for (ssize_t length = 0; (length = read(ends[0], chunk, sizeof chunk)) > 0;) {
        for (ssize_t i = 0; i < length; i++) {
            lines += chunk[i] == '\n';
        }
    }
    close(ends[0]);
    waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);
    return lines;
}

static void against_grep(const bench_data *data) {
    bench_game game;
    bench_game_write(&game, data, bench_quick ? 100 : 20000, bench_quick ? 100 : 50000);
    char counts[2][BENCH_LABEL_SIZE];
    char label[4 * BENCH_LABEL_SIZE];
    snprintf(label, sizeof label, "%s, %s source files, %s assets", data->label,
             bench_format_count(counts[0], game.source_count),
             bench_format_count(counts[1], game.asset_count));
    bench_measure(&(bench_case){
        .operation = "check",
        .data_set = label,
        .batch = 1,
        .ours = {.run = run_check, .state = &game},
        .rivals = {{.name = "`grep -r` over the source files",
                    .run = run_grep,
                    .state = &game,
                    .must = 3,
                    .goal = 1,
                    .parts = 1}},
    });
    bench_game_delete(&game);
}

typedef struct repeated_check {
    bench_game game;
    size_t repeats;
} repeated_check;

static uint64_t run_checks(void *state) {
    repeated_check *checks = state;
    for (size_t i = 0; i < checks->repeats; i++) {
        run_check(&checks->game);
    }
    return 0;
}

/* There are few files, so that their cost, which is plainly linear, does not hide that of tags. */
static void growth(const bench_data *data, const bench_data *tenth) {
    repeated_check large = {.repeats = 1};
    repeated_check small = {.repeats = GROWTH};
    size_t files = tenth->tag_count / TAGS_FOR_A_FILE;
    bench_game_write(&large.game, data, files * GROWTH, files * GROWTH);
    bench_game_write(&small.game, tenth, files, files);
    bench_measure(&(bench_case){
        .operation = "check, growth",
        .data_set = data->label,
        .batch = 1,
        .ours = {.run = run_checks, .state = &large},
        .rivals = {{.name = tenth->label,
                    .run = run_checks,
                    .state = &small,
                    .must = 15,
                    .goal = GROWTH,
                    .parts = GROWTH}},
    });
    bench_game_delete(&large.game);
    bench_game_delete(&small.game);
}

void bench_check_project(const bench_data *data) {
    if (data->kind == BENCH_DATA_LARGE) {
        bench_data tenth;
        bench_data_generate(&tenth, BENCH_DATA_SMALL, data->tag_count / GROWTH);
        against_grep(&tenth);
        growth(data, &tenth);
        bench_data_free(&tenth);
    }
}
