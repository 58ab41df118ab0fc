/* Classes for scripts, described by tables. Signatures are written as in GDScript. */
#ifndef GAMETAGS_GODOT_CLASSES_H
#define GAMETAGS_GODOT_CLASSES_H

#include "engine/engine.h"

/* A StringName in the engine's own layout. Equal names have the same `data`. */
typedef struct gd_string_name {
    const void *data;
} gd_string_name;

/* One argument. Its declared type says which member it is in. */
typedef union gd_argument {
    bool truth;
    int64_t integer;
    double number;
    gd_string_name name;
    const gd_value *value; /* every other type */
} gd_argument;

typedef struct gd_frame {
    void *self;
    gd_argument at[GD_MAX_ARGUMENTS];
} gd_frame;

/* Returns a value of the declared type, or NULL for that type's empty value. */
typedef const gd_value *gd_method_fn(const gd_frame *in);

typedef struct gd_method {
    /* As in "count(tag: StringName, least: int = 1) -> int". A default is a number, `true`, or
     * anything else for the type's empty value. */
    const char *signature;
    gd_method_fn *fn;
    bool on_any_thread; /* otherwise a call from another than the main thread is an error */
} gd_method;

typedef struct gd_property {
    const char *declaration; /* as in "pace: float" */
    const char *setter;
    const char *getter;
    const char *picker; /* the inspector's, as in "gametags:tag", or empty text */
    bool is_stored;     /* in scenes, and shown in the inspector */
} gd_property;

typedef struct gd_constant {
    const char *enum_name; /* or empty text */
    const char *name;
    int64_t value;
} gd_constant;

/* Each list is optional, and ends with a zeroed item. */
typedef struct gd_class {
    const char *name;
    const char *parent; /* one of the engine's, but no RefCounted: making one would free it */
    bool is_private;    /* scripts cannot make one */
    const char *icon;   /* optional: its path */
    const gd_method *const *methods;
    const gd_property *properties;
    const char *const *signals;
    const gd_constant *constants;
    void *(*create)(GDExtensionObjectPtr object); /* optional: makes `self` */
    void (*destroy)(void *self);
    GDExtensionClassNotification2 notify; /* optional; it opens its own scope */
} gd_class;

enum {
    GD_NOTIFICATION_POSTINITIALIZE = 0,
    GD_NOTIFICATION_PREDELETE = 1,
    GD_NOTIFICATION_ENTER_TREE = 10,
    GD_NOTIFICATION_EXIT_TREE = 11,
    GD_NOTIFICATION_PHYSICS_PROCESS = 16,
    GD_NOTIFICATION_PATH_RENAMED = 23
};

void gd_register(const gd_class *described);
void gd_unregister(const gd_class *described);

/* Makes an object of a class, private or not. */
const gd_value *gd_instantiate(const gd_class *described);

/* The `self` of a living object of this class, or else NULL. */
void *gd_self(const gd_class *described, const gd_value *value);

#endif
