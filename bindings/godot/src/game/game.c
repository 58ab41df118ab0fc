#include "game/game.h"

#include <math.h>
#include <string.h>

#define CONTEXT_TYPE "Variant"
#define MAX_SECONDS 1e12

game_state game = {.auto_advance = true};

bool game_is_writable(void) {
    if (game.is_read_only) {
        gd_error("GameTags.input_check may only look: it cannot change an entity.");
    } else if (!gd_thread.is_main) {
        gd_error("An entity that has spawned can only be changed on the main thread.");
    }
    return !game.is_read_only && gd_thread.is_main;
}

bool game_check(gt_status status) {
    if (status != GT_OK) {
        gd_error("%s", gt_world_error(game.world)->message);
    }
    return status == GT_OK;
}

bool time_from_seconds(double seconds, gt_time *time) {
    if (!(seconds >= 0 && seconds <= MAX_SECONDS)) {
        gd_error("%g is no time: give a number of seconds, from 0.", seconds);
        return false;
    }
    *time = llround(seconds * 1e6);
    return true;
}

const gd_value *seconds_from_time(gt_time time) {
    return gd_float(time == GT_TIME_NEVER ? (double)INFINITY : (double)time / 1e6);
}

void game_advance(double seconds) {
    static double carried; /* microseconds, at most a half either way */
    gt_time step = 0;
    if (time_from_seconds(seconds, &step) && game_is_writable()) {
        double exact = seconds * 1e6 + carried;
        step = exact > 0 ? llround(exact) : 0;
        carried = exact - (double)step;
        game_check(gt_world_advance(game_open(), step));
    }
}

bool context_from_value(const gd_value *value, gt_payload *context) {
    *context = (gt_payload){0};
    if (gd_type(value) == GD_TYPE(NIL)) {
        return true;
    }
    if (gd_type(value) == GD_TYPE(OBJECT)) {
        gd_error("A context is saved and sent, so it cannot be an object. Use a plain value.");
        return false;
    }
    const gd_value *buffer = gd_bytes(gd_scratch(GT_MAX_CONTEXT_SIZE), GT_MAX_CONTEXT_SIZE);
    int64_t size = gd_to_int(gd_call(buffer, "encode_var", gd_int(0), value));
    if (size <= 0) {
        gd_error("The context %s takes more than %u bytes. var_to_bytes() shows how many.",
                 gd_to_text(value), GT_MAX_CONTEXT_SIZE);
        return false;
    }
    size_t room = 0;
    *context = (gt_payload){{CONTEXT_TYPE, (size_t)size}, gd_to_bytes(buffer, &room)};
    return true;
}

const gd_value *value_from_context(gt_payload context) {
    if (!context.type.name || strcmp(context.type.name, CONTEXT_TYPE) != 0) {
        return gd_null();
    }
    return gd_call(gd_bytes(context.data, context.type.size), "decode_var", gd_int(0));
}
