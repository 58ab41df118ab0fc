#include "game/game.h"

#include "game/slots.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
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

static const char *own_name(const gd_value *object) {
    return gd_to_text(gd_call(object, "get_name"));
}

/* As in the debugger tab, a node that has no name of its own goes by its parent's. */
static const char *name_of_node(const entity_node *node) {
    if (!node || !gd_to_object(&node->object)) {
        return "an entity with no node";
    }
    const char *name = own_name(&node->object);
    if (name[0] != '\0' && name[0] != '@' && strcmp(name, "GameplayEntity") != 0) {
        return name;
    }
    const gd_value *parent = gd_call(&node->object, "get_parent");
    name = gd_to_object(parent) ? own_name(parent) : "";
    return name[0] != '\0' ? name : "an unnamed entity";
}

const gd_value *text_with_node_names(const char *text) {
    static const char marker[] = "entity ";
    const gd_value *parts = gd_new(GD_TYPE(ARRAY));
    const char *rest = text;
    for (const char *at = strstr(text, marker); at; at = strstr(at + 1, marker)) {
        const char *digits = at + strlen(marker);
        if ((at > text && at[-1] != ' ') || !isdigit((unsigned char)*digits)) {
            continue;
        }
        size_t length = (size_t)(at - rest);
        char *before = gd_scratch(length + 1);
        memcpy(before, rest, length);
        before[length] = '\0';
        char *end = NULL;
        gt_entity entity = (gt_entity)strtoul(digits, &end, 10);
        gd_append(parts, gd_string(before));
        gd_append(parts, gd_string(name_of_node(node_of(entity))));
        rest = end;
    }
    gd_append(parts, gd_string(rest));
    return gd_call(gd_string(""), "join", parts);
}

bool game_check(gt_status status) {
    if (status != GT_OK) {
        gd_scope scope = gd_begin();
        gd_error("%s", gd_to_text(text_with_node_names(gt_world_error(game.world)->message)));
        gd_end(scope);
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
