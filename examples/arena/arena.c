/* Small helpers for the features: errors, dice, the clock and numbers for people. */
#include "arena.h"

#include <stdio.h>
#include <time.h>

bool arena_fail(arena *game, const char *message) {
    snprintf(game->error.message, sizeof game->error.message, "%s", message);
    return false;
}

bool arena_check(arena *game, gt_status status) {
    if (status != GT_OK) {
        game->error = *gt_world_error(game->world);
    }
    return status == GT_OK;
}

uint32_t arena_random(arena *game, uint32_t limit) {
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((game->random >> 32) * limit) >> 32);
}

double arena_now(void) {
    /* Counting from the first call keeps the nanoseconds, which a double would round away. */
    static time_t first;
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    if (first == 0) {
        first = now.tv_sec;
    }
    return (double)(now.tv_sec - first) + (double)now.tv_nsec / 1e9;
}

short_text format_count(size_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%zu", count);
    short_text out = {{0}};
    char *next = out.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    return out;
}

short_text format_time(double seconds) {
    short_text out;
    if (seconds < 1e-6) {
        snprintf(out.text, sizeof out.text, "%.0f ns", seconds * 1e9);
    } else if (seconds < 1e-3) {
        snprintf(out.text, sizeof out.text, "%.1f us", seconds * 1e6);
    } else {
        snprintf(out.text, sizeof out.text, "%.1f ms", seconds * 1e3);
    }
    return out;
}
