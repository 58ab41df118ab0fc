/* The one world of a running game, and the project that it was loaded from. */
#ifndef GAMETAGS_GODOT_GAME_H
#define GAMETAGS_GODOT_GAME_H

#include "engine/classes.h"

#include <gametags/gametags.h>

typedef struct game_state {
    /* These three are NULL until the first game_open(). */
    gt_registry *registry;
    gt_effect_library *library;
    gt_world *world;

    gd_value singleton;  /* GameTags */
    gd_value files;      /* Dictionary: the path of each file that was read, to its checksum */
    gd_value load_error; /* String: what was wrong at the last load, or null */

    bool is_editor;
    bool auto_advance;
    bool is_muted;      /* events give no signals, since the caller will tell the differences */
    bool is_read_only;  /* a script is being asked something, and may not change the world */
    uint32_t callbacks; /* how many of the world's callbacks are under way */
    int64_t now;        /* real milliseconds, as of the latest physics step */
} game_state;

extern game_state game;

/* The world. The first call loads the project. */
gt_world *game_open(void);
void game_close(void);

/* Loads the project's files again, wholly or not at all. */
bool game_reload(void);

/* Reloads if one of the files that were read has changed. */
void game_reload_if_changed(void);

/* Whether a script may change the world now. If not, it is told why. */
bool game_is_writable(void);

/* The library's text as a String, with the name of a node in place of each "entity 7". */
const gd_value *text_with_node_names(const char *text);

/* Logs the world's error, unless the status is GT_OK. Returns whether it is. */
bool game_check(gt_status status);

/* Advances the world. What is left of a microsecond is carried to the next call. */
void game_advance(double seconds);

/* Converts a duration, or logs why it is none. */
bool time_from_seconds(double seconds, gt_time *time);

/* A float, which is INF for GT_TIME_NEVER. */
const gd_value *seconds_from_time(gt_time time);

/* Encodes a script's value as a context, which is a temporary, or logs why it does not fit. */
bool context_from_value(const gd_value *value, gt_payload *context);
const gd_value *value_from_context(gt_payload context);

#endif
