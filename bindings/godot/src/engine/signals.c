/* Emitting a signal whose handler may free the object.
 *
 * The engine's own emit_signal() locks the object, and writes to it after each handler. So this
 * calls the connections itself, in the same order and with the same flags. */
#include "engine/engine.h"

enum {
    DEFERRED = 1,
    PERSIST = 2,
    ONE_SHOT = 4,
    REFERENCE_COUNTED = 8
};

static int64_t flags_of(const gd_value *connection) {
    return gd_to_int(gd_get(connection, gd_string("flags")));
}

static const gd_value *callable_of(const gd_value *connection) {
    return gd_get(connection, gd_string("callable"));
}

static void call_with(const gd_value *target, const char *method, const gd_value *first,
                      const void *const *values) {
    const void *list[GD_MAX_ARGUMENTS + 3] = {method, first};
    size_t count = first ? 2 : 1;
    while (*values) {
        list[count++] = *values++;
    }
    gd_call_list(target, list);
}

static void call_connections(const gd_value *source, const gd_value *signal,
                             const void *const *values) {
    const gd_value *connections = gd_call(source, "get_signal_connection_list", signal);
    size_t count = gd_size(connections);
    for (size_t i = 0; i < count; i++) {
        /* Other flags change what the handler is given, which only the engine knows how to do. */
        if (flags_of(gd_at(connections, i)) >= (int64_t)REFERENCE_COUNTED * 2) {
            call_with(source, "emit_signal", signal, values);
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (flags_of(gd_at(connections, i)) & ONE_SHOT) {
            gd_call(source, "disconnect", signal, callable_of(gd_at(connections, i)));
        }
    }
    for (size_t i = 0; i < count && gd_to_object(source); i++) {
        const gd_value *connection = gd_at(connections, i);
        const gd_value *callable = callable_of(connection);
        if (gd_is_true(gd_call(callable, "is_valid"))) {
            call_with(callable, flags_of(connection) & DEFERRED ? "call_deferred" : "call", NULL,
                      values);
        }
    }
}

void gd_emit_list(const gd_value *source, const void *const *list) {
    gd_scope scope = gd_begin();
    const gd_value *signal = gd_name(list[0]);
    if (gd_to_object(source) && gd_is_true(gd_call(source, "has_connections", signal)) &&
        !gd_is_true(gd_call(source, "is_blocking_signals"))) {
        call_connections(gd_copy(source), signal, list + 1);
    }
    gd_end(scope);
}
