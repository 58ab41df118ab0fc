/* Reading the signatures in a class's tables. What they point to is a temporary. */
#ifndef GAMETAGS_GODOT_SIGNATURE_H
#define GAMETAGS_GODOT_SIGNATURE_H

#include "engine/engine.h"

typedef struct gd_signature {
    const char *name;
    uint32_t count;
    GDExtensionPropertyInfo arguments[GD_MAX_ARGUMENTS];
    uint32_t default_count; /* of the last arguments */
    GDExtensionVariantPtr defaults[GD_MAX_ARGUMENTS];
    bool has_result;
    GDExtensionPropertyInfo result;
} gd_signature;

/* Reads "name(a: Type, b: Type = default) -> Type". */
gd_signature gd_read_signature(const char *text);

/* Reads "name: Type". */
GDExtensionPropertyInfo gd_read_declaration(const char *text);

#endif
