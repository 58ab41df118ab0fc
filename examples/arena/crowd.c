/* The crowd: puts tags on entities, and changes some of them in every frame. */
#include "arena.h"

#include <stdio.h>

enum {
    CHANGES_PER_FRAME = 2000
};

typedef struct crowd {
    size_t tags_given;
    double spawn_seconds;
    double change_seconds;
} crowd;

static gt_tag random_member(arena *game, const tag_family *family) {
    return family->members[arena_random(game, family->member_count)];
}

static bool spawn(arena *game, crowd *self, gt_entity entity) {
    gt_status status = gt_world_spawn_at(game->world, entity);
    for (uint32_t i = 0; status == GT_OK && i < game->family_count; i++) {
        const tag_family *family = &game->families[i];
        if (arena_random(game, 100) < family->percent) {
            gt_tag tag = random_member(game, family);
            status = family->comes_and_goes ? gt_world_grant(game->world, entity, tag, 1)
                                            : gt_world_add(game->world, entity, tag);
            self->tags_given++;
        }
    }
    return arena_check(game, status);
}

/* One entity gains a passing tag, or loses it if it has it already. */
static bool change_one(arena *game) {
    const tag_family *family;
    do {
        family = &game->families[arena_random(game, game->family_count)];
    } while (!family->comes_and_goes);

    gt_entity entity = arena_random(game, ENTITY_COUNT);
    gt_tag tag = random_member(game, family);
    return arena_check(game, gt_world_count_granted(game->world, entity, tag) > 0
                                 ? gt_world_revoke(game->world, entity, tag, 1)
                                 : gt_world_grant(game->world, entity, tag, 1));
}

static bool start(arena *game, void *state) {
    crowd *self = state;
    double began = arena_now();
    for (gt_entity entity = 0; entity < ENTITY_COUNT; entity++) {
        if (!spawn(game, self, entity)) {
            return false;
        }
    }
    self->spawn_seconds = arena_now() - began;
    return true;
}

static bool frame(arena *game, void *state) {
    crowd *self = state;
    double began = arena_now();
    for (int i = 0; i < CHANGES_PER_FRAME; i++) {
        if (!change_one(game)) {
            return false;
        }
    }
    self->change_seconds += arena_now() - began;
    return true;
}

static void report(const arena *game, const void *state) {
    const crowd *self = state;
    printf("Tagged   %s entities with %s tags in %s\n", format_count(ENTITY_COUNT).text,
           format_count(self->tags_given).text, format_time(self->spawn_seconds).text);
    printf("         drawn from");
    for (uint32_t i = 0; i < game->family_count; i++) {
        printf("%s %s", i > 0 ? "," : "", gt_tag_name(game->registry, game->families[i].root));
    }
    printf("\nPlayed   %d frames, each with %s grants and revokes in %s\n", FRAME_COUNT,
           format_count(CHANGES_PER_FRAME).text,
           format_time(self->change_seconds / FRAME_COUNT).text);
}

const arena_feature crowd_feature = {
    .state_size = sizeof(crowd), .start = start, .frame = frame, .report = report};
