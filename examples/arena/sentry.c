/* A sentry: its perception filter decides whom it can sense. */
#include "arena.h"

#include <stdio.h>

typedef struct sentry {
    const gt_registry *registry;
    gt_container senses;
    gt_entity sensed[ENTITY_COUNT];
    size_t count;
    double seconds;
} sentry;

static bool start(arena *game, void *state) {
    sentry *self = state;
    self->registry = game->registry;
    if (game->has_own_tags) {
        return gt_container_parse_filter(game->registry, &self->senses, "Team.Wild, Action",
                                         &game->error) == GT_OK;
    }
    gt_tag last = game->families[game->family_count - 1].members[0];
    return gt_container_add(game->registry, &self->senses, last) == GT_OK ||
           arena_fail(game, "out of memory");
}

static bool frame(arena *game, void *state) {
    sentry *self = state;
    double began = arena_now();
    self->count = gt_world_select_passing(game->world, &self->senses, self->sensed, ENTITY_COUNT);
    self->seconds += arena_now() - began;
    return self->count == 0 ||
           gt_world_passes(game->world, self->sensed[self->count / 2], &self->senses) ||
           arena_fail(game, "the sentry sensed someone that its filter does not let through");
}

static void report(const arena *game, const void *state) {
    const sentry *self = state;
    char filter[256];
    gt_container_to_text(game->registry, &self->senses, filter, sizeof filter);
    printf("Sensed   %s entities in %s, with the perception filter %s\n",
           format_count(self->count).text, format_time(self->seconds / FRAME_COUNT).text, filter);
}

static void stop(void *state) {
    sentry *self = state;
    gt_container_free(self->registry, &self->senses);
}

const arena_feature sentry_feature = {sizeof(sentry), start, frame, report, stop};
