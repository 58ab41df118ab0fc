/* What the arena's files share. main.c runs the loop, and each feature is one file. */
#ifndef ARENA_H
#define ARENA_H

#include <gametags/gametags.h>

enum {
    ENTITY_COUNT = 100000,
    FRAME_COUNT = 60,
    MAX_FAMILIES = 5,
    MAX_MEMBERS = 32
};

/* Related tags that entities draw from, such as the teams or the debuffs. */
typedef struct tag_family {
    gt_tag root;
    gt_tag members[MAX_MEMBERS]; /* Leaves at or below the root. */
    uint32_t member_count;       /* At least 1. */
    uint32_t percent;            /* How many of the entities start with a member. */
    bool comes_and_goes;         /* Granted and revoked in play, as opposed to added for life. */
} tag_family;

typedef struct arena {
    gt_registry *registry;
    gt_world *world;
    gt_effect_library *effects; /* NULL on a user's project. */
    bool has_own_tags; /* False when it runs on a user's project, whose tags it cannot name. */
    tag_family families[MAX_FAMILIES];
    uint32_t family_count; /* At least 1. */
    uint64_t random;       /* Seeded, so every run gives the same answers. */
    gt_error error;        /* Why the call that returned false did so. */
} arena;

/* One part of the game. Each gets `state_size` zeroed bytes of its own. */
typedef struct arena_feature {
    size_t state_size;
    bool (*start)(arena *game, void *state);
    bool (*frame)(arena *game, void *state);
    void (*report)(const arena *game, const void *state);
    void (*stop)(void *state); /* Optional. Runs even if `start` failed. */
} arena_feature;

extern const arena_feature crowd_feature;
extern const arena_feature squads_feature;
extern const arena_feature fight_feature;
extern const arena_feature sentry_feature;
extern const arena_feature questions_feature;

/* Fills in the families. The registry has at least one tag. */
bool cast_choose(arena *game);

/* Sets the error's message, and returns false. */
bool arena_fail(arena *game, const char *message);

/* Whether a call to the world succeeded. If not, it keeps the world's error. */
bool arena_check(arena *game, gt_status status);

/* A number from 0 to `limit` - 1. */
uint32_t arena_random(arena *game, uint32_t limit);

/* Seconds since some fixed moment. */
double arena_now(void);

typedef struct short_text {
    char text[32];
} short_text;

/* "100,000" */
short_text format_count(size_t count);

/* "1.5 ms" */
short_text format_time(double seconds);

#endif
