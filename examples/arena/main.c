/* The arena: a small game loop over a large crowd. It loads a project's tags, starts each feature,
 * runs the frames, and lets each feature say what happened. */
#include "arena.h"

#include <gametags/project.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* They start, run and report in this order. */
static const arena_feature *const features[] = {&crowd_feature, &squads_feature, &fight_feature,
                                                &sentry_feature, &questions_feature};

enum {
    FEATURE_COUNT = sizeof features / sizeof(const arena_feature *),
    MAX_FINDINGS_SHOWN = 5
};

static const char usage[] = "Usage: gametags_arena [PROJECT]\n"
                            "PROJECT is a project folder or one tag file. Without it, the arena "
                            "plays with its own tags.\n";

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void show_findings(const gt_project *project) {
    size_t count = gt_project_finding_count(project);
    for (size_t i = 0; i < count && i < MAX_FINDINGS_SHOWN; i++) {
        char text[2048];
        gt_finding_to_text(gt_project_finding(project, i), text, sizeof text);
        fprintf(stderr, "%s\n", text);
    }
    if (count > MAX_FINDINGS_SHOWN) {
        fprintf(stderr, "... and %zu more\n", count - MAX_FINDINGS_SHOWN);
    }
}

static bool load(arena *game, const char *path) {
    game->registry = gt_registry_create(NULL, &game->error);
    if (!game->registry) {
        return false;
    }

    double began = arena_now();
    gt_project *project = gt_project_load(game->registry, path, NULL, &game->error);
    double seconds = arena_now() - began;
    if (!project) {
        return false;
    }
    show_findings(project);
    size_t files = gt_project_file_count(project);
    gt_project_destroy(project);

    size_t tags = gt_registry_count(game->registry);
    if (tags == 0) {
        snprintf(game->error.message, sizeof game->error.message,
                 "%s declares no tags, so there is nothing to put on the entities", path);
        return false;
    }
    /* From here on, a misspelt tag is an error instead of a new tag. */
    gt_registry_seal(game->registry);

    printf("\ngametags %s arena, on the %s vector path\n\n", gt_version(), gt_simd_path());
    printf("Loaded   %s tag%s from %zu file%s in %s\n         %s\n", format_count(tags).text,
           plural(tags), files, plural(files), format_time(seconds).text, path);
    return true;
}

static bool play(arena *game) {
    void *states[FEATURE_COUNT] = {0};
    game->world = gt_world_create(game->registry, NULL, &game->error);
    bool ok = game->world && cast_choose(game);

    for (size_t i = 0; ok && i < FEATURE_COUNT; i++) {
        states[i] = calloc(1, features[i]->state_size);
        ok = states[i] ? features[i]->start(game, states[i]) : arena_fail(game, "out of memory");
    }
    for (int frame = 0; ok && frame < FRAME_COUNT; frame++) {
        for (size_t i = 0; ok && i < FEATURE_COUNT; i++) {
            ok = features[i]->frame(game, states[i]);
        }
    }
    for (size_t i = 0; ok && i < FEATURE_COUNT; i++) {
        features[i]->report(game, states[i]);
    }

    for (size_t i = FEATURE_COUNT; i-- > 0;) {
        if (states[i] && features[i]->stop) {
            features[i]->stop(states[i]);
        }
        free(states[i]);
    }
    gt_world_destroy(game->world);
    gt_effect_library_destroy(game->effects);
    return ok;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        fputs(usage, stdout);
        return 0;
    }
    if (argc > 2) {
        fputs(usage, stderr);
        return 2;
    }

    arena game = {.has_own_tags = argc < 2, .random = 1};
    int status = 0;
    if (!load(&game, game.has_own_tags ? ARENA_PROJECT : argv[1])) {
        status = 2;
    } else if (!play(&game)) {
        status = 1;
    }

    if (status != 0) {
        fprintf(stderr, "arena: %s\n", game.error.message);
    } else if (game.has_own_tags) {
        printf("\nNow try your own tags: make demo PROJECT=path/to/your/project\n");
    }
    gt_registry_destroy(game.registry);
    return status;
}
